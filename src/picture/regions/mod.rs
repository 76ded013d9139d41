//! The shape of each section. Two regions share a side only where the map has a border, and a border that cannot be
//! a shared side is a link. Traced regions may also touch without a border, and a barrier then parts them.

mod cells;
mod hexes;
mod interior;
mod rough;
mod traced;

pub use interior::Interior;
pub use rough::{smoothed, subdivided};

use crate::{
    engine::Scenery,
    map::{Map, PerSection, SectionId, geometry::bounds, layout},
};
use itertools::Itertools;
use kurbo::{Point, Size, TranslateScale, Vec2};
use std::collections::{BTreeMap, BTreeSet};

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
/// Regions that touch for less than this seem to meet at a corner, so they need no barrier.
const SHORTEST_BARRIER: f64 = 20.0;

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
        self.along(0.5)
    }

    /// At this share of its length.
    fn along(&self, share: f64) -> Point {
        let mut left = self.length() * share;
        for (from, &to) in self.line.iter().tuple_windows() {
            match from.distance(to) {
                stretch if stretch > left => return from.lerp(to, left / stretch),
                stretch => left -= stretch,
            }
        }
        self.line[0]
    }

    pub fn length(&self) -> f64 {
        self.line.iter().tuple_windows().map(|(from, &to)| from.distance(to)).sum()
    }

    /// The step from its start to its end.
    pub fn chord(&self) -> Vec2 {
        self.line[self.line.len() - 1] - self.line[0]
    }
}

#[derive(Debug, Clone, Default)]
pub struct Region {
    pub sides: Vec<Side>,
    /// The outlines of the sections that lie wholly within it, anticlockwise.
    pub holes: Vec<Vec<Point>>,
    pub interior: Interior,
}

impl Region {
    pub fn outline(&self) -> impl Iterator<Item = Point> + Clone {
        self.sides.iter().flat_map(|side| &side.line[1..]).copied()
    }

    /// The longest, if there are several.
    fn side_with(&self, other: SectionId) -> Option<&Side> {
        self.sides.iter().filter(|side| side.across == Some(other)).max_by(|a, b| a.length().total_cmp(&b.length()))
    }
}

/// In pixels. The land's top left is at 0, 0.
pub struct Regions {
    pub each: PerSection<Region>,
    pub links: Vec<[SectionId; 2]>,
    /// The lines along which two regions touch and have no border.
    pub barriers: Vec<([SectionId; 2], Vec<Point>)>,
    pub size: Size,
    /// From a section to the next.
    pub step: f64,
    pub decorated: bool,
    /// Where the pixels of the club's picture go, if the regions are traced.
    pub from_picture: Option<TranslateScale>,
    /// Neighbours whose outlines were not made to fit each other, so that each keeps its own. The lower is first.
    loose: BTreeSet<[SectionId; 2]>,
    /// By section and side, who lies across where there is no border.
    strangers: BTreeMap<(SectionId, usize), SectionId>,
}

impl Regions {
    pub fn of(map: &Map, scenery: Scenery) -> Self {
        Self::traced(map).unwrap_or_else(|| Self::laid_out(map, scenery))
    }

    /// `None` if the map has too few outlines.
    pub fn traced(map: &Map) -> Option<Self> {
        let traced::Traced { step, outlines, holes, loose } = traced::outlines(map)?;
        let (mut regions, to_pixels) = Self::on_sheet(map, outlines, map.ids().len() <= MOST_DECORATED);
        for ((at, region), holes) in map.ids().zip(regions.each.values_mut()).zip(holes) {
            region.holes = holes.iter().map(|hole| hole.iter().map(|&corner| to_pixels * corner).collect()).collect();
            region.interior = Interior::of_any_shape(&region.outline().collect_vec(), &region.holes);
            for (index, side) in region.sides.iter_mut().enumerate() {
                let stranger = side.across.take_if(|other| map.border(at, *other).is_none());
                regions.strangers.extend(stranger.map(|other| ((at, index), other)));
                let barred = stranger.filter(|&other| at < other && side.length() >= SHORTEST_BARRIER);
                regions.barriers.extend(barred.map(|other| ([at, other], side.line.clone())));
            }
        }
        Some(Self { from_picture: Some(to_pixels * TranslateScale::scale(1.0 / step)), loose, ..regions })
    }

