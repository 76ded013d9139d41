//! Spreads a flat drawing towards the distances that its sections would like, in steps too short to cross a border.

use super::{
    stress::{self, Term},
    subgraph::Subgraph,
};
use itertools::Itertools;
use kurbo::{Point, Vec2};

/// The room that a section wants from a border that is not its own, and from another section.
const OFF_BORDER: f64 = 0.65;
const OFF_SECTION: f64 = 0.95;
/// How hard it pushes for that room.
const FIRMNESS: f64 = 5.0;
/// The least room from a border that leaves a region large enough for its name.
const LEAST_ROOM: f64 = 0.51;
/// A round takes the square of each face's length.
const MOST_PAIRS: usize = 1_000_000;
const MOST_WORK: usize = 60_000_000;
const FIRST_ROUNDS: usize = 60;
const MOST_ROUNDS: usize = 600;

pub struct Spreader<'a> {
    graph: &'a super::Graph,
    terms: Vec<Vec<Term>>,
    surroundings: Vec<Surroundings>,
    rounds: usize,
}

/// All that a section could run into: what lies on the faces around it.
#[derive(Clone, Default)]
struct Surroundings {
    sections: Vec<usize>,
    borders: Vec<[usize; 2]>,
}

impl<'a> Spreader<'a> {
    /// `None` if it would take too long.
    pub fn new(flat: &'a Subgraph) -> Option<Self> {
        let pairs: usize = flat.faces.iter().map(|face| face.len().pow(2)).sum();
        if pairs > MOST_PAIRS {
            return None;
        }
        let mut surroundings = vec![Surroundings::default(); flat.graph.len()];
        for face in &flat.faces {
            let borders = face.iter().circular_tuple_windows().map(|(&from, &to)| [from.min(to), from.max(to)]);
            let borders = borders.unique().collect_vec();
            for &at in face.iter().unique() {
                surroundings[at].sections.extend(face.iter().filter(|&&other| other != at));
                surroundings[at].borders.extend(borders.iter().filter(|ends| !ends.contains(&at)));
            }
        }
        for around in &mut surroundings {
            around.sections.sort_unstable();
            around.sections.dedup();
        }
        let terms = stress::terms_of(&flat.graph);
        let rounds = MOST_ROUNDS.min(MOST_WORK / (pairs + terms.iter().map(Vec::len).sum::<usize>()));
        Some(Self { graph: &flat.graph, terms, surroundings, rounds })
    }

    /// The drawing spread out, and enlarged until every section has the least room.
    pub fn spread(&self, mut points: Vec<Point>) -> Vec<Point> {
        for _ in 0..FIRST_ROUNDS.min(self.rounds / 2) {
            self.round(&mut points, 1.0);
        }
        // The distances crush sections that others enclose, so they count for less and less while any is cramped.
        let mut heed = 1.0;
        for _ in 0..self.rounds {
            if self.room(&points) >= LEAST_ROOM {
                break;
            }
            heed *= 0.93;
            self.round(&mut points, heed);
        }
        let lack = LEAST_ROOM / self.room(&points);
        enlarge(&mut points, lack.max(1.0));
        points
    }

    /// The least distance from a section to a border that is not its own.
    pub fn room(&self, points: &[Point]) -> f64 {
        let gaps = self.surroundings.iter().zip(points).flat_map(|(around, &here)| {
            around.borders.iter().map(move |&[from, to]| gap(points[from], points[to], here).0.length_squared())
        });
        gaps.fold(f64::MAX, f64::min).sqrt()
    }

    /// Moves each section once, with the distances that it would like counting this much.
    fn round(&self, points: &mut [Point], heed: f64) {
        for (at, around) in self.surroundings.iter().enumerate() {
            let here = points[at];
            let mut forces = Forces::new(stress::pull(&self.terms[at], points, at), heed);
            for &[from, to] in &around.borders {
                let (gap, _) = gap(points[from], points[to], here);
                forces.keep_off(gap, OFF_BORDER, 1.0, gap);
            }
            for &other in &around.sections {
                let apart = here - points[other];
                forces.keep_off(apart, OFF_SECTION, 1.0, apart);
                for &next in self.graph[at].iter().filter(|&&next| next != other) {
                    let (gap, share) = gap(points[next], here, points[other]);
                    forces.keep_off(-gap, OFF_BORDER, share, apart);
                }
            }
            points[at] += forces.step();
        }
    }
}

/// What acts on one section.
struct Forces {
    sum: Vec2,
    /// How fast the sum changes as the section moves along x, and along y.
    stiffness: [Vec2; 2],
    /// The step to the section from each line that it must not pass.
    gaps: Vec<Vec2>,
}

impl Forces {
    fn new((pull, weights): (Vec2, f64), heed: f64) -> Self {
        const DRAG: f64 = 0.05;
        let stiff = weights * heed + DRAG;
        Self { sum: pull * heed, stiffness: [Vec2::new(stiff, 0.0), Vec2::new(0.0, stiff)], gaps: Vec::new() }
    }

    /// The push grows without limit as a gap closes. The gap feels this `share` of the section's step, and the section
    /// itself is `apart` from its other side.
    fn keep_off(&mut self, gap: Vec2, wanted: f64, share: f64, apart: Vec2) {
        let squared = gap.length_squared();
        if squared < wanted * wanted {
            let distance = squared.sqrt().max(1e-12);
            let away = gap / distance;
            self.sum += away * (FIRMNESS * share * (wanted - distance) / distance);
            let stiff = away * (FIRMNESS * share * share * wanted / (distance * distance));
            self.stiffness[0] += stiff * away.x;
            self.stiffness[1] += stiff * away.y;
            self.gaps.push(away * away.dot(apart));
        }
    }

    /// Newton's step, which slides along what is close, cut short before it closes half of any gap.
    fn step(&self) -> Vec2 {
        const OVERSHOOT: f64 = 1.6;
        let [x, y] = self.stiffness;
        let step = Vec2::new(self.sum.cross(y), x.cross(self.sum)) * (OVERSHOOT / x.cross(y));
        let closed = self.gaps.iter().map(|&gap| -step.dot(gap) / gap.length_squared());
        // Gaps that are not listed are wider than `OFF_BORDER`.
        let most = closed.fold(step.length() / OFF_BORDER, f64::max);
        Some(step / (2.0 * most).max(1.0)).filter(|step| step.is_finite()).unwrap_or_default()
    }
}

/// The step to `at` from the nearest place on a line, and how far along the line that place is, from 0 to 1.
fn gap(from: Point, to: Point, at: Point) -> (Vec2, f64) {
    let (along, aside) = (to - from, at - from);
    let share = (aside.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (aside - along * share, share)
}

fn enlarge(points: &mut [Point], times: f64) {
    points.iter_mut().for_each(|at| *at = (at.to_vec2() * times).to_point());
}
