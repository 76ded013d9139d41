//! Fills a form from a clause. Each field takes the argument that fits it, wherever that stood.

use super::verbs::{names_question, spelt};
use crate::{
    engine::{
        Domain, FactionId, Field, Filler, Halt, Kind, Named, Names, Pick, PieceId, Refusal, Term, Value, words::ORIGIN,
    },
    map::SectionId,
    message::{
        grammar::{Arg, Deed, Mark, Verb, Which, Words, key_of},
        unreadable,
    },
    text::{did_you_mean, fold, mend_among, quoted},
};
use std::ops::RangeInclusive;

/// A refusal lists no more choices than this.
pub const MOST_CHOICES: usize = 8;

#[derive(Clone)]
pub struct Fitter<'a> {
    pub words: &'a Words<'a>,
    pub faction: Option<FactionId>,
    /// What no field has taken yet.
    pub verbs: Vec<&'a Verb>,
    pub args: Vec<&'a Arg>,
    /// A subject that the form asks for in a field.
    pub piece: Option<PieceId>,
    /// The name of the question that is being answered.
    pub question: Option<&'a str>,
    /// Where troops are taken to set out from, if the clause does not say.
    pub origin: Option<SectionId>,
    /// Where they could, once the form has asked and the clause has not said.
    pub origins: Vec<SectionId>,
    /// The form has got as far as an amount.
    pub at_amount: bool,
    pub notes: Vec<String>,
}

impl<'a> Fitter<'a> {
    pub fn new(words: &'a Words<'a>, faction: Option<FactionId>, deeds: &'a [Deed]) -> Self {
        let (verbs, args) = (deeds.iter().flat_map(|deed| &deed.verb), deeds.iter().flat_map(|deed| &deed.args));
        let (verbs, args) = (verbs.collect(), args.collect());
        let (piece, question, origin, origins, at_amount, notes) = Default::default();
        Self { words, faction, verbs, args, piece, question, origin, origins, at_amount, notes }
    }

