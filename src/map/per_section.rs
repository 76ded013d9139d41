//! A value for each section of a map.

use super::{Map, SectionId, in_scope};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

/// Dense in memory. Saved by section id, without the sections that have the default.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PerSection<T>(Vec<T>);

impl<T: Default> PerSection<T> {
    pub fn new(map: &Map) -> Self {
        Self(map.ids().map(|_| T::default()).collect())
    }
}

impl<T> PerSection<T> {
    pub fn from_fn(map: &Map, value: impl FnMut(SectionId) -> T) -> Self {
        Self(map.ids().map(value).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (SectionId, &T)> + Clone {
        self.0.iter().enumerate().map(|(index, value)| (SectionId(index as u16), value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }
}

impl<T> Index<SectionId> for PerSection<T> {
    type Output = T;

    fn index(&self, section: SectionId) -> &T {
        &self.0[section.index()]
    }
}

impl<T> IndexMut<SectionId> for PerSection<T> {
    fn index_mut(&mut self, section: SectionId) -> &mut T {
        &mut self.0[section.index()]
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
