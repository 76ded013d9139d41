//! What Badlands lets a club change. `rules.toml` has the published rules.

use crate::{
    house::{RuleBook, Vocabulary},
    rules::{
        FANTASY_ARMIES,
        figures::figures,
        prelude::*,
        tiles::{
            house::{CAPITAL, NARROW_ROLLS},
            movement::{D6_FIRST, MoveDie},
            seasons::Season,
        },
    },
};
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

figures! {
    at "/own/options";
    numbers {
        longest_plan: u8 = 3, 1..=8, "the most steps in a plan";
        fastness_scatter: Face = 2, 0..=20, "the tiles that the Fastness flies at set-up";
    }
    others {
        fastness_die: MoveDie = MoveDie::D6, OptionKind::Choice(D6_FIRST), "the die for how far the Fastness flies";
    }
}