    pub(super) fn take(&mut self, wanted: impl Fn(&Arg) -> bool) -> Option<&'a Arg> {
        self.args.iter().position(|arg| wanted(arg)).map(|index| self.args.remove(index))
    }

    /// The end of a refusal: what could be written instead of `typed`.
    pub(super) fn choices(&self, typed: &str, options: &[Value]) -> String {
        let offered = options.iter().filter(|option| **option != Value::Skip);
        let offered: Vec<String> = offered.map(|option| option.name(&self.words.known.names)).collect();
        if offered.len() > MOST_CHOICES { did_you_mean(typed, offered) } else { mend_among(typed, &offered) }
    }

    /// Skips an optional field. For another, says what is in the way or that it is missing.
    pub(super) fn lacking(&self, field: &Field, options: &[Value]) -> Result<Value, Refusal> {
        match self.args.iter().find(|arg| !arg.is_understood()).map(|arg| self.words.source(arg.tokens.clone())) {
            _ if options.contains(&Value::Skip) => Ok(Value::Skip),
            None if field.prompt == ORIGIN => unreadable(format!("say where from{}", self.choices("", options))),
            Some(typed) => {
                unreadable(format!("{} cannot be {}{}", quoted(typed), field.prompt, self.choices(typed, options)))
            }
            None => unreadable(format!("{} is missing{}", field.prompt, self.choices("", options))),
        }
    }

    fn term(&mut self, field: &Field, terms: &'static [Term], options: &[Value]) -> Result<Value, Refusal> {
        let term = |arg: &Arg| spelt(terms, arg.detail?);
        match self.take(|arg| term(arg).is_some()).and_then(term) {
            Some(term) => Ok(Value::Term(term)),
            None if field.earlier.is_empty() => self.verb(field, terms, options),
            None => self.lacking(field, options),
        }
    }

    /// A faction or a piece.
    fn someone(&mut self, field: &Field, domain: Domain, options: &[Value]) -> Result<Value, Refusal> {
        let (own, wants_faction) = (self.faction, matches!(domain, Domain::Factions));
        let value = |arg: &Arg| match arg.subject.as_ref().map(|who| (who.faction, &who.which)) {
            Some((Some(faction), Which::Unsaid)) if !matches!(domain, Domain::Pieces) => Some(faction.value()),
            Some((_, Which::Pieces(pieces))) if pieces.len() == 1 && !wants_faction => {
                Some(pieces[0].faction.or(own)?.piece(pieces[0].number).value())
            }
            None if !wants_faction => Some(own?.piece(arg.number?.try_into().ok()?).value()),
            _ => None,
        };
        let subject = self.piece.take_if(|_| !wants_faction).map(|piece| piece.value());
        subject
            .or_else(|| self.take(|arg| value(arg).is_some()).and_then(value))
            .map_or_else(|| self.lacking(field, options), Ok)
    }

    fn name(&mut self, field: &Field, options: &[Value], names: &Names) -> Result<Value, Refusal> {
        let typed = key_of(self.args.iter().flat_map(|arg| &self.words.tokens[arg.tokens.clone()]));
        let found = options.iter().find(|option| !typed.is_empty() && fold(&option.name(names)) == typed);
        found.inspect(|_| self.args.clear()).cloned().map_or_else(|| self.lacking(field, options), Ok)
    }

    fn amount(&mut self, field: &Field, range: &RangeInclusive<i64>) -> Result<Value, Refusal> {
        self.at_amount = true;
        let is_amount = |arg: &Arg| arg.number.is_some() || arg.all;
        let marked = self.take(|arg| is_amount(arg) && arg.mark == Mark::Amount);
        let (least, most) = (range.start(), range.end());
        match marked.or_else(|| self.take(|arg| is_amount(arg) && arg.mark == Mark::None)) {
            Some(Arg { number: Some(number), .. }) => Ok(Value::Amount(*number)),
            Some(all) => {
                self.notes.push(format!("read {} as {most}", self.words.quoted(all.tokens.clone())));
                Ok(Value::Amount(*most))
            }
            None => unreadable(match self.args.iter().find(|arg| !arg.is_understood()) {
                Some(arg) => {
                    format!("{} must be a whole number, not {}", field.prompt, self.words.quoted(arg.tokens.clone()))
                }
                None => format!("give {}, from {least} to {most}", field.prompt),
            }),
        }
    }

    /// Refuses what no field took.
    pub fn refuse_leftovers(&self) -> Result<(), Refusal> {
        let piece = self.piece.map(|piece| quoted(&piece.name(&self.words.known.names)));
        let verb = self.verbs.first().map(|verb| quoted(&verb.spelling));
        let args = self
            .args
            .first()
            .zip(self.args.last())
            .map(|(first, last)| self.words.quoted(first.tokens.start..last.tokens.end.max(first.tokens.end)));
        match (verb.or(piece), args) {
            (Some(typed), _) => unreadable(format!("{typed} means nothing here")),
            (_, Some(typed)) => unreadable(format!("{typed} means nothing here: it is no option, or one too many")),
            _ => Ok(()),
        }
    }
}

impl Filler for Fitter<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        if let (Some(question), []) = (self.question, field.earlier) {
            let terms = if let Kind::Choice { domain: Domain::Terms(terms), .. } = field.kind { terms } else { &[] };
            self.verbs.retain(|verb| !names_question(verb, question) || spelt(terms, &verb.spelling).is_some());
        }
        Ok(match &field.kind {
            Kind::Choice { domain: Domain::Terms(terms), options, .. } => self.term(field, terms, options),
            Kind::Choice { domain: Domain::Sections, options, .. } => self.place(field, options),
            Kind::Choice { domain: Domain::Names, options, .. } => self.name(field, options, names),
            Kind::Choice { domain, options, .. } => self.someone(field, *domain, options),
            Kind::Amount(range) => self.amount(field, range),
            Kind::Text | Kind::Dice => {
                unreadable(format!("write {} after the question's label and a colon", field.prompt))
            }
        }?)
    }
}
