//! A campaign's options, each declared once. The setup file, the guided set-up and `overrule option` follow from that.

use super::{MOST_TURNS, Thrower};
use crate::{
    document::{Node, Source, inline},
    form::{Choice, Domain, Form, Halt, Refusal, Term, Terms, terms},
    names::Names,
    text::quoted,
};
use serde_json::{Map, Value as Json, json};
use std::{collections::BTreeMap, ops::RangeInclusive};

/// How a form says that an option has no value.
pub(super) const NONE: &str = "none";

/// The options that are the fields of one struct.
#[derive(Debug)]
pub struct OptionTable {
    /// Where that struct is in the saved state, as a JSON pointer.
    pub saved_at: &'static str,
    /// They fix the number of turns, so the guided set-up does not ask for it.
    pub sets_length: bool,
    pub options: &'static [OptionSpec],
}

#[derive(Debug)]
pub struct OptionSpec {
    /// In the setup file, and of its field in the state.
    pub key: &'static str,
    /// Its name in commands, and its help: a few words that fit after "choose" or "enter".
    pub term: Term,
    pub kind: OptionKind,
    /// The guided set-up always asks for it. The rest are under "the other options".
    pub is_main: bool,
    /// It counts only at the start, so it cannot be overruled.
    pub is_fixed: bool,
    /// A file of house rules may set it.
    pub is_house_rule: bool,
    /// It matters only where a grade of result gives tries.
    pub is_for_tries: bool,
    pub plain: Option<Plain>,
}

/// A table's value for those who read and write no TOML.
#[derive(Debug, Clone, Copy)]
pub struct Plain {
    pub ask: fn(&mut Form) -> Result<Json, Halt>,
    pub words: fn(&Json) -> Option<String>,
}

#[derive(Debug)]
pub enum OptionKind {
    /// With its default, as the next two.
    Flag(bool),
    Number(RangeInclusive<u32>, u32),
    /// A number that may change from turn to turn. It is kept as pairs of a first turn and a number.
    Schedule(RangeInclusive<u32>, u32),
    /// A number whose default depends on the campaign. Forms keep it under the option that `below` names.
    Scaled {
        range: RangeInclusive<u32>,
        default: fn(&Scale) -> usize,
        below: Option<&'static str>,
    },
    /// A number that may be left out. In a form that is 0.
    Limit(RangeInclusive<u32>),
    /// The first is the default.
    Choice(&'static [Term]),
    /// It may be left out.
    Date,
    /// A small table that may be left out. `read` gives its saved form.
    Table {
        example: &'static str,
        read: fn(Node) -> Option<Json>,
    },
}

/// What a default may depend on.
pub struct Scale {
    pub sections: usize,
    pub factions: usize,
    /// The options that are known so far, in their saved form.
    pub values: Map<String, Json>,
}

impl Scale {
    pub fn of(names: &Names, values: Map<String, Json>) -> Self {
        Self { sections: names.map.ids().len(), factions: names.factions.len(), values }
    }

    /// The value of an option that is declared earlier.
    pub fn number(&self, key: &str) -> usize {
        self.values.get(key).and_then(Json::as_u64).unwrap_or(0) as usize
    }
}

pub(crate) const TURNS: OptionSpec = OptionSpec::new("turns", "the last turn", OptionKind::Limit(1..=MOST_TURNS));
pub(crate) const DICE: OptionSpec = OptionSpec::new("dice", "who rolls the dice", OptionKind::Choice(Thrower::TERMS));
/// The options that every rule set has: the fields of [`super::Settings`].
pub(crate) const COMMON_OPTIONS: &[OptionSpec] =
    &[TURNS, OptionSpec::new("end_date", "the day after which no turn begins", OptionKind::Date), DICE];

impl OptionTable {
    pub const fn new(saved_at: &'static str, options: &'static [OptionSpec]) -> Self {
        Self { saved_at, sets_length: false, options }
    }

    /// The table that is `saved_at` in a saved state. One that has only defaults may have been left out.
    pub(crate) fn values_in<'s>(state: &'s mut Json, saved_at: &str) -> &'s mut Json {
        let values = saved_at.split('/').skip(1).fold(state, |table, key| &mut table[key]);
        if values.is_null() {
            *values = json!({});
        }
        values
    }
}

impl OptionSpec {
    pub const fn new(key: &'static str, help: &'static str, kind: OptionKind) -> Self {
        Self {
            key,
            term: Term::new(key, help),
            kind,
            is_main: false,
            is_fixed: false,
            is_house_rule: false,
            is_for_tries: false,
            plain: None,
        }
    }

