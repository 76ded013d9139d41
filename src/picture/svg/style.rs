//! How lines are drawn and text is lettered.

use super::path::Px;
use crate::{
    names::Colour,
    picture::{font::Face, palette::INK},
};
use std::fmt::{self, Display};

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    colour: Colour,
    width: f64,
    dashes: Option<[f64; 2]>,
}

impl Pen {
    pub const fn new(colour: Colour, width: f64) -> Self {
        Self { colour, width, dashes: None }
    }

    pub const fn dashed(self, dash: f64, gap: f64) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

impl Display for Pen {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, r#"stroke="{}" stroke-width="{}""#, self.colour, Px(self.width))?;
        self.dashes.map_or(Ok(()), |[dash, gap]| write!(formatter, r#" stroke-dasharray="{} {}""#, Px(dash), Px(gap)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How text is lettered.
#[derive(Clone, Copy)]
pub struct TextStyle {
    pub face: Face,
    pub size: f64,
    pub colour: Colour,
    pub anchor: Anchor,
    /// A rim of this colour keeps it readable over lines.
    pub halo: Option<Colour>,
}

impl TextStyle {
    pub const fn new(face: Face, size: f64) -> Self {
        Self { face, size, colour: INK, anchor: Anchor::Start, halo: None }
    }

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// From the middle of a capital down to the line that it stands on.
    pub fn to_baseline(self) -> f64 {
        self.size * 0.36
    }

    pub fn width(self, text: &str) -> f64 {
        self.face.width(text) * self.size
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.into();
        }
        let mut kept = text.to_owned();
        while self.width(&kept) + self.width("…") > room && kept.pop().is_some() {}
        format!("{}…", kept.trim_end())
    }
}
