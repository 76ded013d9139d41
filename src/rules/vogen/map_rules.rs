//! V1 and V2: what Vogen asks of a map.

use super::{Vogen, board::Location};
use crate::{
    map::{Site, Survey},
    rules::prelude::*,
};

impl MapRules for Vogen {
    const START: StartRule = StartRule {
        name: "starting square",
        rule: "V2",
        key: "squares",
        choosing: Choosing::Drawn,
        ..StartRule::PLAIN
    };
    const COUNTRY: &'static str = include_str!("country.toml");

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

    fn warnings(_: &Map, locations: &PerSection<Location>) -> Vec<String> {
        let worthless = locations.iter().all(|(_, location)| location.vp == 0);
        Vec::from_iter(worthless.then(|| "no square has `vp`, so nobody can score (V1)".into()))
    }

    fn seats(map: &Map, starts: &[SectionId], _: &serde_json::Value) -> Vec<serde_json::Value> {
        starts.iter().map(|&at| serde_json::json!([map[at].id])).collect()
    }
}
