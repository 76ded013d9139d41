//! Paints the part of a plan that is in the window, with the position on it.

use super::{
    Heading,
    label::{Label, Row},
    plan::{LINK, Plan, Plot, Spot, Stroke, pair},
    signs::{self, Legend, Sign},
};
use crate::{
    club::View,
    engine::{Route, SectionView},
    map::SectionId,
    tui::Theme,
};
use itertools::Itertools;
use ratatui::{buffer::Buffer, layout::Rect, style::Style, text::Span};
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthChar;

pub struct Painter<'a> {
    buffer: &'a mut Buffer,
    window: Rect,
    /// The cells of the plan that the window shows.
    shown: Plot,
    plan: &'a Plan,
    view: &'a View,
    theme: Theme,
    /// The cells on borders that show a bridge or an arrow already.
    used: BTreeSet<Spot>,
    pub legend: Legend,
}

impl<'a> Painter<'a> {
    pub fn new(
        buffer: &'a mut Buffer,
        window: Rect,
        corner: Spot,
        plan: &'a Plan,
        view: &'a View,
        theme: Theme,
    ) -> Self {
        let last = corner + Spot::new(i32::from(window.width) - 1, i32::from(window.height) - 1);
        let shown = Plot { first: corner, last };
        Self { buffer, window, shown, plan, view, theme, used: BTreeSet::new(), legend: Legend::default() }
    }

    pub fn paint(&mut self, selected: Option<SectionId>, focused: bool) {
        let plan = self.plan;
        let panes = &self.view.panes;
        let shown = self.shown;
        for y in shown.first.y..=shown.last.y {
            let row = plan.strokes.range(Spot::new(shown.first.x, y)..=Spot::new(shown.last.x, y));
            row.for_each(|(&spot, stroke)| self.stroke(spot, stroke));
        }
        let sections = panes.sections.iter().filter(|section| plan.plots[section.id].meets(shown)).collect_vec();
        sections.iter().for_each(|section| self.bridges(section));
        panes.routes.iter().for_each(|route| self.route(route));
        let battles: BTreeSet<SectionId> = panes.battles.iter().filter_map(|battle| battle.at).collect();
        for section in sections {
            let selection = (selected == Some(section.id)).then(|| self.theme.selected(focused));
            self.section(section, battles.contains(&section.id), selection);
        }
    }

    /// Marks each side of the frame beyond which the map goes on.
    pub fn show_overflow(&mut self, frame: Rect) {
        let (Plot { first, last }, size) = (self.shown, self.plan.size);
        let left = frame.left();
        let right = frame.right() - 1;
        let window = self.window;
        let marks = [
            (first.x > 0, (left, window.y + window.height / 2), Heading::Left),
            (last.x + 1 < size.x, (right, window.y + window.height / 2), Heading::Right),
            (first.y > 0, (right, window.top()), Heading::Up),
            (last.y + 1 < size.y, (right, window.bottom() - 1), Heading::Down),
        ];
        for (_, place, heading) in marks.into_iter().filter(|(goes_on, ..)| *goes_on) {
            if let Some(cell) = self.buffer.cell_mut(place) {
                cell.set_char(signs::arrow(heading, self.theme));
            }
        }
    }

    /// False outside the window.
    fn put(&mut self, spot: Spot, glyph: char, style: Style) -> bool {
        let fits = self.shown.holds(spot) && spot.x + glyph.width().unwrap_or(0) as i32 <= self.shown.last.x + 1;
        let place = || {
            (self.window.x + (spot.x - self.shown.first.x) as u16, self.window.y + (spot.y - self.shown.first.y) as u16)
        };
        if let Some(cell) = fits.then(place).and_then(|place| self.buffer.cell_mut(place)) {
            cell.reset();
            cell.set_char(glyph).set_style(style);
        }
        fits
    }

    fn put_sign(&mut self, spot: Spot, sign: Sign) {
        if self.put(spot, sign.glyph(self.theme), sign.style(self.theme)) {
            self.legend.0.insert(sign);
        }
    }

    /// Writes up to the column `end`.
    fn write(&mut self, mut spot: Spot, end: i32, spans: &[Span]) {
        for (glyph, style) in spans.iter().flat_map(|span| span.content.chars().map(|glyph| (glyph, span.style))) {
            let width = glyph.width().unwrap_or(0) as i32;
            if width > 0 && spot.x + width <= end + 1 {
                self.put(spot, glyph, style);
            }
            spot.x += width;
        }
    }

