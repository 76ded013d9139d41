//! P1: what Planetary Empires asks of a map.

use super::{Game, Planetary, missions::HALF_TURN};
use crate::{
    map::{Site, Survey, Terrain, generate::Grid},
    rules::tiles::{prelude::*, setup},
};

impl MapRules for Game {
    const START: StartRule = setup::start_rule::<Planetary>();
    const GRID: Grid = Grid::Hexes;
    const COUNTRY: &'static str = include_str!("country.toml");

    fn survey<'m>(map: &'m Map, tiles: &PerSection<Tile>, _: usize) -> Survey<'m> {
        Survey::new(map, |at| {
            let Tile { building, special, defence_lines, .. } = tiles[at];
            let favoured = building.is_some() || defence_lines || map[at].terrain == Terrain::Mountain;
            Site {
                bar: special.map(|_| "a special tile"),
                drawback: favoured.then_some("stronger than a plain tile"),
                prize: special.is_some(),
                port: special == Some(Special::Spaceport),
                ..Site::default()
            }
        })
    }

    fn warnings(map: &Map, tiles: &PerSection<Tile>) -> Vec<String> {
        let flanked =
            |at| (0..HALF_TURN).any(|side| map.towards(at, side).and(map.towards(at, side + HALF_TURN)).is_some());
        let safe = |&at: &SectionId| tiles[at].special == Some(Special::Hive) && map[at].hex.is_some() && !flanked(at);
        let doubt =
            |at| format!("nobody can attack the Hive City {}: it has no tiles on opposite sides", map.title(at));
        map.ids().filter(safe).map(doubt).collect()
    }
}
