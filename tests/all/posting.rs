//! `post`, its calendar, and the webhook, which only ever meets a mock.

mod mock;

use crate::{
    desk::{Desk, PLAIN},
    support::{Club, Ran, SAVE},
};
use itertools::Itertools;
use mock::{KEPT, Mock, TOKEN};
use serde_json::json;
use std::os::unix::fs::PermissionsExt;
use wartable::tui::Key;

const SEND: &str = "post campaign.toml --out post --yes";

fn files(club: &Club, folder: &str) -> String {
    let names = club.path(folder).read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| !name.starts_with('.')).sorted().join(" ")
}

fn mode(club: &Club, name: &str) -> u32 {
    club.path(name).metadata().unwrap().permissions().mode() & 0o777
}

fn set(club: &Club, address: &str) -> Ran {
    club.call(&["webhook", SAVE, "--set"].map(String::from), &format!("{address}\r\n"))
}

fn hooked() -> (Club, Mock) {
    let club = Club::with_skirmish();
    let mock = Mock::start();
    assert_eq!(set(&club, &mock.address).status, 0);
    (club, mock)
}

fn fight(club: &Club) {
    club.does("order Blue 1 move C3");
    club.does("step --to battles --defaults");
}

#[test]
fn a_post_replaces_the_last_and_leaves_other_files_alone() {
    let club = Club::with_skirmish();
    fight(&club);
    club.does("deadline games +7d --zone UTC");
    club.does("post --out post --format markdown");
    assert_eq!(files(&club, "post"), "dates.ics map.png orders.html report.md sheets.md");
    assert!(club.read("post/sheets.md").contains("| R1 Red | B1 Blue |"));
    club.write("post/notes.txt", "mine");
    club.does("result C3 --winner Red");
    club.does("step --to orders --defaults");
    club.does("post --out post");
    assert_eq!(files(&club, "post"), "map.png notes.txt orders.html report.txt");
    assert_eq!(club.read("post/report.txt").trim_end(), club.does("report --last").trim_end());
    club.write("post/report.md", "mine");
    assert!(club.refused("post campaign.toml --out post --format md").contains("is not from a post"));
    assert_eq!(club.read("post/report.md"), "mine");
}

#[test]
fn briefings_are_private_and_apart_and_no_secret_changes_the_post() {
    let club = Club::with_skirmish();
    club.does("order Red 1 hold");
    club.does("post --out before");
    club.does("order Red 1 move C2");
    club.does("post --out post --briefings private");
    for name in files(&club, "post").split(' ') {
        let read = |folder| std::fs::read(club.path(folder).join(name)).unwrap();
        assert!(read("before") == read("post"), "{name}");
    }
    assert_eq!(files(&club, "private"), "blue-turn-1.html red-turn-1.html");
    assert_eq!([mode(&club, "private"), mode(&club, "private/red-turn-1.html")], [0o700, 0o600]);
    assert!(club.refused("post campaign.toml --out post --briefings x/../post/in").contains("outside"));
    club.does("seal --as Red");
    club.does("post --out post --briefings private");
    assert_eq!(files(&club, "private"), "red-turn-1.html");
}

#[test]
fn the_calendar_is_folded_and_escaped_and_keeps_its_ids() {
    let club = Club::with_skirmish();
    fight(&club);
    club.does("deadline games 2031-07-01 20:00 --zone Europe/London");
    let note = "é".repeat(60);
    let dates = |day: &str| {
        club.does(&format!("battle C3 --date '{day} 14:00' --note 'a, b; {note}'"));
        club.does("post --out post");
        club.read("post/dates.ics")
    };
    let first = dates("2031-01-05");
    assert!(first.split_inclusive('\n').all(|line| line.ends_with("\r\n") && line.len() <= 77));
    let unfolded = first.replace("\r\n ", "");
    assert!(unfolded.contains("SUMMARY:Test: a game of Red and Blue\r\n"), "{unfolded}");
    for part in ["DTSTART:20310701T190000Z", "DTSTART:20310105T140000Z", &format!("\\na\\, b\\; {note}\r\n")] {
        assert!(unfolded.contains(part), "{part} in {unfolded}");
    }
    let ids =
        |text: &str| text.lines().filter(|line| line.starts_with("UID:")).unique().map(String::from).collect_vec();
    assert_eq!(ids(&first).len(), 2);
    assert_eq!(ids(&first), ids(&dates("2031-01-06")));
}

/// Setting an address sends nothing.
#[test]
fn only_a_webhooks_address_is_kept_and_it_is_never_shown() {
    let (club, mock) = hooked();
    assert_eq!(mode(&club, ".campaign.toml.webhook"), 0o600);
    assert!(!club.read(SAVE).contains(TOKEN) && !club.does("webhook").contains(TOKEN));
    assert!(!club.refused(&format!("webhook {SAVE} --set {}", mock.address)).contains(TOKEN));
    for origin in ["http://discord.com", "https://discord.com.invalid", "https://discord.com@club.invalid", ""] {
        let ran = set(&club, &format!("{origin}/api/webhooks/42/{TOKEN}"));
        assert!(ran.status == 1 && !ran.err.contains(TOKEN), "{origin}");
    }
    assert_eq!(set(&club, &format!("https://discord.com/api/webhooks/42/{TOKEN}?thread_id=7")).status, 0);
    assert!(club.does("webhook --remove").contains("No webhook"));
}

