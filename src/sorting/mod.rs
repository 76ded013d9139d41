//! Stable sorts that share their code.
//!
//! The standard library compiles a whole sort, 6 KB of it, for each closure that it is given. These sort indices
//! with one copy, and then move the items.
//!
//! ```
//! use wartable::sorting::Ordered;
//! assert!(["bb", "c", "aa"].into_iter().ordered_by_key(|word| word.len()).eq(["c", "bb", "aa"]));
//! ```

use std::{cmp::Ordering, collections::BTreeMap, vec::IntoIter};

/// In place of a slice's `sort_by` and `sort_by_key`.
pub trait OrderBy<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> OrderBy<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        for (place, &from) in swaps.iter().enumerate() {
            self.swap(place, from);
        }
    }
}

/// In place of `itertools`' `sorted_by` and `sorted_by_key`.
pub trait Ordered: Iterator + Sized {
    fn ordered_by(self, compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering) -> IntoIter<Self::Item> {
        let mut items = Vec::from_iter(self);
        items.order_by(compare);
        items.into_iter()
    }

    fn ordered_by_key<K: Ord>(self, mut key: impl FnMut(&Self::Item) -> K) -> IntoIter<Self::Item> {
        self.ordered_by(|one, other| key(one).cmp(&key(other)))
    }

    /// In place of `collect`, which has a sort in it.
    fn collect_tree<K: Ord, V>(self) -> BTreeMap<K, V>
    where
        Self: Iterator<Item = (K, V)>,
    {
        let mut tree = BTreeMap::new();
        tree.extend(self);
        tree
    }
}

impl<I: Iterator> Ordered for I {}

/// For each place in turn, the place to swap it with. Empty if the items are in order.
#[inline(never)]
fn swaps(items: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..items).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut sources = Vec::from_iter(0..items);
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..items {
        // What began in an earlier place has been swapped on from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}
