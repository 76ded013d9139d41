//! V1 and V2: what Vogen asks of a map.

use super::{
    Vogen,
    board::{Location, MOST_DOTS, MOST_VP},
};
use crate::{
    map::{
        Feature, Holds, Site, Survey, Terrain,
        generate::{Country, Grid, Sketch},
    },
    map_rules::MapRules,
    rules::prelude::*,
};

/// A kind of place in a made-up city.
struct Landmark {
    endings: &'static str,
    vp: u32,
    dots: u8,
    rule: Option<&'static str>,
    assassins: bool,
}

const fn plain(endings: &'static str, vp: u32, dots: u8) -> Landmark {
    Landmark { endings, vp, dots, rule: None, assassins: false }
}

const fn ruled(endings: &'static str, vp: u32, rule: &'static str) -> Landmark {
    Landmark { rule: Some(rule), ..plain(endings, vp, 0) }
}

const SEAT_OF_POWER: Landmark = plain("Palace Citadel Keep", 5, MOST_DOTS);
const LANDMARKS: [Landmark; 8] = [
    plain("Vaults Mint Armoury", 3, 2),
    ruled("Mast Beacon Exchange", 2, "Whoever holds the tallest building adds 1 to their Reserves rolls."),
    plain("Market Depot Baths", 1, 0),
    Landmark { assassins: true, ..ruled("Theatre Arcade Catacombs", 2, "Each army may include one assassin.") },
    plain("Gaol Barracks Redoubt", 1, 1),
    ruled("Plaza Forum Parade", 3, "No building may stand within 9 inches of the middle of the table."),
    plain("Hospice School Archive", 1, 0),
    ruled("Foundry Refinery Furnace", 2, "Smoke hangs low: no unit can be shot at from more than 24 inches."),
];

fn endings(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Open => "Row Yard Court Lane Ward Close Rents Alley",
        Terrain::Forest => "Park Gardens Green Orchard",
        Terrain::Road => "Avenue Street Parade Viaduct",
        Terrain::River => "Quay Lock Weir Wharf",
        Terrain::Marsh => "Sump Drains Ditch",
        Terrain::Mountain => "Hill Heights Mount",
        Terrain::Coast => "Docks Pier Basin Mole",
    }
}

impl MapRules for Vogen {
    const START: &'static str = "starting square";
    const START_RULE: &'static str = "V2";
    const START_KEY: &'static str = "squares";
    const DRAWS_STARTS: bool = true;
    const COUNTRY: &'static Country = &Country {
        grid: Grid::Regions,
        fewest: 6,
        usual: 42,
        mountains: 5,
        marshes: 3,
        forests: 8,
        stems: "Abbot Alms Anvil Beggar Bishop Bolt Brass Brewer Candle Carter Chalk Clock Coal Cooper Copper Crane Cutler \
            Draper Ember Fuller Furnace Gallows Glover Guild Hatter Ink Lantern Lime Loom Martyr Mason Miller Nail Orphan \
            Pewter Pitch Porter Potter Regent Rivet Saddler Saint Salt Sexton Signal Slate Smoke Steam Tanner Tin Vesper \
            Warden Weaver Widow",
        endings,
        titles: "City burg gate holm",
    };

    fn features() -> Vec<Feature> {
        vec![
            Feature { key: "vp", synonyms: &["victory points", "points", "value"], holds: Holds::Number(MOST_VP) },
            Feature { key: "dots", synonyms: &["dot", "fortifications"], holds: Holds::Number(MOST_DOTS.into()) },
            Feature { key: "rule", synonyms: &["location rule", "special rule"], holds: Holds::Prose },
            Feature { key: "mission", synonyms: &[], holds: Holds::Name },
            Feature { key: "assassins", synonyms: &["assassin"], holds: Holds::Flag },
        ]
    }

    /// A square counts once as land, and once more for each Victory Point.
    fn survey<'m>(map: &'m Map, locations: &PerSection<Location>, _: usize) -> Survey<'m> {
        Survey::new(map, |at| {
            let vp = locations[at].vp;
            Site {
                bar: (!map[at].edge).then_some("without `edge = true`"),
                drawback: (vp > 0).then_some("worth Victory Points"),
                worth: 1 + vp,
                worth_as_start: 1 + vp,
                prize: vp > 1,
                port: false,
            }
        })
    }

    fn doubts(_: &Map, locations: &PerSection<Location>) -> Vec<String> {
        let worthless = locations.iter().all(|(_, location)| location.vp == 0);
        Vec::from_iter(worthless.then(|| "no square has `vp`, so nobody can score (V1)".into()))
    }

    fn furnish(sketch: &mut Sketch) {
        const SQUARES_PER_LANDMARK: usize = 4;
        let middle = sketch.outwards()[0];
        build(sketch, middle, &SEAT_OF_POWER);
        for (at, landmark) in
            sketch.scatter(sketch.one_per(SQUARES_PER_LANDMARK)).into_iter().zip(LANDMARKS.iter().cycle())
        {
            build(sketch, at, landmark);
        }
    }

    fn seats(map: &Map, starts: &[SectionId]) -> Vec<serde_json::Value> {
        starts.iter().map(|&at| serde_json::json!([map[at].id])).collect()
    }
}

fn build(sketch: &mut Sketch, at: SectionId, landmark: &Landmark) {
    sketch.landmark(at, Vogen::COUNTRY, landmark.endings);
    sketch.set(at, "vp", landmark.vp);
    sketch.set(at, "dots", (landmark.dots > 0).then_some(landmark.dots));
    sketch.set(at, "rule", landmark.rule);
    sketch.set(at, "assassins", landmark.assassins.then_some(true));
}
