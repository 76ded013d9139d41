//! The sections and their borders. Both grids start as a patch of hexes; regions are then shaken out of line.

use super::Grid;
use crate::{
    dice::Random,
    map::{
        Hex, Map, PerSection, Section,
        geometry::{bounds, point},
        noise,
    },
    sorting::OrderBy,
};
use itertools::Itertools;
use kurbo::{Point, Vec2};
use spade::{DelaunayTriangulation, Point2, Triangulation};
use std::collections::{BTreeMap, BTreeSet};

/// How far a region's middle may stray from its hex's, where neighbours are 1 apart.
const SHAKE: f64 = 0.34;
/// A border shorter than this could not be told from a corner in a picture.
const SHORTEST_BORDER: f64 = 0.22;
/// Nearer middles would leave a region too small for its name.
const NEAREST: f64 = 0.72;
/// The units of `at` between neighbours.
const SPACING: f64 = 20.0;

pub fn create(grid: Grid, sections: usize, random: &mut Random) -> (Map, PerSection<Vec2>) {
    let land = patch(grid, sections, random);
    let index: BTreeMap<Hex, usize> = land.iter().copied().zip(0..).collect();
    let sea: BTreeSet<Hex> = land.iter().flat_map(|hex| hex.around()).filter(|hex| !index.contains_key(hex)).collect();
    let mut points: Vec<Point> = land.iter().chain(&sea).map(|hex| hex.middle()).collect();
    // An index past the land's is the sea.
    let pairs: Vec<[usize; 2]> = match grid {
        Grid::Hexes => {
            let across = |hex: Hex| hex.around().map(|next| index.get(&next).copied().unwrap_or(sections));
            land.iter().enumerate().flat_map(|(from, &hex)| across(hex).map(|to| [from, to])).collect()
        }
        Grid::Regions => shake(&mut points, random),
    };
    let corner = bounds(points.iter().copied().chain([Point::ZERO])).origin();
    let mut map = Map::with_room(String::new(), sections);
    for (number, (&hex, &point)) in (1..).zip(land.iter().zip(&points)) {
        let at = ((point - corner) * SPACING).round();
        let (at, hex) = if grid == Grid::Hexes { (None, Some(hex)) } else { (Some([at.x, at.y]), None) };
        map.add(Section { at, hex, ..Section::bare(u32::to_string(&number)) });
    }
    let ids = map.ids().collect_vec();
    for [from, to] in pairs.into_iter().map(|[a, b]| [a.min(b), a.max(b)]) {
        match (ids.get(from), ids.get(to)) {
            (Some(&from), Some(&to)) => map.join(from, to),
            (Some(_), None) => map.sections[from].edge = true,
            _ => {}
        }
    }
    map.sort_borders();
    let points = PerSection::from_fn(&map, |at| points[at.index()].to_vec2());
    (map, points)
}

/// The hexes nearest the middle, in reading order: an oval of hexes, or for regions a sheet with ragged sides.
fn patch(grid: Grid, sections: usize, random: &mut Random) -> Vec<Hex> {
    let reach = sections.isqrt() as i32 + 2;
    let seed = random.word();
    // Regions fill whole rows, so that none sticks out alone above or below.
    let rows = ((sections as f64 / 1.3).sqrt().round() as i32).max(2);
    let distance = |hex: &Hex| {
        let middle @ Point { x, y } = hex.middle();
        let swell = 1.0 + 0.15 * noise::smooth(middle, f64::from(reach) / 3.0, seed);
        let outline = match grid {
            Grid::Hexes => (x * x / 1.4 + y * y) * swell,
            Grid::Regions if (0..rows).contains(&(hex.0[1] + rows / 2)) => x.abs() * swell,
            Grid::Regions => f64::INFINITY,
        };
        (outline * 1e6) as u64
    };
    let mut hexes = (-reach..=reach).cartesian_product(-reach..=reach).map(|(q, r)| Hex([q - r / 2, r])).collect_vec();
    hexes.sort_by_cached_key(distance);
    hexes.truncate(sections);
    hexes.order_by_key(|Hex([q, r])| (*r, *q));
    hexes
}

/// Moves the points at random, and returns the pairs whose Voronoi cells then touch.
fn shake(points: &mut [Point], random: &mut Random) -> Vec<[usize; 2]> {
    const ROUNDS: usize = 10;
    points.iter_mut().for_each(|point| *point += Vec2::new(random.signed_unit(), random.signed_unit()) * SHAKE);
    for _ in 0..ROUNDS {
        for ([a, b], length) in borders(points) {
            let apart = points[b] - points[a];
            // Two middles that draw closer share a longer border.
            let pull = match apart.length() {
                distance if distance < NEAREST => -0.06,
                _ if length < SHORTEST_BORDER => 0.04,
                _ => continue,
            };
            points[a] += apart * pull;
            points[b] += apart * -pull;
        }
    }
    points.iter_mut().for_each(|at| *at = point([at.x, at.y].map(|part| (part * SPACING).round() / SPACING)));
    borders(points).into_iter().map(|(pair, _)| pair).collect()
}

/// Each pair of points whose cells touch, with the length of their border. The outermost pairs are left out.
fn borders(points: &[Point]) -> Vec<([usize; 2], f64)> {
    let vertices = points.iter().map(|point| Point2::new(point.x, point.y)).collect();
    let mesh = DelaunayTriangulation::<Point2<f64>>::bulk_load_stable(vertices).unwrap_or_default();
    let mut borders = mesh
        .undirected_edges()
        .filter_map(|edge| {
            let [left, right] = [edge.as_directed(), edge.as_directed().rev()].map(|side| side.face().as_inner());
            let [from, to] =
                [left?, right?].map(|face| face.circumcenter()).map(|middle| Point::new(middle.x, middle.y));
            let [a, b] = edge.vertices().map(|vertex| vertex.index());
            Some(([a.min(b), a.max(b)], from.distance(to)))
        })
        .collect_vec();
    borders.order_by_key(|(pair, _)| *pair);
    borders
}
