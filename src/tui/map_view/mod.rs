//! The drawn map: the pictures' regions, fitted to a pane. The ground is cut into cells again only when the window
//! moves, and each frame paints the position on it.

mod ground;
mod inks;
mod label;
mod paint;
mod raster;
mod signs;
mod window;

pub use super::canvas::Canvas;

use crate::{
    engine::{Panes, Scenery},
    map::{Map, SectionId},
    names::Names,
    picture::regions::Regions,
    tui::Key,
};
use ground::Ground;
use inks::Inks;
use itertools::Itertools;
use kurbo::Point;
use paint::Painter;
use ratatui::layout::Rect;
use std::cell::{Cell, RefCell};
use window::{MOST_ZOOM, Window};

/// From this height on, the legend has a row of its own besides the frame's.
const TALL: u16 = 24;
/// A step down counts as this many across. No ratio of small numbers, so that no section lies just between two headings.
const SLANT: f64 = 1.118_034;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
}

impl Heading {
    pub const ARROWS: [(Key, Self); 4] =
        [(Key::Up, Self::Up), (Key::Down, Self::Down), (Key::Left, Self::Left), (Key::Right, Self::Right)];

    pub fn of(key: Key) -> Option<Self> {
        Self::ARROWS.into_iter().find(|(arrow, _)| *arrow == key).map(|(_, heading)| heading)
    }

    fn between(from: Point, to: Point) -> Self {
        let (across, down) = (to.x - from.x, (to.y - from.y) * SLANT);
        match (across.abs() > down.abs(), across > 0.0, down > 0.0) {
            (true, true, _) => Self::Right,
            (true, false, _) => Self::Left,
            (false, _, true) => Self::Down,
            (false, _, false) => Self::Up,
        }
    }
}

/// What a map is to show.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub title: &'a str,
    /// The title goes on to describe the selected section.
    pub described: bool,
    pub names: &'a Names,
    /// Its sections, battles and routes are drawn.
    pub panes: &'a Panes,
    pub selected: Option<SectionId>,
    /// The sections that can be chosen.
    pub marked: &'a [SectionId],
    pub focused: bool,
}

pub struct MapView {
    regions: Regions,
    is_hexes: bool,
    zoom: Cell<u8>,
    /// As it was last drawn.
    ground: RefCell<Option<Ground>>,
}

impl MapView {
    pub fn new(map: &Map) -> Self {
        // A city's outlines are straight. Rough ones would only be noise in cells.
        let regions = Regions::of(map, Scenery::City);
        let is_hexes = !map.is_traced() && map.ids().all(|at| map[at].hex.is_some());
        Self { regions, is_hexes, zoom: Cell::new(0), ground: RefCell::new(None) }
    }

    /// Nearer, or for a negative number further away.
    pub fn zoom(&self, steps: i8) {
        self.zoom.set(self.zoom.get().saturating_add_signed(steps).min(MOST_ZOOM));
    }

    /// The nearest section in that quarter of the compass. Nearness is across plus down, which makes every section
    /// reachable: the step towards any goal ends nearer to it.
    pub fn towards(&self, from: SectionId, direction: Heading) -> Option<SectionId> {
        let here = self.regions.each[from].interior.centre;
        // Of two hexes that are as near, take the left and the right by turns, to keep a straight course.
        let row = (here.y / (self.regions.step * window::HEX_ROW)) as i64;
        let lean = if row % 2 == 0 { 1e-4 } else { -1e-4 };
        let distance = |there: Point| {
            let across = there.x - here.x;
            across.abs() + (there.y - here.y).abs() * SLANT + lean * across.signum()
        };
        let ahead = self.regions.each.iter().map(|(at, region)| (at, region.interior.centre));
        let ahead = ahead.filter(|&(at, there)| at != from && Heading::between(here, there) == direction);
        ahead.min_by(|(_, a), (_, b)| distance(*a).total_cmp(&distance(*b))).map(|(at, _)| at)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, shown: Shown) {
        let inside = canvas.frame(area, &title(shown), "", shown.focused);
        let legend_rows = u16::from(area.height >= TALL);
        let pane = Rect { height: inside.height.saturating_sub(legend_rows), ..inside };
        if pane.is_empty() {
            return;
        }
        let inks = Inks::new(canvas.theme, shown.names);
        let mut kept = self.ground.borrow_mut();
        let window = Window::fitted(&self.regions, pane.as_size(), self.zoom.get(), self.is_hexes).panned(
            &self.regions,
            kept.as_ref().map(|ground| ground.window),
            shown,
        );
        kept.take_if(|ground| (ground.window, ground.filled) != (window, inks.filled));
        let ground = kept.get_or_insert_with(|| Ground::new(&shown.names.map, &self.regions, window, inks.filled));

        let mut painter = Painter::new(canvas.frame.buffer_mut(), pane, &self.regions, ground, shown, &inks);
        painter.paint();
        painter.show_overflow(area);
        let legend =
            painter.legend.lines(usize::from(inside.width).saturating_sub(2), usize::from(legend_rows) + 1, &inks);
        let first_row = area.bottom().saturating_sub(legend.len() as u16);
        for (y, line) in (first_row..).zip(legend) {
            let width = (line.width() as u16).min(inside.width);
            let row = Rect::new(inside.right() - width, y, width, 1);
            // The last row lies on the frame, whose style it must not take.
            canvas.clear(row);
            canvas.lines(row, [line]);
        }
    }
}

/// The selected section in words, with every border: a drawing may have no room for its name, or for a far link.
fn title(Shown { title, described, names, panes, selected, .. }: Shown) -> String {
    let Some(at) = selected.filter(|_| described) else { return title.into() };
    let section = &panes.sections[at.index()];
    // The drawing shows directions better than their letters do.
    let mark = |mark: &'static str| mark.trim_matches(char::is_alphabetic);
    let borders =
        section.borders.iter().map(|(between, to)| format!("{}{}", mark(between), names.map[*to].id)).join(" ");
    let ground = if section.ground.is_empty() { String::new() } else { format!(", {}", section.ground) };
    format!("{title} · {}{ground}: {borders}", names.map.title(at))
}
