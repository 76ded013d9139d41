//! Chooses the borders to leave for links, so that the rest of a connected graph can lie flat.

use super::{
    Graph, edges,
    faces::{Face, faces},
};
use crate::sorting::Ordered;
use itertools::Itertools;
use kurbo::Point;
use std::collections::BTreeMap;

/// One search for faces takes about the square of the number of sections.
const MOST_WORK: usize = 60_000_000;
const MOST_SEARCHES: usize = 600;
/// How many sections are looked at for another way between two neighbours.
const WIDEST_DETOUR: usize = 60;

/// A connected graph that lies flat.
pub struct Subgraph {
    pub graph: Vec<Vec<usize>>,
    pub faces: Vec<Face>,
}

impl Subgraph {
    /// All of the graph if it can lie flat, and else as much as is found to.
    pub fn of(graph: &Graph, drawn: &[Point]) -> Option<Self> {
        Self::whole(graph.to_vec()).or_else(|| Self::greedy(graph, drawn))
    }

    fn whole(graph: Vec<Vec<usize>>) -> Option<Self> {
        // By Euler's formula.
        let too_many = edges(&graph).count() + 6 > 3 * graph.len();
        if too_many { None } else { faces(&graph).map(|faces| Self { graph, faces }) }
    }

    /// Starts from a tree, and adds each further border that fits. Sea lanes and tunnels are tried last: they are the
    /// borders with a long way round, and that are drawn long.
    fn greedy(graph: &Graph, drawn: &[Point]) -> Option<Self> {
        let length = |&[from, to]: &[usize; 2]| drawn[from].distance(drawn[to]);
        let by_length = edges(graph).ordered_by(|a, b| length(a).total_cmp(&length(b)));
        let mut group = Vec::from_iter(0..graph.len());
        let detours = edges(graph).map(|ends| (ends, detour(graph, ends))).collect_tree();
        let (tree, further): (Vec<_>, Vec<_>) = by_length.ordered_by_key(|ends| detours[ends]).partition(|ends| {
            let [one, other] = ends.map(|end| group[end]);
            if one != other {
                group.iter_mut().filter(|group| **group == one).for_each(|group| *group = other);
            }
            one != other
        });
        let mut kept = Self::whole(with(&vec![Vec::new(); graph.len()], &tree))?;
        // Most borders fit, so they are tried in batches, and a batch that does not fit is halved.
        let mut batches = further.chunk_by(|a, b| detours[a] == detours[b]).rev().collect_vec();
        for _ in 0..MOST_SEARCHES.min(MOST_WORK / graph.len().pow(2)) {
            let Some(batch) = batches.pop() else { break };
            match Self::whole(with(&kept.graph, batch)) {
                Some(more) => kept = more,
                None if batch.len() > 1 => batches.extend(batch.chunks(batch.len().div_ceil(2)).rev()),
                None => {}
            }
        }
        Some(kept)
    }
}

fn with(graph: &Graph, borders: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let mut graph = graph.to_vec();
    for &[from, to] in borders {
        graph[from].push(to);
        graph[to].push(from);
    }
    graph
}

/// The steps between two neighbours without their border, or very many if no way is found nearby.
fn detour(graph: &Graph, [from, to]: [usize; 2]) -> usize {
    let mut steps = BTreeMap::from([(from, 0)]);
    let mut reached = vec![from];
    for index in 0..WIDEST_DETOUR {
        let Some(&at) = reached.get(index) else { break };
        let onward = steps[&at] + 1;
        if at != from && graph[at].contains(&to) {
            return onward;
        }
        for &next in graph[at].iter().filter(|&&next| next != to).take(WIDEST_DETOUR) {
            steps.entry(next).or_insert_with(|| {
                reached.push(next);
                onward
            });
        }
    }
    usize::MAX
}
