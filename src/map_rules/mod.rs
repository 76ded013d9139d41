//! What a rule set asks of a map: where factions may start, what it adds to sections, what a made-up map is like.

mod check;
mod generate;

pub use check::{Inquiry, check};

use crate::{
    document::{Diagnosis, Source, Table},
    engine::{Info, Rules},
    form::Terms,
    map::{
        Fairness, Feature, Holds, Map, PerSection, Places, SectionId, Survey,
        generate::{Country, Sketch},
    },
    names::MOST_FACTIONS,
    text::{count, or_list},
};
use itertools::Itertools;
use serde_json::Value as Json;

pub trait MapRules: Rules {
    /// What the section that a faction starts from is called, and the ruling on it.
    const START: &'static str;
    const START_RULE: &'static str;
    /// The key of a `[[faction]]` that holds it, alone or first in a list.
    const START_KEY: &'static str;
    /// The sections that a faction cannot start without.
    const START_SIZE: usize = 1;
    /// Whether the rules draw the starts from a hat, which the guided set-up then suggests too.
    const DRAWS_STARTS: bool = false;
    const COUNTRY: &'static Country;

    /// The keys that [`Rules::read_features`] reads.
    fn features() -> Vec<Feature>;
    fn survey<'m>(map: &'m Map, features: &PerSection<Self::Features>, factions: usize) -> Survey<'m>;
    /// What is legal on this map and would spoil the campaign.
    fn doubts(_: &Map, _: &PerSection<Self::Features>) -> Vec<String> {
        Vec::new()
    }
    /// Adds the rule set's features to a made-up map.
    fn furnish(sketch: &mut Sketch);
    /// The value of [`Self::START_KEY`] for each faction. Null leaves a faction to the rule set's own way of starting.
    fn seats(map: &Map, starts: &[SectionId]) -> Vec<Json> {
        starts.iter().map(|&at| map[at].id.as_str().into()).collect()
    }
}

/// A feature that holds one of `terms`.
pub fn word_feature(key: &'static str, synonyms: &'static [&'static str], terms: &[impl Terms]) -> Feature {
    Feature { key, synonyms, holds: Holds::Word(terms.iter().map(|term| term.term().spellings().collect()).collect()) }
}

/// A map file that a rule set has read.
pub(crate) struct Charted<'d> {
    map: Map,
    places: Places<'d>,
    doubts: Vec<String>,
    surveyor: Box<Surveyor>,
}

/// Surveys a map for a number of factions.
type Surveyor = dyn Fn(&Map, usize) -> Survey;

fn chart<'d, R: MapRules>(table: &Table<'d>) -> Option<Charted<'d>> {
    let mut read = Vec::new();
    let (map, places) = Map::read_with_places(table, &mut |_, keys| read.push(R::read_features(keys)))?;
    let mut read = read.into_iter();
    let features = PerSection::from_fn(&map, |_| read.next().unwrap_or_default());
    let doubts = R::doubts(&map, &features);
    Some(Charted { map, places, doubts, surveyor: Box::new(move |map, factions| R::survey(map, &features, factions)) })
}

/// A rule set's [`MapRules`] as a value.
#[derive(Clone, Copy)]
pub struct Charts {
    pub start: &'static str,
    pub start_key: &'static str,
    pub country: &'static Country,
    pub features: fn() -> Vec<Feature>,
    pub seats: fn(&Map, &[SectionId]) -> Vec<Json>,
    rules: &'static Info,
    start_rule: &'static str,
    start_size: usize,
    chart: for<'d> fn(&Table<'d>) -> Option<Charted<'d>>,
    furnish: fn(&mut Sketch),
}

pub struct FairStarts {
    pub map: Map,
    /// Best first.
    pub sets: Vec<Fairness>,
}

impl Charts {
    pub const fn of<R: MapRules>() -> Self {
        Self {
            start: R::START,
            start_key: R::START_KEY,
            country: R::COUNTRY,
            features: R::features,
            seats: R::seats,
            rules: R::INFO,
            start_rule: R::START_RULE,
            start_size: R::START_SIZE,
            chart: chart::<R>,
            furnish: R::furnish,
        }
    }

    /// Up to `most` different sets of legal starts for a number of factions.
    pub fn fair_starts(&self, file: &Source, factions: usize, most: usize) -> Result<FairStarts, Diagnosis> {
        let read = file.read(|table| {
            let Charted { map, surveyor, .. } = (self.chart)(table)?;
            let survey = surveyor(&map, factions);
            if let Some(fault) = self.lack_of_room(&survey, factions) {
                table.error(fault);
                return None;
            }
            let sets = survey.fair_starts(factions, most.max(1));
            Some(FairStarts { map, sets })
        });
        read.map(|read| read.value)
    }

    /// The most factions that can start on a map.
    fn room(&self, survey: &Survey) -> usize {
        survey.legal_starts().count().min(survey.map.ids().len() / self.start_size).min(MOST_FACTIONS)
    }

    fn lack_of_room(&self, survey: &Survey, factions: usize) -> Option<String> {
        let (legal, sections) = (survey.legal_starts().count(), survey.map.ids().len());
        let (start, rule, needed) = (self.start, self.start_rule, factions.saturating_mul(self.start_size));
        match factions {
            _ if !(2..=MOST_FACTIONS).contains(&factions) => {
                Some(format!("a campaign has from 2 to {MOST_FACTIONS} factions, not {factions}"))
            }
            _ if self.start_size > 1 && sections < needed => Some(format!(
                "too few legal {start}s: {factions} factions need {needed} sections, and the map has {sections} ({rule})"
            )),
            _ if legal < factions => {
                let bars = or_list(survey.sites.iter().filter_map(|(_, site)| site.bar).unique());
                let rest = if bars.is_empty() { bars } else { format!("; any other section is {bars}") };
                let has = count(legal, &format!("legal {start}"));
                Some(format!(
                    "too few legal {start}s: {factions} factions need one each, and the map has {has}{rest} ({rule})"
                ))
            }
            _ => None,
        }
    }
}
