//! Browsing, searching and correcting the past.

use crate::support::{Club, SAVE, frozen_save, in_project, sampled};
use serde_json::Value as Json;
use wartable::{
    club::read_command,
    engine::Viewer,
    form::{Actor, Issued, Moment, Word},
    history::{Amendment, AuditEntry, Campaign, LogFilter, Target},
    rules,
    save::{self, SaveFile},
};

fn frozen(rules: &str) -> Campaign {
    save::check(&frozen_save(rules)).unwrap()
}

fn with_frozen(rules: &str) -> Club {
    let club = Club::new();
    club.write(SAVE, save::write(&frozen(rules)));
    club
}

fn play(club: &Club, commands: &str) {
    for command in commands.split("; ") {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        let ran = club.run(&format!("{verb} {SAVE} {rest}"));
        assert!(ran.status == 0 || ran.status == 3, "{command}: {}", ran.err);
    }
}

/// Red attacks Blue in D3 and loses, and both go on to turn 3. Blue would have had two ways to retreat.
fn after_a_battle() -> Club {
    let club = Club::with_campaign(
        "faction = [
          { name = 'Red', hq = 'A1', sections = ['C3'], banners = ['C3'] },
          { name = 'Blue', hq = 'E5', sections = ['D3', 'D4', 'E3'], banners = ['D3'] },
        ]",
    );
    play(&club, "order Red 1 move D3; step --to battles; result D3 --winner Blue; step --to orders --defaults");
    play(&club, "order Red 1 fortify; step --to orders --defaults; order Red 1 hold");
    club
}

