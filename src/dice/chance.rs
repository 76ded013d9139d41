//! The odds of a roll, for hints and forecasts.

/// Odds as a fraction, so that they multiply exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chance {
    hits: u64,
    of: u64,
}

impl Chance {
    pub const CERTAIN: Self = Self { hits: 1, of: 1 };

    pub fn d6_at_least(needed: i32) -> Self {
        Self { hits: (7 - needed).clamp(0, 6) as u64, of: 6 }
    }

    /// With a second try after a failure.
    pub fn rerolled(self) -> Self {
        Self { hits: self.of.pow(2) - (self.of - self.hits).pow(2), of: self.of.pow(2) }
    }

    pub fn and(self, other: Self) -> Self {
        Self { hits: self.hits * other.hits, of: self.of * other.of }
    }

    pub fn percent(self) -> u64 {
        (self.hits * 200 + self.of) / (self.of * 2)
    }
}

impl From<Chance> for f64 {
    fn from(chance: Chance) -> Self {
        chance.hits as Self / chance.of as Self
    }
}
