//! Orders as people write them.

mod form;
mod reading;

pub use form::order_form;
pub use reading::{Fate, Kept, Passed, ReadLine, Reading};

use crate::engine::{Actor, Batch, Campaign, FactionId, Issued, Refusal, Word, print_command, read_order};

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

/// How `text` would be read. Nothing changes.
///
/// With a `sender`, lines need not name that faction and cannot order another. A general is always the sender.
pub fn read(campaign: &Campaign, issued: Issued, text: &str, sender: Option<FactionId>) -> Result<Reading, Refusal> {
    if text.len() > MOST_BYTES || text.lines().count() > MOST_LINES {
        return Err(too_long());
    }
    let sender = if let Actor::Faction(faction) = issued.by { Some(faction) } else { sender };
    let mut game = campaign.game().with_secret(campaign.game().secret().clone());
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()) {
        let read = read_order(&*game, &Word::split(text)).and_then(|command| {
            game.execute(Issued { by: sender.map_or(issued.by, Actor::Faction), ..issued }, &command)?;
            Ok(Kept { wording: print_command(&command, game.names()), command, faction: sender, notes: Vec::new() })
        });
        let fate = match read {
            _ if text.starts_with('#') => Fate::Passed(Passed::Comment),
            Ok(kept) => Fate::Kept(vec![kept]),
            Err(refusal) => Fate::Refused(refusal),
        };
        lines.push(ReadLine { number, text: text.into(), faction: sender, fate });
    }
    Ok(Reading { lines, sender, turn: game.turn() })
}

/// Reads `text` and gives the orders that were kept.
pub fn give(batch: &mut Batch, text: &str, sender: Option<FactionId>) -> Result<Reading, Refusal> {
    let reading = read(batch.campaign(), batch.issued(), text, sender)?;
    for command in reading.commands() {
        batch.apply(command)?;
    }
    Ok(reading)
}
