//! Witnessed dice: nothing is rolled before the word, the reports prove it, and a second try is on record.

use super::{
    apply, demo,
    dice::{faults, handled},
    flowed, play_turn, public, say,
};
use crate::{
    desk::{Desk, PLAIN},
    random_bot::RandomBot,
    support::{Club, ORGANIZER, SAVE, tries},
};
use wartable::{
    club::read_command_as,
    engine::Viewer,
    form::{Actor, Command, Moment, Refusal, Status, Word},
    game::RuleSet,
    history::{Amendment, Campaign, Stepping, Target},
    report::Format,
    rules,
    sim::Simulation,
    tui::Key,
};

fn witnessed(rules: RuleSet) -> Campaign {
    let mut campaign = demo(rules);
    say(&mut campaign, "overrule option dice witnessed because the organizer plays");
    campaign
}

fn play_to_word(campaign: &mut Campaign, bot: &mut RandomBot) {
    while campaign.game().witness().is_none() {
        apply(campaign, &bot.next_command(campaign.game().bare()).1);
    }
}

/// Red is the organizer's, and Green its team-mate. Red 1 is about to raze and move, which takes a die.
fn ordered() -> Club {
    let club = Club::with_campaign(
        "options = { dice = 'witnessed', organizer_plays = 'Red' }
        team = [{ name = 'North', factions = ['Red', 'Green'] }]
        faction = [
          { name = 'Red', hq = 'A1', sections = ['C3'], banners = ['C3'] },
          { name = 'Green', hq = 'A5' },
          { name = 'Blue', hq = 'E5' },
          { name = 'Yellow', hq = 'E1' },
        ]",
    );
    club.does("order Red 1 raze and move D3");
    club
}

fn waits(club: &Club, flags: &str) -> String {
    let ran = club.run(&format!("step {SAVE} {flags}"));
    assert_eq!(ran.status, 3, "{}{}", ran.out, ran.err);
    flowed(&ran.out)
}

fn closed() -> Club {
    let club = ordered();
    waits(&club, "");
    club
}

fn witness(club: &Club, key: &str) -> String {
    club.position()["witness"][key].as_str().unwrap().into()
}

fn report(club: &Club, flags: &str) -> String {
    flowed(&club.does(&format!("report {flags}")))
}

#[test]
fn every_rule_set_waits_for_a_word_each_turn_and_its_reports_verify() {
    for &rules in rules::ALL {
        let (mut campaign, mut bot) = (witnessed(rules), RandomBot::new(3, 0));
        play_turn(&mut campaign, &mut bot);
        for _ in 0..tries(2) {
            let turn = campaign.game().turn();
            let earlier = public(&campaign, turn - 1, Format::Text);
            play_to_word(&mut campaign, &mut bot);
            assert_eq!(campaign.game().turn(), turn, "{}", rules.info.id);
            let closed = campaign.game().position();
            for stepping in
                [Stepping { run_on: true, ..Stepping::default() }, Stepping { to: Some("over"), ..Stepping::default() }]
            {
                assert_eq!(
                    campaign.batch(ORGANIZER).step(Stepping { defaults: true, ..stepping }).unwrap(),
                    Status::Waiting
                );
                assert_eq!(campaign.game().position(), closed);
            }
            let hash = campaign.game().witnessing().awaited().unwrap().to_owned();
            let salt = campaign.game().secret().salt(turn);
            let in_play = public(&campaign, turn, Format::Text);
            assert!(in_play.contains(&hash) && !in_play.contains(&salt) && !in_play.contains("* order"), "{in_play}");

            play_turn(&mut campaign, &mut bot);
            for format in Format::ALL {
                let later = public(&campaign, turn, format);
                assert!(
                    later.contains(&salt) && later.contains("* order") && later.contains("Compare with"),
                    "{later}"
                );
                for later in handled(&later) {
                    assert_eq!(faults(&earlier, &later), [""; 0], "{later}");
                    assert_eq!(faults(&in_play, &later), [""; 0], "{later}");
                }
            }
        }
        assert_eq!(campaign.history().notes().len(), demo(rules).history().notes().len() + 1);
        campaign.audit().unwrap();
    }
}

