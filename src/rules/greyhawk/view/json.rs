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
use serde_json::{Value as Json, json};

pub fn json(state: &Greyhawk, world: World) -> Json {
    json!({
        "territories": keyed(state.lands.iter().map(|(at, land)| (at, territory(land)))),
        "factions": keyed(world.names.faction_ids().map(|id| (id, nation(state, world, id)))),
        "orders": keyed(state.living().filter_map(|id| Some((id, orders(state, world, id)?.into())))),
        "battles": keyed(state.invasions.iter().map(|(number, invasion)| (number, battle(state, invasion)))),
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

fn nation(state: &Greyhawk, world: World, id: FactionId) -> Json {
    let nation = &state.nations[&id];
    json!({
        "capital": nation.capital,
        "foes": nation.related(Stance::Foe),
        "fought": nation.fought,
        "troops": state.troops_of(id),
        "banks": state.banks_of(id),
        "books": state.books(id),
        "card_count": nation.cards.len(),
        "cards": world.knows(id).then_some(&nation.cards),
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
