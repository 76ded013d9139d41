//! What the rules in force do in a situation.

use super::{House, Land, Points, Rule, Situation, in_force::Topic, spoils::Spoil};
use crate::dice::{Chance, Face};
use itertools::Itertools;

/// A line of points on a sheet.
#[derive(Debug, Clone, Copy)]
pub struct Line<'h> {
    pub rule: &'h Rule,
    pub points: Points,
}

/// What one side takes into a battle.
#[derive(Debug, Default)]
pub struct Advantages<'h> {
    pub lines: Vec<Line<'h>>,
    /// Each after its rule's name.
    pub notes: Vec<String>,
}

impl<'h> Advantages<'h> {
    /// The rule's note, and its points so many `times`.
    pub fn add(&mut self, rule: &'h Rule, times: i64) {
        self.lines.extend(rule.points.map(|points| Line { rule, points: points.times(times) }));
        self.notes.extend(rule.note.iter().map(|note| [rule.name.as_str(), note].join(": ")));
    }

    /// Each line as points of `base`. They add up to what one rounding gives.
    pub fn amounts(&self, base: u32) -> Vec<(String, i64)> {
        let sum = |count: usize| unbounded(base, self.lines[..count].iter().map(|line| line.points));
        let amount = |index: usize| (sum(index + 1) - sum(index)).clamp(i32::MIN.into(), i32::MAX.into()) as i64;
        self.lines.iter().enumerate().map(|(index, line)| (line.rule.name.clone(), amount(index))).collect()
    }

    /// What a side of `base` points fields.
    pub fn total(&self, base: u32) -> u32 {
        total(base, self.lines.iter().map(|line| line.points))
    }

    /// For a sheet that has no sum of points. The total is given where the `base` is known.
    pub fn words(&self, base: Option<u32>) -> String {
        let lines = self.lines.iter().map(|line| format!("{}: {} points", line.rule.name, line.points));
        let sum = |base| format!("it fields {} points", self.total(base));
        lines.chain(base.filter(|_| !self.lines.is_empty()).map(sum)).chain(self.notes.iter().cloned()).join("; ")
    }
}

/// Percentages add up on the base and are rounded once, halves upward. Then flat points are added.
pub fn total(base: u32, bonuses: impl IntoIterator<Item = Points>) -> u32 {
    unbounded(base, bonuses).clamp(0, u32::MAX.into()) as u32
}

fn unbounded(base: u32, bonuses: impl IntoIterator<Item = Points>) -> i128 {
    let thousandths = bonuses.into_iter().chain([Points::Flat(base.into())]).map(|bonus| match bonus {
        Points::Flat(points) => i128::from(points) * 1000,
        Points::Share(share) => i128::from(share) * i128::from(base),
    });
    (thousandths.sum::<i128>() + 500).div_euclid(1000)
}

/// What a D6 must show.
#[derive(Debug, Clone)]
pub struct Check<'h> {
    /// With what is added to the die taken off. A 7 cannot be rolled.
    pub needed: Face,
    /// A failure is rolled again, once.
    pub reroll: bool,
    /// It is passed without a roll.
    pub skip: bool,
    /// The rules that made it so.
    pub by: Vec<&'h str>,
}

