//! The position: territories with their troops and banks, nations, and invasions.

use super::{
    World,
    house::Figures,
    invasion::{Column, Invasion},
    ledger::Posting,
    plan::Plan,
    roster::Unit,
};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Not,
};

/// No amount in a file goes beyond this, so no sum of them overflows.
pub const MOST_POINTS: u32 = 100_000;
pub const MOST_NATION_CAP: u32 = 100 * MOST_POINTS;

terms! {
    pub enum Neutrals {
        Garrison => Term::new("garrison", "a volunteer plays a neutral territory's garrison"),
        WalkIn => Term::new("walk-in", "a neutral territory is taken without a game"),
    }
}

terms! {
    /// A [`Relation`] in the words of G12.
    pub enum Stance {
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

impl Land {
    /// G13: the troops leave the campaign, and the bank goes with the land unless that turns neutral.
    pub fn passed_to(self, owner: Option<FactionId>) -> Self {
        Self { owner, bank: owner.map_or(0, |_| self.bank), ..Self::default() }
    }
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
    pub relations: BTreeMap<FactionId, Stance>,
    pub fought: BTreeSet<FactionId>,
    pub cards: Vec<String>,
    pub units: Vec<Unit>,
    /// This turn's secret orders for the movement phase.
    pub plan: Option<Plan>,
    /// What it has invaded this turn.
    pub invaded: Option<SectionId>,
    pub ledger: Vec<Posting>,
}

impl Nation {
    pub fn related(&self, wanted: Stance) -> Vec<FactionId> {
        self.relations.iter().filter(|(_, relation)| **relation == wanted).map(|(&other, _)| other).collect()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Greyhawk {
    pub(super) options: Options,
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub(super) figures: Figures,
    pub(super) last_battle: u32,
    /// A round of combat is being resolved, so its results stand.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) settling: bool,
    /// The battles whose defenders have yet to call up their banks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) calling_up: Vec<u32>,
    /// Survivors on their way back, who are still on their nation's books.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) retreating: Vec<Column>,
    /// Who draws a card, and for which invader's battle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) victors: Vec<[FactionId; 2]>,
    pub(super) nations: BTreeMap<FactionId, Nation>,
    pub(super) lands: PerSection<Land>,
    pub(super) invasions: BTreeMap<u32, Invasion>,
    #[serde(default, skip_serializing_if = "RandomEvents::is_unused")]
    pub(super) events: RandomEvents<u32>,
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

    /// What a nation's territories are worth: 1 each, unless the map or the club says otherwise.
    pub(super) fn score(&self, world: World, nation: FactionId) -> i64 {
        self.lands_of(nation).map(|at| i64::from(world.place(at).worth.unwrap_or(1))).sum()
    }

    /// G2 and G7: whether it has a garrison, so that taking it needs a game.
    pub(super) fn is_guarded(&self, at: SectionId) -> bool {
        self.lands[at].owner.is_some() || self.options.neutrals == Neutrals::Garrison
    }

    /// G6: the points that an invader would meet.
    pub(super) fn defenders(&self, at: SectionId) -> u32 {
        self.lands[at].troops + self.figures.garrison
    }

    /// G1: a nation's first troops must fit into its first territories, and under its own cap.
    pub(super) fn check_start(&self) -> Result<(), String> {
        let Figures { starting_points, starting_territories, .. } = self.figures;
        ensure(self.options.nation_cap.is_none_or(|cap| starting_points <= cap), || {
            format!("`nation_cap` is below the {starting_points} of `starting_points` (G1)")
        })?;
        let room = self.options.territory_cap.saturating_mul(starting_territories.into());
        ensure(starting_points <= room, || {
            format!(
                "a nation's first territories hold only {room} points under `territory_cap`, not the {starting_points} of `starting_points` (G1)"
            )
        })
    }

    /// The nation whose Capital it is, whoever holds it.
    pub(super) fn seat_of(&self, at: SectionId) -> Option<FactionId> {
        self.living().find(|nation| self.nations[nation].capital == Some(at))
    }

    /// G13: its Capital is taken, or the result that takes it is entered.
    pub(super) fn is_falling(&self, nation: FactionId) -> bool {
        let is_lost = |at| !self.owns(nation, at) || self.battle_for(at).is_some_and(|(_, battle)| battle.is_won());
        self.nations[&nation].capital.is_some_and(is_lost)
    }

    /// At home, invading and retreating.
    pub(super) fn troops_of(&self, nation: FactionId) -> u64 {
        let home = self.lands_of(nation).map(|at| self.lands[at].troops);
        let invading = self.invasions_by(nation).map(|invasion| invasion.troops);
        let retreating = self.retreating.iter().filter(|column| column.nation == nation).map(|column| column.troops);
        home.chain(invading).chain(retreating).map(u64::from).sum()
    }

    pub(super) fn banks_of(&self, nation: FactionId) -> u64 {
        self.lands_of(nation).map(|at| u64::from(self.lands[at].bank)).sum()
    }

    /// The side of its books that is counted on the map.
    pub(super) fn points_of(&self, nation: FactionId) -> u64 {
        self.troops_of(nation) + self.banks_of(nation)
    }

    /// G3: how many more points of troops a territory can hold.
    pub(super) fn room(&self, at: SectionId) -> u32 {
        self.options.territory_cap.saturating_sub(self.lands[at].troops)
    }

    /// G3: how many new troops a territory can raise, under both caps.
    pub(super) fn room_to_raise(&self, at: SectionId) -> u32 {
        let Some((cap, nation)) = self.options.nation_cap.zip(self.lands[at].owner) else { return self.room(at) };
        self.room(at).min(u64::from(cap).saturating_sub(self.troops_of(nation)) as u32)
    }

    pub(super) fn relation(&self, [first, second]: [FactionId; 2]) -> Stance {
        self.nations[&first].relations.get(&second).copied().unwrap_or(Stance::Neutral)
    }

    pub(super) fn relate(&mut self, pair: [FactionId; 2], relation: Stance) {
        for (nation, other) in both_ways(pair) {
            let relations = &mut self.nation_mut(nation).relations;
            relations.remove(&other);
            relations.extend((relation != Stance::Neutral).then_some((other, relation)));
        }
    }

    pub(super) fn set_fought(&mut self, pair: [FactionId; 2], fought: bool) {
        for (nation, other) in both_ways(pair) {
            set_listed(&mut self.nation_mut(nation).fought, other, fought);
        }
    }

    /// Its invasions, relations, cards and units go with it. Its land and its books are the caller's business.
    pub(super) fn put_out(&mut self, nation: FactionId) {
        self.invasions.retain(|_, invasion| invasion.invader != nation);
        self.living().collect_vec().into_iter().for_each(|other| self.relate([nation, other], Stance::Neutral));
        let gone = self.nation_mut(nation);
        (gone.out, gone.cards, gone.units, gone.plan, gone.invaded) = (true, Vec::new(), Vec::new(), None, None);
    }
}
