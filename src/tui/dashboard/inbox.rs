//! Pasted messages, each line beside how it is read, to be mended before they are given.

use crate::{
    engine::{Batch, FactionId, Named, Names, Refusal},
    message::{self, Fate, ReadLine, Reading},
    report::{pad, wrap},
    text::count,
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
pub enum Mending {
    Edit,
    Add,
    Drop,
    NextRefusal,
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
    lines: Vec<String>,
    sender: Option<FactionId>,
    reading: Reading,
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
        Self { lines: text.lines().map(String::from).collect(), sender: None, reading: Reading::default() }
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

    fn line(&mut self, place: Place) -> &mut String {
        &mut self.messages[place.message].lines[place.line]
    }

    fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.messages.iter().map(|message| &message.reading)
    }

    /// All readings as one, if there is any.
    pub fn whole(&self) -> Option<Reading> {
        let lines = self.rows().map(|(_, line)| line.clone()).collect();
        self.readings().next().map(|first| Reading { lines, turn: first.turn })
    }

    /// Nothing has been pasted or typed.
    pub fn is_blank(&self) -> bool {
        self.rows().next().is_none() && self.editing.as_ref().is_none_or(|editing| editing.line.value().is_empty())
    }

    pub fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    pub fn shift(&mut self, motion: Motion, page: usize) {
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
                (self.editing, self.cursor) = (None, self.rows().count());
                self.messages.push(Message::new(text));
                return Some(self.cursor);
            }
        }
        None
    }

    /// Reads each message on the campaign as those before it would leave it. One that cannot be read at all is dropped.
    pub fn read(&mut self, scratch: &mut Batch) -> Result<(), Refusal> {
        let mut outcome = Ok(());
        self.messages.retain_mut(|message| {
            let read = message::give(scratch, &message.lines.join("\n"), message.sender);
            read.map(|reading| message.reading = reading).map_err(|refusal| outcome = Err(refusal)).is_ok()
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

    pub fn mend(&mut self, mending: Mending) {
        match (mending, self.selected()) {
            (Mending::Edit, Some(place)) => {
                self.editing = Some(Editing { place, line: self.line(place).as_str().into() })
            }
            (Mending::Drop, Some(place)) => self.line(place).clear(),
            (Mending::Edit | Mending::Drop, None) => {}
            (Mending::Add, Some(place)) => self.add_line(Place { line: place.line + 1, ..place }),
            (Mending::Add, None) => {
                self.messages = vec![Message::new("")];
                self.add_line(Place { message: 0, line: 0 });
            }
            (Mending::NextRefusal, _) => self.seek_refusal(self.cursor + 1),
        }
    }

    fn add_line(&mut self, place: Place) {
        self.messages[place.message].lines.insert(place.line, String::new());
        self.editing = Some(Editing { place, line: tui_input::Input::default() });
    }

    pub fn set_sender(&mut self, sender: Option<FactionId>) {
        if let Some(place) = self.selected() {
            self.messages[place.message].sender = sender;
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
            let old = std::mem::replace(self.line(place), line.value().into());
            self.cursor += usize::from(old.is_empty());
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, names: &Names) {
        const EMPTY: &str = "Paste a message or a whole thread now, or type a line.";
        let [area, entry] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let (theme, width, rows) = (canvas.theme, text_width(area), self.rows().collect_vec());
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
        let sender = self.selected().and_then(|place| self.messages[place.message].sender);
        let from = sender.map(|sender| format!(" from {}", sender.name(names))).unwrap_or_default();
        let total = |of: fn(&Reading) -> usize| self.readings().map(of).sum();
        format!("Message{from}: {} read, {} refused", count(total(Reading::kept), "order"), total(Reading::refused))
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
