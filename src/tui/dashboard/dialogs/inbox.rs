//! Pasted messages, each line beside how it is read, to be fixed before they are given.

use crate::{
    form::Refusal,
    history::Batch,
    message::{self, Fate, Options, ReadLine, Reading},
    names::{FactionId, Named, Names},
    report::{pad, wrap},
    text::{count, unify_line_ends},
    tui::{
        Key, Theme,
        canvas::{Canvas, paragraph, text_width},
        input,
        keys::Motion,
    },
};
use itertools::Itertools;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::{Line, Span},
};

/// What can be done to a pasted message.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LineEdit {
    Edit,
    Add,
    Drop,
    NextRefusal,
    /// Takes the likeliest order of a refused line.
    Accept,
}

#[derive(Clone, Default)]
pub struct Inbox {
    /// Each paste is read by itself, so that no heading of one reaches into the next.
    messages: Vec<Message>,
    /// Among the lines of all readings.
    cursor: usize,
    /// The line that is being typed.
    editing: Option<Editing>,
}

#[derive(Clone)]
struct Message {
    lines: Vec<Written>,
    /// What Enter gives. It may tell of dice that are not rolled yet, so only `shown` is drawn.
    reading: Reading,
    shown: Reading,
}

/// A line, and what the review has said of it.
#[derive(Clone, Default)]
struct Written {
    text: String,
    sender: Option<FactionId>,
    is_confirmed: bool,
}

#[derive(Clone)]
struct Editing {
    place: Place,
    line: tui_input::Input,
}

/// A line of a message, by their indices.
#[derive(Clone, Copy)]
struct Place {
    message: usize,
    line: usize,
}

impl Message {
    fn new(text: &str) -> Self {
        let written = |text: &str| Written { text: text.into(), ..Written::default() };
        let lines = unify_line_ends(text).lines().map(written).collect();
        Self { lines, reading: Reading::default(), shown: Reading::default() }
    }

    fn read(&mut self, scratch: &mut Batch, after_dice: bool) -> Result<(), Refusal> {
        let numbered = || (1..).zip(&self.lines);
        let options = Options {
            senders: numbered().filter_map(|(number, line)| Some((number, line.sender?))).collect(),
            confirmed: numbered().filter(|(_, line)| line.is_confirmed).map(|(number, _)| number).collect(),
            ..Options::default()
        };
        let text = self.lines.iter().map(|line| &line.text).join("\n");
        self.reading = message::read_with(&options, scratch.campaign(), scratch.issued(), &text)?;
        self.shown = self.reading.preview(after_dice);
        self.reading.give(scratch)
    }
}

impl Inbox {
    /// Each line that was read, after its message's index.
    fn rows(&self) -> impl Iterator<Item = (usize, &ReadLine)> {
        self.readings().enumerate().flat_map(|(index, reading)| reading.lines.iter().map(move |line| (index, line)))
    }

    fn selected(&self) -> Option<Place> {
        self.rows().nth(self.cursor).map(|(message, line)| Place { message, line: line.number - 1 })
    }

    fn line(&mut self, place: Place) -> &mut Written {
        &mut self.messages[place.message].lines[place.line]
    }

    fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.messages.iter().map(|message| &message.shown)
    }

    /// All readings as one, if there is any.
    pub fn whole(&self) -> Option<Reading> {
        self.messages.iter().map(|message| message.reading.clone()).reduce(Reading::followed_by)
    }

    /// Whether the selected line is refused, and has a likeliest order.
    pub fn has_offer(&self) -> bool {
        self.rows().nth(self.cursor).is_some_and(|(_, line)| !line.offer.is_empty())
    }

    /// Nothing has been pasted or typed.
    pub fn is_blank(&self) -> bool {
        self.rows().next().is_none() && self.editing.as_ref().is_none_or(|editing| editing.line.value().is_empty())
    }

    pub fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    pub fn move_cursor(&mut self, motion: Motion, page: usize) {
        self.cursor = motion.apply(self.cursor, self.rows().count(), page);
    }

    /// One line goes into the line that is being typed, and anything else is a new message. Returns that one's first row.
    pub fn paste(&mut self, text: &str) -> Option<usize> {
        if self.is_blank() {
            *self = Self::default();
        }
        match &mut self.editing {
            Some(editing) if input::fits_a_line(text) => input::insert_cells(&mut editing.line, text),
            _ if text.is_empty() => {}
            _ => {
                self.editing = None;
                self.cursor = self.rows().count();
                self.messages.push(Message::new(text));
                return Some(self.cursor);
            }
        }
        None
    }

    /// Reads each message on the campaign as those before it would leave it. One that cannot be read at all is dropped.
    pub fn read(&mut self, scratch: &mut Batch) -> Result<(), Refusal> {
        let mut outcome = Ok(());
        let mut after_dice = false;
        self.messages.retain_mut(|message| {
            let is_read = message.read(scratch, after_dice).map_err(|refusal| outcome = Err(refusal)).is_ok();
            after_dice |= message.reading.rolls();
            is_read
        });
        self.cursor = self.cursor.min(self.rows().count().saturating_sub(1));
        self.editing.take_if(|_| outcome.is_err());
        outcome
    }

    /// To the first refused line from `from` on, or else from the top.
    pub fn seek_refusal(&mut self, from: usize) {
        let refused = self.rows().positions(|(_, line)| line.refusal().is_some()).collect_vec();
        self.cursor = refused.iter().find(|&&row| row >= from).or(refused.first()).copied().unwrap_or(self.cursor);
    }

    pub fn apply(&mut self, edit: LineEdit) {
        match (edit, self.selected()) {
            (LineEdit::Edit, Some(place)) => {
                self.editing = Some(Editing { place, line: self.line(place).text.as_str().into() })
            }
            (LineEdit::Drop, Some(place)) => self.line(place).text.clear(),
            (LineEdit::Accept, Some(place)) => {
                self.line(place).is_confirmed = self.has_offer();
                self.seek_refusal(self.cursor + 1);
            }
            (LineEdit::Edit | LineEdit::Drop | LineEdit::Accept, None) => {}
            (LineEdit::Add, Some(place)) => self.add_line(Place { line: place.line + 1, ..place }),
            (LineEdit::Add, None) => {
                self.messages = vec![Message::new("")];
                self.add_line(Place { message: 0, line: 0 });
            }
            (LineEdit::NextRefusal, _) => self.seek_refusal(self.cursor + 1),
        }
    }

    fn add_line(&mut self, place: Place) {
        let lines = &mut self.messages[place.message].lines;
        let sender = lines[..place.line].last().and_then(|above| above.sender);
        lines.insert(place.line, Written { sender, ..Written::default() });
        self.editing = Some(Editing { place, line: tui_input::Input::default() });
    }

    /// Of the selected line's message only, where the paste is a thread.
    pub fn set_sender(&mut self, sender: Option<FactionId>) {
        let Some((index, selected)) = self.rows().nth(self.cursor).map(|(index, line)| (index, line.message)) else {
            return;
        };
        let Message { lines, shown, .. } = &mut self.messages[index];
        let starts = shown.lines.iter().filter(|line| line.message >= selected);
        let start = starts.clone().next().map_or(0, |first| first.number - 1);
        let end = starts.into_iter().find(|line| line.message > selected).map_or(lines.len(), |next| next.number - 1);
        for line in &mut lines[start..end] {
            line.sender = sender;
            line.is_confirmed = false;
        }
    }

    pub fn forget_senders(&mut self, is_gone: impl Fn(FactionId) -> bool) {
        for line in self.messages.iter_mut().flat_map(|message| &mut message.lines) {
            line.sender.take_if(|sender| is_gone(*sender));
        }
    }

    pub fn edit(&mut self, key: Key) {
        if let Some((editing, request)) = self.editing.as_mut().zip(key.edit()) {
            editing.line.handle(request);
        }
    }

    pub fn cancel_edit(&mut self) {
        self.editing = None;
    }

    /// The cursor goes on to a line that was added.
    pub fn keep_edit(&mut self) {
        if let Some(Editing { place, line }) = self.editing.take() {
            self.line(place).is_confirmed = false;
            let old = std::mem::replace(&mut self.line(place).text, line.value().into());
            self.cursor += usize::from(old.is_empty());
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, names: &Names) {
        const EMPTY: &str = "Paste a message or a whole thread now, or type a line.";
        let [area, entry] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let theme = canvas.theme;
        let width = text_width(area);
        let rows = self.rows().collect_vec();
        canvas.dialog(area, &self.title(names), rows.len().max(1), self.cursor, |row| {
            let Some(&(message, line)) = rows.get(row) else { return paragraph(EMPTY, width, theme.quiet()) };
            let ends_message = rows.get(row + 1).is_some_and(|(next, _)| *next != message);
            side_by_side(line, width, theme).chain(ends_message.then(Line::default)).collect()
        });
        canvas.clear(entry);
        if let Some(editing) = &self.editing {
            canvas.entry(entry, " Line: ", &editing.line, "");
        }
    }

    fn title(&self, names: &Names) -> String {
        let sender = self.selected().and_then(|place| self.messages[place.message].lines[place.line].sender);
        let from = sender.map(|sender| format!(" from {}", sender.name(names))).unwrap_or_default();
        let total = |of: fn(&Reading) -> usize| self.readings().map(of).sum();
        format!(
            "Message{from}: {} read, {} refused",
            count(total(Reading::kept), Reading::noun(self.readings())),
            total(Reading::refused)
        )
    }
}

/// A line as it was written, and beside it how it is read.
fn side_by_side(line: &ReadLine, width: usize, theme: Theme) -> impl Iterator<Item = Line<'static>> {
    let style = match line.fate {
        Fate::Kept(_) => Style::new(),
        Fate::Refused(_) => theme.error(),
        Fate::Passed(_) => theme.quiet(),
    };
    let half = width.saturating_sub(2) / 2;
    let pairs = wrap(&line.text, half, " ").into_iter().zip_longest(wrap(&line.verdict(), half, " "));
    pairs.map(|pair| pair.or_default()).map(move |(text, verdict)| {
        Line::from(vec![Span::raw(format!(" {}", pad(&text, half + 1))), Span::styled(verdict, style)])
    })
}
