//! The record, which only grows: what an organizer could otherwise do, undo, and leave no trace of.

use super::Entry;
use crate::text::and_list;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub at: String,
    #[serde(flatten)]
    pub kind: AuditEntry,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum AuditEntry {
    /// An undo went back into this finished turn.
    ReopenedTurn(u32),
    Overruled {
        turn: u32,
        what: String,
        reason: String,
    },
    /// An undo took an overruling back.
    Retracted {
        turn: u32,
        what: String,
    },
    /// A command of `from_turn` was corrected, and all after it played again.
    Replayed {
        turn: u32,
        from_turn: u32,
        reason: String,
    },
    /// The campaign was put back to a backup.
    Restored {
        turn: u32,
    },
    Unsealed {
        turn: u32,
    },
    /// Dice or sealed orders were seen and undone, and the turn was then played in another way.
    ChangedAfterSeeing {
        turn: u32,
        dice: bool,
        orders: bool,
    },
    /// Under a seal, a faction's seat was opened without its general's key.
    SeatOpened {
        turn: u32,
        faction: String,
    },
    /// With witnessed dice. `was` is the hash that the turn had before, if it was closed once already.
    OrdersClosed {
        turn: u32,
        hash: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        was: Option<String>,
    },
    /// `was` is the word that the turn had before.
    WordGiven {
        turn: u32,
        witness: String,
        word: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        was: Option<String>,
    },
    PassedOver {
        turn: u32,
        witness: String,
    },
    /// `faction` is an id, or `None` for a spectator.
    SeatGiven {
        turn: u32,
        seat: String,
        faction: Option<String>,
    },
    SeatRevoked {
        turn: u32,
        seat: String,
        faction: Option<String>,
    },
}

impl Note {
    /// The turn in whose report it belongs.
    pub fn turn(&self) -> u32 {
        match self.kind {
            AuditEntry::ReopenedTurn(turn)
            | AuditEntry::Overruled { turn, .. }
            | AuditEntry::Retracted { turn, .. }
            | AuditEntry::Replayed { turn, .. }
            | AuditEntry::Restored { turn }
            | AuditEntry::Unsealed { turn }
            | AuditEntry::ChangedAfterSeeing { turn, .. }
            | AuditEntry::SeatOpened { turn, .. }
            | AuditEntry::OrdersClosed { turn, .. }
            | AuditEntry::WordGiven { turn, .. }
            | AuditEntry::PassedOver { turn, .. }
            | AuditEntry::SeatGiven { turn, .. }
            | AuditEntry::SeatRevoked { turn, .. } => turn,
        }
    }

    /// A turn's first hash and word are kept only to tell a second by.
    pub(super) fn is_routine(&self) -> bool {
        matches!(self.kind, AuditEntry::OrdersClosed { was: None, .. } | AuditEntry::WordGiven { was: None, .. })
    }

    /// For a log, among other events.
    pub fn text(&self) -> String {
        format!("On record: {}", self.sentence())
    }

    /// Everyone may read it.
    pub fn sentence(&self) -> String {
        let holder = |faction: &Option<String>| faction.clone().unwrap_or_else(|| "a spectator".into());
        let what = match &self.kind {
            AuditEntry::ReopenedTurn(turn) => format!("turn {turn} was reopened by undo"),
            AuditEntry::Overruled { what, reason, .. } => format!("the organizer ruled: {what} (reason: {reason})"),
            AuditEntry::Retracted { what, .. } => format!("this ruling was undone: {what}"),
            AuditEntry::Replayed { from_turn, reason, .. } => {
                format!("turn {from_turn} was corrected (reason: {reason}) and all after it played again")
            }
            AuditEntry::Restored { turn } => format!("the campaign was put back to a backup of turn {turn}"),
            AuditEntry::Unsealed { turn } => format!("the orders of turn {turn} were unsealed early"),
            AuditEntry::ChangedAfterSeeing { turn, dice, orders } => {
                let seen = and_list([dice.then_some("dice"), orders.then_some("sealed orders")].into_iter().flatten());
                format!("turn {turn} was changed after {seen} had been seen and undone")
            }
            AuditEntry::SeatOpened { faction, .. } => {
                format!("the organizer opened the seat of {faction}, which shows its sealed orders")
            }
            AuditEntry::OrdersClosed { turn, hash, was: Some(was) } => {
                format!("the orders of turn {turn} were changed after closing: the hash {was} became {hash}")
            }
            AuditEntry::OrdersClosed { turn, hash, .. } => format!("turn {turn} was closed with the hash {hash}"),
            AuditEntry::WordGiven { turn, witness, word, was: Some(was) } => {
                format!("the word of turn {turn} was changed from `{was}` to `{word}`, with {witness} as the witness")
            }
            AuditEntry::WordGiven { witness, word, .. } => format!("{witness} gave the word `{word}`"),
            AuditEntry::PassedOver { turn, witness } => {
                format!("{witness} was passed over as the witness of turn {turn}")
            }
            AuditEntry::SeatGiven { seat, faction, .. } => format!("seat {seat} was given to {}", holder(faction)),
            AuditEntry::SeatRevoked { seat, faction, .. } => format!("seat {seat} of {} was revoked", holder(faction)),
        };
        format!("{what}, on {}.", plain_time(&self.at))
    }
}

/// A saved time as people write it, by the clock of whoever gave the command.
pub fn plain_time(saved: &str) -> String {
    saved
        .parse::<jiff::civil::DateTime>()
        .map_or_else(|_| saved.into(), |at| at.strftime("%-d %b %Y at %H:%M").to_string())
}

/// The fields of an overruling's saved event.
#[derive(Deserialize)]
pub(super) struct Overruled {
    pub what: String,
    pub reason: String,
}

impl Entry {
    pub(super) fn overrulings(&self) -> impl Iterator<Item = Overruled> {
        self.events.iter().filter_map(|event| Overruled::deserialize(event.get("overruled")?).ok())
    }
}
