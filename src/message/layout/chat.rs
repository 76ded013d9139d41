//! The senders, times and headers that chats, forums and mail put around what was written.

use crate::message::grammar::{Kind, Role, Words};
use std::ops::Range;

/// A sender's name and the date before a time come within this many tokens.
const LONGEST_OPENING: usize = 20;
/// In words.
const LONGEST_NAME: usize = 6;
const HEADERS: [&str; 11] =
    ["to", "cc", "bcc", "date", "sent", "joined", "posts", "location", "tel", "phone", "mobile"];

/// Tokens of a line that was wrapped so.
#[derive(Default)]
pub struct Envelope {
    pub speaker: Option<Range<usize>>,
    pub body: Range<usize>,
    pub history: Option<History>,
}

/// A line that says that an earlier message follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum History {
    /// "On Monday, Dave wrote:", before quoted lines.
    Quoted,
    /// "Original Message", before all the rest.
    Appended,
}

pub fn envelope(words: &Words) -> Option<Envelope> {
    header(words).or_else(|| attribution(words)).or_else(|| stamped(words))
}

fn is_order(words: &Words, tokens: Range<usize>) -> bool {
    words.signs(tokens.clone()).suggest_order() || words.opens_order(tokens.start)
}

fn header(words: &Words) -> Option<Envelope> {
    let value = 2..words.len();
    let is_place = words.place(2).is_some_and(|place| place.end == words.len());
    if !words.has(1, Kind::Colon) || is_place && matches!(words.key(0), "from" | "to") {
        return None;
    }
    match words.key(0) {
        "subject" => Some(Envelope { body: value, ..Envelope::default() }),
        _ if is_order(words, value.clone()) => None,
        "from" => Some(Envelope { speaker: Some(value), ..Envelope::default() }),
        name => HEADERS.contains(&name).then(Envelope::default),
    }
}

fn attribution(words: &Words) -> Option<Envelope> {
    let last = words.all().rfind(|&at| words.is_wordy(at))?;
    let history = match (words.key(last.wrapping_sub(1)), words.key(last)) {
        ("original", "message") if words.len() < 5 => History::Appended,
        (_, "wrote" | "said" | "writes") if words.has(last + 1, Kind::Colon) && !words.signs(0..last).piece => {
            History::Quoted
        }
        _ => return None,
    };
    let name = (0..last).rfind(|&at| words.has(at, Kind::Figure) || words.has(at, Kind::Number)).map_or(0, |at| at + 1);
    let speaker =
        (history == History::Quoted).then(|| (name..last).find(|&at| !is_stamp(words, at)).unwrap_or(name)..last);
    Some(Envelope { speaker, body: 0..0, history: Some(history) })
}

fn is_time(words: &Words, at: usize) -> bool {
    let parts = words.key(at).split_once(' ').filter(|_| words.source(at..at + 1).contains(':'));
    parts.is_some_and(|(hour, rest)| {
        hour.parse().is_ok_and(|hour: u8| hour < 24) && rest.split(' ').all(|part| part.len() == 2)
    })
}

fn is_stamp(words: &Words, at: usize) -> bool {
    match words.kind(at) {
        Some(Kind::Word) => {
            words.is(at, &[Role::Calendar])
                || matches!(words.key(at), "at" | "on" | "am" | "wed" | "sat" | "sun" | "march" | "may" | "t" | "z")
        }
        Some(Kind::Colon | Kind::Query | Kind::Semicolon) | None => false,
        Some(_) => true,
    }
}

/// "[12:37] Dave: text", "12/01/2027, 12:37 - Dave: text", "Dave — Today at 12:37 PM", "Dave (12:37): text".
fn stamped(words: &Words) -> Option<Envelope> {
    let Stamp { start, time, end } = Stamp::find(words)?;
    let has_order = start == 0 && (0..time).any(|at| words.has(at, Kind::Arrow))
        || is_order(words, 0..if start == 0 { time } else { start })
        || words.signs(0..time).piece;
    if has_order {
        // The numbers before the time are the order's own.
        let before = (0..time).rfind(|&at| !is_stamp(words, at) || words.has(at, Kind::Number)).map_or(0, |at| at + 1);
        return (end == words.len()).then(|| Envelope { body: 0..before, ..Envelope::default() });
    }
    if start == 0 {
        return Some(after_stamp(words, end));
    }
    is_byline(words, start).then(|| Envelope { speaker: Some(0..start), body: end..words.len(), history: None })
}

/// A time, with the date and the marks around it.
struct Stamp {
    start: usize,
    time: usize,
    end: usize,
}

impl Stamp {
    fn find(words: &Words) -> Option<Self> {
        let is_dotted =
            |at: usize| words.has(at, Kind::Figure) && words.has(at + 1, Kind::Close) && words.has(0, Kind::Open);
        let time = (0..words.len().min(LONGEST_OPENING)).find(|&at| is_time(words, at) || is_dotted(at))?;
        let start = (0..time).rfind(|&at| !is_stamp(words, at)).map_or(0, |at| at + 1);
        let run_end = (time..words.len()).find(|&at| !is_stamp(words, at)).unwrap_or(words.len());
        let time_end = time + 1 + usize::from(matches!(words.key(time + 1), "am" | "pm"));
        let is_bracketed = (start..time).any(|at| words.has(at, Kind::Open));
        let close = (time_end..run_end).find(|&at| is_bracketed && words.has(at, Kind::Close)).map(|at| at + 1);
        // Numbers after the time are a date or a zone if they end the line, and else may open an order.
        let is_tail = run_end == words.len() && !is_order(words, time_end..run_end);
        Some(Self { start, time, end: close.unwrap_or(if is_tail { run_end } else { time_end }) })
    }
}

/// Whether the words before a stamp at `end` name its sender. "See you at 19:30" does not.
fn is_byline(words: &Words, end: usize) -> bool {
    let signs = words.signs(0..end);
    let is_name = !signs.polite && !signs.verb && signs.words <= LONGEST_NAME && !matches!(words.key(end), "at" | "on");
    is_name || (0..end).any(|at| matches!(words.key(at), "by" | "posted"))
}

/// "Dave: text", or only the text, from `start` on.
fn after_stamp(words: &Words, start: usize) -> Envelope {
    let name = (start..words.len()).find(|&at| words.is_wordy(at)).unwrap_or(words.len());
    let colon = (name..words.len().min(name + LONGEST_OPENING)).find(|&at| words.has(at, Kind::Colon));
    let is_name = |colon: &usize| {
        let signs = words.signs(name..*colon);
        // The plus of "+44 7700 900123" reads as "and".
        let is_phone = words.key(name) == "and" && words.has(name + 1, Kind::Number);
        let is_title = signs.heading_word && signs.faction.is_none();
        is_phone || !is_order(words, name..*colon) && !signs.place && !is_title && signs.words <= LONGEST_NAME
    };
    match colon.filter(is_name) {
        Some(colon) => Envelope { speaker: Some(name..colon), body: colon + 1..words.len(), history: None },
        None => Envelope { body: name..words.len(), ..Envelope::default() },
    }
}
