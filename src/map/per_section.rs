//! A value for each section of a map.

use super::{Map, SectionId};
use std::ops::{Index, IndexMut};

/// Dense in memory. Saved by section id, without the sections that have the default.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PerSection<T>(Vec<T>);

impl<T: Default> PerSection<T> {
    pub fn new(map: &Map) -> Self {
        Self::from_fn(map, |_| T::default())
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
