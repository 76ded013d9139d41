//! Finds the legal orders that a clause's words point to, by filling the form in every way that the words allow.

use super::verbs;
use crate::{
    club::ClubGame,
    form::{Domain, Field, Filler, FormId, Halt, Kind, Pick, Refusal, STAYING, Term, Value},
    map::SectionId,
    message::{
        unreadable,
        words::{Role::*, Scene, Word},
    },
    names::{FactionId, Named, Names, PieceId},
    text::{nearest, or_list, suggest_among},
};
use itertools::Itertools;
use std::{cmp::Reverse, ops::RangeInclusive};

/// A refusal lists no more choices than this.
pub const MOST_CHOICES: usize = 8;
/// No form is filled more often for one clause.
const MOST_ATTEMPTS: usize = 300;
/// What a word adds to the likelihood of an order that uses it, and of one that only comes near it.
const USED: u32 = 4;
const NEAR: u32 = 1;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub game: &'a ClubGame,
    pub scene: &'a Scene<'a>,
    pub form: &'a FormId,
    /// The name of the question that is being answered.
    pub question: Option<&'a str>,
    pub faction: FactionId,
    /// The subject, which the form may ask for in a field.
    pub piece: Option<PieceId>,
}

/// One way to fill the form.
#[derive(Clone, Default)]
pub struct Fit {
    pub values: Vec<Value>,
    pub notes: Vec<String>,
    /// The words that no field took.
    pub left: Vec<Word>,
    pub likelihood: u32,
    /// An amount was out of range. It is judged last, since it must not decide between two starts.
    pub error: Option<Refusal>,
}

/// A value for a field, and the word that points to it.
#[derive(Clone)]
struct Candidate {
    value: Value,
    word: Option<usize>,
    likelihood: u32,
}

impl Candidate {
    fn unsaid(value: Value) -> Self {
        Self { value, word: None, likelihood: 0 }
    }

    fn said(value: Value, word: usize) -> Self {
        Self { value, word: Some(word), likelihood: USED }
    }
}

struct Attempt<'a> {
    search: Search<'a>,
    /// It looks for the likeliest order: words may be left over, and only legal values are tried.
    is_loose: bool,
    /// For each field, which of how many candidates is followed.
    path: &'a mut Vec<(usize, usize)>,
    /// All of the clause's.
    words: &'a [Word],
    fit: Fit,
    /// Where troops set out from was not said.
    assumes_origin: bool,
}

impl Search<'_> {
    /// The one order that uses all of `words`, but for those that may be left.
    pub fn only(self, words: &[Word], may_leave: impl Fn(&Word) -> bool) -> Result<Fit, Refusal> {
        let (fits, refusal) = self.explore(words, false);
        let is_left = |word: &&Word| word.role != Foe && !may_leave(word);
        let (mut whole, partial): (Vec<Fit>, Vec<Fit>) =
            fits.into_iter().partition(|fit| !fit.left.iter().any(|word| is_left(&word)));
        whole.dedup_by(|one, other| one.values == other.values);
        let names = self.scene.names();
        let spell = |fit: &Fit| {
            fit.values.iter().filter(|value| **value != Value::Skip).map(|value| value.name(names)).join(" ")
        };
        match (whole.len(), partial.iter().find_map(|fit| fit.left.iter().find(is_left))) {
            (1, _) => whole[0].error.clone().map_or(Ok(whole.remove(0)), Err),
            (0, Some(word)) => unreadable(format!("{} is not an option here, or is one word too many", word.quoted())),
            (0, None) => Err(refusal.unwrap_or(Halt::Paused.into())),
            _ => {
                unreadable(format!("this could be {}; say which", or_list(whole.iter().take(MOST_CHOICES).map(spell))))
            }
        }
    }

    /// The legal order that the most of `words` point to.
    pub fn likeliest(self, words: &[Word]) -> Option<Fit> {
        let fits = self.explore(words, true).0.into_iter().filter(|fit| fit.likelihood > NEAR);
        fits.min_by_key(|fit| Reverse(fit.likelihood))
    }

    /// All ways that get to the form's end, and the refusal of the one that got furthest among the others.
    fn explore(self, words: &[Word], is_loose: bool) -> (Vec<Fit>, Option<Refusal>) {
        let mut fits = Vec::new();
        let mut refusals = Vec::new();
        let mut path = Vec::new();
        for _ in 0..MOST_ATTEMPTS {
            let fit = Fit { left: words.to_vec(), ..Fit::default() };
            let mut attempt = Attempt { search: self, is_loose, path: &mut path, words, fit, assumes_origin: false };
            match self.game.fill(self.form, &mut attempt) {
                Ok(_) => fits.push(attempt.fit),
                Err(halt) => refusals.push((attempt.fit.left.len(), halt.into())),
            }
            while path.pop_if(|(taken, of)| *taken + 1 >= *of).is_some() {}
            let Some((taken, _)) = path.last_mut() else {
                return (fits, refusals.into_iter().min_by_key(|(left, _)| *left).map(|(_, refusal)| refusal));
            };
            *taken += 1;
        }
        let vague = Refusal::Unreadable("this could be many orders; say where from and where to".into());
        (if is_loose { fits } else { Vec::new() }, Some(vague))
    }
}

