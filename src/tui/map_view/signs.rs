//! The signs on a drawn map, and the legend of those in view.

use super::{
    Heading,
    inks::{self, Inks},
};
use crate::{
    engine::{Site, Symbol},
    map::Terrain,
    tui::Theme,
};
use kurbo::Vec2;
use ratatui::{
    style::Style,
    text::{Line, Span},
};
use std::{collections::BTreeSet, f64::consts::TAU};

/// In the legend's order: what is least obvious and matters most comes first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Battle,
    Move,
    Seat(&'static str),
    Site(Site),
    Razed,
    Fortified,
    Dot,
    River,
    Bridge,
    FallenBridge,
    Link,
    Barrier,
    Mountain,
    Forest,
    Marsh,
    Road,
    Bank,
    Coast,
}

struct Look<'a> {
    glyph: char,
    ascii: char,
    colour: Option<u8>,
    meaning: &'a str,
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

    fn look(&self) -> Look<'_> {
        const WATER: Option<u8> = Some(inks::WATER);
        const BUILT: Option<u8> = Some(inks::BUILT);
        const EARTH: Option<u8> = Some(137);
        let (glyph, ascii, colour, meaning) = match self {
            Self::Battle => ('×', 'X', Some(inks::ALARM), "battle"),
            Self::Move => ('→', '>', None, "move"),
            Self::Seat(name) => ('*', '*', None, *name),
            Self::Site(Site { symbol: Symbol::Notice, name }) => ('§', letter(Symbol::Notice), BUILT, &**name),
            Self::Site(site) => (letter(site.symbol), letter(site.symbol), BUILT, &*site.name),
            Self::Razed => ('░', '/', Some(244), "razed"),
            Self::Fortified => ('#', '#', None, "fortified"),
            Self::Dot => ('•', 'o', None, "fortification"),
            Self::River => ('~', '~', WATER, "river"),
            Self::Bridge => ('=', '=', BUILT, "bridge"),
            Self::FallenBridge => ('≠', 'x', BUILT, "fallen bridge"),
            Self::Link => ('·', '.', None, "far border"),
            Self::Barrier => ('╲', '\\', Some(inks::BARRIER), "no way across"),
            Self::Mountain => ('▲', '^', EARTH, "mountain"),
            Self::Forest => ('♣', '&', Some(28), "forest"),
            Self::Marsh => ('"', '"', Some(66), "marsh"),
            Self::Road => (':', ':', EARTH, "road"),
            Self::Bank => ('≈', '%', WATER, "river bank"),
            Self::Coast => ('_', '_', WATER, "coast"),
        };
        Look { glyph, ascii, colour, meaning }
    }

    pub fn glyph(&self, inks: &Inks) -> char {
        match self {
            Self::River | Self::Barrier if inks.filled => '▄',
            _ if inks.theme.ascii => self.look().ascii,
            _ => self.look().glyph,
        }
    }

    pub fn style(&self, inks: &Inks) -> Style {
        let Some(colour) = self.look().colour else { return Style::new() };
        match self {
            Self::Battle => inks.alarm(),
            Self::Bridge | Self::FallenBridge if inks.filled => inks.badge(colour),
            Self::River | Self::Barrier | Self::Razed => inks.theme.tint(colour),
            // Its colour might not show on an owner's.
            _ if inks.filled => Style::new(),
            Self::Site(_) | Self::Bridge | Self::FallenBridge => inks.theme.tint(colour).bold(),
            _ => inks.theme.tint(colour),
        }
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
        Symbol::Notice => 'r',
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

/// The arrow that is nearest to a direction.
pub fn pointer(way: Vec2, theme: Theme) -> char {
    let arrows: &[char] =
        if theme.ascii { &['>', 'v', '<', '^'] } else { &['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'] };
    let turns = way.atan2().rem_euclid(TAU) / TAU;
    arrows[(turns * arrows.len() as f64).round() as usize % arrows.len()]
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
    pub fn lines(&self, width: usize, rows: usize, inks: &Inks) -> Vec<Line<'static>> {
        let mut lines: Vec<Line> = Vec::new();
        for sign in &self.0 {
            let entry = Line::from(vec![
                Span::raw(" "),
                Span::styled(sign.glyph(inks).to_string(), sign.style(inks)),
                Span::styled(format!(" {} ", sign.look().meaning), inks.theme.quiet()),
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
