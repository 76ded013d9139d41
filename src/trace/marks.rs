//! How much each pixel looks like part of a border.
//!
//! Rivers, trees and lettering are marks too. So a first division takes all marks alike, and shows which kinds lie on
//! borders in this picture; the next trusts those.

use super::{
    grid::{Grid, STEP, quantile},
    merge::{Label, OUTSIDE},
};

pub type Colour = [u8; 3];

/// The ink of a firm line.
pub const FULL: u8 = 120;
/// Less ink is the paper's grain.
pub const TRACE: u8 = FULL / 5;

/// The trust in a change of colour, until it is known to mark borders.
pub const CHANGE_TRUST: f32 = 0.3;
/// The trust in a line of a colour that no border has. A river may still hide a border.
const LEAST_TRUST: f32 = 0.3;
/// The trust in a line of a rare colour that does keep to borders.
const RARE_TRUST: f32 = 0.6;
/// A line with this contrast is firm in any picture.
const STRONG: u8 = 110;
/// The least contrast of a firm line.
const FAINT: u8 = 15;
const PLAIN_CHANGE: u8 = 30;
/// Colours are told apart by so many shades of red, of green and of blue.
const SHADES: usize = 6;
const KINDS: usize = SHADES.pow(3);

pub struct Marks<'a> {
    colours: &'a Grid<Colour>,
    /// How far a pixel differs from both its sides in the same way, above the grain.
    lines: Grid<u8>,
    /// How far its two sides differ, above the grain.
    changes: Grid<u8>,
    /// How much of the ground around it is lines.
    densities: Grid<u8>,
    /// A line is seen whole if it is less than twice as wide as this.
    pub reach: usize,
}

/// What makes ink of a mark.
pub struct Trust {
    firm_line: u8,
    by_colour: [f32; KINDS],
    change: f32,
    /// Ink that is denser than this all round is lettering, more likely than a line.
    dense: u8,
    flat: f32,
}

/// What tells where the borders are.
pub struct Clues {
    /// From 0 to [`FULL`].
    pub ink: Grid<u8>,
    /// The same, but less where it is crowded.
    pub walls: Grid<u8>,
    /// From 0 to 1, how far each section is of one colour.
    pub flat: f32,
}

impl Trust {
    pub fn at_first(marks: &Marks, change: f32) -> Self {
        let firm_line = quantile(marks.lines.cells.iter().copied().step_by(7), 0.98).clamp(FAINT, STRONG);
        Self { firm_line, by_colour: [1.0; KINDS], change, dense: u8::MAX, flat: 0.0 }
    }
}

fn kind([red, green, blue]: Colour) -> usize {
    let shade = |part: u8| part as usize * SHADES / 256;
    (shade(red) * SHADES + shade(green)) * SHADES + shade(blue)
}

fn are_alike(first: usize, second: usize) -> bool {
    [1, SHADES, SHADES * SHADES].iter().all(|unit| (first / unit % SHADES).abs_diff(second / unit % SHADES) <= 1)
}

/// For each pixel, the most that `measure` gives for it and the two pixels at any of these offsets.
fn strongest(colours: &Grid<Colour>, offsets: &[[isize; 2]], measure: impl Fn(u8, u8, u8) -> u8) -> Grid<u8> {
    let (width, height) = (colours.width as isize, colours.height() as isize);
    let (cells, mut found) = (&colours.cells[..], colours.like(0));
    let most = &mut found.cells[..];
    for &[across, down] in offsets {
        for y in 0..height {
            let [row, above, below] = [y, y - down, y + down].map(|y| (y.clamp(0, height - 1) * width) as usize);
            let within = |x: isize| if x < 0 { 0 } else if x < width { x } else { width - 1 } as usize;
            for x in 0..width {
                let at = row + x as usize;
                let (here, one, other) =
                    (cells[at], cells[above + within(x - across)], cells[below + within(x + across)]);
                let sum = measure(here[0], one[0], other[0]) as u16
                    + measure(here[1], one[1], other[1]) as u16
                    + measure(here[2], one[2], other[2]) as u16;
                if sum / 2 > most[at] as u16 {
                    most[at] = (sum / 2).min(255) as u8;
                }
            }
        }
    }
    // Most of any picture is unmarked, so the middle value is its grain.
    let grain = quantile(most.iter().copied().step_by(7), 0.5).saturating_mul(2).saturating_add(3);
    found.map(|mark| mark.saturating_sub(grain))
}

fn stands_out(here: u8, one: u8, other: u8) -> u8 {
    let (low, high) = if one < other { (one, other) } else { (other, one) };
    if here < low { low - here } else { here.saturating_sub(high) }
}

impl<'a> Marks<'a> {
    pub fn of(colours: &'a Grid<Colour>) -> Self {
        let reach = (colours.side() / 300.0).round().max(2.0) as isize;
        let slant = (reach * 3 + 2) / 4;
        let lines = strongest(colours, &[[reach, 0], [0, reach], [slant, slant], [slant, -slant]], stands_out);
        let changes = strongest(colours, &[[1, 0], [0, 1]], |_, one, other| one.abs_diff(other));
        let densities = lines.blurred(2 * reach as usize);
        Self { colours, lines, changes, densities, reach: reach as usize }
    }

