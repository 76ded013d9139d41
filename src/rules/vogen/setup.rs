//! Vogen's keys of the setup file.

use super::{
    Phase, Vogen,
    battles::{self, Battle},
    board::{Board, Location, Size},
    house::Figures,
    state::{MOST_SCORE, Player, Scoring},
};
use crate::{
    document::{Node, Table},
    rules::prelude::*,
};
use std::collections::BTreeMap;

pub const OPTIONS: OptionTable = OptionTable::new(
    "",
    &[
        OptionSpec::new("scoring", "how Victory Points count", OptionKind::Choice(Scoring::TERMS)).main().house_rule(),
        OptionSpec::new("expand_from_contested", "whether a contested pin can be placed from", OptionKind::Flag(true))
            .house_rule(),
    ],
);

#[derive(serde::Deserialize)]
struct Options {
    scoring: Scoring,
    expand_from_contested: bool,
}

pub fn read(setup: &Setup, locations: PerSection<Location>) -> Option<Opening<Vogen>> {
    let map = &setup.names.map;
    let Options { scoring, expand_from_contested } = setup.options(OPTIONS.options)?;
    let mut state = Vogen {
        scoring,
        expand_from_contested,
        figures: setup.options(Figures::OPTIONS.options)?,
        last_battle: 0,
        order: setup.names.faction_ids().collect(),
        first_went_out: false,
        players: BTreeMap::new(),
        squares: PerSection::new(map),
        battles: BTreeMap::new(),
        events: RandomEvents::default(),
    };
    for (id, table) in setup.factions() {
        read_pins(setup, id, table, &mut state);
        state.players.insert(id, read_player(setup, id, table, &state));
    }
    read_dots(setup, &locations, &mut state);
    for pair in setup.file.items("alliances").into_iter().filter_map(|node| setup.pair(node)) {
        state.set_relation(pair, Relation::Ally);
    }
    let board = setup.table("sizes", Board::SIZES, |file| Board::read(file, locations));
    for node in setup.file.items("contests") {
        node.table(|keys| read_contest(setup, keys, &mut state));
    }
    let waiting = state.players.values().filter(|player| !player.arrived).count();
    if map.ids().len() > 0 && waiting > state.free_edges(map).len() {
        let fault = format!("{waiting} players need a starting square, but too few free ones have `edge = true` (V2)");
        setup.file.error(fault);
    }
    let board = board?;
    claim_holdings(setup, &board, &mut state);
    let phase = if setup.turn.is_some() { Phase::Place } else { Phase::Setup };
    Some(Opening { board, state, turn: setup.turn.unwrap_or(0), last_turn: None, phase })
}

fn read_pins(setup: &Setup, id: FactionId, table: &Table, state: &mut Vogen) {
    for node in table.items("squares") {
        let Some(at) = setup.section(node) else { continue };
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
}

fn read_player(setup: &Setup, id: FactionId, table: &Table, state: &Vogen) -> Player {
    let sections = |key| table.items(key).into_iter().filter_map(|node| setup.section(node));
    let is_foreign = |node: &&Node| {
        node.word().and_then(|at| setup.names.map.find(at).ok()).is_some_and(|at| state.holder(at) != Some(id))
    };
    if let Some(node) = table.items("standing").iter().find(is_foreign) {
        node.warn("a standing order for a square that the player does not hold is passed over");
    }
    if let Some(node) = table.get("score").filter(|_| state.scoring == Scoring::Held) {
        node.warn("with scoring = \"held\" only the squares count, so this score is not used");
    }
    Player {
        army: table.get("army").and_then(|node| node.name()),
        arrived: state.pins_of(id).next().is_some(),
        banked: table.number("score", 0..=MOST_SCORE).unwrap_or(0),
        claimed: sections("claimed").collect(),
        ..Player::default()
    }
}

fn read_dots(setup: &Setup, locations: &PerSection<Location>, state: &mut Vogen) {
    let most = state.figures.most_dots;
    for (at, node) in setup.file.get("dots").map(|node| node.entries()).unwrap_or_default() {
        match setup.names.map.find(at) {
            Ok(at) if state.holder(at).is_none() => node.error("built dots go with a pin, and this square has none"),
            Ok(at) => state.squares[at].dots = node.number(0..=most.saturating_sub(locations[at].dots)).unwrap_or(0),
            Err(fault) => node.error(fault),
        }
    }
}

/// `{ at = 12, attacker = "Blue", since = 3, points = 1500 }`, and `split = true` to keep it out of an earlier battle.
fn read_contest(setup: &Setup, keys: &Table, state: &mut Vogen) -> Option<()> {
    let turn = setup.turn.unwrap_or(1);
    let (since, size) = (keys.number("since", 1..=turn), Size::read(keys, keys.get("points")));
    let is_split = keys.flag("split").unwrap_or(false);
    let node = keys.require("at", "at = 12");
    let attacker = keys.require("attacker", "attacker = \"Blue\"").and_then(|node| setup.faction(node));
    let (node, at, attacker) = (node?, setup.section(node?)?, attacker?);
    if state.holder(at).is_none_or(|defender| defender == attacker || state.allied([defender, attacker])) {
        return node.refuse("a contest needs a square that an enemy of the attacker holds alone");
    }
    state.squares[at].pins.push(attacker);
    state.player_mut(attacker).arrived = true;
    if is_split || state.battle_between(&state.squares[at].pins).is_none() {
        state.open_battle(Battle { squares: vec![at], since: since.unwrap_or(turn), size, ..Battle::default() });
        return Some(());
    }
    if since.is_some() || size.is_some() {
        node.warn(
            "this contest joins the earlier one between these players, whose age and size stand (V6); \
            `split = true` makes it a battle of its own",
        );
    }
    battles::contest(state, turn, at);
    Some(())
}

/// V11: what is held at the start has been claimed. In mid-play it is part of `score` already, and pays nothing more.
fn claim_holdings(setup: &Setup, board: &Board, state: &mut Vogen) {
    let has_paid = setup.turn.is_some() && state.scoring == Scoring::FirstClaim;
    for at in setup.names.map.ids() {
        if let Some(holder) = state.holder(at).filter(|_| has_paid) {
            state.player_mut(holder).claimed.insert(at);
        }
        state.claim(at, setup.house.place(&setup.names.map, at).worth.unwrap_or(board.locations[at].vp));
    }
}
