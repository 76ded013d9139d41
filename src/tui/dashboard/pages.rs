//! The pages that are only read: details, rulings, standings and help.

use super::{Dashboard, Dialog, OnEnter, areas::Areas, selection::Pane};
use crate::{
    engine::{Focus, Page},
    report,
    tui::pager::Pager,
};

impl Dashboard {
    /// In the place of whatever is open.
    pub(super) fn show_page(&mut self, page: Page, on_enter: OnEnter) {
        self.dialogs = vec![Dialog::Page(Pager::new(page), on_enter)];
    }

    /// From a piece's page or a battle's sheet, its order or result can be entered.
    pub(super) fn show_details(&mut self) {
        let form = self.selected_form().filter(|_| self.selection.pane != Pane::Map);
        if let Some(focus) = self.selection.focus() {
            self.show_focus(focus, form.map_or(OnEnter::Close, OnEnter::Fill));
        }
    }

    pub(super) fn show_focus(&mut self, focus: Focus, on_enter: OnEnter) {
        let page = match focus {
            Focus::Battle(battle) => self.view.sheet(self.game(), battle, self.now),
            _ => self.game().page(self.viewer(), focus),
        };
        if let Some(page) = page {
            self.show_page(page, on_enter);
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
            Some(Dialog::Account(account)) => account.rule(),
            Some(Dialog::Awaited(cursor)) => self.view.questions.get(*cursor).map(|question| question.rule.as_str()),
            _ => None,
        };
        self.dialogs.push(match rule.and_then(|rule| self.view.info.ruling(rule)) {
            Some(page) => Dialog::Page(Pager::new(page), OnEnter::Close),
            None => {
                Dialog::message("No rule", "This is book-keeping. Select a line that has a ruling's number before it.")
            }
        });
    }

    pub(super) fn show_help(&mut self, areas: &Areas) {
        let mut help = self.bindings(areas).help();
        help.text(format!("On the map: {}. Pasted text is read as orders.", self.view.info.legend));
        self.dialogs.push(Dialog::Page(Pager::new(help), OnEnter::Close));
    }
}
