//! Terminal events, with the differences between clients taken out.

use crate::text::printable;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use std::fmt;
use tui_input::InputRequest;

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
    /// With line feeds for line endings, and no other control character.
    Paste(String),
    Resize,
}

impl Input {
    pub fn from_event(event: Event) -> Vec<Self> {
        match event {
            Event::Key(event) if event.kind == KeyEventKind::Press => {
                // Nothing is bound to Alt. Over a slow link it is an Esc and the next key arriving together.
                let esc = (event.modifiers & !KeyModifiers::SHIFT == KeyModifiers::ALT).then_some(Key::Esc);
                esc.into_iter().chain(Key::from_event(event)).map(Self::Key).collect()
            }
            Event::Paste(text) => vec![Self::Paste(printable(&text.replace("\r\n", "\n").replace('\r', "\n")))],
            Event::Resize(..) => vec![Self::Resize],
            _ => Vec::new(),
        }
    }
}

impl Key {
    fn from_event(event: KeyEvent) -> Option<Self> {
        // Windows reports AltGr as Ctrl with Alt.
        let control = event.modifiers & !KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        Some(match event.code {
            KeyCode::Char('h') if control => Self::Backspace,
            KeyCode::Char('j' | 'm') if control => Self::Enter,
            KeyCode::Char(c) if control => Self::Ctrl(c),
            KeyCode::Char(c) if !c.is_control() => Self::Char(c),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Esc,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Delete => Self::Delete,
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::F(1) => Self::F1,
            _ => return None,
        })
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

/// Puts pasted text into a line at its cursor, as one line.
pub fn insert(line: &mut tui_input::Input, pasted: &str) {
    /// More than any command or name needs.
    const LONGEST: usize = 500;
    for c in pasted.trim().chars().take(LONGEST) {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn key(code: KeyCode, modifiers: KeyModifiers, kind: KeyEventKind) -> Vec<Input> {
        Input::from_event(Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
    }

    #[test]
    fn clients_differences_are_taken_out() {
        assert_eq!(key(KeyCode::Char('n'), KeyModifiers::NONE, KeyEventKind::Release), []);
        assert_eq!(key(KeyCode::Char('h'), KeyModifiers::CONTROL, KeyEventKind::Press), [Input::Key(Key::Backspace)]);
        assert_eq!(
            key(KeyCode::Char('q'), KeyModifiers::ALT, KeyEventKind::Press),
            [Key::Esc, Key::Char('q')].map(Input::Key)
        );
        assert_eq!(Input::from_event(Event::Paste("a\rb\r\n\x1b".into())), [Input::Paste("a\nb\n?".into())]);
    }
}