#[test]
fn the_dice_follow_from_the_word_but_not_from_how_it_is_typed() {
    let mut closed = witnessed(rules::find("badlands").unwrap());
    play_turn(&mut closed, &mut RandomBot::new(1, 0));
    play_to_word(&mut closed, &mut RandomBot::new(1, 0));
    let turn = closed.game().turn();
    let dice = |word: &str| {
        let mut campaign = closed.clone();
        say(&mut campaign, &format!("word {word}"));
        play_turn(&mut campaign, &mut RandomBot::new(2, 0));
        let rolls = campaign.entries(turn).unwrap().into_iter().flat_map(|entry| entry.rolls);
        rolls.filter(|roll| roll["after_word"] == true).collect::<Vec<_>>()
    };
    let plain = dice("cremebrulee");
    assert_ne!(plain, dice("custard"));
    for typed in ["Crème Brûlée!", "\u{201c}CREME  brulee\u{201d}", "'creme-brulee'", "**creme\u{a0}bru\u{200b}lee**"]
    {
        assert_eq!(dice(typed), plain, "{typed}");
    }
}

#[test]
fn closed_orders_cannot_change_or_go_without_a_word() {
    let club = ordered();
    assert!(club.refused(&format!("word {SAVE} early")).contains("no word is awaited"));
    let said = waits(&club, "--run-on --defaults");
    assert!(said.contains(&format!("Post the hash {}", witness(&club, "hash"))), "{said}");
    assert_eq!(club.position()["awaited"], serde_json::json!(["blue"]));
    assert!(club.does("remind").contains(&witness(&club, "hash")));
    assert!(club.refused(&format!("do {SAVE} order Red 1 hold")).contains("the orders are closed"));
    assert!(club.refused(&format!("do {SAVE} overrule option dice program because no")).contains("needs its word"));
    for word in ["'?!'", &"x".repeat(61)] {
        assert!(club.refused(&format!("word {SAVE} {word}")).contains("from 1 to 60"));
    }
    club.does("absent Blue --bot");
    waits(&club, "--defaults");
    club.does("word marmalade");
    assert!(club.refused(&format!("word {SAVE} jam")).contains("has its word"));
    assert!(club.refused(&format!("do {SAVE} order Red 1 hold")).contains("the orders are closed"));
    club.does("step");
}

#[test]
fn the_witness_goes_round_outside_the_organizers_team_and_a_pass_is_on_record() {
    let club = closed();
    assert_eq!(witness(&club, "faction"), "blue");
    club.does("word one");
    club.does("unseal");
    waits(&club, "--to over --defaults");
    assert_eq!(witness(&club, "faction"), "yellow");
    club.does("word --pass-over");
    assert_eq!(witness(&club, "faction"), "blue");
    club.does("undo");
    assert!(report(&club, "").contains("Yellow was passed over as the witness of turn 2"));
}

#[test]
fn only_the_witness_gives_the_word_in_a_seat() {
    let club = closed();
    let campaign = wartable::save::SaveFile::open(&club.path(SAVE)).unwrap().campaign().clone();
    let read = |faction: &str, words: &str| {
        let actor = Actor::Faction(campaign.game().names().faction_with_id(faction).unwrap());
        read_command_as(campaign.game(), actor, &Word::split(words))
    };
    assert!(matches!(read("yellow", "word jam"), Err(Refusal::Forbidden)));
    assert!(matches!(read("blue", "pass-over"), Err(Refusal::Forbidden)));
    let arguments = ["seat", SAVE, "blue"].map(String::from);
    let ran = club.call_with(&[("SSH_ORIGINAL_COMMAND", "word Plum Jam")], &arguments, "");
    assert!(ran.out.contains("The word of Blue is `plumjam`"), "{}{}", ran.out, ran.err);
    assert_eq!(club.position()["phase"], "orders");
}