    /// An empire's outline has its colour, and the lines inside it and among neutral sections are faint.
    fn stroke(&mut self, spot: Spot, &Stroke { glyph, sides: (first, second), river }: &Stroke) {
        let view = self.view;
        let theme = self.theme;
        let owner = |at: SectionId| view.panes.sections[at.index()].owner;
        let style = match (owner(first), second.and_then(owner)) {
            _ if river => return self.put_sign(spot, Sign::River),
            _ if glyph == LINK => return self.put_sign(spot, Sign::Link),
            (None, None) => theme.quiet(),
            (Some(owner), Some(other)) if owner == other => theme.faction(&view.names, owner).patch(theme.quiet()),
            (Some(_), Some(_)) => theme.heading(),
            (Some(owner), None) | (None, Some(owner)) => theme.faction(&view.names, owner),
        };
        self.put(spot, signs::line(glyph, theme), style);
    }

    /// The best cell of a border that shows nothing yet, or else its best.
    fn gate(&mut self, from: SectionId, to: SectionId) -> Option<Spot> {
        let gate = self.plan.gates.get(&pair(from, to))?;
        gate.iter().find(|&&spot| self.used.insert(spot)).or(gate.first()).copied()
    }

    fn bridges(&mut self, section: &SectionView) {
        for border in self.view.names.map[section.id].borders.iter().filter(|border| border.bridge) {
            let fallen = section.marks.fallen_bridges.contains(&border.to);
            if let Some(spot) = self.gate(section.id, border.to) {
                self.put_sign(spot, if fallen { Sign::FallenBridge } else { Sign::Bridge });
            }
        }
    }

    /// An arrow on each border that it crosses. A leap has one where it leaves and one where it lands.
    fn route(&mut self, route: &Route) {
        let style = self.theme.faction(&self.view.names, route.faction).bold().reversed();
        for (&from, &to) in route.path.iter().tuple_windows().filter(|(from, to)| from != to) {
            let [start, end] = [from, to].map(|at| self.plan.plots[at]);
            let mut heading = Heading::between(start.middle(), end.middle());
            let spots = match self.gate(from, to) {
                Some(spot) => {
                    // An arrow crosses a straight line squarely.
                    heading = match self.plan.strokes.get(&spot).map(|stroke| stroke.glyph) {
                        Some('│') => Heading::between(Spot { y: 0, ..start.middle() }, Spot { y: 0, ..spot }),
                        Some('─') => Heading::between(Spot { x: 0, ..start.middle() }, Spot { x: 0, ..spot }),
                        _ => heading,
                    };
                    vec![spot]
                }
                None => {
                    let mut way = start.way_to(end);
                    way.next().into_iter().chain(way.next_back()).collect()
                }
            };
            for spot in spots {
                if self.put(spot, signs::arrow(heading, self.theme), style) {
                    self.legend.0.insert(Sign::Move);
                }
            }
        }
    }

    fn section(&mut self, section: &SectionView, has_battle: bool, selection: Option<Style>) {
        let plot = self.plan.plots[section.id];
        let view = self.view;
        let theme = self.theme;
        if section.marks.razed {
            plot.spots().for_each(|spot| self.put_sign(spot, Sign::Razed));
        }
        let size = plot.size();
        let label = Label { view, section, has_battle, theme, legend: &mut self.legend, width: size.x as usize };
        let rows = label.rows(self.plan.scale);
        // Where there is room, a label keeps off the lines.
        let margin = i32::from(size.x >= 8 && rows.iter().all(|row| row.width() as i32 + 3 <= size.x));
        let (left, right) = (plot.first.x + margin, plot.last.x - margin);
        let top = plot.first.y + (size.y - rows.len() as i32 + 1) / 2;
        for (y, Row { left: leading, right: trailing }) in (top..).zip(&rows) {
            self.write(Spot::new(left, y), right, leading);
            let width = trailing.iter().map(Span::width).sum::<usize>() as i32;
            self.write(Spot::new(right + 1 - width, y), right, trailing);
        }
        if let Some(style) = selection {
            let id = &view.names.map[section.id].id;
            self.write(Spot::new(left - 1, top), right + 1, &[Span::styled(format!("[{id}]"), style)]);
        }
    }
}
