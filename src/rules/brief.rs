//! What the rules in force give a battle that may stay open for turns. It is kept, so that no later change reaches it.

use super::prelude::*;
use crate::{
    engine::{Holdings, World},
    house::{Advantages, Per, Role, Rule, Situation},
};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Who meets whom, and where.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meeting {
    pub at: SectionId,
    pub attacker: FactionId,
    pub defender: Option<FactionId>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brief {
    meeting: Meeting,
    pub mission: Option<String>,
    pub rule: Option<String>,
    /// The rules that held, each with its side and what its points are multiplied by.
    held: Vec<(FactionId, Rule, i64)>,
}

/// A rule set whose factions each have one army.
pub trait Briefed: Rules {
    /// The abilities that are on a sheet.
    const ON_SHEET: &'static [&'static str] = &[];

    fn army_of(&self, faction: FactionId) -> Option<&str>;
}

impl Meeting {
    pub fn situation<'a, R: Briefed>(
        self,
        state: &'a R,
        world: World<'a, R>,
        side: FactionId,
    ) -> Situation<'a, Holdings<'a, R>> {
        let defends = side != self.attacker;
        Situation {
            at: Some(self.at),
            role: Some(Role::defender_if(defends)),
            foe: if defends { Some(self.attacker) } else { self.defender },
            ..world.situation(state, side, state.army_of(side))
        }
    }

    /// What the rules in force would make of the attacker's and the defender's points, where there are no dots.
    pub fn fielded<R: Briefed>(self, state: &R, world: World<R>, [attacking, defending]: [u32; 2]) -> [u32; 2] {
        let total = |side, points| world.house.fielded(&self.situation(state, world, side), points);
        [total(self.attacker, attacking), self.defender.map_or(defending, |defender| total(defender, defending))]
    }

    /// The one that is `kept`, unless the ground or a side has changed since. Else it is by the rules in force.
    pub fn brief<'k, R: Briefed>(self, kept: Option<&'k Brief>, state: &R, world: World<R>) -> Cow<'k, Brief> {
        if let Some(kept) = kept.filter(|kept| kept.meeting == self) {
            return Cow::Borrowed(kept);
        }
        let held = std::iter::once(self.attacker).chain(self.defender).flat_map(|side| {
            let rules = world.house.on_sheet(&self.situation(state, world, side), R::ON_SHEET);
            rules.into_iter().map(move |(rule, times)| (side, rule.clone(), times))
        });
        let (mission, rule) = (world.place(self.at).mission.clone(), world.place(self.at).rule.clone());
        Cow::Owned(Brief { meeting: self, mission, rule, held: held.collect() })
    }
}

impl Brief {
    fn rules_of(&self, side: FactionId) -> impl Iterator<Item = (&Rule, i64)> {
        self.held.iter().filter(move |(holder, ..)| *holder == side).map(|(_, rule, times)| (rule, *times))
    }

    /// Dots count as they are now, since they may be built while the battle is open.
    pub fn advantages(&self, side: FactionId, dots: u8) -> Advantages<'_> {
        let counted = |(rule, times): (_, i64)| match rule {
            &Rule { per: Some(Per::Dot), .. } => (rule, dots.into()),
            _ => (rule, times),
        };
        let mut advantages = Advantages::default();
        for (rule, times) in self.rules_of(side).map(counted).filter(|&(_, times)| times > 0) {
            advantages.add(rule, times);
        }
        advantages
    }

    pub fn lends(&self, side: FactionId, ability: &str) -> bool {
        self.rules_of(side).any(|(rule, _)| rule.ability.iter().any(|lent| lent == ability))
    }
}
