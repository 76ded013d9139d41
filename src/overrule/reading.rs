//! Overrulings in words.

use super::Because;
use crate::{
    form::{Domain, Field, Fill, Filler, Halt, Kind, Pick, Reader, Refusal, Terms, Value, Word},
    names::Names,
    text::fold,
};

pub(super) const HOW_TO_SAY_WHY: &str = "end with `because` and the reason, or in the shell with `--reason`";

/// Reads what follows `overrule`, `admit` or `withdraw`. All after a bare `because` is the reason.
pub fn read(words: &[Word], fill: &Fill) -> Result<Vec<Value>, Refusal> {
    let because = words.iter().position(|word| !word.whole && word.text.eq_ignore_ascii_case(Because::Because.id()));
    let reason = because.map(|at| words[at + 1..].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "));
    let fields = &words[..because.unwrap_or(words.len())];
    let attempt = |texts_are_words| {
        let mut filler = Reasoned { reader: Reader::new(fields), reason: reason.as_deref(), filled: 0 };
        filler.reader.texts_are_words = texts_are_words;
        fill(&mut filler).map_err(|halt| (filler.filled, halt))
    };
    // A text without quotes is the rest of the fields, or else one word. The reading that got further is the one meant.
    let values = attempt(false)
        .or_else(|first| attempt(true).map_err(|second| if second.0 >= first.0 { second.1 } else { first.1 }))?;
    Ok(values)
}

/// Keeps the reason out of the reach of the fields before it.
struct Reasoned<'a> {
    reader: Reader<'a>,
    reason: Option<&'a str>,
    filled: usize,
}

impl Reasoned<'_> {
    /// A mixed list is read by its options' names. This takes a term's synonym, or a faction's tag.
    fn alias(&mut self, options: &[Value], names: &Names) -> Option<Value> {
        let typed = fold(&self.reader.rest.split_off_first()?.text);
        let is_meant = |option: &&Value| match option {
            Value::Term(term) => term.is_spelt(&typed),
            Value::Faction(faction) => fold(&names.faction(*faction).tag) == typed,
            _ => false,
        };
        options.iter().find(is_meant).cloned()
    }
}

impl Filler for Reasoned<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        let because = Because::Because.value();
        let missing = |what: &str| Halt::from(Refusal::Unreadable(format!("{what} is missing")));
        let value = match field.kind {
            Kind::Choice { options, .. } if options.contains(&because) => {
                self.reader.finish()?;
                self.filled += 1;
                because
            }
            Kind::Text if field.earlier.last() == Some(&because) => {
                let reason = self.reason.map(|reason| Value::Text(reason.into())).or_else(|| field.default.clone());
                reason.ok_or_else(|| Refusal::Unreadable(format!("the reason is missing; {HOW_TO_SAY_WHY}")))?
            }
            Kind::Text if self.reader.rest.is_empty() => return Err(missing(field.prompt)),
            // A start is skipped only by `-`, or else a name without quotes could swallow it.
            Kind::Choice { domain: Domain::Sections, .. }
                if self.reader.rest.is_empty() && matches!(field.earlier, [Value::Text(_)]) =>
            {
                return Err(missing(field.prompt));
            }
            Kind::Choice { domain: Domain::Names, options, .. } => {
                self.reader.fill(field, names).or_else(|halt| self.alias(options, names).ok_or(halt))?
            }
            _ => self.reader.fill(field, names)?,
        };
        self.filled += 1;
        Ok(value)
    }
}
