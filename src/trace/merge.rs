//! Joins small pieces into regions, those with the least ink between them first.
//!
//! The ink is an average along all that two pieces share, so a gap or a dash in a line hardly counts.

use super::{
    basins::basins,
    grid::{Grid, quantile},
    marks::{Clues, Colour, FULL, Ground},
};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

pub type Label = u32;
/// The frame's.
pub const OUTSIDE: Label = Label::MAX;

/// Without points, pieces with more between them than this stay apart.
const WALL: f32 = 0.5;
/// A large piece with no point, and this much between it and all others, is left out.
const FIRM_WALL: f32 = 0.75;
/// What wholly different colours add to the ink between two pieces, and what more where sections are of one colour.
const COLOUR_WEIGHT: f32 = 0.25;
const FLAT_WEIGHT: f32 = 1.5;
/// Of a section's rim, the most that it usually shares with one other.
const USUAL_SHARE: f32 = 0.35;

/// In pixels: no smaller one can be read, however small the picture.
const SMALLEST_LETTER: f32 = 8.0;

/// Where two pieces meet.
#[derive(Clone, Copy, Default)]
struct Seam {
    length: u32,
    ink: u32,
}

#[derive(Clone, Default)]
struct Piece {
    area: u32,
    /// The length of all round it.
    rim: u32,
    ground: Ground,
    seams: BTreeMap<Label, Seam>,
    seeded: bool,
    joined_to: Option<Label>,
}

/// A piece with less area is the inside of a letter or a symbol.
pub fn speck(labels: &Grid<Label>) -> f32 {
    (labels.side() / 60.0).max(SMALLEST_LETTER).powi(2)
}

struct Pieces {
    all: Vec<Piece>,
    speck: f32,
    /// An opening this wide may well be a gap in a line.
    gap: f32,
    colour_weight: f32,
}

/// The regions, and how many there are. The first are those of `seeds`, which are different pixels.
pub fn divide(colours: &Grid<Colour>, clues: &Clues, seeds: &[usize]) -> (Grid<Label>, usize) {
    let (labels, count) = basins(&clues.ink, seeds);
    let mut pieces = Pieces::of(&labels, count, colours, clues);
    pieces.all[..seeds.len()].iter_mut().for_each(|piece| piece.seeded = true);
    pieces.join_while(|cost, _| cost < if seeds.is_empty() { WALL } else { FIRM_WALL });
    let (usual, speck) = (pieces.usual_area(), pieces.speck as u32);
    // Only what is about as large as a section stays apart without a point. The rest is cut off by lettering, or
    // is an island or a lake.
    pieces.join_while(|_, [one, other]| {
        let smaller = one.area.min(other.area);
        if seeds.is_empty() {
            smaller < usual / 6
        } else if one.ground.unlike(&other.ground) > 0.5 {
            smaller < 2 * speck || [one, other].iter().any(|piece| !piece.seeded && piece.area < usual / 5 * 2)
        } else {
            smaller < usual / 5 * 3
        }
    });

    let mut numbers = vec![OUTSIDE; count];
    let mut regions = 0;
    for piece in 0..count {
        let whole = pieces.whole(piece as Label) as usize;
        if numbers[whole] == OUTSIDE {
            numbers[whole] = regions;
            regions += 1;
        }
        numbers[piece] = numbers[whole];
    }
    (labels.map(|label| if label == OUTSIDE { OUTSIDE } else { numbers[label as usize] }), regions as usize)
}

impl Pieces {
    fn of(labels: &Grid<Label>, count: usize, colours: &Grid<Colour>, clues: &Clues) -> Self {
        let mut all = vec![Piece::default(); count];
        for at in labels.inside() {
            let piece = &mut all[labels.cells[at] as usize];
            piece.area += 1;
            piece.ground.add(colours.cells[at], clues.ink.cells[at]);
        }
        for [here, there] in labels.seams() {
            let (one, other) = (labels.cells[here], labels.cells[there]);
            for (from, to) in [(one, other), (other, one)].into_iter().filter(|(from, _)| *from != OUTSIDE) {
                all[from as usize].rim += 1;
                if to != OUTSIDE {
                    let seam = all[from as usize].seams.entry(to).or_default();
                    seam.length += 1;
                    seam.ink += u32::from(clues.walls.cells[here].max(clues.walls.cells[there]));
                }
            }
        }
        Self {
            all,
            speck: speck(labels),
            gap: labels.side() / 150.0,
            colour_weight: COLOUR_WEIGHT + FLAT_WEIGHT * clues.flat,
        }
    }

