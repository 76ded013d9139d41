//! Finds a way for a connected graph to lie flat, by the method of Demoucron, Malgrange and Pertuiset.
//!
//! Paths are added one at a time, each across a face that holds all the anchors of its piece. A piece that fits in
//! only one face goes first, and if one fits in none, the graph cannot lie flat.

use super::Graph;
use itertools::Itertools;
use std::collections::{BTreeMap, VecDeque};

/// The sections around a gap between borders, in order. A section that it passes twice stands in it twice.
pub type Face = Vec<usize>;

/// A border, or a group of joined sections, that has no place yet.
struct Piece {
    /// The placed sections that it touches.
    anchors: Vec<usize>,
    /// In rising order; empty for a border.
    inner: Vec<usize>,
}

struct Search<'g> {
    graph: &'g Graph,
    placed: Vec<bool>,
    /// Pieces with one anchor, which fit beside it wherever the rest lies.
    hanging: Vec<Piece>,
}

/// All faces, the outside among them. `None` if some borders must cross.
pub fn faces(graph: &Graph) -> Option<Vec<Face>> {
    let mut search = Search { graph, placed: vec![false; graph.len()], hanging: Vec::new() };
    search.place(&[0], &[], &Vec::from_iter(0..graph.len()));
    let mut faces: Vec<Face> = Vec::new();
    while let Some(piece) = search.hanging.pop() {
        let mut block = search.block(&piece)?;
        // The roomiest face on either side of the anchor becomes one.
        let joined = [&mut faces, &mut block].map(|faces| take_longest(faces, piece.anchors[0])).concat();
        faces.extend(block);
        faces.push(joined);
    }
    Some(faces)
}

/// Takes out the longest face that passes `at`, and starts it there.
fn take_longest(faces: &mut Vec<Face>, at: usize) -> Face {
    let longest = faces.iter().positions(|face| face.contains(&at)).max_by_key(|&index| faces[index].len());
    longest.map_or_else(Vec::new, |index| starting_at(faces.swap_remove(index), at))
}

fn starting_at(mut face: Face, at: usize) -> Face {
    let start = face.iter().position(|&other| other == at).unwrap_or_default();
    face.rotate_left(start);
    face
}

impl Search<'_> {
    /// The faces of as much of a hanging piece as no single section can cut off.
    fn block(&mut self, piece: &Piece) -> Option<Vec<Face>> {
        let first = vec![piece.anchors[0], self.next_within(piece, piece.anchors[0]).next()?];
        let mut open = self.place(&first[1..], &first, &piece.inner);
        let mut faces_at: BTreeMap<usize, Vec<usize>> = first.iter().map(|&at| (at, vec![0])).collect();
        let mut faces = vec![first];
        while !open.is_empty() {
            let fitting = |piece: &Piece| {
                let holds_all = |face: &usize| piece.anchors.iter().all(|anchor| faces_at[anchor].contains(face));
                faces_at[&piece.anchors[0]].iter().copied().filter(holds_all).collect_vec()
            };
            let forced = open.iter().rposition(|piece| fitting(piece).len() < 2);
            let piece = open.swap_remove(forced.or(open.iter().position_max_by_key(|piece| piece.inner.len()))?);
            let index = fitting(&piece).into_iter().max_by_key(|&face| faces[face].len())?;
            let path = self.path_through(&piece)?;
            let between = &path[1..path.len() - 1];
            open.extend(self.place(between, &path, &piece.inner));

            let face = starting_at(std::mem::take(&mut faces[index]), path[0]);
            let end = face.iter().position(|at| Some(at) == path.last())?;
            face.iter().for_each(|&at| faces_at.entry(at).or_default().retain(|&other| other != index));
            faces[index] = face[..=end].iter().chain(between.iter().rev()).copied().collect();
            faces.push([&face[end..], &path[..path.len() - 1]].concat());
            for index in [index, faces.len() - 1] {
                faces[index].iter().for_each(|&at| faces_at.entry(at).or_default().push(index));
            }
        }
        Some(faces)
    }

    fn next_within(&self, piece: &Piece, at: usize) -> impl Iterator<Item = usize> {
        self.graph[at].iter().copied().filter(|next| piece.inner.binary_search(next).is_ok())
    }

    /// The shortest way from a piece's first anchor to another.
    fn path_through(&self, piece: &Piece) -> Option<Vec<usize>> {
        if piece.inner.is_empty() {
            return Some(piece.anchors.clone());
        }
        let start = piece.anchors[0];
        let mut came_from = BTreeMap::new();
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front() {
            if let Some(&end) = self.graph[at].iter().find(|&&next| at != start && next != start && self.placed[next]) {
                let back = std::iter::successors(Some(at), |at| came_from.get(at).copied());
                return Some([end].into_iter().chain(back).collect());
            }
            for next in self.next_within(piece, at) {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    at
                });
            }
        }
        None
    }

    /// Places the `new` sections of a `path` through a piece. Returns what is left of it with several anchors.
    fn place(&mut self, new: &[usize], path: &[usize], inner: &[usize]) -> Vec<Piece> {
        let on_path = |ends: [usize; 2]| path.windows(2).any(|step| ends.iter().all(|end| step.contains(end)));
        let mut pieces = Vec::new();
        for &at in new {
            let others = self.graph[at].iter().filter(|&&next| self.placed[next] && !on_path([at, next]));
            pieces.extend(others.map(|&next| Piece { anchors: vec![at, next], inner: Vec::new() }));
            self.placed[at] = true;
        }
        let mut seen = self.placed.clone();
        for &first in inner {
            let (mut anchors, mut inner, mut open) = (Vec::new(), Vec::new(), vec![first]);
            while let Some(at) = open.pop() {
                if self.placed[at] {
                    anchors.push(at);
                } else if !std::mem::replace(&mut seen[at], true) {
                    inner.push(at);
                    open.extend(&self.graph[at]);
                }
            }
            inner.sort_unstable();
            let piece = Piece { anchors: anchors.into_iter().sorted().dedup().collect(), inner };
            match piece.anchors.len() {
                _ if piece.inner.is_empty() => {}
                1 => self.hanging.push(piece),
                _ => pieces.push(piece),
            }
        }
        pieces
    }
}
