//! Looking things up: details, rulings, and finding by name.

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
    /// With the club's own nouns.
    fn reworded(&self, mut page: Page) -> Page {
        self.wording.reword(&mut page);
        Page { title: self.wording.of(&page.title), ..page }
    }

    pub(super) fn page_of(&self, focus: Focus) -> Option<Page> {
        let page = match focus {
            Focus::Battle(battle) => self.view.sheet(self.game(), battle, self.now),
            _ => self.game().page(self.viewer(), focus),
        };
        page.map(|page| self.reworded(page))
    }

    /// In the place of whatever is open.
    pub(super) fn show_page(&mut self, page: Page, on_enter: OnEnter) {
        self.dialogs = vec![Dialog::Page(Pager::new(self.reworded(page)), on_enter)];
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
        if let Some(mut pager) = self.page_of(focus).map(Pager::new) {
            pager.about = Some(focus);
            self.dialogs = vec![Dialog::Page(pager, on_enter)];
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
        let no_rule = "No rule applies to this line. Select a line that has a ruling's number before it.";
        self.dialogs.push(match rule.and_then(|rule| self.game().ruling(rule)) {
            Some(page) => Dialog::Page(Pager::new(page), OnEnter::Close),
            None => Dialog::message("No rule", no_rule),
        });
    }

    /// An open log stays, to be narrowed to what is found.
    pub(super) fn open_find(&mut self) {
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
