//! Which part of the map is in view, and how large.

use super::Shown;
use crate::{map::SectionId, picture::regions::Regions};
use kurbo::{Point, Rect, Vec2};
use ratatui::layout::Size;

pub const MOST_ZOOM: u8 = 4;
const ZOOM_STEP: f64 = 1.35;
/// From one row of hexes to the next, in steps between neighbours.
pub const HEX_ROW: f64 = 0.866_025_403_784_438_6;

/// Columns and rows from a section to the next: the fewest that hold a label, and the most that are of use.
const LEAST: Vec2 = Vec2::new(6.5, 2.9);
const MOST: Vec2 = Vec2::new(30.0, 12.0);
/// Two for a label, and one for the slopes.
const LEAST_HEX_ROWS: f64 = 3.0;
/// For a map that does not fit anyway.
const EASY: Vec2 = Vec2::new(9.0, 3.4);
/// The columns that a row may stand for. Two is true to shape; the rest is stretched to fill the pane.
const NARROWEST: f64 = 1.6;
const WIDEST: f64 = 3.6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Window {
    pub size: Size,
    /// Columns and rows for each of the regions' pixels.
    scale: Vec2,
    /// The cell of the whole map that is at the top left.
    corner: Vec2,
}

impl Window {
    /// Without zoom, all of the map is in view if its labels can still be read.
    pub fn fitted(regions: &Regions, size: Size, zoom: u8, is_hexes: bool) -> Self {
        // An outline takes a cell on either side.
        let room = Vec2::new(f64::from(size.width) - 2.0, f64::from(size.height) - 1.0);
        let whole = Vec2::new(room.x / regions.size.width, room.y / regions.size.height) * regions.step;
        let axis = |of: fn(Vec2) -> f64| if of(whole) < of(LEAST) { of(EASY) } else { of(whole).min(of(MOST)) };
        let (across, down) = (axis(|cells| cells.x), axis(|cells| cells.y));
        let mut step = Vec2::new(across.min(down * WIDEST), down.min(across / NARROWEST)) * ZOOM_STEP.powi(zoom.into());
        if is_hexes {
            // Whole columns and half rows, so that all hexes have one shape.
            let rows = ((step.y * HEX_ROW * 2.0).floor() / 2.0).max(LEAST_HEX_ROWS);
            step = Vec2::new(step.x.floor(), rows / HEX_ROW);
        }
        Self { size, scale: step / regions.step, corner: Vec2::ZERO }
    }

    /// Moved to show the selection, and with it the marked sections if there is room.
    pub fn panned(self, regions: &Regions, before: Option<Self>, shown: Shown) -> Self {
        let label = |at: SectionId| Rect::from_center_size(self.place(regions.each[at].interior.centre), (9.0, 3.0));
        let selected = shown.selected.map(label);
        let all = shown.marked.iter().map(|&at| label(at)).chain(selected).reduce(|all, one| all.union(one));
        let before = before.filter(|before| before.scale == self.scale);
        let room = Vec2::new(self.size.width.into(), self.size.height.into());
        let whole = self.place(regions.size.to_vec2().to_point()).to_vec2();
        let axis = |of: fn(Vec2) -> f64| {
            let ends = |area: Rect| [of(area.origin().to_vec2()), of(Vec2::new(area.x1, area.y1))];
            let wanted = all.map(ends).filter(|[first, last]| last - first <= of(room)).or(selected.map(ends));
            pan(of(whole), of(room), before.map(|before| of(before.corner)), wanted)
        };
        Self { corner: Vec2::new(axis(|cells| cells.x), axis(|cells| cells.y)), ..self }
    }

    /// A point of the regions, in cells from the window's top left.
    pub fn place(self, at: Point) -> Point {
        Point::new(at.x * self.scale.x, at.y * self.scale.y) - self.corner
    }

    /// The column and row that a point of the regions is in.
    pub fn cell(self, at: Point) -> (i32, i32) {
        let place = self.place(at).floor();
        (place.x as i32, place.y as i32)
    }
}

/// Where a window of `room` starts along one axis of a map of `size`. It stays where it was `before` while it shows all
/// that is `wanted`. A jump redraws the whole window, so it goes where the next is far off: the selection comes to the
/// middle, or the window to the map's edge if that is near.
fn pan(size: f64, room: f64, before: Option<f64>, wanted: Option<[f64; 2]>) -> f64 {
    let hidden = size - room;
    if hidden <= 0.0 {
        return (hidden / 2.0).round();
    }
    let (least, most) = (-1.0, hidden.ceil() + 1.0);
    let Some([first, last]) = wanted else { return before.unwrap_or(hidden / 2.0).round().clamp(least, most) };
    let shows_it = |start: &f64| *start <= first.max(0.0) && last.min(size) <= start + room;
    let middle = ((first + last - room) / 2.0).round().clamp(least, most);
    let edge =
        Some(if middle < hidden / 2.0 { least } else { most }).filter(|edge| (edge - middle).abs() <= room / 4.0);
    before.into_iter().chain(edge).find(shows_it).unwrap_or(middle).clamp(least, most)
}
