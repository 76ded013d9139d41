//! Paints the ground, and the position on it.

use super::{
    Heading, Shown,
    ground::{Ground, Patch, Run, Tile},
    inks::{self, Inks},
    label::Label,
    signs::{self, Legend, Sign},
};
use crate::{engine::Route, map::SectionId, names::FactionId, picture::regions::Regions};
use itertools::Itertools;
use kurbo::Point;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Modifier, Style},
    text::Span,
};
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthChar;

/// A border that needs a longer dotted line, in columns, is only named in the title.
const LONGEST_LINK: i32 = 60;

/// A column and a row of the window, or outside it.
type Spot = (i32, i32);

pub struct Painter<'a> {
    buffer: &'a mut Buffer,
    pane: Rect,
    regions: &'a Regions,
    ground: &'a Ground,
    shown: Shown<'a>,
    inks: &'a Inks<'a>,
    /// The cells that have letters or signs already.
    used: BTreeSet<Spot>,
    pub legend: Legend,
}

impl<'a> Painter<'a> {
    pub fn new(
        buffer: &'a mut Buffer,
        pane: Rect,
        regions: &'a Regions,
        ground: &'a Ground,
        shown: Shown<'a>,
        inks: &'a Inks<'a>,
    ) -> Self {
        Self { buffer, pane, regions, ground, shown, inks, used: BTreeSet::new(), legend: Legend::default() }
    }

    pub fn paint(&mut self) {
        let (ground, Shown { panes, selected, marked, .. }) = (self.ground, self.shown);
        for (at, &tile) in self.pane.positions().zip(&ground.tiles) {
            let (glyph, style) = self.look(tile);
            self.buffer[at].set_char(glyph).set_style(style).modifier = style.add_modifier;
        }
        self.regions.links.iter().for_each(|&ends| self.link(ends));
        // A section that is too small for a cell of its own is still named when it matters.
        let occupied = panes.sections.iter().filter(|section| !section.pieces.is_empty()).map(|section| section.id);
        let matter = occupied.chain(marked.iter().copied()).chain(selected);
        let in_view: BTreeSet<SectionId> = ground.rooms.keys().copied().chain(matter).collect();
        let battles: BTreeSet<SectionId> = panes.battles.iter().filter_map(|battle| battle.at).collect();
        let ids = in_view.iter().filter_map(|&at| Some((at, self.label(at, battles.contains(&at))?))).collect_vec();
        in_view.iter().for_each(|&at| self.bridges(at));
        panes.routes.iter().for_each(|route| self.route(route));
        for &(at, spot) in ids.iter().filter(|(at, _)| marked.contains(at)) {
            self.bracket(at, spot, ['(', ')'], self.inks.choice());
        }
        for &(at, spot) in ids.iter().filter(|(at, _)| Some(*at) == selected) {
            self.bracket(at, spot, ['[', ']'], self.inks.selection(self.shown.focused));
        }
    }

    /// Marks each side of the frame beyond which the map goes on.
    pub fn show_overflow(&mut self, frame: Rect) {
        let pane = self.pane;
        let [first, last] = [Point::ZERO, self.regions.size.to_vec2().to_point()].map(|at| self.ground.window.cell(at));
        let right = frame.right() - 1;
        let marks = [
            (first.0 < 0, (frame.left(), pane.y + pane.height / 2), Heading::Left),
            (last.0 > pane.width.into(), (right, pane.y + pane.height / 2), Heading::Right),
            (first.1 < 0, (right, pane.top()), Heading::Up),
            (last.1 > pane.height.into(), (right, pane.bottom() - 1), Heading::Down),
        ];
        for (_, place, heading) in marks.into_iter().filter(|(goes_on, ..)| *goes_on) {
            self.buffer[place].set_char(signs::arrow(heading, self.inks.theme)).set_style(self.inks.theme.key());
        }
    }

    fn owner(&self, at: SectionId) -> Option<FactionId> {
        self.shown.panes.sections[at.index()].owner
    }

