//! `n`, `N` and Enter, too often.

use super::demo;
use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE, tries},
};
use serde_json::json;
use wartable::save::SaveFile;

fn commands(desk: &Desk) -> Vec<String> {
    let file = SaveFile::open(&desk.club.path(SAVE)).unwrap();
    file.campaign().history().done().iter().map(|line| line.entry().unwrap().command).collect()
}

/// At each halt of a turn or two, where the shell then supplies what is waited for.
#[test]
fn going_on_only_ever_steps() {
    for (rules, next) in wartable::rules::ALL.iter().flat_map(|rules| [(rules, "n"), (rules, "N")]) {
        let mut desk = demo(rules.info.id);
        for _ in 0..tries(8) {
            let before = commands(&desk).len();
            desk.press(&"~~n\nn\nn\n\n\n\nnn\n\nn\n".replace('n', next));
            let given = commands(&desk).split_off(before);
            assert!(given.iter().all(|command| command == "step"), "{}: {given:?}", rules.info.id);
            for battle in desk.club.position()["battles"].as_object().unwrap().keys() {
                desk.club.run(&format!("result {SAVE} {battle} --draw"));
            }
            desk.club.run(&format!("step {SAVE} --defaults"));
            assert!(desk.app.tick().is_continue());
        }
    }
}

#[test]
fn orders_close_with_none_given_only_on_y() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees("n\nn\n\n", "Nobody has given an order");
    assert_eq!(desk.club.position()["phase"], "orders");
    desk.sees("y", "[Execute]");
    desk.sees("ufn\n", "[Execute]");
}

#[test]
fn a_question_that_going_on_opens_takes_space_or_a_name() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.press(":b1 move c3\n:step to battles\n~:result c3 winner blue\n");
    desk.sees("n\nn\nn\nn\n", "Space takes");
    let default = desk.club.position()["questions"]["retreat/red-1"]["default"].clone();
    desk.press(" ");
    assert_eq!(desk.club.position()["banners"]["red-1"]["at"], default);
    desk.press("un\nc2\n");
    assert_eq!(desk.club.position()["banners"]["red-1"]["at"], json!("C2"));
}

#[test]
fn digits_name_the_square_of_a_go() {
    for keys in ["20\n", "\n20\n", "n20\n", "\np20\n"] {
        let mut desk = demo("vogen");
        desk.press(keys);
        assert!(commands(&desk).last().unwrap().ends_with("place 20"), "{keys:?}: {:?}", commands(&desk).last());
    }
    let mut desk = demo("vogen");
    let before = commands(&desk);
    desk.sees("\n99\n", "99 is not a legal option");
    desk.sees("~\nz\n", "Nothing is chosen yet");
    desk.sees("\t", "Tab changes pane");
    assert_eq!(commands(&desk), before);
}
