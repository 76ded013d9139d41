//! What a map, or a club, says of a section besides where it lies.

use crate::document::Table;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub const MOST_WORTH: u32 = 1000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    /// Words for house rules to refer to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// What it adds to its owner's score, in place of the rule set's figure.
    pub worth: Option<u32>,
    /// What it counts towards pieces, where that is not its worth.
    pub supports: Option<u32>,
    pub rule: Option<String>,
    pub mission: Option<String>,
}

impl Place {
    pub fn read(table: &Table) -> Self {
        Self {
            tags: table.one_or_more("tags").iter().filter_map(|node| node.name()).collect(),
            worth: table.number("worth", 0..=MOST_WORTH),
            supports: table.number("supports", 0..=MOST_WORTH),
            rule: table.get("rule").and_then(|node| node.prose()),
            mission: table.get("mission").and_then(|node| node.prose()),
        }
    }

    /// Its own keys, and those of `below` that it lacks.
    pub fn over(self, below: &Self) -> Self {
        Self {
            tags: if self.tags.is_empty() { below.tags.clone() } else { self.tags },
            worth: self.worth.or(below.worth),
            supports: self.supports.or(below.supports),
            rule: self.rule.or_else(|| below.rule.clone()),
            mission: self.mission.or_else(|| below.mission.clone()),
        }
    }

    /// What a battle's sheet shows of it, by label.
    pub fn texts(&self) -> impl Iterator<Item = (&'static str, String)> {
        [("Mission", &self.mission), ("Rule", &self.rule)]
            .into_iter()
            .filter_map(|(label, text)| Some((label, text.clone()?)))
    }

    /// All that is said of it, by label.
    pub fn facts(&self) -> impl Iterator<Item = (&'static str, String)> {
        let figures = [("Worth", self.worth), ("Supports", self.supports)];
        let figures = figures.into_iter().filter_map(|(label, figure)| Some((label, figure?.to_string())));
        figures.chain((!self.tags.is_empty()).then(|| ("Tags", self.tags.iter().join(", ")))).chain(self.texts())
    }
}
