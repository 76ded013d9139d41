//! Makes up a map from a seed: first the land, then its terrain, rivers, roads and names. A rule set furnishes it.

mod ground;
mod land;
mod names;
mod ways;

pub use names::rustic_endings;

use super::{Keys, Map, PerSection, SectionId, Terrain};
use crate::dice::Random;
use kurbo::Vec2;
use std::collections::BTreeSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grid {
    Regions,
    Hexes,
}

/// The kind of map that a rule set is played on.
#[derive(Debug)]
pub struct Country {
    pub grid: Grid,
    /// The fewest sections that leave room for two factions and the rule set's features.
    pub fewest: usize,
    pub usual: usize,
    /// The shares of the land, in per cent.
    pub mountains: usize,
    pub marshes: usize,
    pub forests: usize,
    /// A name is a stem and an ending. Each list has spaces between its entries, and an ending that starts with a
    /// capital stands apart from the stem.
    pub stems: &'static str,
    pub endings: fn(Terrain) -> &'static str,
    /// The endings for the name of the whole map.
    pub titles: &'static str,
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
    pub fn new(country: &Country, sections: usize, mut random: Random) -> Self {
        let (map, points) = land::create(country.grid, sections, &mut random);
        let mut sketch = Self { keys: PerSection::new(&map), map, random, points, names: BTreeSet::new() };
        let relief = ground::cover(&mut sketch, country);
        ways::add(&mut sketch, &relief);
        names::assign(&mut sketch, country);
        sketch
    }

    /// One for each `sections` sections of the map, and at least one.
    pub fn one_per(&self, sections: usize) -> usize {
        ((self.map.ids().len() + sections / 2) / sections).max(1)
    }

    /// The sections from the middle of the map outwards.
    pub fn outwards(&self) -> Vec<SectionId> {
        let mut sections: Vec<SectionId> = self.map.ids().collect();
        let reach = |at: &SectionId| self.points[*at].length_squared();
        sections.sort_by(|a, b| reach(a).total_cmp(&reach(b)));
        sections
    }

    /// Up to `count` sections that have no key yet: inland, and away from each other and from the furnished ones, as
    /// far as there is room.
    pub fn scatter(&mut self, count: usize) -> Vec<SectionId> {
        let map = &self.map;
        let mut free: Vec<SectionId> = map.ids().filter(|&at| self.keys[at].is_empty()).collect();
        self.random.shuffle(&mut free);
        free.sort_by_key(|&at| map[at].edge);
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

    pub fn set(&mut self, at: SectionId, key: &'static str, value: impl Into<serde_json::Value>) {
        self.keys[at].push((key, value.into()));
    }

    /// Names a section after what stands there, on open ground.
    pub fn landmark(&mut self, at: SectionId, country: &Country, endings: &str) {
        let name = names::fresh(self, country, endings);
        let section = &mut self.map.sections[at.index()];
        (section.name, section.terrain) = (Some(name), Terrain::Open);
    }

    fn paint(&mut self, at: SectionId, terrain: Terrain) {
        self.map.sections[at.index()].terrain = terrain;
    }
}

fn any_within(map: &Map, at: SectionId, steps: u32, marked: &PerSection<bool>) -> bool {
    marked[at] || steps > 0 && map.neighbours(at).any(|next| any_within(map, next, steps - 1, marked))
}
