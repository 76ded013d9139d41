//! What Badlands adds to the views of a tile campaign.

use super::{Badlands, Game, Phase, plans};
use crate::rules::tiles::prelude::*;
use serde_json::{Value as Json, json};

pub fn orders(game: &Game, world: World<Badlands>) -> Vec<OrderView> {
    let line = |subject: Subject| {
        let order = match plans::plan(game, subject) {
            Some(path) => Some(plans::words(path, world.names)),
            None => (world.phase > Phase::Moves).then(|| plans::words(&[], world.names)),
        };
        let note = if matches!(subject, Subject::Faction(_)) { "for its capital" } else { "" };
        OrderView::new(subject, order, note)
    };
    plans::subjects(game, world).filter(|_| world.phase >= Phase::Plans).map(line).collect()
}

pub fn routes(game: &Game, world: World<Badlands>) -> Vec<Route> {
    let route = |subject: Subject| {
        let (start, steps) = plans::route(game, world, subject)?;
        Some(Route { faction: subject.faction(), path: [&[start], steps].concat(), failed: false })
    };
    plans::subjects(game, world).filter(|_| world.phase <= Phase::Moves).filter_map(route).collect()
}

/// B9. A campaign can be ended at any time, so this must read as well in mid-play as in the closing report.
pub fn footnote(game: &Game, world: World<Badlands>) -> String {
    let song = |faction: &FactionId| {
        let song = game.own.songs.get(faction)?;
        Some(say!(world.names, "{}, in first place, has {song} as its theme song.", faction))
    };
    game.foremost(world).iter().filter_map(song).join(" ")
}

pub fn json(game: &Game, world: World<Badlands>, json: &mut Json) {
    let known = plans::subjects(game, world).filter_map(|subject| {
        let words = plans::words(plans::plan(game, subject)?, world.names);
        Some((subject.value().id(world.names), words.into()))
    });
    json["orders"] = Json::Object(known.collect());
    json["fastness"] = json!(game.own.fastness.map(|at| at.name(world.names)));
    for faction in world.names.faction_ids() {
        json["factions"][&world.names.faction(faction).id]["song"] = json!(game.own.songs.get(&faction));
    }
}
