//! A Random Event comes before the armies are placed. As a season begins, one that moves or removes an army waits.

use super::{
    Do, On, Spec,
    roll::{Occasion, Rolling},
};
use crate::rules::tiles::{event::Event, prelude::*, seasons};
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// Far more than any row uses. An edited save may ask for any number.
const MOST_DICE: usize = 10_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deferred {
    pub faction: FactionId,
    /// The army that the player has picked for the row already.
    army: Option<PieceId>,
    /// How far it may move. Without this or `rolls` it is removed.
    steps: Option<i32>,
    /// It rolls for its move, after this many dice of the row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rolls: Option<usize>,
    /// The army is a rival's.
    #[serde(default, skip_serializing_if = "Not::not")]
    strikes: bool,
    /// The rival that the row has reached already.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rival: Option<FactionId>,
    /// The row in words, to head its questions.
    story: String,
}

impl Deferred {
    pub fn check(&self) -> Result<(), String> {
        ensure(self.rolls <= Some(MOST_DICE), || format!("a row of a table has used more than {MOST_DICE} dice"))
    }
}

impl<V: Variant> Rolling<'_, '_, '_, V> {
    /// Whether this is a Random Event that waits for its player's armies to be placed.
    pub fn awaits_placing(&self) -> bool {
        self.occasion.label.kind() == Some(Roll::Event)
            && seasons::placing(self.game, self.step.world.turn, self.occasion.faction).is_some()
    }

    pub fn defer(&mut self, spec: &Spec, amount: i32) -> Event<V::Event> {
        let action = spec.action;
        let Occasion { faction, army, .. } = self.occasion;
        let steps = (action == Do::Move).then_some(amount);
        let rolls = (action == Do::MoveAgain).then_some(self.dice);
        // The move may take two dice, which the rest of the row must leave to it.
        self.dice += rolls.map_or(0, |_| 2);
        self.game.empires.deferred.push(Deferred {
            faction,
            army,
            steps,
            rolls,
            strikes: spec.on() == On::Rival,
            rival: self.rival,
            story: self.story.clone(),
        });
        Event::NoEffect { effect: action, deferred: true }
    }
}

/// Once the player's armies are on the map.
pub fn resume<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, deferred: Deferred) -> Result<(), Wait> {
    let Deferred { faction, army, steps, rolls, strikes, rival, story } = deferred;
    let mut rolling =
        Rolling::new(game, step, Occasion { army, ..Occasion::new(faction, Label::new(Roll::Event, faction)) });
    rolling.story = story;
    rolling.dice = rolls.unwrap_or(0);
    rolling.rival = rival;
    let action = match steps {
        Some(_) => Do::Move,
        None if rolls.is_some() => Do::MoveAgain,
        None => Do::Remove,
    };
    rolling.apply_all(&[Spec { amount: steps, on: strikes.then_some(On::Rival), ..Spec::new(action) }])
}
