//! The guided set-up's map and review.

use crate::desk::Desk;
use serde_json::{Value as Json, json};
use wartable::{rules, tui::Key};

const REVIEW: &str = "check the answers";

fn enter_until(desk: &mut Desk, text: &str) {
    let found = (0..80).any(|_| desk.screen().contains(text) || !desk.press("\n"));
    assert!(found, "no {text:?} in\n{}", desk.screen());
}

fn until(rules: &str, text: &str) -> Desk {
    let mut desk = Desk::in_lobby();
    desk.press(&format!("\n{}\nTrial\n", &rules[..4]));
    enter_until(&mut desk, text);
    desk
}

/// Opens the answer in the review's row that starts with `row`, and in the cell that starts with `cell`.
fn change(desk: &mut Desk, row: &str, cell: &str) {
    let selected = |desk: &Desk| desk.screen().lines().find(|line| line.contains('>')).unwrap_or_default().to_owned();
    let is_row = |line: String| line.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(row);
    desk.key(Key::Home);
    assert!((0..40).any(|_| is_row(selected(desk)) || !desk.press("↓")), "{}", desk.screen());
    assert!((0..7).any(|_| selected(desk).contains(&format!(">{cell}")) || !desk.press("\t")), "{}", desk.screen());
    desk.press("\n");
}

fn create(mut desk: Desk) -> Json {
    desk.key(Key::End);
    desk.press("\n");
    serde_json::from_str(&desk.club.ok("show trial --json")).unwrap()
}

#[test]
fn a_changed_answer_keeps_the_others() {
    let mut desk = until("Nordland", "the name of faction 1");
    desk.press("Karak\nAnna, Bo\ndwarfs\n\nHorde\n");
    desk.sees("anna\n", "Anna is named already");
    desk.sees("~", "the name of faction 2");
    desk.sees("Horde\nCy\nkislev", "as typed");
    enter_until(&mut desk, REVIEW);
    change(&mut desk, "Karak", "Karak");
    desk.sees("Old Hold\n", REVIEW);
    change(&mut desk, "Number of factions", "4");
    desk.sees("5\n", "the name of faction 5");
    desk.sees("~", REVIEW);
    change(&mut desk, "Number of factions", "4");
    desk.sees("3\n", REVIEW);
    let position = create(desk);
    let factions = &position["factions"];
    assert_eq!(factions.as_object().unwrap().len(), 3);
    assert_eq!((&factions["old-hold"]["army"], &factions["horde"]["army"]), (&json!("Dwarves"), &json!("kislev")));
    let player = |index: usize| ["name", "faction"].map(|key| position["club"]["players"][index][key].clone());
    assert_eq!([player(1), player(2)], [["Bo", "old-hold"], ["Cy", "horde"]]);
}

#[test]
fn an_answer_that_no_longer_fits_is_asked_again() {
    let mut desk = until("Nordland", REVIEW);
    change(&mut desk, "Red", "Red");
    desk.sees("Blue\n", "There is a faction Blue already");
    desk.sees("Teal\n", REVIEW);
    assert!(create(desk)["factions"]["teal"].is_object());
}

#[test]
fn a_colour_and_a_tag_are_chosen_in_the_review() {
    let mut desk = until("Vogen", REVIEW);
    change(&mut desk, "Blue", "blue");
    desk.sees("red\n", "Red has the colour red already");
    desk.press("~\n");
    desk.sees("#8b0000\n", "#8b0000");
    desk.sees("\t\nBlu\n", "one or two letters from A to Z");
    desk.key(Key::Backspace);
    desk.sees("\n", REVIEW);
    desk.key(Key::End);
    desk.press("\n");
    let save = desk.club.read("saves/trial.toml");
    assert!(save.contains("\"#8b0000\"") && save.contains("\"Bl\""), "{save}");
}

#[test]
fn starts_are_chosen_on_the_map_in_every_rule_set() {
    for rules in rules::ALL {
        let mut desk =
            until(rules.info.name, if rules.info.id == "nordland" { "With the arrows" } else { "factions' order" });
        if rules.info.id != "nordland" {
            desk.press("choose each\n");
        }
        let place = |desk: &Desk| desk.screen().lines().nth(1).unwrap().to_owned();
        let first = place(&desk);
        let moves = [Key::Left, Key::Right, Key::Up, Key::Down].into_iter().any(|key| {
            desk.key(key);
            place(&desk) != first
        });
        assert!(moves, "{}", desk.screen());
        desk.key(Key::Home);
        enter_until(&mut desk, REVIEW);
        assert!(desk.screen().contains("Start"), "{}", desk.screen());
        assert_eq!(create(desk)["factions"].as_object().unwrap().len(), 4);
    }
}

