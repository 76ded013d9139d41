//! What a map file may say and a club is unlikely to mean.

use super::{Map, PerSection, SectionId};
use crate::{
    sorting::OrderBy,
    text::{and_list, count},
};
use std::{cmp::Reverse, collections::BTreeSet};

/// A message names at most this many sections of an island.
const MOST_NAMED: usize = 8;

impl Map {
    /// The groups of sections that borders join, the largest first, each in map order.
    pub fn lands(&self) -> Vec<Vec<SectionId>> {
        let mut seen: PerSection<bool> = PerSection::new(self);
        let mut lands = Vec::new();
        for first in self.ids() {
            let (mut land, mut open) = (Vec::new(), vec![first]);
            while let Some(at) = open.pop() {
                if !std::mem::replace(&mut seen[at], true) {
                    land.push(at);
                    open.extend(self.neighbours(at));
                }
            }
            land.sort();
            lands.extend((!land.is_empty()).then_some(land));
        }
        lands.order_by_key(|land| Reverse(land.len()));
        lands
    }

    /// Says that one of the [`Self::lands`] is cut off.
    pub fn island_fault(&self, island: &[SectionId]) -> String {
        let named = island.iter().take(MOST_NAMED).map(|&at| self[at].id.clone());
        let rest = (island.len() > MOST_NAMED).then(|| count(island.len() - MOST_NAMED, "other"));
        let subject = match island {
            [only] => format!("{} is", self.title(*only)),
            _ => format!("{} are", and_list(named.chain(rest))),
        };
        format!("{subject} an island: no border leads to the rest of the map")
    }

    /// The borders in `named` that the other side does not name, each with its warning, if most are named on both.
    pub fn one_sided<'n, Place>(&self, named: &'n [([SectionId; 2], Place)]) -> Vec<(&'n Place, String)> {
        let touch = |[from, to]: [SectionId; 2]| self[from].hex.zip(self[to].hex).is_some_and(|(a, b)| a.touches(b));
        let sides: BTreeSet<[SectionId; 2]> =
            named.iter().map(|(side, _)| *side).filter(|&side| !touch(side)).collect();
        let mut lone: BTreeSet<_> = sides.iter().copied().filter(|&[from, to]| !sides.contains(&[to, from])).collect();
        if lone.len() > (sides.len() - lone.len()) / 2 {
            return Vec::new();
        }
        let warning = |[from, to]: [SectionId; 2]| {
            let (from, to) = (&self[from].id, &self[to].id);
            format!("{from} names {to} as a border, but {to} does not name {from}; the rest are named on both sides")
        };
        named.iter().filter(|(side, _)| lone.remove(side)).map(|(side, place)| (place, warning(*side))).collect()
    }
}
