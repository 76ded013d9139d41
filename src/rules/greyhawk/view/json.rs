//! Greyhawk's keys of `show --json`. Scripts rely on them: add, but never rename.

use crate::rules::{
    greyhawk::{
        Greyhawk, World,
        invasion::Invasion,
        reinforcements,
        roster::Unit,
        state::{Land, Stance},
    },
    prelude::*,
};
use serde_json::{Map, Value as Json, json};

pub fn json(state: &Greyhawk, world: World, viewer: Viewer) -> Json {
    let key = |id: FactionId| world.names.faction(id).id.clone();
    let lands = state.lands.iter().map(|(at, land)| (at.name(world.names), territory(land)));
    let factions = state.nations.keys().map(|&id| (key(id), nation(state, world, viewer, id)));
    let known = state.living().filter(|&id| viewer.sees(Audience::Only(id)));
    let orders = known.filter_map(|id| Some((key(id), orders(state, world, id)?.into())));
    let battles = state.invasions.iter().map(|(number, invasion)| (number.to_string(), battle(state, invasion)));
    json!({
        "territories": Map::from_iter(lands),
        "factions": Map::from_iter(factions),
        "orders": Map::from_iter(orders),
        "battles": Map::from_iter(battles),
    })
}

/// The nation's orders in this phase, if it has given any.
fn orders(state: &Greyhawk, world: World, id: FactionId) -> Option<String> {
    match (&state.nations[&id].plan, &state.raises(id)[..]) {
        (Some(plan), _) => Some(plan.commands(world.names)),
        (None, []) => None,
        (None, raises) => Some(reinforcements::commands(raises, world.names)),
    }
}

fn territory(land: &Land) -> Json {
    json!({ "owner": land.owner, "troops": land.troops, "bank": land.bank })
}

fn nation(state: &Greyhawk, world: World, viewer: Viewer, id: FactionId) -> Json {
    let (faction, nation) = (world.names.faction(id), &state.nations[&id]);
    json!({
        "name": faction.name,
        "tag": faction.tag,
        "army": nation.army,
        "score": state.lands_of(id).count(),
        "capital": nation.capital,
        "allies": nation.related(Stance::Friendly),
        "foes": nation.related(Stance::Foe),
        "fought": nation.fought,
        "out": nation.out,
        "troops": state.troops_of(id),
        "banks": state.banks_of(id),
        "books": state.books(id),
        "card_count": nation.cards.len(),
        "cards": viewer.sees(Audience::Only(id)).then_some(&nation.cards),
        "units": nation.units.iter().map(unit).collect_vec(),
    })
}

fn unit(unit: &Unit) -> Json {
    json!({ "name": unit.name, "at": unit.at, "experience": unit.experience, "abilities": unit.abilities })
}

fn battle(state: &Greyhawk, invasion: &Invasion) -> Json {
    let (land, report) = (state.lands[invasion.target], invasion.report.as_ref());
    json!({
        "at": invasion.target,
        "from": invasion.from,
        "invader": invasion.invader,
        "defender": land.owner,
        "invader_points": invasion.troops,
        "defender_points": invasion.defenders(state),
        "waiting": !invasion.engaged,
        "cards": invasion.cards.iter().map(|(_, card)| card).collect_vec(),
        "result": report.map(|report| if report.forfeit { "forfeit" } else { report.verdict.id() }),
        "winner": report.and_then(|report| report.winner),
    })
}
