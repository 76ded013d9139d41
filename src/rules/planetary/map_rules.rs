//! P1: what Planetary Empires asks of a map.

use super::{Game, Planetary, missions::HALF_TURN};
use crate::{
    map::{
        Feature, Site, Survey, Terrain,
        generate::{Country, Grid, Sketch},
    },
    map_rules::MapRules,
    rules::{
        prelude::*,
        tiles::{
            Variant,
            empires::{Building, Special, Tile},
            map_rules,
        },
    },
};

const TILES_PER_SPACEPORT: usize = 18;
const TILES_PER_POWER_STATION: usize = 20;
const TILES_PER_DEFENCE_LINE: usize = 15;

fn endings(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Open => "Flats Plain Farms Steppe Basin Reach Mesa",
        Terrain::Forest => "Jungle Tangle Canopy Thicket Wilds",
        Terrain::Road => "Highway Maglev Junction Depot Relay",
        Terrain::River => "Canal Outflow Dam Sluice Delta",
        Terrain::Marsh => "Sump Sink Mire Sludge Seep",
        Terrain::Mountain => "Ridge Massif Peak Crater Scarp",
        Terrain::Coast => "Shore Gulf Sound Shelf Rigs",
    }
}

impl MapRules for Game {
    const START: &'static str = Planetary::CAPITAL;
    const START_RULE: &'static str = Planetary::SET_UP_RULE;
    const START_KEY: &'static str = "capital";
    const COUNTRY: &'static Country = &Country {
        grid: Grid::Hexes,
        fewest: 10,
        usual: 44,
        mountains: 12,
        marshes: 8,
        forests: 15,
        stems: "Acid Argon Ash Auric Basalt Boron Brass Carbon Cobalt Comet Copper Corona Dawn Dusk Echo Ember Ferric Flux \
            Fume Gamma Glass Halo Helix Ion Iron Kappa Lumen Martyr Neon Nickel Nova Omega Onyx Ozone Penal Plasma Polar \
            Quartz Rad Rust Saint Sigma Silica Solar Spore Static Storm Tithe Umbra Vector Vigil Void Zenith Zinc",
        endings,
        titles: "Prime Secundus Tertius Majoris Minoris",
    };

    fn features() -> Vec<Feature> {
        map_rules::features::<Planetary>()
    }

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

    fn doubts(map: &Map, tiles: &PerSection<Tile>) -> Vec<String> {
        let flanked =
            |at| (0..HALF_TURN).any(|side| map.towards(at, side).and(map.towards(at, side + HALF_TURN)).is_some());
        let safe = |&at: &SectionId| tiles[at].special == Some(Special::Hive) && map[at].hex.is_some() && !flanked(at);
        let doubt =
            |at| format!("nobody can attack the Hive City {}: it has no tiles on opposite sides", map.title(at));
        map.ids().filter(safe).map(doubt).collect()
    }

    /// The Hive City is in the middle. There is no moon, so that borders join the whole map.
    fn furnish(sketch: &mut Sketch) {
        let middle = sketch.outwards()[0];
        sketch.set(middle, "special", Special::Hive.id());
        sketch.landmark(middle, Self::COUNTRY, "Hive");
        for at in sketch.scatter(sketch.one_per(TILES_PER_SPACEPORT)) {
            sketch.set(at, "special", Special::Spaceport.id());
            sketch.landmark(at, Self::COUNTRY, "Port Dock Landing");
        }
        for at in sketch.scatter(sketch.one_per(TILES_PER_POWER_STATION)) {
            sketch.set(at, "building", Building::PowerStation.id());
            sketch.landmark(at, Self::COUNTRY, "Reactor Dynamo Turbine");
        }
        for at in sketch.scatter(sketch.one_per(TILES_PER_DEFENCE_LINE)) {
            sketch.set(at, "defence_lines", true);
        }
    }
}
