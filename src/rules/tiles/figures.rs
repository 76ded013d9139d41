//! The figures that both tile campaigns have, and that no rule can say. A club may change each by an option.

use super::movement::MoveDie;
use crate::rules::{figures::figures, prelude::*};

figures! {
    at "/empires/figures";
    numbers {
        armies: u16 = 3, 1..=8, "the armies of each player", fixed;
        points_cap: u32 = 125, 100..=1000, "the most points, in % of the smaller army";
        relic_bonus: u32 = 1, 0..=6, "what a relic adds to a save";
        builds: u8 = 1, 1..=20, "how often an army can build in a season";
    }
    others {
        move_die: MoveDie = MoveDie::D3, OptionKind::Choice(MoveDie::TERMS), "the die for a move";
    }
}
