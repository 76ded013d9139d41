//! Running on: stepping until somebody must decide or play.

use super::ClubGame;
use crate::{
    dice::Secret,
    engine::Viewer,
    form::{Command, FormId, Issued, Status},
    sorting::Ordered,
};
use itertools::Itertools;

/// How often a run is tried with other dice, to tell where it may stop.
const TRIALS: i128 = 4;

/// Why a run stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stop {
    Answers,
    Throws,
    /// A witness's.
    Word,
    Games,
    Orders,
    /// The next step would end the campaign, and the rules may take a last word before it.
    LastPhase,
    Over,
    /// A whole turn has passed with nothing for anybody to do.
    FullTurn,
}

/// Where a run stopped in a trial.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LikelyStop {
    pub turn: u32,
    pub phase: &'static str,
    pub stop: Stop,
}

/// Where a run began.
#[derive(Clone, Copy)]
pub struct Run {
    pub turn: u32,
    phase: Option<usize>,
}

impl Run {
    pub fn starting_at(game: &ClubGame) -> Self {
        Self { turn: game.turn(), phase: phase_index(game) }
    }

    /// Why the run goes no further than `game`, if it does not.
    pub fn stop(self, game: &ClubGame) -> Option<Stop> {
        let phase = phase_index(game);
        // The set-up is turn 0, and its phase does not come again.
        let has_come_round = self.turn > 0 && game.turn() > self.turn && phase >= self.phase;
        if game.is_over() {
            Some(Stop::Over)
        } else if !game.questions().is_empty() {
            Some(Stop::Answers)
        } else if !game.awaited_rolls().is_empty() {
            Some(Stop::Throws)
        } else if game.witnessing().awaited().is_some() {
            Some(Stop::Word)
        } else if !game.unplayed().is_empty() {
            Some(Stop::Games)
        } else if !game.subjects().is_empty() && !game.view(Viewer::Public).resolved {
            Some(if game.forms().iter().any(FormId::records_game) { Stop::Games } else { Stop::Orders })
        } else if game.last_turn() == Some(game.turn()) && phase == Some(game.phases().len() - 1) {
            Some(Stop::LastPhase)
        } else {
            (has_come_round || game.turn() > self.turn + 1).then_some(Stop::FullTurn)
        }
    }
}

fn phase_index(game: &ClubGame) -> Option<usize> {
    game.phases().iter().position(|phase| phase.id == game.phase())
}

impl ClubGame {
    /// Where a run from here may stop, the earliest first. The trials have dice of their own, and only the orders that
    /// the issuer may read, so they tell neither a roll nor a secret.
    pub fn likely_stops(&self, issued: Issued) -> Vec<LikelyStop> {
        let known = self.redacted(issued.by.viewer(self));
        let run = Run::starting_at(self);
        let trial = |seed: i128| {
            // A seed that a setup file cannot hold, so that these are never the campaign's own dice.
            let mut game = known.with_secret(Secret::from_seed(i128::MAX - seed));
            loop {
                let status = game.execute(issued, &Command::Step).ok()?;
                match run.stop(&game) {
                    Some(stop) => {
                        let order = (game.is_over(), game.turn(), phase_index(&game));
                        return Some((order, LikelyStop { turn: game.turn(), phase: game.phase(), stop }));
                    }
                    None if status == Status::Waiting => return None,
                    None => {}
                }
            }
        };
        (0..TRIALS).filter_map(trial).ordered_by_key(|(order, _)| *order).map(|(_, stop)| stop).unique().collect()
    }
}
