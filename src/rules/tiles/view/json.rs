//! The tile campaigns' keys of `show --json`. Scripts rely on them: add, but never rename.

use crate::rules::tiles::{
    effects::Foe,
    prelude::*,
    roster::{Fate, Hero},
};
use serde_json::{Map, Value as Json, json};

pub fn json<V: Variant>(game: &TileGame<V>, world: World<V>) -> Json {
    let (empires, names) = (&game.empires, world.names);
    let mut json = json!({
        "season": empires.options.season(world.turn),
        "tiles": keyed(empires.tiles.iter().map(|(at, &it)| (at, tile(it)))),
        "factions": keyed(names.faction_ids().map(|id| (id, faction(empires, names, id)))),
        "armies": keyed(empires.armies.keys().map(|&id| (id, army(empires, id)))),
        "battles": keyed(empires.battles.iter().map(|(number, it)| (number, battle(names, it)))),
    });
    V::json(game, world, &mut json);
    json
}

fn tile(Tile { owner, building, special, defence_lines }: Tile) -> Json {
    json!({ "owner": owner, "building": building, "special": special, "defence_lines": defence_lines })
}

fn army(empires: &Empires, id: PieceId) -> Json {
    let army = empires.armies[&id];
    json!({
        "at": army.at,
        "built": army.built,
        "driven_back": army.driven_back,
        "commander": empires.commander(id).map(|(_, hero)| &hero.name),
        "units": Vec::from_iter(empires.units_of(id).map(|unit| &unit.name)),
    })
}

fn faction(empires: &Empires, names: &Names, id: FactionId) -> Json {
    let realm = &empires.realms[&id];
    let commanders = realm.heroes.iter().enumerate().map(|(index, hero)| (index + 1, commander(id, hero)));
    json!({
        "capital": realm.capital,
        "enemies": realm.enemies,
        "commanders": keyed(commanders),
        "relics": realm.relics,
        "effects": Vec::from_iter(realm.effects.iter().map(|it| effect(empires, names, id, it))),
    })
}

fn commander(faction: FactionId, hero: &Hero) -> Json {
    json!({
        "name": hero.name,
        "army": faction.piece(hero.army),
        "wargear": hero.wargear,
        "dead": hero.fate == Some(Fate::Dead),
        "held_by": hero.captor(),
    })
}

fn effect(empires: &Empires, names: &Names, faction: FactionId, effect: &Effect) -> Json {
    let against = effect.against.as_ref().map(|foe| match foe {
        Foe::Player(player) => json!(player),
        Foe::Race(race) => json!(race),
    });
    json!({
        "on": empires.holder_name(names, faction, &effect.holder),
        "effect": effect.kind.words(),
        "until": effect.until,
        "against": against,
        "from": effect.from,
    })
}

fn battle(names: &Names, battle: &Battle) -> Json {
    let keys = battle.sides.iter().map(|&army| names.piece_id(army)).chain(["garrison".into()]);
    let sides = keys
        .zip(battle.columns())
        .map(|(key, side)| (key, json!({ "points": side.points, "fields": side.compulsory, "rules": side.rules })));
    let facts =
        battle.sheet.iter().flat_map(|sheet| &sheet.facts).map(|(label, text)| (label.to_lowercase(), json!(text)));
    let result = battle.report.as_ref().map(|report| match report.verdict {
        _ if report.forfeit => "forfeit",
        Verdict::Winner | Verdict::Garrison => "win",
        Verdict::Draw => "draw",
        Verdict::Postpone | Verdict::CallOff => "unplayed",
    });
    json!({
        "at": battle.at,
        "armies": battle.sides,
        "size": battle.size,
        "sides": Map::from_iter(sides),
        "notes": Map::from_iter(facts),
        "result": result,
        "winner": battle.winner(),
    })
}
