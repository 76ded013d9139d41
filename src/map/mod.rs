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
pub mod geometry;
mod hex;
pub mod import;
pub mod layout;
mod lookup;
pub mod noise;
mod outline;
mod per_section;
mod place;
mod read;
mod saved;
mod shapes;
mod write;

pub use build::id_fault;
pub use fairness::{Fairness, Grade, Site, Start, Survey};
pub use feature::{Feature, Holds};
pub use hex::{DIRECTIONS, Hex};
pub use lookup::id_key;
pub use outline::{LONGEST_SIDE, MOST_CORNERS, Outline};
pub use per_section::PerSection;
pub use place::{MOST_WORTH, Place};
pub use read::Places;
pub use saved::sections_read_by;
pub use write::Keys;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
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
    /// On a map with a picture, in its pixels.
    pub at: Option<[f64; 2]>,
    pub outline: Option<Outline>,
    /// Hexes that touch border each other without being told.
    pub hex: Option<Hex>,
    pub place: Place,
}

#[derive(Debug, Clone, Default)]
pub struct Map {
    pub name: String,
    /// The file of the club's own picture, as seen from the file that holds the map.
    pub picture: Option<String>,
    /// Whether that shows the sections' ids, so that they need not be drawn on it.
    pub picture_has_ids: bool,
    /// Pixels of the picture that are in no section. Like `settled`, they serve the next trace, and no save has them.
    pub sea: Vec<[f64; 2]>,
    /// The pairs whose border, or lack of one, was decided by hand; the earlier section first.
    pub settled: BTreeSet<[SectionId; 2]>,
    /// Fair starting sections, by the number of factions.
    pub starts: BTreeMap<usize, Vec<SectionId>>,
    sections: Vec<Section>,
    by_id: HashMap<String, SectionId>,
    /// By folded name. Made when a name is first looked up.
    by_name: OnceLock<BTreeMap<String, Vec<SectionId>>>,
}

impl Map {
    pub fn ids(&self) -> impl ExactSizeIterator<Item = SectionId> + Clone + use<> {
        (0..self.sections.len() as u16).map(SectionId)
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
        let origins = origins.into_iter().filter(|&origin| steps[origin].replace(0).is_none());
        queue.extend(origins.map(|origin| (origin, 0)));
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
}

impl std::ops::Index<SectionId> for Map {
    type Output = Section;

    fn index(&self, section: SectionId) -> &Section {
        &self.sections[section.index()]
    }
}
