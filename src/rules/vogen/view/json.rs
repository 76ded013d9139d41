//! Vogen's keys of `show --json`. Scripts rely on them: add, but never rename.

use crate::rules::{
    prelude::*,
    vogen::{Vogen, World, battles::Battle},
};
use serde_json::{Map, Value as Json, json};

pub fn json(state: &Vogen, world: World) -> Json {
    let names = world.names;
    let squares = world.map.ids().map(|at| (at.name(names), square(state, world, at)));
    let factions = state.players.keys().map(|&id| (names.faction(id).id.clone(), player(state, world, id)));
    let battles = state.battles.iter().map(|(number, fight)| (number.to_string(), battle(state, world, fight)));
    json!({
        "order": state.order,
        "squares": Map::from_iter(squares),
        "factions": Map::from_iter(factions),
        "battles": Map::from_iter(battles),
    })
}

fn square(state: &Vogen, world: World, at: SectionId) -> Json {
    json!({
        "owner": state.holder(at),
        "pins": state.squares[at].pins,
        "dots": state.dots(world.board, at),
        "vp": world.board.locations[at].vp,
    })
}

fn player(state: &Vogen, world: World, id: FactionId) -> Json {
    let (faction, player) = (world.names.faction(id), &state.players[&id]);
    json!({
        "name": faction.name,
        "tag": faction.tag,
        "army": player.army,
        "score": state.score(world.board, id),
        "allies": player.allies,
        "out": player.out,

        "can_place": state.placements(world.map, id),
    })
}

fn battle(state: &Vogen, world: World, battle: &Battle) -> Json {
    let ([defender, attacker], location) = (battle.sides(state), &world.board.locations[battle.ground()]);
    json!({
        "squares": battle.squares,
        "defender": defender,
        "attacker": attacker,
        "points": battle.size.map(|size| size.points),
        "apocalypse": battle.size.is_some_and(|size| size.apocalypse),
        "armoury": battle.armoury(state, world.board),
        "mission": location.mission,
        "rule": location.rule,
        "assassins": location.assassins,
        "age": battle.age(world.turn),
        "stale": battle.is_stale(world.turn),
        "at_risk": battle.at_risk(state),
    })
}
