//! Styles by role. Colour never carries meaning alone: a selection has its mark, a faction its tag.

use crate::names::{FactionId, Names};
use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
};

const RED: u8 = 1;
const CYAN: u8 = 6;
const AMBER: u8 = 172;

/// Indexed colours that read on dark and light backgrounds, for factions that are named after one or not.
const PALETTE: [(&str, u8); 10] = [
    ("red", 167),
    ("blue", 33),
    ("green", 35),
    ("yellow", 178),
    ("purple", 135),
    ("teal", 37),
    ("orange", 208),
    ("pink", 205),
    ("brown", 137),
    ("grey", 245),
];

#[derive(Debug, Clone, Copy)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
}

impl Theme {
    pub fn from_environment(ascii: bool) -> Self {
        let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default().to_lowercase();
        let unicode = cfg!(windows) || locale.contains("utf-8") || locale.contains("utf8");
        Self { colour: set("NO_COLOR").is_none(), ascii: ascii || !unicode }
    }

    /// An indexed colour, unless colours are off.
    pub fn tint(self, index: u8) -> Style {
        if self.colour { Style::new().fg(Color::Indexed(index)) } else { Style::new() }
    }

    pub fn selected(self, focused: bool) -> Style {
        if focused { Style::new().reversed() } else { Style::new().bold() }
    }

    pub fn border(self, focused: bool) -> Style {
        if focused { self.tint(CYAN).bold() } else { Style::new() }
    }

    pub fn heading(self) -> Style {
        Style::new().bold()
    }

    pub fn quiet(self) -> Style {
        Style::new().dim()
    }

    pub fn key(self) -> Style {
        self.tint(CYAN).bold()
    }

    pub fn attention(self) -> Style {
        self.tint(AMBER)
    }

    pub fn error(self) -> Style {
        self.tint(RED).bold()
    }

    pub fn faction(self, names: &Names, faction: FactionId) -> Style {
        let named = PALETTE.iter().find(|(colour, _)| names.faction(faction).id.split('-').any(|word| word == *colour));
        self.tint(named.unwrap_or(&PALETTE[faction.index() % PALETTE.len()]).1)
    }

    /// Replaces what an ASCII terminal cannot show, users' names included, in the finished frame.
    pub fn finish(self, buffer: &mut Buffer) {
        for cell in buffer.content.iter_mut().filter(|cell| self.ascii && !cell.symbol().is_ascii()) {
            let plain = match cell.symbol() {
                "─" => '-',
                "━" => '=',
                "│" | "┃" => '|',
                "┌" | "┐" | "└" | "┘" | "┏" | "┓" | "┗" | "┛" => '+',
                "·" => '-',
                other => deunicode::deunicode(other).chars().find(char::is_ascii_graphic).unwrap_or('?'),
            };
            cell.set_char(plain);
        }
    }
}
