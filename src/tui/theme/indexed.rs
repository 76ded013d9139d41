//! The terminal's numbered colours, and which of them stand for the factions' own.

use super::{Background, Theme};
use crate::names::{Colour, Faction, Names};
use std::{cell::RefCell, ops::RangeInclusive, sync::Arc};

/// The usual look of the first 16, which every terminal changes a little.
const BASIC: [u32; 16] = [
    0x000000, 0xcd3131, 0x0dbc79, 0xc4a000, 0x1c2f9b, 0x9b3fbc, 0x11a8cd, 0xd0d0d0, 0x707070, 0xff6a30, 0x7ad130,
    0xf5f543, 0x2472c8, 0xe070c0, 0x60e0e8, 0xffffff,
];
/// For these the nearest index has another hue, so that red would look orange.
const TRUER: [(&str, u8); 4] = [("red", 160), ("blue", 32), ("orange", 208), ("navy", 61)];
/// A fill is neither so dark nor so light that it is lost on a background.
const FILLS: RangeInclusive<f64> = 0.04..=0.8;

/// A faction's colour as the terminal shows it.
#[derive(Clone, Copy)]
pub struct Swatch {
    pub text: u8,
    pub fill: u8,
}

pub fn colour_of(index: u8) -> Colour {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index {
        0..16 => Colour::hex(BASIC[usize::from(index)]),
        16..232 => Colour([36, 6, 1].map(|stride| level((index - 16) / stride % 6))),
        _ => Colour([8 + 10 * (index - 232); 3]),
    }
}

fn aim(colour: Colour) -> Colour {
    TRUER.iter().find(|(name, _)| Colour::named(name) == Some(colour)).map_or(colour, |&(_, index)| colour_of(index))
}

fn nearest(colour: Colour, among: impl Iterator<Item = u8>) -> Option<u8> {
    among.min_by_key(|&index| colour.distance(colour_of(index)))
}

impl Background {
    /// How light a text may be, for a contrast of three to one.
    fn readable(self) -> RangeInclusive<f64> {
        match self {
            Self::Any => 0.12..=0.3,
            Self::Dark => 0.14..=1.0,
            Self::Light => 0.0..=0.3,
        }
    }

    /// Those of the first 16 that terminals keep readable.
    fn basic(self) -> &'static [u8] {
        match self {
            Self::Any => &[1, 2, 3, 5, 6, 8, 9, 12, 13],
            Self::Dark => &[1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14],
            Self::Light => &[1, 2, 3, 4, 5, 6, 8, 9, 12, 13],
        }
    }
}

impl Theme {
    fn indices(self, lightness: RangeInclusive<f64>) -> Vec<u8> {
        if self.sixteen {
            return self.background.basic().to_vec();
        }
        (16..=u8::MAX).filter(|&index| lightness.contains(&colour_of(index).luminance())).collect()
    }

    /// The nearest that reads as text.
    pub fn index_of(self, colour: Colour) -> u8 {
        nearest(aim(colour), self.indices(self.background.readable()).into_iter()).unwrap_or_default()
    }

    /// The nearest of the first 16. On the terminal's own background, it must be readable too.
    pub(super) fn basic(self, index: u8, is_filled: bool) -> u8 {
        let among = (0..16).filter(|index| is_filled || self.background.basic().contains(index));
        nearest(colour_of(index), among).unwrap_or(index)
    }

    /// A map asks for every cell, so the last answer is kept.
    pub(super) fn swatch(self, names: &Names, faction: usize) -> Swatch {
        type Known = (Arc<Vec<Faction>>, Theme, Vec<Swatch>);
        thread_local!(static LAST: RefCell<Option<Known>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|(factions, theme, _)| !Arc::ptr_eq(factions, &names.factions) || *theme != self);
            let (.., swatches) = last.get_or_insert_with(|| (names.factions.clone(), self, self.swatches(names)));
            swatches[faction]
        })
    }

    fn swatches(self, names: &Names) -> Vec<Swatch> {
        let colours = names.colours();
        let texts = share_out(&colours, &self.indices(self.background.readable()));
        let fills = share_out(&colours, &self.indices(FILLS));
        texts.into_iter().zip(fills).map(|(text, fill)| Swatch { text, fill }).collect()
    }
}

/// Each in turn takes the nearest that is free, so a newcomer changes nobody's. They repeat only when all are taken.
fn share_out(colours: &[Colour], indices: &[u8]) -> Vec<u8> {
    let mut free = Vec::new();
    let take = |&colour: &Colour| {
        if free.is_empty() {
            free = indices.to_vec();
        }
        let index = nearest(aim(colour), free.iter().copied()).unwrap_or_default();
        free.retain(|&other| other != index);
        index
    };
    colours.iter().map(take).collect()
}
