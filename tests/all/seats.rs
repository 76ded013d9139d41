//! What a seat can do and what it cannot, and the organizer's seal.

use crate::{
    desk::{Desk, PLAIN},
    support::{Club, ORGANIZER, Ran, SAVE},
};
use serde_json::json;
use wartable::{
    club::{read_command, read_command_as},
    form::{Actor, Command, Issued, Moment, Refusal, Word},
    save::SaveFile,
};

const KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f laptop";

/// Outside the allow-list, or reaching for a file, a shell or another's view.
pub const FORBIDDEN: [&str; 14] = [
    "step",
    "undo",
    "roll terrain/red-1 6",
    "overrule owner C3 red",
    "log",
    "sh",
    "show; touch touched",
    "show $(touch touched)",
    "show campaign.toml",
    "order --file campaign.toml",
    "order --faction blue 1 hold",
    "order blue 1 hold",
    "report --for blue",
    "report --out touched",
];

/// As sshd runs a forced command.
pub fn ask(club: &Club, seat: &str, asked: &str, input: &str) -> Ran {
    club.call_with(&[("SSH_ORIGINAL_COMMAND", asked)], &shlex::split(&format!("seat {SAVE} {seat}")).unwrap(), input)
}

pub fn invite(club: &Club, faction: &str) -> String {
    club.write("key.pub", format!("{KEY}\r\n"));
    let line = club.does(&format!("invite {faction} --key key.pub"));
    assert!(line.ends_with(&format!("\",restrict,pty {KEY}\n")), "{line}");
    format!("{faction} --id {}", line.split("--id ").nth(1).unwrap().split('"').next().unwrap())
}

#[test]
fn a_seat_orders_its_own_and_sees_no_others() {
    let club = Club::with_skirmish();
    assert_eq!(ask(&club, "red", "order", "Hi!\n1 dig in\n").status, 0);
    assert_eq!(ask(&club, "blue", "order 1 move C3", "").status, 0);
    assert_eq!(ask(&club, "blue", "ready", "").status, 0);
    let orders = |seat| {
        serde_json::from_str::<serde_json::Value>(&ask(&club, seat, "show --json", "").out).unwrap()["orders"].clone()
    };
    assert_eq!((orders("red"), orders("spectator")), (json!({ "red-1": "fortify" }), json!({})));
    assert!(!ask(&club, "red", "report", "").out.contains("move C3"));

    let before = club.read(SAVE);
    for (seat, asked) in FORBIDDEN
        .map(|asked| ("red", asked))
        .into_iter()
        .chain([("spectator", "order red 1 hold"), ("spectator", "ready")])
    {
        let ran = ask(&club, seat, asked, "");
        assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{asked}");
    }
    assert!(club.read(SAVE) == before && !club.path("touched").exists());
}

#[test]
fn the_engine_refuses_a_general_what_is_the_organizers() {
    let club = Club::with_skirmish();
    let mut campaign = SaveFile::open(&club.path(SAVE)).unwrap().campaign().clone();
    let red = Actor::Faction(campaign.game().names().find_faction("red").unwrap());
    for words in [
        "step",
        "end",
        "blue 1 hold",
        "roll terrain/red-1 6",
        "deadline orders +1d",
        "ready blue",
        "away blue bot",
        "seal",
        "player red Bo",
    ] {
        let command: Command = read_command(campaign.game(), &Word::split(words)).unwrap();
        for by in [red, Actor::Spectator] {
            assert_eq!(
                campaign.batch(Issued { by, at: Moment::EPOCH }).apply(&command),
                Err(Refusal::Forbidden),
                "{words}"
            );
        }
    }
    // Not even the reason why another's order is illegal.
    assert_eq!(read_command_as(campaign.game(), red, &Word::split("blue 1 move A1")), Err(Refusal::Forbidden));
    assert_eq!(campaign.undo(Issued { by: red, ..ORGANIZER }), Err(Refusal::Forbidden));
    assert_eq!(campaign.redo(Issued { by: red, ..ORGANIZER }), Err(Refusal::Forbidden));
}

