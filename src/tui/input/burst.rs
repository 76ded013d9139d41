//! Keys that arrive together: quick typing, or text from a terminal that does not mark its pastes.

use super::Key;
use itertools::Itertools;

/// The most keys that pass as quick typing, without cursor keys and repeats.
const MOST_TYPED: usize = 16;

/// Keys that arrived together, and look like text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Burst {
    pub(super) keys: Vec<Key>,
    /// How many were already handled as cursor keys.
    pub(super) pressed: usize,
}

impl Burst {
    /// Says that a burst was typed.
    pub const REPLAY: Key = Key::Char('K');

    pub fn text(&self) -> String {
        self.keys.iter().filter_map(|key| key.as_char()).collect()
    }

    pub fn unpressed(&self) -> &[Key] {
        &self.keys[self.pressed..]
    }

    /// Whether no key follows an Enter.
    pub fn is_one_line(&self) -> bool {
        !self.keys.iter().rev().skip(1).contains(&Key::Enter)
    }

    /// Whether it is more than a few commands such as `n`, `m41` or `mc3`, with or without Enter.
    pub(super) fn is_text(&self) -> bool {
        self.keys.iter().filter(|&&key| !moves_cursor(key)).dedup().nth(MOST_TYPED).is_some()
            || !self.text().split('\n').all(is_command)
    }
}

/// These letters are bound to nothing else, so pressing one is harmless even if text follows.
pub(super) fn moves_cursor(key: Key) -> bool {
    matches!(key, Key::Char('j' | 'k'))
}

/// One key repeated; or panes, cursor keys or a number, then one letter, then a section's id.
fn is_command(line: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let rest = line.trim_start_matches(['\t', 'j', 'k']).trim_start_matches(|c| is_digit(c) || c == 'j' || c == 'k');
    if rest.chars().all_equal() {
        return true;
    }
    let letters = rest.trim_end_matches(is_digit);
    letters.len() < rest.len() && letters.len() <= 2 && letters.chars().all(is_letter)
}
