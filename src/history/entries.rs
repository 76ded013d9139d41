//! Every command that changed the campaign, kept as text until someone looks back.

use super::{
    Direction, Note,
    lost::{Loss, forget_undone},
    patch::Change,
    peek::Peek,
};
use crate::{
    engine::Roll,
    form::{Actor, Issued, Moment, Refusal},
    names::Names,
    text::quoted,
};
use itertools::Itertools;
use jiff::fmt::temporal::Pieces;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// One command and all that it did.
#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    /// In the canonical words of the command line.
    #[serde(rename = "do")]
    pub command: String,
    /// The faction that gave it, unless the organizer did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    pub at: String,
    /// Undone and redone together with the entry before it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub joined: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Json>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Json>,
    pub patch: Vec<Change>,
}

impl Entry {
    /// The number of the battle that a saved event is about, if it gives one.
    pub(super) fn battle_in(event: &Json) -> Option<u64> {
        event.as_object()?.values().next()?["battle"].as_u64()
    }

    /// The first two of its canonical words, such as `order` and `red-1`.
    pub(super) fn subject(&self) -> Option<(&str, &str)> {
        self.command.split(' ').next_tuple()
    }

    pub fn rolls(&self) -> Result<Vec<Roll>, Refusal> {
        let rolls = self.rolls.iter().map(Roll::deserialize).collect::<Result<_, _>>();
        rolls.map_err(|error| Refusal::Damaged(error.to_string()))
    }

    /// Who gave it, and when.
    pub fn issued(&self, names: &Names) -> Result<Issued, String> {
        let faction =
            |id: &String| names.faction_with_id(id).map(Actor::Faction).ok_or_else(|| names.unknown_faction(id));
        let offset = Pieces::parse(&self.at).ok().and_then(|pieces| pieces.to_numeric_offset());
        let (at, offset) =
            self.at.parse().ok().zip(offset).ok_or_else(|| format!("{} is not a time", quoted(&self.at)))?;
        Ok(Issued { by: self.by.as_ref().map_or(Ok(Actor::Organizer), faction)?, at: Moment { at, offset } })
    }
}

/// An entry as one line of JSON, with the turn in which its command was given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub turn: u32,
    pub json: String,
}

impl Line {
    /// Escapes what the TOML literal string that the line is saved in cannot hold.
    pub fn new(turn: u32, json: String) -> Self {
        let json = if json.contains("'''") { json.replace('\'', "\\u0027") } else { json };
        Self { turn, json: if json.contains('\x7f') { json.replace('\x7f', "\\u007f") } else { json } }
    }

    /// Whether it is JSON at all, which is far quicker to tell than what it holds.
    pub fn is_whole(&self) -> bool {
        serde_json::from_str::<serde::de::IgnoredAny>(&self.json).is_ok()
    }

    pub fn entry(&self) -> Result<Entry, Refusal> {
        serde_json::from_str(&self.json).map_err(|error| Refusal::Damaged(format!("in turn {}, {error}", self.turn)))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct History {
    pub lines: Vec<Line>,
    /// How many lines at the end are undone. They stay until a new command is made.
    pub undone: usize,
    pub record: Vec<Note>,
    pub peek: Option<Peek>,
    pub lost: Vec<Loss>,
}

impl History {
    pub fn done(&self) -> &[Line] {
        &self.lines[..self.lines.len().saturating_sub(self.undone)]
    }

    /// The record, and what would go on it if play did not come back to where it was.
    pub fn notes(&self) -> Vec<Note> {
        self.record.iter().cloned().chain(self.peek.iter().flat_map(Peek::pending_notes)).collect()
    }

    pub(super) fn push(&mut self, turn: u32, entry: &Entry) {
        let done = self.done().len();
        forget_undone(&mut self.lost, turn, done);
        self.lines.truncate(self.done().len());
        self.undone = 0;
        self.lines.push(Line::new(turn, serde_json::json!(entry).to_string()));
    }

    /// Makes the last line part of the batch before it.
    pub(super) fn join_last(&mut self) -> Result<(), Refusal> {
        if let Some(line) = self.lines.last_mut() {
            *line = Line::new(line.turn, serde_json::json!(Entry { joined: true, ..line.entry()? }).to_string());
        }
        Ok(())
    }

    /// The entries that one undo or redo covers, in the order in which it applies them.
    pub(super) fn group(&self, direction: Direction) -> Result<Vec<(u32, Entry)>, Refusal> {
        let (done, undone) = self.lines.split_at(self.done().len());
        let mut group: Vec<(u32, Entry)> = Vec::new();
        match direction {
            Direction::Back => {
                for line in done.iter().rev() {
                    if group.last().is_some_and(|(_, later)| !later.joined) {
                        break;
                    }
                    group.push((line.turn, line.entry()?));
                }
            }
            Direction::Forward => {
                for line in undone {
                    let entry = line.entry()?;
                    if !group.is_empty() && !entry.joined {
                        break;
                    }
                    group.push((line.turn, entry));
                }
            }
        }
        Ok(group)
    }
}
