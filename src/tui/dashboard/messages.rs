//! Reviewing messages, and giving the orders in them.

use super::{Dashboard, Dialog, EventList, Inbox, Selection, dialogs::inbox::LineEdit};
use crate::{
    engine::Weight,
    form::Refusal,
    message,
    names::{FactionId, Named},
    report,
    tui::config::Shortcut,
};

fn open_inbox(dialogs: &mut [Dialog]) -> Option<&mut Inbox> {
    dialogs.iter_mut().find_map(|dialog| if let Dialog::Inbox(inbox) = dialog { Some(&mut **inbox) } else { None })
}

impl Dashboard {
    /// Whether a line holds an order as people write them.
    pub(super) fn reads_as_message(&self, line: &str, sender: Option<FactionId>) -> bool {
        message::read(self.campaign(), self.issued(), line, sender).is_ok_and(|reading| reading.kept() > 0)
    }

    /// Opens the dialog on an empty line, so that what is typed does not run as keys.
    pub(super) fn await_message(&mut self) {
        self.receive("");
        self.alter_inbox(|inbox| inbox.apply(LineEdit::Add));
    }

    /// Adds a message to the open ones.
    pub(super) fn receive(&mut self, text: &str) {
        let mut inbox = open_inbox(&mut self.dialogs).map(std::mem::take).unwrap_or_default();
        let first_row = inbox.paste(text);
        self.dialogs = vec![Dialog::Inbox(Box::new(inbox))];
        self.reread_inbox();
        if let Some((inbox, row)) = open_inbox(&mut self.dialogs).zip(first_row) {
            inbox.seek_refusal(row);
        }
    }

    pub(super) fn alter_inbox(&mut self, alter: impl FnOnce(&mut Inbox)) {
        if let Some(inbox) = open_inbox(&mut self.dialogs) {
            alter(inbox);
        }
        self.reread_inbox();
    }

    pub(super) fn reread_inbox(&mut self) {
        let issued = self.issued();
        if let Some(inbox) = open_inbox(&mut self.dialogs)
            && let Err(refusal) = inbox.read(&mut self.file.campaign().clone().batch(issued))
        {
            self.show_error(refusal);
        }
    }

    /// Gives the orders that were shown, as one batch.
    pub(super) fn give_messages(&mut self) {
        let read = open_inbox(&mut self.dialogs).and_then(|inbox| inbox.whole());
        let Some(read) = read.filter(|read| read.kept() > 0) else {
            return self
                .show_error(Refusal::NotNow("no line gives an order; fix one, name the sender, or press Esc".into()));
        };
        let Some(told) = self.supply_and_resume(|batch| read.give(batch)) else { return };
        let receipt = |faction: FactionId| (faction.name(&self.view.names), report::receipt(&read, faction));
        self.receipts = read.factions().into_iter().map(receipt).collect();
        self.selection = Selection::new(&self.view);
        self.dialogs.clear();
        let receipts = format!(" {} shows the receipts.", self.keymap.say(Shortcut::Receipts));
        self.notify(read.summary() + if self.receipts.is_empty() { "" } else { &receipts });
        // Where players go by turns, an order is carried out at once.
        if told.iter().any(|told| told.weight >= Weight::Notable) {
            self.dialogs.push(Dialog::EventList(EventList::of_step(told)));
        }
    }

    /// Closes the menu that asked for it.
    pub(super) fn set_sender(&mut self, sender: Option<FactionId>) {
        self.dialogs.pop();
        self.alter_inbox(|inbox| inbox.set_sender(sender));
    }
}
