//! What the organizer enters between goes: alliances, splits, absences and newcomers.

use super::{Entry, Vogen, World, view};
use crate::rules::{pairs::Pairs, prelude::*};

terms! {
    pub enum Action {
        Ally => Term::new("ally", "make an alliance").key('a'),
        Unally => Term::new("unally", "end an alliance").key('e'),
        Split => Term::new("split", "make one square of a merged battle a battle of its own").key('x'),
        Absent => Term::new("absent", "a player who is away passes, or fortifies by a standing order").key('b'),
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
    match action {
        Action::Ally | Action::Unally => {
            let allied = action == Action::Ally;
            Ok(Entry::Alliance { pair: pairs(state, allied).choose(form)?, allied })
        }
        Action::Split => split(state, world, form),
        Action::Absent => absence(state, world, form),
        Action::Present => {
            let present = |_: &FactionId| {
                Err(illegal("V2", "that player is not absent; if it is `away` with a stand-in, `back` ends that"))
            };
            form.choose(Choice::new("the player", absentees(state)).otherwise(&present)).map(Entry::Back)
        }
        Action::Join if has_room(state, world) => form.newcomer().map(Entry::Join),
        Action::Join => Err(illegal("V2", "no edge square is free for a newcomer").into()),
    }
}

fn illegal(rule: &'static str, reason: &str) -> Refusal {
    Refusal::Illegal { rule, reason: reason.into() }
}

fn split(state: &Vogen, world: World, form: &mut Form) -> Result<Entry, Halt> {
    let hint = |&at: &SectionId| view::square_hint(state, world, at, None);
    let unmerged = || illegal("V6", "that square is not one of several in a battle");
    let squares = splittable(state).map(|(_, at)| at);
    let at = form.choose(Choice::new("the square", squares).hint(&hint).otherwise(&|_| Err(unmerged())))?;
    let (battle, _) = splittable(state).find(|(_, square)| *square == at).ok_or_else(unmerged)?;
    Ok(Entry::Split { battle, at })
}

fn absence(state: &Vogen, world: World, form: &mut Form) -> Result<Entry, Halt> {
    let hint = |&at: &SectionId| view::square_hint(state, world, at, None);
    let player = form.choose(Choice::new("the player", state.living()))?;
    let mut standing = Vec::new();
    loop {
        let left = state.fortifiable(world, player).filter(|at| !standing.contains(at));
        match form.maybe("no more", Choice::new("a square to fortify while away", left).hint(&hint))? {
            Some(at) => standing.push(at),
            None => return Ok(Entry::Absent { player, standing }),
        }
    }
}