#[test]
fn a_revoked_seat_stays_shut_whatever_is_undone() {
    let club = Club::with_skirmish();
    let seat = invite(&club, "red");
    assert_eq!(invite(&club, "red"), seat);
    assert_eq!(ask(&club, &seat, "order 1 hold", "").status, 0);
    assert_eq!(ask(&club, &seat.replace("red", "blue"), "show", "").status, 1);
    club.does("revoke red");
    club.does("undo --force");
    assert!(ask(&club, &seat, "show", "").err.contains("revoked"));
    let again = invite(&club, "red");
    assert_eq!((ask(&club, &seat, "show", "").status, ask(&club, &again, "show", "").status), (1, 0));
    club.does("player Bo --faction red --takes-over");
    assert_eq!(ask(&club, &again, "show", "").status, 1);
    assert!(club.does("report").contains("revoked"));
}

#[test]
fn an_invitation_takes_one_bare_public_key() {
    let club = Club::with_skirmish();
    let (two, options) = (format!("{KEY}\n{KEY}"), format!("command=\"sh\" {KEY}"));
    for (key, cause) in [
        (&*two, "exactly one"),
        (&options, "not a whole"),
        (&KEY[..60], "not a whole"),
        ("-----BEGIN OPENSSH PRIVATE KEY-----", "private"),
    ] {
        club.write("key.pub", key);
        assert!(club.refused(&format!("invite {SAVE} red --key key.pub")).contains(cause), "{key}");
    }
}

#[test]
fn a_seat_is_told_nothing_of_a_damaged_save() {
    let club = Club::with_skirmish();
    club.write(SAVE, club.read(SAVE).replace("secret = \"", "secret = \"x"));
    assert_eq!(ask(&club, "red", "show", "").err, "error: the campaign's save is damaged; tell the organizer\n");
}

#[test]
fn a_seat_cannot_fill_the_save() {
    let club = Club::with_skirmish();
    let mut campaign = SaveFile::open(&club.path(SAVE)).unwrap().campaign().clone();
    let by = Actor::Faction(campaign.game().names().find_faction("red").unwrap());
    let orders =
        ["red 1 hold", "red 1 fortify"].map(|words| read_command(campaign.game(), &Word::split(words)).unwrap());
    let taken =
        orders.iter().cycle().take_while(|order| campaign.batch(Issued { by, at: Moment::EPOCH }).apply(order).is_ok());
    assert_eq!(taken.take(1000).count(), 203);
}

#[test]
fn alliances_and_results_wait_for_the_other_side() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.take_seat("red");
    desk.sees(":ally blue\n", "Red proposes `ally red blue`");
    desk.sees(":confirm 1\n", "Only the organizer can");
    assert_eq!(desk.club.position()["factions"]["red"]["allies"], json!([]));
    desk.take_seat("blue");
    desk.sees("", "Y confirms");
    desk.sees("X\n", "Blue declines");

    desk.sees("mc3\n", "B1 is ordered");
    desk.club.does("step --to battles");
    desk.take_seat("blue");
    desk.sees("w↓\n", "Blue proposes `result C3 winner");
    assert_eq!(desk.club.run(&format!("step {SAVE}")).status, 3);
    desk.take_seat("red");
    desk.sees("Y\n", "Red confirms");
    desk.club.does("step");
    assert_eq!(desk.club.position()["club"]["proposals"], json!([]));
}

#[test]
fn a_seats_dashboard_has_no_way_to_the_organizers_powers() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.club.does("order red 1 raze and hold");
    desk.take_seat("blue");
    let before = desk.club.read(SAVE);
    desk.sees("uUtOE", "R1 (secret)");
    for line in [":undo\n", "~:step\n", "~:end\n", "~:r1 hold\n", "~:overrule owner C3 blue\n"] {
        desk.sees(line, "Only the organizer can");
    }
    desk.sees("~Rf", "c copy");
    assert!(!desk.screen().contains("file's name") && desk.club.read(SAVE) == before);
    desk.sees("~n", "Blue is ready.");

    desk.club.write("key.pub", KEY);
    desk.club.does("invite blue --key key.pub");
    desk.club.does("revoke blue");
    assert_eq!(desk.app.tick().break_value(), Some(Some(Refusal::Revoked)));
}

