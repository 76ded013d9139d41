//! Telling small talk and headings from words that look like an order.

use super::{
    lexicon::{RESULTS, Role},
    names::Match,
    tokens::Kind,
    who::Which,
    words::Words,
};
use crate::engine::{FactionId, words::MOVING};
use std::ops::Range;

/// What a phrase holds, of the things that orders are made of.
#[derive(Default)]
pub struct Signs {
    /// `Red 1`, `banner 2`, `the banner in 38`.
    pub piece: bool,
    /// `banner`, `all`, `the rest`.
    pub group: bool,
    pub faction: Option<FactionId>,
    pub several_factions: bool,
    pub verb: bool,
    /// A verb that small talk would hardly use so.
    pub telling_verb: bool,
    pub place: bool,
    /// It names a section in which a piece stands.
    pub occupied: bool,
    pub number: bool,
    pub arrow: bool,
    /// An arrow, or "to" and a section's name.
    pub heads_somewhere: bool,
    /// "100 in 1", as in an order whose verb belongs to another phase.
    pub links_numbers: bool,
    pub detail: bool,
    /// It opens as "Red beat" or "Red allies" does, with no hedge.
    pub errand: bool,
    pub turn: Option<u32>,
    /// `orders`, `turn 3`, `from`.
    pub heading_word: bool,
    /// Words that the grammar has no use for.
    pub unknown: usize,
    pub words: usize,
    pub polite: bool,
}

impl Signs {
    /// Whether it would be wrong to pass over the phrase in silence.
    pub fn suggest_order(&self) -> bool {
        let is_aimed = self.place || self.number || self.group && !self.polite;
        let has_shape = self.heads_somewhere || self.links_numbers && self.words < 8;
        self.piece || self.telling_verb || has_shape && (!self.polite || self.unknown == 0) || self.verb && is_aimed
    }

    /// Whether the phrase, on a line with an order, may be a part of it.
    pub fn touch_order(&self) -> bool {
        let hints = self.verb && self.words < 4 || self.place || self.number || self.group || self.arrow || self.detail;
        self.suggest_order() || hints && !self.polite
    }
}

