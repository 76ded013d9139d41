//! Pasted messages, each line beside how it is read, to be mended before they are given.

use super::{Dashboard, Dialog, Selection, live::Basis};
use crate::{
    engine::{FactionId, Named, Names, Refusal},
    message::{self, Fate, Reading},
    report::{pad, wrap},
    text::count,
    tui::{
        Key,
        canvas::{Canvas, text_width},
        input,
        keys::Motion,
    },
};
use itertools::Itertools;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Clear,
};

#[derive(Default)]
pub struct Inbox {
    /// Each paste is read by itself, so that no heading of one reaches into the next.
    messages: Vec<Message>,
    /// Among the lines of all readings.
    cursor: usize,
    /// The line that is being typed.
    editing: Option<Editing>,
}

struct Message {
    lines: Vec<String>,
    sender: Option<FactionId>,
    reading: Reading,
}

struct Editing {
    /// The message, and the line's index in it.
    place: (usize, usize),
    line: tui_input::Input,
}

impl Message {
    fn new(text: &str) -> Self {
        Self { lines: text.lines().map(String::from).collect(), sender: None, reading: Reading::default() }
    }
}

impl Inbox {
    fn rows(&self) -> impl Iterator<Item = (usize, &message::ReadLine)> {
        self.messages
            .iter()
            .enumerate()
            .flat_map(|(index, message)| message.reading.lines.iter().map(move |line| (index, line)))
    }

    fn selected(&self) -> Option<(usize, usize)> {
        self.rows().nth(self.cursor).map(|(message, line)| (message, line.number - 1))
    }

    fn total(&self, of: fn(&Reading) -> usize) -> usize {
        self.messages.iter().map(|message| of(&message.reading)).sum()
    }

    pub fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    pub fn shift(&mut self, motion: Motion, page: usize) {
        self.cursor = motion.apply(self.cursor, self.rows().count(), page);
    }

    /// To the first refused line from `from` on, or else from the top.
    fn seek_refusal(&mut self, from: usize) {
        let refused = self.rows().positions(|(_, line)| line.refusal().is_some()).collect_vec();
        self.cursor = refused.iter().find(|&&row| row >= from).or(refused.first()).copied().unwrap_or(self.cursor);
    }

    pub fn next_refusal(&mut self) {
        self.seek_refusal(self.cursor + 1);
    }

    pub fn mend_line(&mut self) {
        self.editing =
            self.selected().map(|place| Editing { place, line: self.messages[place.0].lines[place.1].as_str().into() });
    }

    pub fn add_line(&mut self) {
        if self.messages.is_empty() {
            self.messages.push(Message::new(""));
        }
        let (message, index) =
            self.selected().map_or((0, self.messages[0].lines.len()), |(message, line)| (message, line + 1));
        self.messages[message].lines.insert(index, String::new());
        self.editing = Some(Editing { place: (message, index), line: tui_input::Input::default() });
    }

    pub fn drop_line(&mut self) {
        self.selected().into_iter().for_each(|(message, line)| self.messages[message].lines[line].clear());
    }

    pub fn set_sender(&mut self, sender: Option<FactionId>) {
        self.selected().into_iter().for_each(|(message, _)| self.messages[message].sender = sender);
    }

    pub fn edit(&mut self, key: Key) {
        if let Some((editing, request)) = self.editing.as_mut().zip(key.edit()) {
            editing.line.handle(request);
        }
    }

