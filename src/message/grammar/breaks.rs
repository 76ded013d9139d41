//! Where one order ends and the next begins. A comma may part two steps of a march, two orders, or an order from a remark.

use super::{
    clause::{Arg, Mark},
    lexicon::Role,
    names::Match,
    parser::Parser,
    scene::Verb,
    tokens::Kind,
    who::Which,
    words::Words,
};
use crate::engine::words::{ATTACKING, MOVING};

impl Words<'_> {
    /// Whether the token parts two phrases. A hyphen within a word does not.
    pub fn is_break(&self, at: usize) -> bool {
        match self.kind(at) {
            Some(Kind::Dash | Kind::Slash) => !(self.is_glued(at) && self.is_glued(at + 1)),
            Some(Kind::Hash) => !self.has(at + 1, Kind::Number),
            Some(Kind::Word | Kind::Number | Kind::Figure | Kind::Arrow | Kind::Sign) => false,
            _ => true,
        }
    }

    /// Whether a subject stands at `at`, and is told to do something.
    pub fn opens_order(&self, at: usize) -> bool {
        self.subject(at).is_some_and(|(who, end)| match &who.which {
            Which::Pieces(pieces) if who.is_bare() => {
                self.scene.is_piece_number(pieces[0].number) && (self.acts(end) || self.has(end, Kind::Colon))
            }
            Which::Unnumbered => self.is(end, &[Role::At, Role::From]),
            _ => self.acts(end),
        })
    }
}

