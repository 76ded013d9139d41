//! What a club can change in Greyhawk. `rules.toml` has the published rules.

use super::{Greyhawk, World, state::MOST_POINTS};
use crate::{
    house::{RuleBook, Vocabulary},
    rules::{
        brief::{Briefed, Meeting},
        figures::figures,
        prelude::*,
    },
};
use std::sync::LazyLock;

/// G9: rules for the first change every casualty's die, and rules for the second only a character's.
pub const ROLLS: &[&str] = &["resurrection", "character-resurrection"];

figures! {
    at "/figures";
    numbers {
        starting_territories: u8 = 3, 1..=20, "the territories that a nation starts with";
        starting_points: u32 = 3000, 0..=MOST_POINTS, "the troops that a nation starts with";
        garrison: u32 = 250, 0..=MOST_POINTS, "the points of a garrison";
        income: u32 = 100, 0..=10_000, "what a territory earns each turn";
        models_return: Face = 4, 1..=6, "the roll on which a model comes back";
        characters_return: Face = 3, 1..=6, "the roll on which a character comes back";
        hand: u8 = 3, 1..=20, "the most cards that a nation holds";
        gift_distance: u32 = 2, 1..=100, "the steps from a lost Capital from which banks can be given away";
    }
}

terms! {
    /// A behaviour that needs code. A rule lends it.
    pub enum Ability {
        CallUp => Term::new("call-up", "may turn an invaded territory's bank into troops"),
        Resurrection => Term::new("resurrection", "rolls for its casualties to come back"),
        Cards => Term::new("cards", "draws a card for a win"),
        LastGift => Term::new("last-gift", "may give its far banks away as it falls"),
    }
}

pub static RULE_BOOK: LazyLock<RuleBook> = LazyLock::new(|| {
    let vocabulary = Vocabulary { rolls: ROLLS, abilities: Ability::TERMS, ..Vocabulary::default() };
    RuleBook::new(vocabulary, include_str!("rules.toml"), "")
});

impl Briefed for Greyhawk {
    fn army_of(&self, nation: FactionId) -> Option<&str> {
        self.nations[&nation].army.as_deref()
    }
}

impl Greyhawk {
    /// An invasion of a territory as it is held now.
    pub(super) fn meeting(&self, attacker: FactionId, at: SectionId) -> Meeting {
        Meeting { at, attacker, defender: self.lands[at].owner }
    }

    pub(super) fn has(&self, world: World, nation: FactionId, meeting: Meeting, ability: Ability) -> bool {
        world.house.lends(ability.id(), self.army_of(nation), || meeting.situation(self, world, nation))
    }

    /// G6: the part of the bank that the defender could turn into troops, were there room.
    pub(super) fn bank_on_call(&self, world: World, meeting: Meeting) -> u32 {
        let may_call_up = |&defender: &FactionId| self.has(world, defender, meeting, Ability::CallUp);
        meeting.defender.filter(may_call_up).map_or(0, |_| self.lands[meeting.at].bank)
    }

    /// Gives each battle that is joined its brief, if it lacks one.
    pub(super) fn keep_briefs(&mut self, world: World) {
        let joined = self.invasions.iter().filter(|(_, invasion)| invasion.engaged);
        let briefs = joined.map(|(&number, invasion)| (number, invasion.brief(self, world).into_owned()));
        for (number, brief) in briefs.collect_vec() {
            self.invasions.entry(number).and_modify(|invasion| invasion.brief = Some(brief));
        }
    }
}
