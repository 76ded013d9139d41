//! A line's tokens, and what may be read at each of them. Most readings come with the index after their last token.

use super::{
    dictionary::{Dictionary, extend_key},
    lexicon::{Phrases, ROLES, Role},
    scene::{Gazetteer, Scene, Verb},
    tokens::{Kind, Token, tokenise},
};
use crate::{
    engine::{FactionId, PieceId},
    map::SectionId,
    text::quoted,
};
use itertools::Itertools;
use std::ops::Range;

/// No name is tried as misspelt or cut short beyond this many words.
const LONGEST_GUESS: usize = 6;
/// No look ahead passes over more small words, so that reading a line takes time in step with its length.
const LONGEST_RUN: usize = 12;

pub struct Words<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub known: &'a Gazetteer,
    pub scene: &'a Scene,
    // What starts at each token. The parser asks for these many times over.
    roles: Vec<Option<(Role, usize)>>,
    verbs: Vec<Option<(&'a Verb, usize)>>,
    places: Vec<Option<Found<SectionId>>>,
    factions: Vec<Option<(FactionId, usize)>>,
    breaks: Vec<usize>,
}

/// How closely words match a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Match {
    Id,
    Name,
    CutShort,
    Misspelt,
}

#[derive(Debug, Clone)]
pub struct Found<T> {
    pub meanings: Vec<T>,
    pub by: Match,
    pub end: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, known: &'a Gazetteer, scene: &'a Scene) -> Self {
        let (roles, verbs, places, factions, breaks) = Default::default();
        let mut words = Self { text, tokens: tokenise(text), known, scene, roles, verbs, places, factions, breaks };
        // The A of A9 is no article, but "banner9" is a banner.
        let stands = |&(role, end): &(Role, usize)| {
            words.ends_word(end) || matches!(role, Role::Piece | Role::Ground | Role::Turn | Role::To | Role::With)
        };
        let role = |at| words.phrase(&ROLES, at).map(|(role, end)| (*role, end)).filter(stands);
        words.roles = (0..words.len()).map(role).collect();
        words.verbs = (0..words.len()).map(|at| words.phrase(&scene.verbs, at)).collect();
        for at in (0..words.len()).filter(|&at| words.is_month(at)).collect_vec() {
            (words.roles[at], words.verbs[at]) = (Some((Role::Calendar, at + 1)), None);
        }
        words.places = (0..words.len()).map(|at| words.find_place(at)).collect();
        words.factions = (0..words.len()).map(|at| words.find_faction(at)).collect();
        words.breaks = (0..words.len()).filter(|&at| words.is_break(at)).collect();
        words
    }

    /// "3 March 2027", "March 1, 2027" and "until March 3" are no marches.
    fn is_month(&self, at: usize) -> bool {
        let is_year = |at: usize| self.number::<u16>(at).is_some_and(|year| (2000..2100).contains(&year));
        let is_dated =
            matches!(self.key(at.wrapping_sub(1)), "until" | "till" | "since" | "on" | "by" | "of" | "in" | "th");
        self.key(at) == "march"
            && (is_dated
                || is_year(at + 1)
                || self.has(at + 1, Kind::Number) && (is_year(at + 2) || !self.is_wordy(at + 2) && is_year(at + 3)))
    }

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

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    pub fn has(&self, at: usize, kind: Kind) -> bool {
        self.kind(at) == Some(kind)
    }

    pub fn key(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.key)
    }

    pub fn is_wordy(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(Token::is_wordy)
    }

    pub fn is_glued(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.glued)
    }

    /// Whether a written word ends before the token `at`. A sign such as & stands by itself.
    pub fn ends_word(&self, at: usize) -> bool {
        let spelt = |at: usize| self.is_wordy(at) && self.source(at..at + 1).starts_with(char::is_alphanumeric);
        !(self.is_glued(at) && spelt(at) && spelt(at - 1))
    }

    /// The text of these tokens, as it was written.
    pub fn source(&self, tokens: Range<usize>) -> &'a str {
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        tokens.first().zip(tokens.last()).map_or("", |(first, last)| &self.text[first.span.start..last.span.end])
    }

    pub fn quoted(&self, tokens: Range<usize>) -> String {
        quoted(self.source(tokens))
    }

    pub fn role(&self, at: usize) -> Option<(Role, usize)> {
        self.roles.get(at).copied().flatten()
    }

    /// The end of a phrase at `at` that has one of `roles`.
    pub fn is(&self, at: usize, roles: &[Role]) -> Option<usize> {
        self.role(at).filter(|(role, _)| roles.contains(role)).map(|(_, end)| end)
    }

    /// The first token from `at` on that has none of `roles`.
    pub fn skip(&self, at: usize, roles: &[Role]) -> usize {
        std::iter::successors(Some(at), |&at| self.is(at, roles)).take(LONGEST_RUN).last().unwrap_or(at)
    }

    /// The first break from `at` on.
    pub fn phrase_end(&self, at: usize) -> usize {
        self.breaks.get(self.breaks.partition_point(|&end| end < at)).copied().unwrap_or(self.len())
    }

    pub fn number<N: std::str::FromStr>(&self, at: usize) -> Option<N> {
        self.has(at, Kind::Number).then(|| self.key(at).parse().ok()).flatten()
    }

    fn phrase<'p, T>(&self, phrases: &'p Phrases<T>, at: usize) -> Option<(&'p T, usize)> {
        let follow = |rest: &[String]| {
            rest.iter().try_fold(at + 1, |next, word| {
                let next = next + usize::from(self.has(next, Kind::Dash) && self.is_glued(next));
                (self.key(next) == word).then_some(next + 1)
            })
        };
        phrases.get(self.key(at))?.iter().find_map(|(rest, meaning)| Some((meaning, follow(rest)?)))
    }

    pub fn verb(&self, at: usize) -> Option<(&'a Verb, usize)> {
        self.verbs.get(at).copied().flatten()
    }

    /// A verb that is not the start of a longer idiom, such as "hold on".
    pub fn plain_verb(&self, at: usize) -> Option<(&'a Verb, usize)> {
        self.verb(at).filter(|&(_, end)| self.role(at).is_none_or(|(_, idiom)| idiom <= end))
    }

    /// A verb with one slip in it. A short one may only have two letters swapped.
    pub fn misspelt_verb(&self, at: usize) -> Option<&'a Verb> {
        let typed = self.key(at);
        if !self.known.is_lenient || !(4..20).contains(&typed.len()) || typed.ends_with("ed") || self.role(at).is_some()
        {
            return None;
        }
        let swapped = |known: &str| known.bytes().sorted().eq(typed.bytes().sorted());
        let near = self.scene.verbs.iter().filter(|(known, _)| known.len().abs_diff(typed.len()) <= 1);
        let near = near.filter(|(known, _)| known.bytes().next() == typed.bytes().next());
        let near = near.filter(|(known, _)| strsim::osa_distance(known, typed) == 1);
        let mut verbs = near.filter_map(|(known, phrases)| {
            let (_, verb) = phrases.iter().find(|(rest, _)| rest.is_empty())?;
            (verb.spelling.len() > 5 || swapped(known)).then_some(verb)
        });
        verbs.all_equal_value().ok()
    }

    pub fn detail(&self, at: usize) -> Option<(&'static str, usize)> {
        self.phrase(&self.scene.details, at).map(|(spelling, end)| (*spelling, end))
    }

    /// A section by its whole id or name. Of two as long, the id wins.
    pub fn place(&self, at: usize) -> Option<Found<SectionId>> {
        self.places.get(at).cloned().flatten()
    }

    fn find_place(&self, at: usize) -> Option<Found<SectionId>> {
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
        let found = [find(&self.known.section_names, Match::Name), find(&self.known.section_ids, Match::Id)];
        found.into_iter().flatten().max_by_key(|found| found.end)
    }

    pub fn guess_place(&self, at: usize) -> Option<Found<SectionId>> {
        self.guess(&self.known.section_names, at, |_| true)
    }

    /// A faction by its whole name, which may have an s or a number joined to it.
    pub fn faction(&self, at: usize) -> Option<(FactionId, usize)> {
        self.factions.get(at).copied().flatten()
    }

    fn find_faction(&self, at: usize) -> Option<(FactionId, usize)> {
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
