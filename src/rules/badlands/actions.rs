//! What can be entered between steps.

use super::{Badlands, Event, Game, Phase, plans, turn::is_last_end};
use crate::rules::tiles::{Entry, prelude::*, results};

terms! {
    pub enum Action {
        Size => Term::new("size", "set the points that a battle's players agreed").key('z'),
        Final => Term::new("final", "record the winner of a final battle").key('f'),
    }
}

/// A checked entry that only Badlands has.
pub enum OwnEntry {
    Plan(Subject, Vec<SectionId>),
    Champion(FactionId),
}

pub fn forms(game: &Game, world: World<Badlands>) -> Vec<FormId> {
    let open = |action: &&Action| match action {
        Action::Size => world.phase == Phase::Battles && !game.empires.battles.is_empty(),
        Action::Final => is_last_end(game, world),
    };
    let plans = plans::subjects(game, world).filter(|_| world.phase == Phase::Plans).map(FormId::Order);
    plans.chain(Action::ALL.iter().filter(open).map(|action| FormId::Action(action.term()))).collect()
}

pub fn form(game: &Game, world: World<Badlands>, action: Action, form: &mut Form) -> Result<Entry<OwnEntry>, Halt> {
    match action {
        Action::Size => results::size_form(&game.empires, world, form),
        Action::Final if is_last_end(game, world) => {
            Ok(Entry::Own(OwnEntry::Champion(form.choose(Choice::new("the winner", game.empires.living()))?)))
        }
        Action::Final => illegal("B9", "a final battle is recorded in the end phase of the last turn"),
    }
}

pub fn enter(game: &mut Game, entry: OwnEntry) -> Event {
    match entry {
        OwnEntry::Plan(subject, path) => plans::enter(game, subject, path),
        OwnEntry::Champion(faction) => {
            game.own.champion = Some(faction);
            Event::Champion(faction)
        }
    }
}
