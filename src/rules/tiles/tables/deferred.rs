//! A Random Event comes before the armies are placed. As a season begins, one that moves or removes an army waits.

use super::{
    Do, Spec,
    roll::{Occasion, Rolling},
};
use crate::rules::{
    prelude::*,
    tiles::{Step, TileGame, Variant, event::Event, seasons, vocabulary::Roll},
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deferred {
    pub faction: FactionId,
    /// The army that the player has picked for the row already.
    army: Option<PieceId>,
    /// How far it may move. Without this it is removed.
    steps: Option<i32>,
    /// The row in words, to head its questions.
    story: String,
}

impl<V: Variant> Rolling<'_, '_, '_, V> {
    /// Whether this is a Random Event that waits for its player's armies to be placed.
    pub fn awaits_placing(&self) -> bool {
        self.occasion.label.kind() == Some(Roll::Event)
            && seasons::placing(self.game, self.step.world.turn, self.occasion.faction).is_some()
    }

    pub fn defer(&mut self, action: Do, amount: i32) -> Event<V::Event> {
        let Occasion { faction, army, .. } = self.occasion;
        let steps = (action == Do::Move).then_some(amount);
        self.game.empires.deferred.push(Deferred { faction, army, steps, story: self.story.clone() });
        Event::NoEffect { effect: action, deferred: true }
    }
}

/// Once the player's armies are on the map.
pub fn resume<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, deferred: Deferred) -> Result<(), Wait> {
    let Deferred { faction, army, steps, story } = deferred;
    let mut rolling =
        Rolling::new(game, step, Occasion { army, ..Occasion::new(faction, Label::new(Roll::Event, faction)) });
    rolling.story = story;
    let action = if steps.is_some() { Do::Move } else { Do::Remove };
    rolling.apply_all(&[Spec { amount: steps, ..Spec::new(action) }])
}
