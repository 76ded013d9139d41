//! A bot's whims. They have nothing to do with the campaign's dice.

/// The same luck always has the same whim about a matter.
#[derive(Debug, Clone, Copy)]
pub struct Luck(u64);

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Luck of its own for one matter, by SplitMix64's mixing.
    pub fn about(self, matter: usize) -> Self {
        let word = self.0.wrapping_add((matter as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(word ^ word >> 31)
    }

    /// From 0 to below 1.
    pub fn whim(self, matter: usize) -> f64 {
        f64::from((self.about(matter).0 >> 32) as u32) / (f64::from(u32::MAX) + 1.0)
    }
}
