//! Where each section is drawn.

mod faces;
mod flat;
mod spread;
mod stress;
mod subgraph;
mod tutte;
mod untangle;

use super::{
    Map, PerSection,
    geometry::{PointGrid, bounds, mean, point, square_of},
};
use crate::sorting::OrderBy;
use kurbo::{Point, Vec2};
use std::collections::{BTreeMap, BTreeSet};

/// No two sections are drawn nearer than this.
pub const CLOSEST: f64 = 0.5;
/// A longer border would make slivers, unless the layout has made room for it.
pub const LONGEST_BORDER: f64 = 3.5;
/// So would one that passes a third centre more closely.
pub const GRAZING: f64 = 0.12;
/// A larger map would take too long to draw flat.
const MOST_FLATTENED: usize = 2000;
/// The open sea between two parts of a map that no border joins.
const STRAIT: f64 = 2.0;

/// For each section, the indices of its neighbours.
type Graph = [Vec<usize>];

/// Each section's centre, x to the right and y down, with neighbours about 1 apart.
///
/// It comes from the hexes, else from `at`, else from the borders alone.
pub fn positions(map: &Map) -> PerSection<Point> {
    let centres = of(map).centres;
    PerSection::from_fn(map, |at| centres[at.index()])
}

/// The [`positions`] in map order, with what is known of the borders between them.
pub struct Layout {
    pub centres: Vec<Point>,
    /// The borders that have been given room to be shared sides, however long they are.
    pub cleared: BTreeSet<[usize; 2]>,
}

pub fn of(map: &Map) -> Layout {
    let graph: Vec<Vec<usize>> = map.ids().map(|at| map.neighbours(at).map(|next| next.index()).collect()).collect();
    let hexes: Vec<Option<Point>> = map.ids().map(|at| map[at].hex.map(|hex| hex.middle())).collect();
    let given = match hexes.iter().flatten().count() * 2 > graph.len() {
        true => Some(hexes),
        false => to_scale(map.ids().map(|at| map[at].at.map(point)).collect(), &graph),
    };
    let Layout { centres, cleared } = match given {
        Some(given) => Layout { centres: completed(given, &graph), cleared: BTreeSet::new() },
        None => automatic(map),
    };
    Layout { centres: kept_apart(centres), cleared }
}

/// A file's coordinates in steps of one border, unless too few are of any use.
fn to_scale(mut given: Vec<Option<Point>>, graph: &Graph) -> Option<Vec<Option<Point>>> {
    // Any finite number can be given, so they are brought below 1 before one is subtracted from another.
    let largest = given.iter().flatten().fold(f64::MIN_POSITIVE, |most, at| most.max(at.x.abs()).max(at.y.abs()));
    let mut taken = BTreeSet::new();
    for at in &mut given {
        *at = at
            .map(|at| Point::new(at.x / largest, at.y / largest))
            .filter(|at| taken.insert([at.x.to_bits(), at.y.to_bits()]));
    }
    let extent = bounds(given.iter().flatten().copied());
    let mut steps: Vec<f64> = edges(graph).filter_map(|[from, to]| Some(given[from]?.distance(given[to]?))).collect();
    steps.order_by(f64::total_cmp);
    let spread = extent.size().to_vec2().length();
    let step = steps.get(steps.len() / 2).copied().unwrap_or(spread / (taken.len() as f64).sqrt());
    let usable = taken.len() * 2 > graph.len() && step > 0.0 && spread / step < 2.0 * graph.len() as f64 + 20.0;
    usable.then(|| given.iter().map(|at| at.map(|at| ((at - extent.origin()) / step).to_point())).collect())
}

/// Each border once.
fn edges(graph: &Graph) -> impl Iterator<Item = [usize; 2]> {
    let onward = graph.iter().enumerate().flat_map(|(from, next)| next.iter().map(move |&to| [from, to]));
    onward.filter(|[from, to]| from < to)
}

/// Puts each section that has no coordinates among its neighbours.
fn completed(mut given: Vec<Option<Point>>, graph: &Graph) -> Vec<Point> {
    let extent = bounds(given.iter().flatten().copied());
    let aside = Point::new(extent.x1 + STRAIT, extent.y1);
    let placed: Vec<usize> = (0..graph.len()).filter(|&at| given[at].is_some()).collect();
    for (at, _) in stress::outward(graph, placed, graph.len()) {
        given[at] = given[at].or_else(|| Some(mean(graph[at].iter().filter_map(|&next| given[next]))));
    }
    given.into_iter().map(|at| at.unwrap_or(aside)).collect()
}

/// Lays out each land alone, then sets the lands in rows, the largest first.
fn automatic(map: &Map) -> Layout {
    let (lands, sections) = (map.lands(), map.ids().len());
    let row_width = (sections as f64 + lands.len() as f64 * STRAIT * STRAIT).sqrt() * 1.3;
    let (mut points, mut corner, mut bottom) = (vec![Point::ZERO; sections], Point::ZERO, 0.0_f64);
    let mut cleared = BTreeSet::new();
    for land in lands {
        let within = |&at| map.neighbours(at).filter_map(|next| land.binary_search(&next).ok()).collect();
        let inner: Vec<Vec<usize>> = land.iter().map(within).collect();
        let mut drawn = untangle::untangled(&inner, stress::relaxed(&inner));
        if sections <= MOST_FLATTENED
            && let Some(flat) = flat::instead_of(&inner, &drawn)
        {
            cleared.extend(flat.borders.iter().map(|ends| ends.map(|end| land[end].index())));
            drawn = flat.points;
        }
        let extent = bounds(drawn.iter().copied());
        if corner.x > row_width {
            corner = Point::new(0.0, bottom + STRAIT);
        }
        land.iter().zip(drawn).for_each(|(at, point)| points[at.index()] = corner + (point - extent.origin()));
        bottom = bottom.max(corner.y + extent.height());
        corner.x += extent.width() + STRAIT;
    }
    Layout { centres: points, cleared }
}

/// Moves each point that is too near an earlier one along a spiral, to the first free place.
fn kept_apart(points: Vec<Point>) -> Vec<Point> {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let mut placed = PointGrid::new(CLOSEST, &[]);
    // A crowd shares one spiral, so that no place on it is tried twice.
    let mut turns: BTreeMap<[i64; 2], f64> = BTreeMap::new();
    for wanted in points {
        let turn = turns.entry(square_of(wanted, CLOSEST)).or_default();
        let mut at = wanted;
        // The strides grow, to get out of a dense crowd soon.
        let mut stride = 0.0;
        while placed.near(at).any(|(_, other)| other.distance(at) < CLOSEST) {
            stride += 1.0;
            *turn += stride;
            at = wanted + Vec2::from_angle(*turn * GOLDEN_ANGLE) * (0.1 * turn.sqrt());
        }
        placed.push(at);
    }
    placed.into_points()
}
