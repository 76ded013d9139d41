//! Lays the screen out and draws it. Drawing only reads.

use super::{Dashboard, Dialog, Notice, bindings::ALWAYS_IN_FOOTER, panes, selection::Pane};
use crate::{engine::Pick, map::SectionId, report::wrap, tui::canvas::Canvas};
use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::Line,
    widgets::Clear,
};

/// From these sizes on there is room for the log: below the panes, else beside them.
const TALL: u16 = 32;
const WIDE: u16 = 120;

pub struct Areas {
    header: Rect,
    panes: [Rect; 4],
    log: Option<Rect>,
    /// All between the header and the footer.
    pub dialog: Rect,
    notice: Rect,
    footer: Rect,
}

impl Areas {
    pub fn new(area: Rect) -> Self {
        let [header, body, notice, footer] = Layout::vertical([Length(2), Fill(1), Length(2), Length(1)]).areas(area);
        let ([rest, log], with_log) = match (area.height >= TALL, area.width >= WIDE) {
            (true, _) => (Layout::vertical([Fill(3), Fill(1)]).areas(body), true),
            (false, true) => (Layout::horizontal([Fill(2), Fill(1)]).areas(body), true),
            (false, false) => ([body, body], false),
        };
        let [top, bottom] = Layout::vertical([Fill(3), Fill(2)]).areas(rest);
        // The map's borders need about 56 columns; what there is beyond 80 is shared.
        let side = rest.width.min(80) * 3 / 10 + rest.width.saturating_sub(80) * 3 / 5;
        let [map, pieces] = Layout::horizontal([Fill(1), Length(side)]).areas(top);
        let [orders, battles] = Layout::horizontal([Fill(11), Fill(9)]).areas(bottom);
        Self {
            header,
            panes: [map, pieces, orders, battles],
            log: with_log.then_some(log),
            dialog: body.union(notice),
            notice,
            footer,
        }
    }

    pub fn pane(&self, pane: Pane) -> Rect {
        self.panes[pane as usize]
    }
}

impl Dashboard {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (areas, theme, view) = (Areas::new(area), canvas.theme, &self.view);
        canvas.lines(areas.header, self.header(area.width.into(), theme));
        let spot = |pane| panes::Spot {
            area: areas.pane(pane),
            cursor: self.selection.cursor(view, pane),
            focused: self.selection.pane == pane && self.dialogs.is_empty(),
        };
        let considered = self.considered_section().map(SectionId::index);
        panes::map::draw(
            canvas,
            view,
            panes::Spot { cursor: considered.or(spot(Pane::Map).cursor), ..spot(Pane::Map) },
        );
        panes::pieces::draw(canvas, view, spot(Pane::Pieces));
        panes::orders::draw(canvas, view, spot(Pane::Orders), &self.awaited_items());
        panes::battles::draw(canvas, view, spot(Pane::Battles), self.now);
        areas.log.into_iter().for_each(|area| panes::log::draw(canvas, &self.recent, area));

        let [keys, more_keys] = self.bindings().footer(area.width.into(), ALWAYS_IN_FOOTER, theme);
        let [upper, lower] = Layout::vertical([Length(1); 2]).areas(areas.notice);
        canvas.lines(areas.footer, [keys]);
        match self.dialogs.last() {
            None => {
                canvas.lines(lower, [more_keys]);
                self.draw_notice(canvas, upper, lower, &self.guidance());
            }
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
