//! A campaign map: sections, and the borders between them.
//!
//! ```
//! use wartable::{document::Source, map::Map};
//! let text = "name = 'Vale'\nsection = [{ id = 1, borders = [2] }, { id = 2, name = 'Ford' }]";
//! let map = Source::new("vale.toml", text).read(|table| Map::read(table, &mut |_, _| ())).unwrap().value;
//! let ford = map.by_id("2").unwrap();
//! assert_eq!(map.neighbours(ford).count(), 1);
//! ```

mod build;
mod fair_starts;
mod fairness;
mod feature;
mod flaws;
pub mod generate;
mod hex;
pub mod import;
pub mod layout;
mod luck;
mod per_section;
mod read;
mod write;

pub use fairness::{Fairness, Site, Start, Survey};
pub use feature::{Feature, Holds};
pub use hex::{DIRECTIONS, Hex};
pub use luck::Luck;
pub use per_section::PerSection;
pub use read::Places;
pub use write::Keys;

use crate::text::{did_you_mean, fold, or_list, quoted};
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::{
    collections::{BTreeMap, HashMap},
    sync::OnceLock,
};

pub const MOST_SECTIONS: usize = 10_000;

/// A section's place in map order. It is saved as the id that the map gives it: see [`Map::scope`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectionId(u16);

impl SectionId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Terrain {
    #[default]
    Open,
    Forest,
    Road,
    River,
    Marsh,
    Mountain,
    Coast,
}

impl Terrain {
    pub const ALL: [Self; 7] =
        [Self::Open, Self::Forest, Self::Road, Self::River, Self::Marsh, Self::Mountain, Self::Coast];

    pub fn id(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Forest => "forest",
            Self::Road => "road",
            Self::River => "river",
            Self::Marsh => "marsh",
            Self::Mountain => "mountain",
            Self::Coast => "coast",
        }
    }
}

/// One side of a border. The section across it has the other side.
#[derive(Debug, Clone, Copy)]
pub struct Border {
    pub to: SectionId,
    pub river: bool,
    /// A bridge over this river stands on this side.
    pub bridge: bool,
}

#[derive(Debug, Clone)]
pub struct Section {
    pub id: String,
    pub name: Option<String>,
    pub terrain: Terrain,
    /// In map order.
    pub borders: Vec<Border>,
    pub edge: bool,
    pub at: Option<[f64; 2]>,
    /// Hexes that touch border each other without being told.
    pub hex: Option<Hex>,
}

#[derive(Debug, Clone, Default)]
pub struct Map {
    pub name: String,
    /// Fair starting sections, by the number of factions.
    pub starts: BTreeMap<usize, Vec<SectionId>>,
    sections: Vec<Section>,
    by_id: HashMap<String, SectionId>,
    /// By folded name. Made when a name is first looked up.
    by_name: OnceLock<BTreeMap<String, Vec<SectionId>>>,
}

