//! The name of a roll or a question, unique in its turn: `terrain/red-1`, `dissolve/red/2`.

use super::{Pick, Term, Terms, Value};
use crate::names::{FactionId, Names, Subject};
use std::fmt::Write;

/// Room for most labels' text, so that it need not grow.
const USUAL_LENGTH: usize = 32;

#[derive(Debug, Clone)]
pub struct Label {
    pub(crate) kind: &'static Term,
    pub(crate) parts: Vec<Value>,
    /// What a question is about, where its label only counts. A replay gives an old answer to the same key only.
    pub(crate) key: Option<String>,
}

impl Label {
    pub fn new(kind: impl Terms, subject: impl Pick) -> Self {
        Self { kind: kind.term(), parts: vec![subject.value()], key: None }
    }

    /// A question for the organizer, which is about no faction.
    pub fn general(kind: impl Terms) -> Self {
        Self { kind: kind.term(), parts: Vec::new(), key: None }
    }

    pub fn and(mut self, part: impl Pick) -> Self {
        self.parts.push(part.value());
        self
    }

    /// One of a faction's questions in a row. `key` is made of ids and numbers, and says what it is about.
    pub fn numbered(mut self, number: u32, key: String) -> Self {
        self.parts.push(Value::Amount(number.into()));
        Self { key: Some(key), ..self }
    }

    /// What [`Self::numbered`] added.
    pub fn number(&self) -> Option<usize> {
        if let Value::Amount(number) = self.parts.last()? { usize::try_from(*number).ok() } else { None }
    }

    /// The kind of roll or question, if it is one of `T`.
    pub fn kind<T: Terms>(&self) -> Option<T> {
        T::from_id(self.kind.id)
    }

    /// What follows the kind at `index`, if it is a `T`.
    pub fn part<T: Pick>(&self, index: usize) -> Option<T> {
        T::from_value(self.parts.get(index)?)
    }

    pub fn text(&self, names: &Names) -> String {
        let mut text = String::with_capacity(USUAL_LENGTH);
        text.push_str(self.kind.id);
        for part in &self.parts {
            text.push('/');
            // Simulations make so many labels that a string for each part would show.
            match part {
                Value::Piece(piece) => _ = write!(text, "{}-{}", names.faction(piece.faction).id, piece.number),
                Value::Faction(faction) => text += &names.faction(*faction).id,
                other => text += &other.id(names),
            }
        }
        text
    }

    /// The faction that the label is about.
    pub(crate) fn faction(&self) -> Option<FactionId> {
        self.parts.iter().find_map(Subject::from_value).map(Subject::faction)
    }
}
