//! The one table of the dashboard's keys: those of the panes or the open dialog, then those that they share. Nothing is
//! on Alt, `[` or capital A to D, which an arrow key that is split by a long delay would press.

use super::{Action, Dashboard, Dialog, areas::Areas, going_on::TAKE};
use crate::tui::{
    Key::{self, Char, Ctrl, F1},
    keys::Bindings,
};

impl Dashboard {
    pub(super) fn bindings(&self, areas: &Areas) -> Bindings<Action> {
        let mut keys = Bindings::new();
        let dialog = self.dialogs.last();
        match dialog {
            None => self.pane_keys(&mut keys, areas),
            Some(dialog) => self.dialog_keys(dialog, &mut keys),
        }

        if !dialog.is_some_and(Dialog::holds_input) {
            self.common_keys(&mut keys);
        }
        if !matches!(dialog, Some(Dialog::CommandLine(_))) {
            keys.motions(Action::Shift);
        }
        if self.user.organizes() && self.past.is_none() {
            let label = if matches!(dialog, Some(Dialog::Inbox(_))) { "" } else { "undo" };
            keys.add(&[Char('u')], Action::Undo, label, "undo, also across phases, turns and restarts");
            keys.add(&[Char('U'), Ctrl('r')], Action::Redo, "", "redo");
        }
        keys.add(&[Char('?'), F1], Action::Help, "help", "this help");
        keys.add(&[Char('q'), Ctrl('c')], Action::Quit, "quit", "quit; every change is saved already");
        keys.without(|key| self.takes_as_text(key))
    }

    pub(super) fn takes_as_text(&self, key: Key) -> bool {
        match self.dialogs.last() {
            _ if key == TAKE && self.hesitates() => false,
            Some(Dialog::Form(_, picker) | Dialog::Menu(_, picker)) => picker.takes(key),
            Some(Dialog::Inbox(inbox)) => inbox.is_editing() && key.edit().is_some(),
            Some(Dialog::Find(_) | Dialog::CommandLine(_)) => key.edit().is_some(),
            _ => false,
        }
    }
}