#[test]
fn a_setup_file_names_players_once() {
    let club = crate::support::Club::new();
    let setup = |second: &str| {
        format!(
            "name = 'x'\nrules = 'vogen'\nmap = 'vogen'\n[[faction]]\nname = 'Red'\nplayers = ['Anna']\n\
             [[faction]]\nname = 'Blue'\nplayers = ['{second}']"
        )
    };
    club.write("setup.toml", setup("anna"));
    assert!(club.refused("new x --setup setup.toml").contains("anna is named already"));
    club.write("setup.toml", setup("Bo"));
    club.ok("new x --setup setup.toml");
    assert!(club.ok("player x").contains("Bo"));
}

#[test]
fn starts_that_shut_a_nation_in_are_refused() {
    let mut desk = until("Greyhawk", "factions' order");
    desk.sees("choose each\n1\n2\n7\n13\n", "leaves Red no room");
}

#[test]
fn tab_brings_each_start_of_a_set_into_view() {
    let mut desk = until("Badlands", "factions' order");
    for start in ["7 R*", "10 B*", "52 G*", "55 Y*"] {
        let (id, seat) = start.split_once(' ').unwrap();
        desk.sees("", &format!("Map · {id} "));
        desk.sees("", seat);
        desk.press("\t");
    }
}

#[test]
fn an_organizer_who_plays_gets_the_seal_and_witnessed_dice() {
    for rules in rules::ALL {
        let mut desk = until(rules.info.name, REVIEW);
        assert!(!desk.screen().contains("witnessed"), "{}", desk.screen());
        change(&mut desk, "Faction that you play", "");
        desk.sees("blue\n", "witnessed");
        desk.sees("\n", REVIEW);
        desk.key(Key::End);
        desk.press("\n");
        assert!(desk.club.read("saves/trial.toml").contains("dice = \"witnessed\""));
        assert!(desk.club.ok("player trial").contains("sees only those of Blue"));
    }
}

#[test]
fn conquest_starts_in_either_style_on_any_map() {
    let cases = [
        ("conquest\n", "credits", 2, 6),
        ("conquest-h\n", "credits", 24, 72),
        ("generated h\n40\n\n", "tries", 5, 40),
        ("generated\n50\n\n", "tries", 24, 50),
        ("badlands\n", "credits", 4, 12),
    ];
    for (map, style, players, owned) in cases {
        let mut desk = Desk::in_lobby();
        desk.press(&format!("\nConq\nTrial\n{map}{style}\n"));
        enter_until(&mut desk, "the number of factions");
        desk.press(&format!("{players}\n"));
        enter_until(&mut desk, REVIEW);
        desk.key(Key::End);
        desk.sees("\nN\n*", "[Games]");
        let position: Json = serde_json::from_str(&desk.club.ok("show trial --json")).unwrap();
        let sections = position["sections"].as_object().unwrap().values();
        assert_eq!(position["factions"].as_object().unwrap().len(), players);
        assert_eq!(sections.filter(|section| !section["owner"].is_null()).count(), owned, "{map}");
    }
}

#[test]
fn a_start_that_is_too_large_for_the_map_is_refused_where_it_is_typed() {
    let mut desk = until("Conquest", "the sections that each starts with");
    desk.sees("31\n", "even two factions can have only 30 each");
    (0..2).for_each(|_| desk.key(Key::Backspace));
    desk.press("12\n");
    enter_until(&mut desk, "the number of factions");
    desk.sees("6\n", "from 2 to 5");
}

#[test]
fn the_limit_on_factions_comes_with_its_reason() {
    let mut desk = until("Conquest", "New campaign: enter the sections that each starts with");
    enter_until(&mut desk, "the number of factions");
    desk.sees("21\n", "from 2 to 20: the map has 60 sections");
    desk.sees("", "needs 3");
}
