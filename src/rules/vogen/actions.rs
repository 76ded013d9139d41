//! What the organizer enters between goes: alliances and splits.

use super::{Entry, Event, Vogen, World, view};
use crate::rules::prelude::*;

terms! {
    pub enum Action {
        Split => Term::new("split", "make one square of a merged battle a battle of its own").key('x'),
    }
}

impl Alliances for Vogen {
    const ALLIANCE_RULE: &'static str = "V9";

    fn in_play(&self) -> Vec<FactionId> {
        self.living().collect()
    }

    fn relation_of(&self, pair: [FactionId; 2]) -> Relation {
        Relation::ally_if(self.allied(pair))
    }

    fn set_relation(&mut self, pair: [FactionId; 2], relation: Relation) -> Event {
        let allied = relation == Relation::Ally;
        for (player, other) in both_ways(pair) {
            set_listed(&mut self.player_mut(player).allies, other, allied);
        }
        Event::Alliance { pair, allied }
    }

    fn have_battle(&self, pair: [FactionId; 2]) -> bool {
        self.battle_between(&pair).is_some()
    }
}

fn splittable(state: &Vogen) -> impl Iterator<Item = SectionId> {
    state.battles.values().filter(|battle| battle.squares.len() > 1).flat_map(|battle| battle.squares.clone())
}

pub fn open(state: &Vogen) -> Option<FormId> {
    splittable(state).next().map(|_| FormId::Action(Action::Split.term()))
}

pub fn split_form(state: &Vogen, world: World, form: &mut Form) -> Result<Entry, Halt> {
    let hint = |&at: &SectionId| view::square_hint(state, world, at, None);
    let unmerged = |_: &_| illegal("V6", "that square is not one of several in a battle");
    form.choose(Choice::new("the square", splittable(state)).hint(&hint).otherwise(&unmerged)).map(Entry::Split)
}