/// With its spacing and line breaks evened out.
fn correct(club: &Club, arguments: &str) -> String {
    club.ok(&format!("correct {SAVE} {arguments}")).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn amendment(target: Target, words: &str) -> Amendment {
    Amendment::new(target, Word::split(words), String::new())
}

#[test]
fn every_earlier_phase_can_be_looked_at() {
    for rules in rules::ALL {
        let campaign = frozen(rules.info.id);
        for point in campaign.points().unwrap().into_iter().step_by(5) {
            let then = campaign.after(point.commands).unwrap();
            assert_eq!((then.game().turn(), then.game().phase()), (point.turn, point.phase.as_str()));
        }
    }
}

#[test]
fn the_log_is_filtered_by_ids_and_not_by_their_look() {
    let club = with_frozen("nordland");
    let log = |filter: &str| club.ok(&format!("log {SAVE} {filter}"));
    let events =
        |log: &str| -> Vec<String> { log.lines().filter(|line| !line.starts_with("==")).map(String::from).collect() };
    // Nothing happened in 3, though dice showed it, and a turn and banners have the number.
    assert_eq!(log("--section 3"), "");
    let in_seven = events(&log("--section 7"));
    assert!(!in_seven.is_empty() && in_seven.iter().all(|line| line.contains(" 7")), "{in_seven:?}");
    let of_piece = events(&log("--piece 'Blue 1'"));
    assert!(of_piece.len() > 10 && of_piece.iter().all(|line| line.contains("B1")), "{of_piece:?}");
    let of_faction = events(&log("--faction blue"));
    assert!(of_piece.iter().all(|line| of_faction.contains(line)) && of_faction.len() > of_piece.len());
    let battle = log("--turn 3 --section 16 --faction Blue");
    assert!(battle.starts_with("== Turn 3") && battle.contains("B1") && !battle.contains("Turn 4"), "{battle}");
    assert!(events(&log("--search 'RIVER t1'")).iter().all(|line| line.contains("river") && line.contains("T1")));
    assert!(log("--turn 3 --section 16 --commands").contains("result 16 winner red-1"));
    assert!(club.refused(&format!("log {SAVE} --faction Rde")).contains("did you mean Red?"));
    assert!(club.refused(&format!("log {SAVE} --turn 9")).contains("no turn 9 yet"));
}

#[test]
fn a_numbered_battles_result_is_found_by_its_section() {
    for (rules, section, result) in
        [("badlands", "54", "result 1 winner blue-1"), ("greyhawk", "6", "result 1 winner green")]
    {
        assert!(with_frozen(rules).ok(&format!("log {SAVE} --section {section} --commands")).contains(result));
    }
    // Battle 1 is not in section 1.
    assert!(!with_frozen("greyhawk").ok(&format!("log {SAVE} --turn 1 --section 1 --commands")).contains("result 1 "));
}

#[test]
fn replaying_the_same_command_gives_the_same_campaign() {
    for rules in rules::ALL {
        // In the oldest tile campaigns an army was removed from its capital, where T9 lets it stay.
        let campaign = match rules.info.id {
            id @ ("badlands" | "planetary") => {
                save::check(&in_project(&format!("tests/saves/format-3-{id}.toml"))).unwrap()
            }
            id => frozen(id),
        };
        let commands = campaign.commands(&LogFilter::default()).unwrap();
        let first = commands.iter().find(|command| command.is_correctable()).unwrap();
        let correction =
            campaign.corrected(&amendment(Target::Command(first.number), &first.words), Moment::EPOCH).unwrap();
        assert!(correction.awaited.is_none());
        let [old, new] = [&campaign, &correction.campaign].map(|line| {
            Vec::from_iter(line.log(Viewer::Organizer, |_| true).unwrap().into_iter().map(|told| told.text))
        });
        assert!(old == new, "{}: {:?}", rules.info.id, old.iter().zip(&new).find(|(old, new)| old != new));
        let given = |campaign: &Campaign| -> Vec<_> {
            let entries = campaign.history().done().iter().map(|line| line.entry().unwrap()).skip(first.number + 1);
            entries.map(|entry| (entry.command, entry.by, entry.at, entry.joined, entry.rolls)).collect()
        };
        assert_eq!(given(&correction.campaign), given(&campaign), "{}", rules.info.id);
    }
}

#[test]
fn whatever_is_dropped_the_rest_keeps_its_turn_and_its_battle() {
    // Each result's turn and time, with who fought where.
    let results = |campaign: &Campaign, kept: usize| -> Vec<_> {
        let commands = campaign.commands(&LogFilter { words: "result".into(), ..LogFilter::default() }).unwrap();
        let fought = commands.into_iter().filter(|command| command.number > kept).map(|command| {
            let (then, id) =
                (campaign.after(command.number - 1).unwrap(), command.words.split(' ').nth(1).unwrap().to_owned());
            let view = then.game().view(Viewer::Organizer);
            let battle =
                view.panes.battles.iter().find(|battle| wartable::names::Named::name(&battle.id, &view.names) == id);
            (
                command.turn,
                command.at,
                battle.map(|battle| {
                    (battle.at, battle.factions.iter().copied().collect::<std::collections::BTreeSet<_>>())
                }),
            )
        });
        fought.collect()
    };
    for rules in rules::ALL {
        let whole = frozen(rules.info.id);
        let campaign =
            whole.at_end_of(whole.game().turn().min(if whole.history().done().len() > 150 { 2 } else { 4 })).unwrap();
        let (commands, old) = (campaign.commands(&LogFilter::default()).unwrap(), results(&campaign, 0));
        let spread = commands.iter().filter(|command| command.is_correctable()).step_by(commands.len() / 5);
        for command in sampled(spread) {
            let dropped = Amendment { defaults: true, ..amendment(Target::Command(command.number), "") };
            let new = campaign.corrected(&dropped, Moment::EPOCH).unwrap().campaign;
            new.audit().unwrap();
            assert!(new.game().turn() <= campaign.game().turn());
            assert!(results(&new, command.number - 1).iter().all(|result| old.contains(result)), "{command:?}");
        }
    }
}

#[test]
fn a_correction_is_shown_first_and_the_old_line_is_kept() {
    let club = after_a_battle();
    let before = club.read(SAVE);
    let preview = correct(&club, "--turn 1 result D3 winner Red");
    assert!(
        preview.contains("Was result D3 winner blue") && preview.contains("STOPS in turn 1, Retreats"),
        "{preview}"
    );
    assert!(preview.contains("answer retreat/blue-1") && preview.contains("not reached"), "{preview}");
    assert_eq!(club.read(SAVE), before);

    let done =
        correct(&club, "--turn 1 result D3 winner Red --then 'answer retreat/blue-1 E3' --reason misheard --apply");
    assert!(done.contains("up to turn 3, Orders") && done.contains("Section D3 Blue, open Red, open"), "{done}");
    let position = club.position();
    assert_eq!((&position["turn"], &position["orders"]["red-1"]), (&Json::from(3), &Json::from("hold")));
    assert_eq!(
        (&position["banners"]["red-1"]["at"], &position["sections"]["D3"]["owner"]),
        (&"D3".into(), &"red".into())
    );
    assert_eq!(club.read("campaign.toml.backups/abandoned-1.toml"), before);
    assert!(club.ok(&format!("log {SAVE}")).contains("turn 1 was corrected (reason: misheard)"));
    club.ok(&format!("check {SAVE}"));
}

#[test]
fn a_new_battle_stops_the_replay_and_a_lost_one_drops_its_result() {
    let club = after_a_battle();
    let peace = correct(&club, "--turn 1 Red 1 hold");
    assert!(
        peace.contains("result D3 winner blue these sides do not fight") && peace.contains("up to turn 3"),
        "{peace}"
    );

    // Blue had no order, and so gets one put in. The armies now meet elsewhere, in turn 2.
    correct(&club, "--turn 1 Red 1 hold --apply");
    let war = correct(&club, "--turn 2 Blue 1 move C3 --defaults --apply");
    assert!(
        war.contains("Put in order")
            && !war.contains("Was ")
            && war.contains("STOPS in turn 2, Battles")
            && war.contains("result C3"),
        "{war}"
    );
    assert_eq!(club.position()["phase"], "battles");
}

#[test]
fn a_result_never_lands_on_another_battle_in_the_same_place() {
    let club = Club::with_campaign(
        "faction = [
          { name = 'Red', hq = 'A1', sections = ['C3'], banners = ['C3'] },
          { name = 'Blue', hq = 'E5', sections = ['D3'], banners = ['D3'] },
          { name = 'Green', hq = 'A5', sections = ['D2'], banners = ['D2'] },
        ]",
    );
    play(&club, "order Red 1 move D3; step --to battles; result D3 --winner Blue; step --to orders --defaults");
    let preview = correct(&club, "--number 1 Green 1 move D3");
    assert!(preview.contains("these sides do not fight") && preview.contains("STOPS in turn 1, Battles"), "{preview}");
}

