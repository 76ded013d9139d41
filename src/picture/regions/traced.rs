//! The outlines of a map that was traced from a picture. They may have been edited by hand, so nothing is taken on trust.

use super::Side;
use crate::{
    map::{
        Map, Outline, PerSection, SectionId,
        geometry::{bounds, mean, point, unit},
    },
    sorting::Ordered,
};
use itertools::Itertools;
use kurbo::{Point, Rect, Vec2};
use std::{
    collections::{BTreeSet, HashMap},
    f64::consts::TAU,
};

/// All in steps between neighbours: the widest gap between two outlines that still meet, the radius of the disc that
/// stands for a missing outline, and the most that a map may be across.
const GAP: f64 = 0.06;
const DISC: f64 = 0.3;
const WIDEST: f64 = 200.0;

/// In steps between neighbours.
pub struct Traced {
    /// The picture's pixels in a step.
    pub step: f64,
    pub outlines: Vec<Vec<Side>>,
    /// For each section, the outlines of those that lie wholly within it, anticlockwise.
    pub holes: Vec<Vec<Vec<Point>>>,
    /// Neighbours that meet, but not corner for corner. The lower is first.
    pub loose: BTreeSet<[SectionId; 2]>,
}

struct Shape {
    corners: Vec<Point>,
    bounds: Rect,
}

impl Shape {
    fn new(corners: Vec<Point>) -> Self {
        Self { bounds: bounds(corners.iter().copied()), corners }
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners.iter().copied().circular_tuple_windows()
    }

    fn contains(&self, at: Point) -> bool {
        self.bounds.contains(at) && encloses(self.corners.iter().copied(), at)
    }

    fn surrounds(&self, inner: &Self) -> bool {
        self.bounds.contains_rect(inner.bounds)
            && inner.edges().all(|(from, to)| self.contains(beside(from, to, 0.01)) && self.contains(from))
    }
}

/// A `Side::across` here is whoever lies there, with or without a border.
pub fn outlines(map: &Map) -> Option<Traced> {
    if !map.is_traced() {
        return None;
    }
    let drawn = PerSection::from_fn(map, |at| map[at].outline.as_ref().and_then(clockwise));
    let corners = || drawn.iter().filter_map(|(_, corners)| corners.as_deref());
    let areas = corners().map(area).ordered_by(f64::total_cmp).collect_vec();
    let extent = bounds(corners().flatten().copied());
    // The smaller regions set the scale, since they need as much room for their pieces as any.
    let usual = areas.get(areas.len() / 2)?.sqrt();
    let step = areas[areas.len() / 6].sqrt().max(usual / 2.0).max(extent.size().max_side() / WIDEST);
    let shapes = PerSection::from_fn(map, |at| {
        let corners = drawn[at].clone().unwrap_or_else(|| disc(place_for(map, at, &drawn, extent, step), DISC * step));
        Shape::new(corners.into_iter().map(|corner| (corner.to_vec2() / step).to_point()).collect())
    });

    let key = |from: Point, to: Point| [from.x, from.y, to.x, to.y].map(f64::to_bits);
    let owners: HashMap<_, SectionId> =
        shapes.iter().flat_map(|(at, shape)| shape.edges().map(move |(from, to)| (key(from, to), at))).collect();
    let mut traced = Traced { step, outlines: Vec::new(), holes: Vec::new(), loose: BTreeSet::new() };
    for (at, shape) in shapes.iter() {
        let mut across = |from: Point, to: Point| {
            owners.get(&key(to, from)).copied().filter(|&other| other != at).or_else(|| {
                let outside = beside(from, to, GAP);
                // Near a junction, the shore of one traced section runs close by the next.
                let is_long = from.distance(to) > 3.0 * GAP;
                let meets = |&other: &SectionId| shapes[other].contains(outside);
                let other = map.neighbours(at).find(meets)?;
                let shares_a_line = || shapes[other].edges().any(|(a, b)| owners.get(&key(b, a)) == Some(&at));
                (is_long || !shares_a_line()).then(|| traced.loose.insert([at.min(other), at.max(other)]))?;
                Some(other)
            })
        };
        let edges = shape.edges().map(|(from, to)| Side { across: across(from, to), line: vec![from, to] }).collect();
        traced.outlines.push(joined(edges));
        let within = map.neighbours(at).map(|other| &shapes[other]).filter(|inner| shape.surrounds(inner));
        traced.holes.push(within.map(|inner| inner.corners.iter().rev().copied().collect()).collect());
    }
    Some(traced)
}

/// Whether a closed line goes around a point.
fn encloses(line: impl Iterator<Item = Point> + Clone, at: Point) -> bool {
    let crosses = |(from, to): &(Point, Point)| {
        (from.y > at.y) != (to.y > at.y) && at.x < from.lerp(*to, (at.y - from.y) / (to.y - from.y)).x
    };
    line.clone().chain(line.take(1)).tuple_windows().filter(crosses).count() % 2 == 1
}

/// To the left of an edge's middle, which is outside a clockwise outline.
fn beside(from: Point, to: Point, distance: f64) -> Point {
    from.midpoint(to) - unit(to - from).turn_90() * distance
}

/// Negative for an anticlockwise line.
fn area(corners: &[Point]) -> f64 {
    corners.iter().circular_tuple_windows().map(|(from, to)| from.to_vec2().cross(to.to_vec2()) / 2.0).sum()
}

/// `None` if it encloses nothing.
fn clockwise(outline: &Outline) -> Option<Vec<Point>> {
    let mut corners = outline.points().dedup().collect_vec();
    if corners.first() == corners.last() {
        corners.pop();
    }
    if area(&corners) < 0.0 {
        corners.reverse();
    }
    (area(&corners) > 0.0).then_some(corners)
}

/// For a section without an outline: its own point, or else among its neighbours, or else below the land.
fn place_for(map: &Map, at: SectionId, drawn: &PerSection<Option<Vec<Point>>>, extent: Rect, step: f64) -> Point {
    let own = map[at].at.map(point).filter(|&own| extent.inflate(2.0 * step, 2.0 * step).contains(own));
    let middles = map.neighbours(at).filter_map(|next| Some(bounds(drawn[next].clone()?).center())).collect_vec();
    own.unwrap_or_else(|| match middles[..] {
        [] => Point::new(extent.x0 + (at.index() as f64 * step * 0.7) % extent.width(), extent.y1 + DISC * step),
        [only] => only + Vec2::from_angle(at.index() as f64) * (0.7 * step),
        _ => mean(middles),
    })
}

fn disc(centre: Point, radius: f64) -> Vec<Point> {
    const CORNERS: u32 = 24;
    (0..CORNERS)
        .map(|corner| centre + Vec2::from_angle(TAU * f64::from(corner) / f64::from(CORNERS)) * radius)
        .collect()
}

/// Makes one side of each run of edges that have the same section across.
fn joined(mut edges: Vec<Side>) -> Vec<Side> {
    let first_change = edges.iter().tuple_windows().position(|(edge, next)| edge.across != next.across);
    edges.rotate_left(first_change.map_or(0, |index| index + 1));
    let side = |run: &[Side]| Side {
        across: run[0].across,
        line: [run[0].line[0]].into_iter().chain(run.iter().map(|edge| edge.line[1])).collect(),
    };
    edges.chunk_by(|edge, next| edge.across == next.across).map(side).collect()
}
