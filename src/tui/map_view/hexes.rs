//! The lines of a map of hexes.
//!
//! ```text
//!  .-' `-. .-' `-.
//! │ 12    │ 13    │
//! │       │       │
//!  `-. .-' `-. .-' `-.
//!     │ 19    │ 20    │
//! ```

use super::plan::{Plan, Plot, Scale, Spot, Stroke, pair};
use crate::map::{Hex, Map};

pub fn lay(plan: &mut Plan, map: &Map, scale: Scale, widening: i32) {
    let (half, rows) = match scale {
        Scale::Compact => (4 + widening / 2, 2),
        Scale::Roomy => (6 + widening / 2, 3),
    };
    for (at, Hex([q, r])) in map.ids().filter_map(|at| Some((at, map[at].hex?))) {
        let origin = Spot::new((2 * q + r) * half, r * (rows + 1));
        plan.plots[at] = Plot { first: origin + Spot::new(1, 1), last: origin + Spot::new(2 * half - 1, rows) };
        let wall = |x: i32| (1..=rows).map(|y| (Spot::new(x, y), '│')).collect::<Vec<_>>();
        let slope = |x: i32, y: i32, glyphs: [char; 3]| {
            let third = |step: i32| ((2 * step - 1) * 3 / (2 * (half - 1))) as usize;
            (1..half).map(|step| (Spot::new(x + step, y), glyphs[third(step)])).collect::<Vec<_>>()
        };
        let rising = ['.', '-', '\''];
        let falling = ['`', '-', '.'];
        // In the order of the map's directions.
        let sides = [
            slope(half, 0, falling),
            wall(2 * half),
            slope(half, rows + 1, rising),
            slope(0, rows + 1, falling),
            wall(0),
            slope(0, 0, rising),
        ];
        for (direction, cells) in sides.into_iter().enumerate() {
            let across = map.towards(at, direction);
            let river = across.and_then(|to| map.border(at, to)).is_some_and(|border| border.river);
            let stroke = |glyph| Stroke { glyph, sides: (at, across), river };
            plan.strokes.extend(cells.iter().map(|&(spot, glyph)| (origin + spot, stroke(glyph))));
            plan.gates.extend(across.map(|to| (pair(at, to), cells.iter().map(|&(spot, _)| origin + spot).collect())));
        }
    }
}
