//! A drawing in which no borders cross, for a graph that has one.
//!
//! Tutte's method draws the faces flat but cramped. The sections then spread towards the distances that they would
//! like, in steps too short to take one across a border.

use super::{
    CLOSEST, Graph, Xy, edges,
    faces::{Face, faces},
    stress,
};
use itertools::Itertools;

/// Finding the faces takes the square of this, and spreading takes the square of each face's length.
const MOST_SECTIONS: usize = 2000;
const MOST_PAIRS: usize = 500_000;
const MOST_WORK: usize = 40_000_000;
const MOST_ROUNDS: usize = 300;
/// The room that a section wants from a border that is not its own, and from another section.
const OFF_BORDER: f64 = 0.6;
const OFF_SECTION: f64 = 0.9;
/// How hard it pushes for that room.
const FIRMNESS: f64 = 5.0;
/// With less room from a border, a side that two regions share may be too short to see.
const LEAST_ROOM: f64 = 0.3;
/// A drawing that must be enlarged more to have that room is worse than one with links.
const MOST_ENLARGED: f64 = 4.0;

/// A flat drawing in the place of `drawn`, if that is tangled and one can be had.
pub fn instead_of(graph: &Graph, drawn: &[Xy]) -> Option<Vec<Xy>> {
    let may_lie_flat = (4..=MOST_SECTIONS).contains(&graph.len()) && edges(graph).count() <= 3 * graph.len() - 6;
    if !may_lie_flat || !has_crossing(graph, drawn) && lack_of_room(graph, drawn) <= 1.0 {
        return None;
    }
    let faces = faces(graph)?;
    let pairs = Some(faces.iter().map(|face| face.len().pow(2)).sum()).filter(|&pairs: &usize| pairs <= MOST_PAIRS)?;
    let terms = stress::terms_of(graph);
    let surroundings = Surroundings::of_each(graph, &faces);
    let mut points = barycentric(graph, &faces);
    for _ in 0..MOST_ROUNDS.min(MOST_WORK / (pairs + terms.iter().map(Vec::len).sum::<usize>())) {
        for at in 0..graph.len() {
            let step = surroundings[at].step(graph, &points, at, stress::pull(&terms[at], &points, at));
            points[at] += step;
        }
    }
    let scale = (lack_of_room(graph, &points) * 1.01).max(1.0);
    let is_sound = scale <= MOST_ENLARGED && !has_crossing(graph, &points);
    is_sound.then(|| stress::upright(points.iter().map(|&at| at * scale).collect()))
}

fn has_crossing(graph: &Graph, points: &[Xy]) -> bool {
    let lines = edges(graph).map(|ends| ends.map(|end| points[end])).collect_vec();
    lines.iter().array_combinations().any(|[&one, &other]| Xy::crossing(one, other))
}

/// How many times larger the drawing must be for every section to have the least room.
fn lack_of_room(graph: &Graph, points: &[Xy]) -> f64 {
    let from_sections = points.iter().array_combinations().map(|[one, other]| CLOSEST / one.distance(*other));
    let from_borders = edges(graph).flat_map(|ends| {
        let others = (0..points.len()).filter(move |at| !ends.contains(at));
        others.map(move |at| LEAST_ROOM / points[at].distance_to(ends.map(|end| points[end])))
    });
    from_sections.chain(from_borders).fold(0.0, f64::max)
}

/// Each section in the middle of its neighbours. That is flat if all faces are triangles, so each larger one is lined
/// with a ring of extra points. The longest is the outside, and its ring is held on a circle.
fn barycentric(graph: &Graph, faces: &[Face]) -> Vec<Xy> {
    const OVERSHOOT: f64 = 1.7;
    let outside = faces.iter().position_max_by_key(|face| face.len());
    let mut mesh = graph.to_vec();
    let mut held = Vec::new();
    for (index, face) in faces.iter().enumerate().filter(|&(index, face)| face.len() > 3 || Some(index) == outside) {
        let (ring, middle) = (mesh.len(), mesh.len() + face.len());
        mesh.resize(middle + 1, Vec::new());
        for corner in 0..face.len() {
            let next = (corner + 1) % face.len();
            for other in [face[corner], face[next], ring + next, middle] {
                mesh[ring + corner].push(other);
                mesh[other].push(ring + corner);
            }
        }
        if Some(index) == outside {
            held = (ring..middle).collect();
        }
    }
    let mut points = vec![Xy::ZERO; mesh.len()];
    for (corner, &at) in held.iter().enumerate() {
        let angle = std::f64::consts::TAU * corner as f64 / held.len() as f64;
        points[at] = Xy::towards(angle) * (graph.len() as f64).sqrt();
        mesh[at].clear();
    }
    for _ in 0..100 + graph.len() {
        for (at, around) in mesh.iter().enumerate().filter(|(_, around)| !around.is_empty()) {
            points[at] = points[at].part_way(Xy::mean(around.iter().map(|&next| points[next])), OVERSHOOT);
        }
    }
    points.truncate(graph.len());
    points
}

/// All that a section could run into: what lies on the faces around it.
#[derive(Clone, Default)]
struct Surroundings {
    sections: Vec<usize>,
    borders: Vec<[usize; 2]>,
}

impl Surroundings {
    fn of_each(graph: &Graph, faces: &[Face]) -> Vec<Self> {
        let mut each = vec![Self::default(); graph.len()];
        for face in faces {
            let borders = face.iter().circular_tuple_windows().map(|(&from, &to)| [from.min(to), from.max(to)]);
            let borders = borders.unique().collect_vec();
            for &at in face.iter().unique() {
                each[at].sections.extend(face.iter().filter(|&&other| other != at));
                each[at].borders.extend(borders.iter().filter(|ends| !ends.contains(&at)));
            }
        }
        for around in &mut each {
            around.sections.sort_unstable();
            around.sections.dedup();
        }
        each
    }

    /// Where the section moves next, given the weighted `pull` of the distances that it would like.
    fn step(&self, graph: &Graph, points: &[Xy], at: usize, (mut pull, mut weights): (Xy, f64)) -> Xy {
        let here = points[at];
        let mut room = f64::MAX;
        let mut keep_off = |gap: Xy, wanted: f64, share: f64| {
            let distance = gap.length().max(1e-12);
            room = room.min(distance);
            if distance < wanted {
                let weight = FIRMNESS * share / distance;
                pull += gap.unit() * ((wanted - distance) * weight);
                weights += weight;
            }
        };
        for ends in &self.borders {
            keep_off(here - here.nearest_on(ends.map(|end| points[end])), OFF_BORDER, 1.0);
        }
        for &other in &self.sections {
            keep_off(here - points[other], OFF_SECTION, 1.0);
            for &next in graph[at].iter().filter(|&&next| next != other) {
                let nearest = points[other].nearest_on([here, points[next]]);
                let share = nearest.distance(points[next]) / here.distance(points[next]).max(1e-12);
                keep_off(nearest - points[other], OFF_BORDER, share);
            }
        }
        let step = pull / weights;
        step.unit() * step.length().min(room * 0.7)
    }
}