#[test]
fn a_result_follows_its_battle_to_another_number() {
    let campaign = frozen("greyhawk");
    let results =
        |campaign: &Campaign| campaign.commands(&LogFilter { words: "result".into(), ..LogFilter::default() }).unwrap();
    let invasion =
        campaign.commands(&LogFilter { words: "green invade".into(), ..LogFilter::default() }).unwrap().remove(0);
    let dropped = Amendment { defaults: true, ..amendment(Target::Command(invasion.number), "") };
    let (old, new) = (results(&campaign), results(&campaign.corrected(&dropped, Moment::EPOCH).unwrap().campaign));
    assert!(old[0].words.starts_with("result 1 winner green"));
    assert_eq!(new[0].words, old[1].words.replacen("result 2 ", "result 1 ", 1));
}

#[test]
fn an_overruling_follows_its_battle_to_another_number() {
    let club = Club::with_demo("greyhawk");
    play(&club, "step; overrule invaders 18 700 --reason miscounted");
    assert!(club.does("log --commands --search 'red invade 11 6'").contains("\n70 "));
    correct(&club, "--number 70 --drop --apply");
    assert!(club.does("log --commands").contains("overrule invaders 17 700"));
    assert!(club.does("show").contains("17  P 700 v neutral"));
}

#[test]
fn a_generals_commands_stay_the_generals_and_sealed() {
    let club = after_a_battle();
    let mut file = SaveFile::open(&club.path(SAVE)).unwrap();
    play(&club, "do seal");
    let order = |campaign: &mut Campaign| {
        let by = Actor::Faction(campaign.game().names().find_faction("Red").unwrap());
        let command = read_command(campaign.game(), &Word::split("Red 1 raze and move C4"))?;
        campaign.batch(Issued { by, at: Moment::EPOCH }).apply(&command)
    };
    file.change(order).unwrap();
    let shown = [
        club.ok(&format!("log {SAVE} --commands")),
        club.ok(&format!("log {SAVE} --commands --section C4")),
        club.ok(&format!("log {SAVE} --commands --search raze")),
        club.ok(&format!("log {SAVE}")),
        correct(&club, "--turn 1 Red 1 hold"),
        correct(&club, "--turn 3 Red 1 hold"),
        correct(&club, "--turn 2 Red 1 hold --apply"),
    ];
    assert!(shown.iter().all(|text| !text.contains("raze")), "{shown:#?}");
    assert_eq!((shown[1].as_str(), shown[2].as_str()), ("", ""));
    file.refresh().unwrap();
    let last = file.campaign().entries(3).unwrap().pop().unwrap();
    assert_eq!((last.command.as_str(), last.by.as_deref()), ("order red-1 raze and move C4", Some("red")));

    // A replay that stops before the seal lifts it, and that is on the record.
    correct(&club, "--turn 1 result D3 winner Red --apply");
    file.refresh().unwrap();
    assert!(file.campaign().history().record.iter().any(|note| matches!(note.kind, AuditEntry::Unsealed { .. })));
}

