//! Teams, and the players and names of single pieces. `tests/cases/house/teams.toml` has the rules.

use crate::support::{Club, SAVE, in_project};
use serde_json::Value as Json;

#[test]
fn every_mistake_in_the_teams_is_listed_with_its_line() {
    let club = Club::new();
    let map = in_project("tests/cases/proving-ground.toml");
    let setup = format!(
        "name = 'Test'\nrules = 'nordland'\nmap = '{}'
faction = [{{ name = 'Red', hq = 'A1' }}, {{ name = 'Green', hq = 'A5' }}, {{ name = 'Blue', hq = 'E5' }}]
team = [
  {{ name = 'Order', factions = ['Red', 'Grene'] }},
  {{ name = 'Chaos', factions = ['Red'] }},
  {{ name = 'order', factions = ['Blue'] }},
  {{ name = 'Blue', factions = ['Green'] }},
  {{ name = 'Last', fractions = ['Blue'] }},
]",
        map.display()
    );
    club.write("setup.toml", setup);
    let said = club.refused(&format!("new {SAVE} --setup setup.toml"));
    let faults = [
        (6, "did you mean Green?"),
        (7, "Red is in the team Order already"),
        (8, "there is a team order already"),
        (9, "a faction that is not in it"),
        (10, "did you mean factions?"),
    ];
    for (number, fault) in faults {
        let is_it = |error: &str| error.contains(&format!("setup.toml:{number}:")) && error.contains(fault);
        assert!(said.split("error: ").any(is_it), "{said}");
    }
}

#[test]
fn bots_play_in_teams_and_team_mates_win_together() {
    for rules in wartable::rules::ALL.iter().map(|rules| rules.info.id) {
        let club = Club::new();
        let example = club.ok(&format!("example {rules}"));
        let setup: toml::Table = example.parse().unwrap();
        let [first, second] = [0, 1].map(|index| setup["faction"][index]["name"].as_str().unwrap());
        club.write("setup.toml", format!("{example}\n[[team]]\nname = 'Pact'\nfactions = ['{first}', '{second}']\n"));
        club.ok(&format!("new {SAVE} --setup setup.toml"));
        let summary: Json =
            serde_json::from_str(&club.does("simulate --campaigns 2 --seed 1 --turns 8 --json")).unwrap();
        let factions = summary["factions"].as_object().unwrap().values();
        let (pact, others): (Vec<_>, Vec<_>) = factions.partition(|faction| faction["team"] == "Pact");
        let chance = |faction: &&Json| faction["chance"].as_f64().unwrap();
        assert_eq!(chance(&pact[0]), chance(&pact[1]), "{rules}");
        assert!((chance(&pact[0]) + others.iter().map(chance).sum::<f64>() - 1.0).abs() < 0.01, "{summary}");
    }
}

/// Anna leads R1 in C3, and Bo leads R2 in B2.
fn shared_faction() -> Club {
    let club = Club::with_campaign(
        "faction = [
          { name = 'Red', hq = 'A1', banners = ['C3', 'B2'] },
          { name = 'Blue', hq = 'E5', banners = ['D3'] },
        ]",
    );
    club.does("player Anna --faction Red");
    club.does("player Bo --faction Red");
    club.does("piece 'Red 1' --name 'The Iron Fist' --player anna");
    club.does("do assign R2 Bo");
    club
}

fn unwrapped(text: String) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_piece_s_own_player_is_reminded_and_named_on_its_sheet() {
    let club = shared_faction();
    let all = unwrapped(club.does("remind"));
    assert!(all.contains("Red (Anna) orders for R1 (The Iron Fist) Red (Bo) orders for R2"), "{all}");
    assert!(!club.does("remind --for Bo").contains("R1"));

    club.does("order Blue 1 move C3");
    club.does("step --to battles");
    for page in ["battle C3", "report"] {
        assert!(unwrapped(club.does(page)).contains("R1 The Iron Fist, played by Anna"), "{page}");
    }
    assert!(club.does("remind --for Anna").contains("Red (Anna) against Blue"));
    assert!(club.does("remind --for Bo").contains("Nothing is needed from Bo"));

    club.refused(&format!("piece {SAVE} B1 --player Anna"));
    club.refused(&format!("piece {SAVE} R2 --name 'the iron fist'"));
    club.does("player Anna --faction Blue");
    assert_eq!(
        club.position()["club"]["pieces"]["red-1"],
        serde_json::json!({ "name": "The Iron Fist", "player": null })
    );
}

#[test]
fn my_banner_is_the_writer_s_own_and_a_name_is_its_piece() {
    let club = shared_faction();
    let orders = |message: &str| {
        club.write("message.txt", message);
        unwrapped(club.does("order --file message.txt --dry-run"))
    };
    let read = orders("Anna: my banner fortifies\nBo: my banner moves to B3\n");
    assert!(read.contains("Red 1: fortify") && read.contains("Red 2: move B3"), "{read}");
    assert!(orders("Iron Fist moves to C2\n").contains("Red 1: move C2"));
}
