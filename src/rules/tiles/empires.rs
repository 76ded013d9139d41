//! The position that both tile campaigns have, and who holds which tiles in it.

use super::{
    armies::Army,
    event::Event,
    figures::Figures,
    roster::{Hero, Unit},
    tables::Deferred,
};
use crate::rules::{take_one, tiles::prelude::*};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    num::NonZeroU32,
    ops::Not,
};

terms! {
    pub enum Building {
        Mine => Term::new("mine", "rolls on the Mines table each turn").key('m'),
        Fortress => Term::new("fortress", "helps saves here and next door").key('f'),
        Tower => Term::new("tower", "a Wizard's Tower, which some table rows ask for").key('w').also(&["wizard's tower"]),
        City => Term::new("city", "the best help to saves nearby").key('c'),
        PowerStation => Term::new("power-station", "helps with the first turn, deployment and reserves").key('p').short("power"),
        Bastion => Term::new("bastion", "makes Veteran units").key('b').also(&["command bastion"]),
        Shield => Term::new("shield", "helps saves here and next door").key('s').also(&["shield generator"]),
        Manufactorum => Term::new("manufactorum", "brings points to battles").key('m').short("manuf."),
    }
}

terms! {
    pub enum Special {
        Hive => Term::new("hive", "falls only to the Capture Hive City mission"),
        Spaceport => Term::new("spaceport", "its owner's armies can jump from it").short("port"),
    }
}

impl Building {
    pub fn title(self) -> &'static str {
        match self {
            Self::Mine => "Mine",
            Self::Fortress => "Fortress",
            Self::Tower => "Wizard's Tower",
            Self::City => "City",
            Self::PowerStation => "Power Station",
            Self::Bastion => "Command Bastion",
            Self::Shield => "Shield Generator",
            Self::Manufactorum => "Manufactorum",
        }
    }
}

impl Special {
    pub fn title(self) -> &'static str {
        match self {
            Self::Hive => "Hive City",
            Self::Spaceport => "Spaceport",
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tile {
    pub owner: Option<FactionId>,
    pub building: Option<Building>,
    pub special: Option<Special>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub defence_lines: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    pub points: u32,
    pub seasons: u32,
    pub turns_per_season: NonZeroU32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Realm {
    pub race: Option<String>,
    /// `None` until set-up has placed it.
    pub capital: Option<SectionId>,
    #[serde(skip_serializing_if = "Not::not")]
    pub out: bool,
    pub allies: BTreeSet<FactionId>,
    pub enemies: BTreeSet<FactionId>,
    /// The general first. Empty until set-up has asked for them.
    pub heroes: Vec<Hero>,
    pub units: Vec<Unit>,
    /// Names that are ready for the next named units.
    pub spare_names: Vec<String>,
    pub relics: Vec<String>,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Empires {
    pub options: Options,
    #[serde(default)]
    pub figures: Figures,
    /// Battles and effects are numbered through the whole campaign.
    pub last_battle: u32,
    pub last_effect: u32,
    /// The pairs of armies that have clashed this turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clashed: Vec<[PieceId; 2]>,
    /// Challenger and target, for the challenges turned down this turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub declined: Vec<[FactionId; 2]>,
    /// What this turn's Random Events still have to do to armies that were not yet placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deferred: Vec<Deferred>,
    pub realms: BTreeMap<FactionId, Realm>,
    pub tiles: PerSection<Tile>,
    pub armies: BTreeMap<PieceId, Army>,
    /// This turn's, by number.
    pub battles: BTreeMap<u32, Battle>,
}

impl Empires {
    pub fn realm_mut(&mut self, faction: FactionId) -> &mut Realm {
        self.realms.entry(faction).or_default()
    }

    pub fn living(&self) -> impl Iterator<Item = FactionId> + Clone {
        self.realms.iter().filter(|(_, realm)| !realm.out).map(|(&faction, _)| faction)
    }

    pub fn is_out(&self, faction: FactionId) -> bool {
        self.realms[&faction].out
    }

    pub fn capital(&self, faction: FactionId) -> Option<SectionId> {
        self.realms[&faction].capital
    }

    /// Whether a tile is its owner's capital.
    pub fn is_capital(&self, at: SectionId) -> bool {
        self.tiles[at].owner.is_some_and(|owner| self.capital(owner) == Some(at))
    }

    pub fn is_race(&self, faction: FactionId, race: &str) -> bool {
        self.realms[&faction].race.as_deref() == Some(race)
    }

    /// Any other player who is not an ally, feud or no feud.
    pub fn hostile(&self, faction: FactionId, other: FactionId) -> bool {
        faction != other && !self.realms[&faction].allies.contains(&other)
    }

    pub fn owns(&self, faction: FactionId, at: SectionId) -> bool {
        self.tiles[at].owner == Some(faction)
    }

    /// A tile's owner, if that is hostile to `faction`.
    pub fn enemy_owner(&self, faction: FactionId, at: SectionId) -> Option<FactionId> {
        self.tiles[at].owner.filter(|&owner| self.hostile(faction, owner))
    }

    /// In map order.
    pub fn tiles_of(&self, faction: FactionId) -> impl Iterator<Item = SectionId> + Clone {
        self.tiles.iter().filter(move |(_, tile)| tile.owner == Some(faction)).map(|(at, _)| at)
    }

    pub fn size(&self, faction: FactionId) -> usize {
        self.tiles_of(faction).count()
    }

    pub fn buildings_of(&self, faction: FactionId, building: Building) -> impl Iterator<Item = SectionId> {
        self.tiles_of(faction).filter(move |&at| self.tiles[at].building == Some(building))
    }

    /// Tiles that have neither an owner nor a special rule.
    pub fn free_tiles(&self) -> impl Iterator<Item = SectionId> + Clone {
        self.tiles.iter().filter(|(_, tile)| tile.owner.is_none() && tile.special.is_none()).map(|(at, _)| at)
    }

    pub fn borders(&self, map: &Map, faction: FactionId, at: SectionId) -> bool {
        map.neighbours(at).any(|next| self.owns(faction, next))
    }

    /// Steps from each tile to the faction's empire.
    pub fn steps_home(&self, map: &Map, faction: FactionId) -> PerSection<Option<u32>> {
        map.distances(self.tiles_of(faction))
    }

    pub fn annex<E>(&mut self, faction: FactionId, at: SectionId) -> Event<E> {
        Event::Annexed { faction, at, from: self.tiles[at].owner.replace(faction) }
    }

    pub fn build<E>(&mut self, faction: FactionId, at: SectionId, building: Building) -> Event<E> {
        self.tiles[at].building = Some(building);
        Event::Built { faction, at, building }
    }

    /// `None` if the tile is neutral already.
    pub fn abandon<E>(&mut self, at: SectionId) -> Option<Event<E>> {
        Some(Event::Abandoned { faction: self.tiles[at].owner.take()?, at })
    }

    /// `None` if the tile has no owner or no building.
    pub fn demolish<E>(&mut self, at: SectionId) -> Option<Event<E>> {
        Some(Event::Demolished { faction: self.tiles[at].owner?, at, building: self.tiles[at].building.take()? })
    }

    pub fn take_relic(&mut self, faction: FactionId, relic: &str) {
        take_one(&mut self.realm_mut(faction).relics, relic);
    }
}