#[test]
fn a_go_that_no_longer_fits_can_be_supplied_and_the_others_follow() {
    let club = with_frozen("vogen");
    let stopped = correct(&club, "--turn 1 answer go/red place 5");
    assert!(stopped.contains("Red cannot place in 19") && stopped.contains("STOPS in turn 2"), "{stopped}");
    let further = correct(&club, "--turn 1 answer go/red place 5 --then 'answer go/red place 12' --defaults --apply");
    assert!(further.contains("2 answer go/red place 12") && further.contains("up to turn 8"), "{further}");
    club.ok(&format!("check {SAVE}"));
}

#[test]
fn a_confirmation_follows_its_proposal_to_another_number() {
    let club = Club::with_campaign(
        "faction = [{ name = 'Red', hq = 'A1' }, { name = 'Blue', hq = 'E5' }, { name = 'Green', hq = 'A5' }]",
    );
    let mut campaign = save::check(&club.path(SAVE)).unwrap();
    for (by, words) in [("Red", "ally Red Green"), ("Red", "ally Red Blue"), ("Blue", "confirm 2")] {
        let by = Actor::Faction(campaign.game().names().find_faction(by).unwrap());
        let command = read_command(campaign.game(), &Word::split(words)).unwrap();
        campaign.batch(Issued { by, at: Moment::EPOCH }).apply(&command).unwrap();
    }
    let allies_without = |number| {
        let correction = campaign.corrected(&amendment(Target::Command(number), ""), Moment::EPOCH).unwrap();
        correction.campaign.game().json(Viewer::Organizer)["factions"]["red"]["allies"].to_string()
    };
    assert_eq!([allies_without(1), allies_without(2)], ["[\"blue\"]", "[]"]);
}

