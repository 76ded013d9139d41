//! N26: what a club's random events can do here.

use super::{Nordland, Step, vocabulary::Roll};
use crate::rules::prelude::*;

impl HasEvents for Nordland {
    type Battle = SectionId;
    type Roll = Roll;
    const EVENT_ROLL: Roll = Roll::Event;
    const RESULT_ROLL: Roll = Roll::Result;

    fn events(&mut self) -> &mut RandomEvents<SectionId> {
        &mut self.events
    }

    fn battles_to_play(&self) -> Vec<SectionId> {
        self.battles.keys().copied().collect()
    }

    fn may_pass(&self, at: SectionId) -> bool {
        let is_manned = self.banners.values().any(|banner| banner.at() == Some(at));
        !is_manned && self.hq_of(at).is_none() && !self.sections[at].razed
    }

    fn pass(&mut self, _: &mut Step, at: SectionId, owner: Option<FactionId>) {
        self.sections[at].owner = owner;
    }

    fn movable(&self, at: SectionId) -> Option<FactionId> {
        let (banner, _) = self.fielded().filter(|&(_, place)| place == at).exactly_one().ok()?;
        Some(banner.faction)
    }

    fn may_shift(&self, from: SectionId, to: SectionId) -> bool {
        let is_open = |faction| self.sections[to].owner.is_none() || self.friend_owns(faction, to);
        self.fielded().all(|(_, at)| at != to) && self.movable(from).is_some_and(is_open)
    }

    fn shift(&mut self, _: &mut Step, from: SectionId, to: SectionId) {
        let Some((banner, _)) = self.fielded().find(|&(_, at)| at == from) else { return };
        self.banner_mut(banner).go(super::state::Place::Field(to));
        self.take(banner, to);
    }
}
