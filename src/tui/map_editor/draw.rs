//! The words around the map.

use super::{
    MapEditor, Mode, Spot,
    asking::plain,
    bindings::Action,
    body,
    draft::Link,
    layout,
    scene::{PAIR, badge},
    tracing::Question,
};
use crate::{
    map::SectionId,
    report::clip,
    text::{capitalised, count, printable},
    tui::{Theme, canvas::Canvas},
};
use itertools::Itertools;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

fn line(text: &str, style: Style, area: Rect) -> Line<'static> {
    Line::styled(clip(&format!(" {}", printable(&capitalised(text))), area.width.into()), style)
}

impl MapEditor {
    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas, area: Rect, has_images: bool) {
        let ([header, _, below, footer], theme) = (layout(area), canvas.theme);
        canvas.lines(header, [line(&self.title(), theme.heading(), area)]);
        self.draw_map(canvas, area, has_images);
        let notice = match &self.notice {
            Err(error) => line(error, theme.error(), area),
            Ok(done) => line(done, Style::new(), area),
        };
        match (&self.mode, self.question()) {
            (Mode::Asking(_, picker), _) => {
                let rest = canvas.lines(below, [line(&self.about(area), Style::new(), area)]);
                picker.draw_in_two_lines(canvas, rest);
            }
            (_, Some(question)) => {
                let why = line(&question.why, Style::new(), area);
                canvas.lines(below, [self.question_line(question, theme), why, notice]);
            }
            _ => {
                canvas.lines(below, [line(&self.about(area), Style::new(), area), self.next_step(theme, area), notice]);
            }
        }
        if let Some(page) = &self.page {
            page.draw(canvas, body(area));
        }
        canvas.footer(footer, &self.bindings(), |action| matches!(action, Action::Help | Action::Quit));
    }

    fn title(&self) -> String {
        let map = self.map();
        let borders = map.ids().map(|at| map[at].borders.len()).sum::<usize>() / 2;
        let file = self.file.path.file_name().unwrap_or_default().to_string_lossy();
        let zoom = if self.zoom > 1.05 { format!(" · zoom {:.1}", self.zoom) } else { String::new() };
        format!("{} · {}, {}{zoom} · {file}", map.name, count(map.ids().len(), "section"), count(borders, "border"))
    }

    fn about(&self, area: Rect) -> String {
        match (self.selected(area), self.spot(area)) {
            (Some(section), _) => self.describe(section),
            (_, Some(Spot::Sea(_))) => "a sea point".into(),
            _ => String::new(),
        }
    }

    /// As a line of a typed list.
    fn describe(&self, section: SectionId) -> String {
        let (draft, map) = (&self.file.draft, self.map());
        let keys = ["edge"].into_iter().chain(self.features().into_iter().map(|feature| feature.key));
        let features = keys.filter_map(|key| {
            let value = draft.get(section, key)?;
            value.as_bool().map_or_else(
                || Some(format!(", {key} {}", clip(&plain(value), 16))),
                |is_set| is_set.then(|| format!(", {key}")),
            )
        });
        let border = |to| match Link::of(map.border(section, to)) {
            Link::Bridge => format!("={}", map[to].id),
            Link::River => format!("~{}", map[to].id),
            _ => map[to].id.clone(),
        };
        let borders = if map[section].borders.is_empty() {
            "no borders".into()
        } else {
            map.neighbours(section).map(border).join(" ")
        };
        format!("{}, {}{}: {borders}", map.title(section), map[section].terrain.id(), features.collect::<String>())
    }

    fn question_line(&self, question: &Question, theme: Theme) -> Line<'static> {
        let ([from, to], map) = (question.between, self.map());
        let side = |index: usize| {
            let (_, mark, colour) = PAIR[index];
            let mark = if theme.colour { String::new() } else { format!(" {mark}{mark}") };
            Span::styled(clip(&map.title(question.between[index]), 16) + &mark, badge(theme, colour))
        };
        let now = Link::of(map.border(from, to)).noun();
        let rest = format!("? Now: {now}. {} left", self.questions.len());
        Line::from(vec![" Does ".into(), side(0), " border ".into(), side(1), rest.into()])
    }

    /// What there is to do, or else what `map check` says.
    fn next_step(&self, theme: Theme, area: Rect) -> Line<'static> {
        let (map, next) = (self.map(), self.file.draft.next_id());
        let next = map.by_id(&next).map_or(next, |section| map.title(section));
        let hint = match self.mode {
            Mode::Tracing { .. } => "tracing the picture...".into(),
            Mode::Carrying(_) => "move the cursor to the point's new place".into(),
            _ if self.picture.is_some() && self.is_on_hexes() && map.ids().all(|at| map[at].outline.is_none()) => {
                match map.ids().any(|at| map[at].hex.is_some()) {
                    true => "mark the middles of three tiles far apart with a; t fits the grid".into(),
                    false => "mark the corner tiles' middles, and a neighbour of one, with Space; t fits them".into(),
                }
            }
            _ if map.ids().len() == 0 && self.picture.is_some() => {
                format!("press t to find the sections, or put a point in each: Space puts {next}")
            }
            _ if self.unplaced() > 0 => format!("{} to go: Space puts {next}", count(self.unplaced(), "point")),
            _ if self.needs_tracing || map.ids().len() == 0 => {
                format!("Space puts {next}; t traces, once each section has its point")
            }
            _ => return self.verdict(theme, area),
        };
        line(&hint, theme.attention(), area)
    }

    fn verdict(&self, theme: Theme, area: Rect) -> Line<'static> {
        let doubts = match self.questions.len() {
            0 => String::new(),
            doubts => format!("{} (d) · ", count(doubts, "doubtful border")),
        };
        let (found, style) = match &self.checked {
            Err(faults) => (faults.errors().collect_vec(), theme.error()),
            Ok(read) if read.warnings.is_empty() => {
                return line(&format!("{doubts}Check: no faults"), Style::new(), area);
            }
            Ok(read) => (read.warnings.messages().collect(), theme.attention()),
        };
        let number = count(found.len(), if self.checked.is_ok() { "warning" } else { "error" });
        line(&format!("{doubts}{number} (c): {}", found.first().unwrap_or(&"")), style, area)
    }
}