    fn laid_out(map: &Map, scenery: Scenery) -> Self {
        let layout::Layout { centres, cleared } = layout::of(map);
        let diagonal = bounds(centres.iter().copied()).size().to_vec2().length();
        let decorated = centres.len() <= MOST_DECORATED && diagonal <= WIDEST_DECORATED;
        let outlines = hexes::outlines(map).unwrap_or_else(|| {
            let mut outlines = cells::outlines(map, &centres, &cleared);
            if decorated && scenery != Scenery::City {
                outlines.iter_mut().zip(&centres).for_each(|(sides, &centre)| rough::roughen(sides, centre));
            }
            outlines
        });
        let (mut regions, _) = Self::on_sheet(map, outlines, decorated);
        for region in regions.each.values_mut() {
            region.interior = Interior::within(&region.outline().collect_vec(), &[]);
        }
        regions
    }

    /// From outlines in steps between neighbours, without their interiors. Also gives the way from steps to pixels.
    fn on_sheet(map: &Map, mut outlines: Vec<Vec<Side>>, decorated: bool) -> (Self, TranslateScale) {
        let extent = bounds(outlines.iter().flatten().flat_map(|side| &side.line).copied());
        let step =
            (USUAL_SHEET.width / extent.width()).min(USUAL_SHEET.height / extent.height()).clamp(LEAST_STEP, MOST_STEP);
        let to_pixels = TranslateScale::scale(step) * TranslateScale::translate(Point::ZERO - extent.origin());
        outlines.iter_mut().flatten().flat_map(|side| &mut side.line).for_each(|at| *at = to_pixels * *at);

        let mut each: PerSection<Region> = PerSection::new(map);
        for (region, sides) in each.values_mut().zip(outlines) {
            region.sides = sides;
        }
        let borders = map.ids().flat_map(|from| map.neighbours(from).map(move |to| [from, to]));
        let meet = |from: SectionId, to| each[from].side_with(to).is_some_and(|side| side.length() >= SHORTEST_SIDE);
        let links = borders.filter(|&[from, to]| from < to && !meet(from, to) && !meet(to, from)).collect();
        let regions = Self {
            each,
            links,
            barriers: Vec::new(),
            size: extent.size() * step,
            step,
            decorated,
            from_picture: None,
            loose: BTreeSet::new(),
            strangers: BTreeMap::new(),
        };
        (regions, to_pixels)
    }

    /// Where a way from one section to the next crosses their border, if they meet.
    pub fn gate(&self, from: SectionId, to: SectionId) -> Option<Point> {
        let side = self.each[from].side_with(to).or_else(|| self.each[to].side_with(from))?;
        // A traced side can wind so far that its middle is out of the way. Its very ends are no good either.
        let leeway = if self.from_picture.is_some() { (0.5 - self.step / 2.0 / side.length()).max(0.0) } else { 0.0 };
        let detour =
            |at: &Point| [from, to].iter().map(|&end| self.each[end].interior.centre.distance(*at)).sum::<f64>();
        let places = (-4..=4).map(|place| side.along(0.5 + leeway * f64::from(place) / 4.0));
        places.min_by(|one, other| detour(one).total_cmp(&detour(other)))
    }

    /// Each line once along which two regions touch and have no border, however short it is.
    pub fn contacts(&self) -> impl Iterator<Item = &Side> {
        self.strangers.iter().filter(|((at, _), other)| at < other).map(|(&(at, index), _)| &self.each[at].sides[index])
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
        let is_inner = |at: SectionId, other| inside(other) && !self.loose.contains(&[at.min(other), at.max(other)]);
        // Several start where traced regions meet at a corner only.
        let mut by_start: BTreeMap<_, &Side> = BTreeMap::new();
        let mut loops = Vec::new();
        for (at, region) in self.each.iter().filter(|(at, _)| inside(*at)) {
            for (index, side) in region.sides.iter().enumerate() {
                let across = side.across.or_else(|| self.strangers.get(&(at, index)).copied());
                if !across.is_some_and(|other| is_inner(at, other)) {
                    by_start.insert((key(side.line[0]), Some(at), index), side);
                }
            }
            loops.extend(region.holes.iter().cloned());
        }
        while let Some((_, first)) = by_start.pop_first() {
            let mut line = first.line[1..].to_vec();
            let mut take_next = |end: Point| {
                let (&next, _) = by_start.range((key(end), None, 0)..).next()?;
                (next.0 == key(end) && end != first.line[0]).then(|| by_start.remove(&next))?
            };
            while let Some(next) = line.last().and_then(|&end| take_next(end)) {
                line.extend(&next.line[1..]);
            }
            loops.push(line);
        }
        loops
    }
}
