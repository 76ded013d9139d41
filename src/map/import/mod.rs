//! Turns a club's own list of sections, typed or from a spreadsheet, into a map file.
//!
//! Either reader makes an [`Entry`] of each line. Borders stay text until every section is known, because only then
//! can `Mill Road` be told from two names.

mod assemble;
mod borders;
mod columns;
mod entry;
mod hexes;
mod line;
mod list;
mod record;
mod sheet;
mod tally;
mod words;

use super::Feature;
use crate::{
    document::{Diagnosis, Margin, Read, Source},
    text::name_fault,
};
use entry::{Coordinates, Entry};
use std::ops::Range;

/// A typed line, for messages to show.
const EXAMPLE: &str = "38 Oakford, forest: 37 39 42";

/// What the map is wanted for.
pub struct Purpose<'a> {
    /// Overrules a title in the file.
    pub name: Option<&'a str>,
    /// For a file without a title.
    pub fallback_name: &'a str,
    pub rules: Option<&'a str>,
    pub features: &'a [Feature],
    /// Every section needs a `hex`, which is worked out from the borders if the file gives none.
    pub hexes: bool,
}

/// The text of the map file.
pub fn import(source: &Source, purpose: &Purpose) -> Result<Read<String>, Diagnosis> {
    source.scan(|margin| {
        let reader = Reader { text: &source.text, margin, features: purpose.features };
        if let Some(fault) = wrong_kind(&source.text) {
            margin.error(None, fault.into());
            return None;
        }
        let listing = sheet::read(&reader).unwrap_or_else(|| list::read(&reader));
        assemble::map_file(&reader, listing, purpose)
    })
}

/// The rule set that a line such as `rules: nordland` names.
pub fn rules_named(source: &Source) -> Option<&str> {
    source.text.lines().find_map(|line| words::setting(line, words::RULES_KEYS))
}

fn wrong_kind(text: &str) -> Option<&'static str> {
    if text.starts_with("PK\u{3}\u{4}") || text.starts_with("ÐÏ\u{11}à") {
        Some("this is a spreadsheet's or a word processor's own file; save it as CSV or as plain text")
    } else if text.contains('\0') {
        Some("this is not a text file; give a typed list, or a spreadsheet saved as CSV")
    } else if text.lines().map(str::trim).any(|line| line == "[[section]]" || line.starts_with("section = [")) {
        Some("this is a map file already; `wartable map check` checks it")
    } else {
        None
    }
}

/// All that a file lists.
#[derive(Default)]
struct Listing {
    title: Option<String>,
    entries: Vec<Entry>,
    /// Each entry is one border, so a section may have many entries, or none.
    pairs: bool,
}

/// A line of the file, or a row of several.
#[derive(Debug, Clone, Default)]
struct Line {
    number: usize,
    span: Range<usize>,
}

struct Reader<'a> {
    text: &'a str,
    margin: &'a Margin,
    features: &'a [Feature],
}

impl Reader<'_> {
    /// No section needs a longer line or cell, and reading one costs more than in proportion.
    const LONGEST_TEXT: usize = 4000;

    fn error(&self, line: &Line, message: impl Into<String>) {
        self.margin.error(Some(line.span.clone()), message.into());
    }

    /// Points at `word`, if the line has it.
    fn error_at(&self, line: &Line, word: &str, message: impl Into<String>) {
        self.margin.error(Some(self.span(line, word)), message.into());
    }

    fn warn(&self, line: &Line, message: impl Into<String>) {
        self.margin.warn(Some(line.span.clone()), message.into());
    }

    fn warn_at(&self, line: &Line, word: &str, message: impl Into<String>) {
        self.margin.warn(Some(self.span(line, word)), message.into());
    }

    /// The last place where `word` stands whole: the first may be the section's own id.
    fn span(&self, line: &Line, word: &str) -> Range<usize> {
        let text = self.text.get(line.span.clone()).unwrap_or_default();
        let whole = |&(at, _): &(usize, &str)| {
            !text[..at].ends_with(char::is_alphanumeric) && !text[at + word.len()..].starts_with(char::is_alphanumeric)
        };
        let found = text.rmatch_indices(word).take_while(|_| !word.is_empty()).find(whole);
        found.map_or(line.span.clone(), |(at, _)| line.span.start + at..line.span.start + at + word.len())
    }

    /// The first line above the sections is the map's name. Any other is passed over, with a warning.
    fn heading(&self, listing: &mut Listing, line: &Line, text: &str) {
        let title = words::setting(text, words::TITLE_KEYS);
        let text = title.unwrap_or(text).trim_matches(|c: char| c.is_whitespace() || "\"*_=#:,;|".contains(c));
        if words::setting(text, words::RULES_KEYS).is_some() || text.is_empty() {
            return;
        }
        if listing.title.is_none() && listing.entries.is_empty() && name_fault(text).is_none() {
            listing.title = Some(text.into());
        } else {
            self.warn(line, "this line is no section, so it is left out");
        }
    }
}
