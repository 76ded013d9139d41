//! What Planetary Empires lets a club change. `rules.toml` has the published rules.

use super::figures;
use crate::{
    house::{RuleBook, Vocabulary},
    rules::{
        prelude::*,
        tiles::{
            house::{CAPITAL, DEFENCE_LINES, NARROW_ROLLS},
            movement::{D6_FIRST, MoveDie},
            results::MOST_POINTS,
            seasons::Season,
        },
    },
};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

terms! {
    /// A behaviour that needs code. A rule lends it.
    pub enum Ability {
        Production => Term::new("production", "the higher total of Manufactorums brings points"),
        Power => Term::new("power", "the higher total of Power Stations helps with the opening rolls"),
        Promotion => Term::new("promotion", "Command Bastions make Veteran units"),
        Shields => Term::new("shields", "Shield Generators add to saves"),
        Naturals => Term::new("naturals", "a save always fails on a 1 and holds on a 6"),
        Jump => Term::new("jump", "its owner's armies can jump from the tile"),
    }
}

pub fn rule_book() -> &'static RuleBook {
    static BOOK: LazyLock<RuleBook> = LazyLock::new(|| {
        let vocabulary = Vocabulary {
            rolls: &["save", "move", "rout", "clash", "bastion", "sway", "spoils", "defeat", "injury"],
            narrow_rolls: NARROW_ROLLS,
            abilities: Ability::TERMS,
            seasons: Season::TERMS,
            marks: &["power-station", "bastion", "shield", "manufactorum", DEFENCE_LINES, CAPITAL],
            ..Vocabulary::default()
        };
        RuleBook::new(vocabulary, include_str!("rules.toml"), &figures::bundled().armies_table())
    });
    &BOOK
}

/// The figures that no rule can say.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Numbers {
    pub home_die: MoveDie,
    pub home_bonus: u8,
    pub truce_turns: u32,
    pub planetstrike_penalty: u8,
    pub power_bonus: u8,
    pub bastion_bonus: u8,
    pub spring_points: u32,
    pub autumn_points: u32,
    pub winter_points: u32,
}

const USUAL: Numbers = Numbers {
    home_die: MoveDie::D6,
    home_bonus: 1,
    truce_turns: 1,
    planetstrike_penalty: 5,
    power_bonus: 1,
    bastion_bonus: 1,
    spring_points: 2500,
    autumn_points: 3000,
    winter_points: 3000,
};

impl Default for Numbers {
    fn default() -> Self {
        USUAL
    }
}

pub const OPTIONS: OptionTable = OptionTable::new(
    "/own/numbers",
    &[
        OptionSpec::new("home_die", "the die for a move from own land", OptionKind::Choice(D6_FIRST)).house_rule(),
        OptionSpec::figure("home_bonus", "what is added to a move from own land", 0..=6, USUAL.home_bonus as u32),
        OptionSpec::figure(
            "truce_turns",
            "the turns before special tiles can be attacked",
            0..=MOST_TURNS,
            USUAL.truce_turns,
        ),
        OptionSpec::figure(
            "planetstrike_penalty",
            "what a won Planetstrike takes off a save",
            0..=20,
            USUAL.planetstrike_penalty as u32,
        ),
        OptionSpec::figure("power_bonus", "what Power Stations add to a roll", 1..=6, USUAL.power_bonus as u32),
        OptionSpec::figure(
            "bastion_bonus",
            "what each further Bastion adds to the roll",
            0..=6,
            USUAL.bastion_bonus as u32,
        ),
        OptionSpec::figure(
            "spring_points",
            "a player's points in the Spring battle",
            1..=MOST_POINTS,
            USUAL.spring_points,
        ),
        OptionSpec::figure(
            "autumn_points",
            "a player's points in the Autumn battle",
            1..=MOST_POINTS,
            USUAL.autumn_points,
        ),
        OptionSpec::figure(
            "winter_points",
            "a player's points in the Winter knockout",
            1..=MOST_POINTS,
            USUAL.winter_points,
        ),
    ],
);
