//! Typed lists and spreadsheets, sound and damaged.

use super::{all_features, read_map};
use crate::support::{Club, in_project, tries};
use itertools::Itertools;
use serde_json::Value as Json;
use std::time::{Duration, Instant};
use wartable::{
    dice::Random,
    document::{Diagnosis, Read, Source},
    map::{
        Map, SectionId, Terrain,
        import::{Purpose, import},
    },
    rules,
};

fn imported(text: &str, hexes: bool) -> Result<Read<String>, Diagnosis> {
    let purpose = Purpose { name: None, fallback_name: "Map", rules: None, features: &all_features(), hexes };
    import(&Source::new("list", text), &purpose)
}

fn cases(file: &str, key: &str) -> Vec<Json> {
    let all: Json = toml::from_str(&std::fs::read_to_string(in_project("tests/imports").join(file)).unwrap()).unwrap();
    all[key].as_array().unwrap().clone()
}

/// A map file in the notation of `tests/imports/forms.toml`.
fn digest(file: &str) -> String {
    let (map, keys): (Map, Json) = (read_map(file), toml::from_str(file).unwrap());
    let section = |at: SectionId| {
        let terrain = (map[at].terrain != Terrain::Open).then(|| format!(" ({})", map[at].terrain.id()));
        let key = |key| Some(format!(" {key}={}", keys["section"][at.index()].get(key)?).replace('"', ""));
        let others = ["special", "edge", "at", "hex", "vp"].into_iter().filter_map(key).join("");
        let mark = |river, bridge| [(bridge, "="), (river, "~"), (true, "")].into_iter().find(|mark| mark.0).unwrap().1;
        let borders =
            map[at].borders.iter().map(|side| format!("{}{}", mark(side.river, side.bridge), map[side.to].id));
        format!("{}{}{others}: {}", map.title(at), terrain.unwrap_or_default(), borders.format(" "))
    };
    map.ids().map(section).join(" | ")
}

#[test]
fn every_form_of_a_list_or_a_spreadsheet_gives_the_same_map() {
    for case in cases("forms.toml", "same") {
        for file in case["files"].as_array().unwrap().iter().map(|file| file.as_str().unwrap()) {
            let read = imported(file, false).unwrap_or_else(|faults| panic!("{file}\n{faults}"));
            assert!(read.warnings.is_empty(), "{file}\n{}", read.warnings);
            assert_eq!(digest(&read.value), case["gives"], "{file}");
        }
    }
}

#[test]
fn the_sample_files_give_the_maps_that_they_mean() {
    for (file, meant) in [
        ("map-ids-joined.csv", "ash Ashford: ford mill | ford Fordwich: ash mill | mill Milltown: ash ford"),
        ("map-name-in-brackets.csv", "1 Upper Vale (North): 2 | 2 Millbrook: 1"),
        ("pairs-no-heading.csv", "1 Ashford: 2 3 | 2 Milltown: 1 | 3 Oakley: 1 4 | 4 Thorn and Briar: 3"),
        ("map.dot", "1 Ashford: 2 3 | 2 Milltown: 1 3 | 3 Oakley: 1 2"),
        ("domination-style.map", "1 ashford at=[10,10]: 2 3 | 2 milltown at=[40,10]: 1 3 | 3 oakley at=[25,30]: 1 2"),
        ("planar-map.txt", "1: 2 3 4 | 2: 1 3 4 5 | 3: 1 2 4 5 | 4: 1 2 3 5 | 5: 2 3 4"),
    ] {
        let text = std::fs::read_to_string(in_project("tests/imports").join(file)).unwrap();
        assert_eq!(digest(&imported(&text, false).unwrap_or_else(|faults| panic!("{faults}")).value), meant);
    }
}

#[test]
fn a_file_of_an_unknown_kind_gets_one_sentence() {
    let own = ["README.md", "Cargo.toml", "LICENSE", "src/lib.rs", "saves/nordland-setup.toml", "docs/week.md"];
    let others = [
        "{\n \"1\": [2, 3],\n \"2\": [1]\n}",
        "<?xml version=\"1.0\"?>\n<graphml>\n<node id=\"a\"/>\n</graphml>",
        "[Map]\nauthor=Ann\nwrap=no\n[Continents]\nIsle=2\n[Territories]\nOak,10,10,Isle,Ash\nAsh,20,20,Isle,Oak\n",
        "graph [\n node [\n  id 1\n  label \"Oak\"\n ]\n node [\n  id 2\n ]\n edge [\n  source 1\n  target 2\n ]\n]\n",
        "sections:\n  - id: oak\n    borders: [ash]\n  - id: ash\n    borders: [oak]\n  - id: elm\n    borders: [oak]\n",
    ];
    let own = own.map(|file| std::fs::read_to_string(in_project(file)).unwrap());
    for text in own.iter().map(String::as_str).chain(others) {
        let said = imported(text, false).unwrap_err().to_string();
        assert!(said.lines().count() == 1 && said.contains("no kind of map"), "{text}\n{said}");
    }
}

#[test]
fn a_mistake_or_a_doubt_names_its_line_and_cause() {
    for (key, passes) in [("refused", false), ("doubted", true)] {
        for case in cases("mistakes.toml", key) {
            let outcome = imported(case["file"].as_str().unwrap(), false);
            assert_eq!(outcome.is_ok(), passes, "{case}");
            let said = outcome.map_or_else(|faults| faults, |read| read.warnings).to_string();
            let place = format!("list:{}:", case["line"]);
            assert!(said.contains(&place) && said.contains(case["says"].as_str().unwrap()), "{case}\n{said}");
        }
    }
}

