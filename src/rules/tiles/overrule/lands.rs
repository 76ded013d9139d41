//! Overruling tiles, capitals and relations.

use super::Ruling;
use crate::{
    overrule::{Either, among},
    rules::{
        prelude::*,
        tiles::{TileGame, Variant, relations::Relation, view},
    },
};

terms! {
    enum Nothing {
        Nothing => Term::new("nothing", "the tile is cleared").also(&["none"]),
    }
}

pub fn tile<V: Variant>(game: &TileGame<V>, ruling: &Ruling<V>, form: &mut Form) -> Result<SectionId, Halt> {
    ruling.section(form, "the tile", &|at| view::tile_hint(game, ruling.world.names, at))
}

pub fn owner<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<(), Halt> {
    let at = tile(game, ruling, form)?;
    game.empires.tiles[at].owner = ruling.new_owner(form, at)?;
    Ok(())
}

pub fn building<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<(), Halt> {
    let at = tile(game, ruling, form)?;
    if game.empires.tiles[at].special.is_some() {
        return Err(Refusal::Illegal { rule: "P2", reason: "nothing can be built on a special tile".into() }.into());
    }
    let kinds = V::BUILDINGS.iter().copied().map(Either::First).chain([Either::Second(Nothing::Nothing)]);
    let building = form.choose(Choice::new("the building", kinds))?.first();
    game.empires.tiles[at].building = building;
    let building = building.map_or("no building".into(), |building| format!("a {}", building.title()));
    ruling.say(format!("{} has {building}", ruling.world.map.title(at)));
    Ok(())
}

pub fn capital<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<(), Halt> {
    let (world, faction) = (ruling.world, ruling.faction(form, "the player")?);
    let at = among(form, "its capital", game.empires.tiles_of(faction), &|&at| view::tile_hint(game, world.names, at))?;
    game.empires.realm_mut(faction).capital = Some(at);
    ruling.say(say!(world.names, "the capital of {} is ", faction) + &world.map.title(at));
    Ok(())
}

pub fn relation<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<(), Halt> {
    let (names, pair) = (ruling.world.names, ruling.pair(form)?);
    let relation = form.choose(Choice::<Relation>::any("how they stand"))?;
    let refusal = |why: &str| Refusal::Illegal { rule: "T6", reason: why.replace("{pair}", &say!(names, "{}", pair)) };
    game.empires.may_relate(pair, relation).map_err(refusal)?;
    game.empires.relate::<()>(pair, relation);
    ruling.say(say!(names, "{} are ", pair) + relation.words());
    Ok(())
}
