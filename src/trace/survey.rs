//! Measures a picture's regions, and where they meet.

use super::{
    grid::Grid,
    marks::{Colour, FULL, Ground},
    merge::{Label, OUTSIDE},
};
use std::collections::BTreeMap;

/// Where two regions meet.
#[derive(Default)]
pub struct Meeting {
    /// A pixel for each step along it.
    pub pixels: Vec<usize>,
    /// How far it reaches from end to end.
    pub length: f32,
    /// From 0 to 1, how firm a line is drawn along it.
    pub drawn: f32,
    /// The one of its pixels that is nearest to their centre.
    pub middle: usize,
}

/// By their two labels, the lower first. The frame is one of them.
pub fn meetings(labels: &Grid<Label>, ink: &Grid<u8>) -> BTreeMap<[Label; 2], Meeting> {
    let mut meetings: BTreeMap<_, Meeting> = BTreeMap::new();
    for [here, there] in labels.seams() {
        let (one, other) = (labels.cells[here], labels.cells[there]);
        let meeting = meetings.entry([one.min(other), one.max(other)]).or_default();
        meeting.pixels.push(if one < other { here } else { there });
        meeting.drawn += f32::from(ink.cells[here].max(ink.cells[there])) / f32::from(FULL);
    }
    for meeting in meetings.values_mut() {
        let steps = meeting.pixels.len() as f32;
        let extent = |axis: usize| {
            let places = meeting.pixels.iter().map(|&at| labels.place(at)[axis]);
            (places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)) as f32
        };
        meeting.length = (extent(0).hypot(extent(1)) + 1.0).min(steps);
        meeting.drawn /= steps;
        let pixels = meeting.pixels.iter().copied();
        let centre = [0, 1].map(|axis| pixels.clone().map(|at| labels.place(at)[axis]).sum::<usize>() / pixels.len());
        meeting.middle = pixels.min_by_key(|&at| labels.squared_distance(at, centre)).unwrap_or_default();
    }
    meetings
}

/// The sections, which are the labels below `sections`, grown by so many pixels into what is no section.
pub fn grown(labels: &Grid<Label>, sections: usize, pixels: usize) -> Grid<Label> {
    let is_section = |label: Label| (label as usize) < sections;
    let mut grown = labels.clone();
    let mut front: Vec<usize> =
        labels.seams().into_iter().flatten().filter(|&at| is_section(labels.cells[at])).collect();
    for _ in 0..pixels {
        for at in std::mem::take(&mut front) {
            for next in labels.around(at) {
                if !is_section(grown.cells[next]) && grown.cells[next] != OUTSIDE {
                    grown.cells[next] = grown.cells[at];
                    front.push(next);
                }
            }
        }
    }
    grown
}

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub area: usize,
    pub ground: Ground,
    /// A pixel far from its rim, and near its centre.
    pub heart: usize,
}

pub fn shapes(labels: &Grid<Label>, count: usize, colours: &Grid<Colour>, ink: &Grid<u8>) -> Vec<Shape> {
    let depths = labels.depths();
    let mut shapes = vec![Shape::default(); count];
    let mut sums = vec![[0; 2]; count];
    let mut deepest = vec![0; count];
    for at in labels.inside() {
        let (label, [x, y]) = (labels.cells[at] as usize, labels.place(at));
        shapes[label].area += 1;
        shapes[label].ground.add(colours.cells[at], ink.cells[at]);
        sums[label] = [sums[label][0] + x, sums[label][1] + y];
        deepest[label] = deepest[label].max(depths.cells[at]);
    }
    let mut nearest = vec![usize::MAX; count];
    for at in labels.inside() {
        let label = labels.cells[at] as usize;
        if depths.cells[at] >= deepest[label] - deepest[label] / 6 {
            let off = labels.squared_distance(at, sums[label].map(|sum| sum / shapes[label].area));
            if off < nearest[label] {
                nearest[label] = off;
                shapes[label].heart = at;
            }
        }
    }
    shapes
}
