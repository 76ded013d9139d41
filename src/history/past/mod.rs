//! Earlier positions, found by taking patches back. No rule is run.

pub(super) mod audit;
pub(super) mod search;

use super::{Campaign, Direction, Entry, History, Line, patch};
use crate::{
    club::ClubGame,
    engine::OVER,
    form::{Refusal, not_now},
    text::{quoted, suggest_among},
};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// A phase that has been played or is in play, as it stood before the step that left it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Point {
    pub turn: u32,
    pub phase: String,
    /// How many commands had been given by then: the argument of [`Campaign::after`].
    pub commands: usize,
}

/// A turn and a phase, which sort in the order of play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Date {
    pub turn: u32,
    phase: u8,
}

impl Date {
    pub fn of(game: &ClubGame) -> Self {
        Self::named(game, game.turn(), game.phase())
    }

    /// The end of the campaign comes after every phase of its turn.
    fn named(game: &ClubGame, turn: u32, phase: &str) -> Self {
        Self { turn, phase: game.phases().iter().position(|known| known.id == phase).map_or(u8::MAX, |at| at as u8) }
    }

    pub fn is_over(self) -> bool {
        self.phase == u8::MAX
    }
}

impl Campaign {
    /// The campaign as it stood after its first `commands` commands. The record stays whole.
    pub fn after(&self, commands: usize) -> Result<Self, Refusal> {
        let (kept, later) = self.history.done().split_at(commands.min(self.history.done().len()));
        let mut cursor = HistoryCursor::at(self.game());
        later.iter().rev().try_for_each(|line| cursor.wind(line, Direction::Back).map(drop))?;
        let game = cursor.game()?;
        let History { record, lost, report_format, .. } = &self.history;
        let history = History {
            report_format: report_format.clone(),
            lines: self.history.lines.first_n(kept.len()),
            record: record.clone(),
            lost: lost.clone(),
            ..History::default()
        };
        Ok(Self::new(self.name.clone(), game, history))
    }

    /// The first turn that this campaign knows of.
    pub fn first_turn(&self) -> u32 {
        self.history.done().first().map_or(self.game.turn(), |line| line.turn)
    }

    pub fn require_turn(&self, turn: u32) -> Result<(), Refusal> {
        match (self.first_turn(), self.game.turn()) {
            (_, last) if turn > last => not_now(format!("there is no turn {turn} yet: the campaign is in turn {last}")),
            (first, _) if turn < first => {
                not_now(format!("there is no turn {turn}: the campaign began in turn {first}"))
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
        self.history.in_turn(turn).iter().map(Line::entry).collect()
    }

    /// Every phase so far, oldest first.
    pub fn points(&self) -> Result<Vec<Point>, Refusal> {
        let mut cursor = HistoryCursor::at(self.game());
        let done = self.history.done();
        let point = |cursor: &HistoryCursor, commands| Point {
            turn: cursor.date().turn,
            phase: cursor.phase().into(),
            commands,
        };
        let mut points = vec![point(&cursor, done.len())];
        for (index, line) in done.iter().enumerate().rev() {
            cursor.wind(line, Direction::Back)?;
            if points
                .last()
                .is_none_or(|later| (later.turn, later.phase.as_str()) != (cursor.date().turn, cursor.phase()))
            {
                points.push(point(&cursor, index));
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
            let typed = phase.unwrap_or_default();
            let phases = Vec::from_iter(points.iter().map(|point| &point.phase));
            Refusal::NotNow(format!("turn {turn} has had no phase {}{}", quoted(typed), suggest_among(typed, &phases)))
        })
    }
}

/// A position in its saved form, which is wound through the history and becomes a game only when one is needed.
#[derive(Clone)]
pub(super) struct HistoryCursor<'a> {
    /// Lends its map, board and secret.
    model: &'a ClubGame,
    position: Json,
}

impl<'a> HistoryCursor<'a> {
    pub fn at(game: &'a ClubGame) -> Self {
        Self { model: game, position: game.position() }
    }

    /// Takes `line` back or repeats it, and returns what it holds.
    pub fn wind(&mut self, line: &Line, direction: Direction) -> Result<Entry, Refusal> {
        let entry = line.entry()?;
        self.apply(line.turn, &entry, direction)?;
        Ok(entry)
    }

    pub fn apply(&mut self, turn: u32, entry: &Entry, direction: Direction) -> Result<(), Refusal> {
        patch::apply(&entry.patch, direction, &mut self.position)
            .map_err(|fault| Refusal::Damaged(format!("in turn {turn}, {fault}")))
    }

    pub fn into_position(self) -> Json {
        self.position
    }

    pub fn position(&self) -> &Json {
        &self.position
    }

    pub fn date(&self) -> Date {
        let turn = self.position["progress"]["turn"].as_u64().and_then(|turn| turn.try_into().ok());
        Date::named(self.model, turn.unwrap_or_default(), self.phase())
    }

    fn phase(&self) -> &str {
        let progress = &self.position["progress"];
        if progress["winners"].is_null() { progress["phase"].as_str().unwrap_or_default() } else { OVER }
    }

    pub fn game(&self) -> Result<ClubGame, Refusal> {
        let impossible =
            |fault| format!("in turn {}, it leads to a position that cannot be read: {fault}", self.date().turn);
        self.model.at_position(&self.position).map_err(|fault| Refusal::Damaged(impossible(fault)))
    }
}
