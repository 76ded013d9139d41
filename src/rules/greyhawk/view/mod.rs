//! Greyhawk as front ends see it.

mod json;
mod pages;
mod panes;

pub use json::json;
pub use pages::page;
pub use panes::{orders, panes};

use super::{Greyhawk, Phase, World, invasion::Invasion};
use crate::rules::prelude::*;

pub fn land_hint(state: &Greyhawk, world: World, at: SectionId) -> String {
    let (land, capital) = (state.lands[at], if state.seat_of(at).is_some() { ", a Capital" } else { "" });
    land.owner.map_or("neutral".into(), |owner| {
        format!("{}{capital}: troops {}, bank {}", owner.name(world.names), land.troops, land.bank)
    })
}

fn status(world: World, invasion: &Invasion) -> String {
    match &invasion.report {
        Some(report) => report.words(world.names),
        None if !invasion.engaged => "waits".into(),
        None if invasion.put_off || world.phase != Phase::Combat => "postponed".into(),
        None => "to play".into(),
    }
}
