//! Every step, dry run and bot works on a copy of the state, and most change little of it.

use litemap::LiteMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut, RangeInclusive},
    sync::Arc,
};

/// A map that its copies share until one of them is changed. It is a sorted list, which copies faster than a tree.
#[derive(Debug, Clone)]
pub struct SharedMap<K, V>(Arc<LiteMap<K, V>>);

impl<K: Ord, V> SharedMap<K, V> {
    pub fn range(&self, keys: RangeInclusive<K>) -> impl DoubleEndedIterator<Item = (&K, &V)> {
        let entries: &[(K, V)] = self.0.as_slice();
        let rest = &entries[entries.partition_point(|(key, _)| key < keys.start())..];
        rest[..rest.partition_point(|(key, _)| key <= keys.end())].iter().map(|(key, value)| (key, value))
    }
}

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K, V> Deref for SharedMap<K, V> {
    type Target = LiteMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Clone, V: Clone> DerefMut for SharedMap<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        Arc::make_mut(&mut self.0)
    }
}

impl<K: Serialize, V: Serialize> Serialize for SharedMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>> Deserialize<'de> for SharedMap<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Arc::new(BTreeMap::deserialize(deserializer)?.into_iter().collect())))
    }
}
