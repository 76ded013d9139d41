//! G4, G5 and G11: orders are secret until they are carried out, and cards until they are played.

use super::{Greyhawk, Phase, World, movement::Verb};
use crate::rules::prelude::*;

impl Secrets for Greyhawk {
    fn redact(&mut self, world: World, viewer: Viewer) {
        let hidden = |nation: FactionId| !viewer.sees(Audience::Only(nation));
        // Everyone knows how many cards a nation holds, so any card stands for one that lies face down.
        let face_down = world.board.cards.first().map(|card| card.name.clone()).unwrap_or_default();
        for (_, nation) in self.nations.iter_mut().filter(|(id, _)| hidden(**id)) {
            nation.plan = None;
            nation.cards.fill(face_down.clone());
        }
        self.lands.values_mut().filter(|land| land.owner.is_some_and(hidden)).for_each(|land| land.raise = None);
    }

    /// Troops march only once.
    fn may_clash(&self, world: World, _: Subject, values: &[Value]) -> bool {
        world.phase == Phase::Movement && values.first() != Some(&Verb::Hold.value())
    }
}
