//! Makes straight outlines look drawn by hand.
//!
//! The whole plane is bent, and gently enough never to fold. So a shared side stays shared, and a gap stays a gap.

use super::Side;
use crate::map::layout::Xy;
use itertools::Itertools;

/// The length of each wave that bends the plane, and its height.
const WAVES: [(f64, f64); 3] = [(1.2, 0.13), (0.42, 0.045), (0.16, 0.014)];
const SPACING: f64 = 0.06;
/// The deepest that the sea bites into a shore, as a share of the way to the region's centre.
const EROSION: f64 = 0.2;

/// A number from 0 to 1 that looks random, and is always the same for one square and one `salt`.
pub fn jitter([x, y]: [i64; 2], salt: u64) -> f64 {
    let stir = |hash: u64, word: u64| {
        let hash = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash ^ (hash >> 29)
    };
    ([x as u64, y as u64, salt, 0].into_iter().fold(1, stir) >> 40) as f64 / f64::from(1 << 24)
}

/// From 0 to 1, rising and falling smoothly over about `wavelength`.
fn noise(at: Xy, wavelength: f64, salt: u64) -> f64 {
    let [x, y] = at.cell(wavelength);
    let [right, down] = [at.x / wavelength - x as f64, at.y / wavelength - y as f64].map(|t| t * t * (3.0 - 2.0 * t));
    let row = |y| jitter([x, y], salt) * (1.0 - right) + jitter([x + 1, y], salt) * right;
    row(y) * (1.0 - down) + row(y + 1) * down
}

fn bent(at: Xy) -> Xy {
    let bend = |at: Xy, &(wavelength, height): &(f64, f64)| {
        let x = at.x + (noise(at, wavelength, 1) - 0.5) * 2.0 * height;
        Xy::new(x, at.y + (noise(Xy::new(x, at.y), wavelength, 2) - 0.5) * 2.0 * height)
    };
    WAVES.iter().fold(at, bend)
}

/// The same line with its corners cut and its ends kept.
fn rounded(line: &[Xy]) -> Vec<Xy> {
    let cuts = line.iter().tuple_windows().flat_map(|(from, &to)| [from.part_way(to, 0.25), from.part_way(to, 0.75)]);
    let inner = cuts.skip(1).take((2 * line.len()).saturating_sub(4));
    line.first().copied().into_iter().chain(inner).chain(line.last().copied()).collect()
}

/// The same line with its corners cut so many times over.
pub fn smoothed(line: &[Xy], times: usize) -> Vec<Xy> {
    (0..times).fold(line.to_vec(), |line, _| rounded(&line))
}

/// The same line with points about `spacing` apart, or farther along a very long stretch.
pub fn subdivided(line: &[Xy], spacing: f64) -> Vec<Xy> {
    let between = |(&from, &to): (&Xy, &Xy)| {
        let pieces = (from.distance(to) / spacing).round().clamp(1.0, 100.0);
        (0..pieces as u32).map(move |piece| from.part_way(to, f64::from(piece) / pieces))
    };
    line.iter().tuple_windows().flat_map(between).chain(line.last().copied()).collect()
}

pub fn roughen(sides: &mut [Side], centre: Xy) {
    for Side { across, line } in sides {
        *line = subdivided(&rounded(line), SPACING);
        if across.is_none() {
            let last = line.len() - 1;
            for (index, at) in line.iter_mut().enumerate().take(last).skip(1) {
                let away_from_ends = (index.min(last - index) as f64 / 3.0).min(1.0);
                *at = at.part_way(centre, noise(*at, 0.15, 3).powi(2) * EROSION * away_from_ends);
            }
        }
        line.iter_mut().for_each(|at| *at = bent(*at));
    }
}
