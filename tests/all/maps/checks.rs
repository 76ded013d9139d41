//! `wartable map check`: faults, warnings and fair starts.

use crate::support::Club;
use wartable::{document::Source, map::Grade, rules};

/// A map whose sections have these keys, and ids from 1.
fn club_with(top: &str, sections: &[&str]) -> Club {
    let club = Club::new();
    let rows: String = (1..).zip(sections).map(|(id, keys)| format!("[[section]]\nid = {id}\n{keys}\n")).collect();
    club.write("map.toml", format!("name = 'Vale'\n{top}\n{rows}"));
    club
}

fn assert_says(said: &str, words: &[&str]) {
    words.iter().for_each(|words| assert!(said.contains(words), "no {words:?} in\n{said}"));
}

#[test]
fn bundled_maps_and_examples_pass_without_a_warning() {
    let club = Club::new();
    for rules in rules::ALL {
        club.write("setup.toml", rules.info.example);
        for (file, heading) in [(rules.info.maps[0].0, "no faults"), ("setup.toml", "To rival")] {
            let ran = club.run(&format!("map check {file}"));
            assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{file}");
            assert_says(&ran.out, &[heading]);
        }
    }
}

#[test]
fn all_faults_are_listed_at_once() {
    let sections = [
        "borders = [2, 77]\nrivers = [3]",
        "borders = [3]\nbridges = [3]",
        "special = 'herdstoen'",
        "borders = [5]",
        "",
    ];
    let club = club_with("", &sections);
    club.write("map.toml", club.read("map.toml") + "[[section]]\nid = 2\n");
    let faults = [
        "no section 77",
        "1 does not border 3",
        "crosses no river",
        "herdstone?",
        "4 and 5 are an island",
        "2 already",
    ];
    assert_says(&club.refused("map check map.toml"), &faults);
}

#[test]
fn a_border_on_one_side_is_a_warning_only_where_the_rest_are_on_both() {
    let slip =
        club_with("", &["borders = [2, 3]", "borders = [1, 3]", "borders = [1, 2, 4]", ""]).run("map check map.toml");
    assert_eq!(slip.status, 0);
    assert_says(&slip.err, &["warning: 3 names 4 as a border, but 4 does not name 3"]);
    let habit = club_with("", &["borders = [2, 3]", "borders = [1, 3]", "borders = [4]", ""]).run("map check map.toml");
    assert_eq!((habit.status, habit.err.as_str()), (0, ""));
}

#[test]
fn each_rule_set_adds_its_checks() {
    let roads = ["terrain = 'road'\nborders = [2]", "terrain = 'road'\nborders = [3]", ""];
    let club = club_with("", &roads);
    club.ok("map check map.toml");
    assert_says(&club.refused("map check map.toml --rules nordland"), &["too few legal HQs", "1 legal HQ", "a road"]);
    assert_says(&club.refused("map check map.toml --rules vogen"), &["too few legal starting squares", "`vp`"]);
    assert_says(&club.refused("map check map.toml --rules greyhawk"), &["need 6 sections"]);
    assert_says(&club.refused("map check map.toml --rules badlands"), &["`hex` is missing"]);
    assert_says(&club_with("rules = 'nordland'", &roads).refused("map check map.toml"), &["too few legal HQs"]);
    assert_says(&club.refused("map check nordland --factions 37"), &["36 legal HQs"]);
}

#[test]
fn a_spaceport_joins_an_island() {
    let check = |planet: &str, moon: &str| {
        let sections =
            [&format!("hex = [0, 0]\n{planet}"), "hex = [1, 0]", "hex = [2, 0]", &format!("hex = [9, 0]\n{moon}")];
        club_with("rules = 'planetary'", &sections).run("map check map.toml")
    };
    let port = "special = 'spaceport'";
    assert_eq!(check(port, port).err, "");
    assert_says(&check(port, "").err, &["warning", "no port leads back"]);
    assert_eq!(check("", port).status, 1);
}

#[test]
fn given_hqs_are_measured_and_illegal_ones_refused() {
    // A row of seven. The HQs count 3, and section 3 ties between 1 and 5.
    let row: Vec<String> = (2..=7).map(|next| format!("borders = [{next}]")).chain([String::new()]).collect();
    let club = club_with("rules = 'nordland'", &row.iter().map(String::as_str).collect::<Vec<_>>());
    let words = |line: &str| club.ok(line).split_whitespace().collect::<Vec<_>>().join(" ");
    let uneven = ["1 4.5 4 - 1", "5 6.5 4 - 2", "Uneven: shares differ by 44%, rivals 4 steps away"];
    assert_says(&words("map check map.toml --hq 1 --hq 5"), &uneven);
    assert_says(&words("map check map.toml --hq 1,7"), &["Fair: equal shares, rivals 6 steps away"]);
    assert_says(&words("map check map.toml --factions 2"), &["Suggested HQs", "Fair: equal shares"]);
    let faults = ["9 Herdstone is a special section", "did you mean 38?", "7 Seehaven is given twice"];
    assert_says(&club.refused("map check nordland --hq 9,83,7,seehaven"), &faults);
    let listed = club_with("rules = 'nordland'\n[starts]\n2 = [1, 2]", &["terrain = 'road'\nborders = [2, 3]", "", ""]);
    assert_says(&listed.refused("map check map.toml"), &["1 is a road", "map.toml:4"]);
}

#[test]
fn fair_starts_on_the_bundled_maps_are_legal_even_and_apart() {
    let club = Club::new();
    for rules in rules::ALL {
        // Without the map's own, so that the search must find them.
        let (name, text) = rules.info.maps[0];
        let unlisted = text.lines().filter(|line| !line.starts_with(|c: char| c.is_ascii_digit()));
        let file = Source::new(name, unlisted.collect::<Vec<_>>().join("\n"));
        for factions in [2, 3, 4] {
            let found = rules.maps.fair_starts(&file, factions, 2).unwrap();
            let best = &found.sets[0];
            assert_eq!(best.grade(), Grade::Fair, "{name} for {factions}: {}", best.verdict());
            let ids: Vec<&str> = best.starts.iter().map(|start| found.map[start.at].id.as_str()).collect();
            assert_eq!(ids.len(), factions);
            assert_says(&club.ok(&format!("map check {name} --hq {}", ids.join(","))), &["Fair: "]);
        }
    }
}

#[test]
fn conquest_passes_over_what_only_a_map_s_own_rule_set_knows() {
    let club = club_with("rules = 'vogen'", &["vp = 3\nborders = [2]", "dots = 1"]);
    club.ok("map check map.toml --rules conquest");
    for (name, _) in rules::bundled_maps() {
        club.ok(&format!("map check {name} --rules conquest"));
        let players = "faction = [{ name = 'Red' }, { name = 'Blue' }]";
        club.write("setup.toml", format!("name = 'Trial'\nrules = 'conquest'\nmap = '{name}'\n{players}"));
        club.ok(&format!("new {name} --setup setup.toml"));
    }
    for (top, key) in [("rules = 'vogen'", "terain = 'road'"), ("rules = 'conquest'", "building = 'mine'")] {
        let refusal = club_with(top, &[key, "borders = [1]"]).refused("map check map.toml --rules conquest");
        assert_says(&refusal, &["unknown key"]);
    }
}
