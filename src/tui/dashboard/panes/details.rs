//! The start of the selection's page, where the window has room for it.

use crate::{
    engine::Page,
    report::{clip, lay_out},
    tui::canvas::Canvas,
};
use ratatui::layout::Rect;

pub fn draw(canvas: &mut Canvas, area: Rect, page: Option<Page>) {
    let page = page.unwrap_or_else(|| Page::new("Details"));
    let width = usize::from(area.width.saturating_sub(4));
    let mut rows = lay_out(&page, width);
    let room = usize::from(area.height.saturating_sub(2));
    // It ends with a whole paragraph, if that fills most of it.
    let end = match rows.len() > room {
        true => rows[..=room].iter().rposition(|row| row.text.is_empty()).filter(|&end| end > room / 2).unwrap_or(room),
        false => rows.len(),
    };
    let inside = canvas.frame(area, &page.title, if end < rows.len() { "more" } else { "" }, false);
    rows.iter_mut().for_each(|row| row.text = clip(&row.text, width));
    canvas.page_rows(inside, &rows[..end]);
}
