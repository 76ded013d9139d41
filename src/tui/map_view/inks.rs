//! The map's colours. With 256 of them and block characters, land is filled; otherwise it is outlined.

use crate::{
    names::{FactionId, Names},
    tui::{
        Theme,
        theme::{BLACK, Background, WHITE, colour_of},
    },
};
use ratatui::style::{Color, Style};

/// Indexed colours. Filled land has both its ink and its ground set, so it reads on any background.
const DARK_LAND: u8 = 238;
const PALE_LAND: u8 = 253;
const DARK_LETTERS: u8 = 236;
const PALE_LETTERS: u8 = 253;
pub const BARRIER: u8 = 97;
pub const WATER: u8 = 39;
pub const BUILT: u8 = 214;
pub const ALARM: u8 = 196;
const CHOICE: u8 = 226;

pub struct Inks<'a> {
    pub theme: Theme,
    pub filled: bool,
    names: &'a Names,
    /// Nobody's, and then each faction's.
    lands: Vec<u8>,
}

impl<'a> Inks<'a> {
    pub fn new(theme: Theme, names: &'a Names) -> Self {
        let pale = theme.background == Background::Light;
        let mut lands = vec![if pale { PALE_LAND } else { DARK_LAND }];
        for faction in names.faction_ids() {
            let Some(Color::Indexed(own)) = theme.fill(names, faction).bg else { break };
            // Land is muted, so that pieces stand out on it, unless that would make two factions alike.
            lands.push(muted(own, pale).filter(|land| !lands.contains(land)).unwrap_or(own));
        }
        Self { theme, filled: theme.colour && !theme.ascii && !theme.sixteen, names, lands }
    }

    pub fn faction(&self, faction: FactionId) -> Style {
        self.theme.faction(self.names, faction)
    }

    /// The terminal's own background, where the map is only outlined.
    pub fn land(&self, owner: Option<FactionId>) -> Color {
        if self.filled { Color::Indexed(self.lands[owner.map_or(0, |owner| owner.index() + 1)]) } else { Color::Reset }
    }

    /// For what is written on an owner's land.
    pub fn lettering(&self, owner: Option<FactionId>) -> Style {
        match self.land(owner) {
            Color::Indexed(land) => self.theme.tint(if is_pale(land) { DARK_LETTERS } else { PALE_LETTERS }),
            _ => owner.map(|owner| self.faction(owner)).unwrap_or_default(),
        }
    }

    /// Bold letters on a patch of this colour.
    pub fn badge(&self, colour: u8) -> Style {
        match self.filled {
            true => self.theme.tint(if is_pale(colour) { BLACK } else { WHITE }).bg(Color::Indexed(colour)).bold(),
            false => self.theme.tint(colour).bold().reversed(),
        }
    }

    /// No faction's counter looks like it.
    pub fn alarm(&self) -> Style {
        if self.filled { self.theme.tint(ALARM).bg(Color::Indexed(WHITE)).bold() } else { self.badge(ALARM) }
    }

    /// For a faction's pieces and moves.
    pub fn counter(&self, faction: FactionId) -> Style {
        if self.filled { self.theme.fill(self.names, faction).bold() } else { self.faction(faction).bold().reversed() }
    }

    pub fn selection(&self, focused: bool) -> Style {
        match self.theme.background {
            _ if !self.filled => self.theme.selected(focused),
            Background::Light => self.badge(BLACK),
            Background::Dark | Background::Any => self.badge(WHITE),
        }
    }

    pub fn choice(&self) -> Style {
        if self.filled { self.badge(CHOICE) } else { self.theme.attention().bold() }
    }
}

/// The same hue among the darkest or the palest of the 6x6x6 colours. `None` for a grey.
fn muted(colour: u8, pale: bool) -> Option<u8> {
    let cube = colour.checked_sub(16).filter(|&cube| cube < 216)?;
    let levels = [cube / 36, cube / 6 % 6, cube % 6];
    let most = levels.into_iter().max().filter(|&most| levels != [most; 3])?;
    let hue = levels.map(|level| (4 * level + most - 1) / (2 * most) + if pale { 3 } else { 0 });
    let index = |[red, green, blue]: [u8; 3]| 16 + 36 * red + 6 * green + blue;
    // Greens and yellows look much lighter than the rest.
    let too_light = colour_of(index(hue)).luminance() > if pale { 0.88 } else { 0.15 };
    Some(index(hue.map(|level| level.saturating_sub(too_light.into()))))
}

/// Whether dark letters read better on it than pale ones.
fn is_pale(colour: u8) -> bool {
    colour_of(colour).luminance() > 0.25
}
