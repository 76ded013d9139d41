//! N1 and N2: what Nordland asks of a map.

use super::{
    Nordland,
    score::GREAT_WORTH,
    setup::{hq_fault, near_edge},
    state::Special,
};
use crate::{
    map::{
        Feature, Site, Survey,
        generate::{Country, Grid, Sketch, rustic_endings},
    },
    map_rules::{MapRules, word_feature},
    rules::prelude::*,
    text::capitalised,
};

impl MapRules for Nordland {
    const START: &'static str = "HQ";
    const START_RULE: &'static str = "N1";
    const START_KEY: &'static str = "hq";
    const COUNTRY: &'static Country = &Country {
        grid: Grid::Regions,
        fewest: 6,
        usual: 70,
        mountains: 9,
        marshes: 6,
        forests: 32,
        stems: "Alder Amber Ash Aspen Badger Beech Birch Bitter Black Boar Bracken Bram Cold Crow Deer Dun Eider Elder Elk \
            Elm Ember Falcon Fern Fir Flint Fox Frost Gale Gallow Grey Grim Hag Hare Hart Hawk Hazel Heron Holly Hunt Ice \
            Iron Ivy Lark Linden Lynx Marten Mist Moon Night Oak Otter Owl Pine Raven Reed Rime Rook Rowan Rye Salt Sedge \
            Sleet Snow Stag Stone Storm Swan Thorn Troll Whin White Willow Wind Winter Witch Wolf Wren Yew",
        endings: rustic_endings,
        titles: "mark land March Reach",
    };

    fn features() -> Vec<Feature> {
        vec![word_feature("special", &["special section", "feature"], Special::ALL)]
    }

    fn survey<'m>(map: &'m Map, special: &PerSection<Option<Special>>, factions: usize) -> Survey<'m> {
        let (near_edge, _) = near_edge(map, factions);
        Survey::new(map, |at| Site {
            bar: hq_fault(map, special, at),
            drawback: near_edge.contains(&at).then_some("near the edge"),
            worth: if special[at].is_some() { GREAT_WORTH } else { 1 },
            worth_as_start: GREAT_WORTH,
            prize: special[at].is_some(),
            port: false,
        })
    }

    fn furnish(sketch: &mut Sketch) {
        let sites = sketch.scatter(Special::ALL.len() * sketch.one_per(Self::COUNTRY.usual));
        for (at, special) in sites.into_iter().zip(Special::ALL.iter().cycle()) {
            sketch.set(at, "special", special.id());
            sketch.landmark(at, Self::COUNTRY, &capitalised(special.id()));
        }
    }
}
