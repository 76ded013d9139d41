//! The bindings of each kind of dialog.

use super::{Account, Action, Dashboard, Dialog, Menu, OnEnter, inbox::Mending, sharing::Handout};
use crate::{
    form::Command,
    tui::{
        Key::{Char, Delete, Enter, Esc, Tab},
        keys::Bindings,
    },
};

fn enter(keys: &mut Bindings<Action>, label: &'static str, help: &'static str) {
    keys.add(&[Enter], Action::Confirm, label, help);
}

impl Dashboard {
    pub(super) fn dialog_keys(&self, dialog: &Dialog, keys: &mut Bindings<Action>) {
        match dialog {
            Dialog::Page(_, OnEnter::Close) => enter(keys, "", "close"),
            Dialog::Page(_, OnEnter::Send(Command::Step)) if self.lacks_all_orders() => self.no_orders_keys(keys),
            Dialog::Page(_, OnEnter::Send(_)) => enter(keys, "do it", "do what this page says"),
            Dialog::Page(_, OnEnter::Undo) => enter(keys, "undo it", "take it back"),
            Dialog::Page(_, OnEnter::Fill(form)) => {
                self.verb_keys(form, keys);
                enter(keys, "", "choose from all that can be entered");
            }
            Dialog::Correction(_, preview) => {
                enter(keys, "correct it", "make the correction");
                if let Some(awaited) = preview.awaited() {
                    keys.add(
                        &[Char('a')],
                        Action::Menu(Menu::Supply(awaited.clone())),
                        "answer",
                        "type what the replay waits for, and replay on",
                    );
                }
                if preview.could_take_defaults() {
                    let help = "give the new questions their defaults, and replay on";
                    keys.add(&[Char('d')], Action::Defaults, "take defaults", help);
                }
            }
            Dialog::Inbox(inbox) if inbox.is_editing() => enter(keys, "read it", "read the line again"),
            Dialog::Inbox(inbox) => {
                self.replay_key(keys);
                self.inbox_keys(inbox.has_offer(), keys);
            }
            Dialog::Handout(_, handout) => self.handout_keys(handout, keys),
            Dialog::Account(account) => self.account_keys(account, keys),
            Dialog::Awaited(cursor) => self.awaited_keys(*cursor, keys),
            Dialog::Form(_, picker) | Dialog::Menu(_, picker) => {
                self.going_on_keys(keys);
                self.go_keys(keys);
                picker.bind_hotkeys(keys, Action::Pick);
                keys.add_spare(&[Enter], Action::Confirm, "ok", "enter the selected option, or what is typed");
            }
            Dialog::Find(_) => enter(keys, "go there", "select it"),
            Dialog::CommandLine(_) => {
                enter(keys, "run", "run the command");
                keys.add(&[Tab], Action::Complete, "complete", "complete the word");
            }
        }
        let would_change = matches!(dialog, Dialog::Page(_, OnEnter::Send(_) | OnEnter::Undo) | Dialog::Correction(..));
        let label = if would_change || dialog.holds_input() { "cancel" } else { "close" };
        keys.add(&[Esc], Action::Cancel, label, "close this, and change nothing");
    }

    fn inbox_keys(&self, has_offer: bool, keys: &mut Bindings<Action>) {
        enter(keys, "give", "give the orders that were read; one undo takes them all back");
        if has_offer {
            keys.add(
                &[Char('y')],
                Action::Mend(Mending::Accept),
                "likeliest",
                "take the likeliest order for this line",
            );
        }
        keys.add(&[Char('e')], Action::Mend(Mending::Edit), "edit", "mend the selected line");
        if self.user.organizes() {
            keys.add(&[Char('f')], Action::Menu(Menu::Sender), "from", "say which faction sent the selected message");
        }
        keys.add(&[Tab], Action::Mend(Mending::NextRefusal), "refused", "to the next refused line");
        keys.add(&[Char('x'), Delete], Action::Mend(Mending::Drop), "drop", "drop the selected line");
        keys.add(&[Char('a')], Action::Mend(Mending::Add), "add", "type a line below it");
    }

    fn handout_keys(&self, handout: &Handout, keys: &mut Bindings<Action>) {
        if handout.is_text() {
            keys.add(&[Char('c')], Action::Copy, "copy", "send it to your terminal's clipboard");
        }
        if self.user.organizes() {
            keys.add(&[Char('f')], Action::Write, "file", "write it to a file");
        }
        enter(keys, "", "close");
    }

    fn account_keys(&self, account: &Account, keys: &mut Bindings<Action>) {
        enter(keys, if self.asks() { "answer" } else { "go on" }, "go on");
        keys.add(&[Char('w')], Action::Why, "why", "the rule behind the selected event");
        self.go_keys(keys);
        if account.filter.is_some() {
            let help = "only the events with these words; l shows all again";
            keys.add(&[Char('/')], Action::Menu(Menu::Search), "search", help);
            keys.add(&[Char('f')], Action::Find, "filter", "only the events of a faction, section or piece");
        }
    }

    fn awaited_keys(&self, cursor: usize, keys: &mut Bindings<Action>) {
        enter(keys, "answer", "answer the selected one");
        if self.is_throw(cursor) {
            for digit in '1'..='9' {
                keys.add(&[Char(digit)], Action::Throw(digit), "", "begin to type the throw");
            }
        }
        if !self.view.questions.is_empty() {
            keys.add(&[Char('d')], Action::Defaults, "all defaults", "give all listed questions their defaults");
            keys.add(&[Char('w')], Action::Why, "why", "the rule behind the selected question");
        }
    }
}
