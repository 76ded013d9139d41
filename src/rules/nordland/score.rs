//! N2 and N3: what land is worth, and the banners that it supports.

use super::{Nordland, World};
use crate::{
    document::Node,
    engine::Plain,
    map::MOST_SECTIONS,
    rules::prelude::*,
    text::{and_list, count},
};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;

/// N2: what an HQ or a special section is worth, unless the options say otherwise.
pub const GREAT_WORTH: u32 = 3;
const MOST_BANNERS: u32 = MOST_SECTIONS as u32;
const MOST_SUPPORT: u32 = 10_000_000;

/// N2 and N3, for one faction.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub score: u32,
    /// What its sections count towards banners.
    supports: u32,
    pub allowance: usize,
}

/// A club's own way to count banners from what a faction's sections support.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Allowance {
    Steady {
        base: u32,
        every: NonZeroU32,
    },
    /// A banner for each figure that is reached.
    Stepped {
        at: Vec<u32>,
    },
}

impl Allowance {
    pub const EXAMPLE: &str = "{ base = 1, every = 3 } or { at = [1, 5, 9] }";
    pub const PLAIN: Plain = Plain { ask: Self::ask, words: |value| Some(Self::deserialize(value).ok()?.words()) };

    fn ask(form: &mut Form) -> Result<serde_json::Value, Halt> {
        let base = form.amount("the banners that need no land", 0..=MOST_BANNERS, 0)?;
        let every = form.amount("the score that each further banner takes, the HQ's included", 1..=MOST_SUPPORT, 3)?;
        Ok(serde_json::json!({ "base": base, "every": every }))
    }

    fn words(&self) -> String {
        match self {
            Self::Steady { base: 0, every } => {
                format!("one for every {every} that its land supports, and at least one")
            }
            Self::Steady { base, every } => {
                format!("{}, and one for every {every} that its land supports", count(*base as usize, "banner"))
            }
            Self::Stepped { at } => format!("one each when its land supports {}", and_list(at)),
        }
    }

    pub fn read(node: Node) -> Option<serde_json::Value> {
        let allowance = node.table(|keys| match (keys.get("base"), keys.get("every"), keys.get("at")) {
            (base, Some(every), None) => {
                let base = base.map_or(Some(0), |base| base.number(0..=MOST_BANNERS));
                let every = NonZeroU32::new(every.number(1..=MOST_SUPPORT)?)?;
                Some(Self::Steady { base: base?, every })
            }
            (None, None, Some(list)) => {
                let at: Vec<u32> = list.items().iter().filter_map(|figure| figure.number(0..=MOST_SUPPORT)).collect();
                let rises = !at.is_empty() && at.is_sorted();
                if rises {
                    Some(Self::Stepped { at })
                } else {
                    list.refuse("list the figures from the lowest up, as in [1, 5, 9]")
                }
            }
            _ => node.refuse(format!("write the allowance as {}", Self::EXAMPLE)),
        });
        allowance.map(|allowance| serde_json::json!(allowance))
    }

    fn banners(&self, supports: u32) -> u32 {
        match self {
            Self::Steady { base, every } => base.saturating_add(supports / *every),
            Self::Stepped { at } => at.iter().filter(|&&figure| figure <= supports).count() as u32,
        }
    }
}

impl Nordland {
    /// N2.
    pub(super) fn worth(&self, world: World, section: SectionId) -> u32 {
        self.worth_as(world, section, self.hq_of(section).is_some())
    }

    fn worth_as(&self, world: World, section: SectionId, is_hq: bool) -> u32 {
        match world.place(section).worth {
            _ if self.sections[section].razed => 0,
            Some(worth) => worth,
            None if is_hq => self.options.hq_worth,
            None if world.board.special[section].is_some() => self.options.special_worth,
            None => self.figures.section_worth,
        }
    }

    /// Every section's [`Self::worth`], without a search for the HQs in each.
    pub(super) fn worths(&self, world: World) -> PerSection<u32> {
        let mut worths = PerSection::from_fn(world.map, |section| self.worth_as(world, section, false));
        self.realms.values().for_each(|realm| worths[realm.hq] = self.worth_as(world, realm.hq, true));
        worths
    }

    fn supports(&self, world: World, section: SectionId, worth: u32) -> u32 {
        world.place(section).supports.filter(|_| !self.sections[section].razed).unwrap_or(worth)
    }

    /// N2, by faction index. The allowances are left at 0, since a rule about them may ask for the scores.
    pub(super) fn land_tallies(&self, world: World) -> Vec<Tally> {
        let (mut tallies, worths) = (vec![Tally::default(); self.realms.len()], self.worths(world));
        for (section, land) in self.sections.iter() {
            if let Some(tally) = land.owner.map(|owner| &mut tallies[owner.index()]) {
                tally.score = tally.score.saturating_add(worths[section]);
                tally.supports = tally.supports.saturating_add(self.supports(world, section, worths[section]));
            }
        }
        tallies
    }

    /// N2 and N3, by faction index.
    pub(super) fn tallies(&self, world: World) -> Vec<Tally> {
        let mut tallies = self.land_tallies(world);
        for faction in self.living() {
            let tally = &mut tallies[faction.index()];
            let from_land = i64::from(self.banners_from_land(world, faction, tally.supports).max(1));
            let from_rules: i64 = self.extra_banners(world, faction).iter().map(|(_, banners)| banners).sum();
            tally.allowance = (from_land + from_rules).clamp(1, MOST_BANNERS.into()) as usize;
        }
        tallies
    }

    fn banners_from_land(&self, world: World, faction: FactionId, supports: u32) -> u32 {
        let hq = self.realm(faction).hq;
        match &self.options.allowance {
            Some(allowance) => allowance.banners(supports),
            None if self.is_standing_hq(faction, hq) => {
                let of_hq = self.supports(world, hq, self.worth_as(world, hq, true));
                1 + supports.saturating_sub(of_hq) / self.options.sections_per_banner
            }
            None => supports / self.options.sections_per_banner,
        }
    }

    fn extra_banners<'a>(&self, world: World<'a>, faction: FactionId) -> Vec<(&'a str, i64)> {
        world.house.allowances(&world.situation(self, faction, self.realm(faction).army.as_deref()))
    }

    /// How a faction's allowance is counted.
    pub(super) fn allowance_words(&self, world: World, faction: FactionId) -> String {
        let from_land = match &self.options.allowance {
            None => format!("one for the HQ, one for every {} of score besides", self.options.sections_per_banner),
            Some(allowance) => allowance.words(),
        };
        let from_rules =
            self.extra_banners(world, faction).into_iter().map(|(rule, banners)| format!("{banners:+} by {rule}"));
        std::iter::once(from_land).chain(from_rules).join("; ")
    }
}
