//! Made-up maps are sound, and can be played on.

use super::{all_features, map_view::screen, plain_setup, read_map};
use crate::support::{Club, tries};
use itertools::Itertools;
use ratatui::layout::Rect;
use serde_json::Value as Json;
use wartable::{
    dice::Random,
    map::{Map, SectionId},
    map_rules::{Inquiry, check},
    rules,
    save::Folder,
    tui::{App, Input, Key, Opening, Theme},
};

fn point(map: &Map, at: SectionId) -> [f64; 2] {
    map[at].at.or(map[at].hex.map(|hex| [hex.middle().x, hex.middle().y])).unwrap()
}

fn borders_cross(map: &Map) -> bool {
    let borders =
        map.ids().flat_map(|from| map.neighbours(from).filter(move |&to| from < to).map(move |to| [from, to]));
    let parts = |line: [SectionId; 2], ends: [SectionId; 2]| {
        let [[ax, ay], [bx, by]] = line.map(|at| point(map, at));
        let [first, second] = ends.map(|at| point(map, at)).map(|[x, y]| (bx - ax) * (y - ay) - (by - ay) * (x - ax));
        first * second < -1e-9
    };
    borders.collect_vec().into_iter().array_combinations().any(|[a, b]| parts(a, b) && parts(b, a))
}

#[test]
fn generated_maps_pass_the_check_and_are_named_flat_and_varied() {
    let mut random = Random::new(6);
    for rules in rules::ALL {
        let fewest = rules.maps.country().unwrap().fewest;
        let sizes = (fewest..fewest + tries(8)).chain((0..tries(5)).map(|_| 20 + random.below(70))).collect_vec();
        for (sections, seed) in sizes.into_iter().map(|sections| (sections, random.word())) {
            let case = format!("{} with {sections} sections and seed {seed}", rules.info.id);
            let file = rules.maps.generate(sections, seed).expect(&case);
            let read = file.read(|table| check(table, Some(&rules.maps), &all_features(), &Inquiry::default()));
            assert!(read.expect(&case).warnings.is_empty(), "{case}");
            let map = read_map(&file.text);
            assert_eq!((map.ids().len(), map.lands().len()), (sections, 1), "{case}");
            assert!(map.ids().map(|at| map[at].name.as_ref().unwrap()).all_unique(), "{case}");
            assert!(!borders_cross(&map), "{case}");
            let bridged = map.ids().any(|at| map[at].borders.iter().any(|border| border.bridge));
            let terrains = map.ids().map(|at| map[at].terrain.id()).unique().count();
            assert!(sections < 20 || bridged && terrains >= 4, "{case}");
        }
    }
}

#[test]
fn bots_play_a_campaign_to_its_end_on_a_generated_map() {
    for rules in rules::ALL {
        for (sections, factions) in [(rules.maps.country().unwrap().fewest, 2), (30, 4)] {
            let club = Club::new();
            let file = club.ok(&format!("map generate --rules {} --sections {sections} --seed 5", rules.info.id));
            assert!(file.contains(&format!("\nrules = \"{}\"\n", rules.info.id)));
            club.write("setup.toml", plain_setup(rules, &read_map(&file), factions) + "[options]\nturns = 8\n");
            club.write("map.toml", file);
            club.ok("new trial --setup setup.toml");
            let totals: Json =
                serde_json::from_str(&club.ok("simulate trial --campaigns 2 --threads 1 --json")).unwrap();
            assert_eq!(totals["finished"], 2, "{} on {sections}", rules.info.id);
        }
    }
}

#[test]
fn a_seed_gives_one_map_and_a_size_out_of_range_is_refused() {
    let club = Club::new();
    let map = |seed| club.ok(&format!("map generate --rules nordland --sections 12 --seed {seed}"));
    insta::assert_snapshot!("generated", map(1));
    assert_ne!(map(1).split_once('\n').unwrap().1, map(2).split_once('\n').unwrap().1);
    for sections in [0, 5, 10_001] {
        let refusal = club.refused(&format!("map generate --rules nordland --sections {sections}"));
        assert!(refusal.contains("from 6 to 10000 sections"), "{refusal}");
    }
}

#[test]
fn the_guided_set_up_starts_fairly_on_a_generated_map() {
    let area = Rect::new(0, 0, 80, 24);
    for rules in rules::ALL {
        let club = Club::new();
        let mut app = App::new(Opening::Picker(Folder(club.path("saves"))), Theme { colour: false, ..Theme::USUAL });
        let mut seen = String::new();
        let typed = format!("\n{}\nTrial\ngenerated\n30\n", &rules.info.name[..4]);
        for key in typed.chars().chain(['\n'; 40]).map(|c| if c == '\n' { Key::Enter } else { Key::Char(c) }) {
            if !club.path("saves/trial.toml").exists() {
                assert!(app.handle(Input::Key(key), area).is_continue());
                seen += &screen(area, |frame| app.draw(frame));
            }
        }
        assert!(seen.contains("a fair start") || seen.contains("rivals"), "{seen}");
        let save: Json = toml::from_str(&club.read("saves/trial.toml")).unwrap();
        assert_eq!(save["map"]["section"].as_array().unwrap().len(), 30);
        let file = wartable::save::SaveFile::open(&club.path("saves/trial.toml")).unwrap();
        let view = file.campaign().game().view(wartable::engine::Viewer::Organizer);
        let owners = view.names.map.starts[&4].iter().filter_map(|at| view.panes.sections[at.index()].owner);
        // Vogen leaves its starts to the hat (V2), and Conquest to the draft (C2).
        let seated: &[usize] = if matches!(rules.info.id, "vogen" | "conquest") { &[] } else { &[0, 1, 2, 3] };
        assert_eq!(owners.map(|owner| owner.index()).sorted().collect_vec(), seated, "{}", rules.info.id);
    }
}

#[test]
fn a_map_of_hexes_says_how_to_make_it_again() {
    let club = Club::new();
    for sections in [6, 7, 45] {
        let file = club.ok(&format!("map generate --rules conquest --sections {sections} --hexes"));
        let map = read_map(&file);
        assert_eq!(map.ids().filter(|&at| map[at].hex.is_some()).count(), sections);
        assert_eq!(club.ok(file.lines().next().unwrap().trim_start_matches("# wartable ")), file);
    }
}
