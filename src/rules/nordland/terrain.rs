//! N8: difficult terrain.

use super::{Nordland, Step, World, throw, vocabulary::Roll};
use crate::{
    dice::Chance,
    house::{self, Rule, Situation},
    map::Terrain,
    rules::prelude::*,
};
use serde::{Deserialize, Serialize};

const NEEDED: Face = 3;

/// What makes a move need a check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hazard {
    River,
    Mountain,
    Marsh,
    /// A rule asks for a check to enter the section.
    Place,
}

impl Hazard {
    pub fn name(self) -> &'static str {
        match self {
            Self::River => "river",
            Self::Mountain => "mountain",
            Self::Marsh => "marsh",
            Self::Place => "entering",
        }
    }

    /// Whether a rule that holds for the move counts for this cause. `ground` is the section's own hazard.
    fn heeds(self, rule: &Rule, ground: Option<Self>) -> bool {
        match ground {
            _ if rule.when.crossing.is_some() => self == Self::River,
            Some(ground) if rule.is_in(ground.name()) => self == ground,
            _ => self != Self::River || !rule.makes_a_check(),
        }
    }
}

/// A check that was rolled. A second face is a re-roll.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Check {
    pub hazard: Hazard,
    pub rolled: Vec<Face>,
    /// Where a rule has changed it.
    pub needed: Option<Face>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<String>,
}

impl Check {
    pub fn passed(&self) -> bool {
        self.rolled.last().is_some_and(|&face| face >= self.needed.unwrap_or(NEEDED))
    }

    pub fn dice(&self) -> String {
        throw::dice_words(&self.rolled, self.needed.unwrap_or(NEEDED), &self.by)
    }
}

impl Nordland {
    /// Whether a standing bridge joins two sections.
    pub(super) fn bridged(&self, world: World, from: SectionId, to: SectionId) -> bool {
        let stands = |here, there| {
            world.map.border(here, there).is_some_and(|border| border.bridge) && !self.sections[here].razed
        };
        stands(from, to) || stands(to, from)
    }

    /// The one check that this move needs of this banner, if any: the hardest of its causes that is not skipped.
    pub(super) fn hazard<'a>(
        &self,
        world: World<'a>,
        roll: Roll,
        banner: PieceId,
        [from, to]: [SectionId; 2],
    ) -> Option<(Hazard, house::Check<'a>)> {
        let crosses_river =
            world.map.border(from, to).is_some_and(|border| border.river) && !self.bridged(world, from, to);
        let ground = match world.map[to].terrain {
            Terrain::Mountain => Some(Hazard::Mountain),
            Terrain::Marsh => Some(Hazard::Marsh),
            _ => None,
        };
        let river = crosses_river.then_some(Hazard::River);
        // Bots ask this of every neighbour, and most moves are over plain ground.
        if river.or(ground).is_none() && !world.house.makes_a_check(to) {
            return None;
        }
        let situation = Situation { at: Some(to), crosses_river, ..self.situation(world, banner) };
        let rules = world.house.changing(&[Roll::Terrain.id(), roll.id()], &situation);
        let heeded = |hazard: Hazard| rules.iter().copied().filter(move |(rule, _)| hazard.heeds(rule, ground));
        let place = heeded(Hazard::Place).any(|(rule, _)| rule.makes_a_check()).then_some(Hazard::Place);
        let checks = [river, ground, place]
            .into_iter()
            .flatten()
            .map(|hazard| (hazard, house::Check::new(NEEDED, heeded(hazard))));
        checks.filter(|(_, check)| !check.skip).min_by_key(|(_, check)| (std::cmp::Reverse(check.needed), check.reroll))
    }

    /// The chance that the terrain lets `banner` through.
    pub(super) fn crossing_chance(&self, world: World, roll: Roll, banner: PieceId, route: [SectionId; 2]) -> Chance {
        self.hazard(world, roll, banner, route).map_or(Chance::CERTAIN, |(_, check)| check.chance())
    }

    /// Rolls the one check that a move needs, if it needs one.
    pub(super) fn roll_check(
        &self,
        step: &mut Step,
        roll: Roll,
        banner: PieceId,
        route: [SectionId; 2],
    ) -> Result<Option<Check>, Wait> {
        let Some((hazard, check)) = self.hazard(step.world, roll, banner, route) else { return Ok(None) };
        let rolled = throw::faces(step, &Label::new(roll, banner), &check)?;
        let needed = (check.needed != NEEDED).then_some(check.needed);
        Ok(Some(Check { hazard, rolled, needed, by: check.by.into_iter().map(String::from).collect() }))
    }
}
