//! A cramped drawing in which no borders cross, by Tutte's method: each section lies amid its neighbours.

use super::{stress::outward, subgraph::Subgraph};
use kurbo::{Point, Vec2};

/// Until the steps are this short, a very small section may still lie on the wrong side of a border.
const SETTLED: f64 = 1e-11;
const MOST_ROUNDS: usize = 2000;
const OVERSHOOT: f64 = 1.75;

/// The drawing with this face as its outside.
///
/// Sections that lie one within another shrink by a fixed share at each level, soon to nothing. A `lean` above 1 draws
/// each section that many times harder towards its outer neighbours, which keeps them apart.
pub fn drawing(flat: &Subgraph, outside: usize, lean: f64) -> Vec<Point> {
    let (mesh, rim) = triangulated(flat, outside);
    let mut points = vec![Point::ZERO; mesh.len()];
    let radius = (flat.graph.len() as f64).sqrt();
    for (corner, &at) in rim.iter().enumerate() {
        points[at] += Vec2::from_angle(std::f64::consts::TAU * corner as f64 / rim.len() as f64) * radius;
    }
    let inward: Vec<(usize, u32)> = outward(&mesh, rim.iter().copied(), mesh.len()).collect();
    let mut depth = vec![0; mesh.len()];
    inward.iter().for_each(|&(at, steps)| depth[at] = steps);
    for _ in 0..MOST_ROUNDS {
        let mut settled = true;
        for &(at, steps) in &inward[rim.len()..] {
            let (mut sum, mut weights) = (Vec2::ZERO, 0.0);
            for &next in &mesh[at] {
                let weight = if depth[next] < steps { lean } else { 1.0 };
                sum += points[next].to_vec2() * weight;
                weights += weight;
            }
            let step = sum / weights - points[at].to_vec2();
            points[at] += step * OVERSHOOT;
            settled &= step.length_squared() < SETTLED * SETTLED;
        }
        if settled {
            break;
        }
    }
    points.truncate(flat.graph.len());
    points
}

/// The method needs faces of three corners, so each larger one is lined with a ring of extra points around one more.
/// Also returns the ring that lines the outside.
fn triangulated(flat: &Subgraph, outside: usize) -> (Vec<Vec<usize>>, Vec<usize>) {
    let mut mesh = flat.graph.clone();
    let mut rim = Vec::new();
    for (index, face) in flat.faces.iter().enumerate().filter(|&(index, face)| face.len() > 3 || index == outside) {
        let (ring, middle) = (mesh.len(), mesh.len() + face.len());
        mesh.resize(middle + 1, Vec::new());
        for corner in 0..face.len() {
            let next = (corner + 1) % face.len();
            for other in [face[corner], face[next], ring + next, middle] {
                mesh[ring + corner].push(other);
                mesh[other].push(ring + corner);
            }
        }
        if index == outside {
            rim = (ring..middle).collect();
        }
    }
    (mesh, rim)
}
