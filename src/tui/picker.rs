//! Fills any form by keys, one field at a time.

use super::{
    Key,
    canvas::{Canvas, centred, text_width},
    input,
    keys::Motion,
};
use crate::{
    engine::{Filler, Halt, Offer, Picks, Prompt, PromptKind, Refusal, Value},
    report::{clip, pad, wrap},
    text::{capitalised, fold, quoted},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

const PAGE: usize = 8;

/// Runs the form that is being filled.
pub type Source<'a, T> = &'a dyn Fn(&mut dyn Filler) -> Result<T, Halt>;

pub enum Stage<T> {
    Asking(Box<Picker>),
    Done(T),
}

pub struct Picker {
    picked: Vec<Value>,
    /// The same in words.
    trail: Vec<String>,
    prompt: Prompt,
    /// Among the offers that match what is typed.
    cursor: usize,
    /// An arrow key has chosen among them.
    steered: bool,
    typed: tui_input::Input,
    error: Option<String>,
}

/// Runs a form with what is `picked`, as far as its next field or its end.
pub fn advance<T>(picked: Vec<Value>, source: Source<T>) -> Result<Stage<T>, Refusal> {
    let mut picks = Picks::new(&picked);
    let (outcome, Picks { next, trail, .. }) = (source(&mut picks), picks);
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
            steered: false,
            typed: tui_input::Input::default(),
            error: None,
        };
        picker.prompt.default.clone().iter().for_each(|default| picker.point_at(default));
        picker
    }

    pub fn picked(&self) -> &[Value] {
        &self.picked
    }

    pub fn trail(&self) -> &[String] {
        &self.trail
    }

    fn offers(&self) -> &[Offer] {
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
            ];
            tests.iter().position(|&passes| passes)
        };
        let mut ranked: Vec<(usize, &Offer)> =
            self.offers().iter().filter_map(|offer| Some((rank(offer)?, offer))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, offer)| offer).collect()
    }

    pub fn highlighted(&self) -> Option<&Value> {
        self.matching(self.typed.value()).get(self.cursor).map(|offer| &offer.value)
    }

    /// The options that one key picks at once.
    pub fn hotkeys(&self) -> impl Iterator<Item = (Key, &Offer)> {
        self.offers().iter().filter_map(|offer| Some((Key::Char(hotkey(offer)?), offer)))
    }

    fn has_entry(&self) -> bool {
        self.hotkeys().next().is_none()
    }

    /// Whether `key` is text here. A mistyped name must not run as keys, so a list takes every
    /// letter but a first `j` or `k` that starts no option.
    pub fn takes(&self, key: Key) -> bool {
        let first = self.typed.value().is_empty();
        match (&self.prompt.kind, key) {
            _ if !self.has_entry() || key.edit().is_none() => false,
            (PromptKind::Amount(_) | PromptKind::Dice, Key::Char(c)) => !c.is_alphabetic() && c != '?',
            (PromptKind::Choice(_), Key::Home | Key::End) => false,
            (PromptKind::Choice(_), Key::Char(c @ ('j' | 'k'))) if first => !self.matching(&c.to_string()).is_empty(),
            (PromptKind::Choice(_), Key::Char(c)) if first => c.is_alphanumeric(),
            _ => true,
        }
    }

    /// Puts the cursor on `value`, if it is offered.
    pub fn point_at(&mut self, value: &Value) {
        self.cursor = self.offers().iter().position(|offer| offer.value == *value).unwrap_or(self.cursor);
    }

    pub fn edit(&mut self, key: Key) {
        if key.edit().and_then(|request| self.typed.handle(request)).is_some_and(|change| change.value) {
            (self.cursor, self.steered, self.error) = (0, false, None);
        }
    }

    /// Shows why what was entered was refused.
    pub fn complain(&mut self, refusal: String) {
        self.error = Some(refusal);
    }

    /// Puts a text's default into the line, to be mended rather than typed again.
    pub fn type_default(&mut self) {
        if let (PromptKind::Text, Some(Value::Text(default)), "") =
            (&self.prompt.kind, &self.prompt.default, self.typed.value())
        {
            self.typed = default.as_str().into();
        }
    }

    pub fn paste(&mut self, text: &str) {
        if self.has_entry() {
            input::insert(&mut self.typed, text);
            self.cursor = 0;
        }
    }

    pub fn shift(&mut self, motion: Motion) {
        self.steered = true;
        self.cursor = motion.apply(self.cursor, self.matching(self.typed.value()).len(), PAGE);
    }

    /// What Enter would enter. If nothing, the picker says why.
    pub fn value(&mut self) -> Option<Value> {
        let typed = self.typed.value().trim();
        let is_typed_id = |offer: &&Offer| offer.label.split(' ').next() == Some(typed);
        let cut_number =
            typed.parse::<u64>().is_ok() && !self.steered && !self.matching(typed).first().is_some_and(is_typed_id);
        let value = match &self.prompt.kind {
            // An id must be whole: 3 is never 37.
            PromptKind::Choice(_) if cut_number => Err(format!("{typed} is none of the legal options")),
            PromptKind::Choice(_) => {
                self.highlighted().cloned().ok_or_else(|| format!("{} is none of the legal options", quoted(typed)))
            }
            _ if typed.is_empty() => self.prompt.default.clone().ok_or_else(|| format!("type {}", self.prompt.prompt)),
            PromptKind::Amount(_) => {
                typed.parse().map(Value::Amount).map_err(|_| format!("{} is not a whole number", quoted(typed)))
            }
            PromptKind::Text | PromptKind::Dice => Ok(Value::Text(typed.into())),
        };
        value.map_err(|error| self.error = Some(error)).ok()
    }

    /// Enters `value` and moves to the next field. Returns what the form made, once it is complete.
    pub fn enter<T>(&mut self, value: Value, source: Source<T>) -> Option<T> {
        self.go_to([&self.picked[..], &[value]].concat(), source)
    }

    /// Returns to the field before. False at the first.
    pub fn back<T>(&mut self, source: Source<T>) -> bool {
        let earlier = self.picked.split_last().map(|(_, earlier)| earlier.to_vec());
        earlier.map(|earlier| self.go_to(earlier, source)).is_some()
    }

    fn go_to<T>(&mut self, picked: Vec<Value>, source: Source<T>) -> Option<T> {
        match advance(picked, source) {
            Ok(Stage::Done(made)) => return Some(made),
            Ok(Stage::Asking(next)) => *self = *next,
            Err(refusal) => self.error = Some(refusal.to_string()),
        }
        None
    }

    /// Draws the picker at the foot of `area`, so that the map stays in view. `recap` and `intro` stand above the options.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, title: &str, [recap, intro]: [&str; 2]) {
        let (theme, width) = (canvas.theme, text_width(area));
        let paragraph = |text: &str, style| -> Vec<Line> {
            wrap(text, width, "")
                .into_iter()
                .filter(|_| !text.is_empty())
                .map(|line| Line::styled(format!(" {line}"), style))
                .collect()
        };
        let mut head = paragraph(recap, Style::new());
        head.extend(paragraph(intro, theme.heading()));
        head.extend(paragraph(&capitalised(self.error.as_deref().unwrap_or("")), theme.error()));
        // The only option's hint may be a whole sentence to check, which must not be cut.
        if let [only] = self.offers()
            && only.label.width() + only.hint.width() + 4 > width
        {
            head.extend(paragraph(&only.hint, Style::new()));
        }
        let rows = head.len() + usize::from(self.has_entry()) + self.offers().len().min(2 * PAGE);
        let spot = centred(area, rows);
        let verb = if let PromptKind::Choice(_) = self.prompt.kind { "choose" } else { "enter" };
        let offers = self.matching(self.typed.value());
        let count =
            if offers.len() > PAGE { format!("{} of {}", self.cursor + 1, offers.len()) } else { String::new() };
        let task = format!(": {verb} {}", self.prompt.prompt);
        let title = clip(title, width.saturating_sub(task.width()).max(8)) + &task;
        let inside = canvas.frame(Rect { y: area.bottom() - spot.height, ..spot }, &title, &count, true);
        let mut rest = canvas.lines(inside, head);
        if self.has_entry() && !rest.is_empty() {
            canvas.entry(Rect { height: 1, ..rest }, " : ", &self.typed, &self.placeholder());
            rest = Rect { y: rest.y + 1, height: rest.height - 1, ..rest };
        }
        let label_width = self.offers().iter().map(|offer| offer.label.width()).max().unwrap_or(0);
        let label_width =
            label_width.min(if self.offers().iter().all(|offer| offer.hint.is_empty()) { width } else { width / 2 });
        canvas.list(rest, offers.len(), Some(self.cursor), true, |index| {
            let offer = offers[index];
            let key = if self.has_entry() { " ".into() } else { format!(" {} ", hotkey(offer).unwrap_or(' ')) };
            let default =
                if !intro.is_empty() && self.prompt.default.as_ref() == Some(&offer.value) { " (default)" } else { "" };
            let text = format!("{}  {}{default}", pad(&offer.label, label_width), offer.hint);
            let text = text.trim_end();
            Line::from(vec![
                Span::styled(key.clone(), theme.key()),
                Span::raw(clip(text, (width + 1).saturating_sub(key.len()))),
            ])
        });
    }

    fn placeholder(&self) -> String {
        match (&self.prompt.kind, &self.prompt.default) {
            (PromptKind::Choice(_), _) => "type to narrow the list".into(),
            (PromptKind::Amount(range), Some(Value::Amount(default))) => {
                format!("{default}  (Enter keeps it; {} to {})", range.start(), range.end())
            }
            (_, Some(Value::Text(default))) => format!("{default}  (Enter keeps it)"),
            _ => String::new(),
        }
    }
}

fn hotkey(offer: &Offer) -> Option<char> {
    if let Value::Term(term) = offer.value { term.key } else { None }
}