impl<'h> Check<'h> {
    /// A roll that needs `usual`, as `rules` change it.
    pub fn new(usual: Face, rules: impl IntoIterator<Item = (&'h Rule, i64)>) -> Self {
        Self::on_dice(1, usual, None, rules)
    }

    /// As [`Self::new`], for the total of several D6, to which the `ground` may add. Only [`Self::total_chance`] gives its odds.
    pub fn on_dice(
        dice: u8,
        usual: Face,
        ground: Option<(&'h str, i8)>,
        rules: impl IntoIterator<Item = (&'h Rule, i64)>,
    ) -> Self {
        let mut check = Self { needed: usual, reroll: false, skip: false, by: Vec::new() };
        let (mut need, mut added) = (None, ground.map_or(0, |(_, add)| i64::from(add)));
        check.by.extend(ground.map(|(name, _)| name));
        for (rule, times) in rules {
            need = need.max(rule.need);
            added += times * i64::from(rule.add.unwrap_or(0));
            check.reroll |= rule.reroll;
            check.skip |= rule.skip;
            check.by.push(&rule.name);
        }
        check.needed = (need.map_or(usual.into(), i64::from) - added).clamp(1, 6 * i64::from(dice) + 1) as Face;
        check
    }

    pub fn chance(&self) -> Chance {
        match Chance::d6_at_least(self.needed.into()) {
            _ if self.skip => Chance::CERTAIN,
            chance if self.reroll => chance.rerolled(),
            chance => chance,
        }
    }

    /// `totals` has the chance of each total of its dice.
    pub fn total_chance(&self, totals: &[f64]) -> f64 {
        let fails: f64 = totals.iter().take(if self.skip { 0 } else { self.needed.into() }).sum();
        1.0 - if self.reroll { fails * fails } else { fails }
    }

    /// `what`, with the rules that have changed it.
    pub fn named(&self, what: &str) -> String {
        if self.by.is_empty() { what.into() } else { format!("{what} ({})", self.by.join(", ")) }
    }
}

impl House {
    /// What a side of `base` points fields. Bots ask this often, and need no notes.
    pub fn fielded<L: Land>(&self, situation: &Situation<L>, base: u32) -> u32 {
        let rules = self.applying(Topic::Points, situation, |_| true);
        total(base, rules.filter_map(|(rule, times)| Some(rule.points?.times(times))))
    }

    pub fn advantages<L: Land>(&self, situation: &Situation<L>) -> Advantages<'_> {
        let mut advantages = Advantages::default();
        for (rule, times) in self.applying(Topic::Sheet, situation, |_| true) {
            advantages.add(rule, times);
        }
        advantages
    }

    /// The rules that give points, a note or one of `abilities`, each with what its points are multiplied by.
    pub fn on_sheet<L: Land>(&self, situation: &Situation<L>, abilities: &[&str]) -> Vec<(&Rule, i64)> {
        let lends = |rule: &Rule| rule.ability.iter().any(|lent| abilities.contains(&lent.as_str()));
        let only_lends = |rule: &Rule| lends(rule) && rule.points.is_none() && rule.note.is_none();
        let lending = self.applying(Topic::Ability, situation, only_lends);
        self.applying(Topic::Sheet, situation, |_| true).chain(lending).collect()
    }

    /// The rules that change any of `rolls`, each with what its `add` is multiplied by.
    pub fn changing<L: Land>(&self, rolls: &[&str], situation: &Situation<L>) -> Vec<(&Rule, i64)> {
        self.applying(Topic::Roll, situation, |rule| rule.roll.as_deref().is_some_and(|roll| rolls.contains(&roll)))
            .collect()
    }

    /// The rules that put a price on `spoil` here.
    pub fn offers<L: Land>(&self, spoil: Spoil, situation: &Situation<L>) -> impl Iterator<Item = &Rule> {
        self.applying(Topic::Price, situation, move |rule| rule.buys == Some(spoil)).map(|(rule, _)| rule)
    }

    /// The pieces that rules add to a faction's allowance, by rule.
    pub fn allowances<L: Land>(&self, situation: &Situation<L>) -> Vec<(&str, i64)> {
        let rules = self.applying(Topic::Allowance, situation, |_| true);
        rules.map(|(rule, times)| (rule.name.as_str(), times * i64::from(rule.allowance.unwrap_or(0)))).collect()
    }

    /// Few armies have any one ability, so the situation is worked out only when it is needed.
    pub fn lends<'a, L: Land>(
        &self,
        ability: &str,
        army: Option<&str>,
        situation: impl FnOnce() -> Situation<'a, L>,
    ) -> bool {
        let lends = |rule: &Rule| rule.ability.iter().any(|lent| lent == ability);
        self.could_apply(Topic::Ability, army).any(lends)
            && self.applying(Topic::Ability, &situation(), lends).next().is_some()
    }

    /// Whether any rule could change a roll of this army.
    pub fn changes_rolls(&self, army: Option<&str>) -> bool {
        self.could_apply(Topic::Roll, army).next().is_some()
    }
}
