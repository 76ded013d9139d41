//! The keys of the map and setup files that both tile campaigns have.

mod rosters;

use super::{Board, armies::Army, empires::Options, figures::Figures, results::MOST_POINTS, tables};
use crate::{
    document::{Node, Table},
    house::House,
    rules::{
        armies::{Match, identify, near_miss_warning},
        tiles::prelude::*,
    },
};
use std::collections::BTreeMap;

const MOST_SEASONS: u32 = 40;
const MOST_TURNS_A_SEASON: u32 = MOST_TURNS / MOST_SEASONS;
const NO_BUILDING_SITE: &str = "nothing can be built on a special tile (P2)";

pub const OPTIONS: OptionTable = OptionTable {
    saved_at: "/empires/options",
    sets_length: true,
    options: &[
        OptionSpec::new("points", "the usual points of a battle", OptionKind::Number(1..=MOST_POINTS, 2000)).main(),
        OptionSpec::new("seasons", "the number of seasons", OptionKind::Number(1..=MOST_SEASONS, 4)).main(),
        OptionSpec::new("turns_per_season", "the turns in a season", OptionKind::Number(1..=MOST_TURNS_A_SEASON, 3))
            .main()
            .called("season-length"),
    ],
};

pub const fn start_rule<V: Variant>() -> StartRule {
    StartRule { name: V::CAPITAL, rule: V::SET_UP_RULE, elbow_room: 4, ..StartRule::PLAIN }
}

pub fn features<V: Variant>() -> Vec<Feature> {
    let mut features = vec![word_feature("building", &["structure", "ruin"], V::BUILDINGS)];
    if V::HAS_SPECIAL_TILES {
        features.push(word_feature("special", &["special tile", "feature"], Special::ALL));
        features.push(Feature { key: "defence_lines", synonyms: &["defense lines"], holds: Holds::Flag });
    }
    features
}

pub fn check_tile(section: &Table, tile: &Tile) {
    section.require("hex", "its coordinates, as in hex = [1, -2]");
    if tile.special.is_some() && tile.building.is_some() {
        section.error(NO_BUILDING_SITE);
    }
}

pub fn read<V: Variant>(setup: &Setup, tiles: PerSection<Tile>) -> Option<Opening<TileGame<V>>> {
    let options: Options = setup.options(OPTIONS.options)?;
    if let Some(node) = setup.file.get("turn").filter(|_| setup.turn > Some(options.last_turn())) {
        node.error(format!("the campaign has only {} turns", options.last_turn()));
    }
    let mut empires = Empires {
        options,
        figures: setup.options(Figures::OPTIONS.options)?,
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
        board: Board { tables, data },
        state: TileGame { empires, own, agenda: Vec::new(), earned: Earned::default() },
        turn: setup.turn.unwrap_or(0),
        last_turn: Some(options.last_turn()),
        phase: if setup.turn.is_some() { V::FIRST } else { V::SET_UP },
    })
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

/// The usual name of a race that is among `known`. Any other stays as it is, with the one that may have been meant.
pub fn identify_race<V: Variant>(name: String, known: &[(&str, &str)], house: &House) -> (String, Option<String>) {
    let meant = match identify(&name, known.iter().copied()) {
        Match::Is(race) => return (race.into(), None),
        Match::Near(race) => Some(race.into()),
        Match::Other => house.army_meant((V::INFO.rule_book)(), &name),
    };
    (name, meant)
}

/// Reads each faction's `army`.
pub fn read_races<V: Variant>(setup: &Setup, known: &[(&str, &str)], empires: &mut Empires) {
    for (faction, node) in setup.factions().filter_map(|(faction, table)| Some((faction, table.get("army")?))) {
        let Some(name) = node.name() else { continue };
        let (race, meant) = identify_race::<V>(name, known, setup.house);
        if let Some(meant) = meant {
            node.warn(near_miss_warning(&race, &meant));
        }
        empires.realm_mut(faction).race = Some(race);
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
    empires.armies.extend((1..=empires.figures.armies).map(|number| (faction.piece(number), Army::default())));
    for (number, node) in (1..).zip(table.items("armies")) {
        if setup.turn.is_none() {
            node.error("armies are placed as the season begins; to take a campaign over, give `turn` too");
        } else if number > empires.figures.armies + V::EXTRA_ARMIES {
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
