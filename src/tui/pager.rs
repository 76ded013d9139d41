//! A page in a box, scrolled by keys.

use super::{
    canvas::{Canvas, centred, text_width},
    keys::Motion,
};
use crate::{
    engine::{Focus, Page},
    report::lay_out,
    text::count,
};
use ratatui::layout::Rect;

pub struct Pager {
    page: Page,
    scroll: usize,
    /// What the page shows, if that is something in the game.
    pub about: Option<Focus>,
}

impl Pager {
    pub fn new(page: Page) -> Self {
        Self { page, scroll: 0, about: None }
    }

    /// A page of one text, which keeps its own lines.
    pub fn of_text(title: &str, text: &str) -> Self {
        let mut page = Page::new(title);
        page.text(text);
        Self::new(page)
    }

    pub fn scroll(&mut self, motion: Motion, area: Rect) {
        let rows = lay_out(&self.page, text_width(area)).len();
        let height = usize::from(area.height.saturating_sub(2));
        self.scroll = motion.apply(self.scroll, rows.saturating_sub(height) + 1, height);
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let rows = lay_out(&self.page, text_width(area));
        let hidden = rows.len().saturating_sub(area.height.saturating_sub(2).into());
        let scroll = self.scroll.min(hidden);
        let footnote =
            if scroll < hidden { format!("{}: Down", count(hidden - scroll, "more line")) } else { String::new() };
        let inside = canvas.frame(centred(area, rows.len()), &self.page.title, &footnote, true);
        canvas.page_rows(inside, &rows[scroll..]);
    }
}
