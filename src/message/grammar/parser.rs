//! Reads one clause: a subject, then verbs, places and amounts in whatever order English allows.
//!
//! Every word is accounted for. One that means nothing becomes an argument all the same, so that the
//! order is refused for it and never half-read.

use super::{
    clause::{Arg, Clause, Deed, MOST_ARGS, Mark},
    lexicon::Role,
    names::{Found, Match},
    pieces::HIGHEST_USUAL,
    scene::Verb,
    tokens::Kind,
    who::{Numbered, Which, Who},
    words::Words,
};
use crate::{
    engine::{
        Subject,
        words::{ATTACKING, MOVING},
    },
    map::SectionId,
};

/// The methods that read something return whether the clause goes on after it.
pub(super) struct Parser<'a> {
    pub words: &'a Words<'a>,
    pub at: usize,
    pub clause: Clause,
    /// The one that is being read, which is not in `clause` yet.
    pub deed: Deed,
    /// For the next argument.
    pub mark: Mark,
    pub after_break: bool,
    /// The line before named the subject, so a number after the verb is a place.
    pub has_subject: bool,
    /// The subject came after the verb.
    pub verb_first: bool,
}

impl<'a> Parser<'a> {
    pub fn clause(words: &'a Words<'a>, start: usize, has_subject: bool) -> Clause {
        let (clause, deed, mark) = Default::default();
        let mut parser =
            Self { words, at: start, clause, deed, mark, after_break: false, has_subject, verb_first: false };
        parser.subject();
        while parser.deed.args.len() <= MOST_ARGS && parser.step() {}
        let Self { mut clause, deed, at, mark, .. } = parser;
        clause.deeds.push(deed);
        // "Move to", and nothing more, is a path that breaks off.
        let dangles = matches!(mark, Mark::To | Mark::Via | Mark::From);
        if let Some(deed) = clause.deeds.last_mut().filter(|deed| dangles && !deed.args.is_empty()) {
            deed.args.push(Arg { mark, tokens: at - 1..at, ..Arg::default() });
        }
        Clause { tokens: start..at, ..clause }
    }

    fn subject(&mut self) {
        let words = self.words;
        let Some((who, end)) = words.subject(self.at) else { return };
        // A bare number that no piece has is more likely a section: "38 to 39".
        let is_place = |piece: &Numbered| piece.number > HIGHEST_USUAL && !words.scene.is_piece_number(piece.number);
        // So is one that only answers a question, or the line before.
        let is_asked = self.has_subject || words.scene.has_questions();
        if is_asked && who.is_bare() && !words.acts(end) && !words.has(end, Kind::Colon) {
            return;
        }
        let names_place = words.place(self.at).is_some_and(|place| place.end > end && place.by == Match::Name);
        if !(names_place || who.is_bare() && matches!(&who.which, Which::Pieces(pieces) if is_place(&pieces[0]))) {
            self.adopt(who, end);
        }
    }

    fn adopt(&mut self, who: Who, end: usize) {
        self.clause.who = Who { faction: who.faction.or(self.clause.who.faction), ..who };
        self.clause.named.push(self.at..end);
        (self.at, self.mark) = (end, Mark::None);
    }

    /// Reads one thing.
    fn step(&mut self) -> bool {
        let words = self.words;
        match words.kind(self.at) {
            None | Some(Kind::Query | Kind::Semicolon) => false,
            Some(Kind::Arrow) => self.marked(Mark::To, self.at + 1),
            Some(Kind::Hash) if words.is_glued(self.at + 1) => self.marked(self.mark, self.at + 1),
            Some(Kind::Word | Kind::Number) => self.word(),
            Some(Kind::Figure | Kind::Sign) => self.unknown(),
            Some(_) => self.cross_break(),
        }
    }

    fn marked(&mut self, mark: Mark, end: usize) -> bool {
        (self.mark, self.at) = (mark, end);
        true
    }

