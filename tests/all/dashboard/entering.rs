//! Pickers, the command line, and where the selection goes after each.

use super::demo;
use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE},
};
use itertools::Itertools;
use ratatui::layout::Rect;

const SMALLEST: Rect = Rect::new(0, 0, 64, 16);

/// The open picker's rows.
fn picker(desk: &Desk) -> String {
    desk.screen().lines().skip_while(|row| !row.starts_with('┏')).join("\n")
}

#[test]
fn a_picker_cuts_nothing_in_the_smallest_window() {
    for rules in wartable::rules::ALL {
        let mut desk = Desk { area: SMALLEST, ..demo(rules.info.id) };
        for keys in ["O", "Owithdraw\n", "Owithdraw\n\n", "Ooverrule\n", "E", "t", "a", "a\n", "4w"] {
            desk.press(&format!("~~{keys}"));
            for _ in 0..4 {
                let is_open = desk.screen().contains("Enter ok");
                assert!(!is_open || !picker(&desk).contains('…'), "{keys:?}\n{}", desk.screen());
                desk.press("↓");
            }
        }
    }
}

#[test]
fn a_result_is_whole_in_the_smallest_window() {
    let mut desk = Desk { area: SMALLEST, ..Desk::at(Club::with_skirmish(), PLAIN) };
    desk.press(":b1 move c3\n:step to battles\n\n");
    desk.sees(":result c3 winner blue massacre\n", "C3 R v B B1 won");
    assert!(!desk.screen().lines().any(|row| row.contains("C3 R v B") && row.ends_with("…┃")));
}

#[test]
fn the_command_line_steps_to_a_phase_with_or_without_flags() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees(":step --to battles\n", "[Battles]");
    desk.sees("u", "[Orders]");
    desk.sees(":step to ret\tdefaults\n", "[Retreats]");
    desk.sees("~:step --turn 1\n", "`step to PHASE`");
    desk.sees("~:ally red blue --end\n", "plain words");
}

#[test]
fn results_are_entered_in_a_row_while_a_question_waits() {
    let mut desk = demo("vogen");
    let battles = |desk: &Desk| desk.club.position()["battles"].as_object().unwrap().len();
    let before = battles(&desk);
    desk.sees("\t\tw\n\n~", "w winner");
    assert!(battles(&desk) == before - 1 && !desk.screen().contains("Enter ok"));
}

#[test]
fn a_nation_keeps_the_selection_and_its_verbs_keep_their_keys() {
    let mut desk = demo("greyhawk");
    desk.sees("", "f invade");
    for _ in 0..4 {
        desk.sees("f~j", "1 Map");
    }
}

#[test]
fn news_shows_above_an_open_picker() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.press("m");
    desk.club.ok(&format!("step {SAVE}"));
    desk.sees("\n", "changed elsewhere");
}

#[test]
fn a_replay_that_stops_is_answered_in_its_preview() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.press(":b1 hold\n:step to orders\n~Ehold\n");
    desk.key(wartable::tui::Key::Ctrl('u'));
    desk.sees("b1 move c3\nmisread\n", "a answer");
    desk.sees("a", "result C3");
    desk.sees("postpone\n", "correct it");
    desk.sees("\n", "Turn 2/30");
}

#[test]
fn what_is_typed_after_p_is_a_line_of_the_message() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees("pRed 1 fortify quickly", "Red 1 fortify quickly");
}
