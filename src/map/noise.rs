//! Chance that depends on the place alone, for terrain and for lines that look drawn by hand.

use crate::dice::Random;
use kurbo::Point;

/// From -1 to 1, and always the same for one square of a grid and one seed.
pub fn white([column, row]: [i64; 2], seed: u64) -> f64 {
    let place = (column as u64).wrapping_mul(0x1_0000_0001) ^ (row as u64).wrapping_mul(0x2545_f491_4f6c_dd1d);
    Random::new(seed ^ place).signed_unit()
}

/// From -1 to 1, with hills about `scale` apart.
pub fn smooth(at: Point, scale: f64, seed: u64) -> f64 {
    let [x, y] = [at.x, at.y].map(|along| along / scale + 0.5);
    let corner = |right, down| white([x.floor() as i64 + right, y.floor() as i64 + down], seed);
    let blend = |from: f64, to: f64, part: f64| from + (to - from) * part * part * (3.0 - 2.0 * part);
    let across = |down| blend(corner(0, down), corner(1, down), x - x.floor());
    blend(across(0), across(1), y - y.floor())
}
