//! The latest events, where the window has room for them.

use crate::{
    engine::EventText,
    report::Wording,
    tui::{canvas::Canvas, dashboard::dialogs::event_list},
};
use ratatui::layout::{Margin, Rect};
use std::cell::RefCell;

/// Reads the history only when it is drawn, and only as many events as it has rows.
#[derive(Default)]
pub struct LogPane(RefCell<(usize, Vec<EventText>)>);

impl LogPane {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, wording: &Wording, read: impl FnOnce(usize) -> Vec<EventText>) {
        let inside = canvas.frame(area, "Log", "", false).inner(Margin::new(1, 0));
        let (width, height) = (usize::from(inside.width).saturating_sub(1), usize::from(inside.height));
        let (rows_read, events) = &mut *self.0.borrow_mut();
        if *rows_read < height {
            *events = read(height);
            *rows_read = height;
        }
        let newest_first = events
            .iter()
            .rev()
            .flat_map(|told| event_list::lines(told, wording, width, canvas.theme).into_iter().rev());
        let lines: Vec<_> = newest_first.take(height).collect();
        canvas.lines(inside, lines.into_iter().rev());
    }
}
