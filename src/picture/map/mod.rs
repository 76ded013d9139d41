//! Draws a scene on its regions, from the sea up.

mod arrows;
mod backdrop;
mod labels;
mod land;
mod legend;
mod scatter;
mod tables;
mod ways;

use super::{
    heading,
    palette::{INK, PAPER},
    regions::Regions,
    scene::Scene,
    svg::{Path, Pen, Svg},
};
use crate::map::{PerSection, noise};
use kurbo::{Point, Rect, Size};
use labels::Label;

/// Between the land and the frame, at least.
const OPEN_SEA: f64 = 52.0;
/// The sheet's width as the title and the tables are laid out. Around a wider map they are drawn larger.
const WIDTH: f64 = 1400.0;
const MARGIN: f64 = 24.0;
const LEAST_HEIGHT: f64 = 460.0;

/// What every layer draws from.
struct Drawing<'a> {
    scene: &'a Scene,
    regions: &'a Regions,
    labels: PerSection<Label>,
    /// The lines of each section's road or stream.
    ways: PerSection<Vec<Vec<Point>>>,
}

pub fn draw(scene: &Scene, regions: &Regions) -> String {
    let labels = PerSection::from_fn(&scene.names.map, |at| Label::of(scene, regions, at));
    let ways = PerSection::from_fn(&scene.names.map, |at| ways::through(scene, at, &regions.each[at], &labels[at]));
    let drawing = Drawing { scene, regions, labels, ways };
    let zoom = ((regions.size.width + 2.0 * OPEN_SEA) / (WIDTH - 2.0 * MARGIN)).max(1.0);
    let size = Size::new((WIDTH - 2.0 * MARGIN) * zoom, (regions.size.height + 2.0 * OPEN_SEA).max(LEAST_HEIGHT));
    let frame = Rect::from_center_size(regions.size.to_rect().center(), size);

    let mut svg = Svg::new(scene.id.clone());
    svg.placed(Point::ZERO, zoom, |svg| heading::draw(svg, MARGIN..WIDTH - MARGIN, &scene.title, &scene.subtitle));
    let top = heading::HEIGHT * zoom;
    svg.placed(Point::new(MARGIN * zoom, top) - frame.origin().to_vec2(), 1.0, |svg| {
        backdrop::draw(svg, &drawing, frame);
        land::ground(svg, &drawing);
        scatter::draw(svg, &drawing);
        land::borders(svg, &drawing);
        let lines = [ways::draw(svg, &drawing), arrows::draw(svg, &drawing)].concat();
        for (at, label) in drawing.labels.iter() {
            label.draw(svg, land::colour(scene, at), lines.iter().chain(drawing.ways[at].iter().flatten()));
        }
        svg.stroke(&Path::boxes([frame]), Pen::new(PAPER, 4.0));
        svg.stroke(&Path::boxes([frame.inflate(-2.0, -2.0)]), Pen::new(INK, 1.0));
        svg.stroke(&Path::boxes([frame.inflate(3.0, 3.0)]), Pen::new(INK, 3.0));
    });
    let foot = svg.placed(Point::new(0.0, top + size.height), zoom, |svg| tables::draw(svg, &drawing)) * zoom;
    svg.finish(Size::new(WIDTH * zoom, top + size.height + foot), &format!("Map: {}, {}", scene.title, scene.subtitle))
}

/// From 0 to 1, for scattering things over a grid.
fn jitter(square: [i64; 2], seed: u64) -> f64 {
    noise::white(square, seed).midpoint(1.0)
}
