//! A clause's arguments: places, amounts, details, and words that mean nothing.

use super::{
    clause::{Arg, Mark},
    lexicon::{Role, SEATS},
    names::{Found, Match},
    parser::Parser,
    tokens::Kind,
};
use crate::{
    engine::words::{ATTACKING, RETREATING},
    map::SectionId,
};

impl Parser<'_> {
    /// "Back to HQ", "to my capital". It is never one that could be an enemy's, as in "marches to the capital".
    pub(super) fn own_seat(&self) -> Option<Found<SectionId>> {
        let (words, at) = (self.words, self.at);
        // In "to HQ (43)" the section says it all.
        let named = || words.place(words.skip(at + 1 + usize::from(words.has(at + 1, Kind::Open)), &[Role::At]));
        if !SEATS.contains(&words.key(at)) || words.place(at).is_some() || named().is_some() {
            return None;
        }
        let (moves_amounts, before) = (!words.scene.has_pieces(), at.wrapping_sub(1));
        let goes_back = self.deed.is_among(RETREATING)
            || self.deed.is_among(&["return"])
            || words.key(at.wrapping_sub(3)) == "back";
        let is_own = match words.key(before) {
            "my" | "our" | "its" => true,
            "the" => goes_back || moves_amounts,
            _ => words.is(before, &[Role::To, Role::From, Role::At]) || words.has(before, Kind::Arrow),
        };
        let fits = match self.mark {
            Mark::From => moves_amounts,
            _ if self.deed.is_among(ATTACKING) => false,
            Mark::To => true,
            _ => moves_amounts && self.deed.verb.is_some(),
        };
        let meanings: Vec<SectionId> = words.scene.seats().map(|(at, _)| at).collect();
        // On its own, "To the capital!" is a battle cry.
        let has_lead = self.deed.verb.is_some() || !self.clause.named.is_empty() || !self.deed.args.is_empty();
        (is_own && fits && has_lead && !meanings.is_empty()).then_some(Found { meanings, by: Match::Seat, end: at + 1 })
    }

    /// A misspelt verb, someone who is not the subject, or else a word that the order will be refused for.
    pub(super) fn unknown(&mut self) -> bool {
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
        let is_amount = words.has(at, Kind::Number) && words.is(at + 1, &[Role::Unit]);
        // A sign takes all that is joined to it: "-5", "~300".
        let is_signed = words.has(at, Kind::Sign);
        let end =
            (at + 1..).find(|&end| if is_signed { !words.is_glued(end) } else { is_amount || words.ends_word(end) });
        self.argument(end.unwrap_or(at + 1), None)
    }

    /// The number that `1,000` stands for, unless it may be two sections.
    fn thousands(&self) -> Option<i64> {
        let (words, at) = (self.words, self.at);
        let joined =
            |comma: usize| words.source(comma..comma + 1) == "," && words.is_glued(comma) && words.is_glued(comma + 1);
        let alone = joined(at + 1) && !joined(at + 3) && !(at > 0 && joined(at - 1));
        let fits = alone && words.key(at).len() <= 3 && words.key(at + 2).len() == 3 && words.place(at + 2).is_none();
        fits.then(|| Some(words.number::<i64>(at)? * 1000 + words.number::<i64>(at + 2)?)).flatten()
    }

    pub(super) fn argument(&mut self, end: usize, place: Option<Found<SectionId>>) -> bool {
        let (words, at) = (self.words, self.at);
        let mut arg = Arg { mark: self.mark, tokens: at..end, place, after_break: self.after_break, ..Arg::default() };
        arg.number = words.number(at).filter(|_| end == at + 1);
        arg.detail = words.detail(at).filter(|(_, reach)| *reach == end).map(|(spelling, _)| spelling);
        arg.all = words.is(at, &[Role::All]);
        if let Some(thousands) = self.thousands().filter(|_| arg.mark != Mark::To && arg.mark != Mark::From) {
            (arg.number, arg.place, arg.tokens.end) = (Some(thousands), None, at + 3);
        }
        self.at = arg.tokens.end;
        if let Some(unit) = words.after(self.at, &[Role::Unit]).filter(|_| arg.number.is_some()) {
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
