//! The keys of the map and setup files that both tile campaigns have.

mod guide;
mod rosters;

pub use guide::guide;

use super::{
    Board, TileGame, Variant,
    armies::{ARMIES, Army},
    empires::{Empires, Options, Realm, Special, Tile},
    results::MOST_POINTS,
    tables,
};
use crate::{
    document::{Node, Table},
    rules::{
        armies::{Match, identify, near_miss_warning},
        prelude::*,
    },
};
use std::{collections::BTreeMap, num::NonZeroU32};

const USUAL: Options = Options { points: 2000, seasons: 4, turns_per_season: NonZeroU32::new(3).unwrap() };
const MOST_SEASONS: u32 = 40;
const MOST_TURNS_A_SEASON: u32 = MOST_TURNS / MOST_SEASONS;
const NO_BUILDING_SITE: &str = "nothing can be built on a special tile (P2)";

pub fn read_tile<V: Variant>(section: &Table) -> Tile {
    section.require("hex", "its coordinates, as in hex = [1, -2]");
    let mut tile = Tile {
        building: section.get("building").and_then(|node| node.one_of(V::BUILDINGS, Terms::id)),
        ..Tile::default()
    };
    if V::HAS_SPECIAL_TILES {
        tile.special = section.get("special").and_then(|node| node.one_of(Special::ALL, Special::id));
        tile.defence_lines = section.flag("defence_lines").unwrap_or(false);
    }
    if tile.special.is_some() && tile.building.is_some() {
        section.error(NO_BUILDING_SITE);
    }
    tile
}

pub fn read<V: Variant>(setup: &Setup, tiles: PerSection<Tile>) -> Option<Opening<TileGame<V>>> {
    let options = read_options(setup);
    let mut empires = Empires {
        options,
        last_battle: 0,
        last_effect: 0,
        clashed: Vec::new(),
        declined: Vec::new(),
        deferred: Vec::new(),
        realms: setup.factions().map(|(faction, _)| (faction, Realm::default())).collect(),
        tiles,
        armies: BTreeMap::new(),
        battles: BTreeMap::new(),
    };
    for (faction, table) in setup.factions() {
        read_land(setup, faction, table, &mut empires);
        read_armies::<V>(setup, faction, table, &mut empires);
        rosters::read::<V>(setup, faction, table, &mut empires);
    }
    read_buildings::<V>(setup, &mut empires);
    read_relations(setup, "alliances", Relation::Ally, &mut empires);
    let (tables, own) = (tables::read_all::<V>(setup), V::set_up(setup, &mut empires));
    let (tables, (data, own)) = (tables?, own?);
    Some(Opening {
        board: Board { tables, data, unplaced: tables::Unplaced::Waits },
        state: TileGame { empires, own, agenda: Vec::new() },
        turn: setup.turn.unwrap_or(0),
        last_turn: Some(options.last_turn()),
        phase: if setup.turn.is_some() { V::FIRST } else { V::SET_UP },
    })
}

fn read_options(setup: &Setup) -> Options {
    let number = |key, most| setup.option(key).and_then(|node| node.number(1..=most));
    let options = Options {
        points: number("points", MOST_POINTS).unwrap_or(USUAL.points),
        seasons: number("seasons", MOST_SEASONS).unwrap_or(USUAL.seasons),
        turns_per_season: number("turns_per_season", MOST_TURNS_A_SEASON)
            .and_then(NonZeroU32::new)
            .unwrap_or(USUAL.turns_per_season),
    };
    if let Some(node) = setup.file.get("turn").filter(|_| setup.turn > Some(options.last_turn())) {
        node.error(format!("the campaign has only {} turns", options.last_turn()));
    }
    options
}

fn read_buildings<V: Variant>(setup: &Setup, empires: &mut Empires) {
    for (at, node) in setup.file.get("buildings").map(|node| node.entries()).unwrap_or_default() {
        match setup.names.map.find(at).map(|at| (at, node.one_of(V::BUILDINGS, Terms::id))) {
            Ok((at, _)) if empires.tiles[at].special.is_some() => node.error(NO_BUILDING_SITE),
            Ok((at, building)) => empires.tiles[at].building = building,
            Err(fault) => node.error(fault),
        }
    }
}

pub fn read_relations(setup: &Setup, key: &'static str, relation: Relation, empires: &mut Empires) {
    for pair in setup.file.items(key).into_iter().filter_map(|node| setup.pair(node)) {
        empires.relate::<()>(pair, relation);
    }
}

/// Reads each faction's `army`, under its usual name if it is one of `known`.
pub fn read_races(setup: &Setup, known: &[(&str, &str)], empires: &mut Empires) {
    for (faction, node) in setup.factions().filter_map(|(faction, table)| Some((faction, table.get("army")?))) {
        empires.realm_mut(faction).race = node.name().map(|name| match identify(&name, known.iter().copied()) {
            Match::Is(race) => race.into(),
            Match::Near(race) => {
                node.warn(near_miss_warning(&name, race));
                name
            }
            Match::Other => name,
        });
    }
}

fn read_land(setup: &Setup, faction: FactionId, table: &Table, empires: &mut Empires) {
    let capital = if setup.turn.is_some() {
        table.require("capital", "capital = 5, since `turn` takes a campaign over")
    } else {
        table.get("capital")
    };
    let placed = |node| Some((node, setup.section(node)?));
    let capital = capital.and_then(placed);
    empires.realm_mut(faction).capital = capital.map(|(_, at)| at);
    for (node, at) in table.items("tiles").into_iter().filter_map(placed).chain(capital) {
        match empires.tiles[at].owner.replace(faction) {
            Some(other) if other != faction => {
                node.error(say!(setup.names, "{} has {} already; a tile has one owner (T1)", other, at))
            }
            _ if setup.turn.is_none() && empires.tiles[at].special.is_some() => {
                node.error("nobody starts with a special tile (P1)")
            }
            _ => {}
        }
    }
}

fn read_armies<V: Variant>(setup: &Setup, faction: FactionId, table: &Table, empires: &mut Empires) {
    empires.armies.extend((1..=ARMIES).map(|number| (faction.piece(number), Army::default())));
    for (number, node) in (1..).zip(table.items("armies")) {
        if setup.turn.is_none() {
            node.error("armies are placed as the season begins; to take a campaign over, give `turn` too");
        } else if number > V::MOST_ARMIES {
            node.error("this is one army too many");
        } else if let Some(army) = read_army(setup, node) {
            empires.armies.insert(faction.piece(number), army);
        }
    }
}

/// `13`, `{ at = 13, built = true }`, or `{}` for one that is off the map.
fn read_army(setup: &Setup, node: Node) -> Option<Army> {
    if !node.is_table() {
        return Some(Army { at: Some(setup.section(node)?), ..Army::default() });
    }
    node.table(|keys| {
        let built = keys.flag("built").unwrap_or(false);
        Some(Army { at: keys.get("at").and_then(|at| setup.section(at)), built, ..Army::default() })
    })
}
