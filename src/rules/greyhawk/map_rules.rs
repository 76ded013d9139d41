//! G1: what Greyhawk asks of a map.

use super::{Greyhawk, house::Figures};
use crate::{
    map::{Site, Survey},
    rules::prelude::*,
};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;

/// A map by itself is judged by the published start.
const TERRITORIES: usize = Figures::PUBLISHED.starting_territories as usize;

impl MapRules for Greyhawk {
    const START: StartRule =
        StartRule { name: "Capital", rule: "G1", key: "territories", size: TERRITORIES, ..StartRule::PLAIN };

    fn survey<'m>(map: &'m Map, _: &PerSection<()>, _: usize) -> Survey<'m> {
        let cramped: BTreeSet<SectionId> =
            map.lands().into_iter().filter(|land| land.len() < TERRITORIES).flatten().collect();
        Survey::new(map, |at| Site {
            bar: cramped.contains(&at).then_some("joined to fewer than two territories"),
            ..Site::default()
        })
    }

    /// Each Capital with its first territories beside it, as far from rivals as can be, and the troops shared evenly.
    fn seats(map: &Map, capitals: &[SectionId], options: &Json) -> Vec<Json> {
        let figure = |key, published: u32| options[key].as_u64().unwrap_or(published.into()) as usize;
        let territories = figure("starting_territories", TERRITORIES as u32);
        let points = figure("starting_points", Figures::PUBLISHED.starting_points);
        let mut taken: BTreeSet<SectionId> = capitals.iter().copied().collect();
        let mut seat = |&capital: &SectionId| {
            let from_rivals = map.distances(capitals.iter().copied().filter(|&other| other != capital));
            let mut lands = vec![capital];
            while lands.len() < territories {
                let free = lands.iter().flat_map(|&at| map.neighbours(at));
                let free = free.filter(|at| !taken.contains(at) && !lands.contains(at));
                lands.push(free.max_by_key(|&at| (map.border(capital, at).is_some(), from_rivals[at]))?);
            }
            taken.extend(&lands);
            let troops = |index| points / territories + usize::from(index < points % territories);
            let land = |(index, &at): (usize, &SectionId)| json!({ "at": map[at].id, "troops": troops(index) });
            Some(lands.iter().enumerate().map(land).collect())
        };
        capitals.iter().map(|capital| seat(capital).unwrap_or(Json::Null)).collect()
    }
}
