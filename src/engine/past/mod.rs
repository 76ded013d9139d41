//! Earlier positions, found by taking patches back. No rule is run.

mod audit;
mod search;

pub use search::{LogFilter, PastCommand};

use super::{
    Campaign, Entry, Game, History, Line, Refusal,
    game::OVER,
    patch::{self, Direction},
};
use crate::text::{mend_among, quoted};
use serde_json::Value as Json;

/// A phase that has been played or is in play, as it stood before the step that left it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Point {
    pub turn: u32,
    pub phase: String,
    /// How many commands had been given by then: the argument of [`Campaign::after`].
    pub commands: usize,
}

impl Campaign {
    /// The campaign as it stood after its first `commands` commands. The record stays whole.
    pub fn after(&self, commands: usize) -> Result<Self, Refusal> {
        let (kept, later) = self.history.done().split_at(commands.min(self.history.done().len()));
        let mut reel = Reel::at(self.game());
        later.iter().rev().try_for_each(|line| reel.wind(line, Direction::Back).map(drop))?;
        let game = reel.game()?;
        let history = History { lines: kept.to_vec(), undone: 0, record: self.history.record.clone() };
        Ok(Self::new(self.name.clone(), game, history))
    }

    /// The first turn that this campaign knows of.
    pub fn first_turn(&self) -> u32 {
        self.history.done().first().map_or(self.game.turn(), |line| line.turn)
    }

    pub fn require_turn(&self, turn: u32) -> Result<(), Refusal> {
        match (self.first_turn(), self.game.turn()) {
            (_, last) if turn > last => {
                Err(Refusal::NotNow(format!("there is no turn {turn} yet: the campaign is in turn {last}")))
            }
            (first, _) if turn < first => {
                Err(Refusal::NotNow(format!("there is no turn {turn}: the campaign began in turn {first}")))
            }
            _ => Ok(()),
        }
    }

    /// As it stood after the last command of `turn`. If that turn is finished, the next has just begun.
    pub fn at_end_of(&self, turn: u32) -> Result<Self, Refusal> {
        self.require_turn(turn)?;
        self.after(self.history.done().partition_point(|line| line.turn <= turn))
    }

    /// As it stood before the first command of `turn`.
    pub fn at_start_of(&self, turn: u32) -> Result<Self, Refusal> {
        self.require_turn(turn)?;
        self.after(self.history.done().partition_point(|line| line.turn < turn))
    }

    /// The commands given in `turn`, oldest first.
    pub fn entries(&self, turn: u32) -> Result<Vec<Entry>, Refusal> {
        self.history.done().iter().filter(|line| line.turn == turn).map(Line::entry).collect()
    }

    /// Every phase so far, oldest first.
    pub fn points(&self) -> Result<Vec<Point>, Refusal> {
        let (mut reel, done) = (Reel::at(self.game()), self.history.done());
        let point = |(turn, phase): (u32, &str), commands| Point { turn, phase: phase.into(), commands };
        let mut points = vec![point(reel.date(), done.len())];
        for (index, line) in done.iter().enumerate().rev() {
            reel.wind(line, Direction::Back)?;
            if points.last().is_none_or(|later| (later.turn, later.phase.as_str()) != reel.date()) {
                points.push(point(reel.date(), index));
            }
        }
        points.reverse();
        Ok(points)
    }

    /// The named phase of `turn`, or else its last.
    pub fn point(&self, turn: u32, phase: Option<&str>) -> Result<Point, Refusal> {
        self.require_turn(turn)?;
        let points: Vec<Point> = self.points()?.into_iter().filter(|point| point.turn == turn).collect();
        let found = points.iter().rfind(|point| phase.is_none_or(|phase| point.phase.eq_ignore_ascii_case(phase)));
        found.cloned().ok_or_else(|| {
            let (typed, phases) = (phase.unwrap_or_default(), Vec::from_iter(points.iter().map(|point| &point.phase)));
            Refusal::NotNow(format!("turn {turn} has had no phase {}{}", quoted(typed), mend_among(typed, &phases)))
        })
    }
}

/// A position in its saved form, which is wound through the history and becomes a game only when one is needed.
#[derive(Clone)]
pub(super) struct Reel<'a> {
    /// Lends its map, board and secret.
    model: &'a dyn Game,
    position: Json,
}

impl<'a> Reel<'a> {
    pub fn at(game: &'a dyn Game) -> Self {
        Self { model: game, position: game.position() }
    }

    /// Takes `line` back or repeats it, and returns what it holds.
    pub fn wind(&mut self, line: &Line, direction: Direction) -> Result<Entry, Refusal> {
        let entry = line.entry()?;
        patch::apply(&entry.patch, direction, &mut self.position)
            .map_err(|fault| Refusal::Damaged(format!("in turn {}, {fault}", line.turn)))?;
        Ok(entry)
    }

    /// The turn and the phase.
    pub fn date(&self) -> (u32, &str) {
        let progress = &self.position["progress"];
        let phase = if progress["winners"].is_null() { progress["phase"].as_str() } else { Some(OVER) };
        let turn = progress["turn"].as_u64().and_then(|turn| turn.try_into().ok());
        (turn.unwrap_or_default(), phase.unwrap_or_default())
    }

    pub fn game(&self) -> Result<Box<dyn Game>, Refusal> {
        let mut game = self.model.copy();
        let impossible = |fault| format!("in turn {}, it leads to an impossible position: {fault}", self.date().0);
        game.restore(&self.position).map_err(|fault| Refusal::Damaged(impossible(fault)))?;
        Ok(game)
    }
}
