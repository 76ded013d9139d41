//! Bars that fit in a table's cell.

use super::histogram::{Histogram, ratio};
use crate::{engine::Page, forecast::percent};
use std::ops::RangeInclusive;

const WIDTH: f64 = 24.0;
const MOST_ROWS: u32 = 8;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    Ascii,
    Unicode,
}

impl Glyphs {
    /// A bar that has its full width at `most`.
    pub(super) fn bar(self, value: f64, most: f64) -> String {
        let length = if most > 0.0 { WIDTH * value / most } else { 0.0 };
        let eighths = (length * 8.0).round() as usize;
        match self {
            Self::Ascii => "#".repeat(length.round() as usize),
            Self::Unicode => "█".repeat(eighths / 8) + EIGHTHS[eighths % 8],
        }
    }

    pub(super) fn plus_or_minus(self) -> &'static str {
        if self == Self::Ascii { "+/-" } else { "±" }
    }

    /// The share of `campaigns` that fell to each turn, unless all fell to one.
    pub(super) fn plot_turns(self, page: &mut Page, turns: &Histogram, campaigns: u64) {
        let Some(span) = turns.span().filter(|span| span.start() < span.end()) else { return };
        let rows: Vec<_> = bands(span).map(|band| (label(&band), ratio(turns.count_in(band), campaigns))).collect();
        let most = rows.iter().map(|(_, share)| *share).fold(0.0, f64::max);
        let row = |(label, share)| vec![label, format!("{:>4}", percent(share)), self.bar(share, most)];
        page.table(&["Turn", "Share", ""], rows.into_iter().map(row));
    }
}

/// `span` in few enough equal parts to plot.
pub fn bands(span: RangeInclusive<u32>) -> impl Iterator<Item = RangeInclusive<u32>> {
    let (last, width) = (*span.end(), (span.end() - span.start() + 1).div_ceil(MOST_ROWS));
    span.step_by(width as usize).map(move |first| first..=last.min(first + width - 1))
}

/// "4" or "4-6".
pub fn label(band: &RangeInclusive<u32>) -> String {
    if band.start() == band.end() { band.start().to_string() } else { format!("{}-{}", band.start(), band.end()) }
}
