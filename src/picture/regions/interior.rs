//! The space inside a region, for what must stay within it.

use crate::{map::geometry::bounds, sorting::OrderBy};
use itertools::Itertools;
use kurbo::{Point, Rect, Triangle, Vec2};
use std::ops::Range;

const STRIP: f64 = 4.0;

/// A region as level strips, from the top down: the widest stretch of each.
#[derive(Debug, Clone, Default)]
pub struct Interior {
    /// The region's centre of gravity, or a roomier place if that is near an edge or outside.
    pub centre: Point,
    pub bounds: Rect,
    strips: Vec<Range<f64>>,
}

impl Interior {
    /// For a region that may be bent, forked or hollow.
    pub(super) fn of_any_shape(outline: &[Point], holes: &[Vec<Point>]) -> Self {
        /// More room than this, in strips, is no better.
        const AMPLE: u32 = 9;
        let interior = Self::within(outline, holes);
        let room = |at: Point| (0..AMPLE).take_while(|&n| interior.holds_around(at, f64::from(n) * STRIP)).count();
        let middles = interior.strips.iter().zip(0..).map(|(strip, index)| {
            Point::new(strip.start.midpoint(strip.end), interior.bounds.y0 + f64::from(index) * STRIP)
        });
        let places = middles.chain([interior.centre]);
        let centre = places.max_by_key(|&at| (room(at), -(at.distance(interior.centre) as i64)));
        Self { centre: centre.unwrap_or(interior.centre), ..interior }
    }

    pub(super) fn within(outline: &[Point], holes: &[Vec<Point>]) -> Self {
        let bounds = bounds(outline.iter().copied());
        let strip_of = |y: f64| ((y - bounds.y0) / STRIP).ceil() as usize;
        let mut crossings = vec![Vec::new(); strip_of(bounds.y1)];
        let (mut moment, mut area) = (Vec2::ZERO, 0.0);
        let lines = holes.iter().map(Vec::as_slice).chain([outline]);
        for (&from, &to) in lines.flat_map(|line| line.iter().circular_tuple_windows()) {
            let [first, end] = [from.y.min(to.y), from.y.max(to.y)].map(strip_of);
            for (strip, crossings) in (first..).zip(&mut crossings[first..end]) {
                let share = (bounds.y0 + strip as f64 * STRIP - from.y) / (to.y - from.y);
                crossings.push(from.lerp(to, share).x);
            }
            let wedge = Triangle::new(bounds.origin(), from, to);
            moment += wedge.centroid().to_vec2() * wedge.area();
            area += wedge.area();
        }
        let widest = |mut crossings: Vec<f64>| {
            crossings.order_by(f64::total_cmp);
            let stretches = crossings.into_iter().tuples().map(|(left, right)| left..right);
            stretches.max_by(|a, b| (a.end - a.start).total_cmp(&(b.end - b.start))).unwrap_or_default()
        };
        let centre = if area > 0.0 { (moment / area).to_point() } else { bounds.center() };
        Self { centre, bounds, strips: crossings.into_iter().map(widest).collect() }
    }

    /// The stretch that is inside all the way between two heights. It may be empty.
    pub fn across(&self, top: f64, bottom: f64) -> Range<f64> {
        let [first, last] = [top, bottom].map(|y| (y - self.bounds.y0) / STRIP);
        let strips = self.strips.get(first as usize..=last.ceil() as usize).filter(|_| first >= 0.0);
        let common = |a: Range<f64>, b: Range<f64>| a.start.max(b.start)..a.end.min(b.end);
        strips.into_iter().flatten().cloned().reduce(common).unwrap_or_default()
    }

    pub fn holds(&self, area: Rect) -> bool {
        let stretch = self.across(area.y0, area.y1);
        stretch.start <= area.x0 && area.x1 <= stretch.end
    }

    /// Whether a point is inside, and this far from the edge.
    pub fn holds_around(&self, at: Point, margin: f64) -> bool {
        self.holds(Rect::from_center_size(at, (2.0 * margin, 2.0 * margin)))
    }
}
