//! Axial hex coordinates, with a corner at the top.

/// Clockwise, so that a D6 names one and the opposite is three on.
pub const DIRECTIONS: [&str; 6] = ["NE", "E", "SE", "SW", "W", "NW"];
const STEPS: [[i32; 2]; 6] = [[1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1]];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hex(pub [i32; 2]);

impl Hex {
    /// The next hex in a direction, which counts on round the six.
    pub fn towards(self, direction: usize) -> Self {
        let ([q, r], [dq, dr]) = (self.0, STEPS[direction % STEPS.len()]);
        Self([q + dq, r + dr])
    }
}
