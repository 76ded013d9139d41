//! The position: territories with their troops and banks, nations, and invasions.

use super::{World, combat::Invasion, ledger::Posting, movement::Plan};
use crate::{
    engine::{FactionId, Term, ensure, say, terms},
    map::{PerSection, SectionId},
    rules::pairs::{both_ways, set_listed},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Not,
};

/// G1: what a nation starts with.
pub const TERRITORIES: usize = 3;
pub const STARTING_POINTS: u32 = 3000;
pub const LEAST_CAP: u32 = STARTING_POINTS / TERRITORIES as u32;
/// G2.
pub const GARRISON: u32 = 250;
/// No amount in a file goes beyond this, so no sum of them overflows.
pub const MOST_POINTS: u32 = 100_000;

terms! {
    pub enum Neutrals {
        Garrison => Term::new("garrison", "a volunteer plays a neutral territory's garrison"),
        WalkIn => Term::new("walk-in", "a neutral territory is taken without a game"),
    }
}

terms! {
    pub enum Relation {
        Foe => Term::new("foe", "Foes"),
        Neutral => Term::new("neutral", "Neutral"),
        Friendly => Term::new("friendly", "Friendly"),
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    pub territory_cap: u32,
    pub nation_cap: Option<u32>,
    pub neutrals: Neutrals,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Land {
    pub owner: Option<FactionId>,
    pub troops: u32,
    pub bank: u32,
    /// This turn's order for how much of bank and income becomes troops.
    pub raise: Option<u32>,
}

/// G10.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub name: String,
    pub at: SectionId,
    /// `None` for a Special Character, who gains none.
    pub experience: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Nation {
    pub army: Option<String>,
    /// What its fixed garrison list holds, if the setup file says.
    pub garrison: Option<String>,
    pub capital: Option<SectionId>,
    #[serde(skip_serializing_if = "Not::not")]
    pub out: bool,
    /// Those that are not listed are Neutral.
    pub relations: BTreeMap<FactionId, Relation>,
    pub fought: BTreeSet<FactionId>,
    pub cards: Vec<String>,
    pub units: Vec<Unit>,
    /// This turn's secret orders for the movement phase.
    pub plan: Option<Plan>,
    /// What it has invaded this turn.
    pub invaded: Option<SectionId>,
    pub ledger: Vec<Posting>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Greyhawk {
    pub(super) options: Options,
    pub(super) last_battle: u32,
    /// A round of combat is being resolved, so its results stand.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) settling: bool,
    /// Survivors on their way back, who are still on their nation's books.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) retreating: Vec<super::combat::Column>,
    /// Who draws a card, and for which invader's battle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) victors: Vec<[FactionId; 2]>,
    pub(super) nations: BTreeMap<FactionId, Nation>,
    pub(super) lands: PerSection<Land>,
    pub(super) invasions: BTreeMap<u32, Invasion>,
}

impl Greyhawk {
    pub(super) fn nation_mut(&mut self, nation: FactionId) -> &mut Nation {
        self.nations.entry(nation).or_default()
    }

    pub(super) fn living(&self) -> impl Iterator<Item = FactionId> + Clone {
        self.nations.iter().filter(|(_, nation)| !nation.out).map(|(&id, _)| id)
    }

    pub(super) fn owns(&self, nation: FactionId, at: SectionId) -> bool {
        self.lands[at].owner == Some(nation)
    }

    pub(super) fn lands_of(&self, nation: FactionId) -> impl Iterator<Item = SectionId> + Clone {
        self.lands.iter().filter(move |(_, land)| land.owner == Some(nation)).map(|(at, _)| at)
    }

    /// At home, invading and retreating.
    pub(super) fn troops_of(&self, nation: FactionId) -> u64 {
        let home = self.lands_of(nation).map(|at| self.lands[at].troops);
        let invading =
            self.invasions.values().filter(|invasion| invasion.invader == nation).map(|invasion| invasion.troops);
        let retreating = self.retreating.iter().filter(|column| column.nation == nation).map(|column| column.troops);
        home.chain(invading).chain(retreating).map(u64::from).sum()
    }

    pub(super) fn banks_of(&self, nation: FactionId) -> u64 {
        self.lands_of(nation).map(|at| u64::from(self.lands[at].bank)).sum()
    }

    /// G3: how many more points of troops a territory can hold.
    pub(super) fn room(&self, at: SectionId) -> u32 {
        self.options.territory_cap.saturating_sub(self.lands[at].troops)
    }

    /// G3: how many new troops a territory can raise, under both caps.
    pub(super) fn room_to_raise(&self, at: SectionId) -> u32 {
        let left = self
            .options
            .nation_cap
            .zip(self.lands[at].owner)
            .map(|(cap, nation)| u64::from(cap).saturating_sub(self.troops_of(nation)) as u32);
        self.room(at).min(left.unwrap_or(u32::MAX))
    }

    pub(super) fn relation(&self, [first, second]: [FactionId; 2]) -> Relation {
        self.nations[&first].relations.get(&second).copied().unwrap_or(Relation::Neutral)
    }

    pub(super) fn relate(&mut self, pair: [FactionId; 2], relation: Relation) {
        for (nation, other) in both_ways(pair) {
            let relations = &mut self.nation_mut(nation).relations;
            if relation == Relation::Neutral {
                relations.remove(&other)
            } else {
                relations.insert(other, relation)
            };
        }
    }

    pub(super) fn note_fight(&mut self, pair: [FactionId; 2]) {
        self.set_fought(pair, true);
    }

    pub(super) fn set_fought(&mut self, pair: [FactionId; 2], fought: bool) {
        for (nation, other) in both_ways(pair) {
            set_listed(&mut self.nation_mut(nation).fought, other, fought);
        }
    }

    /// Its invasions, relations, cards and units go with it. Its land and its books are the caller's business.
    pub(super) fn put_out(&mut self, nation: FactionId) {
        self.invasions.retain(|_, invasion| invasion.invader != nation);
        self.living().collect_vec().into_iter().for_each(|other| self.relate([nation, other], Relation::Neutral));
        let gone = self.nation_mut(nation);
        (gone.out, gone.cards, gone.units, gone.plan, gone.invaded) = (true, Vec::new(), Vec::new(), None, None);
    }

    pub(super) fn soundness(&self, world: World) -> Result<(), String> {
        let names = world.names;
        ensure(self.nations.len() == names.factions.len(), || "a faction has no nation".into())?;
        for (at, land) in self.lands.iter() {
            let owned = land.owner.map_or(land.troops == 0 && land.bank == 0, |owner| !self.nations[&owner].out);
            ensure(owned && land.troops <= self.options.territory_cap && land.bank < u32::MAX / 2, || {
                say!(names, "the troops or the bank of {} cannot be there", at)
            })?;
        }
        for (&id, nation) in &self.nations {
            ensure(self.books(id).balance() == i128::from(self.troops_of(id) + self.banks_of(id)), || {
                say!(names, "the books of {} do not balance", id)
            })?;
            let fits = |plan: &Plan| plan.fits(self, id) && plan.invasion.is_none_or(|march| !self.owns(id, march.to));
            ensure(nation.plan.as_ref().is_none_or(fits), || {
                say!(names, "the orders of {} move troops that it lacks", id)
            })?;
        }
        ensure((LEAST_CAP..=MOST_POINTS).contains(&self.options.territory_cap), || {
            format!("a territory's cap is from {LEAST_CAP} to {MOST_POINTS}")
        })?;
        let engaged = self.invasions.values().filter(|invasion| invasion.engaged);
        ensure(engaged.map(|invasion| invasion.target).all_unique(), || "a territory has two battles at once".into())?;
        self.battles().try_for_each(|(number, invasion)| {
            let fits = self.settling || invasion.report.as_ref().is_none_or(|report| report.fits(self, invasion));
            ensure(fits, || format!("battle {number} has more casualties than troops"))
        })
    }
}
