//! Maps and setups with mistakes in them.

use crate::support::{Club, SAVE};
use serde_json::json;

fn refusal(setup: &str, map: &str) -> String {
    let club = Club::new();
    club.write("setup.toml", setup);
    club.write("vale.toml", map);
    let err = club.refused(&format!("new {SAVE} --setup setup.toml"));
    assert!(!club.path(SAVE).exists());
    err
}

#[test]
fn all_mistakes_of_a_setup_and_its_map_are_listed_at_once() {
    let map = "name = 'Vale'
[[section]]
id = 38
terain = 'forest'
borders = [37, 83, 38]
[[section]]
id = 37
terrain = 'raod'
rivers = [5]
bridges = [38]
[[section]]
id = 5
special = 'herdstone'
[[section]]
id = 5
";
    let setup = "name = 'Winter'
rules = 'nordland'
map = 'vale.toml'
turn = 0
alliances = [['Red', 'Bleu']]
[options]
pionts = 500
dice = 'tabel'
[[faction]]
name = 'Red'
army = 'Skavne'
hq = 5
sections = [37]
[[faction]]
name = 'Blue'
sections = [37]
banners = [{ at = 5, fortifed = true }]
";
    insta::assert_snapshot!(refusal(setup, map));
}

#[test]
fn each_kind_of_mistake_is_named() {
    let factions = "faction = [{ name = 'Red', hq = 12 }, { name = 'Blue', hq = 40 }]";
    let head = "name = 'W'\nrules = 'nordland'\nmap = 'nordland'\n";
    for (setup, cause) in [
        (format!("{head}turn = \n{factions}"), "setup.toml:4"),
        (format!("{head}{}", factions.replace("Blue", "red")), "there is a faction Red already"),
        (format!("{head}{}", factions.replace("Blue", "Red 2")), "one reads as a piece of the other"),
        (format!("{head}{}", factions.replace("'Blue'", "\"B\\u001b[2J\"")), "control characters"),
        (format!("{head}{}", factions.replace("40", "12")), "12 is the HQ of Red already"),
        (format!("{head}faction = [{{ name = 'Red', hq = 12 }}]"), "from 2 to 64 factions"),
        (format!("{head}options = {{ points = {{ one = 5 }} }}\n{factions}"), "\"one\" is not a turn"),
        (format!("{}{factions}", head.replace("map = 'nordland'", "map = 'vael.toml'")), "did you mean vale.toml?"),
        (format!("{}{factions}", head.replace("rules = 'nordland'", "rules = 'nordlnad'")), "did you mean nordland?"),
        (String::new(), "`rules` is missing"),
        (format!("{head}turn = “4”"), "straight quotes"),
        (format!("{head}[faction]\n[faction]"), "[[double brackets]]"),
        (format!("{head}{factions}\n[options]\nrazed = [3]"), "move it up"),
    ] {
        let err = refusal(&setup, "");
        assert!(err.contains(cause) && !err.contains('\x1b'), "{setup}\n{err}");
    }
}

#[test]
fn a_doubtful_setup_is_accepted_with_warnings() {
    let club = Club::new();
    let factions = "faction = [{ name = 'Red', army = 'Skavne', hq = 12 }, { name = 'Rust', hq = 24 }, { name = 'Blue', hq = 27 }]";
    club.write("setup.toml", format!("name = 'W'\nrules = 'nordland'\nmap = 'nordland'\n{factions}"));
    let ran = club.run(&format!("new {SAVE} --setup setup.toml"));
    assert_eq!(ran.status, 0);
    assert!(
        ran.err.contains("did you mean Skaven?")
            && ran.err.contains("at least 2 steps from the edge, and 12 Foxhollow"),
        "{}",
        ran.err
    );
    assert_eq!(club.position()["factions"]["rust"]["tag"], json!("Ru"));
}

#[test]
fn the_bundled_maps_starts_are_legal_and_draw_no_warning() {
    let map: toml::Table = wartable::rules::bundled_map("nordland").unwrap().text.parse().unwrap();
    for count in 2..=8 {
        let hqs = map["starts"][count.to_string()].as_array().unwrap();
        let factions: String = hqs.iter().map(|hq| format!("[[faction]]\nname = 'House {hq}'\nhq = {hq}\n")).collect();
        let club = Club::new();
        club.write("setup.toml", format!("name = 'W'\nrules = 'nordland'\nmap = 'nordland'\n{factions}"));
        let ran = club.run(&format!("new {SAVE} --setup setup.toml"));
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    }
}
