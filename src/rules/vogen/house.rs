//! What a club can change in Vogen. `rules.toml` has the published rules.

use super::Vogen;
use crate::{
    house::{RuleBook, Vocabulary},
    rules::{brief::Briefed, figures::figures, prelude::*},
};
use std::sync::LazyLock;

/// V4: the published rule whose points are spent on defences.
pub const ARMOURY: &str = "Armoury";
/// V5: the ability, and the tag of the squares that admit them.
pub const ASSASSINS: &str = "assassins";

figures! {
    at "/figures";
    numbers {
        most_dots: u8 = 3, 0..=20, "the most dots in a square, printed ones included";
        stale_after: u32 = 3, 1..=MOST_TURNS, "the turns after which an open battle is stale";
    }
}

pub static RULE_BOOK: LazyLock<RuleBook> = LazyLock::new(|| {
    const ABILITIES: &[Term] = &[Term::new(ASSASSINS, "may field assassins")];
    let vocabulary = Vocabulary { abilities: ABILITIES, has_dots: true, ..Vocabulary::default() };
    RuleBook::new(vocabulary, include_str!("rules.toml"), "")
});

impl Briefed for Vogen {
    const ON_SHEET: &'static [&'static str] = &[ASSASSINS];

    fn army_of(&self, player: FactionId) -> Option<&str> {
        self.players[&player].army.as_deref()
    }
}
