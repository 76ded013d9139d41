//! The position, and the questions that every phase asks of it.

mod banner;
mod occupancy;
mod shared;

pub use banner::{Banner, Place};
pub use occupancy::Occupancy;

use super::{
    World,
    battles::Battle,
    figures::Figures,
    orders::Order,
    score::{Allowance, GREAT_WORTH},
    setup::Features,
    sheet::Obstacle,
};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};
use shared::SharedMap;
use std::{
    collections::BTreeSet,
    ops::Not,
    sync::{Arc, OnceLock},
};

terms! {
    pub enum Special {
        Herdstone => Term::new("herdstone", ""),
        Garrison => Term::new("garrison", ""),
        Stavern => Term::new("stavern", ""),
    }
}

terms! {
    pub enum Overflow {
        Wait => Term::new("wait", "a new banner waits until the HQ is free"),
        Nearest => Term::new("nearest", "it is placed in the free own section nearest the HQ"),
    }
}

terms! {
    #[derive(Default)]
    pub enum Fortifying {
        #[default] AtOnce => Term::new("at-once", "it counts in a battle of the same turn"),
        NextTurn => Term::new("next-turn", "the order fails if the banner is attacked in that turn"),
    }
}

terms! {
    #[derive(Default)]
    pub enum Draw {
        #[default] DefenderStays => Term::new("defender-stays", "the defender stays; any other banner retreats"),
        BothRetreat => Term::new("both-retreat", "both banners retreat"),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    pub special: PerSection<Option<Special>>,
    #[serde(skip)]
    steps: OnceLock<PerSection<OnceLock<Distances>>>,
}

type Distances = PerSection<Option<u32>>;

impl Board {
    pub fn of(map: &Map, features: &PerSection<Features>) -> Self {
        Self { special: PerSection::from_fn(map, |at| features[at].special), steps: OnceLock::new() }
    }

    /// Counted only once, since bots ask every turn.
    pub fn steps_from_hq(&self, map: &Map, hq: SectionId) -> &Distances {
        self.steps.get_or_init(|| PerSection::new(map))[hq].get_or_init(|| map.distances([hq]))
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// The base points, each from its turn on. The first also covers earlier turns.
    pub points: Vec<(u32, u32)>,
    pub sections_per_banner: std::num::NonZeroU32,
    pub elimination: bool,
    pub overflow: Overflow,
    #[serde(default = "great_worth", skip_serializing_if = "is_great_worth")]
    pub hq_worth: u32,
    #[serde(default = "great_worth", skip_serializing_if = "is_great_worth")]
    pub special_worth: u32,
    pub allowance: Option<Allowance>,
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub fortify: Fortifying,
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub draw: Draw,
    /// The club's own charts.
    pub raid: Option<[u32; 6]>,
    pub obstacles: Option<[Obstacle; 6]>,
}

fn great_worth() -> u32 {
    GREAT_WORTH
}

fn is_great_worth(worth: &u32) -> bool {
    *worth == GREAT_WORTH
}

impl Options {
    pub fn base_points(&self, turn: u32) -> u32 {
        self.points.iter().rfind(|(from, _)| *from <= turn).or(self.points.first()).map_or(0, |(_, points)| *points)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Realm {
    pub army: Option<Arc<str>>,
    pub hq: SectionId,
    /// The highest banner number ever used.
    pub last_banner: u16,
    /// Ends of turn in a row at which an enemy owned the HQ.
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub hq_lost_for: u8,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub allies: BTreeSet<FactionId>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub betrayed_by: BTreeSet<FactionId>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub out: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Land {
    pub owner: Option<FactionId>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub razed: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nordland {
    pub(super) options: Arc<Options>,
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub(super) figures: Figures,
    pub(super) realms: SharedMap<FactionId, Realm>,
    pub(super) sections: PerSection<Land>,
    pub(super) banners: SharedMap<PieceId, Banner>,
    pub(super) battles: SharedMap<SectionId, Battle>,
    #[serde(default, skip_serializing_if = "RandomEvents::is_unused")]
    pub(super) events: RandomEvents<SectionId>,
}

impl Nordland {
    /// Every faction has one, so it needs no search.
    pub(super) fn realm(&self, faction: FactionId) -> &Realm {
        &self.realms.as_slice()[faction.index()].1
    }

    pub(super) fn realm_mut(&mut self, faction: FactionId) -> &mut Realm {
        self.realms.get_mut(&faction).expect("`check` gives every faction a realm")
    }

    pub(super) fn banner_mut(&mut self, banner: PieceId) -> &mut Banner {
        self.banners.get_mut(&banner).expect("`check` lets nothing name a dissolved banner")
    }

    /// Changes the banners that pass `test`. Where none does, copies of the state go on sharing them.
    pub(super) fn change_banners(&mut self, test: impl Fn(PieceId, &Banner) -> bool, change: impl Fn(&mut Banner)) {
        if self.banners.iter().any(|(&id, banner)| test(id, banner)) {
            self.banners.iter_mut().filter(|(id, banner)| test(**id, banner)).for_each(|(_, banner)| change(banner));
        }
    }

    pub(super) fn living(&self) -> impl Iterator<Item = FactionId> + Clone {
        self.realms.iter().filter(|(_, realm)| !realm.out).map(|(&faction, _)| faction)
    }

    /// The banners on the map, in banner order.
    pub(super) fn fielded(&self) -> impl Iterator<Item = (PieceId, SectionId)> {
        self.banners.iter().filter_map(|(&id, banner)| Some((id, banner.at()?)))
    }

    pub(super) fn standing_in(&self, section: SectionId) -> impl Iterator<Item = PieceId> {
        self.fielded().filter(move |&(_, at)| at == section).map(|(banner, _)| banner)
    }

    /// The banners on the map that have an order, with it.
    pub(super) fn ordered(&self) -> Vec<(PieceId, SectionId, Order)> {
        let mut ordered = Vec::with_capacity(self.banners.len());
        ordered.extend(self.banners.iter().filter_map(|(&id, banner)| Some((id, banner.at()?, banner.order?))));
        ordered
    }

    pub(super) fn banners_of(&self, faction: FactionId) -> impl DoubleEndedIterator<Item = (PieceId, &Banner)> {
        self.banners.range(faction.piece(0)..=faction.piece(u16::MAX)).map(|(&id, banner)| (id, banner))
    }

    pub(super) fn army(&self, banner: PieceId) -> Option<&str> {
        self.army_of(banner.faction, self.banners.get(&banner))
    }

    pub(super) fn army_of<'a>(&'a self, faction: FactionId, banner: Option<&'a Banner>) -> Option<&'a str> {
        banner.and_then(|banner| banner.army.as_deref()).or(self.realm(faction).army.as_deref())
    }

    pub(super) fn allied(&self, faction: FactionId, other: FactionId) -> bool {
        self.realm(faction).allies.contains(&other)
    }

    pub(super) fn friendly(&self, faction: FactionId, other: FactionId) -> bool {
        faction == other || self.allied(faction, other)
    }

    /// The owner of `section`, if that is an ally of `faction`.
    pub(super) fn allied_owner(&self, faction: FactionId, section: SectionId) -> Option<FactionId> {
        self.sections[section].owner.filter(|&owner| self.allied(faction, owner))
    }

    pub(super) fn friend_owns(&self, faction: FactionId, section: SectionId) -> bool {
        self.sections[section].owner.is_some_and(|owner| self.friendly(faction, owner))
    }

    pub(super) fn owns_hq(&self, faction: FactionId) -> bool {
        self.sections[self.realm(faction).hq].owner == Some(faction)
    }

    /// Whether `section` is the faction's HQ, its own and unrazed.
    pub(super) fn is_standing_hq(&self, faction: FactionId, section: SectionId) -> bool {
        self.realm(faction).hq == section && self.owns_hq(faction) && !self.sections[section].razed
    }

    /// What the map and the club say of a section, unless it is razed.
    pub(super) fn place<'a>(&self, world: World<'a>, section: SectionId) -> Option<&'a crate::map::Place> {
        (!self.sections[section].razed).then(|| world.place(section))
    }

    /// Whose HQ `section` is, whoever owns it.
    pub(super) fn hq_of(&self, section: SectionId) -> Option<FactionId> {
        self.realms.iter().find(|(_, realm)| realm.hq == section).map(|(&faction, _)| faction)
    }

    /// A section's special rule, unless it is razed.
    pub(super) fn special(&self, world: World, section: SectionId) -> Option<Special> {
        world.board.special[section].filter(|_| !self.sections[section].razed)
    }

    pub(super) fn occupancy(&self, map: &Map) -> Occupancy {
        let mut occupancy = Occupancy::empty(map);
        self.fielded().for_each(|(banner, at)| occupancy.add(banner, at));
        occupancy
    }

    /// N10: whether `banner` could join those that stand in a section.
    pub(super) fn has_room(&self, banner: PieceId, standing: &[PieceId]) -> bool {
        standing.len() < 2 && !standing.iter().any(|other| self.friendly(banner.faction, other.faction))
    }

    /// N10: whether `rivals`, each of which has room beside `staying`, can all come in without a roll-off.
    pub(super) fn all_fit(&self, rivals: &[PieceId], staying: &[PieceId]) -> bool {
        match *rivals {
            [] | [_] => true,
            [first, second] => staying.is_empty() && self.has_room(second, &[first]),
            _ => false,
        }
    }

    /// N24: a new banner, whose number has never been used. `None` if no number is left.
    pub(super) fn raise(&mut self, faction: FactionId, place: Place) -> Option<PieceId> {
        let realm = self.realm_mut(faction);
        realm.last_banner = realm.last_banner.checked_add(1)?;
        let banner = faction.piece(realm.last_banner);
        self.banners.insert(banner, Banner::new(place));
        Some(banner)
    }

    /// N22, but for its banners: a faction is out, its alliances end, and its land goes to `heir` or turns neutral.
    pub(super) fn put_out(&mut self, faction: FactionId, heir: Option<FactionId>) {
        self.realm_mut(faction).out = true;
        self.realm(faction).allies.clone().into_iter().for_each(|ally| self.set_alliance([faction, ally], false));
        self.sections.values_mut().filter(|land| land.owner == Some(faction)).for_each(|land| land.owner = heir);
    }

    /// N12 and N17: `banner` takes `section` unless a friend owns it. Returns the former owner if it did.
    pub(super) fn take(&mut self, banner: PieceId, section: SectionId) -> Option<Option<FactionId>> {
        (!self.friend_owns(banner.faction, section)).then(|| self.sections[section].owner.replace(banner.faction))
    }
}
