//! A bot's whims. They have nothing to do with the campaign's dice.

use crate::dice::Random;

/// The same seed always has the same whim about a matter.
#[derive(Debug, Clone, Copy)]
pub struct TieBreaker(pub(crate) u64);

impl TieBreaker {
    /// TieBreaker of their own for one matter.
    pub fn about(self, matter: usize) -> Self {
        Self(Random::new(self.0).skip(matter).word())
    }

    /// From 0 to below 1.
    pub fn whim(self, matter: usize) -> f64 {
        f64::from((self.about(matter).0 >> 32) as u32) / (f64::from(u32::MAX) + 1.0)
    }
}
