//! `verify` accepts every honest pair of reports, and nothing else.

use super::{apply, at_battle, demo, fresh, play_turn, public};
use crate::{
    random_bot::RandomBot,
    support::{Club, SAVE, sampled, tries},
};
use wartable::{
    dice::{Stream, sha256},
    document::Source,
    form::Command,
    history::Campaign,
    report::{self, Format},
    rules,
    text::decode,
};

pub fn faults(earlier: &str, later: &str) -> Vec<String> {
    report::verify(&Source::new("A", earlier), &Source::new("B", later)).faults
}

fn key(campaign: &Campaign, stream: Stream, turn: u32) -> String {
    campaign.game().secret().key(stream, turn).hex().into()
}

/// The ways in which a report comes back from a chat, a forum or a mail.
pub fn handled(report: &str) -> [String; 5] {
    let chat = report::discord_messages(report).join("\n**Troll King** (GM) - Today at 20:15; edited\n");
    [
        report.into(),
        chat,
        decode(report.replace('\n', "\r\n").into()),
        textwrap::indent(&textwrap::fill(report, 37), "> "),
        report.replace('\n', " "),
    ]
}

#[test]
fn consecutive_reports_verify_in_every_format_however_they_were_handled() {
    for &rules in rules::ALL {
        let (mut campaign, mut bot) = (fresh(rules, 5), RandomBot::new(5, 0));
        let all = |campaign: &Campaign, turn| Format::ALL.map(|format| public(campaign, turn, format));
        let mut earlier = all(&campaign, campaign.game().turn());
        let mut listed = 0;
        let turns = tries(5);
        for round in 0..=turns {
            let turn = campaign.game().turn();
            let in_play = public(&campaign, turn, Format::Text);
            assert!(!in_play.contains(&key(&campaign, Stream::Public, turn)));
            if round < turns {
                play_turn(&mut campaign, &mut bot)
            } else {
                apply(&mut campaign, &Command::End)
            }
            let later = all(&campaign, turn);
            assert!(!later[0].contains(&key(&campaign, Stream::Public, turn + 1)));
            assert_eq!(faults(&in_play, &later[0]), [""; 0], "{} {turn}", rules.info.id);
            for (earlier, later) in earlier.iter().zip(&later) {
                for (earlier, later) in handled(earlier).iter().zip(&handled(later)) {
                    assert_eq!(faults(earlier, later), [""; 0], "{} {turn}: {later}", rules.info.id);
                }
            }
            let statements = later[0][later[0].find("* wartable dice").unwrap()..].split("* ");
            listed += statements.filter(|each| each.starts_with('D')).flat_map(|each| each.matches('(')).count();
            earlier = later;
            if campaign.game().is_over() {
                break;
            }
        }
        let labels = |turn| {
            let rolls = campaign.entries(turn).unwrap().into_iter().flat_map(|entry| entry.rolls);
            let open = rolls.filter(|roll| roll["hidden"].is_null()).map(|roll| roll["label"].to_string());
            open.collect::<std::collections::BTreeSet<_>>().len()
        };
        assert_eq!(listed, (0..=campaign.game().turn()).map(labels).sum::<usize>(), "{}", rules.info.id);
    }
}

#[test]
fn a_roll_made_as_a_turn_opens_belongs_to_that_turn() {
    // Bots that stand in for everyone play a turn's goes in the step that ends the turn before.
    let mut campaign = demo(rules::find("vogen").unwrap());
    for faction in campaign.game().names().factions.clone().iter() {
        super::say(&mut campaign, &format!("away {} bot", faction.id));
    }
    let (mut bot, mut early_rolls) = (RandomBot::new(2, 0), 0);
    let mut earlier = public(&campaign, campaign.game().turn(), Format::Text);
    for _ in 0..5 {
        let turn = campaign.game().turn();
        let opened_with = campaign.game().position()["progress"]["used_dice"].as_object().cloned().unwrap_or_default();
        play_turn(&mut campaign, &mut bot);
        let later = public(&campaign, turn, Format::Text);
        assert_eq!(faults(&earlier, &later), [""; 0], "{later}");
        assert!(opened_with.keys().all(|label| later.contains(&format!(" {label}("))), "{later}");
        (earlier, early_rolls) = (later, early_rolls + opened_with.len());
    }
    assert!(early_rolls > 0);
}

#[test]
fn any_changed_digit_of_the_dice_lines_is_caught() {
    let campaign = demo(rules::ALL[0]);
    let turn = campaign.game().turn() - 1;
    let reports = [turn - 1, turn].map(|turn| public(&campaign, turn, Format::Text));
    for (which, report) in reports.iter().enumerate() {
        let start = report.find("* wartable dice").unwrap();
        for (at, digit) in sampled(report.char_indices().filter(|(at, c)| *at > start && c.is_ascii_digit())) {
            let mut pair = reports.clone();
            pair[which].replace_range(at..=at, if digit == '1' { "2" } else { "1" });
            assert!(!faults(&pair[0], &pair[1]).is_empty(), "{}", pair[which]);
        }
    }
}

