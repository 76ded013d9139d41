//! Saves of every format in `tests/saves`, and the dice lines in `tests/posted` that were made before format 4.

use crate::{
    random_bot::RandomBot,
    support::{BEFORE_FORMAT_4, Club, ORGANIZER, SAVE, frozen_saves, in_project, sampled},
};
use std::fs;
use wartable::{
    document::Source,
    engine::Viewer,
    form::{Issued, Moment, Word},
    history::{Amendment, Campaign, Line, LogFilter, Target},
    report::{self, Format},
    save::{self, FORMAT, SaveFile},
};

/// Each with its file's name and its text.
fn frozen() -> impl Iterator<Item = (String, String, Campaign)> {
    sampled(frozen_saves()).map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        let campaign = save::read(&Source::new("frozen", &text)).unwrap();
        (path.file_stem().unwrap().to_str().unwrap().into(), text, campaign)
    })
}

fn finish_turn(campaign: &mut Campaign) {
    let mut bot = RandomBot::new(1, 0);
    let turn = campaign.game().turn();
    while campaign.game().turn() == turn && !campaign.game().is_over() {
        let (by, command) = bot.next_command(campaign.game().bare());
        campaign.batch(Issued { by, at: Moment::EPOCH }).apply(&command).unwrap();
    }
}

#[test]
fn the_first_write_keeps_the_old_file_and_loses_nothing() {
    for (name, text, campaign) in frozen() {
        let club = Club::new();
        club.write(SAVE, &text);
        let mut file = SaveFile::open_lazily(&club.path(SAVE)).unwrap();
        file.change(|campaign| campaign.undo(ORGANIZER)).unwrap();
        file.change(|campaign| campaign.redo(ORGANIZER)).unwrap();
        assert!(club.read(SAVE).contains(&format!("\nformat = {FORMAT}\n")));
        let kept = |number| fs::read_to_string(club.path(&format!("{SAVE}.backups/{}-{number}.toml", &name[..8]))).ok();
        assert_eq!(kept(1), Some(text).filter(|_| !name.starts_with("format-4")), "{name}");
        assert_eq!(kept(2), None);
        let written = save::check(&club.path(SAVE)).unwrap();
        assert_eq!(written.game().position(), campaign.game().position(), "{name}");
        assert!(written.history().lines == campaign.history().lines, "{name}");
    }
}

#[test]
fn an_old_save_is_not_written_over_unless_it_can_be_kept() {
    let club = Club::new();
    let text = fs::read_to_string(in_project("tests/saves/format-1-nordland.toml")).unwrap();
    club.write(SAVE, &text);
    club.write(&format!("{SAVE}.backups"), "a file in the folder's way");
    assert!(club.refused(&format!("order {SAVE} Red 1 hold")).contains("cannot keep the present file"));
    assert_eq!(club.read(SAVE), text);
}

#[test]
fn the_dice_verify_against_reports_that_were_posted() {
    for (name, _, mut campaign) in frozen().filter(|(name, ..)| !name.starts_with("format-4")) {
        let posted = save::read_source(&in_project(&format!("tests/posted/{name}.txt"))).unwrap();
        let report =
            |campaign: &Campaign, turn| report::render(campaign, Some(turn), None, Format::Text, None).unwrap();
        let turn = campaign.game().turn();
        // The check sum covers every hash, key and roll.
        let check_sum = posted.text[posted.text.rfind("* end ").unwrap()..].trim();
        if campaign.game().is_over() {
            assert!(report(&campaign, turn).contains(check_sum), "{name}");
            assert_eq!(
                report::verify(&Source::new("new", report(&campaign, turn - 1)), &posted).faults,
                [""; 0],
                "{name}"
            );
            continue;
        }
        assert!(report(&campaign, turn - 1).contains(check_sum), "{name}");
        finish_turn(&mut campaign);
        assert_eq!(report::verify(&posted, &Source::new("new", report(&campaign, turn))).faults, [""; 0], "{name}");
    }
}

#[test]
fn every_save_can_be_corrected_and_played_on() {
    for (name, _, campaign) in frozen() {
        let commands = campaign.commands(&LogFilter::default()).unwrap();
        let last = commands.iter().rfind(|command| {
            command.is_correctable() && (command.turn < campaign.game().turn() || campaign.game().is_over())
        });
        let last = last.or(commands.iter().find(|command| command.is_correctable())).unwrap();
        let words = Word::split(&campaign.history().done()[last.number - 1].entry().unwrap().command);
        let amendment = Amendment::new(Target::Command(last.number), words, String::new());
        let mut corrected =
            campaign.corrected(&amendment, Moment::EPOCH).unwrap_or_else(|why| panic!("{name}: {why}")).campaign;
        let [was, is] = [&campaign, &corrected].map(|campaign| campaign.game().json(Viewer::Organizer));
        for key in ["turn", "phase", "factions", "battles"] {
            assert_eq!(was[key], is[key], "{name}: {key}");
        }
        finish_turn(&mut corrected);
        corrected.audit().unwrap();
    }
}

