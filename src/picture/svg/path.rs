//! Lengths and lines, written as briefly as SVG allows.

use crate::{map::layout::Xy, picture::regions::Area};
use std::fmt::{self, Display, Write};

/// A length, written to a tenth of a pixel.
#[derive(Clone, Copy)]
pub struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i64;
        let (sign, whole, tenth) = (if tenths < 0 { "-" } else { "" }, tenths.abs() / 10, tenths.abs() % 10);
        if tenth == 0 { write!(formatter, "{sign}{whole}") } else { write!(formatter, "{sign}{whole}.{tenth}") }
    }
}

/// The lines of a `<path>`.
#[derive(Default)]
pub struct Path(pub(super) String);

impl Path {
    pub fn open<L: IntoIterator<Item = Xy>>(lines: impl IntoIterator<Item = L>) -> Self {
        Self::of(lines, "")
    }

    pub fn closed<L: IntoIterator<Item = Xy>>(lines: impl IntoIterator<Item = L>) -> Self {
        Self::of(lines, "z")
    }

    pub fn boxes(areas: impl IntoIterator<Item = Area>) -> Self {
        let corners = |area: Area| {
            [(0.0, 0.0), (area.size.x, 0.0), (area.size.x, area.size.y), (0.0, area.size.y)]
                .map(|(x, y)| area.corner() + Xy::new(x, y))
        };
        Self::closed(areas.into_iter().map(corners))
    }

    /// A dot at each point, when it is stroked.
    pub fn dots(points: impl IntoIterator<Item = Xy>) -> Self {
        Self::open(points.into_iter().map(|at| [at, at + Xy::new(0.1, 0.0)]))
    }

    fn of<L: IntoIterator<Item = Xy>>(lines: impl IntoIterator<Item = L>, ending: &str) -> Self {
        let mut data = String::new();
        for line in lines {
            let mut last = Xy::ZERO;
            for (index, at) in line.into_iter().enumerate() {
                // Rounded before the step is taken, so that errors do not add up along the line.
                let at = (at * 10.0).rounded() / 10.0;
                let _ = write!(data, "{}{} {}", ["M", "l", " "][index.min(2)], Px(at.x - last.x), Px(at.y - last.y));
                last = at;
            }
            data += ending;
        }
        Self(data)
    }
}
