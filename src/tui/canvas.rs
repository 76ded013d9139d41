//! The few shapes that every screen is drawn from.

use super::{Theme, keys::Bindings};
use crate::{
    report::{Role, Row, clip, wrap},
    text::printable,
};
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

/// A list's part of the selection.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub row: Option<usize>,
    /// The row whose page is shown.
    pub anchor: usize,
    pub focused: bool,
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

/// The columns that the widest of `cells` takes.
pub fn widest(cells: impl Iterator<Item = impl AsRef<str>>) -> usize {
    cells.map(|cell| cell.as_ref().width()).max().unwrap_or(0)
}

/// `text` in lines of `width`, after a dialog's margin. An empty one has no line.
pub fn paragraph(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    let lines = if text.is_empty() { Vec::new() } else { wrap(text, width, "") };
    lines.into_iter().map(|line| Line::styled(format!(" {line}"), style)).collect()
}

/// The first row to show so that `cursor` is in view with some rows around it. It moves in half
/// pages, so most cursor keys redraw two rows rather than all.
pub fn window(cursor: usize, length: usize, height: usize) -> usize {
    let stride = (height / 2).max(1);
    (cursor.saturating_sub(height / 4) / stride * stride).min(length.saturating_sub(height))
}

impl Canvas<'_, '_> {
    /// Draws a box over whatever is there, and returns its inside. Focus shows in its lines' weight too.
    pub fn frame(&mut self, area: Rect, title: &str, footnote: &str, focused: bool) -> Rect {
        let room = usize::from(area.width.saturating_sub(4));
        let spaced = |text: &str| if text.is_empty() { String::new() } else { format!(" {} ", clip(text, room)) };
        let theme = self.theme;
        // A pane's title begins with the digit that goes to it.
        let title = spaced(title);
        let has_key = matches!(title.as_bytes(), [b' ', b'1'..=b'4', b' ', ..]);
        let (key, title) = title.split_at(if has_key { 2 } else { 0 });
        let lines = if focused { theme.key() } else { theme.quiet() };
        let bright = |style: Style| Style::new().not_dim().patch(style);
        let block = Block::bordered()
            .border_type(if focused { BorderType::Thick } else { BorderType::Rounded })
            .border_style(lines)
            .title(vec![Span::styled(key, bright(theme.key())), Span::styled(title, bright(theme.heading()))])
            .title_bottom(Line::from(spaced(footnote)).right_aligned());
        let inside = block.inner(area);
        self.clear(area);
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

    /// Draws a page of a list: whole pages, so that a cursor key seldom redraws all rows. A cursor that is not on the
    /// page takes its last row. Only the rows in view are made.
    pub fn list(&mut self, area: Rect, length: usize, cursor: Cursor, row: impl Fn(usize) -> Line<'static>) {
        let height = usize::from(area.height).max(1);
        let theme = self.theme;
        let first = (cursor.anchor / height * height).min(length.saturating_sub(height));
        let mut page: Vec<usize> = (first..length).take(height).collect();
        if let (Some(row), Some(last)) = (cursor.row.filter(|row| !page.contains(row)), page.last_mut()) {
            *last = row;
        }
        let line = |index| match Some(index) == cursor.row {
            true => selected(row(index), cursor.focused, theme),
            false => unselected(row(index)),
        };
        self.lines(area, page.into_iter().map(line));
    }

    /// Draws those items around the cursor that fit. Each may have several lines, and only those in view are made.
    pub fn items(&mut self, area: Rect, length: usize, cursor: usize, item: impl Fn(usize) -> Vec<Line<'static>>) {
        let height = usize::from(area.height);
        let theme = self.theme;
        let rows_from = |first: usize| (first..length.min(cursor + 2)).map(|index| item(index).len()).sum::<usize>();
        let first =
            (window(cursor, length, height)..cursor).find(|&first| rows_from(first) <= height).unwrap_or(cursor);
        let lines = (first..length).flat_map(|index| {
            let line = move |(row, line)| {
                if (index, row) == (cursor, 0) { selected(line, true, theme) } else { unselected(line) }
            };
            item(index).into_iter().enumerate().map(line)
        });
        self.lines(area, lines);
    }

    /// Draws [`Self::items`] as a dialog that is no taller than they are.
    pub fn dialog(
        &mut self,
        area: Rect,
        title: &str,
        length: usize,
        cursor: usize,
        item: impl Fn(usize) -> Vec<Line<'static>>,
    ) {
        let height = usize::from(area.height.saturating_sub(2));
        let rows = (0..length).flat_map(&item).take(height + 1).count();
        let place = if rows > height { format!("{}/{length}: Up, Down", cursor + 1) } else { String::new() };
        let inside = self.frame(centred(area, rows), title, &place, true);
        self.items(inside, length, cursor, item);
    }

    /// Draws a line being typed after `prompt`, with the terminal's cursor in it, and returns what is left below it.
    pub fn entry(&mut self, area: Rect, prompt: &str, line: &tui_input::Input, placeholder: &str) -> Rect {
        let room = usize::from(area.width).saturating_sub(prompt.width() + 1);
        let text = printable(line.value());
        let (before, after) = text.split_at(text.char_indices().nth(line.cursor()).map_or(text.len(), |(at, _)| at));
        let starts = before.char_indices().rev().map(|(at, _)| at);
        let start = starts.take_while(|&at| before[at..].width() <= room).last().unwrap_or(before.len());
        let before = format!("{prompt}{}", &before[start..]);
        let column = area.x + before.width().min(area.width.saturating_sub(1).into()) as u16;
        self.frame.set_cursor_position((column, area.y));
        let placeholder = Span::styled(if text.is_empty() { placeholder } else { "" }, self.theme.quiet());
        self.lines(area, [Line::from(vec![Span::raw(before), Span::raw(after), placeholder])])
    }

    /// Draws as many of `keys` as fit in a row, and all that are `vital`.
    pub fn footer<A: Clone>(&mut self, row: Rect, keys: &Bindings<A>, vital: impl Fn(&A) -> bool) {
        self.clear(row);
        self.lines(row, [keys.footer(row.width.into(), vital, self.theme)]);
    }

    /// Draws rows of a page, after a margin.
    pub fn page_rows(&mut self, area: Rect, rows: &[Row]) {
        let heading = self.theme.heading();
        let style = |role| if role == Role::Heading { heading } else { Style::new() };
        self.lines(area, rows.iter().map(|row| Line::styled(format!(" {}", row.text), style(row.role))));
    }

    pub fn clear(&mut self, area: Rect) {
        self.frame.render_widget(Clear, area);
    }
}

fn unselected(mut line: Line<'static>) -> Line<'static> {
    line.spans.insert(0, Span::raw(" "));
    line
}

/// The mark shows the selection where styles do not. Without the focus it is enough, and a key redraws one cell for it.
fn selected(mut line: Line<'static>, focused: bool, theme: Theme) -> Line<'static> {
    line.spans.insert(0, Span::styled(">", theme.selected(focused)));
    if focused {
        // Colours would turn into patches of background.
        line.spans.iter_mut().for_each(|span| span.style = Style::new());
        line.style = theme.selected(focused);
    }
    line
}
