//! The dice of a movement roll: one, or two of which a table has the higher or the lower kept.

use super::event::Event;
use crate::rules::tiles::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MoveDice {
    One,
    Higher,
    Lower,
}

impl MoveDice {
    pub fn words(self) -> &'static str {
        match self {
            Self::One => "one die for moves",
            Self::Higher => "the higher of two dice for moves",
            Self::Lower => "the lower of two dice for moves",
        }
    }

    pub fn count(self) -> usize {
        if self == Self::One { 1 } else { 2 }
    }

    /// That the face which is kept passes `test`.
    pub fn chance(self, test: impl Fn(Face) -> bool) -> f64 {
        let ways = |face: Face| match self {
            Self::One => 6,
            Self::Higher => 2 * face - 1,
            Self::Lower => 13 - 2 * face,
        };
        f64::from((1..=6).filter(|&face| test(face)).map(ways).sum::<Face>()) / 36.0
    }

    /// The face that is kept. `used` dice of the label have been rolled before.
    pub fn roll<V: Variant>(self, step: &mut Step<V>, label: &Label, used: usize) -> Result<Face, Wait> {
        let faces = step.dice(label, used + self.count(), 6)?;
        let [first, second] = faces[used..] else { return Ok(faces[used]) };
        let kept = if self == Self::Higher { first.max(second) } else { first.min(second) };
        step.emit(Event::KeptDie { rolled: [first, second], kept });
        Ok(kept)
    }
}
