//! The bindings of each kind of dialog.

use super::{
    Dashboard, Dialog, Menu, OnEnter,
    bindings::{Action, Mending},
};
use crate::{
    engine::{Amendment, Correction},
    tui::{
        Key::{self, Char, Enter, Esc, Tab},
        keys::Bindings,
    },
};

impl Dashboard {
    pub(super) fn dialog_keys(&self, dialog: &Dialog, keys: &mut Bindings<Action>) {
        match dialog {
            Dialog::Page(_, OnEnter::Close) => keys.add(&[Enter], Action::Confirm, "", "close"),
            Dialog::Page(_, OnEnter::Send(_)) => keys.add(&[Enter], Action::Confirm, "do it", "do what this page says"),
            Dialog::Page(_, OnEnter::Undo) => keys.add(&[Enter], Action::Confirm, "undo it", "take it back"),
            Dialog::Correction(_, open) => {
                keys.add(&[Enter], Action::Confirm, "correct it", "make the correction");
                if let (Amendment { defaults: false, .. }, Correction { stopped: true, .. }) = &**open {
                    keys.add(
                        &[Char('d')],
                        Action::Defaults,
                        "take defaults",
                        "give the new questions their defaults, and replay on",
                    );
                }
            }
            Dialog::Inbox(inbox) if inbox.is_editing() => {
                keys.add(&[Enter], Action::Confirm, "read it", "read the line again")
            }
            Dialog::Inbox(_) => {
                keys.add(
                    &[Enter],
                    Action::Confirm,
                    "give",
                    "give the orders that were read; one undo takes them all back",
                );
                keys.add(&[Char('e')], Action::Inbox(Mending::Edit), "edit", "mend the selected line");
                if self.sitter.organizes() {
                    keys.add(
                        &[Char('f')],
                        Action::Menu(Menu::Sender),
                        "from",
                        "say which faction sent the selected message",
                    );
                }
                keys.add(&[Tab], Action::Inbox(Mending::NextRefusal), "refused", "to the next refused line");
                keys.add(&[Char('x'), Key::Delete], Action::Inbox(Mending::Drop), "drop", "drop the selected line");
                keys.add(&[Char('a')], Action::Inbox(Mending::Add), "add", "type a line below it");
            }
            Dialog::Handout(_, handout) => {
                if handout.is_text() {
                    keys.add(&[Char('c')], Action::Copy, "copy", "send it to your terminal's clipboard");
                }
                if self.sitter.organizes() {
                    keys.add(&[Char('f')], Action::Write, "file", "write it to a file");
                }
                keys.add(&[Enter], Action::Confirm, "", "close");
            }
            Dialog::Page(_, OnEnter::Fill(form)) => {
                self.verb_keys(form, keys);
                keys.add(&[Enter], Action::Confirm, "", "choose from all that can be entered");
            }
            Dialog::Account(account) => {
                keys.add(&[Enter], Action::Confirm, if self.asks() { "answer" } else { "go on" }, "go on");
                keys.add(&[Char('w')], Action::Why, "why", "the rule behind the selected event");
                if account.filter.is_some() {
                    keys.add(
                        &[Char('/')],
                        Action::Menu(Menu::Search),
                        "search",
                        "only the events with these words; l shows all again",
                    );
                    keys.add(&[Char('f')], Action::Find, "filter", "only the events of a faction, section or piece");
                }
            }
            Dialog::Awaited(_) => {
                keys.add(&[Enter], Action::Confirm, "answer", "answer the selected one");
                if !self.view.questions.is_empty() {
                    keys.add(
                        &[Char('d')],
                        Action::Defaults,
                        "all defaults",
                        "give all listed questions their defaults",
                    );
                    keys.add(&[Char('w')], Action::Why, "why", "the rule behind the selected question");
                }
            }
            Dialog::Form(_, picker) | Dialog::Menu(_, picker) => {
                picker.hotkeys().for_each(|(key, offer)| {
                    keys.add(&[key], Action::Pick(offer.value.clone()), "", "pick its option")
                });
                keys.add(&[Enter], Action::Confirm, "ok", "enter the selected option, or what is typed");
            }
            Dialog::Find(_) => keys.add(&[Enter], Action::Confirm, "go there", "select it"),
            Dialog::CommandLine(_) => {
                keys.add(&[Enter], Action::Confirm, "run", "run the command");
                keys.add(&[Tab], Action::Complete, "complete", "complete the word");
            }
        }
        let closes = matches!(
            dialog,
            Dialog::Page(_, OnEnter::Close | OnEnter::Fill(_))
                | Dialog::Account(_)
                | Dialog::Awaited(_)
                | Dialog::Handout(..)
        );
        keys.add(&[Esc], Action::Cancel, if closes { "close" } else { "cancel" }, "close this, and change nothing");
    }
}
