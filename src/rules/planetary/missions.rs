//! P4 to P6: what a battle is fought for, its mission, and its points.

use super::{Event, Game, Planetary, Stake, Strike};
use crate::{map::DIRECTIONS, rules::tiles::prelude::*};

/// A direction and its opposite are this far apart.
pub const HALF_TURN: usize = DIRECTIONS.len() / 2;

/// P4: whether a win on this special tile would take it for `faction`.
pub fn may_assault(game: &Game, world: World<Planetary>, faction: FactionId, at: SectionId) -> bool {
    let (empires, tile) = (&game.empires, game.empires.tiles[at]);
    !game.own.is_truce(world.turn)
        && tile.owner.is_none_or(|owner| empires.hostile(faction, owner))
        && match tile.special {
            Some(Special::Hive) => besieges(game, world.map, faction, at),
            Some(Special::Spaceport) => tile.owner.is_none(),
            None => false,
        }
}

/// P4: whether a faction owns enough of the tiles beside the Hive City.
fn besieges(game: &Game, map: &Map, faction: FactionId, hive: SectionId) -> bool {
    let holds = |direction| map.towards(hive, direction).is_some_and(|next| game.empires.owns(faction, next));
    let needed = usize::from(game.own.numbers.hive_neighbours);
    let needs_opposite = game.own.numbers.hive_opposite && needed >= 2;
    (0..DIRECTIONS.len()).filter(|&direction| holds(direction)).count() >= needed
        && (!needs_opposite || (0..HALF_TURN).any(|direction| holds(direction) && holds(direction + HALF_TURN)))
}

pub fn set_stake(game: &mut Game, world: World<Planetary>, number: u32) {
    let (empires, battle) = (&game.empires, &game.empires.battles[&number]);
    // A tile is at stake only against its holder: its owner, its garrison, or a rival in a neutral Hive City.
    let tile = empires.tiles[battle.at];
    let against_neutral = battle.is_against_garrison() || tile.special == Some(Special::Hive);
    let against_holder = tile.owner.map_or(against_neutral, |owner| battle.has(owner));
    let stake = |&army: &PieceId| match game.own.turn.strikes.contains_key(&army) {
        true => Some(Stake::Planetstrike(army)),
        false => may_assault(game, world, army.faction, battle.at).then_some(Stake::Assault(army)),
    };
    let found =
        battle.sides.iter().filter(|&&army| against_holder && empires.at(army) == Some(battle.at)).find_map(stake);
    game.own.turn.stakes.extend(found.map(|stake| (number, stake)));
}

/// Whether an army stands on a tile that is at stake, and fights in that battle.
fn contends(game: &Game, number: u32, army: PieceId) -> bool {
    let is_there = |battle: &Battle| battle.sides.contains(&army) && game.empires.at(army) == Some(battle.at);
    game.own.turn.stakes.contains_key(&number) && game.empires.battles.get(&number).is_some_and(is_there)
}

/// A three-way battle may hold two Planetstrikes, of which its stake names the first.
pub fn is_striking(game: &Game, number: u32, army: PieceId) -> bool {
    game.own.turn.stakes.get(&number) == Some(&Stake::Planetstrike(army))
        || game.own.turn.strikes.contains_key(&army) && contends(game, number, army)
}

/// The battles in which an army makes a Planetstrike.
fn strikes_of(game: &Game, army: PieceId) -> impl Iterator<Item = &Battle> {
    let battles = game.empires.battles.iter();
    battles.filter(move |(number, _)| is_striking(game, **number, army)).map(|(_, battle)| battle)
}

pub fn won_strike(game: &Game, army: PieceId) -> bool {
    strikes_of(game, army).any(|battle| battle.winner() == Some(army))
}

/// The tile goes to the army that fought for it, if that won.
pub fn collect_stake(game: &mut Game, step: &mut Step<Planetary>, number: u32) {
    let won = game.empires.battles.get(&number).and_then(|battle| Some((battle.winner()?, battle.at)));
    let Some((army, at)) = won else { return };
    let takes = match is_striking(game, number, army) {
        true => game.own.options.planetstrike == Strike::Capture,
        false => {
            game.own.turn.stakes.get(&number) == Some(&Stake::Assault(army))
                || contends(game, number, army) && may_assault(game, step.world, army.faction, at)
        }
    };
    // A second Planetstrike on the tile may find it taken by the first.
    if takes && !game.empires.owns(army.faction, at) && !game.empires.is_out(army.faction) {
        step.emit(game.empires.annex(army.faction, at));
    }
}

/// P3: a Planetstrike that was not played goes back to its port.
pub fn recall_strikes(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    for (army, port) in game.own.turn.strikes.clone() {
        let is_there = game.empires.armies.get(&army).is_some_and(|army| army.at.is_some() && !army.driven_back);
        if is_there && !strikes_of(game, army).any(Battle::was_played) {
            game.empires.put(army, Some(port));
            step.emit(Event::Recalled { army, port }.into());
        }
    }
    Ok(Flow::Done)
}

fn mission(game: &Game, world: World<Planetary>, battle: &Battle, stake: Option<Stake>) -> String {
    let tile = game.empires.tiles[battle.at];
    match stake {
        Some(Stake::Planetstrike(_)) if tile.building.is_some() => "Planetstrike: Stranglehold".into(),
        Some(Stake::Planetstrike(_)) => "Planetstrike: Planetfall".into(),
        Some(Stake::Assault(_)) if tile.special == Some(Special::Hive) => "Capture Hive City".into(),
        _ if tile.building.is_none() => "Purge the Alien, Big Guns Never Tire or The Scouring".into(),
        _ => {
            // Whoever challenged, the tile's owner is the one who defends it.
            let attacker =
                battle.sides.iter().find(|army| Some(army.faction) != tile.owner).unwrap_or(&battle.sides[0]);
            say!(
                world.names,
                "Crusade or The Emperor's Will: {} picks the mission, the defender the deployment",
                attacker
            )
        }
    }
}

pub fn facts(game: &Game, world: World<Planetary>, number: u32) -> Vec<(String, String)> {
    let (empires, stake) = (&game.empires, game.own.turn.stakes.get(&number).copied());
    let prize = stake.map(|stake| match stake {
        Stake::Planetstrike(army) if game.own.options.planetstrike == Strike::Save => {
            let penalty = game.own.numbers.planetstrike_penalty;
            say!(world.names, "a win for {} puts -{penalty} on the tile's save", army)
        }
        Stake::Planetstrike(army) | Stake::Assault(army) => say!(world.names, "a win for {} takes the tile", army),
    });
    let mut facts = vec![("Mission".into(), mission(game, world, &empires.battles[&number], stake))];
    facts.extend(prize.map(|prize| ("Stake".into(), prize)));
    facts
}
