//! What is written inside a section: its id and owner, what stands there, and its signs and name as room allows.

use super::{
    plan::Scale,
    signs::{Legend, Sign},
};
use crate::{
    club::View,
    engine::{Marks, SectionView},
    names::FactionId,
    tui::Theme,
};
use itertools::Itertools;
use ratatui::{style::Style, text::Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// One row of a label: some of it from the left, some from the right.
#[derive(Default)]
pub struct Row {
    pub left: Vec<Span<'static>>,
    pub right: Vec<Span<'static>>,
}

impl Row {
    pub fn width(&self) -> usize {
        self.left.iter().chain(&self.right).map(Span::width).sum()
    }
}

/// Ways to write the pieces in a section, the longest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Spelling {
    /// `R1 R2 B1`
    Whole,
    /// `R12 B1`
    SharedTag,
    /// `R12B1`
    Packed,
    /// `2RB`
    Counted,
}

impl Spelling {
    fn stack(self, tag: &str, numbers: &[u16]) -> String {
        match (self, numbers) {
            (Self::Whole, _) => numbers.iter().map(|number| format!("{tag}{number}")).join(" "),
            (Self::Counted, [_]) => tag.into(),
            (Self::Counted, _) => format!("{}{tag}", numbers.len()),
            _ if numbers.iter().all(|&number| number < 10) => format!("{tag}{}", numbers.iter().join("")),
            _ => format!("{tag}{}", numbers.iter().join(",")),
        }
    }
}

pub struct Label<'a> {
    pub view: &'a View,
    pub section: &'a SectionView,
    pub has_battle: bool,
    pub theme: Theme,
    pub legend: &'a mut Legend,
    pub width: usize,
}

impl Label<'_> {
    /// Two rows. At the roomy scale, the name stands between them.
    pub fn rows(mut self, scale: Scale) -> Vec<Row> {
        let mut rows =
            vec![Row { left: self.heading(), ..Row::default() }, Row { left: self.forces(), ..Row::default() }];
        for (sign, span) in self.signs() {
            // A space stays after the id, for the selection's bracket.
            let fits = |gap: usize| {
                let needs = |row: &Row| row.width() + span.width() + if row.left.len() == 1 { 1 } else { gap };
                rows.iter().position(|row| needs(row) <= self.width)
            };
            if let Some(index) = fits(1).or_else(|| fits(0)) {
                rows[index].right.push(span);
                self.legend.0.insert(sign);
            }
        }
        if let Some(name) = self.view.names.map[self.section.id].name.as_deref().filter(|_| scale == Scale::Roomy) {
            let name = Span::styled(shortened(name, self.width), self.theme.quiet());
            rows.insert(1, Row { left: vec![name], ..Row::default() });
        }
        rows
    }

    fn tinted(&self, text: String, faction: Option<FactionId>) -> Span<'static> {
        Span::styled(text, faction.map_or(Style::new(), |faction| self.theme.faction(&self.view.names, faction)))
    }

    fn tag(&self, faction: FactionId) -> &str {
        &self.view.names.faction(faction).tag
    }

    fn note(&mut self, sign: Sign) -> Span<'static> {
        self.legend.0.insert(sign);
        sign.span(self.theme)
    }

    /// `38 R*`: the id, the owner, and a star for a seat in the colour of the faction whose seat it is.
    fn heading(&mut self) -> Vec<Span<'static>> {
        let SectionView { id, owner, marks, .. } = self.section;
        let mut spans = vec![self.tinted(self.view.names.map[*id].id.clone(), *owner)];
        spans.extend(owner.map(|owner| self.tinted(format!(" {}", self.tag(owner)), Some(owner))));
        if let Some(seat) = marks.seat {
            let star = self.note(Sign::Seat(self.view.panes.look.seat)).content.into_owned();
            spans.push(self.tinted(star, Some(seat)));
        }
        spans
    }

    /// `!R1 B2#`: a battle, what stands there in the longest spelling that fits, and whether it is fortified.
    fn forces(&mut self) -> Vec<Span<'static>> {
        let before = self.has_battle.then(|| self.note(Sign::Battle));
        let after = self.section.marks.fortified.then(|| self.note(Sign::Fortified));
        let room = self.width.saturating_sub(before.iter().chain(&after).count());
        let mut spelt = [Spelling::Whole, Spelling::SharedTag, Spelling::Packed].into_iter().map(|way| self.spelt(way));
        let fitting = spelt.find(|spans| spans.iter().map(Span::width).sum::<usize>() <= room);
        before.into_iter().chain(fitting.unwrap_or_else(|| self.spelt(Spelling::Counted))).chain(after).collect()
    }

    /// The pieces by faction, the pins that contest the section, and its troops.
    fn spelt(&self, spelling: Spelling) -> Vec<Span<'static>> {
        let SectionView { pieces, owner, marks: Marks { pins, troops, .. }, .. } = self.section;
        let stacks = pieces.iter().map(|piece| (piece.faction, piece.number)).into_group_map().into_iter().sorted();
        let stacks = stacks.map(|(faction, numbers)| (spelling.stack(self.tag(faction), &numbers), Some(faction)));
        let contest = pins.iter().filter(|_| pins.len() > 1).map(|&faction| (self.tag(faction).into(), Some(faction)));
        let amount = troops.filter(|&points| points > 0).map(|points| (points.to_string(), *owner));
        let span = |(index, (text, faction))| {
            let gap = if index > 0 && spelling < Spelling::Packed { " " } else { "" };
            self.tinted(format!("{gap}{text}"), faction).patch_style(self.theme.heading())
        };
        stacks.chain(contest).chain(amount).enumerate().map(span).collect()
    }

    /// The most important first.
    fn signs(&self) -> Vec<(Sign, Span<'static>)> {
        let (Marks { sites, worth, dots, razed, .. }, theme) = (&self.section.marks, self.theme);
        let worded = |sign: Sign, text: String| (sign, Span::styled(text, sign.style(theme)));
        let plain = |sign: Sign| (sign, sign.span(theme));
        let worth = (*worth > 0).then(|| worded(Sign::Worth, format!("{}{worth}", Sign::Worth.glyph(theme))));
        let dot = Sign::Dot.glyph(theme);
        let dots = match dots {
            0 => None,
            1 | 2 => Some(worded(Sign::Dot, dot.to_string().repeat((*dots).into()))),
            more => Some(worded(Sign::Dot, format!("{dot}{more}"))),
        };
        let terrain = Sign::of(self.view.names.map[self.section.id].terrain).map(plain);
        let sites = sites.iter().map(|&site| plain(Sign::Site(site)));
        razed.then(|| plain(Sign::Razed)).into_iter().chain(worth).chain(dots).chain(sites).chain(terrain).collect()
    }
}

/// A name that is too long is cut, and ends in a full stop.
fn shortened(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.into();
    }
    let mut left = width.saturating_sub(1);
    let fits = |c: &char| left.checked_sub(c.width().unwrap_or(0)).map(|rest| left = rest).is_some();
    name.chars().take_while(fits).collect::<String>().trim_end().to_owned() + "."
}
