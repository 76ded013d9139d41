//! The outlines of a map that is all hexes.

use super::Side;
use crate::map::{DIRECTIONS, Hex, Map};
use kurbo::Point;

/// Clockwise from the top, in halves of a hex's width and quarters of its height.
const CORNERS: [[i32; 2]; 6] = [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]];

pub fn outlines(map: &Map) -> Option<Vec<Vec<Side>>> {
    let outline = |at| {
        let Hex([q, r]) = map[at].hex?;
        let corner = |index: usize| {
            let [x, y] = CORNERS[index % CORNERS.len()];
            Point::new(f64::from(2 * q + r + x) / 2.0, f64::from(3 * r + y) / 12_f64.sqrt())
        };
        let side = |way| Side { across: map.towards(at, way), line: vec![corner(way), corner(way + 1)] };
        Some((0..DIRECTIONS.len()).map(side).collect())
    };
    map.ids().map(outline).collect()
}
