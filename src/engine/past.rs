//! Earlier positions, found by taking patches back. No rule is run.

use super::{
    Campaign, Entry, History, Refusal,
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
        let mut game = self.game.with_secret(self.game.secret().clone());
        if !later.is_empty() {
            let mut position = game.position();
            later.iter().rev().try_for_each(|line| take_back(line.turn, &line.entry()?, &mut position))?;
            game.restore(&position).map_err(Refusal::Damaged)?;
        }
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
        self.history.done().iter().filter(|line| line.turn == turn).map(super::Line::entry).collect()
    }

    /// Every phase so far, oldest first.
    pub fn points(&self) -> Result<Vec<Point>, Refusal> {
        let point = |position: &Json, commands| {
            let progress = &position["progress"];
            let phase = if progress["winners"].is_null() { progress["phase"].as_str() } else { Some(OVER) };
            let turn = progress["turn"].as_u64().and_then(|turn| turn.try_into().ok());
            Point { turn: turn.unwrap_or_default(), phase: phase.unwrap_or_default().into(), commands }
        };
        let (mut position, done) = (self.game.position(), self.history.done());
        let mut points = vec![point(&position, done.len())];
        for (index, line) in done.iter().enumerate().rev() {
            take_back(line.turn, &line.entry()?, &mut position)?;
            points.push(point(&position, index));
            points.dedup_by(|earlier, later| (earlier.turn, &earlier.phase) == (later.turn, &later.phase));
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

fn take_back(turn: u32, entry: &Entry, position: &mut Json) -> Result<(), Refusal> {
    patch::apply(&entry.patch, Direction::Back, position)
        .map_err(|fault| Refusal::Damaged(format!("in turn {turn}, {fault}")))
}
