//! Turns a club's own list of sections, typed, from a spreadsheet or from another program, into a map file.
//!
//! Each reader makes an [`Entry`] of each line. Borders stay text until every section is known, because only then
//! can `Mill Road` be told from two names.

mod assemble;
mod borders;
mod columns;
mod domination;
mod entry;
mod graphviz;
mod hexes;
mod kind;
mod line;
mod list;
mod points;
mod record;
mod sheet;
mod tally;
mod words;

pub use points::{Point, points};

use super::{Feature, MOST_SECTIONS};
use crate::{
    document::{Diagnosis, Diagnostics, Read, Source},
    text::name_error,
};
use entry::{Coordinates, Entry};
use std::{collections::HashSet, ops::Range};
use words::Crossing;

/// A typed line, for messages to show.
const EXAMPLE: &str = "38 Oakford, forest: 37 39 42";

/// As they are named: a border that is named on both sides counts twice.
const MOST_BORDERS: usize = 100_000;
/// A file with more mistakes, whose lines do not name one another, is taken for no map at all.
const FEW_MISTAKES: usize = 2;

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
    if let Some(fault) = kind::fault(&source.text) {
        return Err(source.fault(&fault));
    }
    let mut is_a_map = true;
    let mut is_only_text = false;
    let read = source.scan(|diagnostics| {
        let reader = Reader { text: &source.text, diagnostics, features: purpose.features };
        let listing = graphviz::read(&reader).or_else(|| domination::read(&reader)).or_else(|| sheet::read(&reader));
        let listing = listing.unwrap_or_else(|| list::read(&reader));
        is_a_map = !listing.guessed || kind::names_its_own_sections(&listing);
        is_only_text = kind::is_only_text(&listing);
        assemble::map_file(&reader, listing, purpose)
    });
    read.map_err(|faults| match is_only_text || faults.messages().count() > FEW_MISTAKES && !is_a_map {
        true => source.fault(&kind::unknown()),
        false => faults,
    })
}

/// The rule set that a line such as `rules: nordland` names.
pub fn rules_named(source: &Source) -> Option<&str> {
    source.text.lines().take(kind::MOST_LINES).find_map(|line| words::setting(line, words::RULES_KEYS))
}

/// All that a file lists.
#[derive(Default)]
struct Listing {
    title: Option<String>,
    entries: Vec<Entry>,
    /// Each entry is one border, so a section may have many entries, or none.
    pairs: bool,
    links: Vec<Link>,
    /// Nobody would name a border on both sides.
    one_sided: bool,
    /// No heading or keyword said that the file is a map.
    guessed: bool,
    /// The entries' different sections.
    sections: HashSet<String>,
}

/// A border by the ids of its ends, from a file that leaves no doubt about them.
struct Link {
    ends: [String; 2],
    crossing: Crossing,
    line: Line,
}

impl Listing {
    fn add(&mut self, entry: Entry) {
        if !self.is_full() {
            self.sections.insert(entry.identity());
            self.entries.push(entry);
        }
    }

    fn link(&mut self, link: Link) {
        if !self.is_full() {
            self.links.push(link);
        }
    }

    /// Whether it is past a limit, and will be refused for that whatever follows.
    fn is_full(&self) -> bool {
        self.sections.len() > MOST_SECTIONS || self.entries.len().max(self.links.len()) > MOST_BORDERS
    }
}

/// A line of the file, or a row of several.
#[derive(Debug, Clone, Default)]
struct Line {
    number: usize,
    span: Range<usize>,
}

struct Reader<'a> {
    text: &'a str,
    diagnostics: &'a Diagnostics,
    features: &'a [Feature],
}

impl Reader<'_> {
    /// No section needs a longer line or cell, and reading one costs more than in proportion.
    const LONGEST_TEXT: usize = 4000;

    fn lines(&self) -> impl Iterator<Item = (Line, &str)> {
        let mut start = 0;
        (1..).zip(self.text.split('\n')).map(move |(number, text)| {
            let span = start..start + text.len();
            start = span.end + 1;
            (Line { number, span }, text)
        })
    }

    fn error(&self, line: &Line, message: impl Into<String>) {
        self.diagnostics.error(Some(line.span.clone()), message.into());
    }

    /// Points at `word`, if the line has it.
    fn error_at(&self, line: &Line, word: &str, message: impl Into<String>) {
        self.diagnostics.error(Some(self.span(line, word)), message.into());
    }

    fn warn(&self, line: &Line, message: impl Into<String>) {
        self.diagnostics.warn(Some(line.span.clone()), message.into());
    }

    fn warn_at(&self, line: &Line, word: &str, message: impl Into<String>) {
        self.diagnostics.warn(Some(self.span(line, word)), message.into());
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
        if listing.title.is_none() && listing.entries.is_empty() && name_error(text).is_none() {
            listing.title = Some(text.into());
        } else {
            self.warn(line, "this line is no section, so it is left out");
        }
    }
}
