//! One typed line: the section before a separator, its borders after it.

use super::{
    Coordinates, Entry, Reader,
    words::{self, PLACES, bare, bare_words, is_id_like},
};
use crate::{map::Terrain, sorting::OrderBy, text::nearest};
use std::ops::Range;

/// Longer ones come before those that they contain.
const SIGNS: [&str; 13] = ["<->", "<=>", "-->", "->", "=>", "--", "→", "↔", ":", " - ", " – ", " — ", " > "];
const PHRASES: [&str; 13] = [
    "is adjacent to",
    "adjacent to",
    "is next to",
    "next to",
    "connected to",
    "connects to",
    "links to",
    "borders on",
    "borders with",
    "borders",
    "neighbours",
    "neighbors",
    "touches",
];

/// The separators of a line, in order. A phrase counts in lower case, or before a colon: `The Borders` is a name.
fn separators(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let may_start = |&(at, c): &(usize, char)| {
        !c.is_alphanumeric() || c.is_alphabetic() && text[..at].ends_with([' ', ',', ';', '\t'])
    };
    for (at, _) in text.char_indices().skip(1).filter(may_start) {
        let rest = &text[at..];
        let is_phrase = |phrase: &&&str| {
            let Some((head, after)) = rest.split_at_checked(phrase.len()) else { return false };
            let labels = || after.starts_with(':') && text[..at].trim_end().ends_with([',', ';', '|', ')']);
            (head == **phrase || labels() && head.eq_ignore_ascii_case(phrase))
                && !after.starts_with(char::is_alphanumeric)
        };
        let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign)).or_else(|| PHRASES.iter().find(is_phrase));
        if let Some(sign) = sign.filter(|_| found.last().is_none_or(|last| last.end <= at)) {
            found.push(at..at + sign.len());
        }
    }
    // Elsewhere `=` marks a bridge.
    let equals = text.find('=').filter(|&at| text[at..].starts_with("= ") || is_id_like(&text[..at]));
    found.extend(equals.filter(|&at| found.first().is_none_or(|first| at < first.start - 1)).map(|at| at..at + 1));
    found.order_by_key(|span| span.start);
    found
}

/// Splits a line where its borders begin: at the first separator that an id follows, or else at the last.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let mut spans = separators(text);
    let first = spans.first()?.end;
    let heads_rivers = |span: &Range<usize>| {
        let between = text.get(first..span.start).unwrap_or_default();
        let word = bare_words(between).next_back().unwrap_or_default();
        words::crossing(word).is_some()
            && (between.contains([';', '(']) || words::terrain(word).is_none() || word.ends_with('s'))
    };
    spans.truncate(spans.iter().position(heads_rivers).unwrap_or(spans.len()));
    let ends = spans.iter().skip(1).map(|next| next.start).chain([text.len()]);
    let lists_ids = |(span, end): &(&Range<usize>, usize)| {
        bare_words(text.get(span.end..*end).unwrap_or_default()).next().is_some_and(is_id_like)
    };
    let span = spans.iter().zip(ends).find(lists_ids).map(|(span, _)| span).or(spans.last())?;
    Some((&text[..span.start], &text[span.end..]))
}

/// Splits a line that has no separator before the ids at its end. The first word is the section's own.
pub fn split_unmarked(text: &str) -> (&str, &str) {
    let mut cut = text.len();
    for word in text.split_inclusive([' ', ',', ';', '\t']).skip(1).collect::<Vec<_>>().into_iter().rev() {
        let note = |part: &str| {
            word.contains('(')
                && words::crossing(part).is_some()
                && !text[..cut - word.len()].trim_end().ends_with(char::is_alphabetic)
        };
        if !bare_words(word).all(|part| is_id_like(part) || part == "and" || note(part)) {
            break;
        }
        cut -= word.len();
    }
    text.split_at(cut)
}

