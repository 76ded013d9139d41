//! Deadlines, late games, players and absences.

use crate::support::{Club, SAVE};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use serde_json::json;
use wartable::{club::Calendar, form::Moment};

/// Wednesday 13 January 2027, 18:30 in Berlin.
fn now() -> Moment {
    Moment { at: "2027-01-13T17:30:00Z".parse().unwrap(), ..Moment::EPOCH }
}

fn berlin() -> Calendar {
    wartable::club::Club { zone: Some("Europe/Berlin".into()), ..Default::default() }.calendar()
}

/// Red and Blue meet in C3, and Green and Gold in A3.
fn two_battles() -> Club {
    let club = Club::with_campaign(
        "faction = [
          { name = 'Red', hq = 'A1', sections = ['C3', 'C2'], banners = ['C3'] },
          { name = 'Blue', hq = 'E5', sections = ['D3'], banners = ['D3'] },
          { name = 'Green', hq = 'A5', sections = ['A3', 'A2'], banners = ['A3'] },
          { name = 'Gold', hq = 'E1', sections = ['A4'], banners = ['A4'] },
        ]",
    );
    for line in ["order Blue 1 move C3", "order Gold 1 move A3", "step --to battles --defaults"] {
        club.does(line);
    }
    club
}

#[test]
fn dates_are_read_as_people_type_them() {
    for (typed, meant) in [
        ("fri 20:00", "Fri 15 Jan 2027 20:00 CET"),
        ("Friday at 8 pm", "Fri 15 Jan 2027 20:00 CET"),
        ("8.30pm fri", "Fri 15 Jan 2027 20:30 CET"),
        ("wed 19:00", "Wed 13 Jan 2027 19:00 CET"),
        ("wed 18:00", "Wed 20 Jan 2027 18:00 CET"),
        ("2027-01-15", "Fri 15 Jan 2027 23:59 CET"),
        ("2027-07-01T09:00", "Thu 1 Jul 2027 09:00 CEST"),
        ("+7d", "Wed 20 Jan 2027 23:59 CET"),
        ("+2w noon", "Wed 27 Jan 2027 12:00 CET"),
        ("+36h", "Fri 15 Jan 2027 06:30 CET"),
        ("in 3 days", "Sat 16 Jan 2027 23:59 CET"),
        ("in a week", "Wed 20 Jan 2027 23:59 CET"),
        ("tomorrow midnight", "Thu 14 Jan 2027 23:59 CET"),
        ("9:00", "Thu 14 Jan 2027 09:00 CET"),
        ("Sat, the 6th of Feb", "Sat 6 Feb 2027 23:59 CET"),
        ("March 3, 2028", "Fri 3 Mar 2028 23:59 CET"),
        ("30 dec", "Wed 30 Dec 2026 23:59 CET"),
        ("15/1", "Fri 15 Jan 2027 23:59 CET"),
        ("1/15/2027", "Fri 15 Jan 2027 23:59 CET"),
        ("20.2.2027 12pm", "Sat 20 Feb 2027 12:00 CET"),
    ] {
        assert_eq!(berlin().read(typed, now()).map(|at| berlin().written(at)).as_deref(), Ok(meant), "{typed}");
    }
}

#[test]
fn a_date_that_could_mean_two_things_is_refused_with_both() {
    for (typed, cause) in [
        ("1/2/2027", "1 feb or 2 jan"),
        ("next fri", "2027-01-15 or 2027-01-22"),
        ("thu 15 jan", "is a Friday"),
        ("fri 12am", "either end"),
        ("20h", "20:00 or 20 hours"),
        ("2027-03-28 02:30", "clocks change"),
        ("2027-10-31 02:30", "clocks change"),
        ("fri 8", "no date"),
        ("31 feb", "no date"),
        ("+5m", "no date"),
        ("+99999d", "no date"),
        ("fri sat", "no date"),
        ("", "no date"),
    ] {
        let fault = berlin().read(typed, now()).unwrap_err();
        assert!(fault.contains(cause), "{typed}: {fault}");
    }
}

fn scramble_dates(rounds: usize) {
    let parts: Vec<&str> = "+|-|/|.|:| | | |t|0|1|2|12|13|24|29|31|99|2027|9999|32767|65536|am|pm|h|d|w|th|fri|feb|next|noon|today|a|months|é|北".split('|').collect();
    let (mut rng, calendar, mut read) = (ChaCha8Rng::seed_from_u64(1), berlin(), 0);
    for _ in 0..rounds {
        let typed: String = (0..rng.next_u32() % 9).map(|_| parts[rng.next_u32() as usize % parts.len()]).collect();
        if let Ok(at) = calendar.read(&typed, now()) {
            let written = calendar.written(at);
            assert_eq!(calendar.read(written.rsplit_once(' ').unwrap().0, now()), Ok(at), "{typed}");
            read += 1;
        }
    }
    assert!(read > 0);
}

