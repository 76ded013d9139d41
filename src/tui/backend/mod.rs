//! Sends each frame in few bytes, since it may go over a slow link.
//!
//! Ratatui's own backend sends about half as much again, and breaks the budgets for turning a page and panning the map.
//! This one uses only what a VT100 knows, and indexed colours.

mod pen;

use pen::Pen;
use ratatui::{
    backend::{Backend, ClearType, CrosstermBackend, WindowSize},
    buffer::Cell,
    layout::{Position, Size},
};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// A gap up to this long is cheaper to write again than to jump.
const SHORT_GAP: u16 = 3;

/// What a cell shows, if that takes one byte.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Letter {
    Space,
    Inked(u8, Pen),
}

impl Letter {
    fn of(cell: &Cell) -> Option<Self> {
        match (cell.symbol().as_bytes(), Pen::of(cell)) {
            (b" ", pen) if !pen.shows_on_space() => Some(Self::Space),
            (&[byte], pen) => Some(Self::Inked(byte, pen)),
            _ => None,
        }
    }

    /// Its byte, if `pen` can write it.
    fn written_by(self, pen: Pen) -> Option<u8> {
        match self {
            Self::Space => (!pen.shows_on_space()).then_some(b' '),
            Self::Inked(byte, own) => (own == pen).then_some(byte),
        }
    }
}

pub struct CompactBackend<W> {
    pub out: W,
    /// The screen by rows, each as far as it has been written. The rest is blank.
    shown: Vec<Vec<Option<Letter>>>,
    /// Plain between frames.
    pen: Pen,
    /// Where the next letter would go, if that is certain.
    cursor: Option<Position>,
    cursor_hidden: bool,
}

impl<W: Write> CompactBackend<W> {
    pub fn new(out: W) -> Self {
        Self { out, shown: Vec::new(), pen: Pen::PLAIN, cursor: None, cursor_hidden: false }
    }

    /// For what is too rare to be worth saving on.
    fn crossterm(&mut self) -> CrosstermBackend<&mut W> {
        CrosstermBackend::new(&mut self.out)
    }

    fn shown(&mut self, x: u16, y: u16) -> &mut Option<Letter> {
        let (x, y) = (usize::from(x), usize::from(y));
        self.shown.resize(self.shown.len().max(y + 1), Vec::new());
        let row = &mut self.shown[y];
        row.resize(row.len().max(x + 1), Some(Letter::Space));
        &mut row[x]
    }

    fn put(&mut self, x: u16, y: u16, cell: &Cell) -> io::Result<()> {
        let letter = Letter::of(cell);
        let width = cell.symbol().width();
        if letter.is_some() && letter == *self.shown(x, y) {
            return Ok(());
        }
        self.move_to(x, y)?;
        if letter.and_then(|letter| letter.written_by(self.pen)).is_none() {
            self.take_pen(if letter == Some(Letter::Space) { Pen::PLAIN } else { Pen::of(cell) })?;
        }
        *self.shown(x, y) = letter;
        if width > 1 {
            *self.shown(x + 1, y) = None;
        }
        // Terminals disagree about the width of anything else.
        let is_narrow = width == 1 && cell.symbol().chars().count() == 1;
        self.cursor = is_narrow.then_some(Position::new(x + 1, y));
        self.out.write_all(cell.symbol().as_bytes())
    }

    fn take_pen(&mut self, pen: Pen) -> io::Result<()> {
        let before = std::mem::replace(&mut self.pen, pen);
        if before == pen { Ok(()) } else { self.out.write_all(before.change_to(pen).as_bytes()) }
    }

    fn move_to(&mut self, x: u16, y: u16) -> io::Result<()> {
        let Some(from) = self.cursor.filter(|cursor| cursor.y == y && cursor.x <= x) else {
            return write!(self.out, "\x1b[{};{}H", y + 1, x + 1);
        };
        let gap = x - from.x;
        let pen = self.pen;
        let again: Option<Vec<u8>> =
            (from.x..x).map(|x| self.shown(x, y).filter(|_| gap <= SHORT_GAP)?.written_by(pen)).collect();
        match again {
            Some(bytes) => self.out.write_all(&bytes),
            None if gap == 1 => self.out.write_all(b"\x1b[C"),
            None => write!(self.out, "\x1b[{gap}C"),
        }
    }
}

impl<W: Write> Backend for CompactBackend<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, mut cells: I) -> io::Result<()> {
        cells.try_for_each(|(x, y, cell)| self.put(x, y, cell))?;
        self.cursor = None;
        self.take_pen(Pen::PLAIN)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.cursor_hidden, true) { Ok(()) } else { self.crossterm().hide_cursor() }
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.cursor_hidden, false) { self.crossterm().show_cursor() } else { Ok(()) }
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.crossterm().get_cursor_position()
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.crossterm().set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.clear_region(ClearType::All)
    }

    /// A terminal that fills the screen only ever clears all of it.
    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        self.shown.clear();
        self.crossterm().clear_region(region)
    }

    fn size(&self) -> io::Result<Size> {
        crossterm::terminal::size().map(Size::from)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.crossterm().window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
