//! The signs on a drawn map, and the legend of those in view.

use super::Heading;
use crate::{
    engine::{Site, Symbol},
    map::Terrain,
    tui::Theme,
};
use ratatui::{
    style::Style,
    text::{Line, Span},
};
use std::collections::BTreeSet;

/// In the legend's order: what is least obvious and matters most comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Battle,
    Move,
    Seat(&'static str),
    Site(Site),
    Razed,
    Fortified,
    Worth,
    Dot,
    River,
    Bridge,
    FallenBridge,
    Link,
    Mountain,
    Forest,
    Marsh,
    Road,
    Bank,
    Coast,
}

struct Look {
    glyph: char,
    ascii: char,
    colour: Option<u8>,
    meaning: &'static str,
}

impl Sign {
    pub fn of(terrain: Terrain) -> Option<Self> {
        Some(match terrain {
            Terrain::Open => return None,
            Terrain::Forest => Self::Forest,
            Terrain::Road => Self::Road,
            Terrain::River => Self::Bank,
            Terrain::Marsh => Self::Marsh,
            Terrain::Mountain => Self::Mountain,
            Terrain::Coast => Self::Coast,
        })
    }

    fn look(self) -> Look {
        const WATER: Option<u8> = Some(39);
        const BUILT: Option<u8> = Some(172);
        const EARTH: Option<u8> = Some(137);
        let (glyph, ascii, colour, meaning) = match self {
            Self::Battle => ('!', '!', Some(196), "battle"),
            Self::Move => ('→', '>', None, "move"),
            Self::Seat(name) => ('*', '*', None, name),
            Self::Site(site) => (letter(site.symbol), letter(site.symbol), BUILT, site.name),
            Self::Razed => ('░', '/', Some(244), "razed"),
            Self::Fortified => ('#', '#', None, "fortified"),
            Self::Worth => ('$', '$', BUILT, "victory points"),
            Self::Dot => ('•', 'o', None, "fortification"),
            Self::River => ('~', '~', WATER, "river"),
            Self::Bridge => ('=', '=', BUILT, "bridge"),
            Self::FallenBridge => ('x', 'x', BUILT, "fallen bridge"),
            Self::Link => ('·', '.', None, "far border"),
            Self::Mountain => ('▲', '^', EARTH, "mountain"),
            Self::Forest => ('♣', '&', Some(28), "forest"),
            Self::Marsh => ('"', '"', Some(66), "marsh"),
            Self::Road => (':', ':', EARTH, "road"),
            Self::Bank => ('≈', '%', WATER, "river bank"),
            Self::Coast => ('_', '_', WATER, "coast"),
        };
        Look { glyph, ascii, colour, meaning }
    }

    pub fn glyph(self, theme: Theme) -> char {
        let Look { glyph, ascii, .. } = self.look();
        if theme.ascii { ascii } else { glyph }
    }

    pub fn style(self, theme: Theme) -> Style {
        let tint = self.look().colour.map(|index| theme.tint(index)).unwrap_or_default();
        match self {
            Self::Battle => tint.bold().reversed(),
            Self::Site(_) | Self::Bridge | Self::FallenBridge => tint.bold(),
            _ => tint,
        }
    }

    pub fn span(self, theme: Theme) -> Span<'static> {
        Span::styled(self.glyph(theme).to_string(), self.style(theme))
    }
}

/// In lower case, since factions' tags are capitals.
fn letter(symbol: Symbol) -> char {
    match symbol {
        Symbol::Stones => 'o',
        Symbol::Tower => 't',
        Symbol::Town => 'c',
        Symbol::Fort => 'f',
        Symbol::Mine => 'm',
        Symbol::Factory => 'w',
        Symbol::Power => 'e',
        Symbol::Shield => 's',
        Symbol::Port => 'p',
        Symbol::Spire => 'h',
        Symbol::Trenches => 'l',
        Symbol::FlyingCastle => '@',
        Symbol::Notice => '?',
    }
}

pub fn arrow(heading: Heading, theme: Theme) -> char {
    let (glyph, ascii) = match heading {
        Heading::Up => ('↑', '^'),
        Heading::Down => ('↓', 'v'),
        Heading::Left => ('←', '<'),
        Heading::Right => ('→', '>'),
    };
    if theme.ascii { ascii } else { glyph }
}

/// A piece of line as the terminal can show it.
pub fn line(glyph: char, theme: Theme) -> char {
    match glyph {
        _ if !theme.ascii || glyph.is_ascii() => glyph,
        '─' => '-',
        '│' => '|',
        '╭' | '╮' => '.',
        '╰' | '╯' => '\'',
        _ => '+',
    }
}

#[derive(Default)]
pub struct Legend(pub BTreeSet<Sign>);

impl Legend {
    /// As many entries as fit in `rows` lines.
    pub fn lines(&self, width: usize, rows: usize, theme: Theme) -> Vec<Line<'static>> {
        let mut lines: Vec<Line> = Vec::new();
        for sign in &self.0 {
            let entry = Line::from(vec![
                Span::raw(" "),
                sign.span(theme),
                Span::styled(format!(" {} ", sign.look().meaning), theme.quiet()),
            ]);
            let may_add_row = lines.len() < rows && entry.width() <= width;
            match lines.iter_mut().find(|line| line.width() + entry.width() <= width) {
                Some(line) => line.spans.extend(entry.spans),
                None => lines.extend(may_add_row.then_some(entry)),
            }
        }
        lines
    }
}
