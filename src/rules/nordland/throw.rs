//! A D6 that must reach a number, as the rules in force have it.

use super::{Nordland, Step, World, vocabulary::Roll};
use crate::{
    house::{Check, Situation},
    rules::{phrases::by_rules, prelude::*},
};
use serde::{Deserialize, Serialize};

/// How a roll went.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Throw {
    /// No rule changed it.
    Usual(Face),
    /// It has no face if it was skipped, and two after a re-roll.
    Changed { faces: Vec<Face>, needed: Face, by: Vec<String> },
}

impl Throw {
    pub fn of(step: &mut Step, label: &Label, check: &Check) -> Result<Self, Wait> {
        if check.by.is_empty() {
            return step.d6(label).map(Self::Usual);
        }
        let by = check.by.iter().map(|&rule| rule.into()).collect();
        Ok(Self::Changed { faces: faces(step, label, check)?, needed: check.needed, by })
    }

    /// `usual` is what it needs unless a rule has changed it.
    pub fn passed(&self, usual: Face) -> bool {
        match self {
            Self::Usual(face) => *face >= usual,
            Self::Changed { faces, needed, .. } => faces.last().is_none_or(|face| face >= needed),
        }
    }

    pub fn words(&self, usual: Face) -> String {
        match self {
            Self::Usual(face) => dice_words(&[*face], usual, &[]),
            Self::Changed { faces, needed, by } => dice_words(faces, *needed, by),
        }
    }
}

/// Rolls `check`, and again if it allows that after a failure.
pub fn faces(step: &mut Step, label: &Label, check: &Check) -> Result<Vec<Face>, Wait> {
    if check.skip {
        return Ok(Vec::new());
    }
    let first = step.dice(label, 1, 6)?;
    if check.reroll && first[0] < check.needed { step.dice(label, 2, 6) } else { Ok(first) }
}

/// "rolled 2 then 4, needed 4+ by Floods".
pub fn dice_words(faces: &[Face], needed: Face, by: &[String]) -> String {
    let rules = by_rules(by);
    match faces {
        [] => format!("no roll{rules}"),
        _ => format!("rolled {}, needed {needed}+{rules}", faces.iter().join(" then ")),
    }
}

impl Nordland {
    /// What `roll` needs of a banner that is in `at`, or bound for it.
    pub(super) fn check_of<'a>(
        &self,
        world: World<'a>,
        roll: Roll,
        usual: Face,
        banner: PieceId,
        at: SectionId,
    ) -> Check<'a> {
        if !world.house.changes_rolls(self.army(banner)) {
            return Check::new(usual, []);
        }
        let situation = Situation { at: Some(at), ..self.situation(world, banner) };
        Check::new(usual, world.house.changing(&[roll.id()], &situation))
    }

    /// N13: 4+, and less for each failure here, down to a floor.
    pub(super) fn recovery<'a>(&self, world: World<'a>, banner: PieceId, at: SectionId) -> Check<'a> {
        let mut check = self.check_of(world, Roll::Recover, 4, banner, at);
        let ease =
            Face::from(self.banners[&banner].failed_recoveries).saturating_mul(self.figures.recovery_ease.into());
        check.needed = check.needed.saturating_sub(ease).max(check.needed.min(self.figures.easiest_recovery));
        check
    }
}
