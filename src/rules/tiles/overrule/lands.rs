//! Overruling buildings and capitals.

use super::Ruling;
use crate::{overrule::Either, rules::tiles::prelude::*};

terms! {
    enum Nothing {
        Nothing => Term::new("nothing", "the tile is cleared").also(&["none"]),
    }
}

pub fn building<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let at = ruling.section(form, "the tile")?;
    if game.empires.tiles[at].special.is_some() {
        return illegal("P2", "nothing can be built on a special tile");
    }
    let kinds = V::BUILDINGS.iter().copied().map(Either::First).chain([Either::Second(Nothing::Nothing)]);
    let building = form.choose(Choice::new("the building", kinds))?.first();
    game.empires.tiles[at].building = building;
    let building = building.map_or("no building".into(), |building| format!("a {}", building.title()));
    Ok(format!("{} has {building}", ruling.world.map.title(at)))
}

pub fn capital<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let (world, faction) = (ruling.world, ruling.faction(form, "the player")?);
    let at = ruling.section_among(form, "its capital", game.empires.tiles_of(faction))?;
    game.empires.realm_mut(faction).capital = Some(at);
    Ok(say!(world.names, "the capital of {} is ", faction) + &world.map.title(at))
}
