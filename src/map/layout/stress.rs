//! A drawing of a connected graph in which distances are as near as may be to steps.
//!
//! Distances to a few far-flung pivots give the rough shape without folds (pivot MDS), and stress majorization
//! refines it. On a large map a section heeds only those near it and the pivots, so the work grows with its size.

use super::Graph;
use crate::map::geometry::{mean, unit};
use kurbo::{Point, Vec2};
use std::collections::{BTreeSet, VecDeque};

const PIVOTS: usize = 24;
/// About how many distances are kept, and how many times one is worked on.
const MOST_TERMS: usize = 60_000;
const MOST_WORK: usize = 6_000_000;
const MOST_ROUNDS: usize = 60;

/// The `most` sections nearest to any of `origins`, nearest first, each with its steps.
pub fn outward(
    graph: &Graph,
    origins: impl IntoIterator<Item = usize>,
    most: usize,
) -> impl Iterator<Item = (usize, u32)> {
    let mut queue: VecDeque<(usize, u32)> = origins.into_iter().map(|at| (at, 0)).collect();
    let mut seen: BTreeSet<usize> = queue.iter().map(|&(at, _)| at).collect();
    std::iter::from_fn(move || {
        let (at, steps) = queue.pop_front()?;
        let room = most.saturating_sub(seen.len());
        queue.extend(graph[at].iter().filter(|&&next| seen.insert(next)).take(room).map(|&next| (next, steps + 1)));
        Some((at, steps))
    })
}

struct Pivot {
    at: usize,
    steps: Vec<f64>,
}

/// A distance that a section would like to keep from another.
pub struct Term {
    other: usize,
    distance: f64,
    weight: f64,
}

pub fn relaxed(graph: &Graph) -> Vec<Point> {
    if graph.len() < 2 {
        return vec![Point::ZERO; graph.len()];
    }
    let pivots = pivots(graph);
    let terms: Vec<Vec<Term>> = (0..graph.len()).map(|at| terms(graph, &pivots, at)).collect();
    let mut points = rough(graph, &pivots);
    for _ in 0..MOST_ROUNDS.min(MOST_WORK / terms.iter().map(Vec::len).sum::<usize>()) {
        for (at, terms) in terms.iter().enumerate() {
            let (pull, weights) = pull(terms, &points, at);
            points[at] += pull / weights;
        }
    }
    upright(points)
}

pub fn terms_of(graph: &Graph) -> Vec<Vec<Term>> {
    let pivots = pivots(graph);
    (0..graph.len()).map(|at| terms(graph, &pivots, at)).collect()
}

/// The weighted sum of the steps that would each satisfy one of a section's terms, and the sum of their weights.
pub fn pull(terms: &[Term], points: &[Point], at: usize) -> (Vec2, f64) {
    let (mut sum, mut weights) = (Vec2::ZERO, 0.0);
    for &Term { other, distance, weight } in terms {
        let apart = points[at] - points[other];
        sum += (unit(apart) * distance - apart) * weight;
        weights += weight;
    }
    (sum, weights)
}

/// Each is the section farthest from those before it.
fn pivots(graph: &Graph) -> Vec<Pivot> {
    let mut nearest = vec![f64::INFINITY; graph.len()];
    let next = |_| {
        let at = (0..graph.len()).min_by(|&a, &b| nearest[b].total_cmp(&nearest[a])).unwrap_or_default();
        let mut steps = vec![0.0; graph.len()];
        for (other, distance) in outward(graph, [at], graph.len()) {
            steps[other] = distance.into();
            nearest[other] = nearest[other].min(steps[other]);
        }
        Pivot { at, steps }
    };
    (0..PIVOTS.min(graph.len())).map(next).collect()
}

fn terms(graph: &Graph, pivots: &[Pivot], at: usize) -> Vec<Term> {
    let term = |other, distance: f64, share: f64| Term { other, distance, weight: share / (distance * distance) };
    let near = outward(graph, [at], (MOST_TERMS / graph.len()).max(20)).skip(1);
    let mut terms: Vec<Term> = near.map(|(other, steps)| term(other, steps.into(), 1.0)).collect();
    // Each pivot stands for its share of the sections that were left out.
    let (left_out, reach) = (graph.len() - 1 - terms.len(), terms.last().map_or(0.0, |term| term.distance));
    let far = pivots.iter().filter(|pivot| pivot.steps[at] > reach);
    terms.extend(far.map(|pivot| term(pivot.at, pivot.steps[at], left_out as f64 / pivots.len() as f64)));
    terms
}

/// The two main axes of the doubly centred squared distances to the pivots.
fn rough(graph: &Graph, pivots: &[Pivot]) -> Vec<Point> {
    let average = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let centred = |values: Vec<f64>| {
        let average = average(&values);
        values.iter().map(|value| value - average).collect::<Vec<f64>>()
    };
    let columns: Vec<_> = pivots.iter().map(|pivot| centred(pivot.steps.iter().map(|d| d * d).collect())).collect();
    let rows: Vec<_> = (0..graph.len()).map(|at| centred(columns.iter().map(|column| column[at]).collect())).collect();
    let product = |a: usize| (0..pivots.len()).map(|b| rows.iter().map(|row| row[a] * row[b]).sum()).collect();
    let products: Vec<Vec<f64>> = (0..pivots.len()).map(product).collect();
    let axis = |square_to: &[f64], seed: f64| {
        let mut axis: Vec<f64> = (1..=pivots.len()).map(|index| (index as f64 * seed).sin()).collect();
        for _ in 0..60 {
            axis = products.iter().map(|row| dot(row, &axis)).collect();
            let along = dot(&axis, square_to);
            axis.iter_mut().zip(square_to).for_each(|(part, other)| *part -= along * other);
            let length = dot(&axis, &axis).sqrt().max(1e-12);
            axis.iter_mut().for_each(|part| *part /= length);
        }
        axis
    };
    let first = axis(&[], 1.0);
    let second = axis(&first, 2.0);
    let points: Vec<Point> = rows.iter().map(|row| Point::new(dot(row, &first), dot(row, &second))).collect();
    let step = average(&Vec::from_iter(super::edges(graph).map(|[from, to]| points[from].distance(points[to]))));
    // Twins would stay on one spot for ever without a nudge.
    let nudged = |(index, &at): (usize, &Point)| {
        (at.to_vec2() / step.max(1e-12) + Vec2::from_angle(index as f64) * 0.05).to_point()
    };
    points.iter().enumerate().map(nudged).collect()
}

/// Mirrors the drawing so that map order runs from the top left, as people number a map.
pub fn upright(points: Vec<Point>) -> Vec<Point> {
    let middle = mean(points.iter().copied());
    let drift: Vec2 = points.iter().enumerate().map(|(index, &at)| (at - middle) * index as f64).sum();
    points.iter().map(|at| Point::new(at.x * drift.x.signum(), at.y * drift.y.signum())).collect()
}
