//! `N` and `step --run-on`, and what else spares a key.

use super::demo;
use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE},
};
use serde_json::json;

fn standing(club: &Club) -> String {
    let position = club.position();
    format!("{} {}", position["turn"], position["phase"].as_str().unwrap())
}

/// Blue has attacked Red in C3.
fn at_the_battle() -> Desk {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees(":b1 move c3\nN", "Likely stop: in Battles, for the games.");
    desk.sees("", "No order for R1.");
    desk.press("\n\n");
    assert_eq!(standing(&desk.club), "1 battles");
    desk
}

#[test]
fn a_quiet_turn_is_one_run_and_one_undo() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees("ffN", "Likely stop: in Orders of turn 2");
    let before = desk.club.position();
    desk.sees("\n", "What happened");
    assert_eq!(standing(&desk.club), "2 orders");
    desk.sees("N\nN\n\nNN\n", "Nobody has given an order");
    assert_eq!(standing(&desk.club), "2 orders");
    desk.press("u");
    assert_eq!(desk.club.position(), before);
}

#[test]
fn the_preview_is_the_same_whatever_the_dice() {
    let preview = |seed: u32| {
        let club = Club::new();
        let setup = club.ok("example nordland");
        club.write("setup.toml", format!("seed = {seed}\n{setup}"));
        club.ok(&format!("new {SAVE} --setup setup.toml"));
        let mut desk = Desk::at(club, PLAIN);
        desk.sees("m\nm\nN", "Likely stop");
        desk.screen()
    };
    assert!((2..5).all(|seed| preview(seed) == preview(1)));
}

#[test]
fn the_preview_tells_nothing_of_sealed_orders() {
    let preview = |order: &str| {
        let club = Club::with_skirmish();
        club.ok(&format!("seal {SAVE}"));
        club.ok(&format!("order {SAVE} Blue 1 {order}"));
        let mut desk = Desk::at(club, PLAIN);
        desk.sees("N", "Run on from");
        desk.screen()
    };
    assert_eq!(preview("move C3"), preview("hold"));
}

#[test]
fn a_run_goes_on_after_its_last_answer_and_a_single_step_does_not() {
    let mut desk = at_the_battle();
    desk.press("w2N\n");
    assert_eq!(standing(&desk.club), "1 retreats");
    desk.sees("", "d takes the default");
    desk.press("d");
    assert_eq!(standing(&desk.club), "2 orders");
    desk.press("un ");
    assert_eq!(standing(&desk.club), "1 retreats");
    assert_eq!(desk.club.position()["questions"], json!({}));
}

#[test]
fn a_plain_win_asks_nothing_more_unless_plus_is_pressed() {
    let mut desk = at_the_battle();
    desk.sees("w", "Press 1 if R1 won, 2 if B1 won.");
    for (keys, result) in [("2", "B1 won"), ("w\n", "R1 won"), ("wblue\n", "B1 won"), ("w+m", "R1 won a massacre")] {
        desk.press(keys);
        let sheet = desk.club.ok(&format!("battle {SAVE} C3"));
        assert!(sheet.lines().any(|line| line.ends_with(result)), "{keys:?}: {sheet}");
    }
}

#[test]
fn a_list_of_one_asks_nothing() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    // Red's only partner is shown, since Enter makes the alliance.
    desk.press("a\n");
    assert_eq!(desk.club.position()["factions"]["red"]["allies"], json!([]));
    let mut desk = demo("badlands");
    desk.press("N\n\n ");
    assert_eq!(desk.club.position()["questions"]["challenge/red"]["options"], json!(["56"]));
    desk.press("\n");
    assert!(desk.club.position()["questions"]["challenge/red"].is_null());
}

#[test]
fn the_shell_runs_on_and_takes_results_in_words() {
    let club = Club::with_skirmish();
    let step = |flags: &str| (club.run(&format!("step {SAVE} --run-on {flags}")).status, standing(&club));
    club.ok(&format!("order {SAVE} Blue 1 move C3"));
    assert_eq!(step(""), (0, "1 battles".into()));
    assert_eq!(step("--defaults"), (3, "1 battles".into()));
    assert!(club.refused(&format!("order {SAVE} Blue probably beat Red")).contains("\"probably\" puts this result"));
    club.ok(&format!("order {SAVE} Blue beat Red"));
    assert_eq!(step(""), (3, "1 retreats".into()));
    assert_eq!(step("--defaults"), (0, "2 orders".into()));
    club.ok(&format!("undo {SAVE}"));
    assert_eq!(standing(&club), "1 retreats");
}

#[test]
fn a_run_never_gives_the_next_turns_moves_their_defaults() {
    for (rules, turn) in [("planetary", 6), ("vogen", 9)] {
        let club = Club::with_demo(rules);
        for battle in club.position()["battles"].as_object().unwrap().keys() {
            club.ok(&format!("result {SAVE} {battle} --draw"));
        }
        club.run(&format!("step {SAVE} --run-on --defaults"));
        assert_eq!(club.position()["turn"], turn);
        assert_ne!(club.position()["questions"], json!({}));
    }
}

#[test]
fn a_result_in_words_names_the_clubs_grade() {
    let club = Club::with_campaign(
        "faction = [{ name = 'Red', hq = 'A1', banners = ['C3'] }, { name = 'Blue', hq = 'E5', banners = ['D3'] }]
        [[grade]]
        name = 'crushing win'
        winner = { name = 'Glory', die = 'D3', row = [{ roll = '1-3', text = 'Songs are sung.' }] }",
    );
    club.ok(&format!("order {SAVE} Blue 1 move C3"));
    club.ok(&format!("step {SAVE} --run-on --defaults"));
    assert!(club.refused(&format!("order {SAVE} Red beat Blue, narrow win")).contains("crushing win"));
    club.ok(&format!("order {SAVE} Red won at C3, crushing win"));
    assert!(club.ok(&format!("step {SAVE} --run-on --defaults")).contains("Songs are sung."));
}
