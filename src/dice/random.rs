//! Seeded chance for maps, pictures, forecasts and breaking a bot's ties.
//!
//! A seed must give the same map in every release, which `rand` does not promise of its sampling.

/// The SplitMix64 generator.
pub struct Random(u64);

/// The step between two states.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The generator as it would be after so many words.
    pub fn skip(self, words: usize) -> Self {
        Self(self.0.wrapping_add(STRIDE.wrapping_mul(words as u64)))
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STRIDE);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 to just under `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound.max(1) as u64) as usize
    }

    /// From -1 to 1.
    pub fn signed_unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
