//! A picture divided into regions, and what is made of them.

use super::{
    Contact, Doubt, Region, Seed, TraceFault, Traced,
    grid::{FAR, Grid, STEP, quantile},
    marks::{CHANGE_TRUST, FULL, Marks, TRACE, Trust},
    merge::{Label, OUTSIDE, divide, speck},
    outlines::outlines,
    sheet::Sheet,
    survey::{Meeting, Shape, grown, meetings, shapes},
};
use crate::{
    map::{MOST_SECTIONS, Outline},
    sorting::OrderBy,
};
use itertools::{Itertools, iproduct};
use std::collections::{BTreeMap, BTreeSet};

/// Sections that share less than this much of a usual section's side meet at a corner.
const CORNER: f32 = 0.05;
/// With a line no firmer than this, there is none.
const UNDRAWN: f32 = 0.15;
/// A line this firm leaves no doubt.
const WELL_DRAWN: f32 = 0.85;
/// Without points, a region at the picture's rim with so many times the usual area is sea or a margin.
const SEA: usize = 4;

pub struct Division<'a> {
    sheet: &'a Sheet,
    ink: Grid<u8>,
    labels: Grid<Label>,
    shapes: Vec<Shape>,
    meetings: BTreeMap<[Label; 2], Meeting>,
    reach: usize,
}

impl<'a> Division<'a> {
    /// `seeds` are different cells of the sheet. Their regions are the first.
    pub fn of(sheet: &'a Sheet, seeds: &[usize]) -> Self {
        let marks = Marks::of(&sheet.colours);
        let with = |trust| divide(&sheet.colours, &marks.clues(&trust), seeds);
        let (mut first, by_lines) = with(Trust::at_first(&marks, CHANGE_TRUST));
        if seeds.is_empty() {
            // Flat colours with no lines between them.
            let (labels, by_colours) = with(Trust::at_first(&marks, 1.0));
            if by_lines == 1 || by_colours >= 4 * by_lines {
                first = labels;
            }
        }
        // Faint lines lose to a river at first, and need a second look.
        let (second, _) = with(marks.learn(&first, !seeds.is_empty()));
        let clues = marks.clues(&marks.learn(&second, !seeds.is_empty()));
        let (labels, count) = divide(&sheet.colours, &clues, seeds);
        Self::measured(sheet, clues.ink, labels, count, marks.reach)
    }

    fn measured(sheet: &'a Sheet, ink: Grid<u8>, labels: Grid<Label>, count: usize, reach: usize) -> Self {
        Self {
            sheet,
            shapes: shapes(&labels, count, &sheet.colours, &ink),
            meetings: meetings(&labels, &ink),
            ink,
            labels,
            reach,
        }
    }

    /// The same with these regions first, in this order.
    fn led_by(self, leaders: &[usize]) -> Self {
        let mut numbers = vec![OUTSIDE; self.shapes.len()];
        (0..).zip(leaders).for_each(|(number, &region)| numbers[region] = number);
        let others = numbers.iter_mut().filter(|number| **number == OUTSIDE);
        others.zip(leaders.len() as Label..).for_each(|(number, next)| *number = next);
        self.renumbered(&numbers, numbers.len())
    }

    /// The same with each key's region made part of an earlier one.
    pub fn joining(self, parts: &BTreeMap<usize, usize>) -> Self {
        let (mut numbers, mut count) = (Vec::new(), 0);
        for region in 0..self.shapes.len() {
            numbers.push(parts.get(&region).map_or(count as Label, |&whole| numbers[whole]));
            count += usize::from(!parts.contains_key(&region));
        }
        self.renumbered(&numbers, count)
    }

    fn renumbered(self, numbers: &[Label], count: usize) -> Self {
        let labels = self.labels.map(|label| if label == OUTSIDE { OUTSIDE } else { numbers[label as usize] });
        Self::measured(self.sheet, self.ink, labels, count, self.reach)
    }

    /// The middle area of the first `count` regions.
    fn usual_area(&self, count: usize) -> usize {
        quantile(self.shapes[..count].iter().map(|shape| shape.area), 0.49)
    }

