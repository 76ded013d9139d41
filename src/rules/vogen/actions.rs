//! What the organizer enters between goes: alliances, splits, absences and newcomers.

use super::{Entry, Vogen, World, view};
use crate::{
    engine::{Choice, FactionId, Form, FormId, Halt, MOST_FACTIONS, Refusal, Term, Terms, terms},
    map::SectionId,
    rules::pairs::Pairs,
};

terms! {
    pub enum Action {
        Ally => Term::new("ally", "make an alliance").key('a'),
        Unally => Term::new("unally", "end an alliance").key('e'),
        Split => Term::new("split", "make one square of a merged battle a battle of its own").key('x'),
        Absent => Term::new("absent", "mark a player absent, with a standing order").key('b'),
        Present => Term::new("present", "an absent player is back").key('r'),
        Join => Term::new("join", "add a newcomer").key('o'),
    }
}

fn pairs(state: &Vogen, allied: bool) -> Pairs<'_> {
    let judge = move |pair: [FactionId; 2]| match (allied, state.allied(pair)) {
        (true, true) => Err("{pair} are allies already"),
        (false, false) => Err("{pair} are not allies"),
        _ if state.battle_between(&pair).is_some() => Err("{pair} have a battle open"),
        _ => Ok(()),
    };
    Pairs::new(state.living(), "V9", judge)
}

fn splittable(state: &Vogen) -> impl Iterator<Item = (u32, SectionId)> {
    let merged = state.battles.iter().filter(|(_, battle)| battle.squares.len() > 1);
    merged.flat_map(|(&number, battle)| battle.squares.iter().map(move |&at| (number, at)))
}

fn absentees(state: &Vogen) -> impl Iterator<Item = FactionId> {
    state.living().filter(|player| state.players[player].absence.is_some())
}

fn has_room(state: &Vogen, world: World) -> bool {
    let expected = state.living().filter(|player| !state.players[player].arrived).count();
    state.players.len() < MOST_FACTIONS && state.free_edges(world.map).len() > expected
}

pub fn open(state: &Vogen, world: World) -> Vec<FormId> {
    let possible = move |action: &&Action| match action {
        Action::Ally | Action::Unally => pairs(state, **action == Action::Ally).any(),
        Action::Split => splittable(state).next().is_some(),
        Action::Absent => true,
        Action::Present => absentees(state).next().is_some(),
        Action::Join => has_room(state, world),
    };
    Action::ALL.iter().filter(possible).map(|action| FormId::Action(action.term())).collect()
}

pub fn form(state: &Vogen, world: World, action: Action, form: &mut Form) -> Result<Entry, Halt> {
    let hint = |&at: &SectionId| view::square_hint(state, world, at, None);
    let illegal = |rule, reason: &str| Refusal::Illegal { rule, reason: reason.into() };
    Ok(match action {
        Action::Ally | Action::Unally => {
            Entry::Alliance(pairs(state, action == Action::Ally).choose(form)?, action == Action::Ally)
        }
        Action::Split => {
            let unmerged = || illegal("V6", "that square is not one of several in a battle");
            let at = form.choose(
                Choice::new("the square", splittable(state).map(|(_, at)| at))
                    .hint(&hint)
                    .otherwise(&|_| Err(unmerged())),
            )?;
            Entry::Split(splittable(state).find(|(_, square)| *square == at).ok_or_else(unmerged)?.0, at)
        }
        Action::Absent => {
            let (player, mut standing) = (form.choose(Choice::new("the player", state.living()))?, Vec::new());
            let left = |named: &[SectionId]| {
                state
                    .pins_of(player)
                    .filter(|at| !named.contains(at) && state.may_fortify(world, player, *at).is_ok())
                    .collect::<Vec<_>>()
            };
            while let Some(at) =
                form.maybe("no more", Choice::new("a square to fortify while away", left(&standing)).hint(&hint))?
            {
                standing.push(at);
            }
            Entry::Absence(player, Some(standing))
        }
        Action::Present => Entry::Absence(
            form.choose(
                Choice::new("the player", absentees(state))
                    .otherwise(&|_| Err(illegal("V2", "that player is not absent"))),
            )?,
            None,
        ),
        Action::Join if has_room(state, world) => Entry::Join(form.newcomer()?),
        Action::Join => return Err(illegal("V2", "no edge square is free for a newcomer").into()),
    })
}
