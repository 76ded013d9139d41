//! Challenges, battlefields and the fortification save.

use super::{Badlands, Game, Race, is};
use crate::{
    engine::{FactionId, PieceId, Terms},
    map::SectionId,
    rules::tiles::{
        Variant, World,
        empires::{Building, Empires},
        expeditions::Save,
        sheet::Terms as SheetTerms,
        war::{Battle, Duty, Target},
    },
};
use itertools::Itertools;

/// T6 and B5.
pub fn duty(game: &Game, faction: FactionId) -> Duty {
    let empires = &game.empires;
    let first_match = |of: FactionId| {
        let possible = |targets: Vec<Target>| {
            targets.into_iter().filter(|&target| empires.can_meet(faction, target, false)).collect_vec()
        };
        empires.causes_of_war(of).into_iter().map(possible).find(|targets| !targets.is_empty())
    };
    match first_match(faction) {
        Some(targets) => Duty { targets, compulsory: !empires.is_challenged(faction) },
        None => {
            let allies = empires.realms[&faction].allies.iter();
            Duty {
                targets: allies.filter_map(|&ally| first_match(ally)).flatten().sorted().dedup().collect(),
                compulsory: false,
            }
        }
    }
}

pub fn terms(game: &Game, world: World<Badlands>, battle: &Battle) -> SheetTerms {
    let building = game.empires.tiles[battle.at].building.map(|building| format!("a {}", building.id()));
    let fastness = (game.own.fastness == Some(battle.at)).then(|| "the Fastness overhead".into());
    let ground = std::iter::once(world.map[battle.at].terrain.id().into()).chain(building).chain(fastness).join(", ");
    SheetTerms { facts: vec![("Ground".into(), ground)], ..SheetTerms::default() }
}

pub fn refuge(empires: &Empires, army: PieceId, at: SectionId) -> Vec<SectionId> {
    match empires.owns(army.faction, at) {
        true => empires.realms[&army.faction].capital.into_iter().collect(),
        false => empires.tiles_of(army.faction).collect(),
    }
}

/// B7 and B8.
pub fn save(game: &Game, world: World<Badlands>, attacker: PieceId, at: SectionId) -> Option<Save> {
    let (empires, faction, owner) = (&game.empires, attacker.faction, game.empires.tiles[at].owner?);
    let near =
        |building| empires.buildings_of(owner, building).any(|site| site == at || world.map.border(site, at).is_some());
    let modifiers = [
        (Badlands::borders(empires, world.map, faction, at), "borders the attacker", -1),
        (near(Building::Fortress), "Fortress", 1),
        (near(Building::City), "City", 2),
        (is(empires, faction, Race::WarriorsOfChaos), "Warriors of Chaos", -1),
    ];
    Some(Save::new(false, modifiers))
}
