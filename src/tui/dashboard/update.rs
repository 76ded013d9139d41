//! What each input does.

use super::{
    Account, CommandLine, Dashboard, Dialog, Notice, OnEnter, VIEWER,
    bindings::Action,
    draw::Areas,
    selection::{Pane, roster},
};
use crate::{
    engine::{Campaign, Focus, FormId, Named, Offer, Page, Pick, Prompt, PromptKind, Refusal, Subject},
    map::SectionId,
    report,
    save::{self, Error},
    text::capitalised,
    tui::{Input, app::Next, keys::Motion, pager::Pager, picker::Picker},
};
use ratatui::layout::Rect;

impl Dashboard {
    pub fn handle(&mut self, input: Input, area: Rect) -> Next {
        match input {
            Input::Resize => {}
            Input::Paste(text) => self.paste(text),
            Input::Key(key) if self.takes_as_text(key) => {
                self.notice = None;
                match self.dialogs.last_mut() {
                    Some(Dialog::Form(_, picker) | Dialog::Find(picker)) => picker.edit(key),
                    Some(Dialog::CommandLine(line)) => line.edit(key),
                    _ => {}
                }
            }
            Input::Key(key) => match self.bindings().action(key) {
                Some(Action::Quit) => return Next::Quit,
                Some(_) if self.changed_elsewhere() => {}
                Some(action) => return self.act(action, &Areas::new(area)),
                None => {}
            },
        }
        Next::Stay
    }

    /// A key that was pressed on an outdated screen is not carried out.
    fn changed_elsewhere(&mut self) -> bool {
        match self.file.refresh() {
            Ok(false) => return false,
            Ok(true) => {
                self.dialogs.clear();
                self.look_again();
                self.notify("The campaign was changed elsewhere, and this is how it stands now. Press your key again.");
            }
            Err(error) => self.report(error),
        }
        true
    }

    pub(super) fn act(&mut self, action: Action, areas: &Areas) -> Next {
        self.notice = None;
        match action {
            Action::Quit => return Next::Quit,
            Action::Confirm => return self.confirm(areas),
            Action::Cancel => drop(self.dialogs.pop()),
            Action::Shift(motion) => self.shift(motion, areas),
            Action::Focus(pane) => self.selection.focus_on(&self.view, pane),
            Action::Fill(form, first) => self.open_form(form, first.into_iter().collect()),
            Action::Pick(value) => self.pick(value),
            Action::Defaults => self.take_defaults(),
            Action::Complete => self.complete(),
            Action::Why => self.why(),
            Action::Details => self.details(),
            Action::Standings => self.show(Focus::Standings, OnEnter::Close),
            Action::Log => match self.file.campaign().log(VIEWER, |_| true) {
                Ok(log) => self.dialogs = vec![Dialog::Account(Account::log(log))],
                Err(refusal) => self.report(refusal.into()),
            },
            Action::Find => self.dialogs = vec![Dialog::Find(Box::new(self.finder()))],
            Action::CommandLine => self.dialogs = vec![Dialog::CommandLine(CommandLine::default())],
            Action::Next => self.announce_step(),
            Action::Undo => self.travel("Undid", "U redoes it.", |campaign| campaign.undo(save::now())),
            Action::Redo => self.travel("Redid", "", Campaign::redo),
            Action::Help => {
                let mut help = self.bindings().help();
                help.text(format!("On the map: {}. Pasted text is read as orders, one a line.", self.view.info.legend));
                self.dialogs.push(Dialog::Page(Pager::new(help), OnEnter::Close));
            }
        }
        Next::Stay
    }

    fn shift(&mut self, motion: Motion, areas: &Areas) {
        let (awaited, page) =
            (self.awaited_count(), usize::from(areas.pane(self.selection.pane).height.saturating_sub(3)).max(1));
        match self.dialogs.last_mut() {
            None => self.selection.shift(&self.view, motion, page),
            Some(Dialog::Page(pager, _)) => pager.scroll(motion, areas.dialog),
            Some(Dialog::Account(account)) => account.shift(motion, areas.dialog),
            Some(Dialog::Awaited(cursor)) => *cursor = motion.apply(*cursor, awaited, page),
            Some(Dialog::Form(_, picker) | Dialog::Find(picker)) => picker.shift(motion),
            Some(Dialog::CommandLine(_)) => {}
        }
    }

