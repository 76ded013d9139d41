//! Blood in the Badlands: hex tiles, secret plotted marches, random events.
//!
//! `docs/tiles.md` and `docs/badlands.md` have the rulings that the numbers refer to.

mod actions;
mod bot;
mod event;
mod fastness;
mod forecast;
mod guard;
mod map_rules;
mod marches;
mod overrule;
mod plans;
mod realms;
mod turn;
mod variant;
mod view;
mod war;

use super::{
    armies::spellings,
    tiles::{TileGame, empires::Empires, event::Event as Shared},
};
use crate::rules::prelude::*;
use actions::Own;
use event::Event;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use turn::{Go, Phase};

type Game = TileGame<Badlands>;

terms! {
    /// B8.
    pub enum Race {
        HighElves => Term::new("High Elves", "re-roll moves; all coasts border them").also(&["High Elf", "High Elven", "HE", "Asur"]),
        Lizardmen => Term::new("Lizardmen", "Cities are also Wizard's Towers").also(&["Lizards"]),
        Ogres => Term::new("Ogre Kingdoms", "the capital marches").also(&["Ogres", "Ogre", "OK"]),
        VampireCounts => Term::new("Vampire Counts", "re-roll injuries").also(&["Vampires", "VC"]),
        WarriorsOfChaos => Term::new("Warriors of Chaos", "-1 to enemies' saves").also(&["Chaos Warriors", "WoC"]),
    }
}

impl Race {
    /// Each by its usual name, with one of its spellings.
    fn spellings() -> Vec<(&'static str, &'static str)> {
        spellings::<Self>().map(|(race, spelling)| (race.id(), spelling)).collect()
    }

    fn is_played_by(self, empires: &Empires, faction: FactionId) -> bool {
        empires.is_race(faction, self.id())
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Badlands {
    fastness: Option<SectionId>,
    /// This turn's paths, without the tile that they start from.
    plans: BTreeMap<PieceId, Vec<SectionId>>,
    capital_plans: BTreeMap<FactionId, Vec<SectionId>>,
    /// This turn's marches have been made.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    marched: bool,
    songs: BTreeMap<FactionId, String>,
    /// The winner of a final battle.
    champion: Option<FactionId>,
}
