//! A map laid out in character cells: the lines between sections, and the room for each one's label.

use super::{hexes, regions};
use crate::map::{Map, PerSection, SectionId};
use std::{collections::BTreeMap, ops::Add};
use unicode_width::UnicodeWidthStr;

/// A border that needs a longer dotted line is only named in the title.
const LONGEST_LINK: i32 = 60;
const MOST_WIDENING: usize = 6;

/// A cell. They sort in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub y: i32,
    pub x: i32,
}

impl Spot {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cells of a straight line, with both ends.
    fn line_to(self, end: Self) -> impl DoubleEndedIterator<Item = Self> {
        let steps = (end.x - self.x).abs().max((end.y - self.y).abs()).max(1);
        let part = move |from: i32, to: i32, step: i32| {
            from + (f64::from(to - from) * f64::from(step) / f64::from(steps)).round() as i32
        };
        (0..=steps).map(move |step| Self::new(part(self.x, end.x, step), part(self.y, end.y, step)))
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

/// A rectangle of cells, with its last row and column.
#[derive(Debug, Clone, Copy, Default)]
pub struct Plot {
    pub first: Spot,
    pub last: Spot,
}

impl Plot {
    pub fn middle(self) -> Spot {
        Spot::new((self.first.x + self.last.x) / 2, (self.first.y + self.last.y) / 2)
    }

    pub fn size(self) -> Spot {
        Spot::new(self.last.x - self.first.x + 1, self.last.y - self.first.y + 1)
    }

    pub fn spots(self) -> impl Iterator<Item = Spot> {
        (self.first.y..=self.last.y).flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Spot::new(x, y)))
    }

    pub fn meets(self, other: Self) -> bool {
        let apart = |a: Self, b: Self| a.last.x < b.first.x || a.last.y < b.first.y;
        !apart(self, other) && !apart(other, self)
    }

    pub fn holds(self, spot: Spot) -> bool {
        self.meets(Self { first: spot, last: spot })
    }

    /// The cells between the two, on the line from middle to middle.
    pub fn way_to(self, end: Self) -> impl DoubleEndedIterator<Item = Spot> {
        self.middle().line_to(end.middle()).filter(move |&spot| !self.holds(spot) && !end.holds(spot))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Compact,
    /// With a row for each name.
    Roomy,
}

/// One cell of a line.
#[derive(Debug, Clone, Copy)]
pub struct Stroke {
    pub glyph: char,
    /// The sections that it parts. At the map's edge, the second is missing.
    pub sides: (SectionId, Option<SectionId>),
    pub river: bool,
}

pub struct Plan {
    pub scale: Scale,
    pub size: Spot,
    pub strokes: BTreeMap<Spot, Stroke>,
    pub plots: PerSection<Plot>,
    /// For each border, lower section first, the cells that can show a bridge or an arrow, best first.
    pub gates: BTreeMap<[SectionId; 2], Vec<Spot>>,
}

pub const LINK: char = '·';

pub fn pair(first: SectionId, second: SectionId) -> [SectionId; 2] {
    [first.min(second), first.max(second)]
}

impl Plan {
    pub fn new(map: &Map, scale: Scale) -> Self {
        // Labels are made for ids of two letters, and grow with longer ones.
        let longest_id = map.ids().map(|at| map[at].id.width()).max().unwrap_or(0);
        let widening = longest_id.saturating_sub(2).min(MOST_WIDENING) as i32;
        let mut plan = Self {
            scale,
            size: Spot::default(),
            strokes: BTreeMap::new(),
            plots: PerSection::new(map),
            gates: BTreeMap::new(),
        };
        if map.ids().all(|at| map[at].hex.is_some()) {
            hexes::lay(&mut plan, map, scale, widening);
        } else {
            regions::lay(&mut plan, map, scale, widening);
        }
        plan.trim();
        plan.link(map);
        for gate in plan.gates.values_mut() {
            gate.sort();
            let middle = gate[gate.len() / 2];
            gate.sort_by_key(|spot| (spot.x - middle.x).abs() + (spot.y - middle.y).abs());
        }
        plan
    }

    /// Moves the drawing to the top left.
    fn trim(&mut self) {
        let bound = |pick: fn(i32, i32) -> i32| {
            self.strokes.keys().copied().reduce(|a, b| Spot::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
        };
        let (least, most) = (bound(i32::min), bound(i32::max));
        let shift = Spot::new(-least.x, -least.y);
        self.size = most + shift + Spot::new(1, 1);
        self.strokes =
            std::mem::take(&mut self.strokes).into_iter().map(|(spot, stroke)| (spot + shift, stroke)).collect();
        self.plots.values_mut().for_each(|plot| *plot = Plot { first: plot.first + shift, last: plot.last + shift });
        self.gates.values_mut().flatten().for_each(|spot| *spot = *spot + shift);
    }

    /// Draws each border whose sections do not touch as a dotted line.
    fn link(&mut self, map: &Map) {
        for (from, border) in map.ids().flat_map(|from| map[from].borders.iter().map(move |border| (from, border))) {
            let (ends, [start, end]) = (pair(from, border.to), [from, border.to].map(|at| self.plots[at]));
            let length = (start.middle().x - end.middle().x).abs() + 2 * (start.middle().y - end.middle().y).abs();
            if self.gates.contains_key(&ends) || length > LONGEST_LINK {
                continue;
            }
            for spot in start.way_to(end) {
                let dot = Stroke { glyph: LINK, sides: (from, Some(border.to)), river: border.river };
                self.strokes.entry(spot).or_insert(dot);
                self.gates.entry(ends).or_default().push(spot);
            }
        }
    }
}
