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
    regions::{Area, Regions},
    scene::Scene,
    svg::{Path, Pen, Svg},
};
use crate::map::{PerSection, layout::Xy};
use labels::Label;

/// Between the land and the frame, at least.
const OPEN_SEA: f64 = 52.0;
/// The sheet's width as the title and the tables are laid out. Around a wider map they are drawn larger.
const WIDTH: f64 = 1400.0;
const MARGIN: f64 = 24.0;
const LEAST_HEIGHT: f64 = 460.0;

/// What every layer draws from.
struct Plan<'a> {
    scene: &'a Scene,
    regions: &'a Regions,
    labels: PerSection<Label>,
    /// The lines of each section's road or stream.
    ways: PerSection<Vec<Vec<Xy>>>,
}

pub fn draw(scene: &Scene, regions: &Regions) -> String {
    let labels = PerSection::from_fn(&scene.names.map, |at| Label::of(scene, regions, at));
    let ways = PerSection::from_fn(&scene.names.map, |at| ways::through(scene, at, &regions.each[at], &labels[at]));
    let plan = Plan { scene, regions, labels, ways };
    let zoom = ((regions.size.x + 2.0 * OPEN_SEA) / (WIDTH - 2.0 * MARGIN)).max(1.0);
    let size = Xy::new((WIDTH - 2.0 * MARGIN) * zoom, (regions.size.y + 2.0 * OPEN_SEA).max(LEAST_HEIGHT));
    let frame = Area { centre: regions.size / 2.0, size };

    let mut svg = Svg::new(scene.id.clone());
    svg.placed(Xy::ZERO, zoom, |svg| heading::draw(svg, MARGIN..WIDTH - MARGIN, &scene.title, &scene.subtitle));
    let top = heading::HEIGHT * zoom;
    svg.placed(Xy::new(MARGIN * zoom, top) - frame.corner(), 1.0, |svg| {
        backdrop::draw(svg, &plan, frame);
        land::ground(svg, &plan);
        scatter::draw(svg, &plan);
        land::borders(svg, &plan);
        let lines = [ways::draw(svg, &plan), arrows::draw(svg, &plan)].concat();
        for (at, label) in plan.labels.iter() {
            label.draw(svg, land::colour(scene, at), lines.iter().chain(plan.ways[at].iter().flatten()));
        }
        svg.stroke(&Path::boxes([frame]), Pen::new(PAPER, 4.0));
        svg.stroke(&Path::boxes([frame.grown(-2.0)]), Pen::new(INK, 1.0));
        svg.stroke(&Path::boxes([frame.grown(3.0)]), Pen::new(INK, 3.0));
    });
    let foot = svg.placed(Xy::new(0.0, top + size.y), zoom, |svg| tables::draw(svg, &plan)) * zoom;
    svg.finish(Xy::new(WIDTH * zoom, top + size.y + foot), &format!("Map: {}, {}", scene.title, scene.subtitle))
}