#[test]
fn a_seal_shows_who_has_handed_in_and_every_way_round_it_is_on_record() {
    let club = Club::with_skirmish();
    club.does("seal --as red");
    club.does("order red 1 fortify");
    ask(&club, "blue", "order 1 raze and hold", "");
    for line in [
        "show",
        "show --json",
        "show --phase orders",
        "log",
        "log --commands",
        "forecast",
        "undo --force",
        "redo",
        "order blue 1 hold",
        "undo",
    ] {
        assert!(!club.does(line).contains("raze and hold"), "{line}");
    }
    assert_eq!(club.position()["orders"], json!({ "red-1": "fortify" }));
    for task in ["report", "forecast", "map draw"] {
        let out = if task == "forecast" { "" } else { "--out out.svg" };
        assert!(club.refused(&format!("{task} {SAVE} --for blue {out}")).contains("sealed"), "{task}");
    }

    club.does("step");
    club.does("undo");
    assert!(!club.does("report").contains("unsealed"));
    club.does("step --to battles");
    assert_eq!(club.position()["orders"]["blue-1"], "raze and hold");
    club.does("undo");
    club.does("unseal");
    club.does("undo");
    assert_eq!(club.does("report").matches("unsealed early").count(), 2);
}

#[test]
fn an_overruling_that_is_undone_stays_on_record_as_undone() {
    let club = Club::with_skirmish();
    club.does("overrule owner A2 blue --reason misread");
    club.does("undo");
    let report = club.does("report");
    assert!(report.contains("(reason: misread)") && report.contains("ruling was undone"), "{report}");
}

#[test]
fn a_game_that_nobody_announced_waits_for_the_other_side() {
    let club = Club::at_free_games();
    let says = |seat: &str, asked: &str| ask(&club, seat, asked, "");
    let games = || club.position()["battles"].as_object().unwrap().len();
    let proposals = || club.position()["club"]["proposals"].as_array().unwrap().len();
    assert!(says("Cat", "order Ann beat Bob").err.contains("only its own games"));

    // The two reports differ in their grade, and confirming one leaves nothing to confirm twice.
    assert_eq!(says("Ann", "order I beat Bob, solid win").status, 0);
    assert_eq!(says("Bob", "order Ann beat me").status, 0);
    assert_eq!((games(), proposals()), (0, 2));
    assert_eq!(says("Ann", "confirm 1").status, 1);
    assert_eq!(says("Bob", "confirm 1").status, 0);
    assert_eq!((games(), proposals()), (1, 0));
    assert!(says("Bob", "order I lost to Ann").err.contains("have a result in this turn already"));

    says("Cat", "order I drew with Bob");
    says("Bob", "order drew with Cat");
    assert_eq!((games(), proposals()), (2, 0));

    club.does("do Ann challenge Cat");
    says("Cat", "order I beat Ann");
    club.does("result 3 --winner Ann");
    assert_eq!((games(), proposals()), (3, 0));

    says("Cat", "order I beat Bob, second game");
    let number = club.position()["club"]["proposals"][0]["number"].clone();
    for command in ["step", "end"] {
        assert!(club.refused(&format!("do {SAVE} {command}")).contains(&format!("`beat cat bob`; `confirm {number}`")));
    }
    // The game is announced after its result was proposed, and is still one game.
    club.does("do Bob challenge Cat");
    club.does("result 4 --winner Cat");
    assert_eq!((games(), proposals()), (4, 0));

    club.does("step");
    assert_eq!(says("Bob", "order Ann claims 12").status, 1);
    assert_eq!(says("Ann", "order claim 12 and build a city there").status, 0);
    assert_eq!(club.position()["sections"]["12"], json!({ "owner": "ann", "building": "city", "worth": 2 }));

    // The result that Bob confirmed is replaced, and not doubled.
    club.does("correct --turn 2 Bob beat Ann --defaults --apply");
    assert_eq!((games(), &club.position()["battles"]["1"]["winner"]), (4, &json!("bob")));
}

#[test]
fn a_general_is_i_and_me_on_the_command_line() {
    let club = Club::at_free_games();
    let file = SaveFile::open(&club.path(SAVE)).unwrap();
    let game = file.campaign().game();
    let ann = Actor::Faction(game.names().find_faction("Ann").unwrap());
    for (typed, meant) in
        [("I beat Bob", "beat Ann Bob"), ("beat Bob", "beat Ann Bob"), ("Bob beat me", "beat Bob Ann")]
    {
        let meant = read_command(game, &Word::split(meant)).unwrap();
        assert_eq!(read_command_as(game, ann, &Word::split(typed)).unwrap(), meant);
    }
}
