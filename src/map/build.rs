//! Putting a map together, for the reader, the importer and the generator.

use super::{Border, DIRECTIONS, Map, Section, SectionId, Terrain, lookup::id_key};
use crate::{sorting::OrderBy, text::quoted};
use std::collections::{BTreeMap, HashMap};

const LONGEST_ID: usize = 16;

impl Section {
    /// Open ground that borders nothing.
    pub(super) fn bare(id: String) -> Self {
        Self {
            id,
            name: None,
            terrain: Terrain::Open,
            borders: Vec::new(),
            edge: false,
            at: None,
            outline: None,
            hex: None,
            place: Default::default(),
        }
    }
}

/// Why `id` cannot be a section's id, if it cannot.
pub fn id_fault(id: &str) -> Option<String> {
    let fit = id.starts_with(char::is_alphanumeric) && id.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    (!fit || id.chars().count() > LONGEST_ID)
        .then(|| format!("{} cannot be an id: use up to {LONGEST_ID} letters and digits, as in 38 or C4", quoted(id)))
}

impl Map {
    pub(super) fn with_room(name: String, sections: usize) -> Self {
        Self {
            name,
            sections: Vec::with_capacity(sections),
            by_id: HashMap::with_capacity(sections),
            ..Self::default()
        }
    }

    /// An id that is unfit or taken leads nowhere.
    pub(super) fn add(&mut self, section: Section) -> SectionId {
        let at = SectionId(self.sections.len() as u16);
        if id_fault(&section.id).is_none() {
            self.by_id.entry(id_key(&section.id).into_owned()).or_insert(at);
        }
        self.sections.push(section);
        self.by_name.take();
        at
    }

    /// Call [`Self::sort_borders`] after the last.
    pub(super) fn join(&mut self, first: SectionId, second: SectionId) {
        for (here, to) in [(first, second), (second, first)] {
            self.sections[here.index()].borders.push(Border { to, river: false, bridge: false });
        }
    }

    /// Joins the hexes that touch. Returns each section that lies on an earlier one's hex, with the fault.
    pub(super) fn join_hexes(&mut self) -> Vec<(SectionId, String)> {
        let (mut by_hex, mut faults) = (BTreeMap::new(), Vec::new());
        for (at, hex) in self.ids().filter_map(|at| Some((at, self[at].hex?))) {
            if let Some(other) = by_hex.insert(hex, at) {
                faults.push((at, format!("section {} is on this hex already", self[other].id)));
            }
        }
        for (hex, &from) in &by_hex {
            for &to in (0..DIRECTIONS.len() / 2).filter_map(|direction| by_hex.get(&hex.towards(direction))) {
                self.join(from, to);
            }
        }
        faults
    }

    pub(super) fn sort_borders(&mut self) {
        for section in &mut self.sections {
            section.borders.order_by_key(|border| border.to);
            section.borders.dedup_by_key(|border| border.to);
        }
    }

    /// Does nothing where there is no border.
    pub(super) fn river(&mut self, first: SectionId, second: SectionId) {
        for (here, to) in [(first, second), (second, first)] {
            if let Some(border) = self.side(here, to) {
                border.river = true;
            }
        }
    }

    pub(super) fn bridge(&mut self, stands_in: SectionId, to: SectionId) {
        if let Some(border) = self.side(stands_in, to) {
            border.bridge = true;
        }
    }

    fn side(&mut self, from: SectionId, to: SectionId) -> Option<&mut Border> {
        let borders = &mut self.sections[from.index()].borders;
        borders.binary_search_by_key(&to, |border| border.to).ok().map(|index| &mut borders[index])
    }
}
