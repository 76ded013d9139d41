//! The `roll` of a table's rows: together they must cover every result once.

use crate::{
    document::{Node, Table},
    text::{and_list, quoted},
};
use std::collections::BTreeMap;

pub struct Coverage {
    results: Vec<u16>,
    /// The number of the row that covers each result.
    covered: BTreeMap<u16, usize>,
    rows: usize,
}

impl Coverage {
    pub fn new(results: Vec<u16>) -> Self {
        Self { results, covered: BTreeMap::new(), rows: 0 }
    }

    /// The next row's lowest and highest result.
    pub fn read(&mut self, row: &Table) -> Option<[u16; 2]> {
        self.rows += 1;
        let (number, node) = (self.rows, row.require("roll", "roll = 3, or roll = \"3-5\"")?);
        let word = node.word()?;
        let (low, high) = word.split_once(['-', '–']).unwrap_or((word, word));
        let result = |text: &str| text.trim().parse().ok().filter(|result| self.results.contains(result));
        let Some((low, high)) = result(low).zip(result(high)).filter(|(low, high)| low <= high) else {
            return node.refuse(format!("row {number}: these dice cannot roll {}", quoted(word)));
        };
        let taken = self.results.iter().copied().filter(|result| (low..=high).contains(result));
        match taken.filter_map(|result| Some((result, self.covered.insert(result, number)?))).last() {
            Some((result, other)) => {
                node.refuse(format!("row {number} overlaps row {other}: both cover a roll of {result}"))
            }
            None => Some([low, high]),
        }
    }

    /// Notes any gap at `dice`, the key that names the dice.
    pub fn finish(self, dice: Node) -> Option<()> {
        let gaps: Vec<&u16> = self.results.iter().filter(|result| !self.covered.contains_key(result)).collect();
        if gaps.is_empty() {
            Some(())
        } else {
            dice.refuse(format!("no row covers a roll of {}; add one, or widen a row's `roll`", and_list(gaps)))
        }
    }
}
