//! Vogen's keys of `show --json`. Scripts rely on them: add, but never rename.

use crate::rules::{
    prelude::*,
    vogen::{Vogen, World, battles::Battle, house::ASSASSINS},
};
use serde_json::{Value as Json, json};

pub fn json(state: &Vogen, world: World) -> Json {
    let player = |id| json!({ "can_place": state.placements(world.names, id) });
    json!({
        "order": state.order,
        "squares": keyed(world.map.ids().map(|at| (at, square(state, world, at)))),
        "factions": keyed(world.names.faction_ids().map(|id| (id, player(id)))),
        "battles": keyed(state.battles.iter().map(|(number, fight)| (number, battle(state, world, fight)))),
    })
}

fn square(state: &Vogen, world: World, at: SectionId) -> Json {
    json!({
        "owner": state.holder(at),
        "pins": state.squares[at].pins,
        "dots": state.dots(world.board, at),
        "vp": world.vp(at),
    })
}

fn battle(state: &Vogen, world: World, battle: &Battle) -> Json {
    let [defender, attacker] = battle.sides(state);
    let brief = battle.brief(state, world);
    json!({
        "squares": battle.squares,
        "defender": defender,
        "attacker": attacker,
        "points": battle.size.map(|size| size.points),
        "apocalypse": battle.size.is_some_and(|size| size.apocalypse),
        "armoury": battle.advantages(state, world, &brief, defender).0,
        "mission": brief.mission,
        "rule": brief.rule,
        "assassins": brief.lends(attacker, ASSASSINS) || brief.lends(defender, ASSASSINS),
        "age": battle.age(world.turn),
        "stale": battle.is_stale(state, world.turn),
        "at_risk": battle.at_risk(state),
    })
}
