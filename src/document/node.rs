//! Typed access to a parsed file. Each accessor notes its own mistake.

use super::{Diagnostics, Table};
use crate::text::{LONGEST_PROSE, name_error, printable, quoted, suggest_among};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use std::{fmt::Display, ops::RangeInclusive};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// One value of a file, with its place.
#[derive(Clone, Copy)]
pub struct Node<'d> {
    key: &'d str,
    value: &'d Spanned<DeValue<'d>>,
    problems: &'d Diagnostics,
}

impl<'d> Node<'d> {
    pub(super) fn new(key: &'d str, value: &'d Spanned<DeValue<'d>>, problems: &'d Diagnostics) -> Self {
        Self { key, value, problems }
    }

    /// Notes a mistake here. Returns `None`, so that a reader can give up on the value in one line.
    pub fn refuse<T>(&self, message: impl Display) -> Option<T> {
        self.error(message);
        None
    }

    /// The value that was found, or else its error is noted here.
    pub fn accept<T>(&self, found: Result<T, impl Display>) -> Option<T> {
        found.map_err(|error| self.error(error)).ok()
    }

    pub fn error(&self, message: impl Display) {
        self.problems.error(Some(self.value.span()), message.to_string());
    }

    /// Lists the mistakes of the file that this value names.
    pub fn include(&self, other: super::Diagnosis) {
        self.problems.include(other);
    }

    pub fn warn(&self, message: impl Display) {
        self.problems.warn(Some(self.value.span()), message.to_string());
    }

    fn expected<T>(&self, what: &str) -> Option<T> {
        let found = match self.value.get_ref() {
            DeValue::String(text) => format!("the text {}", quoted(text)),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(date) => format!("the date {date}"),
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a table".into(),
        };
        self.refuse(format!("`{}` must be {what}, not {found}", self.key))
    }

    /// The value, unless the reading has stopped. Names are looked up from here, and a wrong one is slow to match.
    fn while_reading(&self) -> Option<&'d DeValue<'d>> {
        (!self.problems.is_full()).then(|| self.value.get_ref())
    }

