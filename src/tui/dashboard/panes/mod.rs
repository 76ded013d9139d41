//! A file for each pane, and for the header.

pub mod battles;
pub mod details;
pub mod header;
pub mod log;
pub mod map;
pub mod orders;
pub mod pieces;
pub mod standings;

use crate::{
    club::View,
    names::{Named, Subject},
    report::pad,
    tui::{
        Theme,
        canvas::{Canvas, Cursor, widest},
    },
};
use ratatui::{layout::Rect, text::Span};

/// Where a pane is drawn, and its part of the selection.
#[derive(Clone, Copy)]
pub struct Slot {
    pub area: Rect,
    pub cursor: Cursor,
}

impl Slot {
    /// Draws the pane's box, and returns its inside.
    fn frame(self, canvas: &mut Canvas, title: &str, footnote: &str) -> Rect {
        canvas.frame(self.area, title, footnote, self.cursor.focused)
    }

    /// The columns left for a row, after the border and the selection's mark.
    fn width(self) -> usize {
        self.area.width.saturating_sub(3).into()
    }

    /// "3/70", where not all of the rows are in view.
    fn place(self, length: usize, fixed_rows: usize) -> String {
        let hidden = length + fixed_rows + 2 > self.area.height.into();
        self.cursor.row.filter(|_| hidden).map_or_else(String::new, |row| format!("{}/{length}", row + 1))
    }
}

/// A piece or faction in its colour, in `width` columns.
fn subject_cell(view: &View, theme: Theme, subject: Subject, width: usize) -> Span<'static> {
    Span::styled(pad(&subject.name(&view.names), width), theme.faction(&view.names, subject.faction()))
}
