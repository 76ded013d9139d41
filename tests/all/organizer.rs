//! An organizer who also plays: no look ahead goes unrecorded, and no general's order is lost in silence.

use crate::{
    desk::{Desk, PLAIN},
    seats::{ask, invite},
    support::{Club, SAVE, in_project},
};
use serde_json::json;

/// Red stands before a river. Blue can cross one too, into a battle.
fn at_the_river() -> Club {
    Club::with_campaign(
        "faction = [
          { name = 'Red', hq = 'A1', sections = ['C1'], banners = ['C1'] },
          { name = 'Blue', hq = 'E5', sections = ['E1'], banners = ['E1'] },
        ]",
    )
}

fn in_greyhawk(red: &str) -> Club {
    let (club, map) = (Club::new(), in_project("tests/cases/realms.toml"));
    let factions = format!(
        "[{{ name = 'Red', territories = [1, {{ at = 2, troops = 1000 }}], {red} }}, {{ name = 'Blue', territories = [5, 3] }}]"
    );
    club.write(
        "setup.toml",
        format!("name = 'T'\nrules = 'greyhawk'\nturn = 2\nmap = '{}'\nfaction = {factions}", map.display()),
    );
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    club
}

fn record_after(club: &Club, script: &str) -> String {
    for line in script.split("; ") {
        let (task, rest) = line.split_once(' ').unwrap_or((line, ""));
        let ran = club.run(&format!("{task} {SAVE} {rest}"));
        assert!([0, 3].contains(&ran.status), "{line}: {}", ran.err);
    }
    let report = club.does("report").split_whitespace().collect::<Vec<_>>().join(" ");
    let record = report.split_once("ON RECORD").map_or("", |(_, record)| record);
    record.split("THE DICE").next().unwrap().into()
}

#[test]
fn a_change_after_dice_were_seen_is_on_record() {
    for change in [
        "order Red 1 hold",
        "order Blue 1 move D1",
        "roll terrain/red-1 6",
        "undo; step --to battles",
        "absent Blue --bot",
    ] {
        let record = record_after(&at_the_river(), &format!("order Red 1 move D1; step --to battles; undo; {change}"));
        assert!(record.contains("Turn 1 was changed after dice had been seen"), "{change}: {record}");
    }
}

#[test]
fn the_same_commands_again_are_not() {
    for again in [
        "redo",
        "step --to battles",
        "deadline orders +2d; player Ada --faction Red; step; step",
        "undo; undo; order Blue 1 fortify; order Red 1 move D1; step --to battles",
        "step --to battles; undo; redo",
    ] {
        for seal in ["", "seal --as Red; "] {
            let script = format!("{seal}order Red 1 move D1; order Blue 1 fortify; step --to battles; undo; {again}");
            assert_eq!(record_after(&at_the_river(), &script), "", "{script}");
        }
    }
    assert_eq!(record_after(&at_the_river(), "order Red 1 move D1; step --to orders; undo; step --to orders"), "");
}

#[test]
fn nor_is_an_undo_that_showed_nothing() {
    for script in [
        "order Red 1 move D1; step; undo; order Red 1 hold",
        "order Red 1 move C2; step --to battles; undo; order Red 1 hold",
        "order Red 1 move D1; roll terrain/red-1 6; step --to battles; undo; order Red 1 hold",
    ] {
        assert_eq!(record_after(&at_the_river(), script), "", "{script}");
    }
}

#[test]
fn a_change_after_sealed_orders_were_seen_is_on_record() {
    let record = record_after(
        &at_the_river(),
        "seal --as Red; order Blue 1 move D1; step --to battles; undo; order Red 1 fortify",
    );
    assert!(record.contains("changed after sealed orders had been seen"), "{record}");
}

#[test]
fn so_is_one_after_a_step_that_stopped_at_a_question() {
    for (before, seen) in [("order Red 2 move D1", "dice"), ("seal --as Red", "sealed orders")] {
        let club = Club::with_campaign(
            "alliances = [['Red', 'Green']]
            faction = [
              { name = 'Red', hq = 'A1', banners = ['C3', 'C1'] },
              { name = 'Blue', hq = 'E5', banners = ['D3'] },
              { name = 'Green', hq = 'A5', banners = ['B3'] },
            ]",
        );
        record_after(&club, &format!("{before}; order Blue 1 move C3; step --to battles"));
        assert_ne!(club.position()["questions"], json!({}));
        let record = record_after(&club, "undo; order Red 1 fortify");
        assert!(record.contains(&format!("changed after {seen} had been seen")), "{record}");
    }
}

#[test]
fn so_is_a_result_after_its_roll_was_seen() {
    let battle = "order Blue 1 move C3; step --to battles; settle C3 --roll; undo";
    assert!(
        record_after(&Club::with_skirmish(), &format!("{battle}; result C3 --draw")).contains("dice had been seen")
    );
    assert_eq!(record_after(&Club::with_skirmish(), &format!("{battle}; settle C3 --roll")), "");
}

#[test]
fn a_preview_tells_no_die_that_is_not_rolled() {
    let previews = |orders: &str, correction: &str| {
        let under = |seed: u32| {
            let club = Club::with_skirmish();
            club.write("setup.toml", club.read("setup.toml").replace("seed = 1", &format!("seed = {seed}")));
            std::fs::remove_file(club.path(SAVE)).unwrap();
            club.ok(&format!("new {SAVE} --setup setup.toml"));
            record_after(&club, orders);
            (
                club.does(&format!("correct --turn 1 {correction}")),
                club.does(&format!("correct --turn 1 {correction} --apply")),
            )
        };
        let (previews, accounts): (Vec<_>, Vec<_>) = (1..7).map(under).unzip();
        assert!(previews.iter().all(|preview| *preview == previews[0]), "{previews:#?}");
        let told = |account: &String| account.split("Corrected").next().unwrap().to_owned();
        assert!(accounts.iter().any(|account| told(account) != told(&accounts[0])), "{accounts:#?}");
    };
    previews("order Blue 1 move C3; step --to battles", "settle C3 roll");
    previews("step --to battles", "Blue 1 move D4");
}

