//! G1: what Greyhawk asks of a map.

use super::{
    Greyhawk,
    state::{STARTING_POINTS, TERRITORIES},
};
use crate::{
    map::{
        Feature, Site, Survey,
        generate::{Country, Grid, Sketch, rustic_endings},
    },
    map_rules::MapRules,
    rules::prelude::*,
};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;

impl MapRules for Greyhawk {
    const START: &'static str = "Capital";
    const START_RULE: &'static str = "G1";
    const START_KEY: &'static str = "territories";
    const START_SIZE: usize = TERRITORIES;
    const COUNTRY: &'static Country = &Country {
        grid: Grid::Regions,
        fewest: 2 * TERRITORIES,
        usual: 36,
        mountains: 15,
        marshes: 8,
        forests: 20,
        stems: "Abbey Amber Apple Barley Bell Bramble Bright Candle Clover Copper Crown Dove Dragon Eagle Earl Elf Fair \
            Finch Gold Green Griffin Harp Hay Heather High Honey King Knight Lamb Lance Lily Lion Long Maple Merry Monk \
            Pearl Plover Queen Quince Robin Rose Sable Shield Silver Sparrow Star Summer Sun Swift Thistle Vine Wheat Wyvern",
        endings: rustic_endings,
        titles: "Realms Kingdoms Marches Dominion",
    };

    fn features() -> Vec<Feature> {
        Vec::new()
    }

    fn survey<'m>(map: &'m Map, _: &PerSection<()>, _: usize) -> Survey<'m> {
        let cramped: BTreeSet<SectionId> =
            map.lands().into_iter().filter(|land| land.len() < TERRITORIES).flatten().collect();
        Survey::new(map, |at| Site {
            bar: cramped.contains(&at).then_some("joined to fewer than two territories"),
            ..Site::default()
        })
    }

    /// Greyhawk adds nothing to a territory.
    fn furnish(_: &mut Sketch) {}

    /// Each Capital with two territories beside it, as far from rivals as can be, and the troops shared evenly.
    fn seats(map: &Map, capitals: &[SectionId]) -> Vec<Json> {
        let mut taken: BTreeSet<SectionId> = capitals.iter().copied().collect();
        let mut seat = |&capital: &SectionId| {
            let from_rivals = map.distances(capitals.iter().copied().filter(|&other| other != capital));
            let mut lands = vec![capital];
            while lands.len() < TERRITORIES {
                let free = lands.iter().flat_map(|&at| map.neighbours(at));
                let free = free.filter(|at| !taken.contains(at) && !lands.contains(at));
                lands.push(free.max_by_key(|&at| (map.border(capital, at).is_some(), from_rivals[at]))?);
            }
            taken.extend(&lands);
            let troops = STARTING_POINTS / TERRITORIES as u32;
            Some(lands.iter().map(|&at| json!({ "at": map[at].id, "troops": troops })).collect())
        };
        capitals.iter().map(|capital| seat(capital).unwrap_or(Json::Null)).collect()
    }
}
