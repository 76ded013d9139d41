//! Where the armies stand, and where the home guard (T4) lets them go.

use super::{event::Event, movement::Rolled, picking::preferring};
use crate::rules::tiles::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Army {
    pub at: Option<SectionId>,
    /// It has built this season.
    #[serde(skip_serializing_if = "Not::not")]
    pub built: bool,
    /// How often it has built since, where a club allows that.
    #[serde(skip_serializing_if = "crate::engine::is_default")]
    pub built_again: u8,
    /// It was driven back, and does nothing more this turn.
    #[serde(skip_serializing_if = "Not::not")]
    pub driven_back: bool,
}

impl Empires {
    pub fn at(&self, army: PieceId) -> Option<SectionId> {
        self.armies.get(&army)?.at
    }

    /// The armies that are on the map, each with its tile.
    pub fn fielded(&self) -> impl Iterator<Item = (PieceId, SectionId)> + Clone {
        self.armies.iter().filter_map(|(&id, army)| Some((id, army.at?)))
    }

    pub fn armies_of(&self, faction: FactionId) -> impl Iterator<Item = PieceId> + Clone {
        self.armies.keys().copied().filter(move |army| army.faction == faction)
    }

    pub fn fielded_of(&self, faction: FactionId) -> impl Iterator<Item = (PieceId, SectionId)> + Clone {
        self.fielded().filter(move |(army, _)| army.faction == faction)
    }

    pub fn has_fielded(&self, faction: FactionId) -> bool {
        self.fielded_of(faction).next().is_some()
    }

    pub fn armies_in(&self, at: SectionId) -> impl Iterator<Item = PieceId> + Clone {
        self.fielded().filter(move |(_, there)| *there == at).map(|(army, _)| army)
    }

    pub fn enemies_in(&self, faction: FactionId, at: SectionId) -> impl Iterator<Item = PieceId> + Clone {
        self.armies_in(at).filter(move |army| self.hostile(faction, army.faction))
    }

    pub fn update(&mut self, army: PieceId, change: impl FnOnce(&mut Army)) {
        self.armies.entry(army).and_modify(change);
    }

    pub fn put(&mut self, army: PieceId, at: Option<SectionId>) {
        self.update(army, |army| army.at = at);
    }

    /// T4: whether `army` may end a move on `to`, as far as the home guard goes.
    pub fn guard_allows(&self, army: PieceId, to: SectionId) -> bool {
        let at_home = |(other, at): (PieceId, SectionId)| self.owns(other.faction, at).then_some(other);
        self.owns(army.faction, to) || !self.fielded_of(army.faction).filter_map(at_home).eq([army])
    }

    pub fn has_army_at_home(&self, faction: FactionId) -> bool {
        self.fielded_of(faction).any(|(_, at)| self.owns(faction, at))
    }

    /// The tiles within `steps` of an army on which the home guard lets it end, its own first.
    pub fn within_reach(&self, map: &Map, army: PieceId, steps: i32) -> Vec<SectionId> {
        let distances = map.distances(self.at(army));
        let near = |&to: &SectionId| distances[to].is_some_and(|distance| i64::from(distance) <= steps.max(0).into());
        preferring(self.at(army), map.ids().filter(near).filter(|&to| self.guard_allows(army, to)))
    }

    /// `None` if the army is not on the map.
    pub fn march<E>(&mut self, army: PieceId, to: SectionId, rolled: Rolled) -> Option<Event<E>> {
        let from = self.at(army)?;
        self.put(army, Some(to));
        Some(Event::Marched { army, from, to, rolled: rolled.results, modifiers: rolled.modifiers })
    }

    /// Until the next season.
    pub fn take_off<E>(&mut self, army: PieceId) -> Event<E> {
        self.put(army, None);
        Event::Removed { army, cornered: false }
    }

    /// An extra army goes, with its effects. A unit that earned its name in it joins the first.
    pub fn disband(&mut self, army: PieceId) {
        self.armies.remove(&army);
        let realm = self.realm_mut(army.faction);
        realm.units.iter_mut().filter(|unit| unit.army == army.number).for_each(|unit| unit.army = 1);
        realm.effects.retain(|effect| effect.holder != Holder::Army(army.number));
    }

    pub fn has_build_left(&self, army: PieceId) -> bool {
        let Army { built, built_again, .. } = self.armies[&army];
        built_again.saturating_add(built.into()) < self.figures.builds
    }

    /// What an army could build where it stands.
    pub fn buildings_for<V: Variant>(&self, army: PieceId) -> Vec<Building> {
        let site = self.at(army).filter(|&at| self.owns(army.faction, at) && self.has_build_left(army));
        site.map_or_else(Vec::new, |at| V::buildable(self, at))
    }

    pub fn build_with<E>(&mut self, army: PieceId, at: SectionId, building: Building) -> Event<E> {
        self.update(army, |army| {
            army.built_again += u8::from(army.built);
            army.built = true;
        });
        self.build(army.faction, at, building)
    }
}
