//! The one table of the dashboard's keys. Nothing is on Alt, `[` or capital A to D, which a split
//! arrow key would press.

use super::{Dashboard, Dialog, Inbox, Menu, OnEnter, areas::Areas, selection::Pane};
use crate::{
    engine::{Actor, Chore, FormId, Value},
    tui::{
        Key::{self, BackTab, Char, Ctrl, Enter, Esc, F1, Tab},
        atlas::Heading,
        keys::{Bindings, Motion},
    },
};

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Shift(Motion),
    Focus(Pane),
    /// Shows, moves or hides the drawn map.
    Drawn,
    Head(Heading),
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
    Forecast,
    /// Deadlines, players and fixtures.
    Club,
    Log,
    LogOfSelection,
    Menu(Menu),
    Paste,
    Inbox(Mending),
    Copy,
    Write,
    /// Lists the earlier phases.
    Phases,
    /// Shows the phase so many after the one on show.
    Visit(isize),
    Correct,
    Find,
    CommandLine,
    Next,
    Undo,
    Redo,
    Help,
    Quit,
}

/// What can be done to a pasted message.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mending {
    Edit,
    Add,
    Drop,
    NextRefusal,
}

impl Mending {
    pub fn on(self, inbox: &mut Inbox) {
        match self {
            Self::Edit => inbox.mend_line(),
            Self::Add => inbox.add_line(),
            Self::Drop => inbox.drop_line(),
            Self::NextRefusal => inbox.next_refusal(),
        }
    }
}

/// The footer always keeps its last bindings: next, undo, help and quit.
pub const ALWAYS_IN_FOOTER: usize = 4;

impl Dashboard {
    pub(super) fn bindings(&self, areas: &Areas) -> Bindings<Action> {
        let mut keys = Bindings::new();
        let dialog = self.dialogs.last();
        match dialog {
            None => self.pane_keys(&mut keys, areas),
            Some(dialog) => self.dialog_keys(dialog, &mut keys),
        }

        // Keys that would drop what has been typed or pasted.
        if !dialog.is_some_and(|dialog| {
            dialog.picker().is_some() || matches!(dialog, Dialog::CommandLine(_) | Dialog::Inbox(_))
        }) {
            self.reading_keys(&mut keys);
        }
        if !matches!(dialog, Some(Dialog::CommandLine(_))) {
            keys.motions(Action::Shift);
        }
        if self.sitter.organizes() && self.past.is_none() {
            keys.add(
                &[Char('u')],
                Action::Undo,
                if matches!(dialog, Some(Dialog::Inbox(_))) { "" } else { "undo" },
                "undo, also across phases, turns and restarts",
            );
            keys.add(&[Char('U'), Ctrl('r')], Action::Redo, "", "redo");
        }
        keys.add(&[Char('?'), F1], Action::Help, "help", "this help");
        keys.add(&[Char('q'), Ctrl('c')], Action::Quit, "quit", "quit; every change is saved already");
        keys.without(|key| self.takes_as_text(key))
    }

