//! Points of the plane.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// A point or a step: x to the right, y down.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Xy {
    pub x: f64,
    pub y: f64,
}

impl Xy {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// A step of 1 at an angle in radians, clockwise from the right.
    pub fn towards(angle: f64) -> Self {
        Self::new(angle.cos(), angle.sin())
    }

    pub fn angle(self) -> f64 {
        self.y.atan2(self.x)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The same direction with a length of 1, or zero for zero.
    pub fn unit(self) -> Self {
        self / self.length().max(1e-12)
    }

    /// To whole numbers.
    pub fn rounded(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// A quarter turn clockwise.
    pub fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The point that is `share` of the way to `other`.
    pub fn part_way(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    fn nearest_on(self, [from, to]: [Self; 2]) -> Self {
        let along = to - from;
        from.part_way(to, ((self - from).dot(along) / along.dot(along).max(1e-12)).clamp(0.0, 1.0))
    }

    pub fn distance_to(self, line: [Self; 2]) -> f64 {
        self.distance(self.nearest_on(line))
    }

    /// Whether two lines cross, other than at their ends.
    pub fn crossing([a, b]: [Self; 2], [c, d]: [Self; 2]) -> bool {
        (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0 && (d - c).cross(a - c) * (d - c).cross(b - c) < 0.0
    }

    pub fn mean(points: impl IntoIterator<Item = Self>) -> Self {
        let (sum, count) = points.into_iter().fold((Self::ZERO, 0.0), |(sum, count), at| (sum + at, count + 1.0));
        sum / f64::max(count, 1.0)
    }

    /// The top left and bottom right corners of the box around `points`.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let widened = |(least, most): (Self, Self), (at, _): (Self, Self)| {
            (Self::new(least.x.min(at.x), least.y.min(at.y)), Self::new(most.x.max(at.x), most.y.max(at.y)))
        };
        points.into_iter().map(|at| (at, at)).reduce(widened).unwrap_or_default()
    }

    /// Its square in a grid of squares of this size.
    pub fn cell(self, size: f64) -> [i64; 2] {
        [self.x, self.y].map(|part| (part / size).floor() as i64)
    }

    /// Its square and the eight around that.
    pub fn cells_around(self, size: f64) -> impl Iterator<Item = [i64; 2]> {
        let [x, y] = self.cell(size);
        itertools::iproduct!(x - 1..=x + 1, y - 1..=y + 1).map(Into::into)
    }
}

impl From<[f64; 2]> for Xy {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Xy> for [f64; 2] {
    fn from(Xy { x, y }: Xy) -> Self {
        [x, y]
    }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Xy {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Xy {
    type Output = Self;

    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}
