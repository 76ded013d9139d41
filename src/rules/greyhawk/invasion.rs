//! G6 and G7: troops that are away from home, and the queue for a territory.

use super::{Greyhawk, Phase, World, plan::March, results::Report, state::Stance};
use crate::rules::{
    brief::{Brief, Meeting},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, ops::Not};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invasion {
    pub invader: FactionId,
    pub from: SectionId,
    pub target: SectionId,
    pub troops: u32,
    /// Its battle is the one for the territory now. Others wait behind it, by their numbers.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub engaged: bool,
    /// It has had to wait for another's battle.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub second: bool,
    /// It was postponed this turn.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub put_off: bool,
    /// It was postponed in an earlier turn, when the defender had its call-up.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub resumed: bool,
    /// Survivors of other battles who have entered the territory since it was postponed, and take no part.
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub onlookers: u32,
    /// The cards that have been played in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<(FactionId, String)>,
    pub report: Option<Report>,
    pub brief: Option<Brief>,
    /// Its points when the battle was joined, if the option has changed since.
    pub garrison: Option<u32>,
}

/// Troops that have to leave a territory.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    pub nation: FactionId,
    pub troops: u32,
    pub at: SectionId,
    /// Where they came from; defenders have no such place.
    pub home: Option<SectionId>,
}

impl Column {
    /// G8: home if that still stands, else any own territory next to the field, those with room for all first.
    pub fn ways_back(self, state: &Greyhawk, map: &Map) -> Vec<SectionId> {
        let own = |&place: &SectionId| state.owns(self.nation, place);
        match self.home.filter(own) {
            Some(home) => vec![home],
            None => {
                map.neighbours(self.at).filter(own).ordered_by_key(|&place| state.room(place) < self.troops).collect()
            }
        }
    }
}

impl Invasion {
    pub fn new(invader: FactionId, March { from, to, troops }: March) -> Self {
        Self {
            invader,
            from,
            target: to,
            troops,
            engaged: false,
            second: false,
            put_off: false,
            resumed: false,
            onlookers: 0,
            cards: Vec::new(),
            report: None,
            brief: None,
            garrison: None,
        }
    }

    /// What a nation has in the battle, besides any garrison.
    pub fn troops_of(&self, state: &Greyhawk, nation: FactionId) -> u32 {
        if nation == self.invader { self.troops } else { self.defending(state) }
    }

    /// The defender's troops, besides the garrison.
    pub fn defending(&self, state: &Greyhawk) -> u32 {
        state.lands[self.target].troops.saturating_sub(self.onlookers)
    }

    /// G6: the points that the invader meets.
    pub fn defenders(&self, state: &Greyhawk) -> u32 {
        self.defending(state) + self.garrison(state)
    }

    pub fn garrison(&self, state: &Greyhawk) -> u32 {
        self.garrison.unwrap_or(state.figures.garrison)
    }

    pub fn meeting(&self, state: &Greyhawk) -> Meeting {
        state.meeting(self.invader, self.target)
    }

    pub fn brief(&self, state: &Greyhawk, world: World) -> Cow<'_, Brief> {
        self.meeting(state).brief(self.brief.as_ref(), state, world)
    }

    /// What the invader and the defender field, with all that rules and events give them.
    pub fn fielded(&self, state: &Greyhawk, world: World, number: u32) -> [u32; 2] {
        let brief = self.brief(state, world);
        let total = |side, points| state.events.added_to(brief.advantages(side, 0), number, side).total(points);
        let defenders = self.defenders(state);
        [
            total(self.invader, self.troops),
            state.lands[self.target].owner.map_or(defenders, |owner| total(owner, defenders)),
        ]
    }

    /// G6: the most that a nation can have lost. A result may be entered before the call-up that came before the game.
    pub fn most_casualties(&self, state: &Greyhawk, nation: FactionId) -> u32 {
        let at = self.target;
        let may_call_up = nation != self.invader && state.awaits_call_up(at);
        self.troops_of(state, nation) + if may_call_up { state.lands[at].bank.min(state.room(at)) } else { 0 }
    }

    pub fn is_decided(&self) -> bool {
        self.report.as_ref().is_some_and(|report| report.verdict != Verdict::Postpone)
    }

    /// Whether the result that is entered gives the territory to the invader.
    pub fn is_won(&self) -> bool {
        self.report.as_ref().is_some_and(|report| report.winner == Some(self.invader))
    }

    /// The invader and any defender.
    pub fn nations(&self, state: &Greyhawk) -> impl Iterator<Item = FactionId> + use<> {
        std::iter::once(self.invader).chain(state.lands[self.target].owner)
    }

    /// G8: if they do not win, they are lost.
    pub fn is_cut_off(&self, state: &Greyhawk, map: &Map) -> bool {
        self.homeward().ways_back(state, map).is_empty()
    }

    pub fn homeward(&self) -> Column {
        Column { nation: self.invader, troops: self.troops, at: self.target, home: Some(self.from) }
    }
}

