//! A line's tokens, and what may be read at each of them. Most readings come with the index after their last token.

use super::{
    gazetteer::Gazetteer,
    lexicon::{Phrases, ROLES, Role},
    names::Found,
    scene::{Scene, Verb},
    tokens::{Kind, Token, tokenise},
};
use crate::{engine::FactionId, map::SectionId, text::quoted};
use itertools::Itertools;
use std::ops::Range;

/// No look ahead passes over more small words, so that reading a line takes time in step with its length.
const LONGEST_RUN: usize = 12;
/// No other word is tried as a misspelt verb.
const VERB_LENGTHS: Range<usize> = 4..20;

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

impl<'a> Words<'a> {
    pub fn new(text: &'a str, known: &'a Gazetteer, scene: &'a Scene) -> Self {
        let (roles, verbs, places, factions, breaks) = Default::default();
        let mut words = Self { text, tokens: tokenise(text), known, scene, roles, verbs, places, factions, breaks };
        // The A of A9 is no article, but "banner9" is a banner.
        let stands = |&(role, end): &(Role, usize)| {
            words.ends_word(end) || matches!(role, Role::Piece | Role::Ground | Role::Turn | Role::To | Role::With)
        };
        let role = |at| words.phrase(&ROLES, at).map(|(role, end)| (*role, end)).filter(stands);
        words.roles = words.all().map(role).collect();
        words.verbs = words.all().map(|at| words.phrase(&scene.verbs, at)).collect();
        for at in words.all().filter(|&at| words.is_month(at)).collect_vec() {
            (words.roles[at], words.verbs[at]) = (Some((Role::Calendar, at + 1)), None);
        }
        words.places = words.all().map(|at| words.find_place(at)).collect();
        words.factions = words.all().map(|at| words.find_faction(at)).collect();
        words.breaks = words.all().filter(|&at| words.is_break(at)).collect();
        words
    }

    /// Another text, to be read in the same scene.
    pub fn other<'t>(&self, text: &'t str) -> Words<'t>
    where
        'a: 't,
    {
        Words::new(text, self.known, self.scene)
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

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn all(&self) -> Range<usize> {
        0..self.len()
    }

    /// Whether the line is more than punctuation.
    pub fn says_anything(&self) -> bool {
        self.tokens.iter().any(Token::is_wordy)
    }

    pub fn ends_in(&self, kind: Kind) -> bool {
        self.tokens.last().is_some_and(|token| token.kind == kind)
    }

    pub fn ends_sentence(&self, at: usize) -> bool {
        matches!(self.kind(at), Some(Kind::Stop | Kind::Query))
    }

    /// Whether the token is a dash with no space on either side.
    pub fn is_hyphen(&self, at: usize) -> bool {
        self.has(at, Kind::Dash) && self.is_glued(at) && self.is_glued(at + 1)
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

    pub fn is(&self, at: usize, roles: &[Role]) -> bool {
        self.after(at, roles).is_some()
    }

    /// The end of a phrase at `at` that has one of `roles`.
    pub fn after(&self, at: usize, roles: &[Role]) -> Option<usize> {
        self.role(at).filter(|(role, _)| roles.contains(role)).map(|(_, end)| end)
    }

    /// The first token from `at` on that has none of `roles`.
    pub fn skip(&self, at: usize, roles: &[Role]) -> usize {
        std::iter::successors(Some(at), |&at| self.after(at, roles)).take(LONGEST_RUN).last().unwrap_or(at)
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
        if !self.known.is_lenient
            || !VERB_LENGTHS.contains(&typed.len())
            || typed.ends_with("ed")
            || self.role(at).is_some()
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

    /// The id of one of the rule set's own commands, in any inflection.
    pub fn action(&self, at: usize) -> Option<&'static str> {
        self.phrase(&self.scene.actions, at).map(|(id, _)| *id)
    }

    /// A section by its whole id or name.
    pub fn place(&self, at: usize) -> Option<Found<SectionId>> {
        self.places.get(at).cloned().flatten()
    }

    /// A faction by its whole name, which may have an s or a number joined to it.
    pub fn faction(&self, at: usize) -> Option<(FactionId, usize)> {
        self.factions.get(at).copied().flatten()
    }
}
