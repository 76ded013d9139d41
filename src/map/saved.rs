//! Sections in a save, where each stands as the id that the map gives it.

use super::{Map, PerSection, SectionId};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::{cell::RefCell, collections::BTreeMap};

impl Map {
    /// Runs `work` with this map giving section ids their saved form.
    ///
    /// Serde has no way to pass a context down. Lending the map for the call lets every derived
    /// type save readable ids, and refuses an id that is not on the map wherever it stands.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        IN_SCOPE.set(self, work)
    }
}

scoped_tls::scoped_thread_local!(static IN_SCOPE: Map);

scoped_tls::scoped_thread_local!(static READ: RefCell<Vec<SectionId>>);

/// Runs `work`, and lists the sections that it deserializes.
pub fn sections_read_by<T>(work: impl FnOnce() -> T) -> (T, Vec<SectionId>) {
    let sections = RefCell::default();
    (READ.set(&sections, work), sections.into_inner())
}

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
        let section = found.map_err(de::Error::custom)?.map_err(de::Error::custom)?;
        if READ.is_set() {
            READ.with(|sections| sections.borrow_mut().push(section));
        }
        Ok(section)
    }
}

impl<T: Serialize + Default + PartialEq> Serialize for PerSection<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let default = T::default();
        serializer.collect_map(self.iter().filter(|(_, value)| **value != default))
    }
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for PerSection<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut all = in_scope(Self::new).map_err(de::Error::custom)?;
        for (section, value) in BTreeMap::<SectionId, T>::deserialize(deserializer)? {
            all[section] = value;
        }
        Ok(all)
    }
}