    fn word(&mut self) -> bool {
        let (words, at) = (self.words, self.at);
        if self.late_subject() {
            return true;
        }
        if words.is_count(at) && self.mark == Mark::None {
            self.deed.args.push(Arg { tokens: at..at + 2, ..Arg::default() });
            return self.marked(Mark::None, at + 2);
        }
        if self.mark == Mark::None && self.has_begun() && self.opens_unbroken_order(at) {
            return false;
        }
        if let Some(place) = self.own_seat().or_else(|| self.plain_place()) {
            return self.argument(place.end, Some(place));
        }
        let (role, role_end) = (words.role(at), self.reach(words.role(at)));
        if let Some((_, end)) = words.detail(at).filter(|(_, end)| self.deed.verb.is_some() && *end >= role_end) {
            return self.argument(end, None);
        }
        if let Some((verb, end)) = words.verb(at).filter(|&(_, end)| !self.is_idiom(end)) {
            return self.verb(verb, end);
        }
        let name_end = self.reach(words.faction(at));
        match (self.guessed_place().filter(|guess| guess.end > role_end.max(name_end)), role) {
            (Some(guess), _) => self.argument(guess.end, Some(guess)),
            (_, Some((role, end))) if name_end <= end => self.small_word(role, end),
            _ => self.unknown(),
        }
    }

    /// How far a reading of the next words goes.
    fn reach<T>(&self, reading: Option<(T, usize)>) -> usize {
        reading.map_or(self.at, |(_, end)| end)
    }

    /// A section may be called "Hold" or "To": it is the section only where nothing else makes sense.
    fn plain_place(&self) -> Option<Found<SectionId>> {
        let (words, role) = (self.words, self.words.role(self.at));
        let rival_end = self.reach(role).max(self.reach(words.verb(self.at)));
        words.place(self.at).filter(|place| match role {
            _ if place.end != rival_end => place.end > rival_end,
            Some((Role::To | Role::At | Role::From | Role::Article | Role::Ground, end)) => words.place(end).is_none(),
            _ => self.mark != Mark::None || self.deed.is_among(MOVING),
        })
    }

    /// Right after the subject, a strange word is sooner a verb.
    fn guessed_place(&self) -> Option<Found<SectionId>> {
        let awaits_verb = self.mark == Mark::None
            && self.deed.verb.is_none()
            && self.clause.who.which != Which::Unsaid
            && !self.after_break;
        if awaits_verb { None } else { self.words.guess_place(self.at) }
    }

