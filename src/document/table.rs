//! A table of a parsed file. A key that no reader asks for is a mistake.

use super::{Diagnosis, Diagnostics, Node};
use crate::text::{quoted, suggest_among};
use std::{
    cell::{Cell, RefCell},
    fmt::Display,
    ops::{Range, RangeInclusive},
};
use toml::de::DeTable;

/// A map has a table for each section, so the list of keys is given its room at once.
const USUAL_KEYS: usize = 16;

/// A table that remembers which keys were asked for.
pub struct Table<'d> {
    entries: &'d DeTable<'d>,
    span: Option<Range<usize>>,
    asked: RefCell<Vec<&'static str>>,
    abandoned: Cell<bool>,
    problems: &'d Diagnostics,
}

impl<'d> Table<'d> {
    /// The top table has no `span`.
    pub(super) fn new(entries: &'d DeTable<'d>, span: Option<Range<usize>>, problems: &'d Diagnostics) -> Self {
        Self { entries, span, asked: Vec::with_capacity(USUAL_KEYS).into(), abandoned: Cell::new(false), problems }
    }

    pub(super) fn read<T>(self, reader: impl FnOnce(&Self) -> Option<T>) -> Option<T> {
        let value = reader(&self);
        self.close(&self);
        value
    }

    /// Notes each key that nobody asked for. One that `top` was asked for has been put too far down the file.
    pub fn close(&self, top: &Self) {
        let asked = self.asked.borrow();
        let above = top.asked.borrow();
        let unknown = self.entries.keys().filter(|key| !asked.contains(&key.get_ref().as_ref()));
        for key in unknown.take_while(|_| !self.abandoned.get() && !self.problems.is_full()) {
            let name = key.get_ref().as_ref();
            let hint = if above.contains(&name) {
                "; move it up, above the first [table]".into()
            } else {
                suggest_among(name, &asked)
            };
            self.problems.error(Some(key.span()), format!("unknown key {}{hint}", quoted(name)));
        }
    }

    pub fn get(&self, key: &'static str) -> Option<Node<'d>> {
        let mut asked = self.asked.borrow_mut();
        if !asked.contains(&key) {
            asked.push(key);
        }
        self.entries.get(key).map(|value| Node::new(key, value, self.problems))
    }

    /// Like [`Self::get`], but a missing key is a mistake. `example` shows how to add it.
    pub fn require(&self, key: &'static str, example: &str) -> Option<Node<'d>> {
        self.get(key).or_else(|| {
            self.error(format!("`{key}` is missing; add {example}"));
            None
        })
    }

    /// The items of a list that may be left out.
    pub fn items(&self, key: &'static str) -> Vec<Node<'d>> {
        self.get(key).map_or_else(Vec::new, |node| node.items())
    }

    /// One value or a list of them, which may be left out.
    pub fn one_or_more(&self, key: &'static str) -> Vec<Node<'d>> {
        self.get(key).map_or_else(Vec::new, |node| node.one_or_more())
    }

    /// The entries of a table that may be left out.
    pub fn entries(&self, key: &'static str) -> Vec<(&'d str, Node<'d>)> {
        self.get(key).map_or_else(Vec::new, |node| node.entries())
    }

    /// The `name` that it must have, such as `example`.
    pub fn name(&self, example: &str) -> Option<String> {
        self.require("name", &format!("name = \"{example}\""))?.name()
    }

    /// A switch that may be left out.
    pub fn flag(&self, key: &'static str) -> Option<bool> {
        self.get(key)?.flag()
    }

    /// A number that may be left out.
    pub fn number<N: TryFrom<i128> + PartialOrd + Display>(
        &self,
        key: &'static str,
        range: RangeInclusive<N>,
    ) -> Option<N> {
        self.get(key)?.number(range)
    }

    /// Notes a mistake in the table as a whole.
    pub fn error(&self, message: impl Display) {
        self.problems.error(self.span.clone(), message.to_string());
    }

    /// Lists the mistakes of another file with this file's own.
    pub fn include(&self, other: Diagnosis) {
        self.problems.include(other);
    }

    /// Gives up on the table, when a mistake leaves no way to tell which keys belong in it.
    pub fn abandon<T>(&self) -> Option<T> {
        self.abandoned.set(true);
        None
    }
}
