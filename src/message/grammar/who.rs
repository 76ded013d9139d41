//! Who an order is for, as it was written.

use crate::engine::FactionId;
use std::ops::Range;

#[derive(Debug, Clone, Default)]
pub struct Who {
    pub faction: Option<FactionId>,
    pub which: Which,
    /// Words that were taken for a faction's name without being it.
    pub guessed: Option<Range<usize>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Which {
    #[default]
    Unsaid,
    /// "The banner", to be known by where it stands.
    Unnumbered,
    Capital,
    Pieces(Vec<Numbered>),
    All,
    Both,
    Rest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Numbered {
    pub faction: Option<FactionId>,
    pub number: u16,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A number alone, which could be anything.
    Bare,
    /// `B1`, which may be Blue's first, or "banner 1".
    Initial,
    Plain,
}

impl Who {
    /// Whether these words can be nothing but a piece.
    pub fn is_certain(&self) -> bool {
        matches!(&self.which, Which::Pieces(pieces) if pieces[0].style != Style::Bare)
    }

    pub fn is_bare(&self) -> bool {
        matches!(self.which, Which::Pieces(_)) && !self.is_certain()
    }
}
