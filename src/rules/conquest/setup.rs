//! Conquest's options, its keys of the setup file, and what must hold of a saved position.

use super::{Conquest, Phase, World, state::Player};
use crate::{
    engine::{NoBoard, Scale},
    house::spoils::Building,
    rules::{figures::figures, prelude::*},
};
use serde::{Deserialize, Serialize};

pub const MOST_POINTS: u32 = 100_000;
/// As a setup file or an overruling states them.
pub const MOST_GOLD: u32 = 1_000_000;
pub const MOST_HELD: u32 = 10_000;

terms! {
    pub enum Drafter {
        Players => Term::new("players", "each is asked in turn"),
        Program => Term::new("program", "the program picks for everyone"),
    }
}

terms! {
    pub enum Fixtures {
        Free => Term::new("free", "players meet whom they like"),
        Challenge => Term::new("challenge", "each challenges another, smallest realm first"),
        Drawn => Term::new("drawn", "the program draws them, and avoids rematches"),
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    pub starting_sections: u32,
    pub draft: Drafter,
    pub games: Fixtures,
    pub score_to_win: u32,
}

const START: OptionKind = OptionKind::Number(0..=100, 3);
const TARGET: OptionKind = OptionKind::Scaled { range: 0..=100_000, default: usual_target, below: None };

pub const OPTIONS: OptionTable = OptionTable::new(
    "/options",
    &[
        OptionSpec::new("starting_sections", "the sections that each starts with (0: equal shares)", START).main(),
        OptionSpec::new("draft", "who picks them", OptionKind::Choice(Drafter::TERMS)).main(),
        OptionSpec::new("games", "how games are set", OptionKind::Choice(Fixtures::TERMS)).main().house_rule(),
        OptionSpec::new("score_to_win", "the score that wins (0: play to the last turn)", TARGET).main(),
    ],
);

figures! {
    at "/figures";
    numbers {
        games_per_round: u32 = 1, 1..=20, "the games of each player that count for spoils in a round";
        points: u32 = 1000, 1..=MOST_POINTS, "a game's size, unless another is agreed";
        points_cap: u32 = 125, 100..=1000, "the most that a side fields, in % of the smaller";
        try_dice: u8 = 2, 1..=6, "how many D6 a try adds up", for_tries;
        try_need: u16 = 7, 1..=36, "what a try needs where no rule says", for_tries;
    }
}

/// C10: a few sections more than a fair share, with a city on each, as far as there is time to gain them.
fn usual_target(scale: &Scale) -> usize {
    let start = scale.number("starting_sections");
    let share = scale.sections / scale.factions.max(1);
    if start == 0 { 2 * share + 6 } else { 2 * (share + 4).min(start + 6) }
}

pub fn read(setup: &Setup) -> Option<Opening<Conquest>> {
    let (names, map) = (setup.names, &setup.names.map);
    let mut state = Conquest {
        options: setup.options(OPTIONS.options)?,
        figures: setup.options(Figures::OPTIONS.options)?,
        order: names.faction_ids().filter(|_| setup.turn.is_some()).collect(),
        queue: Vec::new(),
        last_battle: 0,
        played: Vec::new(),
        players: Default::default(),
        plots: PerSection::new(map).into(),
        games: Default::default(),
        settled: Default::default(),
        events: RandomEvents::default(),
    };
    for (id, table) in setup.factions() {
        let (army, gold) = (table.get("army").and_then(|node| node.name()), table.number("gold", 0..=MOST_GOLD));
        state.players.insert(id, Player { army, gold: gold.unwrap_or(0), ..Player::default() });
        for (node, at) in table.items("sections").into_iter().filter_map(|node| Some((node, setup.section(node)?))) {
            if let Some(other) = state.plots[at].owner.replace(id) {
                node.error(say!(names, "{} has {} already", other, at));
            }
        }
        if setup.turn.is_some() && table.get("sections").is_none() {
            table.error("a campaign in mid-play has no draft; give each player its `sections` (C9)");
        }
    }
    for (at, node) in setup.file.get("buildings").map(|node| node.entries()).unwrap_or_default() {
        let Some(typed) = node.text().filter(|_| map.ids().len() > 0) else { continue };
        match (map.find(at), Building::find(&setup.house.buildings, typed)) {
            (Ok(at), Ok(building)) => state.plots[at].building = Some(building.name.clone()),
            (Ok(_), Err(fault)) => node.error(fault),
            (Err(fault), _) => node.error(fault),
        }
    }
    for pair in setup.file.items("alliances").into_iter().filter_map(|node| setup.pair(node)) {
        state.set_relation(pair, Relation::Ally);
    }
    let (sections, needed) = (map.ids().len(), state.options.starting_sections.max(1) as usize * state.players.len());
    if setup.turn.is_none() && (1..needed).contains(&sections) {
        setup.file.error(format!(
            "these players start with {needed} sections, and the map has {sections}; lower `starting_sections`, or take a larger map (C2)"
        ));
    }
    let phase = if setup.turn.is_some() { Phase::Events } else { Phase::Setup };
    Some(Opening { board: NoBoard {}, state, turn: setup.turn.unwrap_or(0), last_turn: None, phase })
}

pub fn check(state: &Conquest, world: World) -> Result<(), String> {
    state.figures.check()?;
    let names = world.names;
    ensure(state.players.len() == names.factions.len(), || "a faction has no player".into())?;
    let is_in = |player: &FactionId| !state.players[player].out;
    let is_whole = state.order.iter().copied().sorted().eq(state.living()) || state.order.is_empty() && world.turn == 0;
    ensure(is_whole && state.queue.iter().all(is_in), || "the order of play must list those who are in, once".into())?;
    ensure(state.living().count() <= world.map.ids().len(), || "there are more players than sections (C9)".into())?;
    for (&id, Player { round, out, .. }) in &state.players {
        ensure(round.credits <= MOST_HELD, || say!(names, "{} has more than {MOST_HELD} credits", id))?;
        let has_land = state.size(id) > 0;
        ensure(!(*out && has_land), || say!(names, "{} is out, and has land", id))?;
        ensure(*out || has_land || world.turn == 0, || say!(names, "{} has no section left (C9)", id))?;
    }
    for (at, name) in state.plots.iter().filter_map(|(at, plot)| Some((at, plot.building.as_ref()?))) {
        ensure(world.house.building(name).is_some(), || say!(names, "the rules have no {name}, and {} has one", at))?;
    }
    for (number, game) in &state.games {
        let ([first, second], is_played) = (game.players(), state.played.contains(number));
        let has_winner = game.outcome.is_none_or(|outcome| match outcome {
            Outcome::Won { winner, .. } => winner.is_some_and(|winner| game.has(winner)),
            _ => true,
        });
        let adds_up = first != second
            && (is_played || is_in(&first) && is_in(&second))
            && has_winner
            && is_played == game.is_played();
        ensure(adds_up && *number <= state.last_battle, || format!("battle {number} does not add up"))?;
        if let Some(grade) = game.grade.as_ref().filter(|grade| world.house.grade(grade).is_none()) {
            return Err(format!("the rules have no grade {grade}, and battle {number} has it"));
        }
    }
    ensure(state.played.iter().all_unique(), || "a result is listed twice".into())?;
    ensure(state.played.iter().all(|number| state.games.contains_key(number)), || "a result has no battle".into())
}
