//! The shape of each section. Two regions share a side only where the map has a border, and a border that cannot be
//! a shared side is a link.

mod cells;
mod hexes;
mod interior;
mod rough;

pub use interior::Interior;
pub use rough::{smoothed, subdivided};

use crate::{
    engine::Scenery,
    map::{Map, PerSection, SectionId, geometry::bounds, layout},
};
use kurbo::{Affine, Point, Size, Vec2};
use std::collections::BTreeMap;

/// Pixels from a section to the next. A small map is given more, to fill the sheet.
const LEAST_STEP: f64 = 140.0;
const MOST_STEP: f64 = 230.0;
/// The room for the land on a sheet that is fit to post.
const USUAL_SHEET: Size = Size::new(1360.0, 1150.0);
/// On a map with more sections than this, or more steps across, ornament would only be a blur that is slow to draw.
const MOST_DECORATED: usize = 1200;
const WIDEST_DECORATED: f64 = 100.0;
/// A shared side that is shorter could be missed, so its border gets a link too.
const SHORTEST_SIDE: f64 = 10.0;

/// A stretch of a region's outline, clockwise.
#[derive(Debug, Clone)]
pub struct Side {
    /// `None` along a shore.
    pub across: Option<SectionId>,
    pub line: Vec<Point>,
}

impl Side {
    /// Its middle, where roads and arrows cross.
    pub fn midpoint(&self) -> Point {
        self.line[(self.line.len() - 1) / 2].midpoint(self.line[self.line.len() / 2])
    }

    /// The step from its start to its end.
    pub fn chord(&self) -> Vec2 {
        self.line[self.line.len() - 1] - self.line[0]
    }
}

#[derive(Debug, Clone, Default)]
pub struct Region {
    pub sides: Vec<Side>,
    pub interior: Interior,
}

impl Region {
    pub fn outline(&self) -> impl Iterator<Item = Point> + Clone {
        self.sides.iter().flat_map(|side| &side.line[1..]).copied()
    }

    pub fn side_with(&self, other: SectionId) -> Option<&Side> {
        self.sides.iter().find(|side| side.across == Some(other))
    }
}

/// In pixels. The land's top left is at 0, 0.
pub struct Regions {
    pub each: PerSection<Region>,
    pub links: Vec<[SectionId; 2]>,
    pub size: Size,
    /// From a section to the next.
    pub step: f64,
    pub decorated: bool,
}

impl Regions {
    pub fn of(map: &Map, scenery: Scenery) -> Self {
        let centres: Vec<Point> = layout::positions(map).iter().map(|(_, &at)| at).collect();
        let diagonal = bounds(centres.iter().copied()).size().to_vec2().length();
        let decorated = centres.len() <= MOST_DECORATED && diagonal <= WIDEST_DECORATED;
        let mut outlines = hexes::outlines(map).unwrap_or_else(|| {
            let mut outlines = cells::outlines(map, &centres);
            if decorated && scenery != Scenery::City {
                outlines.iter_mut().zip(&centres).for_each(|(sides, &centre)| rough::roughen(sides, centre));
            }
            outlines
        });

        let extent = bounds(outlines.iter().flatten().flat_map(|side| &side.line).copied());
        let step =
            (USUAL_SHEET.width / extent.width()).min(USUAL_SHEET.height / extent.height()).clamp(LEAST_STEP, MOST_STEP);
        let to_pixels = Affine::translate(Point::ZERO - extent.origin()).then_scale(step);
        outlines.iter_mut().flatten().flat_map(|side| &mut side.line).for_each(|at| *at = to_pixels * *at);

        let mut each: PerSection<Region> = PerSection::new(map);
        for (region, sides) in each.values_mut().zip(outlines) {
            region.sides = sides;
            region.interior = Interior::within(&region.outline().collect::<Vec<_>>());
        }
        let borders = map.ids().flat_map(|from| map.neighbours(from).map(move |to| [from, to]));
        let is_plain = |side: &Side| side.chord().length() >= SHORTEST_SIDE;
        let links =
            borders.filter(|&[from, to]| from < to && !each[from].side_with(to).is_some_and(is_plain)).collect();
        Self { each, links, size: extent.size() * step, step, decorated }
    }

    /// Each shared side once, with the sections on either hand.
    pub fn borders(&self) -> impl Iterator<Item = ([SectionId; 2], &Side)> {
        let sides = self.each.iter().flat_map(|(at, region)| region.sides.iter().map(move |side| (at, side)));
        sides.filter_map(|(at, side)| Some(([at, side.across.filter(|&other| at < other)?], side)))
    }

    /// The closed lines around the sections that `inside` picks, each with them on its right.
    pub fn around(&self, inside: impl Fn(SectionId) -> bool) -> Vec<Vec<Point>> {
        // Sides that meet were given the very same corner, so its bits identify it.
        let key = |at: Point| [at.x.to_bits(), at.y.to_bits()];
        let sides = self.each.iter().filter(|(at, _)| inside(*at)).flat_map(|(_, region)| &region.sides);
        let mut by_start: BTreeMap<_, &Side> =
            sides.filter(|side| !side.across.is_some_and(&inside)).map(|side| (key(side.line[0]), side)).collect();
        let mut loops = Vec::new();
        while let Some((_, first)) = by_start.pop_first() {
            let mut line = first.line[1..].to_vec();
            while let Some(next) = line.last().and_then(|&end| by_start.remove(&key(end))) {
                line.extend(&next.line[1..]);
            }
            loops.push(line);
        }
        loops
    }
}
