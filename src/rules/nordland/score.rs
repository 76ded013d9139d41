//! N2 and N3: what land is worth, and the banners that it supports.

use super::{Nordland, World};
use crate::rules::prelude::*;

/// N2: what an HQ or a special section is worth.
pub const GREAT_WORTH: u32 = 3;

/// N2 and N3, for one faction.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub score: u32,
    pub allowance: usize,
}

impl Nordland {
    /// N2.
    pub(super) fn worth(&self, world: World, section: SectionId) -> u32 {
        match self.sections[section].razed {
            true => 0,
            false if world.board.special[section].is_some() || self.hq_of(section).is_some() => GREAT_WORTH,
            false => 1,
        }
    }

    /// Every section's [`Self::worth`], without a search for the HQs in each.
    pub(super) fn worths(&self, world: World) -> PerSection<u32> {
        let mut worths: PerSection<u32> = PerSection::new(world.map);
        for (section, _) in self.sections.iter().filter(|(_, land)| !land.razed) {
            worths[section] = if world.board.special[section].is_some() { GREAT_WORTH } else { 1 };
        }
        let standing = self.realms.values().filter(|realm| !self.sections[realm.hq].razed);
        standing.for_each(|realm| worths[realm.hq] = GREAT_WORTH);
        worths
    }

    /// N2 and N3, by faction index.
    pub(super) fn tallies(&self, world: World) -> Vec<Tally> {
        let (mut tallies, worths) = (vec![Tally::default(); self.realms.len()], self.worths(world));
        for (section, land) in self.sections.iter() {
            if let Some(owner) = land.owner {
                tallies[owner.index()].score += worths[section];
            }
        }
        for faction in self.living() {
            let tally = &mut tallies[faction.index()];
            let from_hq = u32::from(self.owns_hq(faction) && !self.sections[self.realms[&faction].hq].razed);
            let from_rest = (tally.score - from_hq * GREAT_WORTH) / self.options.sections_per_banner;
            tally.allowance = (from_hq + from_rest).max(1) as usize;
        }
        tallies
    }
}
