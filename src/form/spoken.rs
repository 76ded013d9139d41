//! Labels and canonical words as people say them: `R1` for `red-1`.

use super::{Value, Word};
use crate::names::{FactionId, Named, Names};
use itertools::Itertools;

impl Names {
    /// `retreat/red-1` as "retreat (R1)". The faction that is the sentence's `subject` is not named again.
    pub fn topic(&self, label: &str, subject: Option<FactionId>) -> String {
        let (kind, parts) = label.split_once('/').unwrap_or((label, ""));
        let is_subject = |part: &str| subject.is_some_and(|subject| self.faction(subject).id == part);
        let parts = parts.split_terminator('/').filter(|part| !is_subject(part));
        match parts.map(|part| self.spoken_id(part)).join(", ") {
            parts if parts.is_empty() => kind.into(),
            parts => format!("{kind} ({parts})"),
        }
    }

    /// Canonical words with names for their ids, and without their quotes and empty fields.
    pub fn spoken(&self, words: &str) -> String {
        let is_empty_field = |word: &Word| !word.whole && word.text == Value::Skip.name(self);
        let spoken = |word: Word| if word.whole { word.text } else { self.spoken_id(&word.text) };
        match Word::split(words).into_iter().filter(|word| !is_empty_field(word)).map(spoken).join(" ") {
            words if words.is_empty() => "none".into(),
            words => words,
        }
    }

    fn spoken_id(&self, id: &str) -> String {
        let name = self.faction_with_id(id).map(|faction| faction.name(self));
        name.or_else(|| Some(self.piece_with_id(id)?.name(self))).unwrap_or_else(|| id.into())
    }
}
