//! A name for each section that suits its terrain, and no two alike.

use super::{Country, Sketch};
use crate::text::fold;

/// For when the plain names run out.
const QUALIFIERS: [&str; 12] =
    ["Upper", "Nether", "Great", "Little", "Old", "New", "Far", "North", "South", "East", "West", "Middle"];
const PLAIN_TRIES: usize = 12;
const QUALIFIED_TRIES: usize = 12;

pub fn assign(sketch: &mut Sketch, country: &Country) {
    sketch.map.name = fresh(sketch, country, &country.titles);
    for at in sketch.map.ids() {
        let endings = country.endings.get(sketch.map[at].terrain.id()).unwrap_or(&country.titles);
        let name = fresh(sketch, country, endings);
        sketch.map.sections[at.index()].name = Some(name);
    }
}

/// A name that the map does not have yet, with an unused stem if one is soon found.
pub fn fresh(sketch: &mut Sketch, country: &Country, endings: &str) -> String {
    let [stems, endings] = [country.stems.as_str(), endings].map(|list| list.split_whitespace().collect::<Vec<_>>());
    let mut tries = 0;
    loop {
        let [stem, ending] = [&stems, &endings].map(|list| sketch.random.pick(list).unwrap_or_default());
        let plain = format!("{stem}{}{ending}", if ending.starts_with(char::is_uppercase) { " " } else { "" });
        let stutters = stem.chars().last() == ending.chars().next() || stem.eq_ignore_ascii_case(ending);
        let worn = tries < PLAIN_TRIES / 2 && !sketch.names.insert(stem.into());
        let name = match tries {
            tries if tries < PLAIN_TRIES => plain,
            tries if tries < PLAIN_TRIES + QUALIFIED_TRIES => {
                format!("{} {plain}", QUALIFIERS[sketch.random.below(QUALIFIERS.len())])
            }
            tries => format!("{plain} {}", 2 + tries - PLAIN_TRIES - QUALIFIED_TRIES),
        };
        if !stutters && !worn && sketch.names.insert(fold(&name)) {
            return name;
        }
        tries += 1;
    }
}