    fn whole(&mut self, piece: Label) -> Label {
        let mut whole = piece;
        while let Some(next) = self.all[whole as usize].joined_to {
            whole = next;
        }
        self.all[piece as usize].joined_to = (whole != piece).then_some(whole);
        whole
    }

    /// Of a section: the middle one of those with a point, or else of all that are more than specks.
    fn usual_area(&self) -> u32 {
        let any_seeded = self.all.iter().any(|piece| piece.seeded);
        let counts = |piece: &&Piece| if any_seeded { piece.seeded } else { piece.area as f32 > 4.0 * self.speck };
        quantile(self.all.iter().filter(|piece| piece.joined_to.is_none()).filter(counts).map(|piece| piece.area), 0.5)
    }

    /// `None` if they cannot be joined.
    fn cost(&self, one: Label, other: Label) -> Option<f32> {
        let (first, second) = (&self.all[one as usize], &self.all[other as usize]);
        let seam = first.seams.get(&other).filter(|_| !(first.seeded && second.seeded))?;
        let ink = (seam.ink as f32 / f32::from(FULL) + self.gap) / (seam.length as f32 + self.gap);
        let size = (first.area.min(second.area) as f32 / self.speck).min(1.0).sqrt();
        let unlike = first.ground.unlike(&second.ground);
        // A border is a small part of a section's rim. Lettering cuts off pieces with most of theirs, and a point that
        // is put on a number must get out of it before a neighbour takes the section.
        let share = seam.length as f32 / first.rim.min(second.rim) as f32;
        let is_small = (first.area.min(second.area) as f32) < 3.0 * self.speck;
        let inset = ((share - USUAL_SHARE) * 2.0).clamp(0.0, if is_small { 1.0 } else { 0.6 });
        Some(ink * (1.0 + self.colour_weight * unlike) * size * (1.0 - inset * (1.0 - unlike)))
    }

    /// Takes the pairs from the cheapest up, and joins those that are `wanted`.
    fn join_while(&mut self, wanted: impl Fn(f32, [&Piece; 2]) -> bool) {
        // The bits of positive numbers are in the same order as they are.
        let entry = |cost: f32, one, other| Reverse((cost.to_bits(), one, other));
        let mut queue = BinaryHeap::new();
        for (one, piece) in (0..).zip(&self.all) {
            let later = piece.seams.range(one..).map(|(&other, _)| other);
            queue.extend(later.filter_map(|other| Some(entry(self.cost(one, other)?, one, other))));
        }
        while let Some(Reverse((queued, one, other))) = queue.pop() {
            let Some(cost) = self.cost(one, other) else { continue };
            let pair = [one, other].map(|piece| &self.all[piece as usize]);
            if cost.to_bits() > queued {
                queue.push(entry(cost, one, other));
            } else if wanted(cost, pair) {
                let (kept, gone) = if pair[0].seams.len() < pair[1].seams.len() { (other, one) } else { (one, other) };
                for next in self.join(kept, gone) {
                    queue.extend(self.cost(kept, next).map(|cost| entry(cost, kept, next)));
                }
            }
        }
    }

    /// Returns the neighbours whose seam with `kept` has changed.
    fn join(&mut self, kept: Label, gone: Label) -> Vec<Label> {
        let mut old = std::mem::take(&mut self.all[gone as usize]);
        self.all[gone as usize].joined_to = Some(kept);
        let shared = old.seams.remove(&kept).unwrap_or_default().length;
        let piece = &mut self.all[kept as usize];
        piece.seams.remove(&gone);
        piece.area += old.area;
        piece.rim = piece.rim + old.rim - 2 * shared;
        piece.seeded |= old.seeded;
        piece.ground.include(old.ground);
        for (&next, added) in &old.seams {
            self.all[next as usize].seams.remove(&gone);
            for (from, to) in [(kept, next), (next, kept)] {
                let seam = self.all[from as usize].seams.entry(to).or_default();
                seam.length += added.length;
                seam.ink += added.ink;
            }
        }
        old.seams.into_keys().collect()
    }
}
