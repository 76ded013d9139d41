//! Makes up a map from a seed: first the land, then its terrain, rivers, roads and names.

mod ground;
mod land;
mod names;
mod ways;

use super::{Feature, Keys, Map, PerSection, SectionId, Terrain};
use crate::{dice::Random, sorting::OrderBy};
use kurbo::Vec2;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grid {
    Regions,
    Hexes,
}

/// The kind of map that a rule set is played on. `map_rules/country.toml` explains the keys.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Country {
    pub fewest: usize,
    pub usual: usize,
    mountains: usize,
    marshes: usize,
    forests: usize,
    stems: String,
    endings: BTreeMap<String, String>,
    titles: String,
    landmarks: Vec<Landmarks>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Landmarks {
    one_per: Option<usize>,
    times: Option<usize>,
    kinds: Vec<serde_json::Map<String, serde_json::Value>>,
}

/// A map in the making.
pub struct Sketch {
    pub map: Map,
    pub keys: PerSection<Keys>,
    pub random: Random,
    /// Where each section lies, with the map's middle at 0 and about 1 between neighbours.
    points: PerSection<Vec2>,
    names: BTreeSet<String>,
}

impl Sketch {
    pub fn new(grid: Grid, country: &Country, sections: usize, mut random: Random) -> Self {
        let (map, points) = land::create(grid, sections, &mut random);
        let mut sketch = Self { keys: PerSection::new(&map), map, random, points, names: BTreeSet::new() };
        let relief = ground::cover(&mut sketch, country);
        ways::add(&mut sketch, &relief);
        names::assign(&mut sketch, country);
        sketch
    }

    /// Puts the country's landmarks on the map.
    pub fn furnish(&mut self, country: &Country, features: &[Feature]) {
        for Landmarks { one_per, times, kinds } in &country.landmarks {
            let sites = match one_per {
                Some(each) => self.scatter(times.unwrap_or(1) * self.one_per(*each)),
                None => vec![self.outwards()[0]],
            };
            for (at, kind) in sites.into_iter().zip(kinds.iter().cycle()) {
                self.keys[at]
                    .extend(features.iter().filter_map(|feature| Some((feature.key, kind.get(feature.key)?.clone()))));
                if let Some(endings) = kind.get("endings").and_then(|endings| endings.as_str()) {
                    let name = names::fresh(self, country, endings);
                    self.map.sections[at.index()].name = Some(name);
                    self.paint(at, Terrain::Open);
                }
            }
        }
    }

    /// One for each `sections` sections of the map, and at least one.
    fn one_per(&self, sections: usize) -> usize {
        ((self.map.ids().len() + sections / 2) / sections).max(1)
    }

    /// The sections from the middle of the map outwards.
    pub fn outwards(&self) -> Vec<SectionId> {
        let mut sections: Vec<SectionId> = self.map.ids().collect();
        let reach = |at: &SectionId| self.points[*at].length_squared();
        sections.order_by(|a, b| reach(a).total_cmp(&reach(b)));
        sections
    }

    /// Up to `count` sections that have no key yet: inland, and away from each other and from the furnished ones, as
    /// far as there is room.
    fn scatter(&mut self, count: usize) -> Vec<SectionId> {
        let map = &self.map;
        let mut free: Vec<SectionId> = map.ids().filter(|&at| self.keys[at].is_empty()).collect();
        self.random.shuffle(&mut free);
        free.order_by_key(|&at| map[at].edge);
        let mut taken: PerSection<bool> = PerSection::from_fn(map, |at| !self.keys[at].is_empty());
        let mut picked = Vec::new();
        for (gap, &at) in [2, 1, 0].into_iter().flat_map(|gap| free.iter().map(move |at| (gap, at))) {
            if picked.len() < count && !any_within(map, at, gap, &taken) {
                taken[at] = true;
                picked.push(at);
            }
        }
        picked
    }

    fn paint(&mut self, at: SectionId, terrain: Terrain) {
        self.map.sections[at.index()].terrain = terrain;
    }
}

fn any_within(map: &Map, at: SectionId, steps: u32, marked: &PerSection<bool>) -> bool {
    marked[at] || steps > 0 && map.neighbours(at).any(|next| any_within(map, next, steps - 1, marked))
}
