//! An adjacency list as people type it.

use super::{
    EXAMPLE, Entry, Line, Listing, Reader, columns,
    line::{identify, read_head, split, split_unmarked},
    words::{self, bare_words, is_id_like, mostly},
};
use crate::text::fold;
use itertools::Itertools;

/// So many lines show what a file is like.
pub const HABIT_LINES: usize = 1000;

/// What most lines of a list are like.
struct Habits {
    /// They start with an id.
    numbered: bool,
    /// A separator stands before the borders.
    marked: bool,
}

pub fn read(reader: &Reader) -> Listing {
    let lines = lines(reader);
    let texts = || lines.iter().take(HABIT_LINES).map(|(_, text)| text.as_str());
    let marked = mostly(texts(), |text| split(text).is_some());
    let heads = texts().filter_map(|text| split(text).map(|(head, _)| head).or((!marked).then_some(text)));
    let habits = Habits { numbered: mostly(heads, |head| identify(head).is_some()), marked };
    let mut listing = Listing { guessed: true, ..Listing::default() };
    for (line, text) in &lines {
        if listing.is_full() || reader.diagnostics.is_full() {
            break;
        } else if listing.entries.is_empty() && (columns::is_legend(text) || text.starts_with("sep=")) {
            continue;
        } else if is_heading(text, &habits, &listing) {
            reader.heading(&mut listing, line, text);
        } else {
            for (head, tail) in sections(reader, line, text, &habits) {
                let mut entry = Entry { borders: vec![tail.into()], ..Entry::on(line) };
                read_head(reader, &mut entry, head, habits.numbered);
                listing.add(entry);
            }
        }
    }
    let colons = listing.entries.iter().any(|entry| reader.text[entry.line.span.clone()].contains(':'));
    listing.pairs = !colons && are_pairs(&listing);
    split_off_terrain(&mut listing.entries);
    listing
}

/// Whether each entry only joins two sections.
pub fn are_pairs(listing: &Listing) -> bool {
    let is_known = |name: &str| listing.sections.contains(&fold(name));
    // "Thorn and Briar" is one name, unless it is made of those of other sections.
    let is_one = |name: &str| {
        let parts = name.split(" and ").flat_map(|part| part.split(['&', '/'])).collect::<Vec<_>>();
        parts.len() == 1 || is_known(name) || !parts.into_iter().any(is_known)
    };
    listing.entries.iter().all(|entry| {
        let borders = entry.borders.join(",");
        let names = borders.split([',', ';', '\t']).filter(|name| !name.trim().is_empty());
        match entry.id {
            Some(_) => entry.name.is_none() && bare_words(&borders).filter(|word| is_id_like(word)).count() == 1,
            None => names.exactly_one().is_ok_and(is_one),
        }
    })
}

/// A line without its bullet and its comment, unless nothing is left. With `hashed_ids`, `#38` is no comment.
fn content(line: &str, hashed_ids: bool) -> Option<&str> {
    let text = [" # ", "\t# ", "//"].iter().fold(line, |text, mark| text.split(mark).next().unwrap_or(text));
    let text = text.trim().trim_start_matches(['-', '*', '•', '+', '>']).trim_start();
    let comment = text.starts_with('#') && !(hashed_ids && is_hashed_id(text)) || text.starts_with("```");
    let ruled = text.chars().all(|c| c.is_whitespace() || "-=_*,;|".contains(c));
    (!comment && !ruled).then_some(text)
}