    pub fn text(&self) -> Option<&'d str> {
        self.while_reading()?.as_str().or_else(|| self.expected("text in quotes"))
    }

    /// Text that is fit to be shown and typed as a name.
    pub fn name(&self) -> Option<String> {
        let name = self.text()?.trim();
        name_error(name).map_or_else(|| Some(name.into()), |fault| self.refuse(fault))
    }

    /// A sentence or two, on one line and fit to be shown.
    pub fn prose(&self) -> Option<String> {
        let text = printable(&self.text()?.split_whitespace().collect::<Vec<_>>().join(" "));
        if (1..=LONGEST_PROSE).contains(&text.chars().count()) {
            Some(text)
        } else {
            self.refuse(format!("a text has from 1 to {LONGEST_PROSE} characters"))
        }
    }

    /// Text, or a bare number standing for its digits.
    pub fn word(&self) -> Option<&'d str> {
        match self.while_reading()? {
            DeValue::String(text) => Some(text.trim()),
            DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str()),
            _ => self.expected("a whole number or text in quotes"),
        }
    }

    /// The one of `choices` that this text names, in any letter case.
    pub fn one_of<T: Copy>(&self, choices: &[T], name: impl Fn(T) -> &'static str) -> Option<T> {
        let typed = self.text()?.trim();
        choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(typed)).or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&choice| name(choice)).collect();
            self.refuse(format!("`{}` cannot be {}{}", self.key, quoted(typed), suggest_among(typed, &names)))
        })
    }

    pub fn flag(&self) -> Option<bool> {
        self.value.get_ref().as_bool().or_else(|| self.expected("true or false"))
    }

    pub fn number<N: TryFrom<i128> + PartialOrd + Display>(&self, range: RangeInclusive<N>) -> Option<N> {
        let integer = self.value.get_ref().as_integer();
        let number = integer.and_then(|integer| i128::from_str_radix(integer.as_str(), integer.radix()).ok());
        number
            .and_then(|number| N::try_from(number).ok())
            .filter(|number| range.contains(number))
            .or_else(|| self.expected(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// A finite number, with or without a fraction.
    pub fn real(&self) -> Option<f64> {
        let real = match self.value.get_ref() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
            _ => None,
        };
        real.filter(|real: &f64| real.is_finite()).or_else(|| self.expected("a number"))
    }

    pub fn date(&self) -> Option<jiff::civil::Date> {
        let date = match self.value.get_ref() {
            DeValue::Datetime(moment) => moment.date.and_then(|date| date.to_string().parse().ok()),
            DeValue::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        date.or_else(|| self.expected("a date such as 2027-04-30"))
    }

    /// The items of a list; none if this is not a list.
    pub fn items(&self) -> Vec<Self> {
        let items = self.value.get_ref().as_array().or_else(|| self.expected("a list in [square brackets]"));
        items.into_iter().flatten().map(|value| Self { value, ..*self }).collect()
    }

    /// The items of a list, or else the value itself.
    pub fn one_or_more(&self) -> Vec<Self> {
        if self.is_list() { self.items() } else { vec![*self] }
    }

    pub fn is_text(&self) -> bool {
        self.value.get_ref().is_str()
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.value.get_ref().as_str().is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    pub fn is_list(&self) -> bool {
        self.value.get_ref().is_array()
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    fn entries_of(&self) -> Option<&'d DeTable<'d>> {
        self.value.get_ref().as_table().or_else(|| self.expected("a table of keys and values"))
    }

    /// Runs `reader` on a table with fixed keys. Keys that it never asks for are mistakes.
    pub fn table<T>(&self, reader: impl FnOnce(&Table<'d>) -> Option<T>) -> Option<T> {
        self.open()?.read(reader)
    }

    /// A table that several readers share. [`Table::close`] it when all have asked for their keys.
    pub fn open(&self) -> Option<Table<'d>> {
        Some(Table::new(self.entries_of()?, Some(self.value.span()), self.problems))
    }

    /// The entries of a table whose keys are the user's own.
    pub fn entries(&self) -> Vec<(&'d str, Self)> {
        let entry =
            |(key, value): (&'d Spanned<toml::de::DeString>, _)| (key.get_ref().as_ref(), Self { value, ..*self });
        self.entries_of().into_iter().flatten().map(entry).collect()
    }

    /// Reads a value that the program wrote, where the first mistake is enough.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Option<T> {
        super::from_json(&self.json()?, &[]).map_or_else(|fault| self.below(&fault.path).refuse(fault), Some)
    }

    pub fn json(&self) -> Option<Json> {
        Some(match self.value.get_ref() {
            DeValue::String(text) => text.as_ref().into(),
            DeValue::Integer(_) => self.number(i64::MIN..=i64::MAX)?.into(),
            DeValue::Float(_) => self.real()?.into(),
            DeValue::Boolean(flag) => (*flag).into(),
            DeValue::Datetime(date) => date.to_string().into(),
            DeValue::Array(_) => self.items().iter().map(Self::json).collect::<Option<_>>()?,
            DeValue::Table(_) => {
                self.entries().iter().map(|(key, node)| Some((*key, node.json()?))).collect::<Option<_>>()?
            }
        })
    }

    /// The value that `path` leads to, or the last one on the way that is there.
    pub fn below(self, path: &[String]) -> Self {
        let Some((key, rest)) = path.split_first() else { return self };
        let value = match self.value.get_ref() {
            DeValue::Table(table) => table.get(key.as_str()),
            DeValue::Array(items) => key.parse().ok().and_then(|index: usize| items.get(index)),
            _ => None,
        };
        value.map_or(self, |value| Self { value, ..self }.below(rest))
    }
}
