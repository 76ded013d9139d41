//! The organizer's week in the dashboard: messages, deadlines, reports, the past, and others at work meanwhile.

use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE},
};
use serde_json::json;
use wartable::tui::Key;

fn skirmish() -> Desk {
    Desk::at(Club::with_skirmish(), PLAIN)
}

fn news(desk: &mut Desk, line: &str) {
    desk.club.does(line);
    assert_eq!(desk.app.tick().continue_value(), Some(true));
}

#[test]
fn messages_are_mended_given_together_and_receipted() {
    let mut desk = skirmish();
    desk.paste("Hi!\n1 dig in\nCheers");
    desk.sees("", "REFUSED");
    desk.sees("fred\n", "Message from Red: 1 order read, 0 refused");
    desk.paste("Blue:\n1 -> A1\n");
    insta::assert_snapshot!("messages_80x24", desk.screen());
    desk.sees("e", "Line: 1 -> A1");
    (0..2).for_each(|_| desk.key(Key::Backspace));
    desk.sees("C3\n", "2 orders read, 0 refused");
    assert_eq!(desk.club.position()["orders"], json!({}));
    desk.sees("\n", "2 orders kept, 0 refused");
    assert_eq!(desk.club.position()["orders"], json!({ "red-1": "fortify", "blue-1": "move C3" }));
    desk.sees("Ib\nc", "Sent to the clipboard");
    let receipt = desk.app.take_clipboard().unwrap();
    assert!(receipt.contains("C3") && !receipt.contains("fortify"), "{receipt}");
    desk.press("u");
    assert_eq!(desk.club.position()["orders"], json!({}));
}

#[test]
fn the_header_shows_what_is_due_and_overdue() {
    let mut desk = skirmish();
    desk.sees("Odead\no1/2/2099\n", "could be 1 feb or 2 jan");
    desk.sees("~:deadline orders 2099-02-01\n", "orders due 1 Feb");
    desk.sees(":deadline orders yesterday\n", "OVERDUE: orders");
    desk.sees(":b1 move c3\n:deadline games yesterday\nn\nn\n\n", "OVERDUE: 1 game");
    desk.sees("Osett\nover\nd", "draw");
    assert!(!desk.screen().contains("OVERDUE"));
}

#[test]
fn the_past_is_browsed_searched_and_corrected() {
    let mut desk = skirmish();
    for line in ["order blue 1 move C3", "step --to battles", "result C3 --winner blue", "step --to orders --defaults"]
    {
        news(&mut desk, line);
    }
    let before = desk.club.read(SAVE);
    desk.sees("<<<", "LOOKING BACK");
    desk.sees("hfnu", "[Battles]");
    desk.sees(":step\n", "You are looking back, and cannot change anything");
    assert_eq!(desk.club.read(SAVE), before);
    desk.sees("~~", "Turn 2/30");
    desk.sees("lfred\n", "Log of Red");
    desk.sees("/retreated\n", "R1 retreated");
    assert!(!desk.screen().contains("is ordered"));

    desk.sees("~Eresult\n", ": result C3 winner blue");
    desk.key(Key::Ctrl('u'));
    desk.sees("result C3 winner red\nmisheard\n", "correct it");
    assert_eq!(desk.club.read(SAVE), before);
    desk.sees("\n", "Corrected.");
    assert_eq!(desk.club.position()["sections"]["C3"]["owner"], "red");
}

#[test]
fn reports_and_the_map_go_to_files() {
    let mut desk = skirmish();
    for (keys, name, start) in [("RRhtml\n\n\nf", "turn.html", &b"<!"[..]), ("RRmap\n\n\n", "map.png", b"\x89PNG")] {
        desk.sees(keys, "test-turn-1.");
        desk.key(Key::Ctrl('u'));
        desk.paste(desk.club.path(name).to_str().unwrap());
        desk.sees("\n", "Wrote");
        assert!(std::fs::read(desk.club.path(name)).unwrap().starts_with(start));
    }
}

