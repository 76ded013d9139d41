//! The phases of a turn, and their steps.

use super::{
    Game, Planetary, ThisTurn, buildings, captives, challenges, draft, fixtures, missions, moves, rewards,
    season_events,
};
use crate::rules::tiles::{self, aftermath, expeditions, prelude::*, roster, seasons, sheet};
use serde::{Deserialize, Serialize};

terms! {
    pub enum Phase {
        Setup => Term::new("setup", "Pick HQs, draft the starting tiles, and name the commanders."),
        Move => Term::new("move", "Players take turns to move or build with one army. As a season begins, the armies are placed first."),
        War => Term::new("war", "Each player issues a challenge, Planetstrikes first, then smallest empire first."),
        Battles => Term::new("battles", "Close the results. They cannot be changed afterwards, but for undo."),
        Aftermath => Term::new("aftermath", "Roll spoils, defeats and injuries, and drive back the losers."),
        Expeditions => Term::new("expeditions", "Each army clashes, claims, builds or conquers, smallest empire first."),
        End => Term::new("end", "End the turn. After a season's last, the armies leave the map."),
        Rescue => Term::new("rescue", "Free the commanders whose rescues were won."),
        Event => Term::new("event", "Give the rewards of the season's event, or pair its next round."),
    }
}

/// The tasks that only Planetary Empires puts on the agenda. A number is a battle's, but for a captive's index.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Go {
    Hq(FactionId),
    Draft(FactionId),
    /// A Summer winner misleads an army.
    Sway(FactionId),
    /// A player picks an army and what it does.
    Turn(FactionId),
    Move(PieceId),
    Bastion(u32, PieceId),
    /// The tile that a battle was fought for changes hands.
    Stake(u32),
    Captive(FactionId, usize),
    /// The best of Spring's winners builds.
    Best(u32),
    /// One of Autumn's winners takes a tile.
    Annex(u32, FactionId),
}

pub fn steps(phase: Phase) -> Steps<Game> {
    let entering: &'static [(&str, StepFn<Game>)] = match phase {
        Phase::Battles => &[("sheets", sheet::draw_up)],
        Phase::Rescue => &[("line-up", captives::line_up), ("captives", tiles::work)],
        Phase::Event => &[("arrange", season_events::arrange)],
        _ => &[],
    };
    let resolving: &'static [(&str, StepFn<Game>)] = match phase {
        Phase::Setup => &[("line-up", draft::line_up), ("draft", tiles::work), ("rosters", roster::ask_all)],
        Phase::Move => &[("muster", seasons::muster), ("line-up", moves::line_up), ("moves", tiles::work)],
        Phase::War => &[("line-up", challenges::line_up), ("challenge", tiles::work), ("works", buildings::roll_works)],
        Phase::Battles => &[],
        Phase::Aftermath => &[
            ("line-up", aftermath::line_up),
            ("aftermath", tiles::work),
            (grades::STEP, tiles::tables::roll_earned),
            ("recall", missions::recall_strikes),
        ],
        Phase::Expeditions => &[("line-up", expeditions::line_up), ("expeditions", tiles::work)],
        Phase::End => &[("tidy-up", seasons::tidy_up), ("close", close_turn)],
        Phase::Rescue => &[("free", captives::free), (grades::STEP, tiles::tables::roll_earned)],
        Phase::Event => &[
            ("reward", rewards::line_up),
            ("prizes", tiles::work),
            (grades::STEP, tiles::tables::roll_earned),
            ("clear", fixtures::clear),
        ],
    };
    Steps { entering, resolving }
}

pub fn next(game: &Game, world: World<Planetary>) -> Next<Phase> {
    let season_over =
        game.empires.options.ends_season(world.turn) && world.names.teams_of(game.empires.living()).len() > 1;
    match world.phase {
        phase if phase < Phase::End => Next::in_order(phase, Planetary::FIRST),
        _ if is_won(game) => Next::Over,
        Phase::End if season_over && !game.empires.captives().is_empty() => Next::Phase(Phase::Rescue),
        Phase::End | Phase::Rescue if season_over => Next::Phase(Phase::Event),
        Phase::Event if game.own.contenders.len() > 1 => Next::Phase(Phase::Event),
        _ => Next::Turn(Planetary::FIRST),
    }
}

pub fn work(game: &mut Game, step: &mut Step<Planetary>, task: Go) -> Result<(), Wait> {
    match task {
        Go::Hq(faction) => draft::pick_hq(game, step, faction),
        Go::Draft(faction) => draft::pick_tile(game, step, faction),
        Go::Sway(winner) => rewards::sway(game, step, winner),
        Go::Turn(faction) => moves::take_turn(game, step, faction),
        Go::Move(army) => moves::roll_and_move(game, step, army),
        Go::Bastion(battle, army) => buildings::promote(game, step, battle, army),
        Go::Stake(battle) => {
            missions::collect_stake(game, step, battle);
            Ok(())
        }
        Go::Captive(faction, hero) => captives::decide(game, step, faction, hero),
        Go::Best(fixture) => rewards::best_builds(game, step, fixture),
        Go::Annex(fixture, winner) => rewards::annex(game, step, fixture, winner),
    }
}

/// T3 and P1: set-up order breaks ties, and stands in for size in the first season's move phases.
pub fn smallest_first(
    game: &Game,
    step: &mut Step<Planetary>,
    mut factions: Vec<FactionId>,
) -> Result<Vec<FactionId>, Wait> {
    if step.world.phase > Phase::Move || game.empires.options.season_index(step.world.turn) > 0 {
        factions.order_by_key(|&faction| game.empires.size(faction));
    }
    Ok(factions)
}

pub fn rolls(game: &Game) -> Vec<Label> {
    let living = || game.empires.living();
    let alone =
        living().flat_map(|faction| [Roll::Works, Roll::Bastion, Roll::Sway].map(|roll| Label::new(roll, faction)));
    let pairs =
        living().flat_map(|faction| living().filter(move |&other| other != faction).map(move |other| (faction, other)));
    let knockout = pairs
        .flat_map(|(faction, other)| [Roll::Measure, Roll::Decider].map(|roll| Label::new(roll, faction).and(other)));
    let moves = game.empires.armies.keys().map(|&army| Label::new(Roll::Move, army));
    alone.chain(knockout).chain(moves).collect()
}

/// P12.
fn is_won(game: &Game) -> bool {
    game.empires.living().any(|faction| game.empires.size(faction) >= game.own.options.tiles_to_win)
}

fn close_turn(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    game.own.turn = ThisTurn::default();
    if game.empires.options.ends_season(step.world.turn) {
        game.own.sways.clear();
    }
    Ok(Flow::Done)
}
