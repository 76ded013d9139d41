//! How a message was read: for the organizer, and for each sender.

use crate::{
    engine::Page,
    message::{Fate, Passed, ReadLine, Reading},
    names::FactionId,
};

/// Each line beside how it was read.
pub fn reading_page(reading: &Reading) -> Page {
    let row = |line: &ReadLine| vec![line.number.to_string(), line.text.clone(), line.verdict()];
    let mut page = Page::new("How the message reads");
    page.table(&["#", "Line", "Read as"], reading.lines.iter().map(row));
    page
}

/// A note to send back to one faction, with nothing in it of another's.
pub fn receipt(reading: &Reading, faction: FactionId) -> Page {
    let is_theirs = |whose: Option<FactionId>| whose == Some(faction);
    let mut page = Page::new(format!("Received for turn {}", reading.turn));
    let kept = reading.lines.iter().flat_map(ReadLine::kept).filter(|kept| is_theirs(kept.faction));
    kept.for_each(|kept| page.text(format!("- {}", kept.with_notes())));
    if page.blocks.is_empty() {
        page.text("No order.");
    }
    let open = |line: &ReadLine| match &line.fate {
        Fate::Refused(_) => Some(format!("- \"{}\": {}", line.text, line.complaint()?)),
        Fate::Passed(Passed::Blank) => Some(format!("- \"{}\": {}", line.text, Passed::Blank)),
        _ => None,
    };
    let open: Vec<String> = reading.lines.iter().filter(|line| is_theirs(line.faction)).filter_map(open).collect();
    if !open.is_empty() {
        page.heading("Not taken; please send again");
        open.into_iter().for_each(|line| page.text(line));
    }
    page
}