/// Ids are compared without case or spacing, and otherwise exactly.
fn id_key(id: &str) -> String {
    id.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

impl Map {
    pub fn ids(&self) -> impl ExactSizeIterator<Item = SectionId> + Clone + use<> {
        (0..self.sections.len() as u16).map(SectionId)
    }

    pub fn by_id(&self, id: &str) -> Option<SectionId> {
        self.by_id.get(&id_key(id)).copied()
    }

    /// What `typed` may mean: the section with that id, else those with that name, else those
    /// whose names start so.
    pub fn candidates(&self, typed: &str) -> Vec<SectionId> {
        if let Some(section) = self.by_id(typed) {
            return vec![section];
        }
        let typed = fold(typed);
        if typed.bytes().all(|byte| byte.is_ascii_digit()) {
            return Vec::new();
        }
        if let Some(whole) = self.names().get(&typed) {
            return whole.clone();
        }
        let starting = self.names().range(typed.clone()..).take_while(|(name, _)| name.starts_with(&typed));
        starting.flat_map(|(_, sections)| sections).copied().sorted().collect()
    }

    fn names(&self) -> &BTreeMap<String, Vec<SectionId>> {
        self.by_name.get_or_init(|| {
            let named = self.ids().filter_map(|section| Some((fold(self[section].name.as_ref()?), section)));
            named.into_group_map().into_iter().collect()
        })
    }

    /// The one section that `typed` means, or why there is none.
    pub fn find(&self, typed: &str) -> Result<SectionId, String> {
        match self.candidates(typed)[..] {
            [section] => Ok(section),
            [] => Err(self.unknown(typed, &[])),
            ref several => {
                Err(format!("{} could be {}", quoted(typed), or_list(several.iter().map(|&s| self.title(s)))))
            }
        }
    }

    /// Says that there is no such section, and suggests one, from `likely` if any is near.
    pub fn unknown(&self, typed: &str, likely: &[SectionId]) -> String {
        let spellings = |id: SectionId| [Some(&self[id].id), self[id].name.as_ref()].into_iter().flatten();
        let mut mend = did_you_mean(typed, likely.iter().copied().flat_map(spellings));
        if mend.is_empty() {
            mend = did_you_mean(typed, self.ids().flat_map(spellings));
        }
        let plain = (1..=12).contains(&typed.len()) && typed.chars().all(|c| c.is_ascii_alphanumeric());
        format!("no section {}{mend}", if plain { typed.into() } else { quoted(typed) })
    }

    /// "38 Oakford", or the id alone.
    pub fn title(&self, section: SectionId) -> String {
        match &self[section] {
            Section { id, name: Some(name), .. } => format!("{id} {name}"),
            Section { id, .. } => id.clone(),
        }
    }

    pub fn neighbours(&self, section: SectionId) -> impl Iterator<Item = SectionId> + Clone {
        self[section].borders.iter().map(|border| border.to)
    }

    /// On a hex map, the neighbour in one of the [`DIRECTIONS`].
    pub fn towards(&self, from: SectionId, direction: usize) -> Option<SectionId> {
        let wanted = self[from].hex?.towards(direction);
        self.neighbours(from).find(|&next| self[next].hex == Some(wanted))
    }

    pub fn border(&self, from: SectionId, to: SectionId) -> Option<Border> {
        self[from].borders.iter().find(|border| border.to == to).copied()
    }

    /// Steps from the nearest of `origins` to each section; `None` where no way leads.
    pub fn distances(&self, origins: impl IntoIterator<Item = SectionId>) -> PerSection<Option<u32>> {
        let mut steps: PerSection<Option<u32>> = PerSection::new(self);
        let mut queue = Vec::with_capacity(self.sections.len());
        queue
            .extend(origins.into_iter().filter(|&origin| steps[origin].replace(0).is_none()).map(|origin| (origin, 0)));
        let mut done = 0;
        while let Some(&(section, distance)) = queue.get(done) {
            for next in self.neighbours(section) {
                if steps[next].is_none() {
                    steps[next] = Some(distance + 1);
                    queue.push((next, distance + 1));
                }
            }
            done += 1;
        }
        steps
    }

    /// Runs `work` with this map giving section ids their saved form.
    ///
    /// Serde has no way to pass a context down. Lending the map for the call lets every derived
    /// type save readable ids, and refuses an id that is not on the map wherever it stands.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        IN_SCOPE.set(self, work)
    }
}

impl std::ops::Index<SectionId> for Map {
    type Output = Section;

    fn index(&self, section: SectionId) -> &Section {
        &self.sections[section.index()]
    }
}

scoped_tls::scoped_thread_local!(static IN_SCOPE: Map);

fn in_scope<T>(work: impl FnOnce(&Map) -> T) -> Result<T, &'static str> {
    if IN_SCOPE.is_set() { Ok(IN_SCOPE.with(work)) } else { Err("a section outside `Map::scope`") }
}

impl Serialize for SectionId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        in_scope(|map| serializer.serialize_str(&map[*self].id)).map_err(ser::Error::custom)?
    }
}

impl<'de> Deserialize<'de> for SectionId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        let found = in_scope(|map| map.by_id(&id).ok_or_else(|| map.unknown(&id, &[])));
        found.map_err(de::Error::custom)?.map_err(de::Error::custom)
    }
}
