//! T5: a movement roll, with all that changes it.

use super::{effects::modifier_words, house, move_dice::MoveDice, vocabulary::half};
use crate::rules::tiles::prelude::*;
use std::fmt;

terms! {
    pub enum MoveDie {
        D3 => Term::new("D3", "half a D6, rounded up"),
        D6 => Term::new("D6", ""),
    }
}

impl MoveDie {
    /// If the D6 that is thrown for it shows `face`.
    pub fn on(self, face: Face) -> i32 {
        if self == Self::D3 { half(face) } else { face.into() }
    }
}

/// The dice, for an option whose default is the D6.
pub const D6_FIRST: &[Term] = &[Term::new("D6", ""), Term::new("D3", "half a D6, rounded up")];

/// What is rolled for a move: `D3` or `D6+1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pace {
    pub die: MoveDie,
    pub plus: u8,
}

impl Pace {
    pub fn on(self, face: Face) -> i32 {
        self.die.on(face) + i32::from(self.plus)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.plus {
            0 => write!(out, "{}", self.die.id()),
            plus => write!(out, "{}+{plus}", self.die.id()),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Movement {
    pub pace: Pace,
    pub dice: MoveDice,
    /// From effects and from rules, each with its cause.
    pub modifiers: Vec<(String, i32)>,
    /// The rule that allows a second roll.
    reroll: Option<String>,
}

/// What a move's report says of its dice. It is empty if none was rolled.
#[derive(Default)]
pub struct Rolled {
    pub results: Vec<i32>,
    pub modifiers: Vec<(String, i32)>,
}

impl<V: Variant> TileGame<V> {
    /// Of an army, or of a capital that marches. The end is not known yet, so `in` is where it starts.
    pub fn movement(&self, world: World<V>, subject: Subject) -> Movement {
        let (empires, faction) = (&self.empires, subject.faction());
        let army = if let Subject::Piece(army) = subject { Some(army) } else { None };
        let from = army.map_or_else(|| empires.capital(faction), |army| empires.at(army));
        let rules = self.changing(world, Roll::Move, faction, from);
        Movement {
            pace: V::pace(self, from.is_some_and(|at| empires.owns(faction, at))),
            dice: empires.move_dice(subject),
            modifiers: empires.movement_modifiers(subject).chain(house::modifiers(&rules)).collect(),
            reroll: rules.iter().find(|(rule, _)| rule.reroll && army.is_some()).map(|(rule, _)| rule.name.clone()),
        }
    }
}

impl Movement {
    pub fn bonus(&self) -> i32 {
        self.modifiers.iter().fold(0, |sum, (_, change)| sum.saturating_add(*change))
    }

    /// The tiles that a result of the die allows.
    pub fn steps(&self, result: i32) -> i32 {
        result.saturating_add(self.bonus())
    }

    /// That the steps allowed pass `test`, if only the worst result is rolled again.
    pub fn chance(&self, test: impl Fn(i32) -> bool) -> f64 {
        let passes = |face| test(self.steps(self.pace.on(face)));
        let is_rolled_again = |face| self.reroll.is_some() && self.pace.on(face) == self.pace.on(1);
        self.dice.chance(|face| !is_rolled_again(face) && passes(face))
            + self.dice.chance(is_rolled_again) * self.dice.chance(passes)
    }

    /// Says what a forecast of `who` rests on.
    pub fn explain(&self, who: &str, forecast: &mut Forecast) {
        if let Some(rule) = &self.reroll {
            forecast.remark(format!("{rule}: a move of {} is taken to be rolled again.", self.pace.on(1)));
        }
        if !self.modifiers.is_empty() {
            forecast.remark(format!("The move of {who} is a {}{}.", self.pace, modifier_words(&self.modifiers)));
        }
    }

    /// The result that stands is the last. `outlook` says what the first would mean, as " and would end in 12".
    pub fn roll<V: Variant>(
        &self,
        step: &mut Step<V>,
        army: PieceId,
        outlook: impl Fn(i32) -> String,
    ) -> Result<Vec<i32>, Wait> {
        let (names, label) = (step.world.names, Label::new(Roll::Move, army));
        let first = self.pace.on(self.dice.roll(step, &label, 0)?);
        if self.reroll.is_none() {
            return Ok(vec![first]);
        }
        let text = &|| format!("{} rolled a move of {first}{}. Does it roll again?", army.name(names), outlook(first));
        let ask = Ask { label: Label::new(Query::Reroll, army), rule: "T5", text };
        let default = if first == self.pace.on(1) { YesNo::Yes } else { YesNo::No };
        Ok(match step.choose(ask, || YesNo::choice(default))? {
            YesNo::Yes => vec![first, self.pace.on(self.dice.roll(step, &label, self.dice.count())?)],
            YesNo::No => vec![first],
        })
    }

    pub fn rolled(self, results: Vec<i32>) -> Rolled {
        Rolled { results, modifiers: self.modifiers }
    }
}