impl Filler for Attempt<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        let mut candidates = match &field.kind {
            Kind::Choice { domain: Domain::Terms(terms), options, .. } => self.terms(field, terms, options)?,
            Kind::Choice { domain: Domain::Sections, options, .. } => self.sections(field, options)?,
            Kind::Choice { domain: Domain::Names, .. } if self.search.scene.go_repeats() => {
                let named = self.left().find(|(_, word)| word.role == Detail);
                Vec::from_iter(named.map(|(index, word)| Candidate::said(Value::Text(word.spelling().into()), index)))
            }
            Kind::Choice { domain: Domain::Names, .. } | Kind::Text | Kind::Dice => {
                unreadable(format!("write {} after the question's label and a colon", field.prompt))?
            }
            Kind::Choice { domain, .. } => self.someone(*domain),
            Kind::Amount(range) => self.amount(field, range)?,
        };
        if let Kind::Choice { options, .. } = field.kind {
            candidates.retain(|candidate| !self.is_loose || options.contains(&candidate.value));
            if candidates.is_empty() || self.is_loose && options.contains(&Value::Skip) {
                candidates.push(self.unsaid(field, options)?);
            }
        }
        let depth = self.fit.values.len();
        if depth == self.path.len() {
            self.path.push((0, candidates.len()));
        }
        let Candidate { value, word, likelihood } = candidates.swap_remove(self.path[depth].0);
        self.assumes_origin |= field.is_origin && word.is_none();
        let is_vague = |word: &Word| word.places.len() > 1 || word.role == Foe || word.is_all();
        match word.map(|word| self.fit.left.remove(word)) {
            Some(word) if word.guessed || is_vague(&word) && !matches!(value, Value::Faction(_)) => {
                self.fit.notes.push(format!("read {} as {}", word.quoted(), value.name(names)));
            }
            None if matches!(value, Value::Section(_)) => {
                self.fit.notes.push(format!("took {}, since nothing else fits", value.name(names)))
            }
            _ => {}
        }
        self.fit.likelihood += likelihood;
        self.fit.values.push(value.clone());
        Ok(value)
    }
}

