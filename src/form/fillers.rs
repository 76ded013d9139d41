//! The fillers that need no words: given values, defaults, and a picker's choices so far.

use super::{Field, Filler, Halt, Kind, Refusal, Value, unreadable};
use crate::names::{Named, Names};
use std::ops::RangeInclusive;

/// Fills a form with the values of a command, to check them.
pub(crate) struct Given<'a>(pub std::slice::Iter<'a, Value>);

impl Filler for Given<'_> {
    fn fill(&mut self, _: &Field, _: &Names) -> Result<Value, Halt> {
        self.0.next().cloned().ok_or(Halt::Paused)
    }

    fn finish(&mut self) -> Result<(), Halt> {
        match self.0.next() {
            Some(_) => unreadable("there is too much at the end"),
            None => Ok(()),
        }
    }
}

/// Fills a form with its defaults, and notes whether there was anything to decide.
#[derive(Default)]
pub(crate) struct Defaults {
    pub any_alternative: bool,
    /// The options of the form's first field.
    pub options: Vec<Value>,
}

impl Filler for Defaults {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        self.any_alternative |= match &field.kind {
            Kind::Choice { options, .. } => options.len() > 1,
            Kind::Amount(range) => range.start() < range.end(),
            Kind::Text | Kind::Dice => true,
        };
        if let (Kind::Choice { options, .. }, []) = (&field.kind, field.earlier) {
            self.options = options.to_vec();
        }
        field.fallback()
    }
}

/// Fills a form with what someone has picked so far, and describes the field that comes next.
pub struct Picks<'a> {
    picked: std::slice::Iter<'a, Value>,
    pub trail: Vec<Entered>,
    pub next: Option<Prompt>,
    /// Whether it has passed a word that only joins others, such as `because`.
    pub passed_connective: bool,
}

/// A field that was not left empty, in words.
pub struct Entered {
    pub prompt: String,
    pub words: String,
    pub is_amount: bool,
}

/// A field, ready to be shown.
#[derive(Debug, Clone)]
pub struct Prompt {
    pub prompt: String,
    pub kind: PromptKind,
    pub default: Option<Value>,
}

#[derive(Debug, Clone)]
pub enum PromptKind {
    Choice(Vec<Offer>),
    Amount(RangeInclusive<i64>),
    Text,
    Dice,
}

#[derive(Debug, Clone)]
pub struct Offer {
    pub value: Value,
    pub label: String,
    pub hint: String,
}

impl<'a> Picks<'a> {
    pub fn new(picked: &'a [Value]) -> Self {
        Self { picked: picked.iter(), trail: Vec::new(), next: None, passed_connective: false }
    }

    /// Runs a form as far as `picked` fills it. If that is to its end, there is no `next`.
    pub fn run<T>(picked: &'a [Value], fill: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<Self, Refusal> {
        let mut picks = Self::new(picked);
        match fill(&mut picks) {
            Err(Halt::Refused(refusal)) => Err(refusal),
            _ => Ok(picks),
        }
    }

    /// The options of the next field, if it is a choice.
    pub fn offers(self) -> Vec<Offer> {
        if let Some(Prompt { kind: PromptKind::Choice(offers), .. }) = self.next { offers } else { Vec::new() }
    }
}

impl Filler for Picks<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        if let Some(only) = field.foregone() {
            self.passed_connective |= *only != Value::Skip;
            return Ok(only.clone());
        }
        if let Some(value) = self.picked.next() {
            let is_amount = matches!(field.kind, Kind::Amount(_));
            let entered = || Entered { prompt: field.prompt.into(), words: value.name(names), is_amount };
            self.trail.extend((*value != Value::Skip).then(entered));
            return Ok(value.clone());
        }
        let (kind, default) = match &field.kind {
            Kind::Choice { options, hint, .. } => {
                let offer = |value: &Value| match value {
                    Value::Skip => Offer { value: Value::Skip, label: hint(value), hint: String::new() },
                    _ => Offer { value: value.clone(), label: value.name(names), hint: hint(value) },
                };
                (PromptKind::Choice(options.iter().map(offer).collect()), Some(field.fallback()?))
            }
            Kind::Amount(range) => (PromptKind::Amount(range.clone()), field.default.clone()),
            Kind::Text => (PromptKind::Text, field.default.clone()),
            Kind::Dice => (PromptKind::Dice, None),
        };
        self.next = Some(Prompt { prompt: field.prompt.into(), kind, default });
        Err(Halt::Paused)
    }
}