/// With a check sum that fits, as an organizer who cheats would make it.
fn resummed(report: &str) -> String {
    let (head, dice) = report.split_at(report.find("* wartable dice").unwrap());
    let (dice, _) = dice.split_once("* end").unwrap();
    let spelt_out = |line: &str| match (line.split_once(" key "), line.split_once(": ")) {
        (Some((turn, key)), _) => vec![format!("{turn} hash {}", sha256(key)), line.into()],
        (_, Some((die, rolls))) if die.starts_with('D') => {
            let roll = |roll: &str| roll.replace(',', ", ").replace(')', "").replace('(', &format!(" ({die}): "));
            rolls.split(' ').map(roll).collect()
        }
        _ => vec![line.into()],
    };
    let statements: Vec<String> = dice.lines().flat_map(|line| spelt_out(&line[2..line.len() - 1])).collect();
    format!("{head}{dice}* end {};", &sha256(&statements.join(";"))[..8])
}

#[test]
fn a_cheat_who_mends_the_check_sum_is_caught() {
    let campaign = demo(rules::ALL[0]);
    let turn = campaign.game().turn() - 1;
    let [earlier, later] = [turn - 1, turn].map(|turn| public(&campaign, turn, Format::Text));
    assert_eq!(faults(&earlier, &resummed(&later)), [""; 0]);

    let die = resummed(&later.replace("night/red-1(1)", "night/red-1(6)"));
    assert_eq!(faults(&earlier, &die), ["B: die 1 of \"night/red-1\" shows 6, but the key gives 1"]);
    let (honest, other) = (key(&campaign, Stream::Public, turn), sha256("another key"));
    let swapped = resummed(&later.replace(&honest, &other).replace(&sha256(&honest), &sha256(&other)));
    assert!(faults(&earlier, &swapped)[0].contains("is not the one that A promised"));
}

#[test]
fn reports_that_make_no_pair_are_refused() {
    let campaign = demo(rules::ALL[0]);
    let now = campaign.game().turn();
    let of = |turn| public(&campaign, turn, Format::Text);
    let mut renamed = campaign.clone();
    renamed.name = "Another War".into();
    let finished = of(now - 1);
    let cases = [
        (of(now - 3), of(now - 1), "makes no promise"),
        (of(now - 1), of(now - 2), "give the earlier one first"),
        (of(now - 1), of(now - 1), "nothing to check"),
        (of(now - 1), of(now), "nothing to check"),
        (public(&renamed, now - 2, Format::Text), of(now - 1), "different campaigns"),
        ("Dear all,".into(), of(now - 1), "has no dice lines"),
        (of(now - 2), finished[..finished.rfind("* D").unwrap()].into(), "some are missing"),
    ];
    for (earlier, later, expected) in cases {
        let faults = faults(&earlier, &later);
        assert!(faults.iter().any(|fault| fault.contains(expected)), "{expected}: {faults:?}");
    }
}

#[test]
fn the_command_lists_dice_entered_by_hand_and_exits_with_1_on_a_mismatch() {
    let club = at_battle();
    club.ok(&format!("report {SAVE} --out before.md"));
    club.ok(&format!("result {SAVE} D3 --draw"));
    club.ok(&format!("step {SAVE} --to orders --defaults"));
    club.ok(&format!("report {SAVE} --turn 1 --out after.html"));
    let players = Club::new();
    ["before.md", "after.html"].iter().for_each(|name| players.write(name, club.read(name)));
    let said = players.ok("verify before.md after.html");
    assert!(said.contains("Turn 1 checks out") && said.contains("raze/red-1  D6: 6"), "{said}");
    players.write("after.html", club.read("after.html").replace("6 by hand", "5 by hand"));
    players.refused("verify before.md after.html");
    assert!(players.refused("verify before.md nowhere.txt").contains("cannot read"));
}

#[test]
fn secret_draws_are_shown_only_once_the_campaign_is_over() {
    let mut campaign = demo(rules::find("greyhawk").unwrap());
    let draws = |turn: &u32| {
        campaign.entries(*turn).unwrap().iter().flat_map(|entry| &entry.rolls).any(|roll| roll["hidden"] == true)
    };
    let turn = (1..campaign.game().turn()).find(draws).unwrap();
    let hidden = key(&campaign, Stream::Hidden, turn);
    let running = public(&campaign, turn, Format::Text);
    assert!(!running.contains(&hidden) && !running.contains("card/"));
    apply(&mut campaign, &Command::End);
    let over = public(&campaign, turn, Format::Text);
    assert!(over.contains(&hidden) && over.contains("card/"));
    assert_eq!(faults(&public(&campaign, turn - 1, Format::Text), &over), [""; 0]);
}
