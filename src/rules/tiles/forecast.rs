//! The forecast's shared part: what follows from where the armies may stand.

use super::{
    fortification::{Save, save},
    seasons::Period,
};
use crate::rules::tiles::prelude::*;
use std::collections::BTreeMap;

/// The chance that an army stands on a tile once all have moved. Armies move independently.
pub type Whereabouts = BTreeMap<(SectionId, PieceId), f64>;

/// Every army where it is.
pub fn standing<V: Variant>(game: &TileGame<V>) -> Whereabouts {
    game.empires.fielded().map(|(army, at)| ((at, army), 1.0)).collect()
}

pub fn follow<V: Variant>(game: &TileGame<V>, world: World<V>, ends: &Whereabouts, forecast: &mut Forecast) {
    for (number, battle) in game.empires.battles.iter().filter(|(_, battle)| battle.report.is_none()) {
        let (subject, note) = (world.map.title(battle.at), format!("battle {number} is declared"));
        forecast.add_battle(subject, battle.side_names(world.names).join(" v "), 1.0, note);
    }
    match Period::of(world) {
        Period::BeforeBattles => causes_of_war(game, world, ends, forecast),
        Period::Battles | Period::Aftermath | Period::Expeditions => conquests(game, world, forecast),
        Period::Closing => return,
    }
    open_capitals(game, world, ends, forecast);
}

/// T6: armies that meet, and armies in an enemy's empire.
fn causes_of_war<V: Variant>(game: &TileGame<V>, world: World<V>, ends: &Whereabouts, forecast: &mut Forecast) {
    let (empires, names) = (&game.empires, world.names);
    let is_open = |army: PieceId, foe| empires.hostile(army.faction, foe) && !empires.have_battle([army.faction, foe]);
    for (&(at, army), &chance) in ends {
        let mut push = |what, chance, note| {
            forecast.add_battle(world.map.title(at), what, chance, note);
            forecast.remark("These are causes of war: the players' challenges decide which are fought (T6).");
        };
        let later = ends.range((at, army)..).take_while(|((there, _), _)| *there == at);
        for (&(_, foe), odds) in later.filter(|((_, foe), _)| is_open(army, foe.faction)) {
            push(say!(names, "{} v {}", army, foe), chance * odds, "they meet".into());
        }
        if let Some(owner) = empires.tiles[at].owner.filter(|&owner| is_open(army, owner)) {
            let fall = save(game, world, army, at).map(|save| format!("; {} to take the tile", percent(falls(&save))));
            push(say!(names, "{} v {}", army, owner), chance, format!("an invasion{}", fall.unwrap_or_default()));
        }
    }
}

/// T13.
fn falls(save: &Save) -> f64 {
    1.0 - f64::from(save.chance())
}

/// T10.
fn conquests<V: Variant>(game: &TileGame<V>, world: World<V>, forecast: &mut Forecast) {
    let empires = &game.empires;
    let lost = |&army: &PieceId| empires.battles.values().any(|battle| battle.is_lost_by(army));
    for (army, at) in empires.fielded().filter(|(army, _)| !empires.armies[army].driven_back && !lost(army)) {
        let Some(save) = save(game, world, army, at) else { continue };
        let foes = empires.enemies_in(army.faction, at).filter(|foe| !lost(foe)).collect_vec();
        let opposed = (!foes.is_empty()).then(|| say!(world.names, "; only with {} out of the way", foes));
        forecast.add_move(
            army.name(world.names),
            say!(world.names, "conquer {}", at),
            falls(&save),
            format!("save {}{}", save.words(), opposed.unwrap_or_default()),
        );
    }
}

/// A capital that may have no army of its own, while an enemy may stand on it or next to it.
fn open_capitals<V: Variant>(game: &TileGame<V>, world: World<V>, ends: &Whereabouts, forecast: &mut Forecast) {
    let (empires, names) = (&game.empires, world.names);
    for (faction, capital) in empires.living().filter_map(|faction| Some((faction, empires.capital(faction)?))) {
        let guards = ends.iter().filter(|((at, army), _)| *at == capital && army.faction == faction);
        let open: f64 = guards.map(|(_, chance)| 1.0 - chance).product();
        let is_near = |at: SectionId| at == capital || world.map.border(capital, at).is_some();
        let near = ends.keys().filter(|(at, army)| is_near(*at) && empires.hostile(faction, army.faction));
        let enemies = near.map(|(_, army)| *army).sorted().dedup().collect_vec();
        if percent(open) != percent(0.0) && !enemies.is_empty() {
            let (seat, open) = (V::CAPITAL, percent(open));
            let seat = say!(names, "The {seat} of {}, {}", faction, capital);
            let warning = say!(names, "{seat}, is left open ({open}), with {} on it or next to it.", enemies);
            forecast.warn(warning);
        }
    }
}
