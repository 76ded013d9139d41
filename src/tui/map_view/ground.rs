//! The window in character cells: land, lines and water, and the room that each section has for its label.

use super::{
    raster::{Holder, MARGIN, Raster},
    window::Window,
};
use crate::{
    map::{Map, SectionId},
    picture::regions::Regions,
};
use itertools::{Itertools, iproduct};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patch {
    Sea,
    Land(SectionId),
    Border(SectionId, SectionId),
    River,
    /// A section's outer edge.
    Shore(SectionId),
    /// Between two sections that touch or nearly do, and have no border.
    Barrier,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// The upper and the lower.
    Halves(Patch, Patch),
    Line(char, Patch),
}

/// Cells in a row that are all one section's.
#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub x: i32,
    pub y: i32,
    pub width: usize,
}

pub struct Ground {
    pub window: Window,
    /// In blocks of colour, and not in outline.
    pub filled: bool,
    /// In reading order.
    pub tiles: Vec<Tile>,
    /// For each section in view, its widest run in each row, from the top down.
    pub rooms: BTreeMap<SectionId, Vec<Run>>,
}

impl Ground {
    pub fn new(map: &Map, regions: &Regions, window: Window, filled: bool) -> Self {
        let raster = Raster::new(regions, window, if filled { 2 } else { 1 });
        let tile = |(y, x)| match filled {
            true => Tile::Halves(half(map, &raster, x, 2 * y), half(map, &raster, x, 2 * y + 1)),
            false => outlined(map, &raster, x, y),
        };
        let tiles = iproduct!(0..window.size.height.into(), 0..window.size.width.into()).map(tile).collect_vec();
        let mut rooms: BTreeMap<SectionId, Vec<Run>> = BTreeMap::new();
        for (y, row) in (0..).zip(tiles.chunks(window.size.width.into())) {
            let mut x = 0;
            for alike in row.chunk_by(PartialEq::eq) {
                if let Tile::Halves(Patch::Land(at), Patch::Land(_)) = alike[0] {
                    let (run, runs) = (Run { x, y, width: alike.len() }, rooms.entry(at).or_default());
                    match runs.last_mut().filter(|last| last.y == y) {
                        Some(last) if last.width < run.width => *last = run,
                        Some(_) => {}
                        None => runs.push(run),
                    }
                }
                x += alike.len() as i32;
            }
        }
        Self { window, filled, tiles, rooms }
    }
}

/// The line that parts two holders, if they differ.
fn between(map: &Map, first: Holder, second: Holder) -> Option<Patch> {
    Some(match (first, second) {
        _ if first == second => return None,
        (Some(from), Some(to)) => match map.border(from, to) {
            Some(border) if border.river => Patch::River,
            Some(_) => Patch::Border(from, to),
            None => Patch::Barrier,
        },
        _ => Patch::Shore(first.or(second)?),
    })
}

/// A border takes the last point of the section to its left or above it, and shows the background as the sea does. So
/// water that is narrow enough to be taken for one is a barrier.
fn half(map: &Map, raster: &Raster, x: i32, y: i32) -> Patch {
    let Some(at) = raster.get(x, y) else {
        let shore = |right: i32, down: i32| (1..=MARGIN).find_map(|far| raster.get(x + right * far, y + down * far));
        let parts = |(right, down)| {
            let shores = shore(right, down).zip(shore(-right, -down));
            shores.is_some_and(|(one, other)| between(map, Some(one), Some(other)) == Some(Patch::Barrier))
        };
        return if [(1, 0), (0, 1)].into_iter().any(parts) { Patch::Barrier } else { Patch::Sea };
    };
    let mut ahead = [raster.get(x + 1, y), raster.get(x, y + 1)].into_iter().flatten();
    ahead.find_map(|next| between(map, Some(at), Some(next))).unwrap_or(Patch::Land(at))
}

/// The raster's points are the cells' corners here, and a line runs through each cell whose corners differ.
fn outlined(map: &Map, raster: &Raster, x: i32, y: i32) -> Tile {
    let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(|(x, y)| raster.get(x, y));
    // Up, right, down and left.
    let arms = [0, 1, 2, 3].map(|arm| between(map, corners[arm], corners[(arm + 1) % 4]));
    let Some(&line) = arms.iter().flatten().next() else {
        let patch = corners[0].map_or(Patch::Sea, Patch::Land);
        return Tile::Halves(patch, patch);
    };
    let glyph = match arms.map(|arm| arm.is_some()) {
        [true, false, true, false] => '│',
        [false, true, false, true] => '─',
        [true, true, false, false] => '╰',
        [false, true, true, false] => '╭',
        [false, false, true, true] => '╮',
        [true, false, false, true] => '╯',
        [true, true, true, false] => '├',
        [false, true, true, true] => '┬',
        [true, false, true, true] => '┤',
        [true, true, false, true] => '┴',
        _ => '┼',
    };
    Tile::Line(glyph, line)
}
