//! Forms: what may be entered now, written as a straight function that asks for one field at a time.
//!
//! The same function serves the pickers, the word reader, the bots and validation; only the
//! [`Filler`] that supplies the values differs. A path or a list is a loop over [`Form::maybe`].

mod canonical;
mod club_command;
mod command;
mod field;
mod fillers;
mod label;
mod refusal;
mod spoken;
mod term;
mod value;
mod words;

pub use canonical::print_command;
pub(crate) use canonical::{END, STEP};
pub use club_command::ClubCommand;
pub use command::{Actor, BattleId, Command, FormId, Issued, Moment, Status};
pub use field::{Field, Kind};
pub(crate) use fillers::{Defaults, Given};
pub use fillers::{Entered, Offer, Picks, Prompt, PromptKind};
pub use label::Label;
pub use refusal::{Refusal, illegal, not_now, unreadable};
pub(crate) use term::terms;
pub use term::{Term, Terms};
pub use value::{Domain, Listed, Pick, Value};
pub use words::{
    Word,
    everyday::{ATTACKING, MOVING, RETREATING, STAYING},
    reader::{Reader, read_values},
};
pub(crate) use words::{print, print_answer};

use crate::{
    names::{Named, Names},
    text::{name_error, or_list, printable},
};
use std::ops::RangeInclusive;

/// Of a reason, a note, a contact, standing orders or an edited value.
const LONGEST_REMARK: usize = 500;
/// Room for most choices' options, so that their list need not grow.
const USUAL_OPTIONS: usize = 8;

/// Leaves a list empty, or clears a deadline, a name or a text.
pub(crate) const NONE: &str = "none";

/// Why a form stopped short.
#[derive(Debug)]
pub enum Halt {
    /// The filler has no more values.
    Paused,
    Refused(Refusal),
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Refused(refusal) => refusal,
            Halt::Paused => Self::Unreadable("something is missing at the end".into()),
        }
    }
}

/// A source of values for a form.
pub trait Filler {
    /// Called before the fields of a question's form.
    fn hear(&mut self, _question: &Label) {}

    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt>;

    /// Called when the form is complete, to refuse what is left over.
    fn finish(&mut self) -> Result<(), Halt> {
        Ok(())
    }
}

/// Runs one form on a filler, and returns its values.
pub type Fill<'a> = dyn Fn(&mut dyn Filler) -> Result<Vec<Value>, Halt> + 'a;

type Judge<'a, T> = &'a dyn Fn(&T) -> Result<(), Refusal>;

/// A choice among legal options.
pub struct Choice<'a, T> {
    prompt: &'a str,
    domain: Domain,
    options: Vec<Value>,
    default: Option<Value>,
    hint: Option<&'a dyn Fn(&T) -> String>,
    otherwise: Option<Judge<'a, T>>,
    is_origin: bool,
    is_battle: bool,
    barred: Vec<Value>,
}

impl<'a, T: Listed> Choice<'a, T> {
    /// Among all that `T` lists.
    pub fn any(prompt: &'a str) -> Self {
        Self::new(prompt, T::all())
    }
}

impl<'a, T: Pick> Choice<'a, T> {
    pub fn new(prompt: &'a str, options: impl IntoIterator<Item = T>) -> Self {
        let mut values = Vec::with_capacity(USUAL_OPTIONS);
        values.extend(options.into_iter().map(|option| option.value()));
        Self {
            prompt,
            domain: T::DOMAIN,
            options: values,
            default: None,
            hint: None,
            otherwise: None,
            is_origin: false,
            is_battle: false,
            barred: Vec::new(),
        }
    }

    /// Typed words are read within `domain`, rather than among all that a `T` can be.
    pub fn within(self, domain: Domain) -> Self {
        Self { domain, ..self }
    }

    /// See [`Field::is_origin`].
    pub fn origin(self) -> Self {
        Self { is_origin: true, ..self }
    }

    /// See [`Field::is_battle`].
    pub fn battle(self) -> Self {
        Self { is_battle: true, ..self }
    }

    /// See [`Field::barred`].
    pub fn barred(self, barred: impl IntoIterator<Item = T>) -> Self {
        Self { barred: barred.into_iter().map(|name| name.value()).collect(), ..self }
    }

