//! How often each whole number came up.

use serde_json::{Value as Json, json};
use std::{collections::BTreeMap, ops::RangeInclusive};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    pub fn add(&mut self, value: u32) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&value, times)| *self.0.entry(value).or_default() += times);
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn count_in(&self, values: RangeInclusive<u32>) -> u64 {
        self.0.range(values).map(|(_, times)| times).sum()
    }

    pub fn sum(&self) -> u64 {
        self.0.iter().map(|(&value, times)| u64::from(value) * times).sum()
    }

    pub fn mean(&self) -> f64 {
        ratio(self.sum(), self.count())
    }

    /// From the least to the greatest.
    pub fn span(&self) -> Option<RangeInclusive<u32>> {
        Some(*self.0.first_key_value()?.0..=*self.0.last_key_value()?.0)
    }

    pub fn most(&self) -> u32 {
        self.span().map_or(0, |span| *span.end())
    }

    /// The least value that at least `percent` of all are at or below.
    pub fn percentile(&self, percent: u64) -> Option<u32> {
        let (wanted, mut seen) = (self.count() * percent, 0);
        let reaches = |(_, times): &(&u32, &u64)| {
            seen += **times * 100;
            seen >= wanted
        };
        self.0.iter().find(reaches).map(|(&value, _)| value)
    }

    pub fn median(&self) -> Option<u32> {
        self.percentile(50)
    }

    pub fn json(&self) -> Json {
        let span = self.span();
        json!({
            "count": self.count(),
            "least": span.as_ref().map(|span| span.start()),
            "typical": self.median(),
            "most": span.as_ref().map(|span| span.end()),
            "mean": span.as_ref().map(|_| rounded(self.mean())),
            "counts": self.0,
        })
    }
}

/// 0 where there is nothing to divide by.
pub fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// To four places, for JSON.
pub fn rounded(number: f64) -> f64 {
    (number * 10_000.0).round() / 10_000.0
}
