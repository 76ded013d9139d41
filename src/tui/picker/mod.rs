//! Fills any form by keys, one field at a time.

mod draw;

pub use draw::{Caption, brief};

use super::{
    Key, input,
    keys::{Bindings, Motion},
};
use crate::{
    form::{Entered, Filler, Halt, Offer, Pick, Picks, Prompt, PromptKind, Refusal, Value},
    map::SectionId,
    sorting::OrderBy,
    text::{fold, quoted},
};
use itertools::Itertools;

/// The options that a page key passes.
const PAGE: usize = 8;

pub enum Stage<T> {
    Asking(Box<Picker>),
    Done(T),
}

pub struct Picker {
    picked: Vec<Value>,
    trail: Vec<Entered>,
    prompt: Prompt,
    /// Among the offers that match what is typed.
    cursor: usize,
    /// An arrow key has chosen among them.
    cursor_moved: bool,
    typed: tui_input::Input,
    error: Option<String>,
    /// Where any text is an answer: further options for what is typed, before and after those that match it.
    widened: Option<[Vec<Offer>; 2]>,
}

/// Runs a form with what is `picked`, as far as its next field or its end.
pub fn advance<T>(
    picked: Vec<Value>,
    form: impl FnOnce(&mut dyn Filler) -> Result<T, Halt>,
) -> Result<Stage<T>, Refusal> {
    let mut picks = Picks::new(&picked);
    let outcome = form(&mut picks);
    let Picks { next, trail, .. } = picks;
    match (outcome, next) {
        (Ok(made), _) => Ok(Stage::Done(made)),
        (Err(Halt::Paused), Some(prompt)) => {
            Ok(Stage::Asking(Box::new(Picker { picked, trail, ..Picker::new(prompt) })))
        }
        (Err(halt), _) => Err(halt.into()),
    }
}

impl Picker {
    pub fn new(prompt: Prompt) -> Self {
        let mut picker = Self {
            picked: Vec::new(),
            trail: Vec::new(),
            prompt,
            cursor: 0,
            cursor_moved: false,
            typed: tui_input::Input::default(),
            error: None,
            widened: None,
        };
        picker.point_at_default();
        picker
    }

    fn point_at_default(&mut self) {
        if let Some(default) = self.prompt.default.clone() {
            self.point_at(|offer| offer.value == default);
        }
    }

    pub fn picked(&self) -> &[Value] {
        &self.picked
    }

    pub fn trail(&self) -> &[Entered] {
        &self.trail
    }

    pub fn typed(&self) -> &str {
        self.typed.value().trim()
    }

    /// Whether no key has yet shown which option is meant.
    pub fn is_untouched(&self) -> bool {
        self.typed().is_empty() && !self.cursor_moved
    }

    pub fn offers(&self) -> &[Offer] {
        if let PromptKind::Choice(offers) = &self.prompt.kind { offers } else { &[] }
    }

    /// An exact id first, then labels with a word that starts so, then, for letters, those that contain them.
    fn matching(&self, typed: &str) -> Vec<&Offer> {
        let typed = fold(typed);
        if typed.is_empty() {
            return self.offers().iter().collect();
        }
        let rank = |offer: &Offer| {
            let words: Vec<String> = offer.label.split_whitespace().map(fold).collect();
            let inside = || typed.len() > 2 && words.concat().contains(&typed);
            let tests = [
                words.first() == Some(&typed),
                (0..words.len()).any(|from| words[from..].concat().starts_with(&typed)),
                inside(),
                // A piece goes by its hint too, which names its faction or commander.
                matches!(offer.value, Value::Piece(_)) && fold(&offer.hint).starts_with(&typed),
            ];
            tests.iter().position(|&passes| passes)
        };
        let mut ranked: Vec<(usize, &Offer)> =
            self.offers().iter().filter_map(|offer| Some((rank(offer)?, offer))).collect();
        ranked.order_by_key(|(rank, _)| *rank);
        let matching = ranked.into_iter().map(|(_, offer)| offer);
        match &self.widened {
            Some([first, last]) => first.iter().chain(matching).chain(last).unique_by(|offer| &offer.label).collect(),
            None => matching.collect(),
        }
    }

    /// Takes any text from now on, and offers these too for what is typed.
    pub fn widen(&mut self, first: Vec<Offer>, last: Vec<Offer>) {
        self.widened = Some([first, last]);
    }

    pub fn highlighted(&self) -> Option<&Value> {
        self.matching(self.typed.value()).get(self.cursor).map(|offer| &offer.value)
    }

    /// The sections among its options.
    pub fn sections(&self) -> Vec<SectionId> {
        self.offers().iter().filter_map(|offer| SectionId::from_value(&offer.value)).collect()
    }

    pub fn highlighted_section(&self) -> Option<SectionId> {
        SectionId::from_value(self.highlighted()?)
    }

    /// Binds the options that one key picks at once.
    pub fn bind_hotkeys<A: Clone>(&self, keys: &mut Bindings<A>, pick: fn(Value) -> A) {
        for (key, offer) in self.offers().iter().filter_map(|offer| Some((hotkey(offer)?, offer))) {
            keys.add(&[Key::Char(key)], pick(offer.value.clone()), "", "pick its option");
        }
    }

    /// Puts the cursor on the option that `key` would pick.
    pub fn point_at_hotkey(&mut self, key: char) {
        self.point_at(|offer| hotkey(offer) == Some(key));
    }

    /// Whether any text at all may be entered.
    pub fn is_free_text(&self) -> bool {
        matches!(self.prompt.kind, PromptKind::Text)
    }