    /// The keys that work on the panes, and over whatever is only being read.
    fn reading_keys(&self, keys: &mut Bindings<Action>) {
        let (dialog, live) = (self.dialogs.last(), self.past.is_none() && self.view.winners.is_none());
        let label = |label| if dialog.is_none() { label } else { "" };
        if live && self.confirmable().next().is_some() {
            keys.add(
                &[Char('Y')],
                Action::Menu(Menu::Proposal(Chore::Confirm)),
                label("confirm"),
                "confirm a proposal",
            );
        }
        if live && !self.view.club.proposals.is_empty() {
            keys.add(
                &[Char('N')],
                Action::Menu(Menu::Proposal(Chore::Decline)),
                "",
                "decline a proposal, or take your own back",
            );
        }
        if live && self.sitter.actor != Actor::Spectator {
            keys.add_spare(
                &[Char('p'), Char('P')],
                Action::Paste,
                label("paste"),
                "paste or type messages; pasting works without it too",
            );
        }
        if live && self.sitter.organizes() {
            keys.add(
                &[Char('O')],
                Action::Menu(Menu::Chores),
                label("organize"),
                "deadlines, late games, players, absences, overrulings, the seal",
            );
        }
        keys.add(
            &[Char('R')],
            Action::Menu(Menu::Report),
            label("report"),
            "a report, a briefing or the map, to the clipboard or a file",
        );
        keys.add(
            &[Char(':')],
            Action::CommandLine,
            label("command"),
            "type a command; Tab completes it, `end` ends the campaign",
        );
        keys.add_spare(&[Char('/')], Action::Find, label("find"), "find a section, faction or piece");
        keys.add(&[Char('F')], Action::Forecast, label("forecast"), "what the pending orders may lead to, by the odds");
        keys.add(
            &[Char('W')],
            Action::Menu(Menu::Reminder),
            label("waiting"),
            "what is awaited from whom, ready to paste",
        );
        keys.add(&[Char('s')], Action::Standings, label("standings"), "the standings");
        keys.add(
            &[Char('l')],
            Action::Log,
            label("log"),
            "all that has happened; w there shows the rule behind an event",
        );
        keys.add(&[Char('T')], Action::Club, "", "time and people: deadlines, players and the games' dates");
        if !self.receipts.is_empty() {
            keys.add(&[Char('I')], Action::Menu(Menu::Receipt), "", "the receipts for the last messages");
        }
        keys.add(&[Char('H')], Action::Phases, "", "look back at any earlier turn and phase");
        let browsing = |text| if self.past.is_some() { label(text) } else { "" };
        keys.add(&[Char('<'), Char(',')], Action::Visit(-1), browsing("earlier"), "look at the phase before");
        if self.past.is_some() {
            keys.add(&[Char('>'), Char('.')], Action::Visit(1), browsing("later"), "look at the phase after");
            keys.add_spare(&[Esc], Action::Visit(isize::MAX), browsing("present"), "back to the present");
        }
        if self.sitter.organizes() {
            keys.add(
                &[Char('E')],
                Action::Correct,
                browsing("correct"),
                "correct an old order or result, and replay what followed",
            );
        }
        match self.sitter.actor {
            Actor::Organizer if live => {
                keys.add(&[Char('t')], Action::Fill(FormId::Roll, None), "", "enter dice thrown by hand");
                let confirming = matches!(dialog, Some(Dialog::Page(_, OnEnter::Send(_)) | Dialog::Awaited(_)));
                keys.add(
                    &[Char('n')],
                    Action::Next,
                    if confirming { "" } else { "next" },
                    "the next phase: says what will happen first",
                );
            }
            Actor::Faction(own) if live => {
                let (chore, label) = if self.view.club.ready.contains(&own) {
                    (Chore::Unready, "not ready")
                } else {
                    (Chore::Ready, "ready")
                };
                keys.add(
                    &[Char('n')],
                    Action::Fill(FormId::Chore(chore), Some(Value::Faction(own))),
                    label,
                    "tell the organizer whether you are done with this phase",
                );
            }
            _ => {}
        }
    }

    pub(super) fn takes_as_text(&self, key: Key) -> bool {
        match self.dialogs.last() {
            Some(Dialog::Form(_, picker) | Dialog::Menu(_, picker)) => picker.takes(key),
            Some(Dialog::Inbox(inbox)) => inbox.is_editing() && key.edit().is_some(),
            Some(Dialog::Find(_) | Dialog::CommandLine(_)) => key.edit().is_some(),
            _ => false,
        }
    }

    fn pane_keys(&self, keys: &mut Bindings<Action>, areas: &Areas) {
        let form = self.selected_form();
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
            if let FormId::Action(term) = form
                && self.offers(form)
            {
                term.key
                    .into_iter()
                    .for_each(|key| keys.add(&[Char(key)], Action::Fill(form.clone(), None), term.id, term.help));
            }
        }
        keys.add_spare(
            &[Char('v'), Char('M')],
            Action::Drawn,
            "map",
            "the drawn map: beside the list, in its place, or hidden",
        );
        if areas.atlas.is_some() && self.selection.pane == Pane::Map {
            let headings = [
                (Key::Up, Heading::Up),
                (Key::Down, Heading::Down),
                (Key::Left, Heading::Left),
                (Key::Right, Heading::Right),
            ];
            headings
                .into_iter()
                .for_each(|(key, heading)| keys.add(&[key], Action::Head(heading), "", "that way on the drawn map"));
        }
        keys.add(&[Char('i')], Action::Details, "", "details of the selection, in any pane");
        keys.add(&[Char('L')], Action::LogOfSelection, "", "the log of the selected section, faction or piece");
        let helps = ["the map", "the factions and their pieces", "the orders", "the battles"];
        for ((pane, digit), help) in Pane::ALL.into_iter().zip('1'..).zip(helps) {
            keys.add(&[Char(digit)], Action::Focus(pane), "", help);
        }
        keys.add_spare(&[Tab, Key::Right], Action::Focus(self.selection.pane.after(1)), "", "the next pane");
        keys.add_spare(
            &[BackTab, Key::Left],
            Action::Focus(self.selection.pane.after(Pane::ALL.len() - 1)),
            "",
            "the pane before",
        );
    }

    /// A key for each legal first word of `form`.
    pub(super) fn verb_keys(&self, form: &FormId, keys: &mut Bindings<Action>) {
        for term in self.verbs(form) {
            let action = Action::Fill(form.clone(), Some(Value::Term(term)));
            term.key.into_iter().for_each(|key| keys.add(&[Char(key)], action.clone(), term.label(), term.help));
        }
    }
}
