//! B1: what Badlands asks of a map.

use super::{Badlands, Game};
use crate::{
    map::{
        DIRECTIONS, Feature, Site, Survey,
        generate::{Country, Grid, Sketch, rustic_endings},
    },
    map_rules::MapRules,
    rules::{
        prelude::*,
        tiles::{
            Variant,
            empires::{Building, Tile},
            map_rules,
        },
    },
};

const TILES_PER_MINE: usize = 20;

impl MapRules for Game {
    const START: &'static str = Badlands::CAPITAL;
    const START_RULE: &'static str = Badlands::SET_UP_RULE;
    const START_KEY: &'static str = "capital";
    const COUNTRY: &'static Country = &Country {
        grid: Grid::Hexes,
        fewest: 10,
        usual: 61,
        mountains: 16,
        marshes: 10,
        forests: 15,
        stems: "Adder Ash Barrow Blight Blood Bone Brand Briar Brine Buzzard Cairn Carrion Cinder Crook Dead Dire Doom Drake \
            Dread Dry Dust Ember Fang Fever Flay Gall Gaunt Ghoul Gloom Gore Grave Grit Hag Hollow Howl Hyena Idol Jackal \
            Kite Leech Locust Murk Ochre Ogre Rag Rat Red Rot Ruin Rust Scorch Shard Skull Slag Smoke Sorrow Spider Spite \
            Tar Thirst Toad Tomb Tusk Viper Vulture Waste Widow Woe Wyrm",
        endings: rustic_endings,
        titles: "Wastes Barrens lands Marches",
    };

    fn features() -> Vec<Feature> {
        map_rules::features::<Badlands>()
    }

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

    /// A Wizard's Tower in the middle, and abandoned Mines.
    fn furnish(sketch: &mut Sketch) {
        let middle = sketch.outwards()[0];
        sketch.set(middle, "building", Building::Tower.id());
        sketch.landmark(middle, Self::COUNTRY, "Spire Tower");
        for at in sketch.scatter(sketch.one_per(TILES_PER_MINE)) {
            sketch.set(at, "building", Building::Mine.id());
            sketch.landmark(at, Self::COUNTRY, "Delve Pit Shaft Lode");
        }
    }
}