#[test]
fn a_migrated_entry_is_typed_as_a_new_one_would_be() {
    for rules in BEFORE_FORMAT_4 {
        let campaign = save::check(&in_project(&format!("tests/saves/format-3-{rules}.toml"))).unwrap();
        let commands = campaign.commands(&LogFilter::default()).unwrap();
        let first = commands.iter().find(|command| command.is_correctable()).unwrap().number;
        let words = Word::split(&campaign.history().done()[first - 1].entry().unwrap().command);
        let amendment = Amendment::new(Target::Command(first), words, String::new());
        let replayed = campaign.corrected(&amendment, Moment::EPOCH).unwrap().campaign;
        for (old, new) in campaign.history().done().iter().zip(replayed.history().done()) {
            let [old, new] = [old, new].map(Line::entry).map(Result::unwrap);
            assert_eq!((old.form, old.battle, old.secret, old.about), (new.form, new.battle, new.secret, new.about));
        }
    }
}

#[test]
fn an_event_that_was_skipped_stays_so_until_a_correction_replays_it() {
    let campaign = save::check(&in_project("tests/saves/format-2-badlands-skipped-event.toml")).unwrap();
    let log = campaign.log(Viewer::Organizer, |_| true).unwrap();
    assert!(log.iter().any(|event| event.text.contains("nothing that this can apply to")));

    let first = campaign.commands(&LogFilter::default()).unwrap().into_iter().find(|command| command.is_correctable());
    let again =
        first.map(|first| Amendment::new(Target::Command(first.number), Word::split(&first.words), String::new()));
    let awaited = campaign.corrected(&again.unwrap(), Moment::EPOCH).unwrap().awaited.unwrap();
    assert!(awaited.opening.starts_with("answer effect/"), "{awaited:?}");
}

#[test]
fn a_result_that_was_proposed_in_format_3_lapses_once_its_battle_has_one() {
    let text = fs::read_to_string(in_project("tests/saves/format-3-nordland.toml")).unwrap();
    let campaign = save::read(&Source::new("frozen", &text)).unwrap();
    let battle = campaign.game().json(Viewer::Public)["battles"].as_object().unwrap().keys().next().unwrap().clone();
    let proposal = format!("{{ number = 1, by = 'red', to = ['blue'], words = 'result {battle} postpone' }}");
    let club = Club::new();
    club.write(
        SAVE,
        text.replacen(
            "[position.progress.club]\n",
            &format!("[position.progress.club]\nproposals = [{proposal}]\n"),
            1,
        ),
    );
    assert_eq!(club.position()["club"]["proposals"][0]["battle"], battle);
    club.does(&format!("result {battle} --draw"));
    assert_eq!(club.position()["club"]["proposals"], serde_json::json!([]));
}

#[test]
fn the_demos_are_in_the_present_format() {
    for rules in wartable::rules::ALL {
        assert!(
            rules.info.demo.contains(&format!("\nformat = {FORMAT}\n")),
            "undo and redo in the {} demo",
            rules.info.id
        );
    }
}

#[test]
fn vogens_own_absences_and_newcomers_become_the_clubs() {
    let club = crate::support::Club::new();
    club.write(crate::support::SAVE, include_str!("migration/format-3-vogen-absences.toml"));
    let absent = || club.position()["club"]["absent"].clone();
    let fortifies = |at: &str| serde_json::json!({ "cover": "orders", "orders": format!("fortify {at}") });
    let saved = serde_json::json!({ "blue": fortifies("12"), "green": fortifies("4") });
    assert_eq!(absent(), saved);
    let preview = club.does("correct --turn 2 answer go/red fortify 1");
    assert!(preview.contains("Red fortified 1") && !preview.contains("STOPS"), "{preview}");
    let log = club.does("log --turn 2");
    assert!(log.contains("Green is absent") && log.contains("Gold joins"), "{log}");

    (0..10).for_each(|_| drop(club.does("undo --force")));
    assert_eq!(absent(), serde_json::json!({ "blue": fortifies("12") }));
    (0..11).for_each(|_| drop(club.does("redo")));
    assert_eq!(absent(), serde_json::json!({ "green": fortifies("4") }));
    club.does("undo");
    assert_eq!(absent(), saved);
    assert!(club.does("step").contains("Green fortified 4"));
}