    pub fn has_match(&self, typed: &str) -> bool {
        !self.matching(typed).is_empty()
    }

    /// Whether there is a line to type in. Hotkeys take its place.
    pub fn has_entry(&self) -> bool {
        self.offers().iter().all(|offer| hotkey(offer).is_none())
    }

    /// Whether `key` is text here. A mistyped name must not run as keys, so a list takes every
    /// letter but a first `j` or `k` that starts no option.
    pub fn takes(&self, key: Key) -> bool {
        let is_first = self.typed.value().is_empty();
        match (&self.prompt.kind, key) {
            _ if !self.has_entry() || key.edit().is_none() => false,
            (PromptKind::Amount(_) | PromptKind::Dice, Key::Char(c)) => !c.is_alphabetic() && c != '?',
            (PromptKind::Choice(_), Key::Home | Key::End) => false,
            (PromptKind::Choice(_), Key::Char(c)) if self.widened.is_some() => !is_first || c != '?',
            (PromptKind::Choice(_), Key::Char(c @ ('j' | 'k'))) if is_first => self.has_match(&c.to_string()),
            (PromptKind::Choice(_), Key::Char(c)) if is_first => c.is_alphanumeric(),
            _ => true,
        }
    }

    /// Whether all of a `line` would be text here, if it were typed.
    pub fn takes_all(&self, line: &str) -> bool {
        let mut keys = line.trim_end_matches('\n').chars().map(Key::Char);
        let taken = match self.prompt.kind {
            PromptKind::Choice(_) => keys.next().is_some_and(|first| self.takes(first)),
            _ => keys.all(|key| self.takes(key)),
        };
        taken && !line.contains('\t')
    }

    /// Puts the cursor on the first option that is `wanted`, if there is one.
    pub fn point_at(&mut self, wanted: impl Fn(&Offer) -> bool) {
        self.cursor = self.offers().iter().position(wanted).unwrap_or(self.cursor);
    }

    pub fn edit(&mut self, key: Key) {
        if key.edit().and_then(|request| self.typed.handle(request)).is_some_and(|change| change.value) {
            self.retyped();
        }
    }

    fn retyped(&mut self) {
        self.cursor = 0;
        self.cursor_moved = false;
        self.error = None;
    }

    /// Shows why what was entered was refused.
    pub fn show_error(&mut self, refusal: String) {
        self.error = Some(refusal);
    }

    pub fn take_error(&mut self) -> Option<String> {
        self.error.take()
    }

    /// A refusal of several lines, such as a file's mistakes, needs a page of its own.
    pub fn take_long_error(&mut self) -> Option<String> {
        self.error.take_if(|error| error.contains('\n'))
    }

    /// Puts a text's default into the line, to be fixed rather than typed again.
    pub fn type_default(&mut self) {
        if let (PromptKind::Text, Some(Value::Text(default))) = (&self.prompt.kind, &self.prompt.default)
            && self.typed.value().is_empty()
        {
            self.typed = default.as_str().into();
        }
    }

    /// Adds `text` to the line, to be gone on with.
    pub fn type_in(&mut self, text: &str) {
        self.typed = format!("{}{text}", self.typed.value()).into();
    }

    /// Empties the line, and returns to the default.
    pub fn clear(&mut self) {
        self.typed.reset();
        self.retyped();
        self.point_at_default();
    }

    pub fn paste(&mut self, text: &str) {
        if self.has_entry() {
            input::insert(&mut self.typed, text);
            self.retyped();
        }
    }

    pub fn move_cursor(&mut self, motion: Motion) {
        self.cursor_moved = true;
        self.cursor = motion.apply(self.cursor, self.matching(self.typed.value()).len(), PAGE);
    }

    /// What Enter would enter. If nothing, the picker says why.
    pub fn value(&mut self) -> Option<Value> {
        let typed = self.typed();
        let cut_number = typed.parse::<u64>().is_ok()
            && !self.cursor_moved
            && !self.matching(typed).first().is_some_and(|offer| has_id(offer, typed));
        let value = match &self.prompt.kind {
            // An id must be whole: 3 is never 37.
            PromptKind::Choice(_) if cut_number => Err(format!("{typed} is not a legal option")),
            PromptKind::Choice(_) => {
                self.highlighted().cloned().ok_or_else(|| format!("{} is not a legal option", quoted(typed)))
            }
            _ if typed.is_empty() => self.prompt.default.clone().ok_or_else(|| format!("type {}", self.prompt.prompt)),
            PromptKind::Amount(_) => {
                typed.parse().map(Value::Amount).map_err(|_| format!("{} is not a whole number", quoted(typed)))
            }
            PromptKind::Text | PromptKind::Dice => Ok(Value::Text(typed.into())),
        };
        value.map_err(|error| self.error = Some(error)).ok()
    }

    /// Moves to the field after the `picked` ones. Returns what the form made, once it is complete.
    pub fn go_to<T>(&mut self, picked: Vec<Value>, form: impl FnOnce(&mut dyn Filler) -> Result<T, Halt>) -> Option<T> {
        match advance(picked, form) {
            Ok(Stage::Done(made)) => return Some(made),
            Ok(Stage::Asking(next)) => *self = *next,
            Err(refusal) => self.error = Some(refusal.to_string()),
        }
        None
    }
}

/// A label begins with its option's id, where that has one.
pub fn has_id(offer: &Offer, id: &str) -> bool {
    offer.label.split(' ').next() == Some(id)
}

fn hotkey(offer: &Offer) -> Option<char> {
    if let Value::Term(term) = offer.value { term.key } else { None }
}
