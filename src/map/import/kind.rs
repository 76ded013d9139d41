//! Files that get one sentence, and not a mistake for each line.

use super::{
    EXAMPLE, Entry, Listing,
    words::{bare_words, mostly},
};
use crate::text::fold;
use std::collections::HashSet;

/// 10,000 sections with names and every feature need a fraction of each.
const LARGEST: usize = 4 << 20;
pub const MOST_LINES: usize = 100_000;
const MOST_WORDS: usize = 1_000_000;
/// How many entries tell whether a file is a list of sections at all.
const SAMPLE: usize = 200;

pub fn unknown() -> String {
    format!(
        "this is no kind of map that can be imported; give a list with lines such as \"{EXAMPLE}\", \
         a spreadsheet saved as CSV, a Graphviz graph or a Domination map"
    )
}

/// Why the text is not worth reading, if it is not.
pub fn fault(text: &str) -> Option<String> {
    if text.starts_with("PK\u{3}\u{4}") || text.chars().nth(2) == Some('\u{11}') {
        Some("this is a spreadsheet's or a word processor's own file; save it as CSV or as plain text".into())
    } else if text.contains('\0') {
        Some("this is not a text file; give a typed list, or a spreadsheet saved as CSV, in UTF-8".into())
    } else if let Some(limit) = limit_passed(text) {
        Some(format!("a list has at most {limit}, which is far more than the limit of 10,000 sections needs"))
    } else if text.lines().map(str::trim).any(|line| line == "[[section]]" || line.starts_with("section = [")) {
        Some("this is a map file already; `wartable map check` checks it".into())
    } else {
        (is_markup(text) || is_conquest_game_map(text)).then(unknown)
    }
}

fn limit_passed(text: &str) -> Option<&'static str> {
    let cells = || text.bytes().filter(|byte| b",;|\t".contains(byte)).count();
    if text.len() > LARGEST {
        Some("4 MB")
    } else if text.lines().nth(MOST_LINES).is_some() {
        Some("100,000 lines")
    } else {
        (cells() > MOST_WORDS || bare_words(text).nth(MOST_WORDS).is_some()).then_some("a million words or cells")
    }
}

/// JSON, XML, HTML, RTF, PDF or PostScript.
fn is_markup(text: &str) -> bool {
    let text = text.trim_start();
    let is_array = text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '[', '"']));
    is_array || text.starts_with(['{', '<']) || text.starts_with("%PDF") || text.starts_with("%!")
}

/// Whether lines that could be anything name one another, as those of a map do.
pub fn names_its_own_sections(listing: &Listing) -> bool {
    let words = listing.entries.iter().flat_map(|entry| [&entry.id, &entry.name]).flatten();
    let known: HashSet<String> = words.map(|word| fold(word)).filter(|word| !word.is_empty()).collect();
    let lists_one =
        |text: &String| bare_words(text).chain(text.split([',', ';'])).any(|word| known.contains(&fold(word)));
    mostly(listing.entries.iter().take(SAMPLE), |entry| entry.borders.iter().any(lists_one))
}

/// A map of the computer game Conquest (not our rule set), whose rows would pass for a spreadsheet's.
fn is_conquest_game_map(text: &str) -> bool {
    let has = |heading: &&str| text.lines().any(|line| line.trim().eq_ignore_ascii_case(heading));
    ["[Continents]", "[Territories]"].iter().all(has)
}

/// Whether it is lines of text with neither an id nor a border, as any text is.
pub fn is_only_text(listing: &Listing) -> bool {
    let is_text = |entry: &Entry| entry.id.is_none() && !entry.borders.concat().contains(char::is_alphanumeric);
    listing.guessed && !listing.entries.is_empty() && listing.entries.iter().all(is_text)
}
