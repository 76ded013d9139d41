//! Grades of result that a club names, and the tables that they earn.

use super::tables::Chart;
use crate::text::fold;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The grade of a win that is given no other.
pub const WIN: &str = "win";
pub const DRAW: &str = "draw";
pub const MOST_GRADES: usize = 20;

/// After a draw, both sides roll as `winner`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    pub name: String,
    pub winner: Option<Chart>,
    pub loser: Option<Chart>,
}

impl Grade {
    pub fn is_called(&self, name: &str) -> bool {
        fold(&self.name) == fold(name)
    }

    pub fn table(&self, lost: bool) -> Option<&Chart> {
        if lost { self.loser.as_ref() } else { self.winner.as_ref() }
    }

    /// Each table with its key in a file.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, &Chart)> {
        let sides = [(if self.is_called(DRAW) { "both" } else { "winner" }, &self.winner), ("loser", &self.loser)];
        sides.into_iter().filter_map(|(key, chart)| Some((key, chart.as_ref()?)))
    }

    /// "the winner rolls on Plunder"
    pub fn words(&self) -> String {
        let roll = |(side, chart): (&str, &Chart)| match side {
            "both" => format!("both sides roll on {}", chart.name),
            _ => format!("the {side} rolls on {}", chart.name),
        };
        Some(self.tables().map(roll).join(", ")).filter(|words| !words.is_empty()).unwrap_or("no table".into())
    }
}
