//! What is written inside a section: its id and owner, what stands there, and its signs and name as room allows.

use super::{
    ground::Run,
    inks::Inks,
    signs::{Legend, Sign},
};
use crate::{
    engine::{Marks, SectionView},
    names::{FactionId, Names},
    report::clip,
};
use itertools::Itertools;
use ratatui::{style::Style, text::Span};
use unicode_width::UnicodeWidthStr;

/// A name is left out rather than cut shorter than this.
const LEAST_NAME: usize = 7;

type Row = Vec<Span<'static>>;

fn width(row: &[Span]) -> usize {
    row.iter().map(Span::width).sum()
}

/// Ways to write the pieces in a section, the longest first.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// The same as the next, with a margin in each faction's colour.
    Padded,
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
            (Self::Padded | Self::Whole, _) => numbers.iter().map(|number| format!("{tag}{number}")).join(" "),
            (Self::Counted, [_]) => tag.into(),
            (Self::Counted, _) => format!("{}{tag}", numbers.len()),
            _ if numbers.iter().all(|&number| number < 10) => format!("{tag}{}", numbers.iter().join("")),
            _ => format!("{tag}{}", numbers.iter().join(",")),
        }
    }
}

pub struct Label<'a> {
    pub names: &'a Names,
    pub section: &'a SectionView,
    /// What the rule set calls a faction's seat.
    pub seat: &'static str,
    pub has_battle: bool,
    pub inks: &'a Inks<'a>,
    pub legend: &'a mut Legend,
}