#[test]
fn whatever_is_read_as_a_date_reads_back_from_its_print() {
    scramble_dates(20_000);
}

#[test]
#[ignore = "takes minutes"]
fn fuzz_the_dates() {
    scramble_dates(20_000_000);
}

#[test]
fn a_deadline_resolves_nothing_and_lapses_with_its_orders() {
    let club = Club::with_skirmish();
    assert!(
        club.does("deadline --zone london orders 2020-07-03 20:00").contains("Fri 3 Jul 2020 20:00 BST, which is past")
    );
    club.does("deadline games +7d");
    assert_eq!(club.position()["club"]["deadlines"]["orders"], "2020-07-03T19:00:00Z");
    assert!(club.does("remind --for blue").to_lowercase().contains("overdue"));
    assert_eq!(club.position()["phase"], "orders");
    club.does("step");
    assert_eq!(club.position()["club"]["deadlines"].as_object().unwrap().keys().collect::<Vec<_>>(), ["games"]);
    assert!(club.refused(&format!("deadline {SAVE} --zone Europe/Londn")).contains("Europe/London?"));
}

#[test]
fn only_overdue_games_are_settled_together_and_one_undo_takes_it_back() {
    let club = two_battles();
    assert!(club.refused(&format!("settle {SAVE} overdue --draw")).contains("overdue"));
    club.does("deadline games 2020-01-01");
    club.does("battle A3 --date +3d --players 'Cy and Di' --note 'table 2'");
    assert!(club.does("battle A3").contains("Cy and Di"));
    let before = club.position();
    let told = club.does("settle overdue --roll");
    assert!(told.contains("house rule, battle C3") && told.contains("on 1-50") && told.contains("on 51-100"), "{told}");
    assert_eq!(club.run(&format!("step {SAVE}")).status, 3);
    club.does("undo");
    assert_eq!(club.position(), before);
    assert_eq!(club.does("settle overdue --roll"), told);
    assert!(club.does("settle all --forfeit Green").contains("forfeit"));
    club.does("step --to end --defaults");
    assert_eq!(club.position()["sections"]["A3"]["owner"], "gold");
}

#[test]
fn a_postponed_game_keeps_its_age_and_its_note() {
    let club = two_battles();
    club.does("battle C3 --note 'needs a big table'");
    club.does("settle all --postpone");
    club.does("step --to battles");
    let fixture = &club.position()["club"]["fixtures"]["C3"];
    assert_eq!((&fixture["since_turn"], &fixture["note"]), (&json!(1), &json!("needs a big table")));
}

#[test]
fn every_rule_sets_games_can_be_rolled_for() {
    for rules in wartable::rules::ALL {
        let club = Club::new();
        club.write(SAVE, rules.info.demo);
        for faction in club.position()["factions"].as_object().unwrap().keys() {
            club.does(&format!("absent {faction} --bot"));
        }
        let settled = (0..40).any(|_| {
            club.run(&format!("step {SAVE} --defaults"));
            // Where players meet whom they like, no step sets a game.
            if rules.info.id == "conquest" {
                let factions = club.position()["factions"].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
                club.run(&format!("do {SAVE} {} challenge {}", factions[0], factions[1]));
            }
            club.run(&format!("settle {SAVE} all --roll")).out.contains("house rule")
        });
        assert!(settled, "{}", rules.info.id);
        assert_eq!(club.run(&format!("step {SAVE} --defaults")).status, 0, "{}", rules.info.id);
    }
}

#[test]
fn players_share_hand_over_and_leave() {
    let club = Club::with_skirmish();
    club.does("player 'Ann Lee' --faction red --contact 'ann@example.org'");
    club.does("player Bo --faction red");
    assert!(club.does("remind --for 'ann lee'").contains("Ann Lee and Bo"));
    assert!(club.does("player").contains("ann@example.org") && !club.does("remind").contains("example.org"));
    club.does("player Cy --faction red --takes-over");
    assert_eq!(club.position()["club"]["players"], json!([{ "name": "Cy", "faction": "red", "contact": null }]));
    club.does("player cy --remove");
    assert_eq!(club.position()["club"]["players"], json!([]));
    assert!(club.refused(&format!("player {SAVE} Bo --faction red --contact 'a\x1b[2J'")).contains("control"));
}

