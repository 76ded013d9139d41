//! A tile campaign as front ends see it.

mod json;
mod pages;
mod panes;
mod roster;
mod sheet;

pub use json::json;
pub use pages::page;
pub use panes::panes;

use crate::{map::DIRECTIONS, rules::tiles::prelude::*};

/// "R2 there; held by Blue; open".
pub fn tile_hint<V: Variant>(game: &TileGame<V>, names: &Names, at: SectionId) -> String {
    let armies: Vec<PieceId> = game.empires.armies_in(at).collect();
    let here = (!armies.is_empty()).then(|| say!(names, "{} there", armies));
    here.into_iter().chain([land_hint(game, names, at)]).join("; ")
}

/// The same without the armies.
pub fn land_hint<V: Variant>(game: &TileGame<V>, names: &Names, at: SectionId) -> String {
    let tile = game.empires.tiles[at];
    let owner = match tile.owner {
        Some(owner) if game.empires.is_capital(at) => format!("{} of {}", V::CAPITAL, owner.name(names)),
        Some(owner) => say!(names, "held by {}", owner),
        None => "neutral".into(),
    };
    let feature = tile.special.map(Special::title).or(tile.building.map(Building::title));
    let fastness = if game.own.fastness() == Some(at) { "; the Fastness" } else { "" };
    format!("{owner}; {}{fastness}", feature.unwrap_or(names.map[at].terrain.id()))
}

/// A tile's neighbours, each after its direction.
fn compass(map: &Map, at: SectionId) -> impl Iterator<Item = (&'static str, SectionId)> {
    DIRECTIONS.iter().enumerate().filter_map(move |(direction, &name)| Some((name, map.towards(at, direction)?)))
}

/// "Ash, in 12 Oakford".
pub fn army_hint(empires: &Empires, map: &Map, army: PieceId) -> String {
    let at = empires.at(army).map_or_else(|| "off the map".into(), |at| format!("in {}", map.title(at)));
    empires.commander(army).map(|(_, hero)| hero.name.clone()).into_iter().chain([at]).join(", ")
}