impl Attempt<'_> {
    fn left(&self) -> impl Iterator<Item = (usize, &Word)> + Clone {
        self.fit.left.iter().enumerate()
    }

    /// A field that no word points to is skipped if it may be. An answer's later field may have only one option.
    fn unsaid(&self, field: &Field, options: &[Value]) -> Result<Candidate, Refusal> {
        let Search { scene, question, .. } = self.search;
        let may_assume = self.is_loose || question.is_some() && scene.known.is_lenient && !scene.go_repeats();
        // "Challenge Zed" does not say to challenge nobody.
        let is_meant = matches!((field.earlier, options), ([], [Value::Skip, Value::Faction(_), ..]))
            && self.left().any(|(_, word)| Some(word.spelling()) == question);
        match options {
            _ if options.contains(&Value::Skip) && !is_meant => Ok(Candidate::unsaid(Value::Skip)),
            [only] if may_assume && !field.earlier.is_empty() => Ok(Candidate::unsaid(only.clone())),
            _ => {
                let names: Vec<String> = options.iter().map(|option| option.name(self.search.scene.names())).collect();
                let choices = if names.len() > MOST_CHOICES { String::new() } else { suggest_among("", &names) };
                unreadable(format!("{} is missing{choices}", if field.is_origin { "the start" } else { field.prompt }))
            }
        }
    }

    fn terms(&mut self, field: &Field, terms: &'static [Term], options: &[Value]) -> Result<Vec<Candidate>, Refusal> {
        let is_first = field.earlier.is_empty();
        let spelt = |(index, word): (usize, &Word)| {
            let term = verbs::spelt(terms, word.spelling()).filter(|_| word.role == Detail || !is_first)?;
            Some(Candidate::said(Value::Term(term), index))
        };
        if let Some(candidate) = self.left().find_map(spelt) {
            return Ok(vec![candidate]);
        }
        if !is_first {
            return Ok(Vec::new());
        }
        let meant = verbs::meant(&self.fit.left, terms, &self.search, field);
        let said: Vec<Word> = self.fit.left.extract_if(.., |word| word.role == Verb).collect();
        let note = |verb: &Word| format!("read {} as {}", verb.quoted(), verb.spelling());
        self.fit.notes.extend(said.iter().filter(|verb| verb.guessed).map(note));
        if !self.is_loose {
            return Ok(meant?.into_iter().map(|term| Candidate::unsaid(Value::Term(term))).collect());
        }
        let meant = meant.unwrap_or_default();
        let is_bare = said.is_empty() && !self.fit.left.iter().any(Word::is_value);
        let likelihood = |term: &Term| match said.iter().any(|verb| verbs::spelt(terms, verb.spelling()) == Some(term))
        {
            _ if meant.contains(&term) && !said.is_empty() => USED,
            true => USED - 1,
            // A piece that is told nothing, or only what not to do, most likely stays.
            false if is_bare && self.search.piece.is_some() && verbs::spelt(terms, STAYING[0]) == Some(term) => {
                USED / 2
            }
            false => u32::from(meant.contains(&term)),
        };
        let terms = options.iter().filter_map(|option| if let Value::Term(term) = option { Some(*term) } else { None });
        Ok(terms
            .map(|term| Candidate { likelihood: likelihood(term), ..Candidate::unsaid(Value::Term(term)) })
            .collect())
    }

    /// The words that may fill a field for a section.
    fn section_words(&self, field: &Field) -> Vec<usize> {
        let values = self.left().filter(|(_, word)| word.is_value() && word.mark != Some(Unit));
        let marked =
            |mark| values.clone().filter(|(_, word)| word.mark == Some(mark)).map(|(index, _)| index).collect_vec();
        if !self.search.scene.moves_amounts() {
            return values.map(|(index, _)| index).take(if self.is_loose { MOST_CHOICES } else { 1 }).collect();
        }
        let mut free = values.clone().filter(|(_, word)| !word.places.is_empty() && !word.is_marked(&[To, From, With]));
        match (field.is_origin, marked(if field.is_origin { From } else { To })) {
            (_, marked) if !marked.is_empty() => marked,
            (false, _) => free.map(|(index, _)| index).collect(),
            // Of two bare sections the first is the start.
            (true, _) => {
                let is_last =
                    |index: usize| !values.clone().any(|(other, word)| other > index && !word.places.is_empty());
                let first = free.next().filter(|(index, _)| !is_last(*index));
                let placed = free.filter(|(_, word)| word.mark == Some(At));
                first.into_iter().chain(placed).map(|(index, _)| index).collect()
            }
        }
    }

    fn sections(&self, field: &Field, options: &[Value]) -> Result<Vec<Candidate>, Refusal> {
        let scene = self.search.scene;
        let left = &self.fit.left;
        let legal: Vec<SectionId> = options.iter().filter_map(Pick::from_value).collect();
        let mut words = self.section_words(field);
        let mut goals =
            field.earlier.iter().skip(1 + usize::from(scene.moves_amounts())).filter_map(SectionId::from_value);
        if words.is_empty() && !field.is_origin && goals.next().is_none() {
            words.extend(left.iter().position(|word| word.role == Foe));
        }
        let mut candidates = Vec::new();
        for &index in &words {
            let word = &left[index];
            let fitting = word.places.iter().filter(|at| legal.contains(at)).collect_vec();
            // A section that is not offered is tried too, so that the rules say why.
            let tried = if fitting.is_empty() { word.places.iter().take(1).collect() } else { fitting };
            if tried.is_empty() && !self.is_loose {
                return unreadable(scene.names().map.unknown(&word.text, &legal));
            }
            candidates.extend(tried.into_iter().map(|at| Candidate::said(at.value(), index)));
        }
        if field.is_origin
            && (self.is_loose || scene.known.is_lenient && !left.iter().any(|word| word.mark == Some(From)))
        {
            candidates.extend(options.iter().cloned().map(Candidate::unsaid));
        } else if self.is_loose && !candidates.iter().any(|candidate| options.contains(&candidate.value)) {
            candidates.extend(words.last().and_then(|&index| self.nearest(index, &legal)));
        }
        // "Stay" answers a question of where to go.
        let stays = self.left().find(|(_, word)| STAYING.contains(&word.spelling())).filter(|_| candidates.is_empty());
        let here = self.search.piece.and_then(|piece| scene.position(piece));
        candidates.extend(stays.zip(here).map(|((index, _), here)| Candidate::said(here.value(), index)));
        Ok(candidates)
    }

    /// The legal section that a word is a typo of, or else the one on the way to it.
    fn nearest(&self, index: usize, legal: &[SectionId]) -> Option<Candidate> {
        let map = &self.search.scene.names().map;
        let word = &self.fit.left[index];
        if word.places.is_empty() {
            let id = nearest(&word.text, legal.iter().map(|&at| &map[at].id))?;
            return Some(Candidate { likelihood: NEAR, ..Candidate::said(map.by_id(id)?.value(), index) });
        }
        let distances = map.distances(word.places.iter().copied());
        let closest = legal.iter().filter(|&&at| distances[at].is_some()).min_by_key(|&&at| distances[at])?;
        Some(Candidate { likelihood: NEAR, ..Candidate::unsaid(closest.value()) })
    }

    /// A faction or a piece.
    fn someone(&self, domain: Domain) -> Vec<Candidate> {
        let own = self.search.faction;
        let wants_faction = matches!(domain, Domain::Factions);
        let candidate = |(index, word): (usize, &Word)| {
            let value = match (word.role, word.number) {
                (Foe, None) if !matches!(domain, Domain::Pieces) => word.faction?.value(),
                (Piece | Number | Foe, Some(number)) if !wants_faction => {
                    word.faction.unwrap_or(own).piece(number.try_into().ok()?).value()
                }
                _ => return None,
            };
            Some(Candidate::said(value, index))
        };
        let is_piece = |(_, word): &(usize, &Word)| word.role != Number || word.mark.is_none();
        self.left().filter(is_piece).find_map(candidate).into_iter().collect()
    }

    fn amount(&mut self, field: &Field, range: &RangeInclusive<i64>) -> Result<Vec<Candidate>, Refusal> {
        let (least, most) = (*range.start(), *range.end());
        // A number that is a section too must show itself as an amount: by its unit, or by what else the clause holds.
        let is_bare = |word: &&Word| word.role == Number && word.mark.is_none();
        let mut values = self.words.iter().filter(|word| word.is_value());
        let ends = [values.next(), values.next_back()];
        let last_bare = self.words.iter().rfind(is_bare).map(|word| &word.key);
        let last_bare = last_bare.filter(|key| ends.iter().flatten().any(|end| end.key == **key));
        let is_amount = |(_, word): &(usize, &Word)| {
            let is_last = word.mark == Some(With) || last_bare == Some(&word.key);
            let is_clear = word.places.is_empty() || is_last && !self.assumes_origin;
            word.role == Number && !word.is_marked(&[To, From, At]) && is_clear
        };
        let Some((index, word)) = self.left().find(is_amount) else {
            let default =
                field.default.clone().filter(|_| self.is_loose).map(|default| vec![Candidate::unsaid(default)]);
            return default.map_or_else(|| unreadable(format!("give {}, from {least} to {most}", field.prompt)), Ok);
        };
        let amount = word.number.unwrap_or(most);
        if !range.contains(&amount) {
            self.fit.error = Some(Refusal::Unreadable(format!("{} must be from {least} to {most}", field.prompt)));
        }
        Ok(vec![Candidate::said(Value::Amount(amount.min(most).max(least)), index)])
    }
}
