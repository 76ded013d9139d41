//! Vogen's keys of the map, setup and table files, and its guided set-up.

use super::{
    Phase, Vogen, battles,
    state::{Board, Location, MOST_DOTS, Player, Scoring, Size},
};
use crate::{
    document::{Node, Table},
    engine::{Choice, Draft, Form, Halt, MOST_FACTIONS, MOST_TURNS, Opening, Refusal, Setup, Terms, say},
    map::PerSection,
    rules::rows::Coverage,
};
use std::collections::BTreeMap;

pub const SIZES: &str = include_str!("sizes.toml");
pub const MOST_VP: u32 = 1000;
const MOST_POINTS: u32 = 100_000;

pub fn read_location(section: &Table) -> Location {
    Location {
        vp: section.number("vp", 0..=MOST_VP).unwrap_or(0),
        dots: section.number("dots", 0..=MOST_DOTS).unwrap_or(0),
        rule: section.get("rule").and_then(|node| node.prose()),
        mission: section.get("mission").and_then(|node| node.name()),
        assassins: section.flag("assassins").unwrap_or(false),
    }
}

fn read_size(keys: &Table, points: Option<Node>) -> Option<Size> {
    let apocalypse = keys.flag("apocalypse").unwrap_or(false);
    Some(Size { points: points?.number(1..=MOST_POINTS)?, apocalypse })
}

fn read_sizes(file: &Table, locations: PerSection<Location>) -> Option<Board> {
    file.get("name").and_then(|node| node.name());
    let (house, node, rows) =
        (file.flag("house").unwrap_or(false), file.require("dice", "dice = 2, the number of D6"), file.items("row"));
    let dice: u8 = node?.number(1..=6)?;
    let mut coverage = Coverage::new((u16::from(dice)..=u16::from(dice) * 6).collect());
    let sizes: Vec<_> = rows
        .iter()
        .map(|node| node.table(|row| coverage.read(row).zip(read_size(row, row.require("points", "points = 1500")))))
        .collect();
    coverage.finish(node?)?;
    Some(Board { dice, house, sizes: sizes.into_iter().collect::<Option<_>>()?, locations })
}