#[test]
fn another_hash_or_word_after_an_undo_is_on_record_and_the_same_is_not() {
    let club = closed();
    let hash = witness(&club, "hash");
    club.does("word jam");
    let posted = club.does("report");
    club.does("undo");
    club.does("undo");
    waits(&club, "");
    club.does("word JAM");
    assert!(!report(&club, "").contains("was changed"));

    club.does("undo");
    club.does("word honey");
    assert!(report(&club, "").contains("word of turn 1 was changed from `jam` to `honey`"));
    club.does("undo");
    club.does("undo");
    club.does("order Red 1 hold");
    waits(&club, "");
    assert!(report(&club, "").contains(&format!("the hash {hash} became {}", witness(&club, "hash"))));
    club.does("word jam");
    club.does("step --to orders --defaults");
    assert!(faults(&posted, &club.does("report --last"))[0].contains("hash or the word of turn 1 is not the same"));
}

#[test]
fn verify_finds_a_changed_order_salt_or_word() {
    let club = closed();
    let earlier = club.does("report");
    club.does("word jam");
    club.does("step --to orders --defaults");
    let later = club.does("report --last");
    assert_eq!(faults(&earlier, &later), [""; 0]);
    for (honest, forged) in [("* order R1: raze", "* order R1: hold"), ("* salt ", "* salt 0")] {
        assert!(faults(&earlier, &later.replace(honest, forged))[0].contains("do not fit the hash"), "{later}");
    }
    let with_word = |word: u8| faults(&earlier, &later.replace("word jam;", &format!("word jam{word};")));
    assert!((0..9).all(|word| !with_word(word).is_empty()));
    assert!((0..9).any(|word| with_word(word)[0].contains("but the key gives")));
}

#[test]
fn a_correction_keeps_the_dice_and_another_word_is_on_record_and_not_previewed() {
    let club = closed();
    club.does("word jam");
    club.does("step --to battles --defaults");
    let campaign = wartable::save::SaveFile::open(&club.path(SAVE)).unwrap().campaign().clone();
    let correct = |target, words| {
        campaign.corrected(&Amendment::new(target, Word::split(words), "a slip".into()), Moment::EPOCH).unwrap()
    };
    let reordered = correct(Target::Turn(1), "order Red 1 hold").campaign;
    assert_eq!(reordered.game().phase(), "battles");
    assert_eq!(reordered.game().witnessing().closing, campaign.game().witnessing().closing);
    assert!(flowed(&public(&reordered, 1, Format::Text)).contains("Turn 1 was corrected"));

    let reworded = correct(Target::Command(3), "word honey");
    assert!(format!("{:?}", reworded.page).contains("is shown once the correction is made"));
    assert!(flowed(&public(&reworded.campaign, 1, Format::Text)).contains("changed from `jam` to `honey`"));
}

#[test]
fn a_campaign_that_ends_or_is_simulated_while_closed_needs_no_word() {
    let mut campaign = witnessed(rules::find("nordland").unwrap());
    play_to_word(&mut campaign, &mut RandomBot::new(1, 0));
    assert_eq!(Simulation::of(&campaign, 1).fresh(0).witnessing().awaited(), None);
    let turn = campaign.game().turn();
    let earlier = public(&campaign, turn, Format::Text);
    apply(&mut campaign, &Command::End);
    assert!(campaign.view(Viewer::Public).awaited().is_empty());
    assert_eq!(faults(&earlier, &public(&campaign, turn, Format::Text)), [""; 0]);
}

#[test]
fn the_dashboard_stops_for_the_word_takes_no_stray_key_for_it_and_runs_on() {
    let mut desk = Desk::at(ordered(), PLAIN);
    [Key::Char('N'), Key::Enter, Key::Enter].into_iter().for_each(|key| desk.key(key));
    let hash = witness(&desk.club, "hash");
    assert!(desk.screen().contains(&hash), "{}", desk.screen());
    [Key::Char('n'), Key::Enter, Key::Enter].into_iter().for_each(|key| desk.key(key));
    assert_eq!(witness(&desk.club, "hash"), hash);
    desk.sees("~", "The orders are closed. Enter shows their hash");
    desk.key(Key::Enter);
    "plum jam".chars().for_each(|c| desk.key(Key::Char(c)));
    desk.key(Key::Enter);
    assert!(desk.club.does("log --turn 1").contains("The word of Blue is `plumjam`"), "{}", desk.screen());
    assert_eq!(desk.club.position()["turn"], 2);
}