    pub fn clues(&self, trust: &Trust) -> Clues {
        let share = |mark: u8, firm: u8| f32::from(FULL) * (f32::from(mark) / f32::from(firm)).min(1.0);
        let by_line: [f32; 256] = std::array::from_fn(|mark| share(mark as u8, trust.firm_line));
        // Where colours make the borders, a slight change is one too.
        let firm_change = if trust.change < 0.9 { PLAIN_CHANGE } else { PLAIN_CHANGE / 3 };
        let by_change: [f32; 256] = std::array::from_fn(|mark| share(mark as u8, firm_change) * trust.change);
        let mut ink = self.lines.like(0);
        for (at, ink) in ink.cells.iter_mut().enumerate() {
            let (line, change) = (self.lines.cells[at] as usize, self.changes.cells[at] as usize);
            if line + change > 0 {
                *ink = (by_line[line] * trust.by_colour[kind(self.colours.cells[at])]).max(by_change[change]) as u8;
            }
        }
        let mut walls = ink.clone();
        let by_density: [f32; 256] =
            std::array::from_fn(|density| (f32::from(trust.dense) / density as f32).powf(1.5).clamp(0.5, 1.0));
        for (wall, &density) in walls.cells.iter_mut().zip(&self.densities.cells) {
            *wall = (f32::from(*wall) * by_density[density as usize]) as u8;
        }
        Clues { ink, walls, flat: trust.flat }
    }

    /// Trusts each kind of mark as far as it keeps to the borders of `labels`. A colour that few borders have
    /// may be a river's, the more so where no points chose them.
    pub fn learn(&self, labels: &Grid<Label>, from_points: bool) -> Trust {
        let lines = &self.lines.cells;
        let seams = labels.seams().into_iter().filter(|seam| seam.iter().all(|&at| labels.cells[at] != OUTSIDE));
        let crests: Vec<usize> =
            seams.map(|[one, other]| if lines[one] > lines[other] { one } else { other }).collect();
        let firm_line = quantile(crests.iter().map(|&at| lines[at]), 0.35).clamp(FAINT, STRONG);

        let depths = labels.depths();
        let mut by_colour = [Tally::default(); KINDS];
        let mut changes = Tally::default();
        for at in labels.inside() {
            let on_border = depths.cells[at] <= STEP * self.reach as u16;
            if lines[at] >= firm_line / 3 {
                by_colour[kind(self.colours.cells[at])].add(on_border);
            } else if self.changes.cells[at] >= PLAIN_CHANGE / 2 {
                changes.add(on_border);
            }
        }
        let mut on_crests = [0; KINDS];
        crests.iter().for_each(|&at| on_crests[kind(self.colours.cells[at])] += 1);
        let usual = (0..KINDS).map(|kind| by_colour[kind].share() * on_crests[kind] as f32).sum::<f32>()
            / crests.len().max(1) as f32;
        let by_colour = std::array::from_fn(|kind| {
            let alike: usize = (0..KINDS).filter(|&other| are_alike(kind, other)).map(|other| on_crests[other]).sum();
            let common = (6.0 * alike as f32 / crests.len().max(1) as f32)
                .clamp(if from_points { RARE_TRUST } else { 0.0 }, 1.0);
            ((by_colour[kind].share() / usual.max(0.01)).min(1.0) * common).max(LEAST_TRUST)
        });
        let unlined =
            crests.iter().filter(|&&at| lines[at] < firm_line / 3 && self.changes.cells[at] >= PLAIN_CHANGE / 2);
        let needed = unlined.count() as f32 / crests.len().max(1) as f32;
        Trust {
            firm_line,
            by_colour,
            change: (changes.share() * needed * 4.0).clamp(0.1, 1.0),
            dense: quantile(crests.iter().map(|&at| self.densities.cells[at]), 0.7).max(1),
            flat: self.flatness(labels),
        }
    }

    /// By how often two pixels of one region, some way apart, are of one colour.
    fn flatness(&self, labels: &Grid<Label>) -> f32 {
        let mut alike = Tally::default();
        let step = 8 * self.reach * (labels.width + 1);
        for at in (0..labels.cells.len().saturating_sub(step)).step_by(7) {
            let pair = [at, at + step];
            if labels.cells[at] == labels.cells[at + step] && pair.iter().all(|&at| self.densities.cells[at] < FAINT) {
                let [one, other] = pair.map(|at| self.colours.cells[at]);
                alike.add((0..3).all(|part| one[part].abs_diff(other[part]) < 2 * PLAIN_CHANGE));
            }
        }
        ((alike.share() - 0.88) * 12.0).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    hits: u32,
    all: u32,
}

impl Tally {
    fn add(&mut self, hit: bool) {
        self.hits += u32::from(hit);
        self.all += 1;
    }

    /// A few pixels say little.
    fn share(self) -> f32 {
        (self.hits as f32 + 5.0) / (self.all as f32 + 10.0)
    }
}

/// The colour of an area's ground, with little regard to what is drawn on it.
#[derive(Clone, Copy, Default)]
pub struct Ground {
    sums: [u64; 3],
    weight: u64,
}

impl Ground {
    pub fn add(&mut self, [red, green, blue]: Colour, ink: u8) {
        let weight = if ink < FULL / 2 { 16 } else { 1 };
        self.sums[0] += weight * red as u64;
        self.sums[1] += weight * green as u64;
        self.sums[2] += weight * blue as u64;
        self.weight += weight;
    }

    pub fn include(&mut self, other: Self) {
        (0..3).for_each(|part| self.sums[part] += other.sums[part]);
        self.weight += other.weight;
    }

    /// From 0 to 1.
    pub fn unlike(&self, other: &Self) -> f32 {
        let mean = |ground: &Self, part: usize| ground.sums[part] as f32 / ground.weight as f32;
        ((0..3).map(|part| (mean(self, part) - mean(other, part)).abs()).sum::<f32>() / 150.0).min(1.0)
    }
}
