//! The map's part of the screen. A cursor key changes only labels, so that it sends few bytes.

use super::{
    MapEditor, Mode,
    draft::Link,
    ground::View,
    paint::{Colour, Dot, Dots, indexed},
    tracing::pixel,
};
use crate::{
    map::{Outline, SectionId, geometry::point},
    sorting::Ordered,
    tui::{
        Theme,
        canvas::Canvas,
        theme::{BLACK, WHITE},
    },
};
use image::RgbImage;
use itertools::Itertools;
use kurbo::Point;
use ratatui::{
    buffer::Cell,
    layout::{Position, Rect},
    style::{Color, Style},
};
use unicode_width::UnicodeWidthStr;

/// A real image has at most so many pixels across a cell, and across the view.
const FINEST: usize = 8;
const WIDEST: usize = 1000;

const OUTLINE: Colour = [95.0, 0.0, 0.0];
const BORDER: Colour = [80.0; 3];
const RIVER: Colour = [40.0, 120.0, 255.0];
const BRIDGE: Colour = [215.0, 135.0, 0.0];
/// For the two sections of a doubtful border: a tint, a mark in its place, and a label's background.
pub const PAIR: [(Colour, char, u8); 2] = [([255.0, 130.0, 0.0], '/', 208), ([0.0, 170.0, 255.0], '\\', 39)];

const SELECTED: u8 = 226;
const NEIGHBOUR: u8 = 120;
const WATER: u8 = 117;
const CURSOR: u8 = 201;

/// All that decides how the map looks, but for the cursor. While it stays the same, nothing is painted again.
#[derive(Clone, PartialEq)]
pub struct Scene {
    view: View,
    lines: Vec<([Point; 2], Colour, char)>,
    tinted: Vec<Outline>,
    labels: Vec<(Position, String, Option<SectionId>)>,
}

impl Scene {
    pub fn cells(&self) -> Rect {
        self.view.cells
    }
}

/// Dark on a colour; without colours, reversed.
pub fn badge(theme: Theme, background: u8) -> Style {
    match theme.colour {
        true => Style::reset().fg(Color::Indexed(BLACK)).bg(Color::Indexed(background)),
        false => Style::reset().reversed(),
    }
}

fn paint_cell(cell: &mut Cell, [top, bottom]: [Dot; 2], theme: Theme) {
    let inkier = if top.mark.is_some() || bottom.mark.is_none() && top.ink > bottom.ink { top } else { bottom };
    if !theme.colour {
        cell.set_char(inkier.mark.unwrap_or([' ', ' ', '.', ':', '+'][(inkier.ink * 4.0) as usize]));
        return;
    }
    let [over, under] = if theme.ascii { [inkier; 2] } else { [top, bottom] }.map(|dot| indexed(dot.colour));
    cell.set_bg(Color::Indexed(under));
    if over != under {
        cell.set_char('▀').set_fg(Color::Indexed(over));
    }
}

impl MapEditor {
    fn scene(&self, area: Rect) -> Scene {
        let (map, view) = (self.map(), self.view(area));
        let pair = self.question().map(|question| question.between);
        let mut scene = Scene { view, lines: Vec::new(), tinted: Vec::new(), labels: self.labels(&view) };
        match pair {
            _ if self.picture.is_none() => scene.lines = self.links(),
            _ if !self.shows_outlines => {}
            Some(pair) => scene.tinted = pair.map(|at| map[at].outline.clone().unwrap_or_default()).into(),
            None => {
                for outline in map.ids().filter_map(|at| map[at].outline.as_ref()) {
                    let sides = outline.points().collect_vec().into_iter().circular_tuple_windows();
                    scene.lines.extend(sides.map(|(from, to)| ([from, to], OUTLINE, '#')));
                }
            }
        }
        scene
    }

    /// Without a picture, each border is a line between two points. A bridge colours the half that it stands in.
    fn links(&self) -> Vec<([Point; 2], Colour, char)> {
        let map = self.map();
        let half = |from: SectionId, to: SectionId| {
            let (start, end) = (self.ground.point(from)?, self.ground.point(to)?);
            let (colour, mark) = match Link::of(map.border(from, to)) {
                Link::Bridge => (BRIDGE, '='),
                Link::River => (RIVER, '~'),
                _ => (BORDER, '.'),
            };
            Some(([start, start.midpoint(end)], colour, mark))
        };
        map.ids().flat_map(|from| map.neighbours(from).filter_map(move |to| half(from, to))).collect()
    }

