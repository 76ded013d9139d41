//! Telling small talk and headings from words that look like an order.

use super::{
    lexicon::Role,
    subject::Which,
    tokens::Kind,
    words::{Match, Words},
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
    pub turn: Option<u32>,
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
            at = self.sign_at(at, first..phrase.end, &mut signs);
        }
        signs
    }

    /// Notes what stands at `at` in `phrase`, and returns its end.
    fn sign_at(&self, at: usize, phrase: Range<usize>, signs: &mut Signs) -> usize {
        let role = self.role(at);
        if let Some((Role::Turn, end)) = role.or((self.key(at) == "t").then_some((Role::Turn, at + 1))) {
            let end = end + usize::from(self.has(end, Kind::Hash));
            if let Some(turn) = self.number(end).filter(|_| role.is_some() || self.subject(at).is_none()) {
                (signs.turn, signs.heading_word) = (Some(turn).filter(|_| self.key(at) != "week"), true);
                return end + 1 + 2 * usize::from(self.has(end + 1, Kind::Slash) && self.has(end + 2, Kind::Number));
            }
        }
        let is_idiom = role.is_some_and(|(_, end)| end > at + 1);
        if let Some((who, end)) =
            self.subject(at).filter(|(who, end)| !who.is_bare() && role.is_none_or(|role| role.1 <= *end))
        {
            let placed = self
                .is(end, &[Role::At, Role::From])
                .is_some_and(|next| self.place(self.skip(next, &[Role::Ground])).is_some());
            signs.piece |= who.is_certain() || who.which == Which::Unnumbered && placed;
            signs.group |= !matches!(who.which, Which::Unsaid | Which::Capital);
            signs.telling_verb |=
                who.faction.is_some() && at == phrase.start && self.verb(end).is_some_and(|(_, end)| end >= phrase.end);
            signs.several_factions |=
                who.faction.is_some() && signs.faction.is_some_and(|other| Some(other) != who.faction);
            signs.faction = who.faction.or(signs.faction);
            return end;
        }
        if let Some((verb, end)) = self.plain_verb(at).filter(|_| role.is_none_or(|(role, _)| role != Role::Heading)) {
            let is_noun = self.is(at.wrapping_sub(1), &[Role::Article]).is_some();
            let is_last = self.skip(end, &[Role::Filler]) >= phrase.end;
            let is_third_person = self.key(at).ends_with('s') && !verb.spelling.ends_with('s');
            let stands_out =
                verb.canonical && (is_last || is_third_person || at == phrase.start) || is_last && is_third_person;
            let heads_off = self.is(end, &[Role::Manner]).is_some() && is_third_person;
            signs.verb |= !(is_noun || signs.polite && self.key(at).ends_with("ing"));
            signs.heading_word |= matches!(self.key(at), "moves" | "marches");
            signs.telling_verb |=
                !is_noun && !self.key(at).ends_with("ing") && (stands_out && !verb.is_among(MOVING) || heads_off);
            return end;
        }
        if let Some(end) = self.date_end(at) {
            return end;
        }
        if let Some(place) = self.place(at).filter(|place| !is_idiom && (role.is_none() || place.end > at + 1)) {
            signs.place = true;
            signs.occupied |= place.by == Match::Name
                && self.scene.pieces.iter().any(|(_, at)| at.is_some_and(|at| place.meanings.contains(&at)));
            return place.end;
        }
        let aims = |next: usize| {
            self.place(self.skip(next, &[Role::Ground]))
                .is_some_and(|place| place.by == Match::Name || signs.place || signs.number)
        };
        signs.heads_somewhere |= match role {
            Some((Role::To, end)) => {
                self.key(at) != "for" && aims(end) && (signs.place || signs.number || signs.group || signs.words < 4)
            }
            _ => self.has(at, Kind::Arrow) && (self.place(at + 1).is_some() || self.has(at + 1, Kind::Number)),
        };
        signs.links_numbers |= self.has(at.wrapping_sub(1), Kind::Number)
            && (signs.number || signs.place)
            && self.is(at, &[Role::At, Role::From, Role::With]).is_some_and(|end| self.place(end).is_some());
        signs.group |= self.key(at) == "nobody";
        signs.verb |= matches!(self.key(at), "same" | "ditto" | "likewise")
            || self.key(at) == "no" && self.key(at + 1).starts_with("change");
        // "I ally with Blue" and "Build a mine in 12" are for the organizer to enter.
        let is_action = self.scene.actions.iter().any(|action| action.id == self.key(at))
            && self.role(at + 1).is_none_or(|(role, _)| role != Role::At);
        signs.telling_verb |= at == phrase.start && is_action && phrase.len() > 1;
        signs.verb |= at == phrase.start
            && role.is_none()
            && self.has(at, Kind::Word)
            && matches!(self.key(at + 1), "a" | "an" | "the")
            && phrase.len() < 7;
        signs.arrow |= self.has(at, Kind::Arrow);
        signs.number |= self.has(at, Kind::Number) && self.ends_word(at);
        signs.detail |= role.is_none() && self.detail(at).is_some();
        signs.heading_word |=
            role.is_some_and(|(role, _)| role == Role::Heading) || matches!(self.key(at), "here" | "from" | "for");
        signs.telling_verb |=
            role.is_some_and(|(role, _)| role == Role::Same) && self.key(at) == "same" && !signs.polite;
        signs.unknown += usize::from(role.is_none() && self.has(at, Kind::Word));
        role.map_or(at + 1, |(_, end)| end)
    }

    /// The end of a number that counts time: "2 days", "7pm", "12/01", "Jan 12".
    fn date_end(&self, at: usize) -> Option<usize> {
        let is_calendar = |at: usize| self.is(at, &[Role::Calendar]).is_some() || matches!(self.key(at), "am" | "may");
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

    /// Whether a short phrase opens as an order would, though with a verb or a faction that is not known: "2 supports".
    pub fn opens_like_order(&self, phrase: Range<usize>) -> bool {
        let is_piece = |at: usize| {
            self.subject(at)
                .is_some_and(|(who, _)| matches!(&who.which, Which::Pieces(pieces) if pieces[0].number < 10))
        };
        let (first, second) = (phrase.start, phrase.start + 1);
        let follows = |at: usize| (at + 1..phrase.end).any(|next| self.has(next, Kind::Word));
        let is_stranger = self.has(first, Kind::Word) && self.role(first).is_none() && !self.is_glued(second);
        is_piece(first) && follows(first)
            || is_stranger && is_piece(second) && follows(second) && phrase.len() < 6
            || self.faction(first).is_some_and(|(_, end)| {
                (end..phrase.end).any(|at| self.has(at, Kind::Number)) && self.signs(phrase).turn.is_none()
            })
    }

    /// The faction that a heading names by one of its words, or misspells.
    pub fn misnamed_faction(&self, tokens: Range<usize>) -> Option<FactionId> {
        let small = [Role::Heading, Role::Article, Role::To, Role::From];
        let start = self.skip(tokens.start, &small);
        let ends = |end: usize| self.skip(end, &small) >= tokens.end;
        let found = self.guess_faction(start, ends).filter(|_| start < tokens.end && self.role(start).is_none())?;
        // One short word that is cut or misspelt is more likely someone's name.
        let is_sure = found.by == Match::Name
            || found.end > start + 1
            || found.by == Match::Misspelt && self.key(start).len() > 4;
        if let [faction] = found.meanings[..] { is_sure.then_some(faction) } else { None }
    }

    /// The first hedge among `tokens`, outside the ranges that are `named`.
    pub fn hedge(
        &self,
        tokens: Range<usize>,
        named: &[Range<usize>],
        counts: impl Fn(Role) -> bool,
    ) -> Option<(Role, Range<usize>)> {
        let mut at = tokens.start;
        while at < tokens.end {
            let name = named.get(named.partition_point(|name| name.end <= at)).filter(|name| name.contains(&at));
            at = match (name, self.role(at)) {
                (Some(name), _) => name.end,
                (_, Some((role, end))) if role.hedge().is_some() && counts(role) => return Some((role, at..end)),
                (_, role) => {
                    let long_name = self.place(at).map(|place| place.end).or(self.faction(at).map(|(_, end)| end));
                    role.map(|(_, end)| end).max(long_name).unwrap_or(at + 1)
                }
            };
        }
        None
    }
}
