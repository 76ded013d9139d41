//! Names in a line: whole, abbreviated, cut short or misspelt.

use super::{
    dictionary::{Dictionary, extend_key},
    tokens::Kind,
    words::Words,
};
use crate::{
    engine::{FactionId, PieceId},
    map::SectionId,
};
use itertools::Itertools;

/// No name is tried as misspelt or cut short beyond this many words.
const LONGEST_GUESS: usize = 6;

/// How closely words match a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Match {
    Id,
    Name,
    CutShort,
    Misspelt,
    /// "My HQ", which may be any faction's until it is known whose the order is.
    Seat,
}

#[derive(Debug, Clone)]
pub struct Found<T> {
    pub meanings: Vec<T>,
    pub by: Match,
    pub end: usize,
}

impl Words<'_> {
    /// The one piece that a commander of this name leads.
    pub fn led(&self, at: usize) -> Option<(PieceId, usize)> {
        let found = self.scene.leaders.longest(self.tokens.get(at..)?, |length| self.ends_word(at + length));
        let (&[piece], length) = found? else { return None };
        let rivals = [
            self.place(at).map(|place| place.end),
            self.verb(at).map(|(_, end)| end),
            self.faction(at).map(|(_, end)| end),
        ];
        rivals.into_iter().flatten().all(|end| end < at + length).then_some((piece, at + length))
    }

    /// Of two as long, an id goes before a name, and a name before an abbreviation.
    pub(super) fn find_place(&self, at: usize) -> Option<Found<SectionId>> {
        let find = |dictionary: &Dictionary<SectionId>, by| {
            let (meanings, length) =
                dictionary.longest(self.tokens.get(at..)?, |length| self.ends_word(at + length))?;
            let mut meanings = meanings.to_vec();
            if by == Match::Id && meanings.len() > 1 {
                // Ids may differ only in their punctuation.
                meanings = self.known.names.map.by_id(self.source(at..at + length)).map_or(meanings, |id| vec![id]);
            }
            Some(Found { meanings, by, end: at + length })
        };
        let known = self.known;
        let found = [
            find(&known.abbreviations, Match::Name),
            find(&known.section_names, Match::Name),
            find(&known.section_ids, Match::Id),
        ];
        found.into_iter().flatten().max_by_key(|found| found.end)
    }

    pub fn guess_place(&self, at: usize) -> Option<Found<SectionId>> {
        self.guess(&self.known.section_names, at, |_| true)
    }

    pub(super) fn find_faction(&self, at: usize) -> Option<(FactionId, usize)> {
        let first = self.key(at);
        if first.is_empty() || !self.known.factions.has_start(first.strip_suffix('s').unwrap_or(first)) {
            return None;
        }
        let may_end = |length| self.ends_word(at + length) || self.has(at + length, Kind::Number);
        let found = self.known.factions.longest(self.tokens.get(at..)?, may_end);
        let owning = || {
            let mut spans = self.spans(at);
            spans.find_map(|(key, end)| Some((*self.known.factions.get(key.strip_suffix('s')?).first()?, end)))
        };
        let found = found.and_then(|(meanings, length)| Some((*meanings.first()?, at + length))).or_else(owning)?;
        self.place(at).is_none_or(|place| place.end <= found.1).then_some(found)
    }

    /// A faction by a word of its name, cut short or misspelt, in words that end where `may_end` allows.
    pub fn guess_faction(&self, at: usize, may_end: impl Fn(usize) -> bool) -> Option<Found<FactionId>> {
        let by_word = self.known.faction_words.get(self.key(at));
        if !by_word.is_empty() && may_end(at + 1) {
            return Some(Found { meanings: by_word.to_vec(), by: Match::Name, end: at + 1 });
        }
        self.guess(&self.known.factions, at, may_end)
    }

    /// The keys of the runs of words from `at`, shortest first.
    fn spans(&self, at: usize) -> impl Iterator<Item = (String, usize)> {
        let joins =
            move |&next: &usize| self.is_wordy(next) || next > at && self.has(next, Kind::Dash) && self.is_glued(next);
        let tokens = (at..at + LONGEST_GUESS).take_while(joins).filter(|&next| self.is_wordy(next));
        tokens.scan(String::new(), |key, next| {
            extend_key(key, &self.tokens[next]);
            Some((key.clone(), next + 1))
        })
    }

    fn guess<T: Copy + Ord>(
        &self,
        names: &Dictionary<T>,
        at: usize,
        may_end: impl Fn(usize) -> bool,
    ) -> Option<Found<T>> {
        if !self.has(at, Kind::Word)
            || !self.ends_word(at)
            || !(at + 1..=self.len().min(at + LONGEST_GUESS)).any(&may_end)
        {
            return None;
        }
        let is_small = |at: usize| self.role(at).is_some() || self.verb(at).is_some();
        let spans = self.spans(at).filter(|(_, end)| may_end(*end) && !(at..*end).all(is_small)).collect_vec();
        let found =
            |meanings: Vec<T>, by, end| Found { meanings: meanings.into_iter().sorted().dedup().collect(), by, end };
        let cut = spans.iter().rev().map(|(key, end)| found(names.starting(key), Match::CutShort, *end));
        let cut = cut.into_iter().find(|found| !found.meanings.is_empty());
        // A slip must not swallow a word such as "or" that stands beside the name.
        let slip = |(key, end): &(String, usize)| {
            let (first, last) = (at, end - 1);
            let fits = |name: &str| {
                (!is_small(first) || name.starts_with(self.key(first)))
                    && (!is_small(last) || name.ends_with(self.key(last)))
            };
            names.misspelt(key, fits).map(|(size, meanings)| (size, found(meanings, Match::Misspelt, *end)))
        };
        let longer =
            spans.iter().filter(|(_, end)| self.known.is_lenient && cut.as_ref().is_none_or(|cut| *end > cut.end));
        longer.filter_map(slip).min_by_key(|(size, _)| *size).map(|(_, found)| found).or(cut)
    }
}
