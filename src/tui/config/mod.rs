//! The user's own theme and keys, from a TOML file.

mod keymap;
mod shortcuts;

pub use keymap::Keymap;
pub use shortcuts::Shortcut;

use super::{Background, Theme};
use crate::{
    document::{Diagnosis, Node, Source, Table},
    names::Colour,
    save::{self, Error},
};
use std::path::PathBuf;

/// Names another file. If it is empty, none is read.
const OVERRIDE: &str = "WARTABLE_CONFIG";

pub struct Config {
    pub theme: Theme,
    pub keymap: Keymap,
}

impl Config {
    /// What holds without a file.
    pub fn usual(theme: Theme) -> Self {
        Self { theme, keymap: Keymap::default() }
    }

    /// The user's file, if there is one.
    pub fn file() -> Option<PathBuf> {
        match std::env::var_os(OVERRIDE) {
            Some(chosen) => (!chosen.is_empty()).then(|| chosen.into()),
            None => Self::usual_file().filter(|path| path.exists()),
        }
    }

    pub fn usual_file() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "wartable")?.config_dir().join("config.toml"))
    }

    pub fn of_user(theme: Theme) -> Result<Self, Error> {
        let Some(path) = Self::file() else { return Ok(Self::usual(theme)) };
        Ok(Self::read(&save::read_source(&path)?, theme)?)
    }

    /// `theme` is what the terminal suggests.
    pub fn read(source: &Source, theme: Theme) -> Result<Self, Diagnosis> {
        let read = source.read(|file| {
            let own_theme = file.get("theme").and_then(|node| node.table(|table| Some(read_theme(table, theme))));
            let keymap = file.get("keys").and_then(|node| node.table(|table| Some(Keymap::read(table))));
            Some(Self { theme: own_theme.unwrap_or(theme), keymap: keymap.unwrap_or_default() })
        });
        read.map(|read| read.value)
    }

    /// A commented file that changes nothing.
    pub fn defaults() -> String {
        let Theme { accent, attention, error, .. } = Theme::USUAL;
        format!(
            r##"# wartable's theme and keys. Keep only the lines that you change.

[theme]
# "dark" or "light" allows truer colours. "auto" takes those that read on both, unless $COLORFGBG tells.
background = "auto"
# 256, 16 or 0. "auto" follows $TERM and $NO_COLOR.
colours = "auto"
# true draws with ASCII only, whatever the locale.
ascii = false
# A name such as "teal", a code such as "#8b0000", or the terminal's own number, from 0 to 255.
accent = {accent}
attention = {attention}
error = {error}

# A key is a character, or a letter with Ctrl. A list gives several, and [] none: help still finds it by name.
# Enter, Esc, Tab, the cursor keys, digits and the keys inside a dialog stay as they are.
{}"##,
            Keymap::default().write()
        )
    }
}

fn read_theme(table: &Table, mut theme: Theme) -> Theme {
    let backgrounds = [("auto", theme.background), ("dark", Background::Dark), ("light", Background::Light)];
    if let Some((_, background)) = table.get("background").and_then(|node| node.one_of(&backgrounds, |(name, _)| name))
    {
        theme.background = background;
    }
    if let Some(node) = table.get("colours").or_else(|| table.get("colors")).filter(|node| !node.is_word("auto")) {
        match node.word() {
            Some(count @ ("256" | "16" | "0")) => {
                theme.colour = count != "0";
                theme.sixteen = count == "16";
            }
            Some(_) => node.error("`colours` must be 256, 16, 0 or \"auto\""),
            None => {}
        }
    }
    theme.ascii |= table.flag("ascii").unwrap_or(false);
    let index = |key, usual| table.get(key).and_then(|node| read_colour(&node, theme)).unwrap_or(usual);
    Theme {
        accent: index("accent", theme.accent),
        attention: index("attention", theme.attention),
        error: index("error", theme.error),
        ..theme
    }
}

fn read_colour(node: &Node, theme: Theme) -> Option<u8> {
    if !node.is_text() {
        return node.number(0..=u8::MAX);
    }
    // In quotes, "208" is still the terminal's number, and not a short code.
    let typed = node.text()?.trim();
    let named =
        || typed.parse::<Colour>().map_or_else(|fault| node.refuse(fault), |colour| Some(theme.index_of(colour)));
    typed.parse().ok().or_else(named)
}
