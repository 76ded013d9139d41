//! G15: what a club's random events can do here.

use super::{Greyhawk, Roll, Step, ledger::Account, state::Land};
use crate::rules::prelude::*;

impl HasEvents for Greyhawk {
    type Battle = u32;
    type Roll = Roll;
    const EVENT_ROLL: Roll = Roll::Event;
    const RESULT_ROLL: Roll = Roll::Result;

    fn events(&mut self) -> &mut RandomEvents<u32> {
        &mut self.events
    }

    fn battles_to_play(&self) -> Vec<u32> {
        self.invasions.keys().copied().collect()
    }

    fn may_pass(&self, at: SectionId) -> bool {
        let has_units = self.nations.values().flat_map(|nation| &nation.units).any(|unit| unit.at == at);
        self.seat_of(at).is_none() && !self.is_invaded(at) && !has_units
    }

    fn pass(&mut self, step: &mut Step, at: SectionId, owner: Option<FactionId>) {
        let old = std::mem::replace(&mut self.lands[at], Land { owner, ..Land::default() });
        if let Some(nation) = old.owner {
            let what = say!(step.world.names, "the troops and the bank of {}, lost in an event", at);
            self.post(nation, step.world.turn, Account::Lost, u64::from(old.troops) + u64::from(old.bank), what);
        }
    }

    fn movable(&self, at: SectionId) -> Option<FactionId> {
        self.lands[at].owner.filter(|_| self.lands[at].troops > 0 && !self.is_invaded(at))
    }

    fn may_shift(&self, from: SectionId, to: SectionId) -> bool {
        let has_room = self.lands[from].troops + self.lands[to].troops <= self.options.territory_cap;
        self.lands[to].owner == self.lands[from].owner && has_room && !self.is_invaded(to)
    }

    fn shift(&mut self, step: &mut Step, from: SectionId, to: SectionId) {
        self.lands[to].troops += std::mem::take(&mut self.lands[from].troops);
        if let Some(nation) = self.lands[from].owner {
            step.emit_all(self.follow(nation, |_, at| (at == from).then_some(to)));
        }
    }
}
