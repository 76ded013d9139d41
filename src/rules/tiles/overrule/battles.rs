//! Overruling that a battle is fought.

use super::{Ruling, armies::army_that};
use crate::rules::tiles::{prelude::*, seasons::Period, war};

pub fn declare<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let (world, empires) = (ruling.world, &game.empires);
    if world.phase == V::SET_UP || Period::of(world) > Period::Battles {
        return not_now("a battle can be added until this turn's results are closed");
    }
    let at = ruling.section(form, "the tile")?;
    let first = army_that(game, ruling, form, |army| empires.at(army).is_some(), "is not on the map")?;
    let is_foe = |army: PieceId| empires.at(army).is_some() && empires.hostile(first.faction, army.faction);
    let second = army_that(game, ruling, form, is_foe, "is no enemy on the map")?;
    if let Some((number, _)) =
        empires.battles.iter().find(|(_, it)| it.sides.contains(&first) && it.sides.contains(&second))
    {
        return not_now(say!(world.names, "{} meet in battle {number} already", [first, second]));
    }
    war::declare(game, world, at, vec![first, second]);
    let number = game.empires.last_battle;
    Ok(say!(world.names, "{} fight battle {number}, for {}", [first, second], at))
}