    fn labels(&self, view: &View) -> Vec<(Position, String, Option<SectionId>)> {
        let map = self.map();
        let seas = map.sea.iter().map(|&at| (point(at), "~"));
        let left_out = self.current_trace().into_iter().flat_map(|traced| &traced.left_out).map(|&at| (pixel(at), "?"));
        let marks = left_out.chain(seas).filter_map(|(at, mark)| Some((view.cell(at)?, mark.to_owned(), None)));
        let label = |section: SectionId| {
            let at = self.ground.point(section)?;
            let is_asked = self.question().is_some_and(|question| question.between.contains(&section));
            let cell = if is_asked { view.nearest_cell(at) } else { view.cell(at)? };
            let id = &map[section].id;
            let last = view.cells.right().saturating_sub(id.width() as u16);
            let x = cell.x.saturating_sub(id.width() as u16 / 2).min(last);
            Some((Position { x, ..cell }, id.clone(), Some(section)))
        };
        marks.chain(map.ids().filter_map(label)).collect()
    }

    fn dots(&self, scene: &Scene, fineness: usize) -> Dots {
        let mut dots = Dots::of(self.picture.as_ref(), &scene.view, fineness);
        scene.tinted.iter().zip(PAIR).for_each(|(outline, (colour, mark, _))| dots.tint(outline, colour, mark));
        scene.lines.iter().for_each(|&(ends, colour, mark)| dots.line(ends, colour, mark));
        dots
    }

    /// What a terminal with real images is to show under the frame.
    pub(in crate::tui) fn backdrop(&self, area: Rect) -> Option<Scene> {
        self.wants_image().then(|| self.scene(area))
    }

    fn wants_image(&self) -> bool {
        self.picture.is_some() && self.page.is_none() && !self.prefers_blocks
    }

    pub(in crate::tui) fn image(&self, scene: &Scene) -> RgbImage {
        self.dots(scene, (WIDEST / usize::from(scene.cells().width.max(1))).clamp(2, FINEST)).image()
    }

    pub(super) fn draw_map(&self, canvas: &mut Canvas, area: Rect, has_images: bool) {
        let (scene, theme) = (self.scene(area), canvas.theme);
        let (cells, is_image) = (scene.cells(), has_images && self.wants_image());
        let buffer = canvas.frame.buffer_mut();
        if !is_image {
            let mut painted = self.painted.borrow_mut();
            painted.take_if(|(old, _)| *old != scene);
            let (_, Dots { dots, width, .. }) = painted.get_or_insert_with(|| (scene.clone(), self.dots(&scene, 1)));
            for at in cells.positions() {
                let top = usize::from(at.y - cells.y) * 2 * *width + usize::from(at.x - cells.x);
                paint_cell(&mut buffer[at], [dots[top], dots[top + *width]], theme);
            }
        }
        let selected = self.selected(area);
        // The selected one last, over any that crowd it.
        let is_selected = |section: &Option<SectionId>| selected.is_some() && *section == selected;
        for (at, text, section) in scene.labels.iter().ordered_by_key(|(_, _, section)| is_selected(section)) {
            let style = self.label_style(*section, selected, theme);
            buffer.set_stringn(at.x, at.y, text, usize::from(cells.right() - at.x), style);
        }
        // In a question it would hide the very place to be judged.
        if let Some(at) = scene.view.cell(self.cursor).filter(|_| self.page.is_none() && self.question().is_none()) {
            // In some terminals, writing in a cell would take its part of the image away.
            let is_label = buffer[at].symbol().chars().any(char::is_alphanumeric);
            if !is_image && !is_label {
                buffer[at].set_char('+').set_style(badge(theme, CURSOR));
            }
            canvas.frame.set_cursor_position(at);
        }
    }

    fn label_style(&self, section: Option<SectionId>, selected: Option<SectionId>, theme: Theme) -> Style {
        let plain = match theme.colour {
            true => Style::reset().fg(Color::Indexed(WHITE)).bg(Color::Indexed(BLACK)),
            false => Style::reset().bold(),
        };
        let Some(section) = section else { return plain };
        if let Some(question) = self.question() {
            let side = question.between.iter().position(|&at| at == section);
            return side.map_or(plain, |side| badge(theme, PAIR[side].2));
        }
        let offered = if let Mode::Asking(_, picker) = &self.mode { picker.highlighted_section() } else { None };
        match Link::of(selected.and_then(|from| self.map().border(from, section))) {
            _ if Some(section) == selected => badge(theme, SELECTED),
            _ if offered == Some(section) => badge(theme, CURSOR),
            _ if !theme.colour => plain,
            Link::Nothing => plain,
            Link::Border => badge(theme, NEIGHBOUR),
            Link::River | Link::Bridge => badge(theme, WATER),
        }
    }
}
