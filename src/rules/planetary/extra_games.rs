//! P3: what players may agree on once the challenges are made: a third side in a battle, or a second game.

use super::{Game, OwnEntry, Planetary, challenges::causes};
use crate::rules::tiles::{
    prelude::*,
    results::{choose_number, in_battles_phase},
    view,
    war::Target,
};

/// A second game that could be agreed.
pub struct Extra {
    pub at: SectionId,
    /// The challenger first.
    pub sides: [PieceId; 2],
}

fn is_fighting(game: &Game, army: PieceId) -> bool {
    game.empires.battles.values().any(|battle| battle.sides.contains(&army))
}

/// The armies that could be a battle's third: not yet fighting, hostile to both sides, with a cause against one.
fn thirds(game: &Game, battle: &Battle) -> Vec<PieceId> {
    let empires = &game.empires;
    let has_cause = |faction| {
        empires.causes_of_war(faction).concat().iter().any(|target| target.foe.is_some_and(|foe| battle.has(foe)))
    };
    let fit = |army: &PieceId| {
        !is_fighting(game, *army)
            && battle.sides.iter().all(|side| empires.hostile(army.faction, side.faction))
            && has_cause(army.faction)
    };
    let is_open = battle.sides.len() == 2 && !battle.was_played();
    empires.fielded().map(|(army, _)| army).filter(|army| is_open && fit(army)).collect()
}

pub fn joinable(game: &Game) -> impl Iterator<Item = u32> {
    game.empires.battles.iter().filter(|(_, battle)| !thirds(game, battle).is_empty()).map(|(&number, _)| number)
}

/// `join 3 green-1`.
pub fn join_form(game: &Game, world: World<Planetary>, form: &mut Form) -> Result<OwnEntry, Halt> {
    in_battles_phase(world)?;
    if joinable(game).next().is_none() {
        return illegal(
            "P3",
            "no third player has a free army, and a cause against a side of a battle that is still to be played",
        );
    }
    let number = choose_number(&game.empires, joinable(game), form)?;
    let armies = thirds(game, &game.empires.battles[&number]);
    Ok(OwnEntry::Join(number, game.choose(form, "the third army", &armies)?))
}

/// The armies that a player could send to a second game: of those without a battle, any on the tile come first (T6).
fn fresh_armies(game: &Game, faction: FactionId, at: SectionId) -> Vec<PieceId> {
    if game.own.turn.extras.contains(&faction) {
        return Vec::new();
    }
    let fresh = game.empires.fielded_of(faction).filter(|(army, _)| !is_fighting(game, *army));
    fresh.max_set_by_key(|(_, there)| *there == at).into_iter().map(|(army, _)| army).collect()
}

/// Each needs a cause of war, and one of its armies on the tile.
pub fn possible(game: &Game, world: World<Planetary>) -> Vec<Extra> {
    let (empires, mut games) = (&game.empires, Vec::new());
    for faction in empires.living() {
        for Target { foe, at } in causes(game, world, faction).concat().into_iter().sorted().dedup() {
            let Some(foe) = foe.filter(|&foe| empires.hostile(faction, foe)) else { continue };
            let pairs = fresh_armies(game, faction, at).into_iter().cartesian_product(fresh_armies(game, foe, at));
            games.extend(pairs.map(|(ours, theirs)| Extra { at, sides: [ours, theirs] }));
        }
    }
    games.retain(|extra| extra.sides.iter().any(|&army| empires.at(army) == Some(extra.at)));
    games
}

/// `extra red-2 blue-3 14`.
pub fn extra_form(game: &Game, world: World<Planetary>, form: &mut Form) -> Result<OwnEntry, Halt> {
    in_battles_phase(world)?;
    let mut games = possible(game, world);
    let reason =
        "an extra game needs a cause of war, two armies that have not fought, and players who have had no extra game";
    let barred = |_: &PieceId| illegal("P3", reason);
    let hint = |&army: &PieceId| view::army_hint(&game.empires, world.map, army);
    let mut choose_side = |side: usize, prompt: &str| -> Result<PieceId, Halt> {
        let armies = games.iter().map(|extra| extra.sides[side]).sorted().dedup();
        let army = form.choose(Choice::new(prompt, armies).hint(&hint).otherwise(&barred))?;
        games.retain(|extra| extra.sides[side] == army);
        Ok(army)
    };
    let sides = [choose_side(0, "the challenging army")?, choose_side(1, "the other army")?];
    let tiles = games.iter().map(|extra| extra.at).sorted().dedup();
    let at = form.settle_last(Choice::new("the tile", tiles).hint(&|&at| view::tile_hint(game, world.names, at)))?;
    Ok(OwnEntry::Extra(Extra { at, sides }))
}
