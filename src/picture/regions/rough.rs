//! Makes straight outlines look drawn by hand.
//!
//! The whole plane is bent, and gently enough never to fold. So a shared side stays shared, and a gap stays a gap.

use super::Side;
use crate::map::noise;
use itertools::Itertools;
use kurbo::Point;

/// The length of each wave that bends the plane, and its height.
const WAVES: [(f64, f64); 3] = [(1.2, 0.13), (0.42, 0.045), (0.16, 0.014)];
const SPACING: f64 = 0.06;
/// The deepest that the sea bites into a shore, as a share of the way to the region's centre.
const EROSION: f64 = 0.2;
/// Farther from the centre it bites less, or a long arm would be frayed.
const LONG_ARM: f64 = 1.2;

fn bent(at: Point) -> Point {
    let bend = |at: Point, &(wavelength, height): &(f64, f64)| {
        let x = at.x + noise::smooth(at, wavelength, 1) * height;
        Point::new(x, at.y + noise::smooth(Point::new(x, at.y), wavelength, 2) * height)
    };
    WAVES.iter().fold(at, bend)
}

/// The same line with its corners cut and its ends kept.
fn rounded(line: &[Point]) -> Vec<Point> {
    let cuts = line.iter().tuple_windows().flat_map(|(from, &to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]);
    let inner = cuts.skip(1).take((2 * line.len()).saturating_sub(4));
    line.first().copied().into_iter().chain(inner).chain(line.last().copied()).collect()
}

/// The same line with its corners cut so many times over.
pub fn smoothed(line: &[Point], times: usize) -> Vec<Point> {
    (0..times).fold(line.to_vec(), |line, _| rounded(&line))
}

/// The same line with points about `spacing` apart, or farther along a very long stretch.
pub fn subdivided(line: &[Point], spacing: f64) -> Vec<Point> {
    let between = |(&from, &to): (&Point, &Point)| {
        let pieces = (from.distance(to) / spacing).round().clamp(1.0, 100.0);
        (0..pieces as u32).map(move |piece| from.lerp(to, f64::from(piece) / pieces))
    };
    line.iter().tuple_windows().flat_map(between).chain(line.last().copied()).collect()
}

pub fn roughen(sides: &mut [Side], centre: Point) {
    for Side { across, line } in sides {
        *line = subdivided(&rounded(line), SPACING);
        if across.is_none() {
            let last = line.len() - 1;
            for (index, at) in line.iter_mut().enumerate().take(last).skip(1) {
                let away_from_ends = (index.min(last - index) as f64 / 3.0).min(1.0);
                let deepest = EROSION * (LONG_ARM / at.distance(centre)).powi(2).min(1.0);
                *at = at.lerp(centre, noise::smooth(*at, 0.15, 3).midpoint(1.0).powi(2) * deepest * away_from_ends);
            }
        }
        line.iter_mut().for_each(|at| *at = bent(*at));
    }
}
