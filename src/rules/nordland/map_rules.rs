//! N1 and N2: what Nordland asks of a map.

use super::{
    Nordland,
    score::GREAT_WORTH,
    setup::{Features, hq_fault, near_edge},
    state::Board,
};
use crate::{
    map::{Site, Survey},
    rules::prelude::*,
};

impl MapRules for Nordland {
    const START: StartRule =
        StartRule { name: "HQ", rule: "N1", key: "hq", choosing: Choosing::InSetup, ..StartRule::PLAIN };
    const COUNTRY: &'static str = include_str!("country.toml");

    fn survey<'m>(map: &'m Map, features: &PerSection<Features>, factions: usize) -> Survey<'m> {
        let special = &Board::of(map, features).special;
        let (near_edge, _) = near_edge(map, factions);
        Survey::new(map, |at| Site {
            bar: hq_fault(map, special, at),
            drawback: near_edge.contains(&at).then_some("near the edge"),
            worth: map[at].place.worth.unwrap_or(if special[at].is_some() { GREAT_WORTH } else { 1 }),
            worth_as_start: map[at].place.worth.unwrap_or(GREAT_WORTH),
            prize: special[at].is_some(),
            port: false,
        })
    }
}
