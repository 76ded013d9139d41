//! Styles by role. Colour never carries meaning alone: a selection has its mark, a faction its tag.

mod indexed;

pub use indexed::colour_of;

use crate::names::{FactionId, Names};
use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
};

/// Unlike the first 16, these are the same in every terminal.
pub const BLACK: u8 = 16;
pub const WHITE: u8 = 231;

/// What the text must be readable on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Background {
    Any,
    Dark,
    Light,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
    /// The terminal has only the first 16 colours.
    pub sixteen: bool,
    pub background: Background,
    /// Of keys, and the pane that has the focus.
    pub accent: u8,
    pub attention: u8,
    pub error: u8,
}

impl Theme {
    pub const USUAL: Self = Self {
        colour: true,
        ascii: false,
        sixteen: false,
        background: Background::Any,
        accent: 6,
        attention: 172,
        error: 1,
    };

    pub fn from_environment(ascii: bool) -> Self {
        let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default().to_lowercase();
        let unicode = locale.contains("utf-8") || locale.contains("utf8");
        let term = set("TERM").unwrap_or_default();
        let sixteen = ["linux", "vt1", "vt2", "ansi", "cons"].iter().any(|start| term.starts_with(start))
            || ["-color", "-16color"].iter().any(|end| term.ends_with(end));
        // Some terminals give their text's and background's colours, as in "15;0".
        let background = match set("COLORFGBG").and_then(|pair| pair.rsplit(';').next()?.parse::<u8>().ok()) {
            Some(0) => Background::Dark,
            Some(7 | 15) => Background::Light,
            _ => Background::Any,
        };
        Self { colour: set("NO_COLOR").is_none(), ascii: ascii || !unicode, sixteen, background, ..Self::USUAL }
    }

    /// An indexed colour, unless colours are off.
    pub fn tint(self, index: u8) -> Style {
        if self.colour { Style::new().fg(Color::Indexed(index)) } else { Style::new() }
    }

    pub fn selected(self, focused: bool) -> Style {
        if focused { Style::new().reversed() } else { Style::new().bold() }
    }

    pub fn heading(self) -> Style {
        Style::new().bold()
    }

    pub fn quiet(self) -> Style {
        Style::new().dim()
    }

    pub fn key(self) -> Style {
        self.tint(self.accent).bold()
    }

    pub fn attention(self) -> Style {
        self.tint(self.attention)
    }

    pub fn error(self) -> Style {
        self.tint(self.error).bold()
    }

    /// A faction's colour as text.
    pub fn faction(self, names: &Names, faction: FactionId) -> Style {
        self.tint(self.swatch(names, faction.index()).text)
    }

    /// A faction's colour as a background, with a text that reads on it. Plain if colours are off.
    pub fn fill(self, names: &Names, faction: FactionId) -> Style {
        let fill = self.swatch(names, faction.index()).fill;
        let text = if colour_of(fill).luminance() > 0.18 { BLACK } else { WHITE };
        if self.colour { self.tint(text).bg(Color::Indexed(fill)) } else { Style::new() }
    }

    /// Replaces what the terminal cannot show, users' names included, in the finished frame.
    pub fn finish(self, buffer: &mut Buffer) {
        if self.sixteen {
            for cell in &mut buffer.content {
                let is_filled = cell.bg != Color::Reset;
                for colour in [&mut cell.fg, &mut cell.bg] {
                    if let Color::Indexed(index @ 16..) = colour {
                        *index = self.basic(*index, is_filled);
                    }
                }
            }
        }
        for cell in buffer.content.iter_mut().filter(|cell| self.ascii && !cell.symbol().is_ascii()) {
            let plain = match cell.symbol() {
                "─" => '-',
                "━" => '=',
                "│" | "┃" => '|',
                "╭" | "╮" | "╰" | "╯" | "┏" | "┓" | "┗" | "┛" => '+',
                "·" => '-',
                other => deunicode::deunicode(other).chars().find(char::is_ascii_graphic).unwrap_or('?'),
            };
            cell.set_char(plain);
        }
    }
}
