//! Draws the screen. Drawing only reads.

use super::{
    Action, Dashboard, Dialog, Notice,
    dialogs::{Editable, OnEnter},
    layout::{Areas, MapPlacement, Needs},
    panes::{self, Slot},
    selection::{Pane, roster},
};
use crate::{
    engine::Focus,
    form::FormId,
    map::SectionId,
    tui::{
        Theme,
        canvas::{Canvas, Cursor, paragraph},
        map_view::{MapView, Shown},
        picker::{Caption, Picker},
    },
};
use ratatui::{
    layout::{Constraint::Length, Layout, Rect},
    style::Style,
};
use std::ops::RangeInclusive;

/// The rows for a picker's typed line and options. Within these it keeps to the lower half, to leave the map in view.
const PICKER_ROWS: RangeInclusive<usize> = 9..=17;

impl Dashboard {
    pub(super) fn areas(&self, area: Rect) -> Areas {
        let view = &self.view;
        let map_dialog = match self.dialogs.last() {
            Some(Dialog::Page(_, OnEnter::CloseOr(Editable::Section(_)))) => Some(usize::from(area.height / 2)),
            Some(Dialog::Form(form, picker)) if !self.offered_sections().is_empty() => {
                Some(picker.least_height(area, &self.with_news(self.form_caption(form, picker))))
            }
            _ => None,
        };
        let usual = if view.panes.look.is_only_land {
            MapPlacement::for_land(area, !self.offered_sections().is_empty())
        } else {
            MapPlacement::usual(area)
        };
        let needs = Needs {
            map_placement: self.map_placement.unwrap_or(usual),
            focus: self.selection.pane,
            whole_screen: self.whole_screen,
            map_dialog,
            pieces: roster(view).count(),
            orders: view.panes.orders.len() + panes::orders::QUESTION_ROWS * view.questions.len() + view.rolls.len(),
            battles: view.panes.battles.len(),
            factions: view.panes.factions.len(),
        };
        Areas::new(area, &needs)
    }

    /// The sections among the open picker's options.
    fn offered_sections(&self) -> Vec<SectionId> {
        self.picker().map(Picker::sections).unwrap_or_default()
    }

    /// The section under the open picker's cursor, which the map follows.
    fn considered_section(&self) -> Option<SectionId> {
        self.picker()?.highlighted_section()
    }

