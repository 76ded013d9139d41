//! Challenges and battlefields.

use super::{Badlands, Game};
use crate::rules::tiles::{
    prelude::*,
    war::{Duty, Target},
};

/// T6 and B5.
pub fn duty(game: &Game, faction: FactionId) -> Duty {
    let empires = &game.empires;
    let is_open = |&target: &Target| empires.may_challenge(faction, target) && empires.can_answer(target);
    let first_match = |player: FactionId| {
        let mut causes = empires.causes_of_war(player);
        causes.iter_mut().for_each(|targets| targets.retain(is_open));
        causes.into_iter().find(|targets| !targets.is_empty())
    };
    if let Some(targets) = first_match(faction) {
        return Duty { targets, compulsory: !empires.is_challenged(faction) };
    }
    let of_allies = empires.realms[&faction].allies.iter().filter_map(|&ally| first_match(ally)).flatten();
    Duty { targets: of_allies.sorted().dedup().collect(), compulsory: false }
}

/// What a battle's table should look like.
pub fn ground(game: &Game, world: World<Badlands>, at: SectionId) -> String {
    let building = game.empires.tiles[at].building.map(|building| format!("a {}", building.id()));
    let fastness = (game.own.fastness == Some(at)).then(|| "the Fastness overhead".into());
    std::iter::once(world.map[at].terrain.id().into()).chain(building).chain(fastness).join(", ")
}

/// T9: an army at home makes for the capital, and one abroad for its empire.
pub fn refuge(empires: &Empires, army: PieceId, at: SectionId) -> Vec<SectionId> {
    match empires.owns(army.faction, at) {
        true => empires.capital(army.faction).into_iter().collect(),
        false => empires.tiles_of(army.faction).collect(),
    }
}