    /// Whether the second of two regions is of a likely size for a part of the first.
    pub fn fit_in_one(&self, [one, other]: [usize; 2], seeds: usize) -> bool {
        self.shapes[other].area <= 2 * self.shapes[one].area.max(self.usual_area(seeds))
    }

    /// The pairs among the first regions that no border parts: they share a long stretch with no line, or one is no
    /// more than a letter inside the other.
    pub fn unparted(&self, seeds: usize) -> Vec<[usize; 2]> {
        let from_lines = self.ink.map(|ink| if ink >= FULL / 3 { 0 } else { FAR }).spread();
        // Between dashes there is no ink either, but it is near.
        let is_open = |at: usize| self.ink.cells[at] < TRACE && from_lines.cells[at] > 2 * STEP * self.reach as u16;
        let letter = (self.usual_area(seeds) / 12).min(2 * speck(&self.labels) as usize);
        let mut rims = vec![0; seeds];
        for (pair, meeting) in &self.meetings {
            let seeded = pair.iter().map(|&label| label as usize).filter(|&region| region < seeds);
            seeded.for_each(|region| rims[region] += meeting.pixels.len());
        }
        let is_unparted = |[one, other]: [usize; 2], meeting: &Meeting| {
            let smaller = if self.shapes[one].area < self.shapes[other].area { one } else { other };
            let (area, steps) = (self.shapes[smaller].area, meeting.pixels.len());
            let open = meeting.pixels.iter().filter(|&&at| is_open(at)).count();
            let has_no_line = meeting.drawn < UNDRAWN || meeting.drawn < 0.4 && 3 * open > steps;
            let are_alike = self.shapes[one].ground.unlike(&self.shapes[other].ground) < 0.5;
            let is_letter = area < letter / 3 || area < letter && are_alike;
            has_no_line && meeting.length > 0.5 * (area as f32).sqrt() || is_letter && 4 * steps > 3 * rims[smaller]
        };
        let pairs = self.meetings.iter().map(|(pair, meeting)| (pair.map(|label| label as usize), meeting));
        pairs.filter(|&(pair, meeting)| pair[1] < seeds && is_unparted(pair, meeting)).map(|(pair, _)| pair).collect()
    }

    /// The region that lies all around a seed on clear ground, unless that is its own. On flat colour, a second seed
    /// gets only a thread, and the thread may lead to a region that has none.
    pub fn engulfing(&self, seed: usize) -> Option<usize> {
        let ([x, y], labels) = (self.labels.place(seed), &self.labels);
        let near = |middle: usize, end: usize| middle.saturating_sub(3)..(middle + 4).min(end);
        let cells = iproduct!(near(y, labels.height()), near(x, labels.width)).map(|(y, x)| y * labels.width + x);
        let clear = cells.filter(|&at| self.ink.cells[at] < TRACE).map(|at| labels.cells[at]);
        let (label, _) =
            clear.counts().into_iter().find(|&(label, cells)| label != labels.cells[seed] && cells >= 42)?;
        Some(label as usize)
    }

    /// The seeds with an id come first.
    pub fn with_points(&self, seeds: &[&Seed]) -> Traced {
        let mut traced = self.traced(seeds.iter().filter_map(|seed| seed.id.clone()).collect());
        traced.sea = seeds.iter().filter(|seed| seed.id.is_none()).map(|seed| seed.at).collect();
        traced.left_out = self.shapes[seeds.len()..].iter().map(|shape| self.sheet.pixel(shape.heart)).collect();
        traced
    }

