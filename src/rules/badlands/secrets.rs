//! B4: plans are secret until the armies have moved.

use super::{Badlands, Game, Phase, plans};
use crate::rules::{prelude::*, tiles::World};

impl Secrets for Game {
    fn redact(&mut self, world: World<Badlands>, viewer: Viewer) {
        let known = |faction| plans::are_known(world, viewer, faction);
        self.own.plans.retain(|army, _| known(army.faction));
        self.own.capital_plans.retain(|&faction, _| known(faction));
    }

    /// T4: an army may be the home guard, unless it stays at home or another does that has no plan.
    fn may_clash(&self, world: World<Badlands>, subject: Subject, values: &[Value]) -> bool {
        let Subject::Piece(army) = subject else { return false };
        let is_home = |at: SectionId| self.empires.owns(army.faction, at);
        let mut places = self.empires.at(army).into_iter().chain(values.iter().filter_map(SectionId::from_value));
        let mut others = self.empires.fielded_of(army.faction).filter(|&(other, _)| other != army);
        world.phase == Phase::Plans
            && !places.all(is_home)
            && !others.any(|(other, at)| is_home(at) && !self.own.plans.contains_key(&other))
    }
}
