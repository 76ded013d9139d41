//! What both tile campaigns ask of a map.

use super::{Variant, empires::Special};
use crate::{
    map::{Feature, Holds},
    map_rules::word_feature,
    rules::prelude::*,
};

/// The keys that [`setup::read_tile`] reads.
pub fn features<V: Variant>() -> Vec<Feature> {
    let mut features = vec![word_feature("building", &["structure", "ruin"], V::BUILDINGS)];
    if V::HAS_SPECIAL_TILES {
        features.push(word_feature("special", &["special tile", "feature"], Special::ALL));
        features.push(Feature { key: "defence_lines", synonyms: &["defense lines"], holds: Holds::Flag });
    }
    features
}
