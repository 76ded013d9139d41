//! Entries as lines of text. They are shared between copies of a campaign, and an old turn's may not be read yet.

use super::Entry;
use crate::form::Refusal;
use std::{
    fmt,
    ops::Deref,
    sync::{Arc, LazyLock},
};

/// An entry as one line of JSON, with the turn in which its command was given.
#[derive(Clone)]
pub struct Line {
    pub turn: u32,
    text: Text,
}

#[derive(Clone)]
enum Text {
    Read(Arc<str>),
    /// One of its turn's lines, which are fetched when the first of them is needed.
    Unread(Arc<LazyLock<Vec<String>, Fetch>>, usize),
}

type Fetch = Box<dyn FnOnce() -> Vec<String> + Send>;

impl Line {
    /// Escapes what the TOML literal string that the line is saved in cannot hold.
    pub fn new(turn: u32, json: String) -> Self {
        let json = if json.contains("'''") { json.replace('\'', "\\u0027") } else { json };
        let json = if json.contains('\x7f') { json.replace('\x7f', "\\u007f") } else { json };
        Self { turn, text: Text::Read(json.into()) }
    }

    pub fn of(turn: u32, entry: &Entry) -> Self {
        Self::new(turn, serde_json::json!(entry).to_string())
    }

    /// The `count` lines of a turn. One that `fetch` does not give is empty, and so counts as damaged.
    pub fn unread(turn: u32, count: usize, fetch: Fetch) -> impl Iterator<Item = Self> {
        let lines = Arc::new(LazyLock::new(fetch));
        (0..count).map(move |index| Self { turn, text: Text::Unread(lines.clone(), index) })
    }

    pub fn json(&self) -> &str {
        match &self.text {
            Text::Read(json) => json,
            Text::Unread(lines, index) => lines.get(*index).map_or("", String::as_str),
        }
    }

    /// Whether it is JSON at all, which is far quicker to tell than what it holds.
    pub fn is_whole(&self) -> bool {
        serde_json::from_str::<serde::de::IgnoredAny>(self.json()).is_ok()
    }

    pub fn entry(&self) -> Result<Entry, Refusal> {
        serde_json::from_str(self.json()).map_err(|error| Refusal::Damaged(format!("in turn {}, {error}", self.turn)))
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.turn == other.turn && self.json() == other.json()
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.turn, self.json())
    }
}

/// A list that is copied and cut short for nothing, so that a look at an earlier turn does not cost all before it.
#[derive(Debug, Clone, Default)]
pub struct Lines {
    shared: Arc<Vec<Line>>,
    len: usize,
}

impl Lines {
    pub fn first_n(&self, len: usize) -> Self {
        Self { shared: self.shared.clone(), len: len.min(self.len) }
    }

    /// Puts `line` at `index`, in place of all from there on.
    pub fn end_with(&mut self, index: usize, line: Line) {
        let lines = Arc::make_mut(&mut self.shared);
        lines.truncate(index.min(self.len));
        lines.push(line);
        self.len = lines.len();
    }
}

impl From<Vec<Line>> for Lines {
    fn from(lines: Vec<Line>) -> Self {
        Self { len: lines.len(), shared: Arc::new(lines) }
    }
}

impl Deref for Lines {
    type Target = [Line];

    fn deref(&self) -> &[Line] {
        &self.shared[..self.len]
    }
}

impl PartialEq for Lines {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && (Arc::ptr_eq(&self.shared, &other.shared) || **self == **other)
    }
}
