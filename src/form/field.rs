//! One field of a form, as a filler sees it.

use super::{Domain, Halt, Refusal, Term, Value};
use std::ops::RangeInclusive;

pub struct Field<'a> {
    /// A few words that fit after "choose" or "enter".
    pub prompt: &'a str,
    pub kind: Kind<'a>,
    pub default: Option<Value>,
    /// It is the section that something sets out from. A message may name that anywhere, after "from".
    pub is_origin: bool,
    /// It names a battle, which a replay may know by another id.
    pub is_battle: bool,
    /// Names that are not on offer, but are understood, so that their refusal can say why.
    pub barred: &'a [Value],
    /// What the form's earlier fields hold.
    pub earlier: &'a [Value],
}

pub enum Kind<'a> {
    Choice {
        domain: Domain,
        options: &'a [Value],
        hint: &'a dyn Fn(&Value) -> String,
    },
    Amount(RangeInclusive<i64>),
    Text,
    /// Faces, as text.
    Dice,
}

impl Field<'_> {
    /// `wish` if it is offered, or the nearest amount that is.
    pub fn accept(&self, wish: Value) -> Option<Value> {
        match (&self.kind, wish) {
            (Kind::Choice { options, .. }, wish) => options.contains(&wish).then_some(wish),
            (Kind::Amount(range), Value::Amount(amount)) => {
                Some(Value::Amount(amount.min(*range.end()).max(*range.start())))
            }
            _ => None,
        }
    }

    /// Its only value, if that leaves it empty or only joins other words. A picker passes over such a field.
    pub fn foregone(&self) -> Option<&Value> {
        match self.kind {
            Kind::Choice { options: [only @ (Value::Skip | Value::Term(Term { connective: true, .. }))], .. } => {
                Some(only)
            }
            _ => None,
        }
    }

    /// The default, else the first option.
    pub fn fallback(&self) -> Result<Value, Halt> {
        let first = match &self.kind {
            Kind::Choice { options, .. } => options.first().cloned(),
            Kind::Amount(range) => Some(Value::Amount(*range.start())),
            Kind::Text | Kind::Dice => None,
        };
        let nothing = || Refusal::NotNow(format!("there is nothing to choose as {}", self.prompt)).into();
        self.default.clone().or(first).ok_or_else(nothing)
    }
}
