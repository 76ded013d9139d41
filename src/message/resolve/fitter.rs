//! Fills a form from a clause. Each field takes the argument that fits it, wherever that stood.

use crate::{
    engine::{
        Domain, FactionId, Field, Filler, Halt, Kind, Named, Names, Pick, PieceId, Refusal, Term, Value,
        words::{MOVING, ORIGIN, RETREATING, STAYING},
    },
    map::SectionId,
    message::grammar::{Arg, Deed, Mark, Match, Verb, Which, Words, key_of},
    text::{fold, mend_among, or_list, quoted},
};
use std::ops::RangeInclusive;

/// A refusal lists no more choices than this.
const MOST_CHOICES: usize = 8;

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
    pub notes: Vec<String>,
}

fn unreadable<T>(reason: String) -> Result<T, Refusal> {
    Err(Refusal::Unreadable(reason))
}

fn spelt(terms: &'static [Term], spelling: &str) -> Option<&'static Term> {
    terms
        .iter()
        .find(|term| term.id == spelling)
        .or_else(|| terms.iter().find(|term| term.spellings().any(|known| known == spelling)))
}

fn choices(typed: &str, options: &[Value], names: &Names) -> String {
    let options: Vec<String> =
        options.iter().filter(|option| **option != Value::Skip).map(|option| option.name(names)).collect();
    if options.len() > MOST_CHOICES { crate::text::did_you_mean(typed, options) } else { mend_among(typed, &options) }
}

/// Whether a verb is a question's name, or says the same.
pub fn names_question(verb: &Verb, name: &str) -> bool {
    verb.spelling == name || [RETREATING, MOVING].iter().any(|family| family[0] == name && verb.is_among(family))
}

/// The one section that an argument means. Of several, `likely` may leave one.
pub fn section(words: &Words, arg: &Arg, likely: &[SectionId], notes: &mut Vec<String>) -> Result<SectionId, Refusal> {
    let (map, typed) = (&words.known.names.map, words.source(arg.tokens.clone()));
    let Some(found) = &arg.place else { return unreadable(map.unknown(typed, likely)) };
    let mut meanings = found.meanings.clone();
    if found.by != Match::Misspelt && meanings.iter().any(|meaning| likely.contains(meaning)) {
        meanings.retain(|meaning| likely.contains(meaning));
    }
    let [section] = meanings[..] else {
        let titles = meanings.iter().take(MOST_CHOICES).map(|&meaning| map.title(meaning));
        let more = (meanings.len() > MOST_CHOICES).then(|| "another".to_owned());
        return unreadable(format!("{} could be {}", quoted(typed), or_list(titles.chain(more))));
    };
    if matches!(found.by, Match::CutShort | Match::Misspelt) || found.meanings.len() > 1 {
        notes.push(format!("read {} as {}", quoted(typed), map.title(section)));
    }
    Ok(section)
}

impl<'a> Fitter<'a> {
    pub fn new(words: &'a Words<'a>, faction: Option<FactionId>, deeds: &'a [Deed]) -> Self {
        let (verbs, args) = (deeds.iter().flat_map(|deed| &deed.verb), deeds.iter().flat_map(|deed| &deed.args));
        Self {
            words,
            faction,
            verbs: verbs.collect(),
            args: args.collect(),
            piece: None,
            question: None,
            notes: Vec::new(),
        }
    }

    fn take(&mut self, wanted: impl Fn(&Arg) -> bool) -> Option<&'a Arg> {
        self.args.iter().position(|arg| wanted(arg)).map(|index| self.args.remove(index))
    }

    /// Skips an optional field. For another, says what is in the way or that it is missing.
    fn lacking(&self, field: &Field, options: &[Value], names: &Names) -> Result<Value, Refusal> {
        match self.args.iter().find(|arg| !arg.is_understood()).map(|arg| self.words.source(arg.tokens.clone())) {
            _ if options.contains(&Value::Skip) => Ok(Value::Skip),
            None if field.prompt == ORIGIN => unreadable(format!("say where from{}", choices("", options, names))),
            Some(typed) => {
                unreadable(format!("{} cannot be {}{}", quoted(typed), field.prompt, choices(typed, options, names)))
            }
            None => unreadable(format!("{} is missing{}", field.prompt, choices("", options, names))),
        }
    }

    /// The term of the clause's verbs. Two may make one, as "raze" and "move" do.
    fn verb(
        &mut self,
        field: &Field,
        terms: &'static [Term],
        options: &[Value],
        names: &Names,
    ) -> Result<Value, Refusal> {
        let heads_off = self.args.iter().any(|arg| arg.mark == Mark::To && arg.place.is_some());
        let is_path = self.args.iter().filter(|arg| arg.place.is_some()).count() > 1;
        let mut found: Vec<&'static Term> = Vec::new();
        let verbs = std::mem::take(&mut self.verbs);
        for verb in &verbs {
            let unfit =
                || format!("{} cannot be {}{}", quoted(&verb.spelling), field.prompt, choices("", options, names));
            found.push(spelt(terms, &verb.spelling).ok_or_else(|| Refusal::Unreadable(unfit()))?);
        }
        found.dedup();
        let is_open_ended = verbs.first().is_some_and(|verb| !verb.spelling.contains(STAYING[0]));
        let joined = |first: &Term, second: &Term| {
            let (opening, _) = first.id.split_once(" and ").filter(|_| is_open_ended)?;
            spelt(terms, &format!("{opening} and {}", second.id))
        };
        let (moving, staying) = (spelt(terms, MOVING[0]), spelt(terms, STAYING[0]));
        let stays_put = |term: &Term| Some(term) != moving && !term.id.contains(MOVING[0]);
        let term = match found[..] {
            [] if self.args.iter().all(|arg| arg.is_understood() || arg.mark != Mark::None) => {
                moving.filter(|_| is_path || self.args.iter().any(|arg| arg.mark == Mark::To))
            }
            [] => None,
            [only] => moving.filter(|_| heads_off).and_then(|moving| joined(only, moving)).or(Some(only)),
            [first, second] if joined(first, second).is_some() => joined(first, second),
            // "March to 50 and hold there".
            [first, second] if Some(first) == moving && Some(second) == staying && heads_off => moving,
            [first, other] | [other, first] if Some(first) == staying && stays_put(other) => Some(other),
            _ => {
                return unreadable(format!(
                    "that is more than one order; choose {}",
                    or_list(found.iter().map(|term| term.id))
                ));
            }
        };
        term.map_or_else(|| self.lacking(field, options, names), |term| Ok(Value::Term(term)))
    }

    fn term(
        &mut self,
        field: &Field,
        terms: &'static [Term],
        options: &[Value],
        names: &Names,
    ) -> Result<Value, Refusal> {
        let term = |arg: &Arg| spelt(terms, arg.detail?);
        match self.take(|arg| term(arg).is_some()).and_then(term) {
            Some(term) => Ok(Value::Term(term)),
            None if field.earlier.is_empty() => self.verb(field, terms, options, names),
            None => self.lacking(field, options, names),
        }
    }

    fn origin(&mut self) -> Result<Option<&'a Arg>, Refusal> {
        if let Some(marked) = self.take(Arg::is_start) {
            return Ok(Some(marked));
        }
        let is_bare =
            |arg: &Arg| matches!(arg.mark, Mark::None | Mark::At) && (arg.place.is_some() || arg.number.is_some());
        let Some(goal) = self.args.iter().position(|arg| arg.mark == Mark::To) else {
            let is_route = self.args.iter().filter(|arg| arg.mark != Mark::Amount).count() > 1;
            return Ok(self.take(|arg| is_route && arg.mark != Mark::Amount));
        };
        match self.args[..goal]
            .iter()
            .enumerate()
            .filter(|(_, arg)| is_bare(arg) && arg.place.is_some())
            .collect::<Vec<_>>()[..]
        {
            [] => Ok(None),
            [(index, _)] => Ok(Some(self.args.remove(index))),
            _ => unreadable(
                "which number is the section, and which the amount? Write \"from\" before the section".into(),
            ),
        }
    }

    fn place(&mut self, field: &Field, options: &[Value], names: &Names) -> Result<Value, Refusal> {
        let may_be = |arg: &Arg| {
            arg.mark != Mark::Amount && (arg.place.is_some() || arg.number.is_some() || !arg.is_understood())
        };
        let arg = match field.prompt {
            ORIGIN => self.origin()?,
            // Where amounts are moved, a number that a word marks as a place goes before a bare one.
            _ if !self.words.scene.has_pieces() => {
                let marked = self.take(|arg| may_be(arg) && matches!(arg.mark, Mark::To | Mark::At | Mark::Standing));
                marked.or_else(|| self.take(|arg| arg.place.is_some() && arg.number.is_none() && !arg.is_start()))
            }
            _ => None,
        };
        let Some(arg) = arg.or_else(|| self.take(|arg| field.prompt != ORIGIN && may_be(arg) && !arg.is_start()))
        else {
            return self.lacking(field, options, names);
        };
        let likely: Vec<SectionId> = options.iter().filter_map(Pick::from_value).collect();
        let mut whole = arg.clone();
        while let Some(next) =
            self.take(|next| !whole.is_understood() && !next.is_understood() && next.tokens.start == whole.tokens.end)
        {
            whole.tokens.end = next.tokens.end;
        }
        section(self.words, &whole, &likely, &mut self.notes).map(Value::Section)
    }

    fn someone(&mut self, field: &Field, domain: Domain, options: &[Value], names: &Names) -> Result<Value, Refusal> {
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
            .map_or_else(|| self.lacking(field, options, names), Ok)
    }

    fn name(&mut self, field: &Field, options: &[Value], names: &Names) -> Result<Value, Refusal> {
        let typed = key_of(self.args.iter().flat_map(|arg| &self.words.tokens[arg.tokens.clone()]));
        let found = options.iter().find(|option| !typed.is_empty() && fold(&option.name(names)) == typed);
        found.inspect(|_| self.args.clear()).cloned().map_or_else(|| self.lacking(field, options, names), Ok)
    }

    fn amount(&mut self, field: &Field, range: &RangeInclusive<i64>) -> Result<Value, Refusal> {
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
            (_, Some(typed)) => {
                unreadable(format!("{typed} at the end means nothing here: it is no option, or one too many"))
            }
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
            Kind::Choice { domain: Domain::Terms(terms), options, .. } => self.term(field, terms, options, names),
            Kind::Choice { domain: Domain::Sections, options, .. } => self.place(field, options, names),
            Kind::Choice { domain: Domain::Names, options, .. } => self.name(field, options, names),
            Kind::Choice { domain, options, .. } => self.someone(field, *domain, options, names),
            Kind::Amount(range) => self.amount(field, range),
            Kind::Text | Kind::Dice => {
                unreadable(format!("write {} after the question's label and a colon", field.prompt))
            }
        }?)
    }
}
