//! The colours of the paper, and of each faction on it.

use crate::names::{Colour, FactionId, Names};

pub const PAPER: Colour = Colour::hex(0xf6eeda);
pub const INK: Colour = Colour::hex(0x33281c);
pub const FAINT_INK: Colour = Colour::hex(0x6b5d48);
pub const RULING: Colour = Colour::hex(0xd9ccab);
pub const WHITE: Colour = Colour::hex(0xffffff);

/// `share` of the way from one colour to the other.
pub fn mix(Colour(from): Colour, Colour(to): Colour, share: f64) -> Colour {
    Colour([0, 1, 2].map(|part| (f64::from(from[part]) * (1.0 - share) + f64::from(to[part]) * share).round() as u8))
}

/// How a faction is shown.
#[derive(Debug, Clone)]
pub struct FactionStyle {
    pub colour: Colour,
    pub tag: String,
    /// The slant of the lines across its land, if its colour could be taken for an earlier faction's.
    pub hatching: Option<u32>,
}

impl FactionStyle {
    /// For legends, where a thing is nobody's.
    pub fn sample() -> Self {
        Self { colour: Colour::hex(0x9a9484), tag: String::new(), hatching: None }
    }

    /// What can be read on its colour.
    pub fn text_colour(&self) -> Colour {
        if self.colour.luminance() > 0.27 { INK } else { WHITE }
    }
}

pub struct FactionStyles(Vec<FactionStyle>);

impl FactionStyles {
    pub fn of(names: &Names) -> Self {
        let mut styles: Vec<FactionStyle> = Vec::new();
        for (faction, colour) in names.factions.iter().zip(names.colours()) {
            let hatched = styles.iter().filter(|other| other.hatching.is_some()).count() as u32;
            let hatching =
                styles.iter().any(|other| colour.could_pass_for(other.colour)).then_some((hatched * 3 + 1) % 4 * 45);
            styles.push(FactionStyle { colour, tag: faction.tag.clone(), hatching });
        }
        Self(styles)
    }
}

impl std::ops::Index<FactionId> for FactionStyles {
    type Output = FactionStyle;

    fn index(&self, faction: FactionId) -> &FactionStyle {
        &self.0[faction.index()]
    }
}