    fn centre(&self, at: SectionId) -> Point {
        self.regions.each[at].interior.centre
    }

    fn look(&mut self, tile: Tile) -> (char, Style) {
        let is_razed = |at: SectionId| self.shown.panes.sections[at.index()].marks.razed;
        match tile {
            Tile::Line(glyph, patch) => self.line(glyph, patch),
            Tile::Halves(Patch::Land(at), Patch::Land(_)) if is_razed(at) => {
                let (glyph, style) = self.sign(Sign::Razed);
                (glyph, style.bg(self.inks.land(self.owner(at))))
            }
            Tile::Halves(..) if !self.inks.filled => (' ', Style::new()),
            Tile::Halves(upper, lower) => match (self.colour(upper), self.colour(lower)) {
                (upper, lower) if upper == lower => (' ', Style::new().bg(upper)),
                (upper, Color::Reset) => ('▀', Style::new().fg(upper)),
                // Land is the background wherever it can be, which saves changes of colour along a row.
                (above, below) if above == Color::Reset || matches!(upper, Patch::Land(_)) => {
                    ('▄', Style::new().fg(below).bg(above))
                }
                (upper, lower) => ('▀', Style::new().fg(upper).bg(lower)),
            },
        }
    }

    fn colour(&mut self, patch: Patch) -> Color {
        Color::Indexed(match patch {
            Patch::Sea | Patch::Shore(_) | Patch::Border(..) => return Color::Reset,
            Patch::Land(at) => return self.inks.land(self.owner(at)),
            Patch::Barrier => {
                self.legend.0.insert(Sign::Barrier);
                inks::BARRIER
            }
            Patch::River => {
                self.legend.0.insert(Sign::River);
                inks::WATER
            }
        })
    }

    /// An empire's outline has its colour, and the lines inside it and among neutral sections are faint.
    fn line(&mut self, glyph: char, patch: Patch) -> (char, Style) {
        let theme = self.inks.theme;
        let owners = match patch {
            Patch::River => return self.sign(Sign::River),
            Patch::Barrier | Patch::Sea => return self.sign(Sign::Barrier),
            Patch::Border(first, second) => (self.owner(first), self.owner(second)),
            Patch::Shore(at) | Patch::Land(at) => (self.owner(at), None),
        };
        let style = match owners {
            (None, None) => theme.quiet(),
            (Some(owner), Some(other)) if owner == other => self.inks.faction(owner).patch(theme.quiet()),
            (Some(_), Some(_)) => theme.heading(),
            (Some(owner), None) | (None, Some(owner)) => self.inks.faction(owner),
        };
        (signs::line(glyph, theme), style)
    }

    /// Also adds it to the legend.
    fn sign(&mut self, sign: Sign) -> (char, Style) {
        self.legend.0.insert(sign.clone());
        (sign.glyph(self.inks), sign.style(self.inks))
    }

    fn is_in_view(&self, (x, y): Spot) -> bool {
        (0..self.pane.width.into()).contains(&x) && (0..self.pane.height.into()).contains(&y)
    }

    /// The ground's colour stays behind it, unless the style has its own. False outside the window.
    fn put(&mut self, spot: Spot, (glyph, style): (char, Style)) -> bool {
        if !self.is_in_view(spot) {
            return false;
        }
        let cell = &mut self.buffer[(self.pane.x + spot.0 as u16, self.pane.y + spot.1 as u16)];
        cell.fg = Color::Reset;
        cell.modifier = Modifier::empty();
        cell.set_char(glyph).set_style(style);
        self.used.insert(spot);
        true
    }

    fn write(&mut self, (mut x, y): Spot, spans: &[Span], behind: Style) {
        for (glyph, style) in spans.iter().flat_map(|span| span.content.chars().map(|glyph| (glyph, span.style))) {
            let width = glyph.width().unwrap_or(0) as i32;
            if width > 0 && x + width <= self.pane.width.into() {
                self.put((x, y), (glyph, behind.patch(style)));
            }
            x += width;
        }
    }