impl Parser<'_> {
    /// "1 hold 2 fortify": with no comma, only a subject and its verb open another order.
    pub(super) fn opens_unbroken_order(&self, at: usize) -> bool {
        let words = self.words;
        let has_verb = |end: usize| words.verb(words.before_verb(end)).is_some();
        !self.awaits_target()
            && words.subject(at).is_some_and(|(who, end)| has_verb(end) || !who.is_bare() && words.place(at).is_none())
            && words.opens_order(at)
    }

    /// Passes over punctuation, "and" and "then", if the same order goes on after them.
    pub(super) fn cross_break(&mut self) -> bool {
        let words = self.words;
        let (mut next, mut stopped) = (self.at, false);
        loop {
            match words.kind(next) {
                Some(Kind::Open) if self.is_remark(next + 1) => {
                    self.at = words.phrase_end(next + 1);
                    self.clause.remarks.push(next + 1..self.at);
                    return true;
                }
                Some(Kind::Stop) => (next, stopped) = (next + 1, true),
                Some(Kind::Comma | Kind::Colon | Kind::Dash | Kind::Slash | Kind::Open | Kind::Close) => next += 1,
                _ => match words.after(next, &[Role::And, Role::Then]) {
                    Some(end) => next = end,
                    None => break,
                },
            }
        }
        let goes_on = if stopped {
            !self.has_begun() && self.clause.who.is_certain() && words.acts(next)
        } else {
            self.goes_on(next)
        };
        if goes_on && next > self.at {
            (self.at, self.after_break) = (next, true);
            return true;
        }
        false
    }

    fn awaits_target(&self) -> bool {
        self.deed.args.is_empty() && self.deed.is_among(MOVING)
    }

    /// Whether words in brackets are only a remark, such as a banner's own name.
    fn is_remark(&self, at: usize) -> bool {
        self.words.has(at, Kind::Word) && self.clause.who.is_certain() && !self.has_begun() && !self.is_argument(at)
    }

    fn is_argument(&self, start: usize) -> bool {
        let words = self.words;
        let small = [Role::Filler, Role::Article, Role::Ground, Role::Amend, Role::Manner];
        let at = if words.place(start).is_some() { start } else { words.skip(start, &small) };
        let marks = [Role::From, Role::To, Role::At, Role::Via, Role::With, Role::Same, Role::Reason];
        matches!(words.kind(at), Some(Kind::Arrow | Kind::Number | Kind::Sign))
            || words.is(at, &marks)
            || words.plain_verb(at).is_some()
            || words.detail(at).is_some()
            || words.place(at).is_some()
            || words.guess_place(at).is_some_and(|guess| {
                guess.by == Match::Misspelt || words.is_break(guess.end) && words.key(at).len() > 2
            })
    }

    /// Whether the words from `next` on, after a break, belong to this order.
    fn goes_on(&self, next: usize) -> bool {
        let words = self.words;
        if !words.is_wordy(next) && !matches!(words.kind(next), Some(Kind::Arrow | Kind::Sign)) {
            return false;
        }
        let at = words.skip(next, &[Role::Filler, Role::Amend]);
        if !self.has_begun() {
            return self.opening_goes_on(next, at);
        }
        if !words.scene.has_pieces() {
            return !(words.opens_order(at) && words.faction(at).is_some()) && self.path_goes_on(next);
        }
        let names_another = words.subject(at).is_some_and(|(other, _)| !other.is_bare()) && words.place(at).is_none();
        match (words.plain_verb(at), words.place(at)) {
            _ if names_another || words.opens_order(at) => false,
            (Some((verb, end)), _) => !self.is_for_another(verb, end),
            // "38 to 39, 42 to 41" are two orders.
            (_, Some(place)) => {
                let arrived = self.is_known_by_place() && self.deed.args.iter().any(|arg| arg.mark == Mark::To);
                !(words.verb(words.before_verb(place.end)).is_some() || arrived && words.acts(place.end))
            }
            _ => self.path_goes_on(next),
        }
    }

    /// As [`Self::goes_on`], while nothing has been said of what to do. `at` is the first word that matters.
    fn opening_goes_on(&self, next: usize, at: usize) -> bool {
        let (words, is_unsaid) = (self.words, self.clause.who.which == Which::Unsaid);
        // After a faction's name alone, a break makes it a heading.
        let is_heading = is_unsaid && self.deed.args.is_empty();
        let is_other = words.subject(at).is_some_and(|(other, _)| {
            !other.is_bare() && words.place(at).is_none() && !matches!(other.which, Which::All | Which::Both)
        });
        let is_exact = |arg: &Arg| arg.place.as_ref().map_or(arg.number.is_some(), |place| place.by != Match::CutShort);
        let is_placed = || self.deed.args.iter().all(is_exact) && self.is_argument(next) && !words.opens_order(at);
        !is_heading && !is_other && (!is_unsaid || is_placed())
    }

    fn is_known_by_place(&self) -> bool {
        matches!(self.clause.who.which, Which::Unsaid | Which::Unnumbered) && !self.has_subject
    }

    /// Whether a second verb, which ends at `end`, has another piece for its object: "and hold banner 2".
    fn is_for_another(&self, verb: &Verb, end: usize) -> bool {
        let words = self.words;
        let object = words.subject(words.skip(end, &[Role::With])).filter(|_| !verb.is_among(ATTACKING));
        let is_piece = object.is_some_and(|(other, _)| match &other.which {
            Which::Pieces(pieces) if other.is_bare() => {
                self.verb_first && words.scene.is_piece_number(pieces[0].number)
            }
            Which::Unsaid | Which::Capital => false,
            _ => self.verb_first || words.place(end).is_none(),
        });
        is_piece || self.is_known_by_place() && !verb.is_among(MOVING) && words.place(end).is_some()
    }

    /// "Move: Nowhere" names a target, and so does whatever follows "then" or a slash.
    fn path_goes_on(&self, next: usize) -> bool {
        let (words, link) = (self.words, next - 1);
        let is_next_step = words.is(link, &[Role::Then]) || !words.is_break(link) && !words.is_wordy(link);
        // A lone word after a list of places may be one more, and must not be dropped as a remark.
        let end = words.phrase_end(next);
        let is_lone = end <= next + 2 && (next..end).all(|at| words.role(at).is_none() && words.faction(at).is_none());
        let is_listed = words.has(link, Kind::Comma) || words.key(link) == "and";
        let extends_path = is_lone && is_listed && self.deed.args.last().is_some_and(|arg| arg.place.is_some());
        self.awaits_target() || is_next_step || extends_path || self.mark != Mark::None || self.is_argument(next)
    }
}
