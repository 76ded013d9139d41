//! The latest events, where the window has room for them.

use crate::{
    engine::EventText,
    tui::{canvas::Canvas, dashboard::account},
};
use ratatui::layout::{Margin, Rect};

pub fn draw(canvas: &mut Canvas, recent: &[EventText], area: Rect) {
    let (inside, theme) = (canvas.frame(area, "Log", "", false).inner(Margin::new(1, 0)), canvas.theme);
    let newest_first = recent
        .iter()
        .rev()
        .flat_map(|told| account::lines(told, usize::from(inside.width).saturating_sub(1), theme).into_iter().rev());
    let mut lines: Vec<_> = newest_first.take(inside.height.into()).collect();
    lines.reverse();
    canvas.lines(inside, lines);
}
