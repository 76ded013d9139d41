//! N4: what Nordland lets rules do. `rules.toml` has the published ones.

use super::{Nordland, World};
use crate::{
    engine::Holdings,
    house::{Role, RuleBook, Situation, Vocabulary},
    rules::{FANTASY_ARMIES, prelude::*},
};
use std::sync::LazyLock;

/// The published rules whose lines on a sheet say more than their names.
pub const SUPPORT: &str = "Support";
pub const FORTIFIED: &str = "Fortified";

terms! {
    /// A behaviour that needs code. A rule lends it.
    pub enum Ability {
        Honour => Term::new("honour", "never betrays an ally; hates a betrayer"),
        Summoning => Term::new("summoning", "new banners appear next to the HQ"),
        Sacrifice => Term::new("sacrifice", "may trade the fortified bonus for re-rolls"),
        Obstacle => Term::new("obstacle", "one more obstacle"),
        NightMarch => Term::new("night-march", "wins a meeting in the night without a roll"),
        Underground => Term::new("underground", "may move underground"),
        Endurance => Term::new("endurance", "retreats where others would scatter"),
        Chase => Term::new("chase", "may chase a beaten banner"),
        Raid => Term::new("raid", "a raid by beasts before the battle"),
        Lookout => Term::new("lookout", "picks deployment and first turn (if it began the turn there)"),
        Watchtower => Term::new("watchtower", "the watchtower scenario"),
        WiderLimits => Term::new("wider-limits", "may field more Special or more Rare choices"),
    }
}

pub fn rule_book() -> &'static RuleBook {
    static BOOK: LazyLock<RuleBook> = LazyLock::new(|| {
        let vocabulary = Vocabulary {
            rolls: &["terrain", "raze", "recover", "underground", "chase", "chase-terrain"],
            abilities: Ability::TERMS,
            has_banners: true,
            ..Vocabulary::default()
        };
        RuleBook::new(vocabulary, include_str!("rules.toml"), FANTASY_ARMIES)
    });
    &BOOK
}

impl Nordland {
    /// A banner as it stands. One that is yet to be raised has its faction's army.
    pub(super) fn situation<'a>(&'a self, world: World<'a>, id: PieceId) -> Situation<'a, Holdings<'a, Self>> {
        let banner = self.banners.get(&id);
        let of_faction = world.situation(self, id.faction, self.army_of(id.faction, banner));
        let Some(banner) = banner else { return of_faction };
        let battle = banner.at().and_then(|at| self.battles.get(&at)).filter(|battle| battle.banners.contains(&id));
        Situation {
            at: banner.at(),
            role: battle.map(|battle| Role::defender_if(battle.defender == Some(id))),
            foe: battle.map(|battle| battle.foe_of(id).faction),
            fortified: banner.fortified || banner.at().is_some_and(|at| self.is_standing_hq(id.faction, at)),
            won_last_turn: banner.won_in.is_some_and(|turn| turn.saturating_add(1) == world.turn),
            ..of_faction
        }
    }

    pub(super) fn has(&self, world: World, banner: PieceId, ability: Ability) -> bool {
        world.house.lends(ability.id(), self.army(banner), || self.situation(world, banner))
    }
}
