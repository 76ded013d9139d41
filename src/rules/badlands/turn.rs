//! The phases of a turn, and their steps.

use super::{Badlands, Event, Game, fastness, guard, marches, plans, realms};
use crate::rules::tiles::{
    self, aftermath, expeditions,
    prelude::*,
    roster, seasons, sheet,
    tables::{Occasion, TableName, roll_on},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

terms! {
    pub enum Phase {
        Setup => Term::new("setup", "Roll off for capitals, place mines and fortresses, name the commanders, and scatter the Fastness."),
        Fastness => Term::new("fastness", "The Flying Fastness drifts."),
        Events => Term::new("events", "Each player rolls a random event. As a season begins, the armies are then placed."),
        Plans => Term::new("plans", "Close the plans. Nothing moves until Moves is resolved."),
        Moves => Term::new("moves", "Each army rolls, and marches along its plan."),
        War => Term::new("war", "Each player issues a challenge, smallest empire first."),
        Mines => Term::new("mines", "Roll for every mine, then make the battle sheets."),
        Battles => Term::new("battles", "Close the results. They cannot be changed afterwards, but for undo."),
        Aftermath => Term::new("aftermath", "Roll spoils, defeats and injuries, and drive back the losers."),
        Expeditions => Term::new("expeditions", "Each army clashes, claims, builds or conquers, smallest empire first."),
        End => Term::new("end", "End the turn. After a season's last, the armies leave the map."),
    }
}

/// The tasks that only Badlands puts on the agenda.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Go {
    Capital(FactionId),
    Works(FactionId),
    Event(FactionId),
    Mine(FactionId, SectionId),
}

pub fn steps(phase: Phase) -> Steps<Game> {
    let resolving: &'static [(&str, StepFn<Game>)] = match phase {
        Phase::Setup => &[
            ("roll-off", realms::roll_off),
            ("realms", tiles::work),
            ("rosters", roster::ask_all),
            ("customs", realms::ask_customs),
            ("fastness", fastness::scatter),
        ],
        Phase::Fastness => &[("muster", seasons::muster), ("drift", fastness::drift)],
        Phase::Events => &[
            ("line-up", line_up_events),
            ("events", tiles::work),
            ("line-up-placing", line_up_placing),
            ("place", tiles::work),
        ],
        Phase::Plans | Phase::Battles => &[],
        Phase::Moves => {
            &[("homeward", guard::turn_for_home), ("march", marches::march), ("capitals", marches::move_capitals)]
        }
        Phase::War => &[("line-up", line_up_challenges), ("challenge", tiles::work)],
        Phase::Mines => &[("line-up", line_up_mines), ("mines", tiles::work)],
        Phase::Aftermath => {
            &[("line-up", aftermath::line_up), ("aftermath", tiles::work), (grades::STEP, tiles::tables::roll_earned)]
        }
        Phase::Expeditions => &[("line-up", expeditions::line_up), ("expeditions", tiles::work)],
        Phase::End => &[("tidy-up", seasons::tidy_up), ("close", close_turn)],
    };
    Steps { entering: if phase == Phase::Battles { &[("sheets", sheet::draw_up)] } else { &[] }, resolving }
}

pub fn work(game: &mut Game, step: &mut Step<Badlands>, task: Go) -> Result<(), Wait> {
    match task {
        Go::Capital(faction) => realms::found(game, step, faction),
        Go::Works(faction) => realms::place_works(game, step, faction),
        Go::Event(faction) => {
            roll_on(game, step, TableName::Events, Occasion::new(faction, Label::new(Roll::Event, faction))).map(drop)
        }
        Go::Mine(faction, at) if game.empires.buildings_of(faction, Building::Mine).contains(&at) => {
            let occasion = Occasion { at: Some(at), ..Occasion::new(faction, Label::new(Roll::Mine, faction).and(at)) };
            roll_on(game, step, TableName::Mines, occasion).map(drop)
        }
        // An earlier roll may have cost the player this mine.
        Go::Mine(..) => Ok(()),
    }
}

/// T3: one roll-off a turn ranks all who tie.
pub fn smallest_first(
    game: &Game,
    step: &mut Step<Badlands>,
    factions: Vec<FactionId>,
) -> Result<Vec<FactionId>, Wait> {
    let mut by_size: BTreeMap<usize, Vec<FactionId>> = BTreeMap::new();
    factions.into_iter().for_each(|faction| by_size.entry(game.empires.size(faction)).or_default().push(faction));
    let rankings = step
        .each(by_size.into_values(), |step, tied| step.roll_off(&tied, |faction| Label::new(Roll::Order, faction)))?;
    Ok(rankings.into_iter().flatten().map(|(faction, _)| faction).collect())
}

pub fn rolls(game: &Game, world: World<Badlands>) -> Vec<Label> {
    let empires = &game.empires;
    let players = empires.living().flat_map(|faction| {
        // Any tile may have a mine by the time that they are rolled for.
        let mines = empires.tiles_of(faction).map(move |at| Label::new(Roll::Mine, faction).and(at));
        let capital = plans::has_marching_capital(game, world, faction).then_some(Roll::Capital);
        [Roll::Order, Roll::Event].into_iter().chain(capital).map(move |roll| Label::new(roll, faction)).chain(mines)
    });
    players
        .chain(empires.armies.keys().map(|&army| Label::new(Roll::Move, army)))
        .chain([Label::general(Roll::Fastness)])
        .collect()
}

/// Whether this is the end phase of the last turn.
pub fn is_last_end(game: &Game, world: World<Badlands>) -> bool {
    world.phase == Phase::End && world.turn == game.empires.options.last_turn()
}

fn line_up_events(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    game.line_up(step, |_, faction| [Task::Own(Go::Event(faction))])
}

fn line_up_placing(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let turn = step.world.turn;
    game.line_up(step, |game, faction| seasons::placing(game, turn, faction))
}

fn line_up_challenges(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    game.line_up(step, |_, faction| [Task::Challenge(faction)])
}

fn line_up_mines(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    game.line_up(step, |game, faction| {
        game.empires.buildings_of(faction, Building::Mine).map(|at| Task::Own(Go::Mine(faction, at))).collect_vec()
    })
}

/// Captives go home with the season's end, and the last turn ends with a song.
fn close_turn(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    game.own.plans.clear();
    game.own.marched = false;
    game.own.capital_plans.clear();
    if game.empires.options.ends_season(step.world.turn) {
        for captive in game.empires.captives() {
            step.emit(game.empires.free(captive.owner, captive.index));
        }
    }
    if is_last_end(game, step.world) {
        for faction in game.foremost(step.world) {
            if let Some(song) = game.own.songs.get(&faction).cloned() {
                step.emit(Event::Song { faction, song }.into());
            }
        }
    }
    Ok(Flow::Done)
}