#[test]
fn standing_orders_and_bots_stand_in_and_are_marked() {
    let club = Club::with_skirmish();
    assert!(club.refused(&format!("absent {SAVE} red --orders '1 dance'")).contains("dance"));
    club.does("absent red --orders fortify");
    club.does("absent blue --bot");
    assert_eq!(club.position()["awaited"], json!([]));
    assert!(club.does("step").contains("A bot decides for Blue"));
    let position = club.position();
    assert_eq!(position["orders"]["red-1"], "fortify");
    assert_eq!(position["club"]["covered"], json!({ "blue-1": "bot", "red-1": "orders" }));
    assert!(club.does("show").contains("(bot)"));

    club.does("undo");
    club.does("order red 1 hold");
    club.does("absent blue --back");
    club.does("step");
    assert_eq!(club.position()["orders"], json!({ "red-1": "hold" }));
}

#[test]
fn an_absent_factions_questions_answer_themselves() {
    let club = Club::with_skirmish();
    for line in
        ["absent red", "order blue 1 move C3", "step --to battles", "result C3 --winner blue", "step --to orders"]
    {
        club.does(line);
    }
    assert_eq!(club.position()["turn"], 2);
}

#[test]
fn a_step_that_is_sent_twice_resolves_one_phase() {
    let club = Club::with_skirmish();
    club.does("step --turn 1 --phase orders");
    assert!(club.refused(&format!("step {SAVE} --turn 1 --phase orders")).contains("phase execute"));
    assert!(club.refused(&format!("step {SAVE} --turn 2")).contains("turn 1"));
    assert!(club.does("show --phase orders").contains("Orders"));
    assert_eq!(club.position()["phase"], "execute");
}

#[test]
fn a_zone_means_what_people_mean_by_it() {
    for (typed, noon_in_july) in [
        ("GMT+1", "11:00"),
        ("UTC+1", "11:00"),
        ("utc -5", "17:00"),
        ("GMT-1", "13:00"),
        ("UTC+05:30", "06:30"),
        ("+0200", "10:00"),
        ("GMT+0", "12:00"),
        ("EST", "16:00"),
        ("BST", "11:00"),
        ("CET", "10:00"),
        ("Pacific", "19:00"),
        ("Pacific Standard Time", "19:00"),
        ("new york", "16:00"),
        ("america/los angeles", "19:00"),
    ] {
        let zone = Some(wartable::club::zone_named(typed).unwrap());
        let at =
            wartable::club::Club { zone, ..Default::default() }.calendar().read("2027-07-15 12:00", now()).unwrap();
        assert_eq!(at.to_string(), format!("2027-07-15T{noon_in_july}:00Z"), "{typed}");
    }
    for (typed, cause) in
        [("IST", "which one"), ("MST", "Phoenix"), ("GMT+15", "no time zone"), ("GMT 1", "no time zone")]
    {
        assert!(wartable::club::zone_named(typed).unwrap_err().contains(cause), "{typed}");
    }
}

#[test]
fn hours_from_now_are_whole_hours_across_a_change_of_clocks() {
    for (from, typed, then) in [
        ("2027-03-27T11:00:20Z", "+48h", "2027-03-29T11:00:00Z"),
        ("2027-10-30T11:00:00Z", "in 48 hours", "2027-11-01T11:00:00Z"),
        ("2027-10-30T00:30:00Z", "+24h", "2027-10-31T00:30:00Z"),
    ] {
        let now = Moment { at: from.parse().unwrap(), ..Moment::EPOCH };
        assert_eq!(berlin().read(typed, now).unwrap().to_string(), then);
    }
}

#[test]
fn a_system_zone_without_a_name_is_not_taken_for_utc() {
    let club = two_battles();
    let run =
        |line: &str| club.call_with(&[("TZ", "XYZ-3")], &line.split(' ').map(String::from).collect::<Vec<_>>(), "");
    let dated = [format!("deadline {SAVE} games +7d"), format!("battle {SAVE} C3 --date +7d")];
    for line in &dated {
        let ran = run(line);
        assert!(ran.status != 0 && ran.err.contains("--zone"), "{line}: {}", ran.err);
    }
    let undated = [format!("battle {SAVE} C3 --note soon"), format!("deadline {SAVE} --zone UTC+3")];
    for line in undated.iter().chain(&dated) {
        assert_eq!(run(line).status, 0, "{line}");
    }
}
