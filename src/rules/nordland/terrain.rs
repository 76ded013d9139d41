//! N8: difficult terrain.

use super::{Nordland, Step, World, army::Race, vocabulary::Roll};
use crate::{dice::Chance, map::Terrain, rules::prelude::*};
use serde::{Deserialize, Serialize};

pub const NEEDED: Face = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hazard {
    River,
    Mountain,
    Marsh,
}

impl Hazard {
    pub fn name(self) -> &'static str {
        match self {
            Self::River => "river",
            Self::Mountain => "mountain",
            Self::Marsh => "marsh",
        }
    }
}

/// A check that was rolled. A second face is the Beastmen's re-roll.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Check {
    pub hazard: Hazard,
    pub rolled: Vec<Face>,
}

impl Check {
    pub fn passed(&self) -> bool {
        self.rolled.last().is_some_and(|&face| face >= NEEDED)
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

    /// What makes this move need a check for this banner, if anything does.
    pub(super) fn hazard(&self, world: World, banner: PieceId, from: SectionId, to: SectionId) -> Option<Hazard> {
        let river = world.map.border(from, to).is_some_and(|border| border.river) && !self.bridged(world, from, to);
        match world.map[to].terrain {
            _ if river && !self.is(banner, Race::Lizardmen) => Some(Hazard::River),
            Terrain::Mountain if !self.is(banner, Race::Dwarves) => Some(Hazard::Mountain),
            Terrain::Marsh => Some(Hazard::Marsh),
            _ => None,
        }
    }

    /// The chance that the terrain lets `banner` through.
    pub(super) fn crossing_chance(&self, world: World, banner: PieceId, [from, to]: [SectionId; 2]) -> Chance {
        let chance = Chance::d6_at_least(NEEDED.into());
        match self.hazard(world, banner, from, to) {
            None => Chance::CERTAIN,
            Some(_) if self.is(banner, Race::Beastmen) => chance.rerolled(),
            Some(_) => chance,
        }
    }

    /// Rolls the one check that a move needs, if it needs one.
    pub(super) fn roll_check(
        &self,
        step: &mut Step,
        roll: Roll,
        banner: PieceId,
        [from, to]: [SectionId; 2],
    ) -> Result<Option<Check>, Wait> {
        let Some(hazard) = self.hazard(step.world, banner, from, to) else { return Ok(None) };
        let label = Label::new(roll, banner);
        let rerolls = step.d6(&label)? < NEEDED && self.is(banner, Race::Beastmen);
        Ok(Some(Check { hazard, rolled: step.dice(&label, 1 + usize::from(rerolls), 6)? }))
    }
}
