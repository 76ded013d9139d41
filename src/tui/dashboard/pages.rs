//! Looking things up: details, rulings, help, and finding by name.

use super::{
    Dashboard, Dialog, OnEnter,
    dialogs::Editable,
    selection::{Pane, roster},
};
use crate::{
    club::View,
    engine::{Focus, Page},
    form::{Offer, Pick, Prompt, PromptKind, Value},
    map::SectionId,
    names::{Named, Subject},
    report,
    tui::{pager::Pager, picker::Picker},
};

fn offers(view: &View) -> Vec<Offer> {
    let names = &view.names;
    let subjects = roster(view).map(|subject| match view.piece(subject) {
        Some(piece) => Offer {
            value: subject.value(),
            label: format!("{} {} {}", piece.id.name(names), piece.id.faction.name(names), piece.id.number),
            hint: piece.at.map_or_else(|| piece.status.clone(), |at| format!("in {}", names.map.title(at))),
        },
        None => Offer { value: subject.value(), label: subject.name(names), hint: "faction".into() },
    });
    let sections = view.panes.sections.iter().map(|row| Offer {
        value: row.id.value(),
        label: names.map.title(row.id),
        hint: row.ground.clone(),
    });
    subjects.chain(sections).collect()
}

impl Dashboard {
    /// In the place of whatever is open.
    pub(super) fn show_page(&mut self, mut page: Page, on_enter: OnEnter) {
        self.wording.reword(&mut page);
        page.title = self.wording.of(&page.title);
        self.dialogs = vec![Dialog::Page(Pager::new(page), on_enter)];
    }

    /// From a piece's page or a battle's sheet, its order or result can be entered.
    pub(super) fn show_details(&mut self) {
        let form = self.selected_form().filter(|_| self.selection.pane != Pane::Map);
        match self.selection.focus() {
            Some(focus @ Focus::Section(at)) => self.show_focus(focus, OnEnter::CloseOr(Editable::Section(at))),
            Some(focus) => self.show_focus(focus, form.map_or(OnEnter::Close, OnEnter::Fill)),
            None => {}
        }
    }

    pub(super) fn show_focus(&mut self, focus: Focus, on_enter: OnEnter) {
        let page = match focus {
            Focus::Battle(battle) => self.view.sheet(self.game(), battle, self.now),
            _ => self.game().page(self.viewer(), focus),
        };
        if let Some(page) = page {
            self.show_page(page, on_enter);
            if let Some(Dialog::Page(pager, _)) = self.dialogs.last_mut() {
                pager.about = Some(focus);
            }
        }
    }

    pub(super) fn show_club(&mut self) {
        let mut page = Page { title: "Time and people".into(), ..report::club(&self.view, self.now) };
        if page.blocks.is_empty() {
            page.text("There is no deadline, player, absence or open game yet.");
        }
        self.show_page(page, OnEnter::Close);
    }

    /// The ruling behind the selected event or question.
    pub(super) fn show_ruling(&mut self) {
        let rule = match self.dialogs.last() {
            Some(Dialog::EventList(events)) => events.rule(),
            Some(Dialog::Awaited(list)) => self.view.questions.get(list.cursor).map(|question| question.rule.as_str()),
            _ => None,
        };
        self.dialogs.push(match rule.and_then(|rule| self.game().ruling(rule)) {
            Some(page) => Dialog::Page(Pager::new(page), OnEnter::Close),
            None => Dialog::message(
                "No rule",
                "No rule applies to this line. Select a line that has a ruling's number before it.",
            ),
        });
    }

    /// An open log stays, to be narrowed to what is found.
    pub(super) fn open_finder(&mut self) {
        let kind = PromptKind::Choice(offers(&self.view));
        let prompt = Prompt { prompt: "a section, faction or piece".into(), kind, default: None };
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::EventList(events) if events.filter.is_some()));
        self.dialogs.push(Dialog::Find(Box::new(Picker::new(prompt))));
    }

    /// Selects what was found, or narrows the open log to it.
    pub(super) fn go_to(&mut self, found: &Value) {
        let focus = SectionId::from_value(found).map(Focus::Section).or(Subject::from_value(found).map(Focus::Subject));
        match focus {
            Some(focus) if self.log_filter().is_some() => return self.narrow_log_to(focus),
            Some(Focus::Section(section)) => {
                self.selection.pane = Pane::Map;
                self.selection.select_section(&self.view, section);
            }
            Some(Focus::Subject(subject)) => {
                self.selection.pane = Pane::Pieces;
                self.selection.select_subject(&self.view, subject);
            }
            _ => {}
        }
        self.dialogs.clear();
    }
}
