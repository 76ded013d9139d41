//! What Badlands lets a club change. `rules.toml` has the published rules.

use crate::{
    house::{RuleBook, Vocabulary},
    rules::{
        FANTASY_ARMIES,
        prelude::*,
        tiles::{
            house::{CAPITAL, NARROW_ROLLS},
            movement::{D6_FIRST, MoveDie},
            seasons::Season,
        },
    },
};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

terms! {
    /// B8: a behaviour that needs code. A rule lends it.
    pub enum Ability {
        Seafaring => Term::new("seafaring", "all coasts border its land"),
        TempleCities => Term::new("temple-cities", "Cities are also Wizard's Towers"),
        MarchingCapital => Term::new("marching-capital", "the capital marches"),
    }
}

pub fn rule_book() -> &'static RuleBook {
    static BOOK: LazyLock<RuleBook> = LazyLock::new(|| {
        let vocabulary = Vocabulary {
            rolls: &["save", "move", "rout", "clash", "event", "mine", "spoils", "defeat", "injury"],
            narrow_rolls: NARROW_ROLLS,
            abilities: Ability::TERMS,
            seasons: Season::TERMS,
            marks: &["mine", "fortress", "tower", "city", CAPITAL],
            ..Vocabulary::default()
        };
        RuleBook::new(vocabulary, include_str!("rules.toml"), FANTASY_ARMIES)
    });
    &BOOK
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub longest_plan: usize,
    pub fastness_scatter: Face,
    pub fastness_die: MoveDie,
}

const USUAL: Options = Options { longest_plan: 3, fastness_scatter: 2, fastness_die: MoveDie::D6 };

impl Default for Options {
    fn default() -> Self {
        USUAL
    }
}

pub const OPTIONS: OptionTable = OptionTable::new(
    "/own/options",
    &[
        OptionSpec::figure("longest_plan", "the most steps in a plan", 1..=8, USUAL.longest_plan as u32),
        OptionSpec::figure(
            "fastness_scatter",
            "the tiles that the Fastness flies at set-up",
            0..=20,
            USUAL.fastness_scatter as u32,
        ),
        OptionSpec::new("fastness_die", "the die for how far the Fastness flies", OptionKind::Choice(D6_FIRST))
            .house_rule(),
    ],
);
