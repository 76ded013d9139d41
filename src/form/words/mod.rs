//! A line as words, and a form's values as the words that read back the same.

pub(super) mod everyday;
pub(super) mod reader;

use super::Value;
use crate::names::{Named, Names};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    /// A whole name, in quotes or as one argument: it never joins its neighbours.
    pub whole: bool,
}

impl Word {
    pub fn whole(text: impl Into<String>) -> Self {
        Self { text: text.into(), whole: true }
    }

    /// Splits at spaces and after commas. Double quotes keep a name together; inside them, two stand for one.
    pub fn split(line: &str) -> Vec<Self> {
        let mut words = Vec::new();
        let mut rest = line.trim_start();
        while !rest.is_empty() {
            let (word, tail) = rest.strip_prefix('"').map_or_else(|| bare(rest), in_quotes);
            words.push(word);
            rest = tail.trim_start();
        }
        words
    }

    /// `text` as [`Self::split`] reads it back whole.
    pub fn quote(text: &str) -> String {
        format!("\"{}\"", text.replace('"', "\"\""))
    }
}

fn bare(text: &str) -> (Word, &str) {
    let word = text.split(char::is_whitespace).next().and_then(|word| word.split_inclusive(',').next()).unwrap_or(text);
    let tail = &text[word.len()..];
    (Word { text: word.into(), whole: false }, tail)
}

fn in_quotes(mut rest: &str) -> (Word, &str) {
    let mut text = String::new();
    loop {
        let (part, tail) = rest.split_once('"').unwrap_or((rest, ""));
        text.push_str(part);
        let Some(more) = tail.strip_prefix('"') else { return (Word::whole(text), tail) };
        text.push('"');
        rest = more;
    }
}

/// The canonical words for a form's values.
pub(crate) fn print(values: &[Value], names: &Names) -> String {
    let length = values.iter().rposition(|value| *value != Value::Skip).map_or(0, |last| last + 1);
    let word = |value: &Value| match value {
        Value::Text(text) => Word::quote(text),
        _ => value.id(names),
    };
    values[..length].iter().map(word).collect::<Vec<_>>().join(" ")
}

/// As [`print`], but never empty, so that it can be typed.
pub(crate) fn print_answer(values: &[Value], names: &Names) -> String {
    Some(print(values, names)).filter(|words| !words.is_empty()).unwrap_or_else(|| Value::Skip.name(names))
}
