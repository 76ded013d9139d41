//! Where the sections lie, and which part of that is on the screen.

use super::{
    draft::{Draft, place},
    tracing::shape,
};
use crate::{
    map::{
        Hex, Map, SectionId,
        geometry::{bounds, point},
        layout,
    },
    sorting::Ordered,
};
use itertools::Itertools;
use kurbo::{Point, Rect, Shape, Size, Vec2};
use ratatui::layout::{self as screen, Position};

/// A step of our own layout, in the `at` that is written for it.
const STEP: f64 = 10.0;
/// Coordinates beyond this are not used as they are.
const FARTHEST: f64 = 1e9;

/// What the editor's coordinates are.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    /// The file's `at`: on a picture, its pixels.
    Given,
    Hexes,
    OwnLayout,
}

#[derive(Clone, PartialEq)]
pub struct Ground {
    basis: Basis,
    ids: Vec<String>,
    points: Vec<Option<Point>>,
    pub extent: Rect,
}

fn extent_of(points: &[Option<Point>]) -> Rect {
    let extent = bounds(points.iter().flatten().copied());
    let step =
        if extent.size().max_side() > 0.0 { extent.size().max_side() / (points.len() as f64).sqrt() } else { STEP };
    extent.inflate(step / 2.0, step / 2.0)
}

impl Ground {
    /// Our own layout is kept from `before` while the sections are the same, so that a new border moves nothing.
    pub fn of(map: &Map, picture: Option<Size>, before: Option<&Self>) -> Self {
        let ids = map.ids().map(|at| map[at].id.clone()).collect_vec();
        let given = map.ids().map(|at| map[at].at.map(point)).collect_vec();
        let is_usable = |at: &Option<Point>| at.is_some_and(|at| at.x.abs().max(at.y.abs()) < FARTHEST);
        let hexes: Option<Vec<_>> = map.ids().map(|at| Some(Some(map[at].hex?.middle()))).collect();
        let (basis, points) = match (hexes, before) {
            _ if map.picture.is_some() => {
                (Basis::Given, given.into_iter().map(|at| at.filter(|_| is_usable(&at))).collect())
            }
            (Some(hexes), _) if !ids.is_empty() => (Basis::Hexes, hexes),
            _ if given.iter().all(is_usable) && (ids.len() < 2 || !given.iter().all_equal()) => (Basis::Given, given),
            (_, Some(before)) if before.basis == Basis::OwnLayout && before.ids == ids => return before.clone(),
            _ => {
                let laid_out = layout::positions(map);
                let scaled = |at| Some((laid_out[at].to_vec2() * STEP).to_point().round());
                (Basis::OwnLayout, map.ids().map(scaled).collect())
            }
        };
        let extent = picture.map_or_else(|| extent_of(&points), Size::to_rect);
        Self { basis, ids, points, extent }
    }

    pub fn point(&self, section: SectionId) -> Option<Point> {
        self.points[section.index()]
    }

    /// About how wide a section is.
    pub fn side(&self) -> f64 {
        (self.extent.area() / self.points.len().max(1) as f64).sqrt()
    }

    /// The sections that have a point, the nearest first.
    pub fn nearest(&self, map: &Map, to: Point) -> impl Iterator<Item = (SectionId, f64)> {
        let distances = map.ids().filter_map(|at| Some((at, self.point(at)?.distance(to))));
        distances.ordered_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The nearest of those that have no outline, or whose point or outline is `at` this place.
    pub fn section_at(&self, map: &Map, at: Point, reach: f64) -> Option<SectionId> {
        let holds =
            |section: SectionId| map[section].outline.as_ref().is_none_or(|outline| shape(outline).contains(at));
        let mut near = self.nearest(map, at).take(12);
        near.find(|&(section, distance)| distance <= reach || holds(section)).map(|(section, _)| section)
    }

    /// Puts the section with this id, which may be new, `at` a place that is known to within `grain`.
    pub fn put(&self, draft: &mut Draft, id: &str, at: Point, grain: f64) {
        if self.basis == Basis::OwnLayout {
            // One `at` means nothing without the others.
            draft.map.ids().for_each(|section| draft.set(section, "at", self.point(section).map(place)));
        }
        let (key, value) = if self.basis == Basis::Hexes {
            let row = (at.y / Hex([0, 1]).middle().y).round();
            ("hex", place(Point::new((at.x - row / 2.0).round(), row)))
        } else {
            let decimals = if draft.map.picture.is_some() { 0.0 } else { (-grain.log10()).ceil().clamp(0.0, 9.0) };
            let parts = 10_f64.powf(decimals);
            ("at", place(((at.to_vec2() * parts).round() / parts).to_point()))
        };
        match draft.map.by_id(id) {
            Some(section) => draft.set(section, key, Some(value)),
            None => draft.add(id, key, value),
        }
    }
}

/// A part of the ground in some cells of the screen. A cell is one `grain` wide and two high.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub cells: screen::Rect,
    pub origin: Point,
    pub grain: f64,
}

impl View {
    /// At a `zoom` of 1 all of `extent` fits. It is as near to `centre` as its rim allows.
    pub fn of(cells: screen::Rect, extent: Rect, centre: Point, zoom: f64) -> Self {
        let (across, down) = (f64::from(cells.width.max(1)), 2.0 * f64::from(cells.height.max(1)));
        let grain = (extent.width() / across).max(extent.height() / down) / zoom;
        let start = |centre: f64, from: f64, to: f64, seen: f64| match to - from > seen {
            true => (centre - seen / 2.0).max(from).min(to - seen),
            false => (from + to - seen) / 2.0,
        };
        let x = start(centre.x, extent.x0, extent.x1, across * grain);
        Self { cells, origin: Point::new(x, start(centre.y, extent.y0, extent.y1, down * grain)), grain }
    }

    pub fn seen(&self) -> Rect {
        Rect::from_origin_size(
            self.origin,
            Size::new(self.cells.width.into(), 2.0 * f64::from(self.cells.height)) * self.grain,
        )
    }

    pub fn cell(&self, at: Point) -> Option<Position> {
        self.seen().contains(at).then(|| self.nearest_cell(at))
    }

    pub fn nearest_cell(&self, at: Point) -> Position {
        let Vec2 { x, y } = (at - self.origin) / self.grain;
        let within = |cell: f64, cells: u16| (cell as u16).min(cells.saturating_sub(1));
        Position::new(self.cells.x + within(x, self.cells.width), self.cells.y + within(y / 2.0, self.cells.height))
    }
}