    pub const fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    pub const fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }

    pub const fn house_rule(self) -> Self {
        Self { is_house_rule: true, ..self }
    }

    pub const fn for_tries(self) -> Self {
        Self { is_for_tries: true, ..self }
    }

    pub const fn plain(self, plain: Plain) -> Self {
        Self { plain: Some(plain), ..self }
    }

    /// Where commands know it by another name than its key.
    pub const fn called(self, name: &'static str) -> Self {
        Self { term: Term::new(name, self.term.help), ..self }
    }

    /// A number of the published rules that a club may change.
    pub const fn figure(key: &'static str, help: &'static str, range: RangeInclusive<u32>, usual: u32) -> Self {
        Self::new(key, help, OptionKind::Number(range, usual)).house_rule()
    }

    /// A limit that has a default, and so cannot be left out.
    pub(crate) fn by_default(self, default: u32) -> Self {
        let OptionKind::Limit(range) = self.kind else { return self };
        Self { kind: OptionKind::Number(range, default), ..self }
    }

    pub fn default(&self, scale: &Scale) -> Json {
        match &self.kind {
            OptionKind::Flag(default) => json!(default),
            OptionKind::Number(_, default) => json!(default),
            OptionKind::Schedule(_, default) => json!([[1, default]]),
            OptionKind::Scaled { default, .. } => json!(default(scale)),
            OptionKind::Choice(terms) => json!(terms[0].id),
            OptionKind::Limit(_) | OptionKind::Date | OptionKind::Table { .. } => Json::Null,
        }
    }

    /// As [`Self::default`], unless it is among a style's `usual` ones.
    pub(crate) fn default_among(&self, usual: &Map<String, Json>, scale: &Scale) -> Json {
        usual.get(self.key).cloned().unwrap_or_else(|| self.default(scale))
    }

    /// The saved form of what a file gives, or `None` after noting a mistake.
    pub fn read(&self, node: Node) -> Option<Json> {
        Some(match &self.kind {
            OptionKind::Limit(_) | OptionKind::Table { .. } if node.is_word(NONE) => Json::Null,
            OptionKind::Flag(_) => node.flag()?.into(),
            OptionKind::Number(range, _) | OptionKind::Scaled { range, .. } | OptionKind::Limit(range) => {
                node.number(range.clone())?.into()
            }
            OptionKind::Schedule(range, _) => json!(self.read_schedule(node, range)?),
            OptionKind::Choice(terms) => node.one_of(terms, |term| term.id)?.id.into(),
            OptionKind::Date => json!(node.date()?),
            OptionKind::Table { read, .. } => read(node)?,
        })
    }

    fn read_schedule(&self, node: Node, range: &RangeInclusive<u32>) -> Option<Vec<(u32, u32)>> {
        let example = format!("{} = {{ 1 = 500, 5 = 1000 }}", self.key);
        if !node.is_table() {
            return Some(vec![(1, node.number(range.clone())?)]);
        }
        let entries = node.entries();
        if entries.is_empty() {
            return node.refuse(format!("this schedule is empty; write it as {example}"));
        }
        let entry = |(turn, number): (&str, Node)| {
            let not_a_turn = || number.refuse(format!("{} is not a turn; write {example}", quoted(turn)));
            turn.parse().ok().or_else(not_a_turn).zip(number.number(range.clone()))
        };
        Some(entries.into_iter().filter_map(entry).collect::<BTreeMap<u32, u32>>().into_iter().collect())
    }

    /// Asks for its value in `turn`, and returns that as a setup file would give it.
    pub(crate) fn ask(&self, form: &mut Form, scale: &Scale, turn: u32) -> Result<Json, Halt> {
        let now = scale.values.get(self.key).cloned().unwrap_or_else(|| self.default(scale));
        let amount = |form: &mut Form, prompt: &str, least: u32, most: u32, now: &Json| {
            form.amount(prompt, least..=most, now.as_u64().unwrap_or(0).clamp(least.into(), most.into()) as u32)
        };
        Ok(match &self.kind {
            OptionKind::Flag(_) => form.yes_or_no(self.term.help, now == true)?.into(),
            OptionKind::Number(range, _) => amount(form, self.term.help, *range.start(), *range.end(), &now)?.into(),
            OptionKind::Schedule(range, _) => {
                amount(form, self.term.help, *range.start(), *range.end(), &scheduled(&now, turn))?.into()
            }
            OptionKind::Scaled { range, below, .. } => {
                let most = below.map_or(*range.end(), |key| scale.number(key).saturating_sub(1) as u32);
                amount(form, self.term.help, *range.start(), most.max(*range.start()), &now)?.into()
            }
            OptionKind::Limit(range) => {
                let limit = amount(form, &format!("{} (0: no limit)", self.term.help), 0, *range.end(), &now)?;
                json!((limit > 0).then_some(limit))
            }
            OptionKind::Choice(terms) => {
                let choice = Choice::new(self.term.help, *terms).within(Domain::Terms(terms));
                form.choose(choice.default(terms.iter().find(|term| now == term.id)))?.id.into()
            }
            OptionKind::Date => date(&form.text("the date, as 2027-01-15, or none", Some(NONE))?)?,
            OptionKind::Table { example, .. } => self.typed(&form.line(&format!("{example}, or none"), Some(NONE))?)?,
        })
    }

    /// As [`Self::ask`], for the guided set-up.
    pub(crate) fn ask_plainly(&self, form: &mut Form, scale: &Scale) -> Result<Json, Halt> {
        match self.plain {
            Some(plain) => (plain.ask)(form),
            None => self.ask(form, scale, 1),
        }
    }

    /// What a value means, for the players.
    pub(crate) fn meaning(&self, value: &Json) -> String {
        let meaning = match &self.kind {
            OptionKind::Flag(_) => Some(if *value == true { "yes" } else { "no" }.into()),
            OptionKind::Choice(terms) => {
                terms.iter().find(|term| *value == term.id && !term.help.is_empty()).map(|term| term.help.into())
            }
            _ => self.plain.and_then(|plain| (plain.words)(value)),
        };
        meaning.unwrap_or_else(|| self.words(value))
    }

    /// A value that is typed as a file would have it.
    fn typed(&self, text: &str) -> Result<Json, Refusal> {
        if text.trim().eq_ignore_ascii_case(NONE) {
            return Ok(Json::Null);
        }
        let read =
            Source::new("the option", format!("{} = {text}", self.key)).read(|file| self.read(file.get(self.key)?));
        read.map(|read| read.value)
            .map_err(|faults| Refusal::Unreadable(faults.messages().collect::<Vec<_>>().join("; ")))
    }

    pub(crate) fn words(&self, value: &Json) -> String {
        match value {
            Json::Null => NONE.into(),
            Json::String(text) => text.clone(),
            other => inline(other),
        }
    }

    /// Asks for a new value that counts from `turn` on, and puts it in `scale`. Returns it in words.
    pub(crate) fn change(&self, form: &mut Form, scale: &mut Scale, turn: u32) -> Result<String, Halt> {
        let value = self.ask(form, scale, turn)?;
        let words = self.words(&value);
        match (&self.kind, scale.values.entry(self.key).or_insert(Json::Null)) {
            (OptionKind::Schedule(..), saved) if scheduled(saved, turn) == value => {}
            (OptionKind::Schedule(..), Json::Array(entries)) => {
                entries.retain(|entry| entry[0] != turn);
                let later = entries.partition_point(|entry| entry[0].as_u64() < Some(turn.into()));
                entries.insert(later, json!([turn, value]));
            }
            (_, saved) => *saved = value,
        }
        Ok(words)
    }
}

/// A schedule's first number also covers earlier turns.
fn scheduled(schedule: &Json, turn: u32) -> Json {
    let begun = schedule.as_array().into_iter().flatten().rfind(|entry| entry[0].as_u64() <= Some(turn.into()));
    begun.unwrap_or(&schedule[0])[1].clone()
}

fn date(typed: &str) -> Result<Json, Refusal> {
    match typed.parse::<jiff::civil::Date>() {
        Ok(date) => Ok(json!(date)),
        Err(_) if typed.eq_ignore_ascii_case(NONE) => Ok(Json::Null),
        Err(_) => Err(Refusal::Unreadable(format!("{} is not a date such as 2027-01-15, nor none", quoted(typed)))),
    }
}

terms! {
    pub enum YesNo {
        Yes => Term::new("yes", "").key('y').also(&["true", "on"]),
        No => Term::new("no", "").key('n').also(&["false", "off"]),
    }
}

impl Form<'_> {
    pub fn yes_or_no(&mut self, prompt: &str, default: bool) -> Result<bool, Halt> {
        let default = if default { YesNo::Yes } else { YesNo::No };
        Ok(self.choose(Choice::any(prompt).default(Some(default)))? == YesNo::Yes)
    }
}
