//! Pastes and bursts, wherever they arrive.

use super::{TOUR, demo};
use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE, sampled},
};
use serde_json::json;
use wartable::tui::{Input, Key};

fn skirmish() -> Desk {
    Desk::at(Club::with_skirmish(), PLAIN)
}

#[test]
fn a_message_is_reviewed_over_any_dialog() {
    let pastes = ["June\rsend in the dogs\r", "\x1b[200~June\rsend in the dogs\r\x1b[201~"];
    for rules in wartable::rules::ALL {
        let mut desk = demo(rules.info.id);
        let before = desk.club.read(SAVE);
        let ways = TOUR.iter().map(|(_, keys)| *keys).filter(|keys| keys.starts_with('~'));
        for (keys, paste) in sampled(itertools::iproduct!(ways.chain(["", "\n", "a", "P"]), pastes)) {
            desk.press(&format!("~~{keys}"));
            desk.receive(paste);
            desk.sees("", "0 orders read");
            desk.sees("", "send in the dogs");
        }
        assert_eq!(desk.club.read(SAVE), before);
    }
}

#[test]
fn an_order_is_read_over_a_list_and_a_name_narrows_it() {
    for (open, close) in [("", ""), ("\x1b[200~", "\x1b[201~")] {
        let mut desk = skirmish();
        desk.press("m");
        desk.receive(&format!("{open}Blue 1 fortify{close}"));
        desk.sees("\n", "1 order kept");
        desk.press("/");
        desk.receive(&format!("{open}Blue{close}"));
        desk.sees("", ": Blue");
    }
}

#[test]
fn a_pasted_go_is_played() {
    for (keys, paste) in itertools::iproduct!(["", "\n", "\np"], ["Red: place 20", "place 20", "20"]) {
        let mut desk = demo("vogen");
        desk.press(keys);
        desk.paste(paste);
        desk.press("\n");
        assert!(desk.club.read(SAVE).contains("go/red place 20"), "{keys:?} {paste:?}\n{}", desk.screen());
    }
}

#[test]
fn one_key_replays_bursts_where_they_arrived() {
    let mut desk = skirmish();
    desk.press("m");
    desk.receive("c2\rfuf");
    desk.receive("\r");
    desk.receive("n\r:step\r");
    assert_eq!(desk.club.position()["orders"], json!({}));
    desk.sees("K", "[Battles]");
    assert_eq!(desk.club.position()["orders"], json!({ "red-1": "move C2", "blue-1": "fortify" }));
}

#[test]
fn a_replay_keeps_the_messages_that_were_open() {
    let mut desk = skirmish();
    desk.paste("1 fortify");
    desk.receive("fred\r");
    desk.sees("K", "from Red: 1 order read, 0 refused");
}

#[test]
fn a_line_that_is_typed_ahead_is_typed() {
    let mut desk = skirmish();
    desk.receive(":b1 mo\tc3\r");
    desk.sees("", "B1 is ordered: move C3");
    desk.receive("a\r");
    desk.receive("blu\r");
    desk.sees("", "Red and Blue are now allies");
}

#[test]
fn a_paste_that_stalls_is_read_whole() {
    let mut desk = skirmish();
    desk.paste("Red 1 move C");
    let whole = Input::LongerPaste { text: "Red 1 move C2\n".into(), known: 12 };
    assert!(desk.app.handle(whole, desk.area).is_continue());
    desk.sees("", "1 order read, 0 refused");
}

#[test]
fn pasted_cells_read_as_their_file_does() {
    let cells = "Faction\tBanner\tOrder\tTarget\nRed\t1\tfortify\t\nBlue\t1\tmove\tC3\n";
    let club = Club::with_skirmish();
    club.write("orders.tsv", cells);
    club.does("order --file orders.tsv");
    assert_eq!(club.position()["orders"], json!({ "red-1": "fortify", "blue-1": "move C3" }));
    for paste in [cells.into(), format!("\x1b[200~{cells}\x1b[201~")] {
        let mut desk = skirmish();
        desk.receive(&paste.replace('\n', "\r"));
        desk.press("\n");
        assert_eq!(desk.club.position()["orders"], club.position()["orders"]);
    }
}

#[test]
fn no_pasted_control_character_is_drawn() {
    let mut desk = skirmish();
    for keys in ["", "e", "~~p", "~~:", "~/"] {
        desk.press(keys);
        desk.paste("a\tb\x1b[2J\x07");
        assert!(desk.screen().contains("a b?[2J?"), "{keys:?}\n{}", desk.screen());
    }
}

#[test]
fn the_lobby_runs_no_paste_and_the_set_up_takes_a_line() {
    let mut desk = Desk::in_lobby();
    desk.paste("Red 1 hold");
    desk.sees("", "open their campaign first");
    desk.press("~");
    desk.receive("\rnord\r");
    desk.sees("", "Typed or pasted?");
    desk.sees("K", "the campaign's name");
    desk.receive("Club Night\r");
    desk.sees("", "name  Club Night");
}

#[test]
fn one_key_takes_the_likeliest_order() {
    let mut desk = skirmish();
    desk.paste("Red 1 fortify\nmaybe Blue 1 to C3");
    desk.sees("", "accept");
    desk.sees("y", "2 orders read, 0 refused");
    desk.press("\n");
    assert_eq!(desk.club.position()["orders"], json!({ "red-1": "fortify", "blue-1": "move C3" }));
}

#[test]
fn a_sender_is_named_for_one_message_of_a_thread() {
    let mut desk = skirmish();
    desk.paste("[12:37] Ann: hello\n[12:38] Ann: 1 fortify\n[12:40] Bob: 1 hold");
    desk.sees("fred\n", "1 order read, 1 refused");
    desk.key(Key::Tab);
    desk.sees("fblue\n", "2 orders read, 0 refused");
    desk.press("\n");
    assert_eq!(desk.club.position()["orders"], json!({ "red-1": "fortify", "blue-1": "hold" }));
}

#[test]
fn an_order_from_a_seat_is_replaced_only_when_that_is_confirmed() {
    let club = Club::with_skirmish();
    assert_eq!(
        club.call_with(&[("SSH_ORIGINAL_COMMAND", "order 1 hold")], &["seat", SAVE, "red"].map(String::from), "")
            .status,
        0
    );
    club.write("message.txt", "Red 1 fortify");
    assert!(club.refused(&format!("order {SAVE} --file message.txt")).contains("--replace"));
    assert!(club.ok(&format!("order {SAVE} --file message.txt --replace --dry-run")).contains("in a seat"));
    let mut desk = Desk::at(club, PLAIN);
    desk.paste("Red 1 fortify");
    desk.sees("", "0 orders read, 1 refused");
    desk.sees("y\n", "1 order kept");
    assert_eq!(desk.club.position()["orders"], json!({ "red-1": "fortify" }));
}
