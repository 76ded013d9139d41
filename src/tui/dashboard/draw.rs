//! Draws the screen. Drawing only reads.

use super::{
    Dashboard, Dialog, Notice,
    areas::{Areas, Drawn},
    bindings::{ALWAYS_IN_FOOTER, Action},
    panes,
    selection::Pane,
};
use crate::{
    engine::{FormId, Pick},
    map::SectionId,
    report::wrap,
    tui::{atlas::Atlas, canvas::Canvas},
};
use ratatui::{
    layout::{Constraint::Length, Layout, Rect},
    style::Style,
    text::Line,
    widgets::Clear,
};

impl Dashboard {
    pub(super) fn areas(&self, area: Rect) -> Areas {
        Areas::new(area, self.drawn.unwrap_or(Drawn::usual(area)), self.selection.pane)
    }

    /// Laid out when it is first shown.
    pub(super) fn atlas(&self) -> &Atlas {
        self.atlas.get_or_init(|| Atlas::new(&self.view.names.map))
    }

    fn draw_panes(&self, canvas: &mut Canvas, areas: &Areas) {
        let (view, section) = (&self.view, self.considered_section().or(self.selection.section));
        let focused = |pane| self.selection.pane == pane && self.dialogs.is_empty();
        for pane in Pane::ALL.into_iter().filter(|&pane| !areas.pane(pane).is_empty()) {
            let spot = panes::Spot {
                area: areas.pane(pane),
                cursor: self.selection.cursor(view, pane),
                focused: focused(pane),
            };
            match pane {
                Pane::Map => {
                    let stays = self.selection.pane != Pane::Map && self.considered_section().is_none();
                    let anchor = self.selection.listed.filter(|_| stays).or(section).map_or(0, SectionId::index);
                    panes::map::draw(
                        canvas,
                        view,
                        panes::Spot { cursor: section.map(SectionId::index), ..spot },
                        anchor,
                    );
                }
                Pane::Pieces => panes::pieces::draw(canvas, view, spot),
                Pane::Orders => panes::orders::draw(canvas, view, spot, &self.awaited_items()),
                Pane::Battles => panes::battles::draw(canvas, view, spot, self.now),
            }
        }
        areas.atlas.into_iter().for_each(|area| self.atlas().draw(canvas, area, view, section, focused(Pane::Map)));
        areas.log.into_iter().for_each(|area| panes::log::draw(canvas, &self.recent, area));
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (areas, theme, view) = (self.areas(area), canvas.theme, &self.view);
        canvas.lines(areas.header, self.header(area.width.into(), theme));
        self.draw_panes(canvas, &areas);

        let [upper, lower] = Layout::vertical([Length(1); 2]).areas(areas.notice);
        self.draw_keys(canvas, &areas, lower);
        match self.dialogs.last() {
            None => self.draw_notice(canvas, upper, lower, &self.guidance()),
            Some(Dialog::CommandLine(line)) => {
                self.draw_notice(canvas, upper, upper, &line.candidates(self.game(), self.sitter.actor).1.join("  "));
                line.draw(canvas, lower);
            }
            Some(Dialog::Page(pager, _) | Dialog::Handout(pager, _) | Dialog::Correction(pager, _)) => {
                pager.draw(canvas, areas.dialog)
            }
            Some(Dialog::Inbox(inbox)) => inbox.draw(canvas, areas.dialog, &view.names),
            Some(Dialog::Menu(menu, picker)) => {
                picker.draw(canvas, lower_half(areas.dialog, 0), menu.title(), ["", ""])
            }
            Some(Dialog::Account(account)) => account.draw(canvas, areas.dialog),
            Some(Dialog::Awaited(cursor)) => self.draw_awaited(canvas, areas.dialog, *cursor),
            Some(Dialog::Find(picker)) => picker.draw(canvas, lower_half(areas.dialog, 0), "Find", ["", ""]),
            Some(Dialog::Form(form, picker)) => {
                let (title, intro) = self.form_heading(form, picker);
                picker.draw(
                    canvas,
                    lower_half(areas.dialog, self.recap.len() + intro.len()),
                    &title,
                    [&self.recap, &intro],
                );
            }
        }
        let hides_notice = |dialog: &Dialog| dialog.picker().is_none() && !matches!(dialog, Dialog::CommandLine(_));
        if self.notice.is_some() && self.dialogs.last().is_some_and(hides_notice) {
            self.draw_notice(canvas, lower, lower, "");
        }
    }

    /// The keys that change with the selection have a row of their own, so that a cursor key redraws few cells.
    fn draw_keys(&self, canvas: &mut Canvas, areas: &Areas, above: Rect) {
        let (mut keys, width, theme) = (self.bindings(areas), usize::from(above.width), canvas.theme);
        if self.dialogs.is_empty() {
            let verbs = keys.extract(|action| {
                matches!(action, Action::Confirm | Action::Fill(FormId::Order(_) | FormId::Result(_), _))
            });
            let verbs = verbs.footer(width, 0, theme);
            let actions = keys.extract(|action| matches!(action, Action::Fill(FormId::Action(_), _)));
            canvas.lines(above, [actions.footer(width.saturating_sub(verbs.width()), 0, theme).right_aligned()]);
            canvas.lines(above, [verbs]);
        }
        canvas.lines(areas.footer, [keys.footer(width, ALWAYS_IN_FOOTER, theme)]);
    }

    /// The section under the open picker's cursor, which the map follows.
    fn considered_section(&self) -> Option<SectionId> {
        SectionId::from_value(self.dialogs.last()?.picker()?.highlighted()?)
    }

    /// A notice takes the `first` row, then those down to the `last`, then grows up over the panes rather than lose its end.
    fn draw_notice(&self, canvas: &mut Canvas, first: Rect, last: Rect, otherwise: &str) {
        let (text, style) = match &self.notice {
            _ if self.warning.is_some() => (self.warning.as_deref().unwrap_or_default(), canvas.theme.error()),
            Some(Notice::Said(text)) => (text.as_str(), Style::new()),
            Some(Notice::Refused(text)) => (text.as_str(), canvas.theme.error()),
            None => (otherwise, canvas.theme.quiet()),
        };
        let lines = wrap(text, usize::from(first.width).saturating_sub(2), "");
        let most = if self.notice.is_some() { last.bottom() } else { last.bottom() - first.y };
        let height = lines.len().min(most.into()) as u16;
        let area = Rect { y: first.y.min(last.bottom() - height), height, ..first };
        canvas.frame.render_widget(Clear, area);
        canvas.lines(area, lines.into_iter().map(|line| Line::styled(format!(" {line}"), style)));
    }
}

/// Where a picker may grow without hiding the map, unless its text of so many `letters` needs more.
fn lower_half(area: Rect, letters: usize) -> Rect {
    let text_rows = (letters / usize::from(area.width.max(1))).min(area.height.into()) as u16;
    let height = ((area.height / 2).max(11) + text_rows).min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}
