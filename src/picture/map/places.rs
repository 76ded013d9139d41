//! Where things lie on a drawn map, for a page on which they are tapped.

use super::{Sheet, Underlay};
use crate::picture::{
    regions::{Region, Regions},
    svg::Path,
};
use kurbo::{Point, Rect};
use serde::Serialize;

/// An outline keeps a corner about so often, as a share of the step between sections.
const STRIDE: f64 = 0.1;

/// In the pixels of the whole sheet. A box is its left, top, width and height.
#[derive(Serialize)]
pub struct Places {
    /// The land and what lies around it, without the title and the tables.
    frame: [i64; 4],
    /// In map order.
    sections: Vec<Place>,
}

#[derive(Serialize)]
struct Place {
    outline: String,
    bounds: [i64; 4],
}

impl Places {
    pub fn of(regions: &Regions, underlay: Option<&Underlay>) -> Self {
        let Sheet { frame, shift, .. } = Sheet::of(regions, underlay);
        let boxed = |area: Rect| {
            let area = area + shift;
            [area.x0, area.y0, area.width(), area.height()].map(|length| length.round() as i64)
        };
        let coarse = |line: &[Point]| {
            let mut corners: Vec<Point> = line.iter().map(|&at| (at + shift).round()).collect();
            corners.dedup_by(|next, kept| next.distance(*kept) < regions.step * STRIDE);
            corners
        };
        let place = |region: &Region| {
            let rim = region.sides.iter().flat_map(|side| coarse(&side.line)).collect();
            let lines = region.holes.iter().map(|hole| coarse(hole)).chain([rim]);
            Place { outline: Path::closed(lines).into(), bounds: boxed(region.interior.bounds) }
        };
        Self { frame: boxed(frame), sections: regions.each.iter().map(|(_, region)| place(region)).collect() }
    }
}
