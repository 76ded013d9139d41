//! Redraws a tangled land so that no borders cross, but for a few if it cannot lie flat.

use super::{CLOSEST, GRAZING, Graph, LONGEST_BORDER, edges, spread::Spreader, stress, subgraph::Subgraph, tutte};
use crate::{
    map::geometry::{PointGrid, bounds, distance_to, lines_cross},
    sorting::Ordered,
};
use itertools::Itertools;
use kurbo::Point;
use std::cmp::Reverse;

/// With less room from a border, a side that two regions share may be too short to see.
const CRAMPED: f64 = 0.36;
/// A small land is drawn with each of a few faces as its outside.
const MOST_OUTSIDES: usize = 3;
const MOST_REDRAWN: usize = 150;
/// A flat drawing that is wider than this many steps for each section is worse than one with links.
const WIDEST: f64 = 1.5;

pub struct Flat {
    pub points: Vec<Point>,
    /// They cross no other of them, and pass no section closely.
    pub borders: Vec<[usize; 2]>,
}

/// A drawing that needs fewer links than `drawn`, if one is found.
pub fn instead_of(graph: &Graph, drawn: &[Point]) -> Option<Flat> {
    if graph.len() < 4 {
        return None;
    }
    if clear_borders(graph, drawn, CRAMPED) == edges(graph).count() && !is_crowded(drawn) {
        return None;
    }
    let flat = Subgraph::of(graph, drawn)?;
    let borders = edges(&flat.graph).collect_vec();
    if borders.len() < clear_borders(graph, drawn, GRAZING) {
        return None;
    }
    let spreader = Spreader::new(&flat)?;
    let is_flat = |points: &Vec<Point>| !has_crossing(&borders, points);
    let drawing = |outside| {
        let starts = [1.0, 8.0].into_iter().map(|lean| tutte::drawing(&flat, outside, lean)).filter(is_flat);
        let points = spreader.spread(starts.max_by(|a, b| spreader.room(a).total_cmp(&spreader.room(b)))?);
        let width = bounds(points.iter().copied()).size().max_side();
        Some(points).filter(|points| width < WIDEST * graph.len() as f64 && is_flat(points) && !is_crowded(points))
    };
    let unevenness =
        |points: &[Point]| -> f64 { borders.iter().map(|&[from, to]| points[from].distance_squared(points[to])).sum() };
    let drawings = outsides(&flat).filter_map(drawing);
    let best = drawings.min_by(|a, b| unevenness(a).total_cmp(&unevenness(b)))?;
    Some(Flat { points: stress::upright(best), borders })
}

/// The faces that would make the best coast: long ones, and those whose sections need room for many neighbours.
fn outsides(flat: &Subgraph) -> impl Iterator<Item = usize> {
    let merit = |&face: &usize| Reverse(flat.faces[face].iter().map(|&at| flat.graph[at].len() + 6).sum::<usize>());
    (0..flat.faces.len()).ordered_by_key(merit).take((MOST_REDRAWN / flat.graph.len()).clamp(1, MOST_OUTSIDES))
}

/// How many borders have this room from other sections and cross no shorter one.
fn clear_borders(graph: &Graph, points: &[Point], room: f64) -> usize {
    let grid = PointGrid::new(LONGEST_BORDER / 2.0, points);
    let length = |ends: &[usize; 2]| points[ends[0]].distance(points[ends[1]]);
    let short = edges(graph).filter(|ends| length(ends) <= LONGEST_BORDER);
    let mut clear: Vec<[Point; 2]> = Vec::new();
    for ends in short.ordered_by(|a, b| length(a).total_cmp(&length(b))) {
        let line = ends.map(|end| points[end]);
        let mut others = grid.near(line[0].midpoint(line[1])).filter(|(other, _)| !ends.contains(other));
        if others.all(|(_, at)| distance_to(line, at) > room) && !clear.iter().any(|&other| lines_cross(line, other)) {
            clear.push(line);
        }
    }
    clear.len()
}

/// Whether some section would be moved to keep it from another.
fn is_crowded(points: &[Point]) -> bool {
    points.iter().array_combinations().any(|[one, other]| one.distance_squared(*other) < CLOSEST * CLOSEST)
}

fn has_crossing(borders: &[[usize; 2]], points: &[Point]) -> bool {
    let lines = borders.iter().map(|ends| ends.map(|end| points[end])).collect_vec();
    lines.iter().array_combinations().any(|[&one, &other]| lines_cross(one, other))
}
