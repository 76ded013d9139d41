//! Vogen as front ends see it.

mod json;
mod pages;
mod panes;

pub use json::json;
pub use pages::page;
pub use panes::{orders, panes};

use super::{Vogen, World, battles::Battle};
use crate::{rules::prelude::*, text::count};

/// `placer` is who would place a pin there, if anyone.
pub fn square_hint(state: &Vogen, world: World, at: SectionId, placer: Option<FactionId>) -> String {
    let (location, pins, dots) = (&world.board.locations[at], &state.squares[at].pins, state.dots(world.board, at));
    let against = placer.zip(state.holder(at)).filter(|(placer, holder)| placer != holder).map(<[FactionId; 2]>::from);
    let words = [
        Some(if pins.is_empty() { "empty".into() } else { pins.name(world.names) }),
        against.filter(|&pair| state.allied(pair)).map(|_| "ends the alliance".into()),
        against.and_then(|pair| state.battle_between(&pair)).map(|battle| format!("joins battle {battle}")),
        (world.vp(at) > 0).then(|| format!("{} VP", world.vp(at))),
        (dots > 0).then(|| count(dots.into(), "dot")),
        world.place(at).mission.clone().or_else(|| location.mission.clone()),
    ];
    words.into_iter().flatten().join("; ")
}

/// How long a battle has been open.
fn age(state: &Vogen, world: World, battle: &Battle) -> String {
    match battle.age(world.turn) {
        0 => "new".into(),
        age => count(age as usize, "turn") + if battle.is_stale(state, world.turn) { ", stale" } else { " old" },
    }
}
