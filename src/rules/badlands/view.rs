//! What Badlands adds to the views of a tile campaign.

use super::{Badlands, Game, Phase, plans};
use crate::{
    engine::{FactionId, Named, Route, Subject, Viewer, say},
    rules::tiles::{Variant, World},
};
use itertools::Itertools;
use serde_json::{Value as Json, json};

pub fn routes(game: &Game, world: World<Badlands>, viewer: Viewer) -> Vec<Route> {
    let route = |subject: Subject| {
        let steps = plans::known(game, world, viewer, subject).filter(|steps| !steps.is_empty())?;
        let start = match subject {
            Subject::Piece(army) => game.empires.at(army),
            Subject::Faction(faction) => game.empires.realms[&faction].capital,
        };
        Some(Route { faction: subject.faction(), path: [&[start?], steps].concat(), failed: false })
    };
    plans::subjects(game).filter(|_| world.phase <= Phase::Moves).filter_map(route).collect()
}

pub fn footnote(game: &Game, world: World<Badlands>) -> String {
    let leaders = game.empires.living().max_set_by_key(|&faction| Badlands::standing(game, faction));
    let song = |faction: &FactionId| {
        game.own.songs.get(faction).map(|song| say!(world.names, "The victory song of {} is {song}.", faction))
    };
    leaders.iter().filter_map(song).join(" ")
}

pub fn json(game: &Game, world: World<Badlands>, viewer: Viewer, json: &mut Json) {
    let known = plans::subjects(game).filter_map(|subject| {
        let words = plans::words(plans::known(game, world, viewer, subject)?, world.names);
        Some((crate::engine::Pick::value(&subject).id(world.names), words.into()))
    });
    json["orders"] = Json::Object(known.collect());
    json["fastness"] = json!(game.own.fastness.map(|at| at.name(world.names)));
    for faction in world.names.faction_ids() {
        json["factions"][&world.names.faction(faction).id]["song"] = json!(game.own.songs.get(&faction));
    }
}
