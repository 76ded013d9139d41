//! A club's own map: importing, checking and generating it, starting on it, and seeing it in the terminal.

mod checks;
mod editing;
mod generated;
mod imports;
mod map_view;
mod tracing;

use wartable::{
    document::Source,
    game::RuleSet,
    map::{Feature, Map},
    rules,
};

fn all_features() -> Vec<Feature> {
    Feature::merged(rules::ALL.iter().flat_map(|rules| (rules.maps.features)()))
}

/// A map file that must be sound, of any rule set.
fn read_map(text: &str) -> Map {
    let features = all_features();
    let read = Source::new("map", text).read(|table| {
        Map::read(table, &mut |_, keys| {
            Feature::read_all(&features, keys);
        })
    });
    read.unwrap_or_else(|faults| panic!("{faults}\n{text}")).value
}

/// A setup file with nothing but names, and HQs where the rule set must have them.
fn plain_setup(rules: &RuleSet, map: &Map, factions: usize) -> String {
    let mut setup = format!("name = 'Trial'\nrules = '{}'\nmap = 'map.toml'\nseed = 1\n", rules.info.id);
    for (name, &hq) in ["Red", "Blue", "Green", "Teal"].iter().zip(&map.starts[&factions]) {
        setup += &format!("[[faction]]\nname = '{name}'\n");
        if rules.maps.start.key == "hq" {
            setup += &format!("hq = '{}'\n", map[hq].id);
        }
    }
    setup
}
