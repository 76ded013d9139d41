//! Real images, for the terminals that show them.

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{ImageFormat, RgbImage};
use ratatui::layout::Rect;
use std::io::{self, Cursor, Write};

/// The most that kitty's protocol takes in one code.
const CHUNK: usize = 4096;
/// Under the text, and under cells with a background of their own.
const KITTY_DEPTH: i32 = i32::MIN / 2 - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Graphics {
    Kitty,
    ITerm2,
}

impl Graphics {
    /// By the terminal's name, since asking it would mean waiting for those that never answer. A multiplexer inherits
    /// such names, but passes no image on.
    pub fn named_by(variable: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let is = |name, values: &[&str]| variable(name).is_some_and(|value| values.contains(&value.as_str()));
        match variable("TERM")?.as_str() {
            _ if ["TMUX", "STY", "ZELLIJ"].iter().any(|name| variable(name).is_some()) => None,
            "xterm-kitty" | "xterm-ghostty" => Some(Self::Kitty),
            "wezterm" => Some(Self::ITerm2),
            "xterm-256color" if is("LC_TERMINAL", &["iTerm2"]) || is("TERM_PROGRAM", &["iTerm.app", "WezTerm"]) => {
                Some(Self::ITerm2)
            }
            _ => None,
        }
    }

    /// Stretches `image` over `cells`. Clearing the screen removes it.
    pub fn show(self, mut image: RgbImage, cells: Rect, out: &mut impl Write) -> io::Result<()> {
        let mut file = Cursor::new(Vec::new());
        if self == Self::Kitty {
            // It takes no JPEG, and fewer shades make a much smaller PNG.
            image.iter_mut().for_each(|part| *part = *part & 0xf0 | 8);
        }
        let format = if self == Self::Kitty { ImageFormat::Png } else { ImageFormat::Jpeg };
        image.write_to(&mut file, format).map_err(io::Error::other)?;
        let (text, Rect { x, y, width, height }) = (STANDARD.encode(file.get_ref()), cells);
        write!(out, "\x1b[{};{}H", y + 1, x + 1)?;
        if self == Self::ITerm2 {
            let size = file.get_ref().len();
            return write!(
                out,
                "\x1b]1337;File=inline=1;size={size};width={width};height={height};preserveAspectRatio=0:{text}\x07"
            );
        }
        let mut keys = format!("a=T,f=100,i=1,c={width},r={height},z={KITTY_DEPTH},C=1,");
        for start in (0..text.len()).step_by(CHUNK) {
            let end = text.len().min(start + CHUNK);
            write!(
                out,
                "\x1b_G{}q=2,m={};{}\x1b\\",
                std::mem::take(&mut keys),
                u8::from(end < text.len()),
                &text[start..end]
            )?;
        }
        Ok(())
    }
}
