//! Axial hex coordinates, with a corner at the top.

/// Clockwise, so that a D6 names one and the opposite is three on.
pub const DIRECTIONS: [&str; 6] = ["NE", "E", "SE", "SW", "W", "NW"];
const STEPS: [[i32; 2]; 6] = [[1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1]];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hex(pub [i32; 2]);

impl Hex {
    /// What each coordinate may be.
    pub const REACH: std::ops::RangeInclusive<i32> = -(super::MOST_SECTIONS as i32)..=super::MOST_SECTIONS as i32;

    pub fn around(self) -> [Self; 6] {
        std::array::from_fn(|direction| self.towards(direction))
    }

    pub fn touches(self, other: Self) -> bool {
        self.around().contains(&other)
    }

    /// Where it lies, x to the right and y down, with 1 between neighbours.
    pub fn middle(self) -> kurbo::Point {
        let [q, r] = self.0.map(f64::from);
        kurbo::Point::new(q + r / 2.0, r * 3_f64.sqrt() / 2.0)
    }

    /// The next hex in a direction, which counts on round the six.
    pub fn towards(self, direction: usize) -> Self {
        let ([q, r], [dq, dr]) = (self.0, STEPS[direction % STEPS.len()]);
        Self([q + dq, r + dr])
    }
}