#[test]
fn the_shell_undoes_a_generals_order_only_by_force_and_the_general_is_told() {
    let club = at_the_river();
    ask(&club, "blue", "order 1 fortify", "");
    ask(&club, "blue", "order 1 move D1", "");
    assert!(club.refused(&format!("undo {SAVE}")).contains("Blue gave"));
    assert!(club.does("undo --force").contains("which Blue gave"));
    assert_eq!(
        (&club.position()["orders"]["blue-1"], &club.position()["awaited"]),
        (&json!("fortify"), &json!(["red", "blue"]))
    );
    for asked in ["show", "report"] {
        assert!(ask(&club, "blue", asked, "").out.contains("move D1` was taken back"), "{asked}");
        assert!(!ask(&club, "red", asked, "").out.contains("taken back"), "{asked}");
    }
    let mut desk = Desk::at(club, PLAIN);
    desk.take_seat("blue");
    desk.sees("", "was taken back");
    let club = desk.club;

    club.does("redo");
    assert_eq!((&club.position()["lost"], &club.position()["awaited"]), (&json!([]), &json!(["red"])));
    club.does("undo --force");
    ask(&club, "blue", "order 1 fortify", "");
    assert_eq!((&club.position()["lost"], &club.position()["awaited"]), (&json!([]), &json!(["red"])));
}

#[test]
fn an_order_that_is_lost_in_any_way_is_awaited_again() {
    for (loss, why) in [
        ("restore --turn 2", "put back to a backup"),
        ("correct --turn 1 Blue 1 move E2 --apply", "corrected the campaign"),
        ("overrule place Blue 1 E2 --reason misplaced", "a ruling"),
    ] {
        let club = at_the_river();
        club.does("step --to orders");
        club.does("seal --as Red");
        let blue = invite(&club, "blue");
        ask(&club, &blue, "order 1 move D1", "");
        ask(&club, &blue, "ready", "");
        let said = club.does(loss);
        assert!(said.contains("Orders of Blue are lost") && !said.contains("move D1"), "{said}");
        assert_eq!(
            (&club.position()["awaited"], &club.position()["club"]["sealed"]),
            (&json!(["red", "blue"]), &json!(true)),
            "{loss}"
        );
        for asked in ["show", "report"] {
            let told = ask(&club, &blue, asked, "").out.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(told.contains("move D1") && told.contains(why), "{loss}: {told}");
        }
        ask(&club, &blue, "order 1 hold", "");
        // The correction's land brings a second banner.
        ask(&club, &blue, "order 2 hold", "");
        assert_eq!(club.position()["awaited"], json!(["red"]), "{loss}");
    }
}

#[test]
fn a_sealed_order_that_the_secrets_refuse_is_told_to_its_general_alone() {
    let club = in_greyhawk("");
    record_after(&club, "step --to movement; seal --as Blue");
    let red = invite(&club, "red");
    ask(&club, &red, "order invade 2 3 800", "");
    assert!(!club.does("order Red move 2 1 900 --dry-run").contains("200"));
    assert!(club.does("order Red move 2 1 900").contains("Red is awaited"));
    assert_eq!(club.position()["awaited"], json!(["red", "blue"]));
    assert!(ask(&club, &red, "report", "").out.contains("refused"));
    assert!(ask(&club, &red, "show --json", "").out.contains(r#""red": "invade 2 3 800""#));
    ask(&club, &red, "ready", "");
    assert_eq!(club.position()["awaited"], json!(["blue"]));
}

#[test]
fn one_message_under_the_seal_is_checked_against_itself() {
    let club = in_greyhawk("");
    record_after(&club, "step --to movement; seal --as Blue");
    club.write("message.txt", "invade 2 3 800\nmove 2 1 100\nmove 2 1 900\n");
    assert_eq!(club.run(&format!("order {SAVE} --faction Red --file message.txt")).status, 4);
    assert_eq!(club.position()["awaited"], json!(["blue"]));
}

#[test]
fn under_the_seal_a_card_is_traded_in_its_holders_seat() {
    let club = in_greyhawk("cards = ['Stolen March']");
    club.does("seal");
    let [guess, wrong] = ["'Stolen March'", "x"].map(|card| club.refused(&format!("do {SAVE} trade Red Blue {card}")));
    assert!(guess == wrong && !guess.contains("Stolen"), "{guess}");
    let mut desk = Desk::at(club, PLAIN);
    for (seat, cards) in [("blue", 0), ("red", 1)] {
        desk.take_seat(seat);
        desk.press(":trade Red Blue Stolen March\n");
        assert_eq!(desk.club.position()["factions"]["blue"]["card_count"], cards);
    }
    assert!(!desk.club.does("log --commands").contains("Stolen"));
}

#[test]
fn the_report_tells_of_the_seal_and_of_a_look_through_anothers_seat() {
    let club = at_the_river();
    club.does("seal --as Red");
    assert!(club.does("report").contains("the organizer sees only those of Red"));
    ask(&club, "red", "show", "");
    ask(&club, "blue", "report --public", "");
    ask(&club, &invite(&club, "blue"), "show", "");
    assert!(!club.does("report").contains("opened the seat"));
    ask(&club, "blue", "show", "");
    ask(&club, "blue", "report", "");
    assert_eq!(club.does("report").matches("opened the seat of Blue").count(), 1);
}
