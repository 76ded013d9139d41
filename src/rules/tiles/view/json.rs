//! The tile campaigns' keys of `show --json`. Scripts rely on them: add, but never rename.

use super::super::{
    TileGame, Variant, World, effects::Foe, empires::Realm, results::Verdict, roster::Fate, war::Battle,
};
use crate::engine::{FactionId, Viewer};
use serde_json::{Map, Value as Json, json};

pub fn json<V: Variant>(game: &TileGame<V>, world: World<V>, viewer: Viewer) -> Json {
    let (empires, names) = (&game.empires, world.names);
    let tiles = empires.tiles.iter().map(|(at, tile)| {
        (world.map[at].id.clone(), json!({ "owner": tile.owner, "building": tile.building, "special": tile.special, "defence_lines": tile.defence_lines }))
    });
    let armies = empires.armies.iter().map(|(&id, army)| {
        let units: Vec<&str> = empires.units_of(id).map(|unit| unit.name.as_str()).collect();
        let commander = empires.commander(id).map(|(_, hero)| &hero.name);
        (names.piece_id(id), json!({ "at": army.at, "built": army.built, "driven_back": army.driven_back, "commander": commander, "units": units }))
    });
    let factions =
        empires.realms.iter().map(|(&id, realm)| (names.faction(id).id.clone(), faction(game, world, id, realm)));
    let mut json = json!({
        "season": empires.options.season(world.turn),
        "tiles": Map::from_iter(tiles),
        "factions": Map::from_iter(factions),
        "armies": Map::from_iter(armies),
        "battles": Map::from_iter(empires.battles.iter().map(|(number, fight)| (number.to_string(), battle(world, fight)))),
    });
    V::json(game, world, viewer, &mut json);
    json
}

fn faction<V: Variant>(game: &TileGame<V>, world: World<V>, id: FactionId, realm: &Realm) -> Json {
    let names = world.names;
    let commanders = (1..).zip(&realm.heroes).map(|(number, hero): (u8, _)| {
        let held_by = if let Some(Fate::HeldBy(captor)) = hero.fate { Some(captor) } else { None };
        let dead = hero.fate == Some(Fate::Dead);
        (number.to_string(), json!({ "name": hero.name, "army": id.piece(hero.army), "wargear": hero.wargear, "dead": dead, "held_by": held_by }))
    });
    let effects = realm.effects.iter().map(|effect| {
        let against = effect.against.as_ref().map(|foe| match foe {
            Foe::Player(player) => json!(player),
            Foe::Race(race) => json!(race),
        });
        let on = game.empires.holder_name(names, id, &effect.holder);
        json!({ "on": on, "effect": effect.gift.words(), "until": effect.until, "against": against, "from": effect.from })
    });
    json!({
        "name": names.faction(id).name, "tag": names.faction(id).tag, "army": realm.race, "score": game.empires.size(id), "capital": realm.capital,
        "allies": realm.allies, "enemies": realm.enemies, "out": realm.out,
        "commanders": Map::from_iter(commanders), "relics": realm.relics, "effects": effects.collect::<Vec<_>>(),
    })
}

fn battle<V: Variant>(world: World<V>, battle: &Battle) -> Json {
    let keys = battle.sides.iter().map(|&army| world.names.piece_id(army)).chain(["garrison".into()]);
    let sheets = battle.sheet.iter().flat_map(|sheet| &sheet.sides);
    let sides = keys
        .zip(sheets)
        .map(|(key, side)| (key, json!({ "points": side.points, "fields": side.compulsory, "rules": side.rules })));
    let facts =
        battle.sheet.iter().flat_map(|sheet| &sheet.facts).map(|(label, text)| (label.to_lowercase(), json!(text)));
    let result = battle.report.as_ref().map(|report| match report.verdict {
        _ if report.forfeit => "forfeit",
        Verdict::Winner | Verdict::Garrison => "win",
        Verdict::Draw => "draw",
        Verdict::Unplayed => "unplayed",
    });
    json!({
        "at": battle.at, "armies": battle.sides, "size": battle.size, "sides": Map::from_iter(sides), "notes": Map::from_iter(facts),
        "result": result, "winner": battle.report.as_ref().and_then(|report| report.winner),
    })
}
