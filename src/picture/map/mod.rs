//! Draws a scene on its regions, from the sea up.

mod arrows;
mod backdrop;
mod labels;
mod land;
mod legend;
mod places;
mod scatter;
mod tables;
mod underlay;
mod ways;

pub use places::Places;
pub use underlay::Underlay;

use super::{
    heading,
    palette::{INK, PAPER},
    regions::Regions,
    scene::Scene,
    svg::{Path, Pen, Svg},
};
use crate::map::{PerSection, noise};
use kurbo::{Point, Rect, Size, Vec2};
use labels::Label;

/// Between the land and the frame, at least.
const OPEN_SEA: f64 = 52.0;
/// The sheet's width as the title and the tables are laid out. Around a wider map they are drawn larger.
const WIDTH: f64 = 1400.0;
const MARGIN: f64 = 24.0;
const LEAST_HEIGHT: f64 = 460.0;
/// Around a narrow picture the title and the tables are drawn smaller, down to this.
const LEAST_ZOOM: f64 = 0.7;

/// What every layer draws from.
struct Drawing<'a> {
    scene: &'a Scene,
    regions: &'a Regions,
    /// The club's picture, which shows the ground in place of our drawing.
    underlay: Option<&'a Underlay<'a>>,
    labels: PerSection<Label>,
    /// The lines of each section's road or stream.
    ways: PerSection<Vec<Vec<Point>>>,
}

/// Where the land goes on the sheet.
struct Sheet {
    /// Around the land, in the regions' pixels.
    frame: Rect,
    /// Of the title and the tables.
    zoom: f64,
    /// From the regions' pixels to the sheet's.
    shift: Vec2,
}

impl Sheet {
    fn of(regions: &Regions, underlay: Option<&Underlay>) -> Self {
        let land = regions.size.to_rect();
        let frame = underlay.map_or_else(|| with_sea(land), |underlay| underlay.area().union(land));
        let zoom = (frame.width() / (WIDTH - 2.0 * MARGIN)).max(LEAST_ZOOM);
        let corner = Point::new((WIDTH * zoom - frame.width()) / 2.0, heading::HEIGHT * zoom);
        Self { frame, zoom, shift: corner - frame.origin() }
    }
}

pub fn draw(scene: &Scene, regions: &Regions, underlay: Option<&Underlay>) -> String {
    let labels = PerSection::from_fn(&scene.names.map, |at| match underlay {
        Some(underlay) => Label::on_picture(scene, regions, at, underlay),
        None => Label::of(scene, regions, at),
    });
    let ways = PerSection::from_fn(&scene.names.map, |at| match underlay {
        Some(_) => Vec::new(),
        None => ways::through(scene, at, &regions.each[at], &labels[at]),
    });
    let drawing = Drawing { scene, regions, underlay, labels, ways };
    let Sheet { frame, zoom, shift } = Sheet::of(regions, underlay);
    let size = frame.size();

    let mut svg = Svg::new(scene.id.clone());
    svg.placed(Point::ZERO, zoom, |svg| heading::draw(svg, MARGIN..WIDTH - MARGIN, &scene.title, &scene.subtitle));
    let top = heading::HEIGHT * zoom;
    svg.placed(shift.to_point(), 1.0, |svg| {
        if let Some(underlay) = underlay {
            underlay.draw(svg, &drawing);
        } else {
            backdrop::draw(svg, &drawing, frame);
            land::ground(svg, &drawing);
            scatter::draw(svg, &drawing);
            land::borders(svg, &drawing);
        }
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

/// At least as wide as the title and the tables.
fn with_sea(land: Rect) -> Rect {
    let least = land.inflate(OPEN_SEA, OPEN_SEA).size();
    Rect::from_center_size(land.center(), least.max(Size::new(WIDTH - 2.0 * MARGIN, LEAST_HEIGHT)))
}

/// From 0 to 1, for scattering things over a grid.
fn jitter(square: [i64; 2], seed: u64) -> f64 {
    noise::white(square, seed).midpoint(1.0)
}
