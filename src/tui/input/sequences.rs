//! The escape sequences that terminals send for keys and around pastes.

use super::Key;

pub const ESC: u8 = 0x1b;
pub const PASTE_END: &[u8] = b"\x1b[201~";
/// More bytes than any key has.
const LONGEST: usize = 32;

pub enum Sequence {
    Unfinished,
    Key(Key),
    PasteStart,
    PasteEnd,
    /// Whole, but of no use here.
    Unknown,
    /// Its last byte cannot belong to it.
    Broken,
}

/// Reads the bytes that have followed an Esc so far.
pub fn read(bytes: &[u8]) -> Sequence {
    let key = |key: Option<Key>| key.map_or(Sequence::Unknown, Sequence::Key);
    match bytes {
        _ if bytes.len() > LONGEST => Sequence::Broken,
        [] | b"O" | b"[" | b"[[" => Sequence::Unfinished,
        b"[200~" => Sequence::PasteStart,
        b"[201~" => Sequence::PasteEnd,
        // The Linux console's F1 to F5.
        [b'[', b'[', last @ b'A'..=b'E'] => key((*last == b'A').then_some(Key::F1)),
        b"OM" => Sequence::Key(Key::Enter),
        [b'O', last @ (b'A'..=b'H' | b'P'..=b'S')] => key(by_letter(*last)),
        [b'[', parameters @ .., b'~'] => key(parameters.split(|&byte| byte == b';').next().and_then(by_number)),
        [b'[', .., last @ b'@'..=b'}'] => key(by_letter(*last)),
        [b'[', .., b' '..=b'?'] => Sequence::Unfinished,
        _ => Sequence::Broken,
    }
}

fn by_letter(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'F' => Key::End,
        b'H' => Key::Home,
        b'P' => Key::F1,
        b'Z' => Key::BackTab,
        _ => return None,
    })
}

fn by_number(number: &[u8]) -> Option<Key> {
    Some(match number {
        b"1" | b"7" => Key::Home,
        b"3" => Key::Delete,
        b"4" | b"8" => Key::End,
        b"5" => Key::PageUp,
        b"6" => Key::PageDown,
        b"11" => Key::F1,
        _ => return None,
    })
}

/// The key that sends one character.
pub fn plain(c: char) -> Option<Key> {
    Some(match c {
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x08' | '\x7f' => Key::Backspace,
        '\x01'..='\x1a' => Key::Ctrl(char::from(c as u8 - 1 + b'a')),
        _ if c.is_control() => return None,
        _ => Key::Char(c),
    })
}
