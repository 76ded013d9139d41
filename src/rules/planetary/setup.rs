//! P1: the keys of the setup file that only Planetary Empires has, and its part of the guided set-up.

use super::{
    Options, Planetary, Strike, ThisTurn,
    figures::{self, Figures},
};
use crate::{
    document::Source,
    map::MOST_SECTIONS,
    rules::{
        prelude::*,
        tiles::{empires::Empires, setup::read_races},
    },
};
use std::collections::BTreeMap;

/// The published target, which no default goes below.
const LEAST_TARGET: usize = 12;
/// The start that a low target of the organizer's own does not cut further.
const SMALL_START: usize = 4;

/// P1: an even share of the map, and a sixth of the map more.
fn usual_target(tiles: usize, players: usize) -> usize {
    (tiles / players.max(1) + tiles / 6).max(LEAST_TARGET)
}

/// P1: three quarters of the map are drafted, so the free land lasts one turn. A lower target needs a smaller start.
fn usual_start(tiles: usize, players: usize, target: usize) -> usize {
    let share = (tiles * 3 / 4 / players.max(1)).max(1);
    if target < usual_target(tiles, players) { share.min(SMALL_START.max(target / 2)) } else { share }
}

pub fn read(setup: &Setup, empires: &mut Empires) -> Option<(Figures, Planetary)> {
    let number = |key, least| setup.option(key).and_then(|node| node.number(least..=MOST_SECTIONS));
    let (tiles, players) = (setup.names.map.ids().len(), empires.realms.len());
    let tiles_to_win = number("tiles_to_win", 2).unwrap_or(usual_target(tiles, players));
    let options = Options {
        starting_tiles: number("starting_tiles", 1).unwrap_or(usual_start(tiles, players, tiles_to_win)),
        tiles_to_win,
        planetstrike: setup
            .option("planetstrike")
            .and_then(|node| node.one_of(Strike::ALL, Strike::id))
            .unwrap_or(Strike::Capture),
    };
    let too_many =
        format!("would win at once; start with fewer than `tiles_to_win`, which is {} (P1)", options.tiles_to_win);
    if setup.turn.is_none()
        && options.starting_tiles >= options.tiles_to_win
        && let Some(node) = setup.option("starting_tiles").or(setup.option("tiles_to_win"))
    {
        node.error(format!("{} starting tiles {too_many}", options.starting_tiles));
    }
    let mut sways = BTreeMap::new();
    for (faction, table) in setup.factions() {
        sways.extend(table.get("misleads").and_then(|node| setup.faction(node)).map(|loser| (faction, loser)));
        if empires.size(faction) >= options.tiles_to_win {
            table.error(say!(setup.names, "{} {too_many}", faction));
        }
    }
    let figures = setup.table(setup.table_named("buildings"), figures::BUNDLED, figures::read);
    read_races(setup, &figures.as_ref().map(Figures::spellings).unwrap_or_default(), empires);
    let own = Planetary {
        options,
        turn: ThisTurn::default(),
        fixtures: BTreeMap::new(),
        sways,
        contenders: Vec::new(),
        rounds_won: BTreeMap::new(),
    };
    Some((figures?, own))
}

pub fn guide(form: &mut Form, draft: &mut Draft, players: usize) -> Result<Vec<(String, String)>, Halt> {
    let tiles = form.names.map.ids().len();
    let usual = usual_target(tiles, players) as u16;
    let to_win = form.amount("the tiles that win the campaign", 2..=MOST_SECTIONS as u16, usual)?;
    draft.option("tiles_to_win", to_win);
    let usual = (usual_start(tiles, players, to_win.into()) as u16).min(to_win - 1);
    draft.option("starting_tiles", form.amount("the tiles that each player starts with", 1..=to_win - 1, usual)?);
    let strike = form.choose(Choice::<Strike>::any("what a won Planetstrike does"))?;
    draft.option("planetstrike", strike);
    let figures = Source::new("buildings", figures::BUNDLED).read(figures::read);
    Ok(figures.map(|read| read.value.summaries()).unwrap_or_default())
}
