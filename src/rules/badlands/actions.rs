//! What can be entered between steps.

use super::{Badlands, Game, Own, Phase, plans, turn::is_last_end};
use crate::{
    engine::{Choice, Form, FormId, Halt, Refusal, Term, Terms, terms},
    rules::tiles::{
        Entry, World,
        relations::{self, Relation},
        results,
    },
};

terms! {
    pub enum Action {
        Ally => Term::new("ally", "make two players allies").key('a'),
        Unally => Term::new("unally", "end an alliance or a feud").key('e'),
        Enemy => Term::new("enemy", "make two players enemies").key('y'),
        Size => Term::new("size", "set the points that a battle's players agreed").key('z'),
        Final => Term::new("final", "record the winner of a final battle").key('f'),
    }
}

impl Action {
    fn relation(self) -> Option<Relation> {
        match self {
            Self::Ally => Some(Relation::Ally),
            Self::Unally => Some(Relation::Neutral),
            Self::Enemy => Some(Relation::Enemy),
            Self::Size | Self::Final => None,
        }
    }
}

pub fn forms(game: &Game, world: World<Badlands>) -> Vec<FormId> {
    let open = |action: &&Action| match action.relation() {
        Some(relation) => game.empires.pairs(relation).any(),
        None if **action == Action::Size => world.phase == Phase::Battles && !game.empires.battles.is_empty(),
        None => is_last_end(game, world),
    };
    let plans = plans::subjects(game).filter(|_| world.phase == Phase::Plans).map(FormId::Order);
    plans.chain(Action::ALL.iter().filter(open).map(|action| FormId::Action(action.term()))).collect()
}

pub fn form(game: &Game, world: World<Badlands>, action: Action, form: &mut Form) -> Result<Entry<Own>, Halt> {
    match action.relation() {
        Some(relation) => relations::form(&game.empires, relation, form),
        None if action == Action::Size => results::size_form(&game.empires, world, form),
        None if is_last_end(game, world) => {
            Ok(Entry::Own(Own::Champion(form.choose(Choice::new("the winner", game.empires.living()))?)))
        }
        None => Err(Refusal::Illegal {
            rule: "B9",
            reason: "a final battle is recorded in the end phase of the last turn".into(),
        }
        .into()),
    }
}
