//! Nordland as front ends see it.

mod hints;
mod json;
mod pages;
mod panes;

pub use hints::{banner_hint, section_hint, target_hint};
pub use json::json;
pub use pages::page;
pub use panes::{orders, panes};

use super::{Nordland, Phase, World, battles::Battle, sheet::Sheet};
use crate::rules::prelude::*;

/// This turn's battles from the battles phase on, and postponed ones throughout.
fn listed_battles<'a>(state: &'a Nordland, world: World) -> impl Iterator<Item = (SectionId, &'a Battle, &'a Sheet)> {
    let sheeted = state.battles.iter().filter_map(|(&at, battle)| Some((at, battle, battle.sheet.as_ref()?)));
    sheeted.filter(move |(_, _, sheet)| world.phase != Phase::Execute || sheet.turn < world.turn)
}
