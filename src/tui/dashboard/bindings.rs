//! The one table of the dashboard's keys. Nothing is on Alt, `[` or capital A to D, which a split
//! arrow key would press.

use super::{Dashboard, Dialog, OnEnter, selection::Pane};
use crate::{
    engine::{FormId, Value},
    tui::{
        Key::{self, BackTab, Char, Ctrl, Enter, Esc, F1, Tab},
        keys::{Bindings, Motion},
    },
};

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Shift(Motion),
    Focus(Pane),
    Confirm,
    Cancel,
    /// Opens a form, with its first field filled if there is a value.
    Fill(FormId, Option<Value>),
    /// Picks an option of the open form.
    Pick(Value),
    Defaults,
    Complete,
    Why,
    Details,
    Standings,
    Log,
    Find,
    CommandLine,
    Next,
    Undo,
    Redo,
    Help,
    Quit,
}

/// The footer always keeps its last bindings: next, undo, help and quit.
pub const ALWAYS_IN_FOOTER: usize = 4;

impl Dashboard {
    pub(super) fn bindings(&self) -> Bindings<Action> {
        let mut keys = Bindings::new();
        let dialog = self.dialogs.last();
        match dialog {
            None => self.pane_keys(&mut keys),
            Some(dialog) => self.dialog_keys(dialog, &mut keys),
        }
        if !matches!(dialog, Some(Dialog::CommandLine(_))) {
            keys.motions(Action::Shift);
        }
        let reading = !matches!(dialog, Some(Dialog::Form(..) | Dialog::Find(_) | Dialog::CommandLine(_)));
        if reading {
            let label = |label| if dialog.is_none() { label } else { "" };
            keys.add(&[Char('/')], Action::Find, label("find"), "find a section, faction or piece");
            keys.add(
                &[Char(':')],
                Action::CommandLine,
                label("command"),
                "type a command; Tab completes it, `end` ends the campaign",
            );
            keys.add(&[Char('s')], Action::Standings, label("standings"), "the standings");
            keys.add(
                &[Char('l')],
                Action::Log,
                label("log"),
                "all that has happened; w there shows the rule behind an event",
            );
            if self.view.winners.is_none() {
                keys.add(&[Char('t')], Action::Fill(FormId::Roll, None), "", "enter dice thrown by hand");
                let confirming = matches!(dialog, Some(Dialog::Page(_, OnEnter::Send(_)) | Dialog::Awaited(_)));
                keys.add(
                    &[Char('n')],
                    Action::Next,
                    if confirming { "" } else { "next" },
                    "the next phase: says what will happen first",
                );
            }
        }
        keys.add(&[Char('u')], Action::Undo, "undo", "undo, also across phases, turns and restarts");
        keys.add(&[Char('U'), Ctrl('r')], Action::Redo, "", "redo");
        keys.add(&[Char('?'), F1], Action::Help, "help", "this help");
        keys.add(&[Char('q'), Ctrl('c')], Action::Quit, "quit", "quit; every change is saved already");
        keys.without(|key| self.takes_as_text(key))
    }

    pub(super) fn takes_as_text(&self, key: Key) -> bool {
        match self.dialogs.last() {
            Some(Dialog::Form(_, picker)) => picker.takes(key),
            Some(Dialog::Find(_) | Dialog::CommandLine(_)) => key.edit().is_some(),
            _ => false,
        }
    }

    fn pane_keys(&self, keys: &mut Bindings<Action>) {
        let form = self.selection.form(&self.view);
        match (self.selection.pane, &form) {
            _ if self.enter_answers() => {
                keys.add(&[Enter], Action::Confirm, "answer", "answer what the phase waits for")
            }
            (Pane::Battles, _) if self.selection.battle.is_none() => {}
            (Pane::Battles, _) => keys.add(&[Enter], Action::Confirm, "sheet", "the battle's sheet"),
            (Pane::Orders, Some(_)) => keys.add(&[Enter], Action::Confirm, "", "choose from all its legal orders"),
            _ => keys.add(
                &[Enter],
                Action::Confirm,
                if form.is_some() { "" } else { "details" },
                "details of the selection",
            ),
        }
        form.into_iter().for_each(|form| self.verb_keys(&form, keys));
        for form in &self.view.forms {
            if let FormId::Action(term) = form {
                term.key
                    .into_iter()
                    .for_each(|key| keys.add(&[Char(key)], Action::Fill(form.clone(), None), term.id, term.help));
            }
        }
        keys.add(&[Char('i')], Action::Details, "", "details of the selection, in any pane");
        let helps = ["the map", "the factions and their pieces", "the orders", "the battles"];
        for ((pane, digit), help) in Pane::ALL.into_iter().zip('1'..).zip(helps) {
            keys.add(&[Char(digit)], Action::Focus(pane), "", help);
        }
        keys.add(&[Tab, Key::Right], Action::Focus(self.selection.pane.after(1)), "", "the next pane");
        keys.add(
            &[BackTab, Key::Left],
            Action::Focus(self.selection.pane.after(Pane::ALL.len() - 1)),
            "",
            "the pane before",
        );
    }

    /// A key for each legal first word of `form`.
    fn verb_keys(&self, form: &FormId, keys: &mut Bindings<Action>) {
        for term in self.verbs(form) {
            let action = Action::Fill(form.clone(), Some(Value::Term(term)));
            term.key.into_iter().for_each(|key| keys.add(&[Char(key)], action.clone(), term.label(), term.help));
        }
    }

    fn dialog_keys(&self, dialog: &Dialog, keys: &mut Bindings<Action>) {
        match dialog {
            Dialog::Page(_, OnEnter::Close) => keys.add(&[Enter], Action::Confirm, "", "close"),
            Dialog::Page(_, OnEnter::Send(_)) => keys.add(&[Enter], Action::Confirm, "do it", "do what this page says"),
            Dialog::Page(_, OnEnter::Orders(_)) => {
                keys.add(&[Enter], Action::Confirm, "give the orders", "give the orders that were read")
            }
            Dialog::Page(_, OnEnter::Fill(form)) => {
                self.verb_keys(form, keys);
                keys.add(&[Enter], Action::Confirm, "", "choose from all that can be entered");
            }
            Dialog::Account(_) => {
                keys.add(&[Enter], Action::Confirm, if self.asks() { "answer" } else { "go on" }, "go on");
                keys.add(&[Char('w')], Action::Why, "why", "the rule behind the selected event");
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
            Dialog::Form(_, picker) => {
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
            Dialog::Page(_, OnEnter::Close | OnEnter::Fill(_)) | Dialog::Account(_) | Dialog::Awaited(_)
        );
        keys.add(&[Esc], Action::Cancel, if closes { "close" } else { "cancel" }, "close this, and change nothing");
    }
}
