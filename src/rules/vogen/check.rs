//! What must hold of any position, so that an edited save is refused before a rule trips on it.

use super::{
    Vogen, World,
    board::{Board, MOST_PRINTED_DOTS, MOST_VP, totals},
};
use crate::rules::prelude::*;
use std::collections::BTreeSet;

pub fn soundness(state: &Vogen, world: World) -> Result<(), String> {
    state.figures.check()?;
    let names = world.names;
    ensure(state.players.len() == names.factions.len(), || "a faction has no player".into())?;
    ensure(state.order.iter().copied().sorted().eq(state.living()), || {
        "the order of play must list each player who is in, once".into()
    })?;
    board(world.board)?;
    for at in world.map.ids() {
        ensure(adds_up(state, world.board, at), || say!(names, "the pins, dots or battles of {} do not add up", at))?;
    }
    state.battles.iter().try_for_each(|(&number, battle)| {
        let one_pair = battle.squares.iter().map(|&at| BTreeSet::from_iter(&state.squares[at].pins)).all_equal();
        ensure(one_pair && !battle.squares.is_empty() && number <= state.last_battle, || {
            format!("the squares or the number of battle {number} do not add up")
        })
    })
}

fn board(board: &Board) -> Result<(), String> {
    ensure(board.locations.iter().all(|(_, location)| location.vp <= MOST_VP), || {
        format!("a square is worth at most {MOST_VP} victory points")
    })?;
    let covered = totals(board.dice).all(|total| board.size_for(total).is_some());
    ensure(board.dice > 0 && covered, || "the table of sizes has a gap".into())
}

/// A square has at most two pins, of different players who are in. It is in one battle if it has two, and else in none.
fn adds_up(state: &Vogen, board: &Board, at: SectionId) -> bool {
    let pins = &state.squares[at].pins;
    let battles = state.battles.values().flat_map(|battle| &battle.squares).filter(|&&square| square == at).count();
    pins.len() <= 2
        && pins.iter().all_unique()
        && pins.iter().all(|pin| !state.players[pin].out)
        && battles == pins.len() / 2
        && state.dots(board, at) <= state.figures.most_dots.max(MOST_PRINTED_DOTS)
}