    /// Laid out when it is first shown.
    pub(super) fn map_view(&self) -> &MapView {
        self.map_view.get_or_init(|| MapView::new(&self.view.names.map))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let areas = self.areas(area);
        let now = self.past.is_none().then_some(self.now);
        let name = &self.campaign().name;
        let header = panes::header::lines(name, &self.view, self.user.actor, now, area.width.into(), canvas.theme);
        canvas.lines(areas.header, header);
        self.draw_panes(canvas, &areas);
        if let Some(help) = &self.help {
            return self.draw_help(canvas, help, &areas);
        }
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
                super::help::draw_matches(canvas, upper, &self.line_matches(&areas), line.cursor);
                self.draw_notice(canvas, upper, &line.candidates(self.game(), self.user.actor).words.join("  "));
                return line.draw(canvas, lower);
            }
            Dialog::Page(pager, _) | Dialog::Correction(pager, _) => pager.draw(canvas, area),
            Dialog::Handout(handout) => handout.pager.draw(canvas, area),
            Dialog::Inbox(inbox) => inbox.draw(canvas, area, &self.view.names),
            Dialog::EventList(events) => events.draw(canvas, self.above_notice(area, canvas.theme), &self.wording),
            Dialog::Awaited(list) => list.draw(canvas, area),
        }
        self.draw_notice(canvas, lower, "");
    }

    fn draw_panes(&self, canvas: &mut Canvas, areas: &Areas) {
        let view = &self.view;
        for pane in Pane::ALL.into_iter().filter(|&pane| !areas.pane(pane).is_empty()) {
            let slot = Slot { area: areas.pane(pane), cursor: self.cursor(pane) };
            match pane {
                Pane::Map => {
                    let title = if areas.map_view.is_some() { "1 Map as a list" } else { "1 Map" };
                    panes::map::draw(canvas, view, &self.wording, slot, title);
                }
                Pane::Pieces => panes::pieces::draw(canvas, view, &self.wording, slot),
                Pane::Orders => panes::orders::draw(canvas, view, slot),
                Pane::Battles => panes::battles::draw(canvas, view, slot, self.now),
            }
        }
        if let Some(area) = areas.map_view {
            let shown = Shown {
                title: "1 Map",
                described: areas.pane(Pane::Map).is_empty(),
                names: &view.names,
                panes: &view.panes,
                selected: self.considered_section().or(self.selection.section),
                marked: &self.offered_sections(),
                focused: self.cursor(Pane::Map).focused,
            };
            self.map_view().draw(canvas, area, shown);
        }
        if !areas.details.is_empty() {
            let focus = self.considered_section().map(Focus::Section).or(self.selection.focus());
            panes::details::draw(canvas, areas.details, focus.and_then(|focus| self.page_of(focus)));
        }
        if !areas.standings.is_empty() {
            self.standings_pane.draw(canvas, areas.standings, view, &self.wording);
        }
        if !areas.log.is_empty() {
            // A damaged history must not hide the position; the log dialog reports it.
            let read = |rows| self.campaign().recent(self.viewer(), rows).unwrap_or_default();
            self.log_pane.draw(canvas, areas.log, &self.wording, read);
        }
    }

    fn cursor(&self, pane: Pane) -> Cursor {
        let selection = &self.selection;
        let view = &self.view;
        let considered = self.considered_section().filter(|_| pane == Pane::Map).map(SectionId::index);
        Cursor {
            row: considered.or(selection.cursor(view, pane)),
            anchor: considered.unwrap_or(selection.anchor(view, pane)),
            focused: selection.pane == pane && self.dialogs.is_empty(),
        }
    }

    /// A picker covers the notice's rows, so it shows the notice itself.
    fn with_news(&self, mut caption: Caption) -> Caption {
        if let Some((text, _)) = self.notice(Theme::USUAL) {
            caption.news = text.into();
        }
        caption.news = self.wording.of(&caption.news);
        caption.wording = self.wording.clone();
        caption
    }

    fn draw_picker(&self, canvas: &mut Canvas, area: Rect, picker: &Picker, caption: Caption) {
        let rows = usize::from(area.height / 2).saturating_sub(2).clamp(*PICKER_ROWS.start(), *PICKER_ROWS.end());
        picker.draw(canvas, area, rows, &self.with_news(caption));
    }

    /// The rule set's keys have a row of their own, so that a cursor key redraws few cells. Those that it has no room
    /// for lead the footer.
    fn draw_keys(&self, canvas: &mut Canvas, areas: &Areas, above: Rect) {
        let mut keys = self.bindings(areas);
        let width = usize::from(above.width);
        let theme = canvas.theme;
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
            Action::RunOn | Action::Fill(FormId::Club(_), _) | Action::Undo | Action::Quit => self.dialogs.is_empty(),
            _ => false,
        };
        canvas.footer(areas.footer, &keys, vital);
    }

    /// What there is to say. A warning comes before all else.
    fn notice(&self, theme: Theme) -> Option<(&str, Style)> {
        match (&self.warning, &self.notice) {
            (Some(text), _) | (None, Some(Notice::Refused(text))) => Some((text, theme.error())),
            (None, Some(Notice::Said(text))) => Some((text, Style::new())),
            (None, None) => None,
        }
    }

    /// A dialog's `area` without the rows that a long notice takes from it.
    fn above_notice(&self, area: Rect, theme: Theme) -> Rect {
        let width = usize::from(area.width).saturating_sub(2);
        let rows = self.notice(theme).map_or(0, |(text, style)| paragraph(&self.wording.of(text), width, style).len());
        Rect { height: area.height - (rows.saturating_sub(1) as u16).min(area.height / 2), ..area }
    }

    /// Draws the notice, or else a quiet `hint`, in `rows`. A notice grows up over the panes rather than lose its end.
    fn draw_notice(&self, canvas: &mut Canvas, rows: Rect, hint: &str) {
        let width = usize::from(rows.width).saturating_sub(2);
        let (lines, most) = match self.notice(canvas.theme) {
            Some((text, style)) => (paragraph(&self.wording.of(text), width, style), rows.bottom()),
            None => (paragraph(hint, width, canvas.theme.quiet()), 1),
        };
        let height = lines.len().min(most.into()) as u16;
        let area = Rect { y: rows.y.min(rows.bottom() - height), height, ..rows };
        canvas.clear(area);
        canvas.lines(area, lines);
    }
}