#[test]
fn the_command_reads_any_encoding_and_prints_a_map_that_starts_a_campaign() {
    let club = Club::new();
    let list = "Id;Name;Borders\r\n1;Grünwald;2\r\n2;Ash;1,3\r\n3;Elm;2\r\n";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(list.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let western: Vec<u8> = list.chars().map(|c| c as u8).collect();
    for bytes in [format!("\u{feff}{list}").into_bytes(), utf16, western] {
        club.write("high_vale.csv", bytes);
        let file = club.ok("map import high_vale.csv --rules nord");
        assert!(file.starts_with("name = \"High vale\"\nrules = \"nordland\"\n"), "{file}");
        assert_eq!(digest(&file), "1 Grünwald: 2 | 2 Ash: 1 3 | 3 Elm: 2");
        club.write("map.toml", file);
    }
    let factions = "faction = [{ name = 'Red', hq = 'Grunwald' }, { name = 'Blue', hq = 3 }]";
    club.write("setup.toml", format!("name = 'War'\nrules = 'nordland'\nmap = 'map.toml'\n{factions}"));
    club.ok("new war --setup setup.toml");
    assert!(club.refused("map import map.toml").contains("a map file already"));
    club.write("map.xlsx", b"PK\x03\x04\x14\0");
    assert!(club.refused("map import map.xlsx").contains("save it as CSV"));
    club.write("titled.txt", "The Vale\nrules: greyhawk\n1: 2\n2: 1\n");
    assert!(club.ok("map import titled.txt").starts_with("name = \"The Vale\"\nrules = \"greyhawk\"\n"));
}

#[test]
fn bundled_maps_come_back_from_their_adjacency_lists_with_hexes_worked_out() {
    for (_, text) in rules::bundled_maps() {
        let map = read_map(text);
        let line = |at| format!("{}: {}\n", map.title(at), map.neighbours(at).map(|next| &map[next].id).join(" "));
        let hexes = map.ids().all(|at| map[at].hex.is_some());
        let back = read_map(&imported(&map.ids().map(line).join(""), hexes).unwrap().value);
        for at in map.ids() {
            assert_eq!(back.title(at), map.title(at));
            assert!(back.neighbours(at).eq(map.neighbours(at)), "{}", map.title(at));
        }
        for at in map.lands()[0].iter().copied().filter(|_| hexes) {
            assert!((0..6).all(|way| back.towards(at, way) == map.towards(at, way)), "{} lies askew", map.title(at));
        }
    }
    let square = imported("1: 2 3 4\n2: 3 4\n3: 4\n4:\n", true).unwrap_err().to_string();
    assert!(square.contains("do not fit on a map of hexes"), "{square}");
}

/// Damages the sample files at random. Each must be refused with a cause, or give a sound map file.
fn fuzz(seed: u64, mut goes_on: impl FnMut() -> bool) {
    const SCRAPS: [&str; 40] = [
        ",",
        ";",
        ":",
        "\t",
        "\n",
        "\"",
        "(",
        ")",
        "-",
        "--",
        "->",
        "=",
        " = ",
        "~",
        "#",
        " ",
        " - ",
        "|",
        "é",
        "–",
        "→",
        "３",
        "\u{a0}",
        "\u{202e}",
        "\u{1b}",
        "0",
        "99999999999999999999",
        "1e308",
        ".",
        "river",
        "bridge",
        " borders ",
        "at",
        "hex",
        "forest",
        "x",
        "id",
        "to",
        "vp",
        "?",
    ];
    let forms = cases("forms.toml", "same").into_iter().flat_map(|case| case["files"].as_array().unwrap().clone());
    let mistakes = cases("mistakes.toml", "refused").into_iter().map(|case| case["file"].clone());
    let samples: Vec<Vec<char>> = forms.chain(mistakes).map(|file| file.as_str().unwrap().chars().collect()).collect();
    let mut random = Random::new(seed);
    while goes_on() {
        let mut text = samples[random.below(samples.len())].clone();
        for _ in 0..=random.below(5) {
            let (at, other) = (random.below(text.len() + 1), &samples[random.below(samples.len())]);
            let put: Vec<char> = match random.below(4) {
                0 => Vec::new(),
                1 => other.iter().skip(random.below(other.len())).take(random.below(30)).copied().collect(),
                _ => SCRAPS[random.below(SCRAPS.len())].chars().collect(),
            };
            text.splice(at..(at + random.below(4)).min(text.len()), put);
        }
        let (text, hexes) = (String::from_iter(text), random.below(8) == 0);
        let judge = || match imported(&text, hexes) {
            Ok(read) => assert!(read_map(&read.value).ids().len() > 1),
            Err(faults) => assert!(faults.has_errors()),
        };
        assert!(std::panic::catch_unwind(judge).is_ok(), "on {text:?}");
    }
}

#[test]
fn damaged_lists_are_refused_or_give_sound_maps() {
    let mut rounds = 0..tries(1500);
    fuzz(1, || rounds.next().is_some());
}

#[test]
#[ignore = "takes three minutes"]
fn damaged_lists_at_length() {
    let (start, seed) = (Instant::now(), std::env::var("FUZZ_SEED").map_or(2, |seed| seed.parse().unwrap()));
    fuzz(seed, || start.elapsed() < Duration::from_secs(180));
}