impl Words<'_> {
    pub fn signs(&self, phrase: Range<usize>) -> Signs {
        let first = self.skip(phrase.start, &[Role::Filler, Role::Amend, Role::And]).min(phrase.end);
        let polite = self.role(first).is_some_and(|(role, _)| role.is_polite());
        let mut signs = Signs { polite, ..Signs::default() };
        let mut at = phrase.start;
        while at < phrase.end {
            signs.words += usize::from(self.is_wordy(at));
            at = (self.note_turn(at, &mut signs))
                .or_else(|| self.note_subject(at, first..phrase.end, &mut signs))
                .or_else(|| self.note_verb(at, first..phrase.end, &mut signs))
                .or_else(|| self.date_end(at))
                .or_else(|| self.note_place(at, &mut signs))
                .unwrap_or_else(|| self.note_word(at, first..phrase.end, &mut signs));
        }
        signs
    }

    /// "Turn 3", "T3", "turn 3/30". Like the other `note_`s, it returns the end of what it found.
    fn note_turn(&self, at: usize, signs: &mut Signs) -> Option<usize> {
        let is_short = self.role(at).is_none() && self.key(at) == "t" && self.subject(at).is_none();
        let end = self.after(at, &[Role::Turn]).or(is_short.then_some(at + 1))?;
        let end = end + usize::from(self.has(end, Kind::Hash));
        (signs.turn, signs.heading_word) = (Some(self.number(end)?).filter(|_| self.key(at) != "week"), true);
        Some(end + 1 + 2 * usize::from(self.has(end + 1, Kind::Slash) && self.has(end + 2, Kind::Number)))
    }

    fn note_subject(&self, at: usize, phrase: Range<usize>, signs: &mut Signs) -> Option<usize> {
        let (who, end) = self.subject(at)?;
        if who.is_bare() || self.role(at).is_some_and(|(_, idiom)| idiom > end) {
            return None;
        }
        let is_place = |next: usize| self.place(self.skip(next, &[Role::Ground])).is_some();
        let is_placed = self.after(end, &[Role::At, Role::From]).is_some_and(is_place);
        signs.piece |= who.is_certain() || who.which == Which::Unnumbered && is_placed;
        signs.group |= !matches!(who.which, Which::Unsaid | Which::Capital);
        if let Some(faction) = who.faction {
            if at == phrase.start {
                signs.telling_verb |= self.verb(end).is_some_and(|(_, end)| end >= phrase.end);
                signs.errand |= (self.action(end).is_some() || RESULTS.contains(&self.key(end)))
                    && self.hedge(phrase, &[], |_| true).is_none();
            }
            signs.several_factions |= signs.faction.replace(faction).is_some_and(|other| other != faction);
        }
        Some(end)
    }

    fn note_verb(&self, at: usize, phrase: Range<usize>, signs: &mut Signs) -> Option<usize> {
        let (verb, end) = self.plain_verb(at).filter(|_| !self.is(at, &[Role::Heading]))?;
        let (is_noun, is_ongoing) = (self.is(at.wrapping_sub(1), &[Role::Article]), self.key(at).ends_with("ing"));
        let is_last = self.skip(end, &[Role::Filler]) >= phrase.end;
        let is_third_person = self.key(at).ends_with('s') && !verb.spelling.ends_with('s');
        let stands_out =
            verb.canonical && (is_last || is_third_person || at == phrase.start) || is_last && is_third_person;
        let heads_off = self.is(end, &[Role::Manner]) && is_third_person;
        signs.verb |= !(is_noun || signs.polite && is_ongoing);
        signs.heading_word |= matches!(self.key(at), "moves" | "marches");
        signs.telling_verb |= !is_noun && !is_ongoing && (stands_out && !verb.is_among(MOVING) || heads_off);
        Some(end)
    }

    fn note_place(&self, at: usize, signs: &mut Signs) -> Option<usize> {
        // A name must outlast a small word, and gives way to an idiom.
        let place =
            self.place(at).filter(|place| self.role(at).is_none_or(|(_, end)| end == at + 1 && place.end > end))?;
        let is_there = |(_, stands): &(_, Option<_>)| stands.is_some_and(|stands| place.meanings.contains(&stands));
        signs.place = true;
        signs.occupied |= place.by == Match::Name && self.scene.pieces.iter().any(is_there);
        Some(place.end)
    }

    /// Anything else: a small word, a number, a mark, or a word that is not known.
    fn note_word(&self, at: usize, phrase: Range<usize>, signs: &mut Signs) -> usize {
        let (role, key) = (self.role(at), self.key(at));
        let is_unknown = role.is_none() && self.has(at, Kind::Word);
        signs.heads_somewhere |= self.heads_somewhere(at, signs);
        signs.links_numbers |= self.has(at.wrapping_sub(1), Kind::Number)
            && (signs.number || signs.place)
            && self.after(at, &[Role::At, Role::From, Role::With]).is_some_and(|end| self.place(end).is_some());
        signs.group |= key == "nobody";
        signs.verb |=
            matches!(key, "same" | "ditto" | "likewise") || key == "no" && self.key(at + 1).starts_with("change");
        if at == phrase.start {
            // "I ally with Blue" and "Build a mine in 12" are for the organizer to enter.
            signs.telling_verb |= self.action(at) == Some(key) && !self.is(at + 1, &[Role::At]) && phrase.len() > 1;
            signs.verb |= is_unknown && matches!(self.key(at + 1), "a" | "an" | "the") && phrase.len() < 7;
        }
        signs.arrow |= self.has(at, Kind::Arrow);
        signs.number |= self.has(at, Kind::Number) && self.ends_word(at);
        signs.detail |= role.is_none() && self.detail(at).is_some();
        signs.heading_word |= self.is(at, &[Role::Heading]) || matches!(key, "here" | "from" | "for");
        signs.telling_verb |= self.is(at, &[Role::Same]) && key == "same" && !signs.polite;
        signs.unknown += usize::from(is_unknown);
        role.map_or(at + 1, |(_, end)| end)
    }

    /// `before` is what the phrase has held so far.
    fn heads_somewhere(&self, at: usize, before: &Signs) -> bool {
        let Some(end) = self.after(at, &[Role::To]) else {
            return self.has(at, Kind::Arrow) && (self.place(at + 1).is_some() || self.has(at + 1, Kind::Number));
        };
        let has_origin = before.place || before.number;
        let aims =
            self.place(self.skip(end, &[Role::Ground])).is_some_and(|place| place.by == Match::Name || has_origin);
        self.key(at) != "for" && aims && (has_origin || before.group || before.words < 4)
    }

    /// The end of a number that counts time: "2 days", "7pm", "12/01", "Jan 12".
    fn date_end(&self, at: usize) -> Option<usize> {
        let is_calendar = |at: usize| self.is(at, &[Role::Calendar]) || matches!(self.key(at), "am" | "may");
        let joins = |at: usize| {
            matches!(self.kind(at), Some(Kind::Slash | Kind::Dash))
                && !self.is_break(at)
                && self.has(at + 1, Kind::Number)
        };
        match self.kind(at)? {
            Kind::Number
                if joins(at + 1) && joins(at + 3) && [at, at + 4].iter().any(|&year| self.key(year).len() == 4) =>
            {
                Some(at + 5)
            }
            Kind::Number if is_calendar(at + 1) => Some(at + 2),
            Kind::Word if is_calendar(at) && self.has(at + 1, Kind::Number) => Some(at + 2),
            _ => None,
        }
    }
}
