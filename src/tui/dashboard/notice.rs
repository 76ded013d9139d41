//! What the last key led to, or why it was refused, in the rows above the footer.

use super::{Dashboard, Dialog};
use crate::{
    save::Error,
    text::capitalised,
    tui::{
        Theme,
        canvas::{Canvas, paragraph},
    },
};
use ratatui::{layout::Rect, style::Style};

pub enum Notice {
    Said(String),
    Refused(String),
}

impl Dashboard {
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Said(text.into()));
    }

    /// Whatever is open stays open, to be mended or tried again.
    pub(super) fn report(&mut self, error: impl Into<Error>) {
        match (self.user.may_read(error.into()), self.dialogs.last_mut().and_then(Dialog::picker_mut)) {
            (Error::Refused(refusal), Some(picker)) => picker.complain(refusal.to_string()),
            (Error::Refused(refusal), None) => self.notice = Some(Notice::Refused(capitalised(&format!("{refusal}.")))),
            (other, _) => self.dialogs.push(Dialog::message("Nothing was changed", &other.to_string())),
        }
    }

    /// What there is to say. A warning comes before all else.
    pub(super) fn notice(&self, theme: Theme) -> Option<(&str, Style)> {
        match (&self.warning, &self.notice) {
            (Some(text), _) | (None, Some(Notice::Refused(text))) => Some((text, theme.error())),
            (None, Some(Notice::Said(text))) => Some((text, Style::new())),
            (None, None) => None,
        }
    }

    /// Draws the notice, or else a quiet `hint`, in `rows`. A notice grows up over the panes rather than lose its end.
    pub(super) fn draw_notice(&self, canvas: &mut Canvas, rows: Rect, hint: &str) {
        let width = usize::from(rows.width).saturating_sub(2);
        let (lines, most) = match self.notice(canvas.theme) {
            Some((text, style)) => (paragraph(text, width, style), rows.bottom()),
            None => (paragraph(hint, width, canvas.theme.quiet()), 1),
        };
        let height = lines.len().min(most.into()) as u16;
        let area = Rect { y: rows.y.min(rows.bottom() - height), height, ..rows };
        canvas.clear(area);
        canvas.lines(area, lines);
    }
}
