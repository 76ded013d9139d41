//! What maps need of the plane that `kurbo` lacks. X runs to the right and y down.

use kurbo::{Line, ParamCurveNearest, Point, Rect, Vec2};
use std::collections::BTreeMap;

pub fn point([x, y]: [f64; 2]) -> Point {
    Point::new(x, y)
}

/// The same direction with a length of 1, or zero for zero.
pub fn unit(step: Vec2) -> Vec2 {
    step / step.length().max(1e-12)
}

pub fn mean(points: impl IntoIterator<Item = Point>) -> Point {
    let (sum, count) = points.into_iter().fold((Vec2::ZERO, 0.0), |(sum, count), at| (sum + at.to_vec2(), count + 1.0));
    (sum / f64::max(count, 1.0)).to_point()
}

pub fn bounds(points: impl IntoIterator<Item = Point>) -> Rect {
    points.into_iter().map(|at| Rect::from_points(at, at)).reduce(|all, one| all.union(one)).unwrap_or_default()
}

pub fn distance_to([from, to]: [Point; 2], at: Point) -> f64 {
    Line::new(from, to).nearest(at, 0.0).distance_sq.sqrt()
}

/// Whether two lines cross, other than at their ends.
pub fn lines_cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0 && (d - c).cross(a - c) * (d - c).cross(b - c) < 0.0
}

/// A point's square, in a grid of squares of this size.
pub fn square_of(at: Point, size: f64) -> [i64; 2] {
    [at.x, at.y].map(|part| (part / size).floor() as i64)
}

/// Finds the points near a place without looking at all of them.
pub struct PointGrid {
    reach: f64,
    points: Vec<Point>,
    squares: BTreeMap<[i64; 2], Vec<usize>>,
}

impl PointGrid {
    pub fn new(reach: f64, points: &[Point]) -> Self {
        let mut grid = Self { reach, points: Vec::new(), squares: BTreeMap::new() };
        points.iter().for_each(|&at| grid.push(at));
        grid
    }

    pub fn push(&mut self, at: Point) {
        self.squares.entry(square_of(at, self.reach)).or_default().push(self.points.len());
        self.points.push(at);
    }

    /// Every point within reach of `at`, and some farther ones, each with its index.
    pub fn near(&self, at: Point) -> impl Iterator<Item = (usize, Point)> {
        let [x, y] = square_of(at, self.reach);
        let squares = itertools::iproduct!(x - 1..=x + 1, y - 1..=y + 1).filter_map(|(x, y)| self.squares.get(&[x, y]));
        squares.flatten().map(|&index| (index, self.points[index]))
    }

    pub fn into_points(self) -> Vec<Point> {
        self.points
    }
}
