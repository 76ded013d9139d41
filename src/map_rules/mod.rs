//! What a rule set asks of a map: where factions may start, what it adds to sections, what a made-up map is like.

mod check;
mod generate;

pub use check::{Inquiry, check};

use crate::{
    document::{Diagnosis, Source, Table},
    engine::{Info, Rules, features_in, read_features},
    form::Terms,
    map::{Fairness, Feature, Holds, Map, PerSection, Places, SectionId, Site, Survey, generate::Grid},
    names::MOST_FACTIONS,
    text::{count, or_list},
};
use itertools::Itertools;
use serde_json::Value as Json;

pub trait MapRules: Rules {
    const START: StartRule = StartRule::PLAIN;
    const GRID: Grid = Grid::Regions;
    /// The keys of `map_rules/country.toml` that differ for its generated maps.
    const COUNTRY: &'static str = "";

    fn survey<'m>(map: &'m Map, _: &PerSection<Self::Features>, _factions: usize) -> Survey<'m> {
        Survey::new(map, |_| Site::default())
    }
    /// What is legal on this map and would spoil the campaign.
    fn warnings(_: &Map, _: &PerSection<Self::Features>) -> Vec<String> {
        Vec::new()
    }
    /// The value of [`StartRule::key`] for each faction. Null leaves a faction to the rule set's own way of starting.
    /// An option that is not given has its published value.
    fn seats(map: &Map, starts: &[SectionId], _options: &Json) -> Vec<Json> {
        starts.iter().map(|&at| map[at].id.as_str().into()).collect()
    }
}

/// The section that a faction starts from.
#[derive(Clone, Copy)]
pub struct StartRule {
    /// What it is called, and the ruling on it.
    pub name: &'static str,
    pub rule: &'static str,
    /// The key of a `[[faction]]` that holds it, alone or first in a list.
    pub key: &'static str,
    /// The sections that a faction cannot start without.
    pub size: usize,
    /// The option that can make that more.
    pub size_option: Option<&'static str>,
    /// The guided set-up allows one faction for so many sections.
    pub elbow_room: usize,
    pub choosing: Choosing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choosing {
    /// The setup file must give every start.
    InSetup,
    /// Unless it does, the players choose in turn 0.
    Played,
    /// Unless it does, they are drawn from a hat, which the guided set-up then suggests.
    Drawn,
    /// Unless it does, they are drafted, which the guided set-up then suggests.
    Drafted,
}

impl StartRule {
    pub const PLAIN: Self = Self {
        name: "capital",
        rule: "set-up",
        key: "capital",
        size: 1,
        size_option: None,
        elbow_room: 1,
        choosing: Choosing::Played,
    };
}

/// A feature that holds one of `terms`.
pub fn word_feature(key: &'static str, synonyms: &'static [&'static str], terms: &[impl Terms]) -> Feature {
    Feature { key, synonyms, holds: Holds::Word(terms.iter().map(|term| term.term().spellings().collect()).collect()) }
}

/// A map file that a rule set has read.
pub(crate) struct ReadMap<'d> {
    pub map: Map,
    places: Places<'d>,
    warnings: Vec<String>,
    pub surveyor: Box<Surveyor>,
}

/// Surveys a map for a number of factions.
pub(crate) type Surveyor = dyn Fn(&Map, usize) -> Survey;

fn read<'d, R: MapRules>(table: &Table<'d>) -> Option<ReadMap<'d>> {
    let (declared, mut read) = (features_in::<R>(table), Vec::new());
    let (map, places) = Map::read_with_places(table, &mut |_, keys| read.push(read_features::<R>(keys, &declared)))?;
    let mut read = read.into_iter();
    let features = PerSection::from_fn(&map, |_| read.next().unwrap_or_default());
    let warnings = R::warnings(&map, &features);
    Some(ReadMap {
        map,
        places,
        warnings,
        surveyor: Box::new(move |map, factions| R::survey(map, &features, factions)),
    })
}

/// A rule set's [`MapRules`] as a value.
#[derive(Clone, Copy)]
pub struct MapKit {
    pub start: StartRule,
    pub grid: Grid,
    pub features: fn() -> Vec<Feature>,
    /// Those, and the ones that it passes over in this file.
    pub features_in: fn(&Table) -> Vec<Feature>,
    pub takes_any_map: bool,
    pub seats: fn(&Map, &[SectionId], &Json) -> Vec<Json>,
    pub(crate) rules: &'static Info,
    pub(crate) read: for<'d> fn(&Table<'d>) -> Option<ReadMap<'d>>,
    country: &'static str,
}

pub struct FairStarts {
    pub map: Map,
    /// Best first.
    pub sets: Vec<Fairness>,
}

impl MapKit {
    pub const fn of<R: MapRules>() -> Self {
        Self {
            start: R::START,
            grid: R::GRID,
            features: R::features,
            features_in: features_in::<R>,
            takes_any_map: R::FOREIGN_FEATURES.is_some(),
            seats: R::seats,
            rules: R::INFO,
            read: read::<R>,
            country: R::COUNTRY,
        }
    }

    /// Up to `most` different sets of legal starts for a number of factions.
    pub fn fair_starts(&self, file: &Source, factions: usize, most: usize) -> Result<FairStarts, Diagnosis> {
        let read = file.read(|table| {
            let ReadMap { map, surveyor, .. } = (self.read)(table)?;
            let survey = surveyor(&map, factions);
            if let Some(error) = self.lack_of_room(&survey, factions) {
                table.error(error);
                return None;
            }
            let sets = survey.fair_starts(factions, most.max(1));
            Some(FairStarts { map, sets })
        });
        read.map(|read| read.value)
    }

    /// The most factions that can start on a map.
    pub(crate) fn room(&self, survey: &Survey) -> usize {
        survey.legal_starts().count().min(survey.map.ids().len() / self.start.size).min(MOST_FACTIONS)
    }

    pub(crate) fn lack_of_room(&self, survey: &Survey, factions: usize) -> Option<String> {
        let (legal, sections) = (survey.legal_starts().count(), survey.map.ids().len());
        let StartRule { name: start, rule, size, .. } = self.start;
        let needed = factions.saturating_mul(size);
        match factions {
            _ if !(2..=MOST_FACTIONS).contains(&factions) => {
                Some(format!("a campaign has from 2 to {MOST_FACTIONS} factions, not {factions}"))
            }
            _ if size > 1 && sections < needed => Some(format!(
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
