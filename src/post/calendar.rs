//! Deadlines and agreed games as an iCalendar file (RFC 5545).

use crate::{
    club::{Task, View},
    form::Moment,
    history::Campaign,
    names::Named,
    text::{and_list, printable, slug},
};
use itertools::Itertools;
use jiff::Timestamp;

/// In bytes, without the line's end.
const LONGEST_LINE: usize = 75;

struct Event {
    /// The same in every post, so that a calendar moves the event and does not add another.
    id: String,
    at: Timestamp,
    summary: String,
    details: String,
}

/// `None` without a date, since a calendar may not be empty.
pub fn of(campaign: &Campaign, view: &View, now: Moment) -> Option<String> {
    let events = events(view);
    if events.is_empty() {
        return None;
    }
    let mut lines = vec!["BEGIN:VCALENDAR".to_owned(), "VERSION:2.0".into(), "PRODID:-//wartable//wartable//EN".into()];
    for event in events {
        lines.extend([
            "BEGIN:VEVENT".into(),
            format!("UID:wartable-{}-{}", campaign.mark(), event.id),
            format!("DTSTAMP:{}", utc(now.at)),
            // It must grow with each change, even after an undo, and fit in 31 bits.
            format!("SEQUENCE:{}", now.at.as_second() / 10),
            format!("DTSTART:{}", utc(event.at)),
            format!("SUMMARY:{}", escaped(&format!("{}: {}", campaign.name, event.summary))),
        ]);
        lines.extend((!event.details.is_empty()).then(|| format!("DESCRIPTION:{}", escaped(&event.details))));
        lines.push("END:VEVENT".into());
    }
    lines.push("END:VCALENDAR".into());
    Some(lines.iter().map(|line| folded(line)).collect())
}

fn events(view: &View) -> Vec<Event> {
    let names = &view.names;
    let deadlines = [(Task::Orders, "orders"), (Task::Games, "games")].into_iter().filter_map(|(task, word)| {
        let at = view.club.deadlines.get(&task)?.at;
        Some(Event { id: word.into(), at, summary: format!("{word} are due"), details: String::new() })
    });
    let games = view.panes.to_play.iter().filter_map(|&id| {
        let battle = view.battle(id)?;
        let fixture = view.club.fixture(id, names)?;
        let place = battle.at.map(|at| format!("At {}", names.map.title(at)));
        let players = fixture.players.as_ref().map(|players| format!("Played by {players}"));
        Some(Event {
            id: format!("turn-{}-battle-{}", fixture.turn, slug(&id.name(names))),
            at: fixture.date?,
            summary: format!("a game of {}", and_list(battle.factions.iter().map(|faction| faction.name(names)))),
            details: [Some(battle.sides.clone()), place, players, fixture.note.clone()]
                .into_iter()
                .flatten()
                .join("\n"),
        })
    });
    deadlines.chain(games).collect()
}

fn utc(at: Timestamp) -> String {
    at.strftime("%Y%m%dT%H%M%SZ").to_string()
}

fn escaped(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,").replace('\n', "\\n")
}

/// A long line goes on after a line end and a space, and is never cut inside a character.
fn folded(line: &str) -> String {
    let mut out = String::new();
    let mut length = 0;
    for c in line.chars() {
        if length + c.len_utf8() > LONGEST_LINE {
            out += "\r\n ";
            length = 1;
        }
        out.push(c);
        length += c.len_utf8();
    }
    out + "\r\n"
}
