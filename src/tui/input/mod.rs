//! What comes from the terminal: keys, pastes, and bursts that may be either.

mod burst;
mod keyboard;
mod sequences;

pub use burst::Burst;
pub use keyboard::Keyboard;

use crate::text::printable;
use std::fmt;
use tui_input::InputRequest;

/// In characters. More than any command or name needs.
const LONGEST_LINE: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    F1,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// With line feeds for line endings, and otherwise as it came: `printable` must clean what is shown.
    Paste(String),
    /// The last paste had stalled, and has gone on. Its first `known` bytes have been given before.
    LongerPaste {
        text: String,
        known: usize,
    },
    Burst(Burst),
    Resize,
}

impl Key {
    /// The character that a paste would have held, had it sent this key.
    fn as_char(self) -> Option<char> {
        match self {
            Self::Char(c) => Some(c),
            Self::Enter => Some('\n'),
            Self::Tab => Some('\t'),
            _ => None,
        }
    }

    /// What the key does to a line of text.
    pub(super) fn edit(self) -> Option<InputRequest> {
        Some(match self {
            Self::Char(c) => InputRequest::InsertChar(c),
            Self::Backspace => InputRequest::DeletePrevChar,
            Self::Delete => InputRequest::DeleteNextChar,
            Self::Left => InputRequest::GoToPrevChar,
            Self::Right => InputRequest::GoToNextChar,
            Self::Home | Self::Ctrl('a') => InputRequest::GoToStart,
            Self::End | Self::Ctrl('e') => InputRequest::GoToEnd,
            Self::Ctrl('w') => InputRequest::DeletePrevWord,
            Self::Ctrl('u') => InputRequest::DeleteLine,
            _ => return None,
        })
    }
}

pub fn fits_a_line(text: &str) -> bool {
    !text.trim().contains('\n') && text.trim().chars().nth(LONGEST_LINE).is_none()
}

/// Puts pasted text into a line at its cursor, as one line.
pub fn insert(line: &mut tui_input::Input, pasted: &str) {
    insert_cells(line, &printable(pasted));
}

/// As [`insert`], but tabs stay, since they part a spreadsheet's cells.
pub fn insert_cells(line: &mut tui_input::Input, pasted: &str) {
    for c in pasted.trim_matches([' ', '\n']).chars().take(LONGEST_LINE) {
        line.handle(InputRequest::InsertChar(if c == '\n' { ' ' } else { c }));
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Ctrl(c) => write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            Self::BackTab => f.write_str("Shift-Tab"),
            other => write!(f, "{other:?}"),
        }
    }
}