pub fn read(setup: &Setup, locations: PerSection<Location>) -> Option<Opening<Vogen>> {
    let map = &setup.names.map;
    let mut state = Vogen {
        scoring: setup
            .option("scoring")
            .and_then(|node| node.one_of(Scoring::ALL, Scoring::id))
            .unwrap_or(Scoring::Held),
        expand_from_contested: setup.option("expand_from_contested").and_then(|node| node.flag()).unwrap_or(true),
        last_battle: 0,
        order: setup.names.faction_ids().collect(),
        first_went_out: false,
        players: BTreeMap::new(),
        squares: PerSection::new(map),
        battles: BTreeMap::new(),
    };
    let sections =
        |table: &Table, key| table.items(key).into_iter().filter_map(|node| setup.section(node)).collect::<Vec<_>>();
    for (id, table) in setup.factions() {
        for (node, at) in table.items("squares").into_iter().filter_map(|node| Some((node, setup.section(node)?))) {
            match state.holder(at) {
                Some(other) => node.error(say!(
                    setup.names,
                    "{} has a pin in {} already; list an attacker under `contests`",
                    other,
                    at
                )),
                None => state.squares[at].pins.push(id),
            }
        }
        let standing = sections(table, "standing");
        if let Some(node) = table.get("standing").filter(|_| standing.iter().any(|&at| state.holder(at) != Some(id))) {
            node.warn("a standing order for a square that the player does not hold is passed over");
        }
        if let Some(node) = table.get("score").filter(|_| state.scoring == Scoring::Held) {
            node.warn("with scoring = \"held\" only the squares count, so this score is not used");
        }
        let player = Player {
            army: table.get("army").and_then(|node| node.name()),
            arrived: state.pins_of(id).next().is_some(),
            absence: table.flag("absent").unwrap_or(!standing.is_empty()).then_some(standing),
            banked: table.number("score", 0..=1_000_000).unwrap_or(0),
            claimed: sections(table, "claimed").into_iter().collect(),
            ..Player::default()
        };
        state.players.insert(id, player);
    }
    for (at, node) in setup.file.get("dots").map(|node| node.entries()).unwrap_or_default() {
        match map.find(at) {
            Ok(at) if state.holder(at).is_none() => node.error("built dots go with a pin, and this square has none"),
            Ok(at) => state.squares[at].dots = node.number(0..=MOST_DOTS - locations[at].dots).unwrap_or(0),
            Err(fault) => node.error(fault),
        }
    }
    for pair in setup.file.items("alliances").into_iter().filter_map(|node| setup.pair(node)) {
        state.set_alliance(pair, true);
    }
    let tables = setup.file.get("tables").and_then(|node| node.open());
    let board =
        setup.table(tables.as_ref().and_then(|tables| tables.get("sizes")), SIZES, |file| read_sizes(file, locations));
    tables.inspect(|tables| tables.close(setup.file));
    for node in setup.file.items("contests") {
        node.table(|keys| read_contest(setup, keys, &mut state));
    }
    let waiting = state.players.values().filter(|player| !player.arrived).count();
    if map.ids().len() > 0 && waiting > state.free_edges(map).len() {
        setup
            .file
            .error(format!("{waiting} players need a starting square, but too few free ones have `edge = true` (V2)"));
    }
    let board = board?;
    // What is held at the start has been claimed; in mid-play it is part of `score` already.
    for at in map.ids() {
        if let Some(holder) = state.holder(at).filter(|_| setup.turn.is_some() && state.scoring == Scoring::FirstClaim)
        {
            state.player_mut(holder).claimed.insert(at);
        }
        state.claim(&board, at);
    }
    Some(Opening {
        board,
        state,
        turn: setup.turn.unwrap_or(0),
        last_turn: None,
        phase: if setup.turn.is_some() { Phase::Place } else { Phase::Setup },
    })
}

/// `{ at = 12, attacker = "Blue", since = 3, points = 1500 }`.
fn read_contest(setup: &Setup, keys: &Table, state: &mut Vogen) -> Option<()> {
    let turn = setup.turn.unwrap_or(1);
    let (since, size) = (keys.number("since", 1..=turn).unwrap_or(turn), read_size(keys, keys.get("points")));
    let (node, attacker) = (
        keys.require("at", "at = 12"),
        keys.require("attacker", "attacker = \"Blue\"").and_then(|node| setup.faction(node)),
    );
    let (at, attacker) = (setup.section(node?)?, attacker?);
    if state.holder(at).is_none_or(|defender| defender == attacker || state.allied([defender, attacker])) {
        return node?.refuse("a contest needs a square that an enemy of the attacker holds alone");
    }
    state.squares[at].pins.push(attacker);
    state.player_mut(attacker).arrived = true;
    if state.battle_between(&state.squares[at].pins).is_some() && (keys.get("since").is_some() || size.is_some()) {
        node?.warn("this contest joins the earlier one between these players, whose age and size stand (V6)");
    }
    battles::contest(state, since, at);
    state.battles.values_mut().filter(|battle| battle.squares == [at]).for_each(|battle| battle.size = size);
    Some(())
}

pub fn guide(form: &mut Form, draft: &mut Draft) -> Result<(), Halt> {
    let map = &form.names.map;
    let most = map.ids().filter(|&at| map[at].edge).count().min(MOST_FACTIONS) as u8;
    if most < 2 {
        return Err(Refusal::Illegal { rule: "V2", reason: "this map has fewer than two edge squares".into() }.into());
    }
    draft.option("scoring", form.choose(Choice::new("how Victory Points count", Scoring::ALL.iter().copied()))?);
    draft.turn_limit(form.amount("the number of turns (0: until you end it)", 0..=MOST_TURNS, 0)?);
    for _ in 0..form.amount("the number of players, who are named in order of arrival", 2..=most, most.min(4))? {
        draft.faction(form)?;
    }
    Ok(())
}
