//! Nordland's keys of `show --json`. Scripts rely on them: add, but never rename.

use super::listed_battles;
use crate::rules::{
    nordland::{
        Nordland, World,
        battles::Battle,
        sheet::{Sheet, Side},
    },
    prelude::*,
};
use serde_json::{Value as Json, json};

pub fn json(state: &Nordland, world: World) -> Json {
    let sections = state.sections.iter().map(|(at, land)| (at, json!({ "owner": land.owner, "razed": land.razed })));
    let factions = state.realms.iter().zip(state.tallies(world)).map(|((id, realm), tally)| {
        (id, json!({ "allowance": tally.allowance, "betrayed_by": realm.betrayed_by, "hq": realm.hq }))
    });
    let banners = state.banners.iter().map(|(id, banner)| {
        (id, json!({ "status": banner.place.status(), "at": banner.at(), "fortified": banner.fortified }))
    });
    let orders = state.banners.iter().filter_map(|(id, banner)| Some((id, banner.order?.words(world.names).into())));
    json!({
        "sections": keyed(sections),
        "factions": keyed(factions),
        "banners": keyed(banners),
        "orders": keyed(orders),
        "battles": keyed(listed_battles(state, world).map(|(at, fight, sheet)| (at, battle(fight, sheet)))),
    })
}

fn battle(battle: &Battle, sheet: &Sheet) -> Json {
    let result = battle.outcome.map(|outcome| match outcome {
        Outcome::Won { by, .. } => by.map_or("win", Terms::id),
        Outcome::Drawn => "draw",
        Outcome::Postponed => "postponed",
    });
    let sides = sheet.sides.iter().map(|each| (each.banner, side(each)));
    json!({
        "defender": battle.defender, "scenario": sheet.mission.as_deref().unwrap_or(sheet.scenario.id()), "sides": keyed(sides),
        "turn": sheet.turn, "result": result, "winner": battle.winner(),
    })
}

fn side(side: &Side) -> Json {
    json!({
        "points": side.points, "special": side.limits().special, "rare": side.limits().rare, "stavern": side.stavern_limits(),
        "obstacles": side.obstacles, "rerolls": side.rerolls, "picks_deployment": side.picks_deployment, "hatred": side.hatred,
        "notes": side.notes,
    })
}