#[test]
fn two_keys_copy_the_report_that_is_wanted_in_the_clubs_format() {
    let mut desk = skirmish();
    let copied = |desk: &mut Desk, keys| {
        desk.sees(keys, "Sent");
        desk.app.take_clipboard().unwrap()
    };
    assert_eq!(copied(&mut desk, "Rc"), desk.club.does("report"));
    assert_eq!(copied(&mut desk, "\t\tc"), desk.club.does("report --format discord").trim());
    assert!(desk.club.refused(&format!("undo {SAVE}")).contains("nothing to undo"));

    desk.club.does("step --to orders --defaults");
    desk.club.does("order Red 1 fortify");
    let mut desk = Desk::at(desk.club, PLAIN);
    assert_eq!(copied(&mut desk, "Rc"), desk.club.does("report --last --format discord").trim());
    assert!(desk.club.does("report").starts_with("Test: Turn 2"));

    desk.club.does("step");
    let mut desk = Desk::at(desk.club, PLAIN);
    assert!(copied(&mut desk, "Rc").starts_with("# Test: Turn 2"));
}

#[test]
fn a_battles_sheet_is_copied() {
    let club = Club::with_skirmish();
    club.does("order Blue 1 move C3");
    club.does("step --to battles");
    let mut desk = Desk::at(club, PLAIN);
    desk.sees("iRc", "Sent to the clipboard");
    let sheet = desk.app.take_clipboard().unwrap();
    assert!(["C3", "R1", "B1", "2000"].iter().all(|part| sheet.contains(part)), "{sheet}");
}

#[test]
fn what_no_clipboard_takes_is_offered_as_a_file() {
    let club = Club::new();
    club.write("big.toml", club.ok("map generate --rules nordland --sections 400"));
    club.write("setup.toml", "name = 'Big'\nrules = 'nordland'\nmap = 'big.toml'\nfaction = [{ name = 'Red', hq = 1 }, { name = 'Blue', hq = 400 }]");
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    let mut desk = Desk::at(club, PLAIN);
    desk.sees("R\t\t\t\tc", "too long for a terminal's clipboard");
    desk.sees("", "big-turn-1.html");
    assert_eq!(desk.app.take_clipboard(), None);
}

#[test]
fn others_changes_show_without_losing_what_is_typed() {
    let mut desk = skirmish();
    assert_eq!(desk.app.tick().continue_value(), Some(false));
    desk.press(":r1 for");
    news(&mut desk, "order blue 1 hold");
    desk.sees("", "B1 hold");
    desk.sees("tify\n", "R1 is ordered: fortify");

    // An order that was begun for one turn does not slip into the next.
    desk.press(":r1 raze");
    news(&mut desk, "step --to orders");
    desk.sees("\n", "has moved on to Turn 2/30");
    assert_eq!(desk.club.position()["orders"], json!({}));
    desk.sees("\n", "R1 is ordered: raze and hold");
}

#[test]
fn a_step_or_an_undo_never_hits_what_was_not_on_the_screen() {
    let mut desk = skirmish();
    desk.press("n");
    news(&mut desk, "step");
    desk.press("\n");
    assert_eq!(desk.club.position()["phase"], "execute");
    desk.sees("~u", "Undo a change that may not be yours?");
    assert_eq!(desk.club.position()["phase"], "execute");
    desk.sees("\n", "Undid `step`");

    desk.sees("f", "fortify");
    desk.club.does("order blue 1 hold");
    desk.sees("u", "changed elsewhere");
    assert_eq!(desk.club.position()["orders"], json!({ "red-1": "fortify", "blue-1": "hold" }));
}

#[cfg(unix)]
#[test]
fn a_change_that_cannot_be_saved_is_not_shown() {
    use std::os::unix::fs::PermissionsExt;
    let mut desk = skirmish();
    std::fs::set_permissions(desk.club.path(SAVE), PermissionsExt::from_mode(0o400)).unwrap();
    desk.sees("f", "Nothing was changed");
    desk.sees("~", "R1 no order");
}
