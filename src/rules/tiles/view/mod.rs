//! A tile campaign as front ends see it.

mod json;
mod pages;
mod panes;
mod roster;
mod sheet;

pub use json::json;
pub use pages::page;
pub use panes::panes;

use super::{TileGame, Variant, empires::Empires};
use crate::{
    engine::{Names, PieceId, Terms, say},
    map::{DIRECTIONS, Map, SectionId},
};
use itertools::Itertools;

/// What stands on a tile, else its terrain. A star marks a capital.
pub fn ground(empires: &Empires, map: &Map, at: SectionId) -> String {
    let tile = empires.tiles[at];
    let feature = tile.special.map(Terms::term).or(tile.building.map(Terms::term));
    let star = if empires.is_capital(at) { "*" } else { "" };
    format!("{star}{}", feature.map_or(map[at].terrain.id(), |term| term.label()))
}

/// "R2 there; held by Blue; open".
pub fn tile_hint<V: Variant>(game: &TileGame<V>, names: &Names, at: SectionId) -> String {
    let empires = &game.empires;
    let armies: Vec<PieceId> = empires.armies_in(at).collect();
    let here = (!armies.is_empty()).then(|| say!(names, "{} there", armies));
    let owner = empires.tiles[at].owner.map_or_else(|| "neutral".into(), |owner| say!(names, "held by {}", owner));
    let fastness = (game.own.fastness() == Some(at)).then(|| "the Fastness".into());
    here.into_iter().chain([owner, ground(empires, &names.map, at)]).chain(fastness).join("; ")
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