    /// Whether the verb that ends at `verb_end` is only a part of a phrase, as in "hold on".
    fn is_idiom(&self, verb_end: usize) -> bool {
        match self.words.role(self.at) {
            Some((role, end)) if role.is_polite() && end > verb_end => self.clause.who.which == Which::Unsaid,
            Some((_, end)) => end > verb_end || end == verb_end && self.deed.verb.is_some() && !self.after_break,
            None => false,
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.deed.verb.is_some() || self.clause.repeats || self.deed.args.iter().any(|arg| arg.mark == Mark::To)
    }

    /// "Move banner 1 to 37", "attack 37 with banner 1", "hold 2 and 3".
    fn late_subject(&mut self) -> bool {
        let (words, who) = (self.words, &self.clause.who);
        if who.which != Which::Unsaid || self.has_subject || !words.scene.has_pieces() {
            return false;
        }
        let is_object = self.deed.args.is_empty() && self.mark == Mark::None && self.clause.deeds.is_empty();
        let is_object = is_object && self.deed.verb.as_ref().is_some_and(|verb| !verb.is_among(ATTACKING));
        let is_for = self.clause.repeats && self.deed.verb.is_none();
        if !(is_object || is_for || self.mark == Mark::Amount) {
            return false;
        }
        let Some((found, end)) = words.subject(self.at) else { return false };
        let is_piece = match &found.which {
            Which::Pieces(pieces) if found.is_bare() => {
                let marches_itself =
                    who.faction.is_some_and(|faction| words.scene.takes_orders(Subject::Faction(faction)));
                let asked = self.deed.verb.as_ref().is_some_and(|verb| verb.names_question);
                let named_later = (end..end + 4).any(|next| words.is(next, &[Role::With]));
                words.scene.is_piece_number(pieces[0].number) && !(marches_itself || asked || named_later)
            }
            Which::Unsaid | Which::Capital => false,
            // "Burn them all" is a war cry.
            Which::All => is_for || self.deed.verb.as_ref().is_some_and(|verb| verb.canonical),
            _ => who.faction.is_none() || words.place(self.at).is_none(),
        };
        if is_piece {
            self.verb_first = true;
            self.adopt(found, end);
        }
        is_piece
    }

    pub(super) fn verb(&mut self, verb: &Verb, end: usize) -> bool {
        // What came before the verb says where the subject stands: "raze Oakford and move to 39".
        let stood =
            self.deed.verb.as_ref().is_none_or(|first| !first.is_among(MOVING) && self.words.scene.has_pieces());
        for arg in self.deed.args.iter_mut().filter(|arg| stood && arg.place.is_some()) {
            if matches!(arg.mark, Mark::None | Mark::At) {
                arg.mark = Mark::Standing;
            }
        }
        if self.deed.verb.is_some() {
            self.clause.deeds.push(std::mem::take(&mut self.deed));
        }
        self.deed.verb = Some(verb.clone());
        self.clause.named.push(self.at..end);
        self.after_break = false;
        self.marked(Mark::None, end)
    }

    fn small_word(&mut self, role: Role, end: usize) -> bool {
        let words = self.words;
        let has_target = self.deed.verb.is_some() && !self.deed.args.is_empty();
        let just_named =
            self.clause.named.last().is_some_and(|named| named.end == self.at) && self.deed.args.is_empty();
        match role {
            Role::To if words.verb(end).is_some_and(|(verb, _)| has_target && verb.is_among(ATTACKING)) => {
                self.reason(end + 1)
            }
            Role::Reason if self.has_begun() => self.reason(end),
            Role::To => self.marked(Mark::To, end),
            Role::From => self.marked(Mark::From, end),
            Role::At if just_named && self.verb_first || words.is(self.at.wrapping_sub(1), &[Role::Piece]) => {
                self.marked(Mark::Standing, end)
            }
            Role::At if self.mark == Mark::None => {
                self.marked(if self.has_begun() { Mark::At } else { Mark::Standing }, end)
            }
            Role::Via => self.marked(Mark::Via, end),
            Role::With => self.marked(Mark::Amount, end),
            Role::And | Role::Then => self.cross_break(),
            Role::Same => {
                self.clause.repeats = true;
                self.marked(Mark::None, end)
            }
            Role::All if !words.scene.has_pieces() => self.argument(end, None),
            Role::All | Role::Both if !self.has_begun() => self.marked(self.mark, end),
            Role::Manner if self.deed.args.iter().all(Arg::is_start) || words.is(end, &[Role::To]) => {
                self.marked(Mark::None, end)
            }
            Role::Turn if !self.has_begun() && words.has(end, Kind::Number) => self.marked(Mark::None, end + 1),
            Role::Heading if !self.has_begun() || self.clause.repeats => self.marked(self.mark, end),
            Role::Piece | Role::Capital if words.subject(self.at).is_some_and(|(who, _)| who.is_certain()) => {
                self.unknown()
            }
            Role::Filler
            | Role::Article
            | Role::Theirs
            | Role::Ground
            | Role::Piece
            | Role::Unit
            | Role::Amend
            | Role::At
            | Role::Numero => self.marked(self.mark, end),
            Role::Greeting | Role::Farewell | Role::Courtesy | Role::Retract | Role::RetractAll => false,
            _ => self.argument(end, None),
        }
    }

    fn reason(&mut self, from: usize) -> bool {
        self.at = self.words.phrase_end(from);
        self.clause.remarks.push(from..self.at);
        true
    }
}
