//! Where pasted text goes. It never runs as keys, unless the user says that it was typed.

use super::{Action, CommandLine, Dashboard, Dialog};
use crate::{
    club::read_command_as,
    form::{Command, FormId, Word},
    names::FactionId,
    tui::{Burst, Key, app::Next, input::fits_a_line, picker::Picker},
};
use ratatui::layout::Rect;

/// What it takes to go back on a paste or a burst.
pub struct Pasted {
    /// What was open when it came.
    dialogs: Vec<Dialog>,
    /// Those of a burst, and of the bursts that followed it.
    pub keys: Vec<Key>,
}

impl Dashboard {
    /// It goes into what is being typed, or to the command line, or is a message.
    pub(super) fn paste(&mut self, text: &str) {
        self.pasted = None;
        if text.trim().is_empty() {
            return;
        }
        self.going_on = false;
        if text.trim().bytes().all(|byte| byte.is_ascii_digit()) {
            self.open_section();
        }
        let is_for_picker = self.picker().is_some_and(|picker| self.suits(picker, text));
        match self.dialogs.last_mut() {
            Some(Dialog::Form(_, picker) | Dialog::Menu(_, picker) | Dialog::Find(picker)) if is_for_picker => {
                picker.paste(text)
            }
            Some(Dialog::CommandLine(line)) if fits_a_line(text) => line.paste(text),
            Some(Dialog::Inbox(inbox)) if inbox.is_editing() && fits_a_line(text) => self.receive(text),
            _ => self.pasted = Some(Pasted { dialogs: self.read_pasted(text), keys: Vec::new() }),
        }
    }

    /// A paste that had stalled is read again as a whole, since it may have stopped in the midst of an order.
    pub(super) fn paste_again(&mut self, text: &str, known: usize) {
        match self.pasted.take() {
            Some(pasted) => {
                self.dialogs = pasted.dialogs;
                self.paste(text);
            }
            None if fits_a_line(text) => self.paste(&text[known..]),
            None => self.paste(text),
        }
    }

    /// Whether `text` belongs in the picker's line. An order does not, unless any text may stand there.
    fn suits(&self, picker: &Picker, text: &str) -> bool {
        let is_order = || self.reads_as_message(text, None) || self.implied_sender(text).is_some();
        picker.is_free_text() || picker.has_entry() && fits_a_line(text) && (picker.has_match(text) || !is_order())
    }

    /// Opens `text` as a command or a message. Returns the dialogs that were open.
    fn read_pasted(&mut self, text: &str) -> Vec<Dialog> {
        let before = std::mem::take(&mut self.dialogs);
        let inbox = |dialog: &Dialog| if let Dialog::Inbox(inbox) = dialog { Some(inbox.clone()) } else { None };
        self.dialogs.extend(before.iter().find_map(inbox).map(Dialog::Inbox));
        self.notice = None;
        if self.dialogs.is_empty() && fits_a_line(text) && self.is_other_command(text) {
            let mut line = CommandLine::default();
            line.paste(text);
            self.dialogs.push(Dialog::CommandLine(line));
        } else {
            self.receive(text);
            if let Some(player) = self.implied_sender(text) {
                self.alter_inbox(|inbox| inbox.set_sender(Some(player)));
            }
        }
        before
    }

    /// The player whose go it is, if `text` gives an order only as theirs.
    fn implied_sender(&self, text: &str) -> Option<FactionId> {
        let player = self.view.to_go.filter(|_| fits_a_line(text) && !self.reads_as_message(text, None));
        player.filter(|_| self.reads_as_message(text, player))
    }

    /// Whether a line is a command other than an order.
    fn is_other_command(&self, line: &str) -> bool {
        let command = read_command_as(self.game(), self.user.actor, &Word::split(line));
        command.is_ok_and(|command| !matches!(command, Command::Enter { form: FormId::Order(_), .. }))
    }

    pub(super) fn take_burst(&mut self, burst: &Burst, area: Rect) -> Next {
        if burst.is_one_line() && self.is_typed_line(burst, area) {
            return self.press_all(burst.unpressed(), area);
        }
        let dialogs = self.read_pasted(&burst.text());
        let earlier = self.pasted.take().filter(|pasted| !pasted.keys.is_empty());
        let pasted = self.pasted.insert(earlier.unwrap_or(Pasted { dialogs, keys: Vec::new() }));
        pasted.keys.extend(burst.unpressed());
        if self.notice.is_none() && matches!(self.dialogs.last(), Some(Dialog::Inbox(_))) {
            self.notify(format!(
                "This came all at once, like a paste. If you typed it, {} runs it as keys.",
                Burst::REPLAY
            ));
        }
        Next::Stay
    }

    /// Whether a line is open for the burst, or its first key opens one.
    fn is_typed_line(&self, burst: &Burst, area: Rect) -> bool {
        let (text, Some(&first)) = (burst.text(), burst.unpressed().first()) else { return true };
        let action = self.bindings(&self.areas(area)).action(first);
        match (action, self.dialogs.last()) {
            (Some(Action::CommandLine | Action::Help | Action::Find | Action::Throw(_)), _)
            | (_, Some(Dialog::CommandLine(_))) => true,
            (_, Some(Dialog::Inbox(inbox))) => inbox.is_editing() && fits_a_line(&text) && !text.contains('\t'),
            (_, Some(dialog)) => {
                dialog.picker().is_some_and(|picker| picker.takes_all(&text) && self.suits(picker, &text))
            }
            (_, None) => false,
        }
    }

    /// Whether the burst that is being reviewed can still be replayed after `action`.
    pub(super) fn only_looks_at_review(&self, action: &Action) -> bool {
        match action {
            Action::Replay | Action::Move(_) | Action::Help => true,
            Action::Cancel | Action::Confirm => match &self.dialogs[..] {
                [Dialog::Inbox(inbox)] => {
                    *action == Action::Confirm && inbox.whole().is_none_or(|read| read.kept() == 0)
                }
                [Dialog::Inbox(_), Dialog::Page(..)] => true,
                _ => false,
            },
            _ => false,
        }
    }

    pub(super) fn replay(&mut self, area: Rect) -> Next {
        let Some(Pasted { dialogs, keys }) = self.pasted.take() else { return Next::Stay };
        self.dialogs = dialogs;
        self.press_all(&keys, area)
    }
}
