//! N26: what a club's random events can do here.

use super::{Nordland, Step, state::Place, vocabulary::Roll};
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
        let is_manned = self.standing_in(at).next().is_some();
        !is_manned && self.hq_of(at).is_none() && !self.sections[at].razed
    }

    fn pass(&mut self, _: &mut Step, at: SectionId, owner: Option<FactionId>) {
        self.sections[at].owner = owner;
    }

    fn movable(&self, at: SectionId) -> Option<FactionId> {
        Some(self.standing_in(at).exactly_one().ok()?.faction)
    }

    fn may_shift(&self, from: SectionId, to: SectionId) -> bool {
        let is_open = |faction| self.sections[to].owner.is_none() || self.friend_owns(faction, to);
        self.standing_in(to).next().is_none() && self.movable(from).is_some_and(is_open)
    }

    fn shift(&mut self, _: &mut Step, from: SectionId, to: SectionId) {
        let Some(banner) = self.standing_in(from).next() else { return };
        self.banner_mut(banner).go(Place::Field(to));
        self.take(banner, to);
    }
}
