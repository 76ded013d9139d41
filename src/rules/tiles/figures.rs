//! The figures that both tile campaigns have, and that no rule can say. A club may change each by an option.

use super::movement::MoveDie;
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Figures {
    /// Of each player, each with a commander.
    pub armies: u16,
    /// The larger army is cut to this many hundredths of the smaller.
    pub points_cap: u32,
    pub relic_bonus: u32,
    pub move_die: MoveDie,
}

const USUAL: Figures = Figures { armies: 3, points_cap: 125, relic_bonus: 1, move_die: MoveDie::D3 };

impl Default for Figures {
    fn default() -> Self {
        USUAL
    }
}

pub const OPTIONS: OptionTable = OptionTable::new(
    "/empires/figures",
    &[
        OptionSpec::figure("armies", "the armies of each player", 1..=8, USUAL.armies as u32).fixed(),
        OptionSpec::figure("points_cap", "the most points, in % of the smaller army", 100..=1000, USUAL.points_cap),
        OptionSpec::figure("relic_bonus", "what a relic adds to a save", 0..=6, USUAL.relic_bonus),
        OptionSpec::new("move_die", "the die for a move", OptionKind::Choice(MoveDie::TERMS)).house_rule(),
    ],
);
