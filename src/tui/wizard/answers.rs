//! The set-up's answers, each under the question that it is for, so that changing one keeps the others.

use crate::{
    form::{Field, Filler, Halt, Kind, Label, Picks, Prompt, Value},
    game::{Detail, Topic},
    names::{Named, Names},
};
use std::collections::BTreeMap;

/// A question, whatever was answered before it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// By its prompt, and how often that has come before.
    Setting(String, usize),
    /// Of the faction with this index.
    Faction(usize, Detail),
    /// A house rule by its number, and a field of it.
    Change(usize, usize),
}

#[derive(Clone)]
pub struct Answer {
    pub place: Place,
    pub prompt: String,
    pub value: Value,
    pub words: String,
}

#[derive(Clone, Default)]
pub struct Answers(BTreeMap<Place, Answer>);

impl Answers {
    /// A house rule's later fields rest on its earlier ones, so they go when one of those changes.
    pub fn set(&mut self, answer: Answer) {
        if let Place::Change(rule, field) = answer.place
            && self.0.get(&answer.place).is_none_or(|old| old.value != answer.value)
        {
            self.0.retain(|place, _| !matches!(*place, Place::Change(same, later) if same == rule && later > field));
        }
        self.0.insert(answer.place.clone(), answer);
    }

    pub fn remove(&mut self, place: &Place) {
        self.0.remove(place);
    }

    /// Forgets those that the form no longer asks for.
    pub fn keep_only(&mut self, used: &[Answer]) {
        self.0.retain(|place, _| used.iter().any(|answer| answer.place == *place));
    }
}

/// Fills the set-up with its answers, as far as the first question that has none.
pub struct Replay<'a> {
    answers: &'a Answers,
    /// It is asked although it has an answer.
    again: Option<&'a Place>,
    /// The place of the next field, if the form has named it.
    named: Option<Place>,
    pub used: Vec<Answer>,
    pub next: Option<(Place, Prompt)>,
}

impl<'a> Replay<'a> {
    pub fn new(answers: &'a Answers, again: Option<&'a Place>) -> Self {
        Self { answers, again, named: None, used: Vec::new(), next: None }
    }

    fn place_of(&mut self, field: &Field) -> Place {
        let same = |answer: &&Answer| answer.prompt == field.prompt;
        let place = self.named.take();
        let place = place.unwrap_or_else(|| Place::Setting(field.prompt.into(), self.used.iter().filter(same).count()));
        if let Place::Change(rule, field) = place {
            self.named = Some(Place::Change(rule, field + 1));
        }
        place
    }

    /// The answer that was given there, if it is still offered and means what it did.
    fn kept(&self, place: &Place, field: &Field, names: &Names) -> Option<Value> {
        let Answer { value, words, .. } = self.answers.0.get(place)?;
        let fits = match (&field.kind, value) {
            (Kind::Choice { .. }, Value::Text(_)) if place.detail().is_some_and(Detail::takes_any_text) => true,
            (Kind::Choice { options, .. }, _) => options.contains(value),
            (Kind::Amount(_), Value::Amount(_)) | (Kind::Text | Kind::Dice, Value::Text(_)) => true,
            _ => false,
        };
        (fits && value.name(names) == *words).then(|| value.clone())
    }
}

impl Place {
    pub fn detail(&self) -> Option<Detail> {
        if let Self::Faction(_, detail) = self { Some(*detail) } else { None }
    }

    /// Whether it waits for the review.
    pub fn is_unasked(&self) -> bool {
        self.detail().is_some_and(Detail::is_unasked)
    }
}

impl Filler for Replay<'_> {
    fn hear(&mut self, label: &Label) {
        let number = label.number().unwrap_or_default();
        let change = label.kind::<Topic>().map(|Topic::Change| Place::Change(number, 0));
        self.named = label.kind().map(|detail| Place::Faction(number, detail)).or(change);
    }

    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        let place = self.place_of(field);
        let kept = self.kept(&place, field, names);
        let value = match kept.clone().or_else(|| field.default.clone().filter(|_| place.is_unasked())) {
            Some(value) if self.again != Some(&place) => value,
            _ => {
                let mut picks = Picks::new(&[]);
                let settled = picks.fill(field, names);
                self.next = picks.next.map(|prompt| (place, Prompt { default: kept.or(prompt.default), ..prompt }));
                return settled;
            }
        };
        let words = match (&field.kind, &value) {
            (Kind::Choice { hint, .. }, Value::Skip) => hint(&value),
            _ => value.name(names),
        };
        self.used.push(Answer { place, prompt: field.prompt.into(), value: value.clone(), words });
        Ok(value)
    }
}
