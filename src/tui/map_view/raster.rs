//! Which section lies at each point of a grid over the window.

use super::window::Window;
use crate::{map::SectionId, picture::regions::Regions};
use itertools::Itertools;
use kurbo::Point;

/// `None` is the sea.
pub type Holder = Option<SectionId>;

/// The points beyond each side of the window, which tell where the lines at its edge are.
pub const MARGIN: i32 = 2;

pub struct Raster {
    width: i32,
    holders: Vec<Holder>,
}

impl Raster {
    /// With a point for each column, and `per_row` for each row.
    pub fn new(regions: &Regions, window: Window, per_row: i32) -> Self {
        let width = i32::from(window.size.width) + 2 * MARGIN;
        let height = i32::from(window.size.height) * per_row + 2 * MARGIN;
        let mut holders = vec![None; (width * height) as usize];
        // Not quite the cell's middle, through which the sides of hexes run.
        let shift = f64::from(MARGIN) - 0.51;
        let place = |at: Point| {
            let cell = window.place(at);
            Point::new(cell.x + shift, cell.y * f64::from(per_row) + shift)
        };
        let next = |at: f64, most: i32| (at.ceil() as i32).clamp(0, most);
        for (at, region) in regions.each.iter() {
            let bounds = region.interior.bounds;
            let [first, last] = [bounds.origin(), Point::new(bounds.x1, bounds.y1)].map(place);
            if next(first.x, width) == next(last.x, width) || next(first.y, height) == next(last.y, height) {
                continue;
            }
            let outline = region.outline().collect_vec();
            let lines = region.holes.iter().chain([&outline]);
            let mut crossings = Vec::new();
            for (from, to) in lines.flat_map(|line| line.iter().map(|&at| place(at)).circular_tuple_windows()) {
                for y in next(from.y.min(to.y), height)..next(from.y.max(to.y), height) {
                    crossings.push((y, next(from.lerp(to, (f64::from(y) - from.y) / (to.y - from.y)).x, width)));
                }
            }
            crossings.sort_unstable();
            for ((y, left), (_, right)) in crossings.into_iter().tuples() {
                holders[(y * width + left) as usize..(y * width + right) as usize].fill(Some(at));
            }
        }
        Self { width, holders }
    }

    pub fn get(&self, x: i32, y: i32) -> Holder {
        self.holders[((y + MARGIN) * self.width + x + MARGIN) as usize]
    }
}
