//! Lengths and lines, written as briefly as SVG allows.

use kurbo::{Point, Rect};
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

/// The lines of a `<path>`, in relative steps: `kurbo` writes whole coordinates with all their digits.
#[derive(Default)]
pub struct Path(pub(super) String);

impl From<Path> for String {
    fn from(path: Path) -> Self {
        path.0
    }
}

impl Path {
    pub fn open<L: IntoIterator<Item = Point>>(lines: impl IntoIterator<Item = L>) -> Self {
        Self::of(lines, "")
    }

    pub fn closed<L: IntoIterator<Item = Point>>(lines: impl IntoIterator<Item = L>) -> Self {
        Self::of(lines, "z")
    }

    pub fn boxes(areas: impl IntoIterator<Item = Rect>) -> Self {
        let corners = |Rect { x0, y0, x1, y1 }| [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        Self::closed(areas.into_iter().map(corners))
    }

    /// A dot at each point, when it is stroked.
    pub fn dots(points: impl IntoIterator<Item = Point>) -> Self {
        Self::open(points.into_iter().map(|at| [at, at + (0.1, 0.0)]))
    }

    fn of<L: IntoIterator<Item = Point>>(lines: impl IntoIterator<Item = L>, ending: &str) -> Self {
        let mut data = String::new();
        for line in lines {
            let mut last = Point::ZERO;
            for (index, at) in line.into_iter().enumerate() {
                // Rounded before the step is taken, so that errors do not add up along the line.
                let at = ((at.to_vec2() * 10.0).round() / 10.0).to_point();
                let _ = write!(data, "{}{} {}", ["M", "l", " "][index.min(2)], Px(at.x - last.x), Px(at.y - last.y));
                last = at;
            }
            data += ending;
        }
        Self(data)
    }
}
