//! Where one order ends and the next begins. A comma may part two steps of a march, two orders, or an order from a remark.

use super::{
    clause::{Arg, Mark},
    lexicon::Role,
    parser::Parser,
    subject::Which,
    tokens::Kind,
    words::{Match, Words},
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

    /// The number that `1,000` stands for, unless it may be two sections.
    pub fn thousands(&self, at: usize) -> Option<i64> {
        let joined =
            |comma: usize| self.source(comma..comma + 1) == "," && self.is_glued(comma) && self.is_glued(comma + 1);
        let alone = joined(at + 1) && !joined(at + 3) && !(at > 0 && joined(at - 1));
        let fits = alone && self.key(at).len() <= 3 && self.key(at + 2).len() == 3 && self.place(at + 2).is_none();
        fits.then(|| Some(self.number::<i64>(at)? * 1000 + self.number::<i64>(at + 2)?)).flatten()
    }

    /// Whether a subject stands at `at`, and is told to do something.
    pub fn opens_order(&self, at: usize) -> bool {
        self.subject(at).is_some_and(|(who, end)| match &who.which {
            Which::Pieces(pieces) if who.is_bare() => {
                self.scene.is_piece_number(pieces[0].number) && (self.acts(end) || self.has(end, Kind::Colon))
            }
            Which::Unnumbered => self.is(end, &[Role::At, Role::From]).is_some(),
            _ => self.acts(end),
        })
    }
}

impl Parser<'_> {
    /// "1 hold 2 fortify": with no comma, only a subject and its verb open another order.
    pub(super) fn opens_unbroken_order(&self, at: usize) -> bool {
        let words = self.words;
        let awaits_target =
            self.deed.args.is_empty() && self.deed.verb.as_ref().is_some_and(|verb| verb.is_among(MOVING));
        let has_verb = |end: usize| words.verb(words.before_verb(end)).is_some();
        !awaits_target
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
                _ => match words.is(next, &[Role::And, Role::Then]) {
                    Some(end) => next = end,
                    None => break,
                },
            }
        }
        let goes_on =
            if stopped { !self.has_begun() && self.names_subject() && words.acts(next) } else { self.goes_on(next) };
        if goes_on && next > self.at {
            (self.at, self.after_break) = (next, true);
            return true;
        }
        false
    }

    fn names_subject(&self) -> bool {
        self.clause.who.is_certain()
    }

    /// Whether words in brackets are only a remark, such as a banner's own name.
    fn is_remark(&self, at: usize) -> bool {
        self.words.has(at, Kind::Word) && self.names_subject() && !self.has_begun() && !self.is_argument(at)
    }

    fn is_argument(&self, start: usize) -> bool {
        let words = self.words;
        let small = [Role::Filler, Role::Article, Role::Ground, Role::Amend, Role::Manner];
        let at = if words.place(start).is_some() { start } else { words.skip(start, &small) };
        let marks = [Role::From, Role::To, Role::At, Role::Via, Role::With, Role::Same, Role::Reason];
        matches!(words.kind(at), Some(Kind::Arrow | Kind::Number | Kind::Sign))
            || words.is(at, &marks).is_some()
            || words.plain_verb(at).is_some()
            || words.detail(at).is_some()
            || words.place(at).is_some()
            || words.guess_place(at).is_some_and(|guess| {
                guess.by == Match::Misspelt || words.is_break(guess.end) && words.key(at).len() > 2
            })
    }

    fn goes_on(&self, next: usize) -> bool {
        let (words, who) = (self.words, &self.clause.who);
        if !words.is_wordy(next) && !matches!(words.kind(next), Some(Kind::Arrow | Kind::Sign)) {
            return false;
        }
        let at = words.skip(next, &[Role::Filler, Role::Amend]);
        let subject = words.subject(at).map(|(who, _)| who);
        if !self.has_begun() {
            // After a faction's name alone, a break makes it a heading.
            let is_heading = who.which == Which::Unsaid && self.deed.args.is_empty();
            let is_other = subject.is_some_and(|other| {
                !other.is_bare() && words.place(at).is_none() && other.which != Which::All && other.which != Which::Both
            });
            let is_exact =
                |arg: &Arg| arg.place.as_ref().map_or(arg.number.is_some(), |place| place.by != Match::CutShort);
            let is_placed = || self.deed.args.iter().all(is_exact) && self.is_argument(next) && !words.opens_order(at);
            return !is_heading && !is_other && (who.which != Which::Unsaid || is_placed());
        }
        if words.opens_order(at) && (words.scene.has_pieces() || words.faction(at).is_some()) {
            return false;
        }
        if subject.is_some_and(|other| !other.is_bare()) && words.place(at).is_none() && words.scene.has_pieces() {
            return false;
        }
        let by_place =
            words.scene.has_pieces() && matches!(who.which, Which::Unsaid | Which::Unnumbered) && !self.has_subject;
        if let Some((verb, end)) = words.plain_verb(at).filter(|_| words.scene.has_pieces()) {
            let object = words.subject(words.skip(end, &[Role::With])).filter(|_| !verb.is_among(ATTACKING));
            let is_piece = object.is_some_and(|(other, _)| match &other.which {
                Which::Pieces(pieces) if other.is_bare() => {
                    self.verb_first && words.scene.is_piece_number(pieces[0].number)
                }
                Which::Unsaid | Which::Capital => false,
                _ => self.verb_first || words.place(end).is_none(),
            });
            return !(is_piece || by_place && !verb.is_among(MOVING) && words.place(end).is_some());
        }
        if let Some(place) = words.place(at).filter(|_| words.scene.has_pieces()) {
            let arrived = by_place && self.deed.args.iter().any(|arg| arg.mark == Mark::To);
            return !(words.verb(words.before_verb(place.end)).is_some() || arrived && words.acts(place.end));
        }
        // "Move: Nowhere" names a target, and so does whatever follows "then" or a slash.
        let awaits_target =
            self.deed.args.is_empty() && self.deed.verb.as_ref().is_some_and(|verb| verb.is_among(MOVING));
        let is_next_step =
            words.is(next - 1, &[Role::Then]).is_some() || !words.is_break(next - 1) && !words.is_wordy(next - 1);
        // A lone word after a list of places may be one more, and must not be dropped as a remark.
        let last = words.phrase_end(next);
        let is_lone =
            last <= next + 2 && (next..last).all(|at| words.role(at).is_none() && words.faction(at).is_none());
        let is_listed = words.has(next - 1, Kind::Comma) || words.key(next - 1) == "and";
        let extends_path = is_lone && is_listed && self.deed.args.last().is_some_and(|arg| arg.place.is_some());
        awaits_target || is_next_step || extends_path || self.mark != Mark::None || self.is_argument(next)
    }
}
