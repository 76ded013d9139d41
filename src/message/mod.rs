//! Orders as people write them: a message, a thread or a table.
//!
//! A line goes through `layout` (markup, senders, cells), `grammar` (tokens, clauses) and `resolve` (the game's
//! own forms). `conversation` carries the `context` from line to line. `review` then looks back over the whole, and
//! the message is read again if that changes any line.
//! The reader never guesses where it matters: a line is kept whole, refused with a reason, or holds no order.

mod context;
mod conversation;
mod cues;
mod form;
mod grammar;
mod layout;
mod notes;
mod reading;
mod resolve;
mod review;
mod undoing;

pub use form::order_form;
pub use reading::{Fate, Kept, Passed, ReadLine, Reading};

use crate::engine::{Actor, Batch, Campaign, FactionId, Issued, Refusal};
use conversation::{Conversation, Pass};
use grammar::Gazetteer;
use resolve::Desk;
use review::Hindsight;

/// The most that a message may hold, as UTF-8.
pub const MOST_BYTES: usize = 1 << 20;
/// The most lines, and the most orders, that a message may hold.
pub const MOST_LINES: usize = 10_000;

/// The refusal of a message that is over [`MOST_BYTES`] or [`MOST_LINES`].
pub fn too_long() -> Refusal {
    Refusal::Unreadable(format!(
        "the message is too long: the limit is {} MB and {MOST_LINES} lines or orders; send it in parts",
        MOST_BYTES >> 20
    ))
}

fn unreadable<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Unreadable(reason.into()))
}

/// How `text` would be read. Nothing changes.
///
/// With a `sender`, lines need not name that faction and cannot order another. A general is always the sender.
pub fn read(campaign: &Campaign, issued: Issued, text: &str, sender: Option<FactionId>) -> Result<Reading, Refusal> {
    read_as(Origin::Sent, campaign, issued, text, sender)
}

/// Where a text comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A message, whose writer is not at hand: small typos are corrected, and a faction's only piece needs no number.
    Sent,
    /// Words that were typed just now, and are better mended by the one who typed them.
    Typed,
}

/// As [`read`], for a text of either origin.
pub fn read_as(
    origin: Origin,
    campaign: &Campaign,
    issued: Issued,
    text: &str,
    sender: Option<FactionId>,
) -> Result<Reading, Refusal> {
    if text.len() > MOST_BYTES {
        return Err(too_long());
    }
    let text = unify_line_ends(text);
    let text: Vec<&str> = text.lines().collect();
    if text.len() > MOST_LINES {
        return Err(too_long());
    }
    if campaign.game().is_over() {
        return Err(Refusal::Over);
    }
    let sender = match issued.by {
        Actor::Organizer => sender,
        Actor::Faction(faction) => Some(faction),
        Actor::Spectator => return Err(Refusal::Forbidden),
    };
    let (known, turn) = (Gazetteer::new(campaign.game().names(), origin == Origin::Sent), campaign.game().turn());
    let pass =
        |hindsight: &Hindsight| Conversation::read(Desk::new(campaign, issued, sender), &known, &text, hindsight);
    let mut hindsight = Hindsight::default();
    let mut latest = pass(&hindsight)?;
    hindsight.by_number = review::by_number(&latest.lines, &latest.traces, &latest.view);
    if !hindsight.by_number.is_empty() {
        latest = pass(&hindsight)?;
    }
    // What is left must be legal without the lines that turn out not to stand.
    hindsight.verdicts = review::verdicts(&latest.lines, &latest.traces, turn);
    if !hindsight.verdicts.is_empty() {
        latest = pass(&hindsight)?;
    }
    let Pass { mut lines, traces, view } = latest;
    notes::add(&mut lines, &traces, &hindsight, &view);
    Ok(Reading { lines, turn })
}

fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// Reads `text` and gives the orders that were kept.
pub fn give(batch: &mut Batch, text: &str, sender: Option<FactionId>) -> Result<Reading, Refusal> {
    let reading = read(batch.campaign(), batch.issued(), text, sender)?;
    reading.give(batch)?;
    Ok(reading)
}