/// The parts of a description: commas, brackets and separators divide it, except inside quotes.
fn parts(head: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for (index, run) in head.split(['"', '“', '”']).enumerate() {
        if index % 2 == 1 {
            parts.push(run);
            continue;
        }
        let mut from = 0;
        for span in separators(run).into_iter().chain(std::iter::once(run.len()..run.len())) {
            let between = run.get(from..span.start).unwrap_or_default();
            parts.extend(between.split([',', ';', '(', ')', '[', ']', '|', '\t']));
            from = span.end;
        }
    }
    parts.into_iter().map(str::trim).filter(|part| !words::is_nothing(part)).collect()
}

/// The id that a part starts with, and the rest of it: `38 Oakford`, `Section 38`, `#38`, `38.Oakford`.
fn leading_id(part: &str) -> Option<(&str, &str)> {
    let (first, rest) =
        part.split_once(char::is_whitespace).map_or((part, ""), |(first, rest)| (first, rest.trim_start()));
    let digits = part.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    let glued = part[digits..]
        .strip_prefix(['.', '-'])
        .filter(|name| digits > 0 && name.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3);
    match glued {
        Some(name) => Some((&part[..digits], name)),
        None if is_id_like(bare(first)) => Some((words::without_fraction(bare(first)), rest)),
        None if PLACES.iter().chain(&["no."]).any(|word| word.eq_ignore_ascii_case(first)) => {
            rest.split_whitespace().next().filter(|next| is_id_like(bare(next))).and_then(|_| leading_id(rest))
        }
        None => None,
    }
}

/// A head's id, which may also follow the name as in `Oakford (38)`, and its other parts.
pub fn identify(head: &str) -> Option<(&str, Vec<&str>)> {
    let mut parts = parts(head);
    if let Some((id, rest)) = leading_id(parts.first()?) {
        parts[0] = rest;
        return Some((id, parts));
    }
    let id = Some(bare(parts.get(1)?)).filter(|id| is_id_like(id) && head.contains(['(', '[']))?;
    parts.remove(1);
    Some((id, parts))
}

/// Reads what stands before the borders. In a list that is not `numbered`, that starts with a name.
pub fn read_head(reader: &Reader, entry: &mut Entry, head: &str, numbered: bool) {
    let (id, parts) =
        identify(head).filter(|_| numbered).map_or_else(|| (None, parts(head)), |(id, parts)| (Some(id), parts));
    entry.id = id.map(String::from);
    // Where names are all that tells sections apart, `Upper Vale (North)` is one.
    if let [name, note, rest @ ..] = &parts[..]
        && let Some(whole) = head.trim().get(..name.len() + note.len() + " ()".len())
        && !numbered
        && whole == format!("{name} ({note})")
        && note.starts_with(char::is_uppercase)
        && nearest(note, Terrain::ALL.map(Terrain::id)).is_none()
        && !Entry::default().describe(reader, note)
    {
        return read_parts(reader, entry, &[&[whole], rest].concat());
    }
    read_parts(reader, entry, &parts);
}

/// The first part is the name, unless it can only be a terrain or the like.
pub fn read_parts(reader: &Reader, entry: &mut Entry, parts: &[&str]) {
    let mut rest = parts.iter().copied().filter(|part| !part.is_empty()).peekable();
    while let Some(part) = rest.next() {
        let (label, numbers) = part.split_at(part.find(|c: char| c.is_ascii_digit() || c == '-').unwrap_or(part.len()));
        let (label, mut numbers) = (label.trim(), numbers.split_whitespace().collect::<Vec<_>>());
        let is_place =
            ["at", "@", "hex", ""].contains(&label) && numbers.iter().all(|text| words::number(text).is_some());
        let unnamed = entry.name.is_none();
        if is_place && (entry.id.is_some() || !unnamed) {
            while let Some(next) = rest.next_if(|next| numbers.len() < 2 && words::number(next).is_some()) {
                numbers.push(next);
            }
            entry.place(reader, if label == "hex" { Coordinates::Hex } else { Coordinates::Point }, &numbers);
        } else if !unnamed {
            entry.insist(reader, part);
        } else if entry.id.is_none() || part.starts_with(char::is_uppercase) || !entry.describe(reader, part) {
            entry.name = Some(part.into());
        }
    }
    // `38 Forest` is surely one.
    entry.terrain = entry.terrain.or_else(|| words::terrain(entry.name.as_ref()?));
}
