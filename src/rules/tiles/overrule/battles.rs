//! Overruling a battle: that it is fought, and its result.

use super::{Period, Ruling, armies::army_that, lands::tile};
use crate::rules::{
    prelude::*,
    tiles::{TileGame, Variant, results::choose_battle, war},
};

/// One of this turn's battles, until its aftermath has begun.
fn battle<V: Variant>(game: &TileGame<V>, ruling: &Ruling<V>, form: &mut Form) -> Result<u32, Halt> {
    let period = Period::of(ruling.world);
    if period > Period::Aftermath || period == Period::Aftermath && ruling.is_underway() {
        let reason = "the results have been carried out; overrule what came of them, or undo";
        return Err(Refusal::NotNow(reason.into()).into());
    }
    choose_battle(&game.empires, game.empires.battles.keys().copied(), form)
}

pub fn declare<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<(), Halt> {
    let (world, empires) = (ruling.world, &game.empires);
    if world.phase == V::SET_UP || Period::of(world) > Period::Battles {
        return Err(Refusal::NotNow("a battle can be added until this turn's results are closed".into()).into());
    }
    let at = tile(game, ruling, form)?;
    let first = army_that(game, ruling, form, |army| empires.at(army).is_some(), "is not on the map")?;
    let is_foe = |army: PieceId| empires.at(army).is_some() && empires.hostile(first.faction, army.faction);
    let second = army_that(game, ruling, form, is_foe, "is no enemy on the map")?;
    if let Some((number, _)) =
        empires.battles.iter().find(|(_, it)| it.sides.contains(&first) && it.sides.contains(&second))
    {
        return Err(Refusal::NotNow(say!(world.names, "{} meet in battle {number} already", [first, second])).into());
    }
    war::declare(game, world, at, vec![first, second]);
    let number = game.empires.last_battle;
    ruling.say(say!(world.names, "{} fight battle {number}, for {}", [first, second], at));
    Ok(())
}

pub fn result<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<(), Halt> {
    let number = battle(game, ruling, form)?;
    if Period::of(ruling.world) < Period::Battles {
        return Err(Refusal::NotNow("no battle has a result before the battles phase".into()).into());
    }
    let entry = game.result_form(ruling.as_in(V::BATTLES), BattleId::Numbered(number), form)?;
    game.enter(ruling.world, entry, &mut drop);
    ruling.say(format!("the result of battle {number} is: {}", game.empires.battles[&number].status(form.names)));
    Ok(())
}

pub fn cancel<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<(), Halt> {
    let number = battle(game, ruling, form)?;
    game.empires.battles.remove(&number);
    ruling.say(format!("battle {number} is off"));
    Ok(())
}
