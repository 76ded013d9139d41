//! Exact odds, by running a function once for every way in which its chances can fall.

use crate::dice::Random;
use std::collections::BTreeMap;

/// With more ways than this, as many are sampled instead.
const MOST_WAYS: usize = 4096;

/// Tells a function how each of its chances falls in this run.
#[derive(Default)]
pub struct Fork {
    /// The branch taken at each fork so far, and how many it has.
    path: Vec<(usize, usize)>,
    passed: usize,
    weight: f64,
    /// When sampling: fixed luck, which has nothing to do with any campaign's dice.
    sampler: Option<Random>,
}

impl Fork {
    pub fn happens(&mut self, chance: f64) -> bool {
        chance >= 1.0 || chance > 0.0 && self.branch(&[chance, 1.0 - chance]) == 0
    }

    /// Every order of `items` is as likely, as in a roll-off.
    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for left in (2..=items.len()).rev() {
            items.swap(left - 1, self.branch(&vec![1.0 / left as f64; left]));
        }
        items
    }

    fn branch(&mut self, chances: &[f64]) -> usize {
        if let Some(luck) = &mut self.sampler {
            let mut left = luck.signed_unit().abs();
            let passed = chances.iter().take_while(|&chance| {
                left -= chance;
                left > 0.0
            });
            return passed.count().min(chances.len() - 1);
        }
        if self.passed == self.path.len() {
            self.path.push((0, chances.len()));
        }
        let (taken, _) = self.path[self.passed];
        self.passed += 1;
        self.weight *= chances[taken];
        taken
    }

    /// Turns to the next way. Returns whether there is one.
    fn advance(&mut self) -> bool {
        while self.path.pop_if(|(taken, branches)| *taken + 1 == *branches).is_some() {}
        self.path.last_mut().map(|(taken, _)| *taken += 1).is_some()
    }
}

/// The chance of each fact.
pub struct Odds<Fact> {
    pub chances: BTreeMap<Fact, f64>,
    /// Some had too many ways to count, and are estimates.
    pub sampled: bool,
}

impl<Fact> Default for Odds<Fact> {
    fn default() -> Self {
        Self { chances: BTreeMap::new(), sampled: false }
    }
}

impl<Fact: Ord> Odds<Fact> {
    /// Adds the facts of one independent happening. `play` returns those that hold in one run of it.
    pub fn explore(&mut self, play: impl Fn(&mut Fork) -> Vec<Fact>) {
        let counted = tally(Fork::default(), &play);
        self.sampled |= counted.is_none();
        let sampler = Fork { sampler: Some(Random::new(1)), ..Fork::default() };
        self.chances.extend(counted.or_else(|| tally(sampler, &play)).into_iter().flatten());
    }

    pub fn of(&self, fact: &Fact) -> f64 {
        self.chances.get(fact).copied().unwrap_or(0.0)
    }
}

/// `None` if there are too many ways to count.
fn tally<Fact: Ord>(mut fork: Fork, play: &impl Fn(&mut Fork) -> Vec<Fact>) -> Option<BTreeMap<Fact, f64>> {
    let mut chances = BTreeMap::new();
    for _ in 0..MOST_WAYS {
        (fork.passed, fork.weight) = (0, if fork.sampler.is_some() { 1.0 / MOST_WAYS as f64 } else { 1.0 });
        for fact in play(&mut fork) {
            *chances.entry(fact).or_insert(0.0) += fork.weight;
        }
        if fork.sampler.is_none() && !fork.advance() {
            return Some(chances);
        }
    }
    fork.sampler.map(|_| chances)
}

/// Only what cannot happen is 0%, and only what must is 100%.
pub fn percent(chance: f64) -> String {
    const NOISE: f64 = 1e-9;
    match (chance * 100.0 + NOISE).round() {
        ..1.0 if chance > NOISE => "<1%".into(),
        100.0.. if chance < 1.0 - NOISE => ">99%".into(),
        rounded => format!("{}%", rounded as u32),
    }
}

/// The chance of each total of so many D6, by that total.
pub fn totals_of(dice: u8) -> Vec<f64> {
    let mut ways = vec![1.0];
    for _ in 0..dice {
        let below = |total: usize| (1..=6).filter_map(|face| ways.get(total.checked_sub(face)?)).sum::<f64>() / 6.0;
        ways = (0..ways.len() + 6).map(below).collect();
    }
    ways
}