    pub fn stop_editing(&mut self, keep: bool) {
        if let Some(Editing { place: (message, index), line }) = self.editing.take().filter(|_| keep) {
            let old = std::mem::replace(&mut self.messages[message].lines[index], line.value().into());
            self.cursor += usize::from(old.is_empty());
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, names: &Names) {
        let [area, entry] =
            ratatui::layout::Layout::vertical([ratatui::layout::Constraint::Fill(1), 1.into()]).areas(area);
        let (theme, half, rows) = (canvas.theme, text_width(area).saturating_sub(2) / 2, self.rows().collect_vec());
        let item = |row: usize| {
            let Some(&(message, line)) = rows.get(row) else {
                return vec![Line::styled(
                    " Paste a message or a whole thread now, or press a to type a line.",
                    theme.quiet(),
                )];
            };
            let style = match line.fate {
                Fate::Kept(_) => Style::new(),
                Fate::Refused(_) => theme.error(),
                Fate::Passed(_) => theme.quiet(),
            };
            let beside = wrap(&line.text, half, " ").into_iter().zip_longest(wrap(&line.verdict(), half, " "));
            let beside = beside.map(|pair| pair.or_default()).map(|(text, verdict)| {
                Line::from(vec![Span::raw(format!(" {}", pad(&text, half + 1))), Span::styled(verdict, style)])
            });
            let ends = rows.get(row + 1).is_some_and(|(next, _)| *next != message);
            beside.chain(ends.then(Line::default)).collect()
        };
        let sender = self.selected().and_then(|(message, _)| self.messages[message].sender);
        let from = sender.map(|sender| format!(" from {}", sender.name(names))).unwrap_or_default();
        let (kept, refused) = (count(self.total(Reading::kept), "order"), self.total(Reading::refused));
        canvas.paragraphs(
            area,
            &format!("Message{from}: {kept} read, {refused} refused"),
            rows.len().max(1),
            self.cursor,
            item,
        );
        canvas.frame.render_widget(Clear, entry);
        self.editing.iter().for_each(|editing| canvas.entry(entry, " Line: ", &editing.line, ""));
    }
}

impl Dashboard {
    fn inbox(&mut self) -> Option<&mut Inbox> {
        self.dialogs
            .iter_mut()
            .find_map(|dialog| if let Dialog::Inbox(inbox) = dialog { Some(&mut **inbox) } else { None })
    }

    /// Adds a message to the open ones. With no text, only opens the dialog.
    pub(super) fn receive(&mut self, text: &str) {
        let mut inbox = self.inbox().map(std::mem::take).unwrap_or_default();
        let first = inbox.rows().count();
        match &mut inbox.editing {
            Some(editing) if !text.trim().contains('\n') => input::insert(&mut editing.line, text),
            _ if text.is_empty() => {}
            _ => {
                (inbox.editing, inbox.cursor) = (None, first);
                inbox.messages.push(Message::new(text));
            }
        }
        self.dialogs = vec![Dialog::Inbox(Box::new(inbox))];
        self.reread_inbox();
        self.inbox().filter(|inbox| inbox.editing.is_none()).into_iter().for_each(|inbox| inbox.seek_refusal(first));
    }

    pub(super) fn alter_inbox(&mut self, alter: impl FnOnce(&mut Inbox)) {
        self.inbox().map(alter);
        self.reread_inbox();
    }

    /// Each message is read on the campaign as those before it would leave it.
    pub(super) fn reread_inbox(&mut self) {
        let Some(mut inbox) = self.inbox().map(std::mem::take) else { return };
        let (mut scratch, mut fault) = (self.file.campaign().clone(), None);
        let mut batch = scratch.batch(self.issued());
        inbox.messages.retain_mut(|message| {
            let read = message::give(&mut batch, &message.lines.join("\n"), message.sender);
            read.map(|reading| message.reading = reading).map_err(|refusal| fault = Some(refusal)).is_ok()
        });
        inbox.cursor = inbox.cursor.min(inbox.rows().count().saturating_sub(1));
        inbox.editing.take_if(|_| fault.is_some());
        self.inbox().into_iter().for_each(|open| *open = std::mem::take(&mut inbox));
        fault.into_iter().for_each(|refusal| self.report(refusal.into()));
    }

    /// Gives the orders that were shown, as one batch.
    pub(super) fn give_messages(&mut self) {
        let Some(inbox) = self.inbox() else { return };
        let readings: Vec<Reading> = inbox.messages.iter().map(|message| message.reading.clone()).collect();
        let (kept, refused) = (inbox.total(Reading::kept), inbox.total(Reading::refused));
        if kept == 0 {
            return self.report(
                Refusal::NotNow("no line gives an order; mend one, name the sender, or press Esc".into()).into(),
            );
        }
        let mut commands = readings.iter().flat_map(Reading::commands);
        if self.batch(Basis::Phase, |batch| commands.try_for_each(|command| batch.apply(command).map(drop))).is_some() {
            let all = Reading {
                lines: readings.iter().flat_map(|reading| reading.lines.clone()).collect(),
                turn: readings[0].turn,
            };
            self.receipts = all.factions().into_iter().map(|faction| (faction, all.receipt_for(faction))).collect();
            self.selection = Selection::new(&self.view);
            self.dialogs.clear();
            self.notify(format!("{} kept, {refused} refused. I shows the receipts.", count(kept, "order")));
        }
    }
}
