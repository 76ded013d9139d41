//! Labels and canonical words as people say them: `R1` for `red-1`.

use super::{NONE, Term, Value, Word};
use crate::names::{Named, Names};
use itertools::Itertools;

impl Names {
    /// `terrain/red-1` as "terrain (R1)".
    pub fn topic(&self, label: &str) -> String {
        let (kind, parts) = label.split_once('/').unwrap_or((label, ""));
        match parts.split_terminator('/').map(|part| self.spoken_id(part)).join(", ") {
            parts if parts.is_empty() => kind.into(),
            parts => format!("{kind} ({parts})"),
        }
    }

    /// `retreat/red-1` as "where R1 retreats to", by the help of the first of `kinds` that it is.
    pub fn decision(&self, label: &str, kinds: &[Term]) -> String {
        let mut parts = label.split('/');
        let kind = parts.next().and_then(|id| kinds.iter().find(|kind| kind.id == id));
        let about = self.spoken_id(
            parts.clone().find(|part| self.piece_with_id(part).is_some()).or(parts.next_back()).unwrap_or_default(),
        );
        kind.map_or_else(|| self.topic(label), |kind| kind.help.replace("{}", &about))
    }

    /// As [`Self::spoken`], with commas between the things that it lists, and without its empty lists.
    pub fn spoken_answer(&self, words: &str) -> String {
        let is_empty = |word: &Word| word.text == if word.whole { NONE.into() } else { Value::Skip.name(self) };
        let mut text = String::new();
        let mut separator = "";
        for word in Word::split(words).into_iter().filter(|word| !is_empty(word)) {
            let spoken = if word.whole { word.text } else { self.spoken_id(&word.text) };
            text.extend([separator, &spoken]);
            let is_verb = !word.whole && spoken.chars().all(|c| c.is_ascii_lowercase() || c == '-');
            separator = if is_verb { " " } else { ", " };
        }
        if text.is_empty() { NONE.into() } else { text }
    }

    /// Canonical words with names for their ids, and without their quotes and empty fields.
    pub fn spoken(&self, words: &str) -> String {
        let is_empty_field = |word: &Word| !word.whole && word.text == Value::Skip.name(self);
        let spoken = |word: Word| if word.whole { word.text } else { self.spoken_id(&word.text) };
        match Word::split(words).into_iter().filter(|word| !is_empty_field(word)).map(spoken).join(" ") {
            words if words.is_empty() => NONE.into(),
            words => words,
        }
    }

    fn spoken_id(&self, id: &str) -> String {
        self.subject_with_id(id).map_or_else(|| id.into(), |subject| subject.name(self))
    }
}
