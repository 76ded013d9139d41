//! Overruling where an army is.

use super::Ruling;
use crate::rules::tiles::prelude::*;

/// An army that passes `test`. `lack` says what another is.
pub fn army_that<V: Variant>(
    game: &TileGame<V>,
    ruling: &Ruling<V>,
    form: &mut Form,
    test: impl Fn(PieceId) -> bool,
    lack: &str,
) -> Result<PieceId, Halt> {
    ruling.piece(form, "army", &game.empires.armies.keys().copied().collect_vec(), &test, lack)
}

pub fn army<V: Variant>(game: &TileGame<V>, ruling: &Ruling<V>, form: &mut Form) -> Result<PieceId, Halt> {
    army_that(game, ruling, form, |_| true, "")
}

fn put<V: Variant>(
    game: &mut TileGame<V>,
    ruling: &mut Ruling<V>,
    form: &mut Form,
    army: PieceId,
) -> Result<String, Halt> {
    if ruling.world.phase == V::SET_UP {
        return illegal("T2", "armies are placed as the season begins");
    }
    let at = ruling.section(form, "the tile")?;
    game.empires.armies.entry(army).or_default().at = Some(at);
    Ok(say!(form.names, "{} stands in ", army) + &ruling.world.map.title(at))
}

pub fn place<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let army = army(game, ruling, form)?;
    put(game, ruling, form, army)
}

pub fn add<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let faction = ruling.faction(form, "the player")?;
    let spare = (1..=game.empires.figures.armies + V::EXTRA_ARMIES)
        .map(|number| faction.piece(number))
        .find(|&army| game.empires.at(army).is_none());
    let reason = say!(form.names, "{} has all the armies on the map that it can have", faction);
    put(game, ruling, form, spare.ok_or(Refusal::Illegal { rule: "T2", reason })?)
}

/// An extra army is disbanded. The others keep their commanders, and come back with the next season.
pub fn remove<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let removable = |army: PieceId| army.number > game.empires.figures.armies || game.empires.at(army).is_some();
    let army = army_that(game, ruling, form, removable, "is off the map already")?;
    if army.number > game.empires.figures.armies {
        game.empires.disband(army);
        Ok(say!(form.names, "{} is disbanded", army))
    } else {
        game.empires.put(army, None);
        Ok(say!(form.names, "{} leaves the map for the season", army))
    }
}

pub fn built<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let army = army(game, ruling, form)?;
    let built = yes_or_no(form, "whether it has built", game.empires.armies[&army].built)?;
    game.empires.update(army, |army| (army.built, army.built_again) = (built, 0));
    Ok(say!(form.names, "{} has ", army) + if built { "built this season" } else { "not built this season" })
}