    /// Puts a sign in a free cell at or beside a point on a border.
    fn put_near(&mut self, at: Point, look: (char, Style), sign: Sign) {
        let (x, y) = self.ground.window.cell(at);
        let near =
            [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-2, 0), (2, 0)].map(|(right, down)| (x + right, y + down));
        if near.into_iter().find(|spot| !self.used.contains(spot)).is_some_and(|spot| self.put(spot, look)) {
            self.legend.0.insert(sign);
        }
    }

    /// A border whose sections do not touch is a dotted line.
    fn link(&mut self, ends: [SectionId; 2]) {
        let [from, to] = ends.map(|at| self.centre(at));
        let [start, end] = [from, to].map(|at| self.ground.window.cell(at));
        let length = (end.0 - start.0).abs().max(2 * (end.1 - start.1).abs());
        for step in (1..length).take_while(|_| length <= LONGEST_LINK) {
            let (x, y) = self.ground.window.cell(from.lerp(to, f64::from(step) / f64::from(length)));
            let tile = || self.ground.tiles[(y * i32::from(self.pane.width) + x) as usize];
            if self.is_in_view((x, y))
                && !matches!(tile(), Tile::Halves(Patch::Land(at), Patch::Land(_)) if ends.contains(&at))
            {
                let look = self.sign(Sign::Link);
                self.put((x, y), look);
            }
        }
    }

    fn bridges(&mut self, at: SectionId) {
        let Shown { names, panes, .. } = self.shown;
        for border in names.map[at].borders.iter().filter(|border| border.bridge) {
            let fallen = panes.sections[at.index()].marks.fallen_bridges.contains(&border.to);
            let sign = if fallen { Sign::FallenBridge } else { Sign::Bridge };
            let gate = self.regions.gate(at, border.to).unwrap_or(self.centre(at).midpoint(self.centre(border.to)));
            self.put_near(gate, (sign.glyph(self.inks), sign.style(self.inks)), sign);
        }
    }

    /// An arrow on each border that it crosses. A leap has one where it leaves and one where it lands.
    fn route(&mut self, route: &Route) {
        for (&from, &to) in route.path.iter().tuple_windows().filter(|(from, to)| from != to) {
            let [start, end] = [from, to].map(|at| self.centre(at));
            let look = (signs::pointer(end - start, self.inks.theme), self.inks.counter(route.faction));
            let near = (0.45 * self.regions.step / start.distance(end)).min(0.5);
            let leap = || vec![start.lerp(end, near), end.lerp(start, near)];
            for at in self.regions.gate(from, to).map_or_else(leap, |gate| vec![gate]) {
                self.put_near(at, look, Sign::Move);
            }
        }
    }

    /// Returns where its id is, if it is in view.
    fn label(&mut self, at: SectionId, has_battle: bool) -> Option<Spot> {
        let (ground, inks, Shown { names, panes, .. }) = (self.ground, self.inks, self.shown);
        let section = &panes.sections[at.index()];
        let centre = ground.window.cell(self.centre(at));
        let is_central = self.is_in_view(centre);
        let room = ground.rooms.get(&at).map_or(&[][..], Vec::as_slice);
        let label = Label { names, section, seat: panes.look.seat, has_battle, inks, legend: &mut self.legend };
        let rows = label.rows(room, centre, is_central);
        let land = Style::new().bg(inks.land(section.owner));
        let mut first = None;
        for (Run { x, y, width }, spans) in rows {
            // With a cell to spare at the window's edge, for the selection's bracket.
            let x = x.min(i32::from(self.pane.width) - width as i32 - 1).max(1);
            self.write((x, y), &spans, land);
            first.get_or_insert((x, y));
        }
        first
    }

    fn bracket(&mut self, at: SectionId, (x, y): Spot, [open, close]: [char; 2], style: Style) {
        let id = format!("{open}{}{close}", self.shown.names.map[at].id);
        self.write((x - 1, y), &[Span::styled(id, style)], Style::new());
    }
}