#[test]
fn a_post_is_previewed_and_then_sent_once() {
    let (club, mock) = hooked();
    club.does("announce '@everyone <@123456789012345678>'");
    mock.answer(&[KEPT; 20]);
    assert!(club.does("post --out post").contains("Nothing was sent"));
    assert!(mock.taken().is_empty());
    club.ok(SEND);
    let requests = mock.taken();
    for request in &requests {
        assert!(request.head.starts_with(&format!("post /api/v10/webhooks/42/{TOKEN}?wait=true ")));
        assert!(request.head.contains("user-agent: discordbot ("));
        assert_eq!(request.payload()["allowed_mentions"], json!({ "parse": [], "users": [] }));
        assert!(request.payload()["content"].as_str().unwrap().encode_utf16().count() <= 2000);
    }
    for part in
        ["name=\"payload_json\"", "\"files[0]\"; filename=\"map.png\"", "\"files[1]\"; filename=\"orders.html\""]
    {
        assert!(requests.last().unwrap().body.contains(part), "{part}");
    }
    assert!(club.ok(SEND).contains("already") && mock.taken().is_empty());
    club.ok(&format!("{SEND} --again"));
    assert_eq!(mock.taken().len(), requests.len());
}

#[test]
fn a_second_try_sends_only_the_rest() {
    let (club, mock) = hooked();
    mock.answer(&[("429 Slow", r#"{"retry_after": 0.01}"#), KEPT, ("500 Oops", "")]);
    assert!(club.refused(SEND).contains("Sent 1 of"));
    let first = mock.taken();
    assert_eq!((first.len(), &first[0].body), (3, &first[1].body));
    mock.answer(&[KEPT; 10]);
    club.ok(SEND);
    let second = mock.taken();
    assert!(second[0].body == first[2].body && second.iter().all(|request| request.body != first[0].body));
}

#[test]
fn a_refusal_is_named_and_not_tried_again() {
    let (club, mock) = hooked();
    let moved = format!("307 Moved\r\nLocation: {}", mock.address);
    for (answer, cause) in [
        (("404 Not Found", mock.address.as_str()), "does not accept this webhook"),
        (("429 Slow", r#"{"retry_after": 600}"#), "600 seconds"),
        (("400 Bad", r#"{"code": 220001}"#), "--thread"),
        ((moved.as_str(), ""), "never followed"),
        (("200 OK", "<html>"), "did not confirm"),
    ] {
        mock.answer(&[answer]);
        let said = club.refused("remind campaign.toml --send");
        assert!(said.contains(cause) && !said.contains(TOKEN), "{said}");
        assert_eq!(mock.taken().len(), 1);
    }
}

#[test]
fn a_reminder_mentions_only_those_who_owe_and_is_not_sent_for_nothing() {
    let (club, mock) = hooked();
    mock.answer(&[KEPT; 10]);
    club.does("player Anna --faction Red --contact 111111111111111111");
    club.does("player Bo --faction Blue --contact 'bo@example.org, <@222222222222222222>'");
    club.does("order Red 1 hold");
    club.does("remind --send");
    let payload = mock.taken().last().unwrap().payload();
    assert_eq!(payload["content"], "Waiting for <@222222222222222222>");
    assert_eq!(payload["allowed_mentions"], json!({ "parse": [], "users": ["222222222222222222"] }));
    club.does("order Blue 1 hold");
    assert!(club.does("remind --send").contains("Nothing is due") && mock.taken().is_empty());
}

#[test]
fn the_dashboard_goes_on_while_discord_is_silent() {
    let (club, mock) = hooked();
    let mut desk = Desk::at(club, PLAIN);
    desk.key(Key::Ctrl('p'));
    desk.sees("", "For Discord");
    assert!(files(&desk.club, "campaign.post").contains("map.png") && mock.taken().is_empty());
    desk.sees("\n", "Sending to Discord");
    desk.key(Key::Ctrl('p'));
    desk.sees("", "still on its way");
    mock.answer(&[KEPT; 10]);
    while desk.app.tick().continue_value() != Some(true) {
        std::thread::yield_now();
    }
    desk.sees("", "messages to Discord.");
}

#[test]
fn no_seat_can_post() {
    let (club, mock) = hooked();
    let mut desk = Desk::at(club, PLAIN);
    desk.take_seat("red");
    desk.key(Key::Ctrl('p'));
    desk.press("\n~:post\n\n");
    assert!(!desk.club.path("campaign.post").exists() && mock.taken().is_empty());
}
