//! The few shapes that every screen is drawn from.

use super::Theme;
use crate::report::clip;
use ratatui::{
    Frame,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Widget},
};
use unicode_width::UnicodeWidthStr;

/// No dialog grows wider than this, so that its lines stay easy to read.
const WIDEST_DIALOG: u16 = 100;

pub struct Canvas<'a, 'b> {
    pub frame: &'a mut Frame<'b>,
    pub theme: Theme,
}

/// A box in the middle of `area` for `rows` lines, or as many as fit.
pub fn centred(area: Rect, rows: usize) -> Rect {
    let (width, height) = (area.width.min(WIDEST_DIALOG), (rows + 2).min(area.height.into()) as u16);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The columns that a dialog in `area` has for text, inside its border and margins.
pub fn text_width(area: Rect) -> usize {
    centred(area, 0).width.saturating_sub(4).into()
}

/// The first row to show so that `cursor` is in view with some rows around it. It moves in half
/// pages, so most cursor keys redraw two rows rather than all.
fn window(cursor: usize, length: usize, height: usize) -> usize {
    let stride = (height / 2).max(1);
    (cursor.saturating_sub(height / 4) / stride * stride).min(length.saturating_sub(height))
}

impl Canvas<'_, '_> {
    /// Draws a box over whatever is there, and returns its inside. Focus shows in its lines' weight too.
    pub fn frame(&mut self, area: Rect, title: &str, footnote: &str, focused: bool) -> Rect {
        let room = usize::from(area.width.saturating_sub(4));
        let spaced = |text: &str| if text.is_empty() { String::new() } else { format!(" {} ", clip(text, room)) };
        let block = Block::bordered()
            .border_type(if focused { BorderType::Thick } else { BorderType::Plain })
            .border_style(self.theme.border(focused))
            .title(Span::styled(spaced(title), self.theme.heading()))
            .title_bottom(Line::from(spaced(footnote)).right_aligned());
        let inside = block.inner(area);
        self.frame.render_widget(Clear, area);
        self.frame.render_widget(block, area);
        inside
    }

    /// Draws lines from the top of `area`, and returns what is left below them.
    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) -> Rect {
        let mut used = 0;
        for (row, line) in area.rows().zip(lines) {
            line.render(row, self.frame.buffer_mut());
            used += 1;
        }
        Rect { y: area.y + used, height: area.height - used, ..area }
    }

    /// Draws the part of a list that holds its cursor. Only the rows in view are made.
    pub fn list(
        &mut self,
        area: Rect,
        length: usize,
        cursor: Option<usize>,
        focused: bool,
        row: impl Fn(usize) -> Line<'static>,
    ) {
        let first = window(cursor.unwrap_or(0), length, area.height.into());
        let theme = self.theme;
        self.lines(
            area,
            (first..length)
                .take(area.height.into())
                .map(|index| marked(row(index), Some(index) == cursor, theme.selected(focused))),
        );
    }

    /// Draws a dialog that lists items of several lines each. Only those near the cursor are made.
    pub fn paragraphs(
        &mut self,
        area: Rect,
        title: &str,
        length: usize,
        cursor: usize,
        item: impl Fn(usize) -> Vec<Line<'static>>,
    ) {
        let height = usize::from(area.height.saturating_sub(2));
        let mut first = window(cursor, length, height);
        let rows = |from: usize, to: usize| (from..to).map(|index| item(index).len()).sum::<usize>();
        while first < cursor && rows(first, (cursor + 2).min(length)) > height {
            first += 1;
        }
        let style = self.theme.selected(true);
        let lines = (first..length).flat_map(|index| {
            item(index).into_iter().enumerate().map(move |(row, line)| marked(line, index == cursor && row == 0, style))
        });
        let lines: Vec<Line> = lines.take(height + 1).collect();
        let scrolls = first > 0 || lines.len() > height;
        let place = if scrolls { format!("{}/{length}: Up, Down", cursor + 1) } else { String::new() };
        let inside = self.frame(centred(area, if scrolls { height } else { lines.len() }), title, &place, true);
        self.lines(inside, lines);
    }

    /// Draws a line being typed after `prompt`, with the terminal's cursor in it.
    pub fn entry(&mut self, area: Rect, prompt: &str, line: &tui_input::Input, placeholder: &str) {
        let room = usize::from(area.width).saturating_sub(prompt.width() + 1);
        let mut shown: Vec<char> = line.value().chars().collect();
        let mut before: Vec<char> = shown.drain(..line.cursor().min(shown.len())).rev().take(room).collect();
        before.reverse();
        while String::from_iter(&before).width() > room {
            before.remove(0);
        }
        let before = format!("{prompt}{}", String::from_iter(before));
        let column = area.x + before.width().min(area.width.saturating_sub(1).into()) as u16;
        let placeholder = Span::styled(if line.value().is_empty() { placeholder } else { "" }, self.theme.quiet());
        self.lines(area, [Line::from(vec![Span::raw(before), Span::raw(String::from_iter(shown)), placeholder])]);
        self.frame.set_cursor_position((column, area.y));
    }
}

/// A list's row, with the mark that shows the selection where styles do not.
fn marked(mut line: Line<'static>, selected: bool, style: Style) -> Line<'static> {
    line.spans.insert(0, if selected { Span::styled(">", style) } else { Span::raw(" ") });
    // In a pane without the focus the mark is enough, and a cursor key redraws one cell for it.
    if selected && style.has_modifier(ratatui::style::Modifier::REVERSED) {
        // Colours would turn into patches of background.
        line.spans.iter_mut().for_each(|span| span.style = Style::new());
        line.style = style;
    }
    line
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_cursor_is_always_in_its_window() {
        for (length, height) in (1..30).flat_map(|length| (1..12).map(move |height| (length, height))) {
            for cursor in 0..length {
                let first = super::window(cursor, length, height);
                assert!((first..first + height).contains(&cursor), "{cursor} of {length} in {height}");
            }
        }
    }
}
