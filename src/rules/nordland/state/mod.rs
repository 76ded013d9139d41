//! The position, and the questions that every phase asks of it.

mod occupancy;
mod shared;

pub use occupancy::Occupancy;

use super::{
    World,
    army::{Army, Race},
    battles::Battle,
    orders::Order,
};
use crate::{
    engine::{FactionId, PieceId, Term, terms},
    map::{Map, PerSection, SectionId},
};
use serde::{Deserialize, Serialize};
use shared::SharedMap;
use std::{collections::BTreeSet, ops::Not, sync::Arc};

/// N2: what an HQ or a special section is worth.
const GREAT_WORTH: u32 = 3;

terms! {
    pub enum Special {
        Herdstone => Term::new("herdstone", "beasts raid both sides before a battle here"),
        Garrison => Term::new("garrison", "a banner that begins the turn here picks deployment and first turn; battles here use the watchtower scenario"),
        Stavern => Term::new("stavern", "its owner may field more Special or more Rare choices"),
    }
}

terms! {
    pub enum Overflow {
        Wait => Term::new("wait", "a new banner waits until the HQ is free"),
        Nearest => Term::new("nearest", "it is placed in the free own section nearest the HQ"),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    pub special: PerSection<Option<Special>>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// The base points, each from its turn on. The first also covers earlier turns.
    pub points: Vec<(u32, u32)>,
    pub sections_per_banner: std::num::NonZeroU32,
    pub elimination: bool,
    pub overflow: Overflow,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Realm {
    pub army: Option<Army>,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Field(SectionId),
    Scattered,
    Waiting,
    Underground { left: SectionId, until: u32 },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Banner {
    pub place: Place,
    /// Its own army, where that is not its faction's.
    pub army: Option<Army>,
    pub order: Option<Order>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub fortified: bool,
    /// Failures to recover its section since it entered.
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub failed_recoveries: u8,
    /// The turn of its last win.
    pub won_in: Option<u32>,
    /// During Execute only: it entered its section this turn.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub moved_in: bool,
    /// During Execute only: it began the turn in the Garrison.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub lookout: bool,
}

impl Banner {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            army: None,
            order: None,
            fortified: false,
            failed_recoveries: 0,
            won_in: None,
            moved_in: false,
            lookout: false,
        }
    }

    pub fn at(&self) -> Option<SectionId> {
        if let Place::Field(at) = self.place { Some(at) } else { None }
    }

    /// N13: what a banner built up in a section is lost when it leaves, for any reason.
    pub fn go(&mut self, place: Place) {
        (self.place, self.fortified, self.failed_recoveries) = (place, false, 0);
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nordland {
    pub(super) options: Arc<Options>,
    pub(super) realms: SharedMap<FactionId, Realm>,
    pub(super) sections: PerSection<Land>,
    pub(super) banners: SharedMap<PieceId, Banner>,
    pub(super) battles: SharedMap<SectionId, Battle>,
}

/// N2 and N3, for one faction.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub score: u32,
    pub allowance: usize,
}

impl Nordland {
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

    /// The banners on the map that have an order, with it.
    pub(super) fn ordered(&self) -> Vec<(PieceId, SectionId, Order)> {
        let mut ordered = Vec::with_capacity(self.banners.len());
        ordered.extend(self.banners.iter().filter_map(|(&id, banner)| Some((id, banner.at()?, banner.order?))));
        ordered
    }

    pub(super) fn banners_of(&self, faction: FactionId) -> impl DoubleEndedIterator<Item = (PieceId, &Banner)> {
        self.banners.range(faction.piece(0)..=faction.piece(u16::MAX)).map(|(&id, banner)| (id, banner))
    }

    pub(super) fn army(&self, banner: PieceId) -> Option<&Army> {
        let own = self.banners.get(&banner).and_then(|banner| banner.army.as_ref());
        own.or(self.realms[&banner.faction].army.as_ref())
    }

    pub(super) fn is(&self, banner: PieceId, race: Race) -> bool {
        self.army(banner).is_some_and(|army| army.race == Some(race))
    }

    pub(super) fn allied(&self, faction: FactionId, other: FactionId) -> bool {
        self.realms[&faction].allies.contains(&other)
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
        self.sections[self.realms[&faction].hq].owner == Some(faction)
    }

    /// Whose HQ `section` is, whoever owns it.
    pub(super) fn hq_of(&self, section: SectionId) -> Option<FactionId> {
        self.realms.iter().find(|(_, realm)| realm.hq == section).map(|(&faction, _)| faction)
    }

    /// A section's special rule, unless it is razed.
    pub(super) fn special(&self, world: World, section: SectionId) -> Option<Special> {
        world.board.special[section].filter(|_| !self.sections[section].razed)
    }

    /// N2.
    pub(super) fn worth(&self, world: World, section: SectionId) -> u32 {
        match self.sections[section].razed {
            true => 0,
            false if world.board.special[section].is_some() || self.hq_of(section).is_some() => GREAT_WORTH,
            false => 1,
        }
    }

    /// Every section's [`Self::worth`], without a search for the HQs in each.
    pub(super) fn worths(&self, world: World) -> PerSection<u32> {
        let mut worths: PerSection<u32> = PerSection::new(world.map);
        for (section, _) in self.sections.iter().filter(|(_, land)| !land.razed) {
            worths[section] = if world.board.special[section].is_some() { GREAT_WORTH } else { 1 };
        }
        self.realms.values().for_each(|realm| worths[realm.hq] = self.worth(world, realm.hq));
        worths
    }

    /// N2 and N3, by faction index.
    pub(super) fn tallies(&self, world: World) -> Vec<Tally> {
        let (mut tallies, worths) = (vec![Tally::default(); self.realms.len()], self.worths(world));
        for (section, land) in self.sections.iter() {
            if let Some(owner) = land.owner {
                tallies[owner.index()].score += worths[section];
            }
        }
        for faction in self.living() {
            let tally = &mut tallies[faction.index()];
            let from_hq = u32::from(self.owns_hq(faction) && !self.sections[self.realms[&faction].hq].razed);
            let from_rest = (tally.score - from_hq * GREAT_WORTH) / self.options.sections_per_banner;
            tally.allowance = (from_hq + from_rest).max(1) as usize;
        }
        tallies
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

    /// N12 and N17: `banner` takes `section` unless a friend owns it. Returns the former owner if it did.
    pub(super) fn take(&mut self, banner: PieceId, section: SectionId) -> Option<Option<FactionId>> {
        (!self.friend_owns(banner.faction, section)).then(|| self.sections[section].owner.replace(banner.faction))
    }
}

impl Place {
    /// As `show --json` has it.
    pub fn status(self) -> &'static str {
        match self {
            Self::Field(_) => "field",
            Self::Scattered => "scattered",
            Self::Waiting => "waiting",
            Self::Underground { .. } => "underground",
        }
    }
}
