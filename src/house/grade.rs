//! Grades of result that a club names, and the tables, credits and tries that they earn.

use super::{
    Vocabulary,
    read_rule::key_if,
    spoils::{MOST_CREDITS, Reward},
    tables::Chart,
};
use crate::{document::Table, text::fold_alike};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The grade of a win that is given no other.
pub const WIN: &str = "win";
pub const DRAW: &str = "draw";
/// What the odd one out gets when games are drawn.
pub const BYE: &str = "bye";
pub const MOST_GRADES: usize = 20;
/// The keys of the winner's credits and tries, then the loser's.
const REWARD_KEYS: [[&str; 2]; 2] = [["credits", "tries"], ["loser_credits", "loser_tries"]];

/// After a draw, both sides count as the winner.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    pub name: String,
    pub winner: Option<Chart>,
    pub loser: Option<Chart>,
    /// The winner's and the loser's.
    #[serde(default, skip_serializing_if = "are_nothing")]
    pub rewards: [Reward; 2],
}

fn are_nothing(rewards: &[Reward; 2]) -> bool {
    *rewards == [Reward::default(); 2]
}

impl Grade {
    /// All but its tables.
    pub fn read(keys: &Table, vocabulary: &Vocabulary) -> Option<Self> {
        let name = keys.name("crushing win");
        let number = |key| key_if(keys, key, vocabulary.has_spoils)?.number(0..=MOST_CREDITS);
        let rewards = REWARD_KEYS.map(|side| side.map(|key| number(key).unwrap_or(0)));
        let rewards = rewards.map(|[credits, tries]| Reward { credits, tries });
        let grade = Self { name: name?, winner: None, loser: None, rewards };
        if rewards[1] != Reward::default() && (grade.is_called(DRAW) || grade.is_called(BYE)) {
            keys.error(format!("a {} has no loser; give only `credits` or `tries`", grade.name));
        } else if rewards[0].tries > 0 && grade.is_called(BYE) {
            keys.error("a try is against an opponent, and a bye has none");
        }
        Some(grade)
    }

    pub fn is_called(&self, name: &str) -> bool {
        fold_alike(&self.name, name)
    }

    pub fn table(&self, lost: bool) -> Option<&Chart> {
        if lost { self.loser.as_ref() } else { self.winner.as_ref() }
    }

    /// Each table with its key in a file.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, &Chart)> {
        let sides = [(if self.is_called(DRAW) { "both" } else { "winner" }, &self.winner), ("loser", &self.loser)];
        sides.into_iter().filter_map(|(key, chart)| Some((key, chart.as_ref()?)))
    }

    /// Its credits and tries, each with its key in a file.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let figures = self.rewards.into_iter().flat_map(|reward| [reward.credits, reward.tries]);
        REWARD_KEYS.into_iter().flatten().zip(figures).filter(|&(_, figure)| figure > 0)
    }

    /// "4 credits, 1 credit for the loser, the winner rolls on Plunder"
    pub fn words(&self) -> String {
        let rewards = self.rewards.iter().zip(["", " for the loser"]).filter(|(it, _)| **it != Reward::default());
        let roll = |(side, chart): (&str, &Chart)| match side {
            "both" => format!("both sides roll on {}", chart.name),
            _ => format!("the {side} rolls on {}", chart.name),
        };
        let words = rewards.map(|(reward, whose)| format!("{reward}{whose}")).chain(self.tables().map(roll)).join(", ");
        if words.is_empty() { "earns nothing".into() } else { words }
    }
}
