//! The space inside a region, for what must stay within it.

use crate::map::layout::Xy;
use itertools::Itertools;
use std::ops::Range;

const STRIP: f64 = 4.0;

/// An upright rectangle.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Area {
    pub centre: Xy,
    pub size: Xy,
}

impl Area {
    pub fn point(centre: Xy) -> Self {
        Self { centre, size: Xy::ZERO }
    }

    pub fn corner(self) -> Xy {
        self.centre - self.size / 2.0
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { size: self.size + Xy::new(margin, margin) * 2.0, ..self }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let (apart, reach) = (self.centre - other.centre, (self.size + other.size) / 2.0);
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    pub fn covers(self, at: Xy) -> bool {
        self.overlaps(Self::point(at))
    }
}

/// A region as level strips, from the top down: the widest stretch of each.
#[derive(Debug, Clone, Default)]
pub struct Room {
    /// The region's centre of gravity.
    pub centre: Xy,
    pub bounds: Area,
    strips: Vec<Range<f64>>,
}

impl Room {
    pub(super) fn within(outline: &[Xy]) -> Self {
        let (least, most) = Xy::bounds(outline.iter().copied());
        let strip_of = |y: f64| ((y - least.y) / STRIP).ceil() as usize;
        let mut crossings = vec![Vec::new(); strip_of(most.y)];
        let (mut moment, mut area) = (Xy::ZERO, 0.0);
        for (&from, &to) in outline.iter().circular_tuple_windows() {
            let [first, end] = [from.y.min(to.y), from.y.max(to.y)].map(strip_of);
            for (strip, crossings) in (first..).zip(&mut crossings[first..end]) {
                let share = (least.y + strip as f64 * STRIP - from.y) / (to.y - from.y);
                crossings.push(from.part_way(to, share).x);
            }
            let wedge = (from - least).cross(to - least);
            (moment, area) = (moment + (from + to + least) * (wedge / 3.0), area + wedge);
        }
        let widest = |mut crossings: Vec<f64>| {
            crossings.sort_by(f64::total_cmp);
            let stretches = crossings.into_iter().tuples().map(|(left, right)| left..right);
            stretches.max_by(|a, b| (a.end - a.start).total_cmp(&(b.end - b.start))).unwrap_or_default()
        };
        let bounds = Area { centre: least.part_way(most, 0.5), size: most - least };
        let centre = if area > 0.0 { moment / area } else { bounds.centre };
        Self { centre, bounds, strips: crossings.into_iter().map(widest).collect() }
    }

    /// The stretch that is inside all the way between two heights. It may be empty.
    pub fn across(&self, top: f64, bottom: f64) -> Range<f64> {
        let [first, last] = [top, bottom].map(|y| (y - self.bounds.corner().y) / STRIP);
        let strips = self.strips.get(first as usize..=last.ceil() as usize).filter(|_| first >= 0.0);
        let common = |a: Range<f64>, b: Range<f64>| a.start.max(b.start)..a.end.min(b.end);
        strips.into_iter().flatten().cloned().reduce(common).unwrap_or_default()
    }

    pub fn holds(&self, area: Area) -> bool {
        let (corner, far) = (area.corner(), area.corner() + area.size);
        let stretch = self.across(corner.y, far.y);
        stretch.start <= corner.x && far.x <= stretch.end
    }
}