    fn confirm(&mut self, areas: &Areas) -> Next {
        let form = self.selection.form(&self.view).filter(|_| self.selection.pane == Pane::Orders);
        match self.dialogs.last_mut() {
            None => match form {
                _ if self.enter_answers() => self.open_awaited(),
                Some(form) => self.open_form(form, Vec::new()),
                None => self.details(),
            },
            Some(Dialog::Page(_, on_enter)) => match on_enter.clone() {
                OnEnter::Close => drop(self.dialogs.pop()),
                OnEnter::Send(command) => {
                    self.dialogs.clear();
                    self.send(command);
                }
                OnEnter::Fill(form) => self.open_form(form, Vec::new()),
                OnEnter::Orders(text) => self.give_orders(&text),
            },
            Some(Dialog::Account(_)) => self.open_awaited(),
            Some(&mut Dialog::Awaited(cursor)) => self.open_awaited_item(cursor),
            Some(Dialog::Form(_, picker)) => picker.value().into_iter().for_each(|value| self.pick(value)),
            Some(Dialog::Find(picker)) => picker.value().into_iter().for_each(|value| self.go_to(&value)),
            Some(Dialog::CommandLine(line)) => {
                let typed = line.text().to_owned();
                return self.run_line(&typed, areas);
            }
        }
        Next::Stay
    }

    fn details(&mut self) {
        let form = self
            .selection
            .form(&self.view)
            .filter(|form| self.selection.pane != Pane::Map || matches!(form, FormId::Result(_)));
        self.selection
            .focus()
            .into_iter()
            .for_each(|focus| self.show(focus, form.clone().map_or(OnEnter::Close, OnEnter::Fill)));
    }

    fn show(&mut self, focus: Focus, on_enter: OnEnter) {
        self.dialogs =
            Vec::from_iter(self.game().page(VIEWER, focus).map(|page| Dialog::Page(Pager::new(page), on_enter)));
    }

    fn why(&mut self) {
        let rule = match self.dialogs.last() {
            Some(Dialog::Account(account)) => account.rule(),
            Some(Dialog::Awaited(cursor)) => self.view.questions.get(*cursor).map(|question| question.rule.as_str()),
            _ => None,
        };
        let page = rule.and_then(|rule| self.view.info.ruling(rule)).unwrap_or_else(|| {
            let mut page = Page::new("No rule");
            page.text("This is book-keeping. Select a line that has a ruling's number before it.");
            page
        });
        self.dialogs.push(Dialog::Page(Pager::new(page), OnEnter::Close));
    }

    fn finder(&self) -> Picker {
        let (view, names) = (&self.view, &self.view.names);
        let sections = view.panes.sections.iter().map(|row| Offer {
            value: row.id.value(),
            label: names.map.title(row.id),
            hint: row.ground.clone(),
        });
        let subjects = roster(view).map(|subject| match (subject, view.piece(subject)) {
            (Subject::Piece(id), Some(piece)) => Offer {
                value: subject.value(),
                label: format!("{} {} {}", id.name(names), id.faction.name(names), id.number),
                hint: piece.at.map_or_else(|| piece.status.clone(), |at| format!("in {}", names.map.title(at))),
            },
            _ => Offer { value: subject.value(), label: subject.name(names), hint: "faction".into() },
        });
        let offers = subjects.chain(sections).collect();
        Picker::new(Prompt {
            prompt: "a section, faction or piece".into(),
            kind: PromptKind::Choice(offers),
            default: None,
        })
    }

    fn go_to(&mut self, found: &crate::engine::Value) {
        self.dialogs.clear();
        if let Some(section) = SectionId::from_value(found) {
            self.selection.pane = Pane::Map;
            self.selection.select_section(&self.view, section);
        } else if let Some(subject) = Subject::from_value(found) {
            self.selection.pane = Pane::Pieces;
            self.selection.select_subject(&self.view, subject);
        }
    }

    fn travel(&mut self, did: &str, more: &str, travel: impl FnOnce(&mut Campaign) -> Result<String, Refusal>) {
        self.dialogs.clear();
        let orders = |dashboard: &Self| -> Vec<_> {
            dashboard.view.panes.orders.iter().map(|line| (line.subject, line.order.clone())).collect()
        };
        let (before, phase) = (orders(self), self.view.phase);
        if let Some(what) = self.change(travel) {
            // Back to the banner whose order changed, so that it can be given again at once.
            let changed =
                orders(self).into_iter().find(|line| !before.contains(line)).filter(|_| phase == self.view.phase);
            changed.into_iter().for_each(|(subject, _)| self.selection.select_subject(&self.view, subject));
            self.notify(format!("{did} {what}. {}. {more}", report::standing(&self.view)));
        }
    }

    /// Changes the campaign and saves it, or says why not. The screen never shows what is not saved.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Campaign) -> Result<T, Refusal>) -> Option<T> {
        let outcome = self.file.change(change);
        self.look_again();
        outcome.map_err(|error| self.report(error)).ok()
    }

    pub(super) fn report(&mut self, error: Error) {
        match error {
            Error::Refused(refusal) => self.notice = Some(Notice::Refused(capitalised(&format!("{refusal}.")))),
            other => {
                self.dialogs =
                    vec![Dialog::Page(Pager::of_lines("Nothing was changed", &other.to_string()), OnEnter::Close)]
            }
        }
    }
}
