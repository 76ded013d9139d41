//! A bot's random numbers. They have nothing to do with the campaign's dice.

use crate::dice::Random;

/// The same seed always gives the same number for a topic.
#[derive(Debug, Clone, Copy)]
pub struct TieBreaker(pub(crate) u64);

impl TieBreaker {
    /// A separate sequence for one topic.
    pub fn about(self, topic: usize) -> Self {
        Self(Random::new(self.0).skip(topic).word())
    }

    /// From 0 to below 1.
    pub fn fraction(self, topic: usize) -> f64 {
        f64::from((self.about(topic).0 >> 32) as u32) / (f64::from(u32::MAX) + 1.0)
    }
}