impl Label<'_> {
    /// Each row with its place, the id's first. Where the `room` is too small, the id and the forces spill over it,
    /// but only if the section's `centre` is in view.
    pub fn rows(mut self, room: &[Run], centre: (i32, i32), is_central: bool) -> Vec<(Run, Row)> {
        let heading = self.heading();
        let forces = self.forces(room.iter().map(|run| run.width).max().unwrap_or(0));
        let name = self.names.map[self.section.id].name.as_deref();
        let signs = self.signs();
        let signs_width = signs.iter().map(|(_, span)| span.width() + 1).sum::<usize>().saturating_sub(1);

        // From all that there is to say down to the least. The signs need a row unless they fit beside the id.
        let name_widths = name.into_iter().flat_map(|name| [name.width(), name.width().min(LEAST_NAME)]).map(Some);
        let with_signs = width(&heading) + signs_width + usize::from(signs_width > 0);
        let ways = name_widths.chain([None]).flat_map(|name| {
            [(with_signs, name, width(&forces)), (width(&heading), name, width(&forces).max(signs_width))]
        });
        let mut ways = ways.chain([(width(&heading), None, width(&forces))]);
        let found = ways.find_map(|(first, name, last)| {
            let widths = [first].into_iter().chain(name).chain(Some(last).filter(|&last| last > 0)).collect_vec();
            Some((best_rows(room, &widths, centre.1)?.to_vec(), name.is_some()))
        });
        let spilt = || {
            let rows = (0..=i32::from(!forces.is_empty())).map(|row| Run { x: centre.0, y: centre.1 + row, width: 0 });
            is_central.then(|| (rows.collect(), false))
        };
        let Some((runs, is_named)) = found.or_else(spilt) else { return Vec::new() };

        let mut rows = vec![heading];
        rows.extend(name.filter(|_| is_named).map(|name| vec![self.lettered(clip(name, runs[1].width))]));
        rows.push(forces);
        rows.truncate(runs.len());
        let open = [Some(0), (runs.len() > 1 + usize::from(is_named)).then_some(runs.len() - 1)];
        for (sign, span) in signs {
            let gap = |index: usize| if rows[index].is_empty() { "" } else { " " };
            let fits = |&index: &usize| width(&rows[index]) + gap(index).len() + span.width() <= runs[index].width;
            if let Some(index) = open.into_iter().flatten().find(fits) {
                let gap = Span::raw(gap(index));
                rows[index].extend([gap, span]);
                self.legend.0.extend(sign);
            }
        }
        let centred = |(run, row): (Run, Row)| {
            let width = width(&row);
            let x = match run.width.checked_sub(width) {
                Some(spare) => (centre.0 - width as i32 / 2).clamp(run.x, run.x + spare as i32),
                None => run.x - width as i32 / 2,
            };
            (Run { x, y: run.y, width }, row)
        };
        runs.into_iter().zip(rows).map(centred).collect()
    }

    fn lettered(&self, text: String) -> Span<'static> {
        Span::styled(text, self.inks.lettering(self.section.owner))
    }

    fn tag(&self, faction: FactionId) -> &str {
        &self.names.faction(faction).tag
    }

    fn note(&mut self, sign: Sign) -> Span<'static> {
        self.legend.0.insert(sign.clone());
        self.signed(&sign, sign.glyph(self.inks).to_string())
    }

    fn signed(&self, sign: &Sign, text: String) -> Span<'static> {
        let style = sign.style(self.inks);
        if style == Style::new() { self.lettered(text) } else { Span::styled(text, style) }
    }

    /// `38 R*`: the id, the owner, and a star for a seat in the colour of the faction whose seat it is.
    fn heading(&mut self) -> Row {
        let SectionView { id, owner, marks, .. } = self.section;
        let mut spans = vec![self.lettered(self.names.map[*id].id.clone()).patch_style(self.inks.theme.heading())];
        spans.extend(owner.map(|owner| self.lettered(format!(" {}", self.tag(owner)))));
        if let Some(seat) = marks.seat {
            spans.extend(owner.is_none().then(|| Span::raw(" ")));
            spans.push(self.note(Sign::Seat(self.seat)).style(self.inks.counter(seat)));
        }
        spans
    }

    /// `×R1 B2#`: a battle, what stands there in the longest spelling that fits, and whether it is fortified.
    fn forces(&mut self, room: usize) -> Row {
        let mut before = self.has_battle.then(|| self.note(Sign::Battle));
        let after = self.section.marks.fortified.then(|| self.note(Sign::Fortified));
        let room = room.saturating_sub(before.iter().chain(&after).count());
        if let Some(sign) = before.as_mut().filter(|_| width(&self.spelt(Spelling::Padded)) + 2 <= room) {
            sign.content = format!(" {} ", sign.content).into();
        }
        let ways = [Spelling::Padded, Spelling::Whole, Spelling::SharedTag, Spelling::Packed];
        let fitting = ways.into_iter().map(|way| self.spelt(way)).find(|spans| width(spans) <= room);
        before.into_iter().chain(fitting.unwrap_or_else(|| self.spelt(Spelling::Counted))).chain(after).collect()
    }

    /// The pieces by faction, the pins that contest the section, and its troops.
    fn spelt(&self, spelling: Spelling) -> Row {
        let SectionView { pieces, owner, marks: Marks { pins, troops, .. }, .. } = self.section;
        let stacks = pieces.iter().map(|piece| (piece.faction, piece.number)).into_group_map().into_iter().sorted();
        let stacks = stacks.map(|(faction, numbers)| (spelling.stack(self.tag(faction), &numbers), Some(faction)));
        let contest = pins.iter().filter(|_| pins.len() > 1).map(|&faction| (self.tag(faction).into(), Some(faction)));
        let amount = troops.filter(|&points| points > 0).map(|points| (points.to_string(), *owner));
        let counter = |(text, faction): (String, Option<FactionId>)| {
            let text = if spelling == Spelling::Padded { format!(" {text} ") } else { text };
            Span::styled(text, faction.map_or(self.inks.lettering(None), |faction| self.inks.counter(faction)))
        };
        let gap = Span::raw(if matches!(spelling, Spelling::Whole | Spelling::SharedTag) { " " } else { "" });
        Itertools::intersperse(stacks.chain(contest).chain(amount).map(counter), gap).collect()
    }

    /// The most important first, each with its entry in the legend unless it explains itself.
    fn signs(&self) -> Vec<(Option<Sign>, Span<'static>)> {
        let Marks { sites, worth, dots, .. } = &self.section.marks;
        let repeated = |sign: Sign, times| {
            (Some(sign.clone()), self.signed(&sign, sign.glyph(self.inks).to_string().repeat(times)))
        };
        let worth = (*worth > 0).then(|| (None, self.lettered(format!("{worth}VP"))));
        let dots = (*dots > 0).then(|| repeated(Sign::Dot, (*dots).into()));
        let terrain = Sign::of(self.names.map[self.section.id].terrain);
        let others = sites.iter().map(|site| Sign::Site(site.clone())).chain(terrain).map(|sign| repeated(sign, 1));
        worth.into_iter().chain(dots).chain(others).collect()
    }
}

/// Of the runs one below the other that have these widths, those nearest to the row `middle`.
fn best_rows<'a>(room: &'a [Run], widths: &[usize], middle: i32) -> Option<&'a [Run]> {
    let fits = |runs: &&[Run]| {
        runs.iter().zip(widths).zip(runs[0].y..).all(|((run, &width), y)| run.y == y && run.width >= width)
    };
    room.windows(widths.len()).filter(fits).min_by_key(|runs| (runs[0].y + runs[runs.len() - 1].y - 2 * middle).abs())
}
