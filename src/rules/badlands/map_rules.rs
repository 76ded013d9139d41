//! B1: what Badlands asks of a map.

use super::{Badlands, Game};
use crate::{
    map::{DIRECTIONS, Site, Survey, generate::Grid},
    rules::tiles::{prelude::*, setup},
};

impl MapRules for Game {
    const START: StartRule = setup::start_rule::<Badlands>();
    const GRID: Grid = Grid::Hexes;
    const COUNTRY: &'static str = include_str!("country.toml");

    /// A capital brings the tiles around it, so it wants all six, and no ruin among them.
    fn survey<'m>(map: &'m Map, tiles: &PerSection<Tile>, _: usize) -> Survey<'m> {
        let ruin = |at: SectionId| tiles[at].building.is_some();
        let drawback = |at| match map[at].borders.len() {
            _ if ruin(at) || map.neighbours(at).any(ruin) => Some("on or next to a building"),
            ring if ring < DIRECTIONS.len() => Some("short of a full ring of tiles"),
            _ => None,
        };
        Survey::new(map, |at| Site { drawback: drawback(at), prize: ruin(at), ..Site::default() })
    }
}
