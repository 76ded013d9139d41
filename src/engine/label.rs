//! The name of a roll or a question, unique in its turn: `terrain/red-1`, `dissolve/red/2`.

use super::{Names, Pick, Terms, Value};

#[derive(Debug, Clone)]
pub struct Label {
    pub(super) kind: &'static super::Term,
    parts: Vec<Value>,
}

impl Label {
    pub fn new(kind: impl Terms, subject: impl Pick) -> Self {
        Self { kind: kind.term(), parts: vec![subject.value()] }
    }

    pub fn and(mut self, part: impl Pick) -> Self {
        self.parts.push(part.value());
        self
    }

    pub fn numbered(mut self, number: u32) -> Self {
        self.parts.push(Value::Amount(number.into()));
        self
    }

    pub fn text(&self, names: &Names) -> String {
        self.parts.iter().fold(self.kind.id.to_owned(), |text, part| text + "/" + &part.id(names))
    }

    /// The faction that the label is about.
    pub(super) fn faction(&self) -> Option<super::FactionId> {
        self.parts.iter().find_map(super::Subject::from_value).map(super::Subject::faction)
    }
}