fn is_hashed_id(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The lines that say something. A list of borders may run on into the next line.
fn lines(reader: &Reader) -> Vec<(Line, String)> {
    let hashed_ids = mostly(reader.text.lines().filter(|text| !text.trim().is_empty()), is_hashed_id);
    let mut lines: Vec<(Line, String)> = Vec::new();
    for (line, raw) in reader.lines() {
        let spaced = words::plain(raw);
        let Some(text) = content(&spaced, hashed_ids) else { continue };
        let runs_on = |(before, earlier): &&mut (Line, String)| {
            let indented = raw.starts_with([' ', '\t']) && !reader.text[before.span.clone()].starts_with([' ', '\t']);
            (indented || earlier.ends_with(',') && bare_words(text).all(is_id_like))
                && earlier.len() < Reader::LONGEST_TEXT
                && split(earlier).is_some()
                && split(text).is_none_or(|(head, _)| words::crossing(head).is_some() || columns::heads_borders(head))
        };
        if text.len() > Reader::LONGEST_TEXT {
            reader.error(&line, format!("this line is too long; give each section a line, as in {EXAMPLE}"));
        } else if let Some((before, earlier)) = lines.last_mut().filter(runs_on) {
            before.span.end = line.span.end;
            *earlier = format!("{earlier}; {text}");
        } else {
            lines.push((line, text.replace("**", "")));
        }
    }
    lines
}

/// A title above the sections, or a heading such as `The north:` among them.
fn is_heading(text: &str, habits: &Habits, listing: &Listing) -> bool {
    let above = listing.entries.is_empty();
    if [words::TITLE_KEYS, words::RULES_KEYS].iter().any(|keys| words::setting(text, keys).is_some()) {
        return true;
    }
    match split(text) {
        Some((head, tail)) => {
            let lists_ids = bare_words(tail).next().is_some() && bare_words(tail).all(is_id_like);
            habits.numbered && identify(head).is_none() && (tail.trim().is_empty() || above && !lists_ids)
        }
        None if habits.numbered => {
            let sentence = || text.split_whitespace().nth(1).is_some_and(|word| word.chars().all(char::is_lowercase));
            above && (identify(text).is_none() || habits.marked && split_unmarked(text).1.is_empty() && sentence())
        }
        None => above && !text.contains([',', ';', '\t']),
    }
}

/// Each section that a line describes, as its head and its borders.
fn sections<'t>(reader: &Reader, line: &Line, text: &'t str, habits: &Habits) -> Vec<(&'t str, &'t str)> {
    let (head, tail) = match split(text) {
        Some(halves) => halves,
        None if !habits.numbered => text.split_once([',', ';', '\t']).unwrap_or((text, "")),
        None => match chains(text) {
            Some(pairs) => return pairs,
            None => split_unmarked(text),
        },
    };
    let fault = if habits.numbered && identify(head).is_none() {
        "this line does not start with a section's id; put # before a remark, or write it"
    } else if habits.marked && split(text).is_none() && !tail.is_empty() {
        "this line has no colon before its borders; write it"
    } else {
        return vec![(head, tail)];
    };
    reader.error(line, format!("{fault} as in {EXAMPLE}"));
    // Its id still counts, or every line that names it would be wrong too.
    Vec::from_iter(identify(head).map(|(id, _)| (id, "")))
}

/// `37-38 river`, or `1-2, 2-3-4`.
fn chains(text: &str) -> Option<Vec<(&str, &str)>> {
    const DASHES: [char; 2] = ['-', '–'];
    let is_chain = |word: &str| word.contains(DASHES) && word.split(DASHES).all(is_id_like);
    let mut pairs = Vec::new();
    for part in text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
        if part.split_whitespace().all(is_chain) {
            pairs.extend(part.split_whitespace().flat_map(|word| word.split(DASHES).zip(word.split(DASHES).skip(1))));
        } else {
            pairs.push(part.split_once(DASHES).filter(|_| bare_words(part).next().is_some_and(is_chain))?);
        }
    }
    Some(pairs)
}

/// In a list of `38 Oakford forest`, the last word is the terrain. Alone among others, `Dark forest` is a name.
fn split_off_terrain(entries: &mut [Entry]) {
    let ending = |entry: &Entry| {
        let (name, last) = entry.name.as_ref()?.rsplit_once(' ')?;
        let fits = entry.terrain.is_none() && last.starts_with(char::is_lowercase);
        Some((name.trim_end().to_owned(), words::terrain(last).filter(|_| fits)?))
    };
    if mostly(entries.iter(), |entry| ending(entry).is_some()) {
        for entry in entries {
            if let Some((name, terrain)) = ending(entry) {
                (entry.name, entry.terrain) = (Some(name), Some(terrain));
            }
        }
    }
}
