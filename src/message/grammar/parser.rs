//! Reads one clause: a subject, then verbs, places and amounts in whatever order English allows.
//!
//! Every word is accounted for. One that means nothing becomes an argument all the same, so that the
//! order is refused for it and never half-read.

use super::{
    clause::{Arg, Clause, Deed, MOST_ARGS, Mark},
    lexicon::Role,
    scene::Verb,
    subject::{Numbered, Which, Who},
    tokens::Kind,
    words::{Found, Match, Words},
};
use crate::{
    engine::{
        Subject,
        words::{ATTACKING, MOVING},
    },
    map::SectionId,
};

pub(super) struct Parser<'a> {
    pub words: &'a Words<'a>,
    pub at: usize,
    pub clause: Clause,
    pub deed: Deed,
    pub mark: Mark,
    pub after_break: bool,
    /// The line before named the subject, so a number after the verb is a place.
    pub has_subject: bool,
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
        let is_place = |piece: &Numbered| piece.number > 9 && !words.scene.is_piece_number(piece.number);
        // So is one that only answers a question, or the line before.
        let is_asked = self.has_subject || !words.scene.view.questions.is_empty();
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

    /// Reads one thing. Returns whether the clause goes on.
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
        let (role, place) = (words.role(at), words.place(at));
        let reach = |end: Option<usize>| end.unwrap_or(at);
        let (role_end, verb_end) = (reach(role.map(|role| role.1)), reach(words.verb(at).map(|verb| verb.1)));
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
        // A section may be called "Hold" or "To": it is the section only where nothing else makes sense.
        let is_plain = |place: &Found<SectionId>| match role {
            _ if place.end != verb_end.max(role_end) => place.end > verb_end.max(role_end),
            Some((Role::To | Role::At | Role::From | Role::Article | Role::Ground, end)) => words.place(end).is_none(),
            _ => self.mark != Mark::None || self.deed.verb.as_ref().is_some_and(|verb| verb.is_among(MOVING)),
        };
        if let Some(place) = place.filter(is_plain) {
            return self.argument(place.end, Some(place));
        }
        if let Some((_, end)) = words.detail(at).filter(|(_, end)| self.deed.verb.is_some() && *end >= role_end) {
            return self.argument(end, None);
        }
        let is_idiom = match role {
            Some((role, end)) if role.is_polite() && end > verb_end => self.clause.who.which == Which::Unsaid,
            Some((_, end)) => end > verb_end || end == verb_end && self.deed.verb.is_some() && !self.after_break,
            None => false,
        };
        if let Some((verb, end)) = words.verb(at).filter(|_| !is_idiom) {
            return self.verb(verb, end);
        }
        let guess = (self.mark != Mark::None
            || self.deed.verb.is_some()
            || self.clause.who.which == Which::Unsaid
            || self.after_break)
            .then(|| words.guess_place(at))
            .flatten();
        match (role, guess) {
            (_, Some(guess)) if guess.end > role_end.max(reach(words.faction(at).map(|faction| faction.1))) => {
                self.argument(guess.end, Some(guess))
            }
            (Some((role, end)), _) if words.faction(at).is_none_or(|(_, name)| name <= end) => {
                self.small_word(role, end)
            }
            _ => self.unknown(),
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
                let named_later = (end..end + 4).any(|next| words.is(next, &[Role::With]).is_some());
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

    fn verb(&mut self, verb: &Verb, end: usize) -> bool {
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
            Role::At
                if just_named && self.verb_first || words.is(self.at.wrapping_sub(1), &[Role::Piece]).is_some() =>
            {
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
            Role::Manner if self.deed.args.iter().all(Arg::is_start) || words.is(end, &[Role::To]).is_some() => {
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

    fn unknown(&mut self) -> bool {
        let (words, at) = (self.words, self.at);
        let awaits_verb = self.deed.verb.is_none() && self.mark == Mark::None && !self.clause.named.is_empty();
        if let Some(verb) = awaits_verb.then(|| words.misspelt_verb(at)).flatten() {
            self.clause.notes.push(format!("read {} as {}", words.quoted(at..at + 1), verb.spelling));
            return self.verb(verb, at + 1);
        }
        if let Some((who, end)) = words.subject(at).filter(|(who, _)| !who.is_bare() && words.has(at, Kind::Word)) {
            self.argument(end, None);
            self.clause.named.push(at..end);
            self.deed.args.last_mut().into_iter().for_each(|arg| arg.subject = Some(who.clone()));
            return true;
        }
        let is_amount = words.has(at, Kind::Number) && words.is(at + 1, &[Role::Unit]).is_some();
        // A sign takes all that is joined to it: "-5", "~300".
        let is_signed = words.has(at, Kind::Sign);
        let end =
            (at + 1..).find(|&end| if is_signed { !words.is_glued(end) } else { is_amount || words.ends_word(end) });
        self.argument(end.unwrap_or(at + 1), None)
    }

    fn argument(&mut self, end: usize, place: Option<Found<SectionId>>) -> bool {
        let (words, at) = (self.words, self.at);
        let mut arg = Arg { mark: self.mark, tokens: at..end, place, after_break: self.after_break, ..Arg::default() };
        arg.number = words.number(at).filter(|_| end == at + 1);
        arg.detail = words.detail(at).filter(|(_, reach)| *reach == end).map(|(spelling, _)| spelling);
        arg.all = words.is(at, &[Role::All]).is_some();
        if let Some(thousands) = words.thousands(at).filter(|_| arg.mark != Mark::To && arg.mark != Mark::From) {
            (arg.number, arg.place, arg.tokens.end) = (Some(thousands), None, at + 3);
        }
        self.at = arg.tokens.end;
        if let Some(unit) = words.is(self.at, &[Role::Unit]).filter(|_| arg.number.is_some()) {
            (arg.mark, self.at) = (Mark::Amount, unit);
        }
        if arg.place.is_some() || arg.detail.is_some() {
            self.clause.named.push(arg.tokens.clone());
        }
        let is_repetition = self.glosses_last(&mut arg);
        if !is_repetition {
            self.deed.args.push(arg);
        }
        (self.mark, self.after_break) = (Mark::None, false);
        true
    }

    /// Whether `arg` only says the last place again, as in "37 Salzford" and "Salzford (37)".
    fn glosses_last(&self, arg: &mut Arg) -> bool {
        let Some(place) = arg.place.as_ref().filter(|_| arg.mark == Mark::None) else { return false };
        let bracketed = self.words.has(arg.tokens.start.wrapping_sub(1), Kind::Open);
        let Some(last) = self.deed.args.last().and_then(|last| last.place.as_ref()) else {
            if bracketed && self.deed.verb.is_none() {
                arg.mark = Mark::Standing;
            }
            return false;
        };
        arg.glosses = bracketed && (last.by == Match::Id) != (place.by == Match::Id);
        let agrees = matches!(last.meanings[..], [section] if place.meanings.contains(&section));
        agrees && (arg.glosses || last.by == Match::Id && place.by != Match::Id)
    }
}
