//! The drawn map. Its lines are laid out once; each frame paints the part in view with the position on it.

mod hexes;
mod label;
mod paint;
mod plan;
mod raster;
mod regions;
mod signs;
mod straighten;

pub use super::canvas::Canvas;

use crate::{
    club::View,
    map::{Map, SectionId},
};
use itertools::Itertools;
use paint::Painter;
use plan::{Plan, Plot, Scale, Spot};
use ratatui::layout::{Rect, Size};
use std::{
    cell::{Cell, OnceCell},
    ops::RangeInclusive,
};

/// From this height on, the legend has a row of its own besides the frame's.
const TALL: u16 = 14;
/// A row is as high as this many columns are wide. No ratio of small numbers, so that no section lies just between two
/// headings.
const ASPECT: f64 = 2.618_034;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
}

impl Heading {
    fn between(from: Spot, to: Spot) -> Self {
        let (across, down) = (f64::from(to.x - from.x), f64::from(to.y - from.y) * ASPECT);
        match (across.abs() > down.abs(), across > 0.0, down > 0.0) {
            (true, true, _) => Self::Right,
            (true, false, _) => Self::Left,
            (false, _, true) => Self::Down,
            (false, _, false) => Self::Up,
        }
    }
}

pub struct MapView {
    compact: Plan,
    /// For a window that holds all of it.
    roomy: OnceCell<Plan>,
    /// The plan's cell at the window's top left. It stays until the selection would leave the window.
    corner: Cell<Option<Spot>>,
}

impl MapView {
    pub fn new(map: &Map) -> Self {
        Self { compact: Plan::new(map, Scale::Compact), roomy: OnceCell::new(), corner: Cell::new(None) }
    }

    /// The area that shows the whole map, with its frame and legend.
    pub fn size(&self) -> Size {
        let fit = |cells: i32| u16::try_from(cells).unwrap_or(u16::MAX);
        Size::new(fit(self.compact.size.x + 2), fit(self.compact.size.y + 3))
    }

    /// The nearest section in that quarter of the compass. Nearness is across plus down, which makes every section
    /// reachable: the step towards any goal ends nearer to it.
    pub fn towards(&self, from: SectionId, direction: Heading) -> Option<SectionId> {
        let plots = &self.compact.plots;
        let here = plots[from].middle();
        // Of two hexes that are as near, take the left and the right by turns, to keep a straight course.
        let lean = if here.y % 2 == 0 { 1e-6 } else { -1e-6 };
        let distance = |there: Spot| {
            let across = f64::from(there.x - here.x);
            across.abs() + f64::from(there.y - here.y).abs() * ASPECT + lean * across.signum()
        };
        let ahead = plots.iter().map(|(at, plot)| (at, plot.middle()));
        let ahead = ahead.filter(|&(at, there)| at != from && Heading::between(here, there) == direction);
        ahead.min_by(|(_, a), (_, b)| distance(*a).total_cmp(&distance(*b))).map(|(at, _)| at)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, view: &View, selected: Option<SectionId>, focused: bool) {
        let inside = canvas.frame(area, &title(view, selected), "", focused);
        let legend_rows = u16::from(area.height >= TALL);
        let window = Rect { height: inside.height.saturating_sub(legend_rows), ..inside };
        if window.is_empty() {
            return;
        }
        let room = Spot::new(window.width.into(), window.height.into());
        let plan = self.plan_for(&view.names.map, room);
        let corner = self.scroll(plan, room, selected.map(|at| plan.plots[at]));
        let theme = canvas.theme;
        let mut painter = Painter::new(canvas.frame.buffer_mut(), window, corner, plan, view, theme);
        painter.paint(selected, focused);
        painter.show_overflow(area);
        let legend =
            painter.legend.lines(usize::from(inside.width).saturating_sub(2), usize::from(legend_rows) + 1, theme);
        let first_row = area.bottom().saturating_sub(legend.len() as u16);
        for (y, line) in (first_row..).zip(legend) {
            let width = (line.width() as u16).min(inside.width);
            let row = Rect::new(inside.right() - width, y, width, 1);
            // The last row lies on the frame, whose style it must not take.
            canvas.clear(row);
            canvas.lines(row, [line]);
        }
    }

    fn plan_for(&self, map: &Map, room: Spot) -> &Plan {
        let fits = |size: Spot| size.x <= room.x && size.y <= room.y;
        let may_fit = fits(Spot::new(self.compact.size.x * 5 / 4, self.compact.size.y * 5 / 4));
        let roomy = may_fit.then(|| self.roomy.get_or_init(|| Plan::new(map, Scale::Roomy)));
        roomy.filter(|plan| fits(plan.size)).unwrap_or(&self.compact)
    }

    fn scroll(&self, plan: &Plan, room: Spot, selected: Option<Plot>) -> Spot {
        let axis = |of: fn(Spot) -> i32| {
            // With the lines around it.
            let wanted = selected.map(|plot| of(plot.first) - 1..=of(plot.last) + 1);
            pan(of(plan.size), of(room), self.corner.get().map(of), wanted)
        };
        let corner = Spot::new(axis(|spot| spot.x), axis(|spot| spot.y));
        self.corner.set(Some(corner));
        corner
    }
}

/// Where a window of `room` starts along one axis of a map of `size`. It stays where it was `before` while it shows all
/// that is `wanted`. A jump redraws the whole window, so it goes where the next is far off: the selection comes to the
/// middle, or the window to the map's edge if that is near.
fn pan(size: i32, room: i32, before: Option<i32>, wanted: Option<RangeInclusive<i32>>) -> i32 {
    let hidden = size - room;
    if hidden <= 0 {
        return hidden / 2;
    }
    let Some((first, last)) = wanted.map(RangeInclusive::into_inner) else {
        return before.unwrap_or((hidden + 1) / 2).clamp(0, hidden);
    };
    let shows_it = |start: &i32| *start <= first && last < start + room;
    let middle = ((first + last + 1 - room) / 2).min(first + 1).clamp(0, hidden);
    let edge = Some(if middle < hidden - middle { 0 } else { hidden }).filter(|edge| (edge - middle).abs() <= room / 4);
    before.into_iter().chain(edge).find(shows_it).unwrap_or(middle).clamp(0, hidden)
}

/// The selected section in words, with every border: a drawing may have no room for its name, or for a far link.
fn title(view: &View, selected: Option<SectionId>) -> String {
    let (map, Some(at)) = (&view.names.map, selected) else { return "Map".into() };
    let section = &view.panes.sections[at.index()];
    let mark = |mark: &'static str| if view.info.directions.is_empty() { mark } else { "" };
    let borders = section.borders.iter().map(|(between, to)| format!("{}{}", mark(between), map[*to].id)).join(" ");
    let ground = if section.ground.is_empty() { String::new() } else { format!(", {}", section.ground) };
    format!("Map · {}{ground}: {borders}", map.title(at))
}
