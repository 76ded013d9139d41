//! Takes the last crossings out of a drawing, by moving one section at a time.

use super::{Graph, edges};
use crate::map::geometry::{distance_to, lines_cross, mean};
use kurbo::{Point, Vec2};

/// How many times a border may be tested against another before the drawing is left as it is.
const MOST_TESTS: usize = 20_000_000;
const MOST_ROUNDS: usize = 12;
/// The places that are tried for a section: on these rings around it, and around the middle of its neighbours.
const RINGS: [f64; 4] = [0.0, 0.35, 0.7, 1.1];
const SPOKES: u32 = 8;
/// The room that a section wants from a border that is not its own, and from another section.
const OFF_BORDER: f64 = 0.3;
const OFF_SECTION: f64 = 0.65;

pub fn untangled(graph: &Graph, mut points: Vec<Point>) -> Vec<Point> {
    let borders: Vec<[usize; 2]> = edges(graph).collect();
    let mut tests = 0;
    for _ in 0..MOST_ROUNDS {
        let mut moved = false;
        for at in 0..graph.len() {
            let mut cost = |place: Point| {
                tests += borders.len() * (graph[at].len() + 1);
                (tests < MOST_TESTS).then(|| faults(graph, &borders, &points, at, place))
            };
            let Some(now) = cost(points[at]) else { return points };
            if now == 0.0 {
                continue;
            }
            let centres = [points[at], mean(graph[at].iter().map(|&next| points[next]))];
            let places = itertools::iproduct!(centres, RINGS, 0..SPOKES).map(|(centre, ring, spoke)| {
                centre + Vec2::from_angle(std::f64::consts::TAU * f64::from(spoke) / f64::from(SPOKES)) * ring
            });
            let priced = places.filter_map(|place| Some((cost(place)? + 0.05 * place.distance(centres[0]), place)));
            if let Some((_, place)) = priced.filter(|(cost, _)| *cost < now).min_by(|a, b| a.0.total_cmp(&b.0)) {
                (points[at], moved) = (place, true);
            }
        }
        if !moved {
            break;
        }
    }
    points
}

/// With `at` in this place: 1 for each crossing of its borders, and less for each thing that it crowds.
fn faults(graph: &Graph, borders: &[[usize; 2]], points: &[Point], at: usize, place: Point) -> f64 {
    let crowding = |distance: f64, wanted: f64| (1.0 - distance / wanted).max(0.0);
    let mut faults = 0.0;
    for border in borders.iter().filter(|border| !border.contains(&at)) {
        let line = border.map(|end| points[end]);
        let own = graph[at].iter().filter(|next| !border.contains(next));
        faults += own.filter(|&&next| lines_cross([place, points[next]], line)).count() as f64;
        faults += crowding(distance_to(line, place), OFF_BORDER);
    }
    for (other, &point) in points.iter().enumerate().filter(|&(other, _)| other != at) {
        let own = graph[at].iter().filter(|&&next| next != other);
        faults += own.map(|&next| crowding(distance_to([place, points[next]], point), OFF_BORDER)).sum::<f64>();
        faults += crowding(place.distance(point), OFF_SECTION);
    }
    faults
}
