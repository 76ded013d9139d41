//! V12: what a club's random events can do here.

use super::{Roll, Step, Vogen};
use crate::rules::prelude::*;

impl HasEvents for Vogen {
    type Battle = u32;
    type Roll = Roll;
    const EVENT_ROLL: Roll = Roll::Event;
    const RESULT_ROLL: Roll = Roll::Result;

    fn events(&mut self) -> &mut RandomEvents<u32> {
        &mut self.events
    }

    fn battles_to_play(&self) -> Vec<u32> {
        self.battles.keys().copied().collect()
    }

    fn may_pass(&self, at: SectionId) -> bool {
        match self.holder(at) {
            Some(holder) => self.held_by(holder).count() > 1,
            None => self.squares[at].pins.is_empty(),
        }
    }

    fn pass(&mut self, step: &mut Step, at: SectionId, owner: Option<FactionId>) {
        self.squares[at].pins = owner.into_iter().collect();
        self.squares[at].dots = 0;
        owner.into_iter().for_each(|owner| self.player_mut(owner).arrived = true);
        step.emit_all(self.claim(at, step.world.vp(at)));
    }

    fn movable(&self, at: SectionId) -> Option<FactionId> {
        self.holder(at)
    }

    fn may_shift(&self, _: SectionId, to: SectionId) -> bool {
        self.squares[to].pins.is_empty()
    }

    fn shift(&mut self, step: &mut Step, from: SectionId, to: SectionId) {
        self.pass(step, to, self.holder(from));
        self.pass(step, from, None);
    }
}
