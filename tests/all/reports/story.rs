//! A report tells what mattered, with its cause, and is short where little did.

use super::{apply, at_battle, flowed, fresh, play_turn, public};
use crate::random_bot::RandomBot;
use itertools::Itertools;
use wartable::{
    engine::Viewer,
    names::Named,
    report::{self, Format},
    rules,
};

/// For each rule set, words of the log's sentences that the story must have as well.
const TOLD: [(&str, &[&str]); 6] = [
    ("nordland", &[" fortified "]),
    ("badlands", &[" marched from ", "On the roster of ", " flees: ", "Then ", ", for "]),
    ("planetary", &[" marched from ", "On the roster of ", " flees: ", " clashed with "]),
    ("vogen", &[" passed.", " attacks "]),
    ("greyhawk", &[" invades ", " back from "]),
    ("conquest", &[" claimed ", " built the "]),
];

#[test]
fn the_story_has_the_steps_of_the_log() {
    for (id, kinds) in TOLD {
        let mut campaign = fresh(rules::find(id).unwrap(), 4);
        let mut bot = RandomBot::new(4, 0);
        let mut reports = String::new();
        for _ in 0..6 {
            let turn = campaign.game().turn();
            play_turn(&mut campaign, &mut bot);
            reports += &flowed(public(&campaign, turn, Format::Text).split("STANDINGS").next().unwrap());
        }
        reports += &flowed(&public(&campaign, campaign.game().turn(), Format::Text));
        let log = campaign.log(Viewer::Public, |_| true).unwrap();
        for kind in kinds {
            let steps = log.iter().filter(|told| told.text.contains(kind) && told.result.is_none()).collect_vec();
            assert!(!steps.is_empty(), "{id}: no {kind:?} was played");
            steps.iter().for_each(|told| assert!(reports.contains(&flowed(&told.text)), "{id}: {}", told.text));
        }
        for roll in log.iter().filter_map(|told| told.as_cause.as_ref()) {
            assert!(reports.contains(flowed(roll).trim_end_matches('.')), "{id}: {roll}");
        }
    }
}

#[test]
fn a_finished_turn_names_everyone_who_is_awaited_now() {
    for &rules in rules::ALL {
        let mut campaign = fresh(rules, 4);
        let mut bot = RandomBot::new(4, 0);
        play_turn(&mut campaign, &mut bot);
        let turn = campaign.game().turn();
        play_turn(&mut campaign, &mut bot);
        let mut named = 0;
        for given in 0..60 {
            if given >= 6 && named > 0 {
                break;
            }
            let view = campaign.view(Viewer::Organizer);
            let report = public(&campaign, turn, Format::Text);
            let due = &report[report.find("WHAT IS DUE").unwrap()..];
            for faction in view.awaited().into_iter().filter(|_| view.turn == turn + 1) {
                assert!(due.contains(&faction.name(&view.names)) && !due.contains("Nothing is needed"), "{report}");
                named += 1;
            }
            let command = bot.next_command(campaign.game().bare()).1;
            apply(&mut campaign, &command);
        }
        assert!(named > 0, "{}", rules.info.id);
    }
}

#[test]
fn a_battle_is_told_with_the_move_that_led_to_it() {
    let club = at_battle();
    club.does("result D3 --winner Red");
    club.does("step --to orders --defaults");
    let report = flowed(&club.does("report --last"));
    assert!(report.find("R1 moved from C3 to D3").unwrap() < report.find("Red beat Blue").unwrap(), "{report}");
    assert_eq!(report::discord_messages(&club.does("report --last --format discord")).len(), 1);
}

#[test]
fn a_small_nordland_turn_fits_one_discord_message() {
    let mut campaign = fresh(rules::find("nordland").unwrap(), 1);
    let mut bot = RandomBot::new(1, 0);
    assert_eq!(campaign.game().names().factions.len(), 6);
    for turn in 1..=4 {
        play_turn(&mut campaign, &mut bot);
        let report = public(&campaign, turn, Format::Discord);
        assert_eq!(report::discord_messages(&report).len(), 1, "{report}");
    }
}

#[test]
fn several_rolls_share_a_line() {
    let campaign = super::demo(rules::find("badlands").unwrap());
    let report = public(&campaign, campaign.game().turn() - 1, Format::Text);
    let dice = &report[report.find("* wartable dice").unwrap()..];
    assert!(dice.matches('(').count() >= 15 && dice.lines().count() <= 12, "{dice}");
}

#[test]
fn games_that_nobody_announced_are_told_with_their_grades_and_a_briefing_has_the_prices() {
    let club = crate::support::Club::at_free_games();
    let briefing = flowed(&club.does("report --for Bob"));
    assert!(briefing.contains("Play whom you like") && briefing.contains("for 2 credits: claim"), "{briefing}");
    club.does("do Ann challenge Bob");
    club.does("result Ann beat Bob solid win");
    club.does("step");
    club.does("order Ann takes 4");
    club.does("step --to games --defaults");
    let report = flowed(&club.does("report --last"));
    assert!(report.contains("Ann beat Bob (solid win).") && report.contains("from Bob for 4 credits."), "{report}");
}

#[test]
fn pages_leave_out_what_does_not_apply() {
    let club = crate::support::Club::at_free_games();
    let rules = club.does("rules");
    assert!(rules.contains("The usual rules") && !rules.contains("a try"), "{rules}");
    club.write("club.toml", "grade = [{ name = 'rout', tries = 1 }]");
    club.does("house --file club.toml --reason agreed");
    assert!(club.does("rules").contains("How many D6 a try adds up"));

    club.does("result Ann beat Bob solid win");
    club.does("step");
    let forecast = club.does("forecast");
    assert!(forecast.contains("claim 10") && !forecast.contains("Moves"), "{forecast}");
    assert!(club.does("remind").contains("Ann  goes now"));

    let summary = club.does("simulate --campaigns 2 --seed 1");
    assert!(summary.contains("Margin") && !summary.contains("Out") && !summary.contains("Elimin"), "{summary}");
    let summary = club.ok("simulate --rules nordland --campaigns 3 --seed 1");
    assert!(summary.contains(" Out") && summary.contains("Eliminations"), "{summary}");
}

#[test]
fn a_question_with_only_a_default_has_no_heading_for_options() {
    let club = crate::support::Club::new();
    club.write("setup.toml", club.ok("example planetary"));
    club.ok(&format!("new {} --setup setup.toml", crate::support::SAVE));
    let asked: String = (0..8)
        .map(|_| club.run(&format!("step {}", crate::support::SAVE)).out + &club.does("step --defaults"))
        .collect();
    let asked = flowed(&asked);
    assert!(asked.contains(" Default ") && !asked.contains("Options: default"), "{asked}");
}
