//! The answers as a table: a row for each setting, and for each faction.

use super::answers::{Answer, Place};
use crate::{
    form::Terms,
    game::Detail,
    map::Map,
    names::{Faction, Names, free_tag},
    report::{clip, pad},
    text::capitalised,
    tui::{
        canvas::{Canvas, widest, window},
        keys::Motion,
    },
};
use itertools::Itertools;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use std::{collections::BTreeMap, sync::Arc};
use unicode_width::UnicodeWidthStr;

/// The rows that a page key passes.
const PAGE: usize = 8;
/// Before each cell, for the cursor's mark.
const GAP: usize = 2;
const CREATE: &str = "Create the campaign";

pub struct Table<'a> {
    pub settings: Vec<&'a Answer>,
    /// Each faction's answers, in the order of their columns.
    pub factions: Vec<Vec<&'a Answer>>,
}

#[derive(Default)]
pub struct ReviewCursor {
    /// Among the settings and then the factions. `None` is the last row, which creates the campaign.
    row: Option<usize>,
    column: usize,
}

impl ReviewCursor {
    pub fn move_along(&mut self, motion: Motion, table: &Table) {
        let rows = table.settings.len() + table.factions.len();
        self.row = Some(motion.apply(self.row.unwrap_or(rows), rows + 1, PAGE)).filter(|&row| row < rows);
    }

    pub fn move_across(&mut self, right: bool, table: &Table) {
        let columns = table.columns().len().max(1);
        self.column = (self.column + if right { 1 } else { columns - 1 }) % columns;
    }

    pub fn selected<'a>(&self, table: &Table<'a>) -> Option<&'a Answer> {
        let row = self.row?;
        let cell = || {
            let cells = table.factions.get(row - table.settings.len())?;
            cells.get(self.column).or(cells.last())
        };
        table.settings.get(row).or_else(cell).copied()
    }
}

impl<'a> Table<'a> {
    pub fn of(answers: &'a [Answer]) -> Self {
        let (mut settings, mut factions) = (Vec::new(), BTreeMap::<usize, Vec<&Answer>>::new());
        for answer in answers {
            match answer.place {
                Place::Faction(faction, _) => factions.entry(faction).or_default().push(answer),
                _ => settings.push(answer),
            }
        }
        Self { settings, factions: factions.into_values().collect() }
    }

    pub fn cell(&self, faction: usize, detail: Detail) -> Option<&'a Answer> {
        self.factions[faction].iter().find(|answer| answer.place.detail() == Some(detail)).copied()
    }

    fn columns(&self) -> Vec<Detail> {
        self.factions.iter().flatten().filter_map(|answer| answer.place.detail()).sorted().dedup().collect()
    }

    /// The factions so far, as they will look.
    pub fn names(&self, map: Arc<Map>) -> Names {
        let mut factions: Vec<Faction> = Vec::new();
        for index in 0..self.factions.len() {
            let words = |detail| self.cell(index, detail).map(|answer| answer.words.clone());
            let name = words(Detail::Name).unwrap_or_default();
            let taken = |tag: &str| factions.iter().any(|other| other.tag.eq_ignore_ascii_case(tag));
            let tag = words(Detail::Tag).unwrap_or_else(|| free_tag(&name, taken));
            let colour = words(Detail::Colour).and_then(|colour| colour.parse().ok());
            factions.push(Faction { colour, ..Faction::new(name, tag) });
        }
        Names { map, factions: Arc::new(factions) }
    }

    /// Its rows in the review: the factions have a heading and a blank row on each side, and the last row follows.
    pub fn height(&self) -> usize {
        self.settings.len() + self.factions.len() + 4
    }

    /// Without a cursor, the latest rows are shown.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, cursor: Option<&ReviewCursor>) {
        let (theme, width) = (canvas.theme, usize::from(area.width));
        let selected = cursor.and_then(|cursor| cursor.selected(self)).map(|answer| &answer.place);
        let cell = |text: &str, is_selected: bool, width: usize, style: Style| {
            let (mark, style) = if is_selected { (" >", theme.selected(true)) } else { ("  ", style) };
            [Span::raw(mark), Span::styled(pad(text, width), style)]
        };

        let label = |answer: &Answer| capitalised(answer.prompt.strip_prefix("the ").unwrap_or(&answer.prompt));
        let label_width = widest(self.settings.iter().copied().map(label)).min(width * 3 / 5);
        let setting = |answer: &&Answer| {
            let words = clip(&answer.words, width.saturating_sub(label_width + 2 * GAP));
            let value = cell(&words, selected == Some(&answer.place), words.width(), Style::new());
            Line::from([cell(&label(answer), false, label_width, theme.quiet()), value].concat())
        };
        let mut lines = self.settings.iter().map(setting).collect_vec();

        let (columns, names) = (self.widths(width), self.names(Arc::default()));
        if !self.factions.is_empty() {
            let heading = |&(detail, width): &(Detail, usize)| cell(detail.term().help, false, width, theme.heading());
            lines.extend([Line::default(), columns.iter().flat_map(heading).collect()]);
        }
        lines.extend(names.faction_ids().map(|faction| {
            let answer = |&(detail, width): &(Detail, usize)| {
                let answer = self.cell(faction.index(), detail);
                let is_coloured = matches!(detail, Detail::Name | Detail::Colour | Detail::Tag);
                let style = if is_coloured { theme.faction(&names, faction) } else { Style::new() };
                let is_selected = answer.is_some_and(|answer| selected == Some(&answer.place));
                cell(answer.map_or("", |answer| &answer.words), is_selected, width, style)
            };
            columns.iter().flat_map(answer).collect::<Line>()
        }));

        if cursor.is_some() {
            lines.extend([
                Line::default(),
                cell(CREATE, selected.is_none(), CREATE.len(), theme.heading()).into_iter().collect(),
            ]);
        }
        let in_view = match cursor.and_then(|cursor| cursor.row).filter(|_| selected.is_some()) {
            Some(row) if row < self.settings.len() => row,
            Some(row) => row + 2,
            None => lines.len(),
        };
        let first = window(in_view, lines.len(), area.height.into());
        canvas.lines(area, lines.into_iter().skip(first));
    }

    /// Each column with its width. The widest give way until all fit in `room`.
    fn widths(&self, room: usize) -> Vec<(Detail, usize)> {
        let needed = |detail: Detail| {
            let cells = (0..self.factions.len()).filter_map(|faction| self.cell(faction, detail));
            widest(cells.map(|answer| answer.words.as_str()).chain([detail.term().help]))
        };
        let wanted = self.columns().into_iter().map(|detail| (detail, needed(detail))).collect_vec();
        let fits = |most: &usize| wanted.iter().map(|&(_, width)| width.min(*most) + GAP).sum::<usize>() <= room;
        let most = (1..=room).rev().find(fits).unwrap_or(1);
        wanted.into_iter().map(|(detail, width)| (detail, width.min(most))).collect()
    }
}