    pub fn without_points(self) -> Result<Traced, TraceFault> {
        let usual = self.usual_area(self.shapes.len());
        let is_sea = |region: usize| self.shapes[region].area > SEA * usual && self.is_at_rim(region as Label);
        let (seas, mut sections): (Vec<_>, Vec<_>) = (0..self.shapes.len()).partition(|&region| is_sea(region));
        if !(2..=MOST_SECTIONS).contains(&sections.len()) {
            return Err(TraceFault::NothingFound);
        }
        let place = |region: &usize| self.labels.place(self.shapes[*region].heart);
        sections.order_by_key(|region| place(region)[1]);
        let mut rest = &mut sections[..];
        while let Some(top) = rest.first().map(|region| place(region)[1]) {
            let in_row = rest.partition_point(|region| (place(region)[1] - top).pow(2) <= usual / 3);
            let (row, below) = rest.split_at_mut(in_row);
            row.order_by_key(place);
            rest = below;
        }
        let left_out = seas.iter().map(|&sea| self.sheet.pixel(self.shapes[sea].heart)).collect();
        let division = self.led_by(&sections);
        let mut traced = division.traced((1..=sections.len()).map(|number| number.to_string()).collect());
        // One that is far from the usual size may be two sections, or part of one.
        for (section, shape) in traced.sections.iter_mut().zip(&division.shapes) {
            section.sure *= (1.5 * shape.area.min(usual) as f32 / shape.area.max(usual) as f32).min(1.0);
        }
        Ok(Traced { sea: Vec::clone(&left_out), left_out, ..traced })
    }

    fn is_at_rim(&self, region: Label) -> bool {
        self.meetings.contains_key(&[region, OUTSIDE])
    }

    /// The first regions are the sections with these ids.
    fn traced(&self, ids: Vec<String>) -> Traced {
        let count = ids.len();
        let side = (self.usual_area(count) as f32).sqrt();
        let corner = (CORNER * side).max(self.reach as f32);
        let mut edges = BTreeSet::new();
        let mut rims = vec![(0.0, 0.0); count];
        for (&[one, other], meeting) in &self.meetings {
            if other as usize >= count && meeting.length > corner && (other == OUTSIDE || self.is_at_rim(other)) {
                edges.insert(one as usize);
            }
            for section in [one as usize, other as usize].into_iter().filter(|&section| section < count) {
                let drawn = if other == OUTSIDE { 1.0 } else { meeting.drawn };
                rims[section] = (rims[section].0 + drawn * meeting.length, rims[section].1 + meeting.length);
            }
        }
        let region = |(index, (id, corners)): (usize, (String, Vec<_>))| Region {
            id,
            at: self.sheet.pixel(self.shapes[index].heart),
            outline: Outline(corners.into_iter().map(|corner| self.sheet.corner(corner)).collect()),
            edge: edges.contains(&index),
            sure: firmness(rims[index].0 / rims[index].1),
        };
        let sections = ids.into_iter().zip(outlines(&self.labels, count)).enumerate().map(region).collect();
        Traced { sections, contacts: self.contacts(count, corner), ..Traced::default() }
    }

    fn contacts(&self, sections: usize, corner: f32) -> Vec<Contact> {
        let between_sections = |(pair, _): &(&[Label; 2], &Meeting)| (pair[1] as usize) < sections;
        let contact = |pair: &[Label; 2], meeting: &Meeting, border, (sure, doubt)| Contact {
            between: pair.map(|label| label as usize),
            border,
            sure,
            doubt,
            at: self.sheet.pixel(meeting.middle),
        };
        let mut contacts = Vec::new();
        for (pair, meeting) in self.meetings.iter().filter(between_sections) {
            let border = meeting.length >= corner;
            let by_length = ((meeting.length / corner).log2().abs() / 1.5).min(1.0);
            let by_line = if border { firmness(meeting.drawn) } else { 1.0 };
            let doubt = if by_line < by_length { (by_line, Doubt::Faint) } else { (by_length, Doubt::Short) };
            contacts.push(contact(pair, meeting, border, doubt));
        }
        // A strip as narrow as a wide line is taken for one. A little wider, it is worth a look.
        let mut known: BTreeSet<_> = self.meetings.keys().copied().collect();
        for (pixels, border) in [(self.reach + 1, true), (3 * self.reach, false)] {
            let near = meetings(&grown(&self.labels, sections, pixels), &self.ink);
            for (pair, meeting) in near.iter().filter(between_sections) {
                if meeting.length >= corner && known.insert(*pair) {
                    contacts.push(contact(pair, meeting, border, (0.4, Doubt::Apart)));
                }
            }
        }
        contacts.order_by(|one, other| one.sure.total_cmp(&other.sure));
        contacts
    }
}

fn firmness(drawn: f32) -> f32 {
    ((drawn - UNDRAWN) / (WELL_DRAWN - UNDRAWN)).clamp(0.0, 1.0)
}
