//! What has been entered so far, in words.

use crate::{
    form::{Field, Filler, Halt, Kind, Picks, Value},
    names::Names,
};

/// A field that was not left empty.
pub struct Entered {
    prompt: String,
    pub words: String,
    is_amount: bool,
}

impl Entered {
    pub fn with_prompt(&self) -> String {
        format!("{}: {}", self.prompt.strip_prefix("the ").unwrap_or(&self.prompt), self.words)
    }

    /// A name speaks for itself, and a number does not.
    pub fn brief(&self) -> String {
        if self.is_amount { self.with_prompt() } else { self.words.clone() }
    }
}

/// Fills a form from picks, and notes what each one answered.
pub struct Tracker<'a> {
    pub picks: Picks<'a>,
    pub trail: Vec<Entered>,
}

impl Filler for Tracker<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        let value = self.picks.fill(field, names)?;
        let is_amount = matches!(field.kind, Kind::Amount(_));
        self.trail.extend(self.picks.trail.pop().map(|words| Entered {
            prompt: field.prompt.into(),
            words,
            is_amount,
        }));
        Ok(value)
    }
}
