//! Planetary Empires: hex tiles, alternating moves, and an event after each season.
//!
//! `docs/tiles.md` and `docs/planetary.md` have the rulings that the numbers refer to.

mod actions;
mod bot;
mod briefings;
mod building_table;
mod buildings;
mod captives;
mod challenges;
mod draft;
mod event;
mod extra_games;
mod fixtures;
mod forecast;
mod house;
mod map_rules;
mod missions;
mod moves;
mod overrule;
mod rewards;
mod season_events;
mod setup;
mod turn;
mod variant;
mod view;

use super::tiles::{TileGame, event::Event as TileEvent};
use crate::rules::prelude::*;
use actions::OwnEntry;
use event::Event;
use fixtures::Fixture;
use house::Ability;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use turn::{Go, Phase};

type Game = TileGame<Planetary>;

terms! {
    pub enum Strike {
        Capture => Term::new("capture", "a won Planetstrike takes the tile"),
        Save => Term::new("save", "the defender still gets a poor save"),
    }
}

/// What a battle is fought for, beyond beating the other army.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    Planetstrike(PieceId),
    /// This army takes the special tile if it wins.
    Assault(PieceId),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    starting_tiles: usize,
    tiles_to_win: usize,
    planetstrike: Strike,
}

/// What is forgotten as a turn ends.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ThisTurn {
    /// What each army did in the move phase, in words.
    done: BTreeMap<PieceId, String>,
    /// Those who have moved an army nearer home.
    homeward: BTreeSet<FactionId>,
    /// Armies that have jumped onto an enemy's tile, with their ports.
    strikes: BTreeMap<PieceId, SectionId>,
    /// By battle.
    stakes: BTreeMap<u32, Stake>,
    /// Those who have agreed to an extra game.
    extras: BTreeSet<FactionId>,
    /// Those whose Bastions have rolled.
    promoted: BTreeSet<FactionId>,
    /// The dice of those whose buildings are worth a roll.
    works: BTreeMap<FactionId, Vec<Face>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planetary {
    options: Options,
    #[serde(default)]
    numbers: house::Figures,
    turn: ThisTurn,
    /// The rescues, or the round of a season's event, that are to be played.
    fixtures: BTreeMap<u32, Fixture>,
    /// Each Summer winner, with the loser whose armies it misleads in Autumn.
    sways: BTreeMap<FactionId, FactionId>,
    /// Those still in the Winter knockout, in the order of their pairing.
    contenders: Vec<FactionId>,
    /// The rounds of it that each player has come through.
    rounds_won: BTreeMap<FactionId, usize>,
}

impl Planetary {
    /// P4: whether special tiles cannot be attacked yet.
    fn is_truce(&self, turn: u32) -> bool {
        turn <= self.numbers.truce_turns
    }

    /// The knockout's winner, once it has one.
    fn champion(&self) -> Option<FactionId> {
        if let [champion] = self.contenders[..] { Some(champion) } else { None }
    }
}