    /// Without this, the default is the first option.
    pub fn default(self, default: Option<T>) -> Self {
        Self { default: default.map(|default| default.value()), ..self }
    }

    /// What to show beside an option. It is called only when someone looks.
    pub fn hint(self, hint: &'a dyn Fn(&T) -> String) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// Judges a value that was not offered: it may give the reason, or let it pass.
    pub fn otherwise(self, otherwise: Judge<'a, T>) -> Self {
        Self { otherwise: Some(otherwise), ..self }
    }
}

pub struct Form<'a> {
    pub names: &'a Names,
    filler: &'a mut dyn Filler,
    values: Vec<Value>,
}

impl<'a> Form<'a> {
    /// Runs `form` on `filler`. Returns what it made and the values that went into it.
    pub fn run<T>(
        names: &'a Names,
        filler: &'a mut dyn Filler,
        form: impl FnOnce(&mut Form) -> Result<T, Halt>,
    ) -> Result<(T, Vec<Value>), Halt> {
        let mut filling = Self { names, filler, values: Vec::new() };
        let made = form(&mut filling)?;
        filling.filler.finish()?;
        Ok((made, filling.values))
    }

    /// Tells the filler that the next field is the `kind` of the thing with this `number`, whatever its prompt.
    pub(crate) fn about(&mut self, kind: impl Terms, number: usize) -> &mut Self {
        self.filler.hear(&Label::general(kind).numbered(number as u32, String::new()));
        self
    }

    /// What its fields hold so far.
    pub(crate) fn values(&self) -> &[Value] {
        &self.values
    }

    pub fn choose<T: Pick>(&mut self, choice: Choice<T>) -> Result<T, Halt> {
        self.pick(choice, "")?.ok_or(Halt::Paused)
    }

    /// A choice that takes no field, and so no key or word, when it has one option.
    pub fn settle<T: Pick>(&mut self, choice: Choice<T>) -> Result<T, Halt> {
        match &choice.options[..] {
            [only] => T::from_value(only).ok_or(Halt::Paused),
            _ => self.choose(choice),
        }
    }

    /// As [`Self::settle`], for a form's last field: there the one option may still be named.
    pub fn settle_last<T: Pick>(&mut self, choice: Choice<T>) -> Result<T, Halt> {
        let ([only], names, prompt) = (&choice.options[..], self.names, choice.prompt) else {
            return self.choose(choice);
        };
        let judge = |named: &T| match named.value() {
            named if named == *only => Ok(()),
            named => unreadable(format!("{} cannot be {prompt}; choose {}", named.name(names), only.name(names))),
        };
        self.maybe("", Choice::new(prompt, []).otherwise(&judge))?;
        T::from_value(only).ok_or(Halt::Paused)
    }

    /// A choice that may be left empty. `skip` says what that means.
    pub fn maybe<T: Pick>(&mut self, skip: &str, mut choice: Choice<T>) -> Result<Option<T>, Halt> {
        choice.options.insert(0, Value::Skip);
        self.pick(choice, skip)
    }

    fn pick<T: Pick>(&mut self, choice: Choice<T>, skip: &str) -> Result<Option<T>, Halt> {
        let Choice { prompt, domain, options, default, hint, otherwise, is_origin, is_battle, barred } = choice;
        let hint = |value: &Value| hint.zip(T::from_value(value)).map(|(hint, option)| hint(&option));
        let judge = |value: &Value| otherwise.zip(T::from_value(value)).map(|(judge, picked)| judge(&picked));
        let kind = Kind::Choice {
            domain,
            options: &options,
            hint: &|value| hint(value).unwrap_or_else(|| usual_hint(value, skip)),
        };
        self.offer(
            Field { prompt, kind, default, is_origin, is_battle, barred: &barred, earlier: &[] },
            &options,
            &judge,
        )
        .map(T::from_value)
    }

