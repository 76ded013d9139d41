//! Nordland's keys of `show --json`. Scripts rely on them: add, but never rename.

use super::{known_order, listed_battles};
use crate::rules::{
    nordland::{
        Nordland, World,
        battles::Battle,
        sheet::{Sheet, Side},
    },
    prelude::*,
};
use serde_json::{Map, Value as Json, json};

pub fn json(state: &Nordland, world: World, viewer: Viewer) -> Json {
    let names = world.names;
    let sections = state
        .sections
        .iter()
        .map(|(at, land)| (world.map[at].id.clone(), json!({ "owner": land.owner, "razed": land.razed })));
    let factions = state.realms.iter().zip(state.tallies(world)).map(|((&faction, realm), tally)| {
        let faction = names.faction(faction);
        let fields = json!({
            "score": tally.score, "allowance": tally.allowance, "allies": realm.allies, "betrayed_by": realm.betrayed_by, "out": realm.out,
            "name": faction.name, "tag": faction.tag, "army": realm.army, "hq": realm.hq,
        });
        (faction.id.clone(), fields)
    });
    let banners = state.banners.iter().map(|(&id, banner)| {
        (
            names.piece_id(id),
            json!({ "status": banner.place.status(), "at": banner.at(), "fortified": banner.fortified }),
        )
    });
    let orders = state
        .banners
        .keys()
        .filter_map(|&id| Some((names.piece_id(id), known_order(state, world, viewer, id)?.words(names).into())));
    let battles =
        listed_battles(state, world).map(|(at, fight, sheet)| (world.map[at].id.clone(), battle(world, fight, sheet)));
    json!({
        "sections": Map::from_iter(sections),
        "factions": Map::from_iter(factions),
        "banners": Map::from_iter(banners),
        "orders": Map::from_iter(orders),
        "battles": Map::from_iter(battles),
    })
}

fn battle(world: World, battle: &Battle, sheet: &Sheet) -> Json {
    let result = battle.outcome.map(|outcome| match outcome {
        Outcome::Won { by, .. } => by.map_or("win", Terms::id),
        Outcome::Drawn => "draw",
        Outcome::Postponed => "postponed",
    });
    let sides = sheet.sides.iter().map(|each| (world.names.piece_id(each.banner), side(each)));
    json!({
        "defender": battle.defender, "scenario": sheet.scenario, "sides": Map::from_iter(sides),
        "turn": sheet.turn, "result": result, "winner": battle.winner(),
    })
}

fn side(side: &Side) -> Json {
    json!({
        "points": side.points, "special": side.limits().special, "rare": side.limits().rare, "stavern": side.stavern_limits(),
        "obstacles": side.obstacles, "rerolls": side.rerolls, "picks_deployment": side.picks_deployment, "hatred": side.hatred,
    })
}
