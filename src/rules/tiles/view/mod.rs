//! A tile campaign as front ends see it.

mod json;
mod pages;
mod panes;

pub use json::json;
pub use pages::page;
pub use panes::panes;

use super::{TileGame, Variant, World, empires::Empires};
use crate::{
    engine::{PieceId, Terms, say},
    map::{Map, SectionId},
};
use itertools::Itertools;

/// What stands on a tile, else its terrain. A star marks a capital.
pub fn ground(empires: &Empires, map: &Map, at: SectionId) -> String {
    let tile = empires.tiles[at];
    let feature = tile.special.map(Terms::term).or(tile.building.map(Terms::term));
    let capital = tile.owner.is_some_and(|owner| empires.realms[&owner].capital == Some(at));
    format!("{}{}", if capital { "*" } else { "" }, feature.map_or(map[at].terrain.id(), |term| term.label()))
}

pub fn tile_hint<V: Variant>(game: &TileGame<V>, world: World<V>, at: SectionId) -> String {
    let (empires, names) = (&game.empires, world.names);
    let armies: Vec<PieceId> = empires.armies_in(at).collect();
    let here = (!armies.is_empty()).then(|| say!(names, "{} there", armies));
    let owner = empires.tiles[at].owner.map_or_else(|| "neutral".into(), |owner| say!(names, "held by {}", owner));
    let fastness = (game.own.fastness() == Some(at)).then(|| "the Fastness".into());
    here.into_iter().chain([owner, ground(empires, world.map, at)]).chain(fastness).join("; ")
}

pub fn army_hint(empires: &Empires, map: &Map, army: PieceId) -> String {
    let at = empires.at(army).map_or_else(|| "off the map".into(), |at| format!("in {}", map.title(at)));
    empires.commander(army).map(|(_, hero)| hero.name.clone()).into_iter().chain([at]).join(", ")
}
