//! Draws the screen. Drawing only reads.

use super::{
    Action, Dashboard, Dialog,
    areas::{Areas, Drawn},
    panes::{self, Slot},
    selection::Pane,
};
use crate::{
    form::{FormId, Pick},
    map::SectionId,
    tui::{
        canvas::{Canvas, Cursor},
        map_view::MapView,
        picker::{Caption, Picker},
    },
};
use ratatui::layout::{Constraint::Length, Layout, Rect};
use std::ops::RangeInclusive;

/// The rows for a picker's typed line and options. Within these it keeps to the lower half, to leave the map in view.
const PICKER_ROWS: RangeInclusive<usize> = 9..=17;

impl Dashboard {
    pub(super) fn areas(&self, area: Rect) -> Areas {
        Areas::new(area, self.drawn.unwrap_or(Drawn::usual(area)), self.selection.pane)
    }

    /// Laid out when it is first shown.
    pub(super) fn atlas(&self) -> &MapView {
        self.atlas.get_or_init(|| MapView::new(&self.view.names.map))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let areas = self.areas(area);
        canvas.lines(areas.header, self.header(area.width.into(), canvas.theme));
        self.draw_panes(canvas, &areas);
        let [upper, lower] = Layout::vertical([Length(1); 2]).areas(areas.notice);
        self.draw_keys(canvas, &areas, lower);
        let Some(dialog) = self.dialogs.last() else { return self.draw_notice(canvas, areas.notice, &self.guidance()) };
        let area = areas.dialog;
        match dialog {
            Dialog::Form(form, picker) => {
                return self.draw_picker(canvas, area, picker, self.form_caption(form, picker));
            }
            Dialog::Menu(menu, picker) => return self.draw_picker(canvas, area, picker, Caption::titled(menu.title())),
            Dialog::Find(picker) => return self.draw_picker(canvas, area, picker, Caption::titled("Find")),
            Dialog::CommandLine(line) => {
                self.draw_notice(canvas, upper, &line.candidates(self.game(), self.user.actor).words.join("  "));
                return line.draw(canvas, lower);
            }
            Dialog::Page(pager, _) | Dialog::Handout(pager, _) | Dialog::Correction(pager, _) => {
                pager.draw(canvas, area)
            }
            Dialog::Inbox(inbox) => inbox.draw(canvas, area, &self.view.names),
            Dialog::Account(account) => account.draw(canvas, area),
            Dialog::Awaited(cursor) => self.draw_awaited(canvas, area, *cursor),
        }
        self.draw_notice(canvas, lower, "");
    }

    fn draw_panes(&self, canvas: &mut Canvas, areas: &Areas) {
        let view = &self.view;
        for pane in Pane::ALL.into_iter().filter(|&pane| !areas.pane(pane).is_empty()) {
            let slot = Slot { area: areas.pane(pane), cursor: self.cursor(pane) };
            match pane {
                Pane::Map => panes::map::draw(canvas, view, slot),
                Pane::Pieces => panes::pieces::draw(canvas, view, slot),
                Pane::Orders => panes::orders::draw(canvas, view, slot, &self.awaited_items()),
                Pane::Battles => panes::battles::draw(canvas, view, slot, self.now),
            }
        }
        if let Some(area) = areas.atlas {
            let section = self.considered_section().or(self.selection.section);
            self.atlas().draw(canvas, area, view, section, self.cursor(Pane::Map).focused);
        }
        if let Some(area) = areas.log {
            panes::log::draw(canvas, &self.recent, area);
        }
    }

    fn cursor(&self, pane: Pane) -> Cursor {
        let (selection, view) = (&self.selection, &self.view);
        let considered = self.considered_section().filter(|_| pane == Pane::Map).map(SectionId::index);
        Cursor {
            row: considered.or(selection.cursor(view, pane)),
            anchor: considered.unwrap_or(selection.anchor(view, pane)),
            focused: selection.pane == pane && self.dialogs.is_empty(),
        }
    }

    /// A picker covers the notice's rows, so it shows the notice itself.
    fn draw_picker(&self, canvas: &mut Canvas, area: Rect, picker: &Picker, mut caption: Caption) {
        if let Some((text, _)) = self.notice(canvas.theme) {
            caption.news = text.into();
        }
        let rows = usize::from(area.height / 2).saturating_sub(2).clamp(*PICKER_ROWS.start(), *PICKER_ROWS.end());
        picker.draw(canvas, area, rows, &caption);
    }

    /// The rule set's keys have a row of their own, so that a cursor key redraws few cells. Those that it has no room
    /// for lead the footer.
    fn draw_keys(&self, canvas: &mut Canvas, areas: &Areas, above: Rect) {
        let (mut keys, width, theme) = (self.bindings(areas), usize::from(above.width), canvas.theme);
        if self.dialogs.is_empty() {
            let is_verb = |action: &Action| {
                matches!(action, Action::Confirm | Action::Fill(FormId::Order(_) | FormId::Result(_), _))
            };
            let verbs = keys.extract(width, is_verb).footer(width, |_| true, theme);
            let actions =
                keys.extract(width - verbs.width(), |action| matches!(action, Action::Fill(FormId::Action(_), _)));
            canvas.lines(above, [actions.footer(width, |_| true, theme).right_aligned()]);
            canvas.lines(above, [verbs]);
        }
        let vital = |action: &Action| match action {
            Action::Cancel | Action::Help => true,
            Action::Next | Action::Fill(FormId::Club(_), _) | Action::Undo | Action::Quit => self.dialogs.is_empty(),
            _ => false,
        };
        canvas.lines(areas.footer, [keys.footer(width, vital, theme)]);
    }

    /// The section under the open picker's cursor, which the map follows.
    fn considered_section(&self) -> Option<SectionId> {
        SectionId::from_value(self.dialogs.last()?.picker()?.highlighted()?)
    }
}
