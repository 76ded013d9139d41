//! Bindings: one list of them feeds dispatch, the footer and help.

use super::{Burst, Key, Theme};
use crate::engine::Page;
use itertools::Itertools;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
}

impl Motion {
    /// Where a cursor goes in a list of `length`, of which `page` are shown at a time.
    pub fn apply(self, cursor: usize, length: usize, page: usize) -> usize {
        let moved = match self {
            Self::Up => cursor.saturating_sub(1),
            Self::Down => cursor + 1,
            Self::PageUp => cursor.saturating_sub(page),
            Self::PageDown => cursor + page,
            Self::First => 0,
            Self::Last => length,
        };
        moved.min(length.saturating_sub(1))
    }
}

struct Binding<A> {
    keys: Vec<Key>,
    /// What it is found by.
    name: &'static str,
    action: A,
    /// A word or two for the footer; empty keeps it to the help.
    label: &'static str,
    help: String,
}

impl<A> Binding<A> {
    /// Its columns in the footer, if it is shown there.
    fn width(&self) -> usize {
        let key = self.keys.first().filter(|_| !self.label.is_empty());
        key.map_or(0, |key| format!(" {key} {} ", self.label).width())
    }
}

/// A line of the help.
pub struct Row<A> {
    pub keys: String,
    pub name: String,
    pub help: String,
    pub action: Option<A>,
}

/// The keys that work now, the most useful first.
pub struct Bindings<A>(Vec<Binding<A>>);

impl<A: Clone> Bindings<A> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn add(&mut self, keys: &[Key], action: A, label: &'static str, help: impl Into<String>) {
        self.0.push(Binding { keys: keys.to_vec(), name: label, action, label, help: help.into() });
    }

    /// As [`Self::add_spare`], under a name other than its label.
    pub fn add_named(
        &mut self,
        name: &'static str,
        keys: &[Key],
        action: A,
        label: &'static str,
        help: impl Into<String>,
    ) {
        let keys = keys.iter().copied().filter(|&key| self.action(key).is_none()).collect();
        self.0.push(Binding { keys, name, action, label, help: help.into() });
    }

    /// Binds only those of `keys` that are still free.
    pub fn add_spare(&mut self, keys: &[Key], action: A, label: &'static str, help: impl Into<String>) {
        self.add_named(label, keys, action, label, help);
    }

    pub fn add_replay(&mut self, action: A) {
        self.add(&[Burst::REPLAY], action, "as keys", "it was typed, not pasted: run it as keys");
    }

    pub fn motions(&mut self, action: fn(Motion) -> A) {
        self.add_spare(&[Key::Down, Key::Char('j')], action(Motion::Down), "", "down");
        self.add_spare(&[Key::Up, Key::Char('k')], action(Motion::Up), "", "up");
        self.add(&[Key::PageDown, Key::Char(' ')], action(Motion::PageDown), "", "a page down");
        self.add(&[Key::PageUp], action(Motion::PageUp), "", "a page up");
        self.add(&[Key::Home], action(Motion::First), "", "to the top");
        self.add(&[Key::End], action(Motion::Last), "", "to the bottom");
    }

    /// Keeps the bindings that `add` makes out of the footer.
    pub fn unlabelled(&mut self, add: impl FnOnce(&mut Self)) {
        let before = self.0.len();
        add(self);
        self.0[before..].iter_mut().for_each(|binding| binding.label = "");
    }

    /// Drops the keys that something else takes, such as letters during text entry.
    pub fn without(mut self, taken: impl Fn(Key) -> bool) -> Self {
        self.0.retain(|binding| binding.keys.is_empty() || !binding.keys.iter().all(|&key| taken(key)));
        self.0.iter_mut().for_each(|binding| binding.keys.retain(|&key| !taken(key)));
        self
    }

    /// Takes out the bindings whose action is `wanted`, as many as fit in a footer of `width`.
    pub fn extract(&mut self, mut width: usize, wanted: impl Fn(&A) -> bool) -> Self {
        let mut fits = |binding: &Binding<A>| width.checked_sub(binding.width()).map(|left| width = left).is_some();
        Self(self.0.extract_if(.., |binding| wanted(&binding.action) && fits(binding)).collect())
    }

    pub fn action(&self, key: Key) -> Option<A> {
        self.0.iter().find(|binding| binding.keys.contains(&key)).map(|binding| binding.action.clone())
    }

    /// The labelled bindings in their order. The last give way until the rest fit, but none whose action is `vital`.
    pub fn footer(&self, width: usize, vital: impl Fn(&A) -> bool, theme: Theme) -> Line<'static> {
        let mut shown = self.0.iter().filter(|binding| binding.width() > 0).collect_vec();
        // The space after the last label need not fit.
        while shown.iter().map(|binding| binding.width()).sum::<usize>() > width + 1
            && let Some(spare) = shown.iter().rposition(|binding| !vital(&binding.action))
        {
            shown.remove(spare);
        }
        let spans = |Binding { keys, label, .. }: &Binding<A>| {
            [Span::raw(" "), Span::styled(keys[0].to_string(), theme.key()), Span::raw(format!(" {label} "))]
        };
        shown.into_iter().flat_map(spans).collect()
    }

    pub fn rows(self) -> Vec<Row<A>> {
        let row = |Binding { keys, name, action, help, .. }| Row {
            keys: keys.iter().join(", "),
            name: name.replace('-', " "),
            help,
            action: Some(action),
        };
        self.0.into_iter().map(row).collect()
    }

    pub fn help(&self) -> Page {
        let row = |binding: &Binding<A>| vec![binding.keys.iter().join(", "), binding.help.clone()];
        let mut page = Page::new("Help: the keys that work now");
        page.table(&[], self.0.iter().map(row));
        page
    }
}