    /// The part of [`Self::pick`] that is compiled only once.
    fn offer(
        &mut self,
        field: Field,
        options: &[Value],
        judge: &dyn Fn(&Value) -> Option<Result<(), Refusal>>,
    ) -> Result<&Value, Halt> {
        let (names, prompt) = (self.names, field.prompt);
        let value = self.filler.fill(&Field { earlier: &self.values, ..field }, names)?;
        if !options.contains(&value) {
            judge(&value).unwrap_or_else(|| {
                let suggestion = match options {
                    [] | [Value::Skip] => "there is none just now".into(),
                    _ => format!("choose {}", or_list(options.iter().map(|option| option.name(names)))),
                };
                unreadable(format!("{} cannot be {prompt}; {suggestion}", value.name(names)))
            })?;
        }
        self.values.push(value);
        Ok(&self.values[self.values.len() - 1])
    }

    pub fn amount<N>(&mut self, prompt: &str, range: RangeInclusive<N>, default: N) -> Result<N, Halt>
    where
        N: Copy + Into<i64> + TryFrom<i64>,
    {
        self.amount_or(prompt, range, Some(default))
    }

    /// As [`Self::amount`], where there may be nothing to suggest.
    pub fn amount_or<N>(&mut self, prompt: &str, range: RangeInclusive<N>, default: Option<N>) -> Result<N, Halt>
    where
        N: Copy + Into<i64> + TryFrom<i64>,
    {
        let default = default.map(|default| Value::Amount(default.into()));
        let (least, most) = ((*range.start()).into(), (*range.end()).into());
        let amount = match self.field(prompt, Kind::Amount(least..=most), default)? {
            Value::Amount(amount) if (least..=most).contains(&amount) => N::try_from(amount).ok(),
            _ => None,
        };
        amount.ok_or_else(|| Refusal::Unreadable(format!("{prompt} must be from {least} to {most}")).into())
    }

    /// A short text, held to the same limits as a name.
    pub fn text(&mut self, prompt: &str, default: Option<&str>) -> Result<String, Halt> {
        let text = self.line(prompt, default)?;
        match name_error(&text) {
            Some(error) => unreadable(error),
            None => Ok(text.trim().into()),
        }
    }

    /// Names with commas between them; "none" for no name.
    pub fn list(&mut self, prompt: &str) -> Result<Vec<String>, Halt> {
        self.list_or(prompt, Some(NONE))
    }

    /// As [`Self::list`], with another default.
    pub fn list_or(&mut self, prompt: &str, default: Option<&str>) -> Result<Vec<String>, Halt> {
        let text = self.line(prompt, default)?;
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case(NONE));
        items.map(|item| name_error(item).map_or_else(|| Ok(item.into()), unreadable)).collect()
    }

    /// A line of free text that the save will keep. It may be empty.
    pub(crate) fn remark(&mut self, prompt: &str) -> Result<String, Halt> {
        Ok(checked_remark(prompt, &self.line(prompt, None)?)?)
    }

    /// The letters and digits of a line, in lower case. The command keeps only those, however it was typed.
    pub(crate) fn folded(&mut self, prompt: &str) -> Result<String, Halt> {
        let folded = crate::text::fold(&self.line(prompt, None)?);
        self.values.pop();
        self.values.push(Value::Text(folded.clone()));
        Ok(folded)
    }

    /// Any text, unchecked.
    pub fn line(&mut self, prompt: &str, default: Option<&str>) -> Result<String, Halt> {
        Ok(self.field(prompt, Kind::Text, default.map(|text| Value::Text(text.into())))?.name(self.names))
    }

    pub(crate) fn field(&mut self, prompt: &str, kind: Kind, default: Option<Value>) -> Result<Value, Halt> {
        let value = self.filler.fill(
            &Field { prompt, kind, default, is_origin: false, is_battle: false, barred: &[], earlier: &self.values },
            self.names,
        )?;
        self.values.push(value.clone());
        Ok(value)
    }
}

fn usual_hint(value: &Value, skip: &str) -> String {
    match value {
        Value::Skip => skip.into(),
        Value::Term(term) => term.help.into(),
        _ => String::new(),
    }
}

pub(crate) fn checked_remark(what: &str, typed: &str) -> Result<String, Refusal> {
    match typed.trim() {
        text if is_one_line(text) && text.chars().count() <= LONGEST_REMARK => Ok(text.into()),
        _ => {
            unreadable(format!("{what} is one line of at most {LONGEST_REMARK} characters, without control characters"))
        }
    }
}

pub(crate) fn is_one_line(text: &str) -> bool {
    !text.contains('\n') && printable(text) == text
}