#[test]
fn overrulings_newcomers_and_dates_are_replayed_and_recorded_once() {
    let club = after_a_battle();
    play(
        &club,
        "overrule owner B5 Blue --reason 'a \"gift\"'; admit Green --at A5; do deadline orders +7d; do player Red Anna",
    );
    let before = club.position();
    assert!(!correct(&club, "--turn 2 Red 1 fortify --apply").contains("no longer"));
    assert_eq!(club.position(), before);
    let noted = club.does("log --search 'on record gift'");
    assert!(noted.starts_with("== The record ==\nOn record: ") && noted.lines().count() == 2, "{noted}");
    assert!(club.ok(&format!("log {SAVE} --section B5 --faction Blue")).contains("ruling"));
    club.ok(&format!("check {SAVE}"));
}

#[test]
fn a_correction_of_an_outdated_campaign_is_refused() {
    let club = after_a_battle();
    let mut file = SaveFile::open(&club.path(SAVE)).unwrap();
    let correction = file.campaign().corrected(&amendment(Target::Turn(2), "Red 1 hold"), Moment::EPOCH).unwrap();
    play(&club, "order Blue 1 hold");
    assert!(file.correct(correction).unwrap_err().to_string().contains("has changed"));
    assert_eq!(club.position()["orders"]["blue-1"], "hold");
}

#[test]
fn a_correction_that_makes_no_sense_is_refused_with_the_cause() {
    let club = after_a_battle();
    let before = club.read(SAVE);
    for (arguments, cause) in [
        ("--turn 1 result C3 draw", "no battle \"C3\"; choose D3"),
        ("--turn 1 Red 1 move E5", "does not border"),
        ("--turn 7 Red 1 hold", "no turn 7 yet"),
        ("--turn 1 step", "cannot be corrected"),
        ("--number 2 --drop", "cannot be corrected"),
        ("--number 0 --drop", "no command 0"),
        ("--turn 1 result D3 winner Red --then 'answer retreat/blue-1 E5'", "fits nowhere"),
        ("--turn 1 Red 1 hold --reason \u{1b}[2J", "control characters"),
    ] {
        let err = club.refused(&format!("correct {SAVE} {arguments} --apply"));
        assert!(err.contains(cause), "{arguments}: {err}");
    }
    assert_eq!(club.read(SAVE), before);
}

#[test]
fn a_go_is_corrected_in_the_words_of_an_order() {
    for (rules, label) in [("planetary", "answer move/"), ("vogen", "answer go/")] {
        let campaign = frozen(rules);
        let commands = campaign.commands(&LogFilter::default()).unwrap();
        let go = commands.iter().find(|command| command.words.starts_with(label)).unwrap();
        let (subject, answer) = go.words[label.len()..].split_once(' ').unwrap();
        let verb = if rules == "planetary" { "move" } else { "" };
        let before = campaign.after(go.number - 1).unwrap();
        let read = |words: &str| read_command(before.game(), &Word::split(words)).unwrap();
        assert_eq!(read(&format!("{subject} {verb} {answer}")), read(&go.words));
    }
}

#[test]
fn an_answer_is_not_given_to_another_question_with_the_same_label() {
    // Both rows cost Blue a building of its choice.
    let page = correct(&with_frozen("badlands"), "--turn 1 roll event/blue 4 5 1");
    assert!(page.contains("STOPS in turn 1") && page.contains("answer effect/blue/1:"), "{page}");
}

#[test]
fn an_overruling_notes_its_battle_and_what_it_names() {
    let club = Club::with_campaign(
        "faction = [
          { name = 'Red', hq = 'A1', sections = ['C3'], banners = ['C3'] },
          { name = 'Blue', hq = 'E5', sections = ['D3'], banners = ['D3'] },
        ]",
    );
    play(&club, "order Red 1 move D3; step --to battles");
    play(&club, "overrule result D3 winner Blue --reason phoned");
    let entry = save::check(&club.path(SAVE)).unwrap().entries(1).unwrap().pop().unwrap();
    assert_eq!(entry.battle, Some(2));
    assert!(club.does("log --section D3").contains("phoned") && !club.does("log --section C3").contains("phoned"));
}