impl Greyhawk {
    pub(super) fn invasions_by(&self, nation: FactionId) -> impl Iterator<Item = &Invasion> {
        self.invasions.values().filter(move |invasion| invasion.invader == nation)
    }

    pub(super) fn is_invaded(&self, at: SectionId) -> bool {
        self.invasions.values().any(|invasion| invasion.target == at)
    }

    /// The battle that is joined for a territory. Before the combat phase, it is one that was postponed.
    pub(super) fn battle_for(&self, at: SectionId) -> Option<(u32, &Invasion)> {
        let found = self.invasions.iter().find(|(_, invasion)| invasion.engaged && invasion.target == at);
        found.map(|(&number, invasion)| (number, invasion))
    }

    /// G8: no troops join or leave a territory whose battle is still to be fought.
    pub(super) fn is_besieged(&self, at: SectionId) -> bool {
        self.battle_for(at).is_some()
    }

    pub(super) fn awaits_call_up(&self, at: SectionId) -> bool {
        self.battle_for(at).is_some_and(|(number, _)| self.calling_up.contains(&number))
    }

    /// Whether a team-mate of the nation holds the territory.
    pub(super) fn is_team_land(&self, names: &Names, nation: FactionId, at: SectionId) -> bool {
        self.lands[at].owner.is_some_and(|holder| names.are_team_mates([nation, holder]))
    }

    /// The Friendly nation that an invasion of the territory would betray. A team-mate's land is not invaded.
    pub(super) fn betrayed(&self, names: &Names, invader: FactionId, at: SectionId) -> Option<FactionId> {
        let is_friend = |&holder: &FactionId| self.relation([invader, holder]) == Stance::Friendly;
        self.lands[at].owner.filter(is_friend).filter(|_| !self.is_team_land(names, invader, at))
    }

    /// G6: an invader and whoever holds its target are Foes, unless they are team-mates.
    pub(super) fn make_foes(&mut self, names: &Names, invader: FactionId, target: SectionId) {
        if let Some(holder) = self.lands[target].owner.filter(|&holder| !names.are_team_mates([invader, holder])) {
            self.relate([invader, holder], Stance::Foe);
        }
    }

    /// The invasions that are fought in this round.
    pub(super) fn battles(&self) -> impl Iterator<Item = (u32, &Invasion)> {
        self.invasions
            .iter()
            .filter(|(_, invasion)| invasion.engaged && !invasion.put_off)
            .map(|(&number, invasion)| (number, invasion))
    }

    /// Those of [`Self::battles`] that take results and cards now.
    pub(super) fn open_battles(&self, world: World) -> impl Iterator<Item = (u32, &Invasion)> {
        let is_open = world.phase == Phase::Combat && !self.settling;
        self.battles().filter(move |_| is_open)
    }

    /// The first invasion of each territory, where it is not engaged yet.
    pub(super) fn next_in_line(&self) -> impl Iterator<Item = u32> {
        self.invasions
            .iter()
            .unique_by(|(_, invasion)| invasion.target)
            .filter(|(_, invasion)| !invasion.engaged)
            .map(|(&number, _)| number)
    }
}
