//! Makes up a map from a seed: first the land, then its terrain, rivers, roads and names. A rule set furnishes it.

mod ground;
mod land;
mod names;
mod ways;

pub use names::rustic_endings;

use super::{Keys, Luck, Map, PerSection, SectionId, Terrain, layout::Xy};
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
    pub luck: Luck,
    /// Where each section lies, with the map's middle at 0 and about 1 between neighbours.
    points: PerSection<Xy>,
    names: BTreeSet<String>,
}

impl Sketch {
    pub fn new(country: &Country, sections: usize, mut luck: Luck) -> Self {
        let (map, points) = land::raise(country.grid, sections, &mut luck);
        let mut sketch = Self { keys: PerSection::new(&map), map, luck, points, names: BTreeSet::new() };
        let lie = ground::cover(&mut sketch, country);
        ways::lay(&mut sketch, &lie);
        names::give(&mut sketch, country);
        sketch
    }

    /// One for each `sections` sections of the map, and at least one.
    pub fn one_per(&self, sections: usize) -> usize {
        ((self.map.ids().len() + sections / 2) / sections).max(1)
    }

    /// The sections from the middle of the map outwards.
    pub fn outwards(&self) -> Vec<SectionId> {
        let mut sections: Vec<SectionId> = self.map.ids().collect();
        let reach = |at: &SectionId| self.points[*at].dot(self.points[*at]);
        sections.sort_by(|a, b| reach(a).total_cmp(&reach(b)));
        sections
    }

    /// Up to `count` sections that have no key yet: inland, and away from each other and from the furnished ones, as
    /// far as there is room.
    pub fn scatter(&mut self, count: usize) -> Vec<SectionId> {
        let map = &self.map;
        let mut free: Vec<SectionId> = map.ids().filter(|&at| self.keys[at].is_empty()).collect();
        self.luck.shuffle(&mut free);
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

/// A smooth field of values from -1 to 1, whose hills are about `scale` apart.
struct Noise {
    seed: u64,
    scale: f64,
}

impl Noise {
    fn at(&self, point: Xy) -> f64 {
        let [x, y] = [point.x, point.y].map(|along| along / self.scale + 0.5);
        let corner = |right: f64, down: f64| {
            let [column, row] = [x.floor() + right, y.floor() + down].map(|whole| whole as i64 as u64);
            Luck::new(self.seed ^ column.wrapping_mul(0x1_0000_0001) ^ row.wrapping_mul(0x2545_f491_4f6c_dd1d)).swing()
        };
        let blend = |from: f64, to: f64, part: f64| from + (to - from) * part * part * (3.0 - 2.0 * part);
        let across = |down| blend(corner(0.0, down), corner(1.0, down), x - x.floor());
        blend(across(0.0), across(1.0), y - y.floor())
    }
}
