//! A name for each section that suits its terrain, and no two alike.

use super::{Country, Sketch};
use crate::{map::Terrain, text::fold};

/// For when the plain names run out.
const QUALIFIERS: [&str; 12] =
    ["Upper", "Nether", "Great", "Little", "Old", "New", "Far", "North", "South", "East", "West", "Middle"];
const PLAIN_TRIES: usize = 12;
const QUALIFIED_TRIES: usize = 12;

/// The endings of a land of farms and villages.
pub fn rustic_endings(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Open => "field lea ton stead by thorpe Heath Down acre ham",
        Terrain::Forest => "wood holt hurst shaw grove Chase glade weald",
        Terrain::Road => "gate way Cross Road Toll Mile Inn",
        Terrain::River => "ford water beck bourne Weir bank Mill",
        Terrain::Marsh => "fen mire marsh mere Moss Slough Carr",
        Terrain::Mountain => "crag peak fell horn Tor Scar Pike",
        Terrain::Coast => "haven strand wick ness Bay Cove Sands",
    }
}

pub fn assign(sketch: &mut Sketch, country: &Country) {
    sketch.map.name = fresh(sketch, country, country.titles);
    for at in sketch.map.ids() {
        let name = fresh(sketch, country, (country.endings)(sketch.map[at].terrain));
        sketch.map.sections[at.index()].name = Some(name);
    }
}

/// A name that the map does not have yet, with an unused stem if one is soon found.
pub fn fresh(sketch: &mut Sketch, country: &Country, endings: &str) -> String {
    let [stems, endings] = [country.stems, endings].map(|list| list.split_whitespace().collect::<Vec<_>>());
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
