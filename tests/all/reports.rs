//! Reports, the site, and checking the dice.

mod dice;
mod inert;
mod notices;
mod order_page;
mod secrets;
mod site;
mod story;
mod witness;

use crate::{
    random_bot::RandomBot,
    support::{Club, SAVE, tries},
};
use wartable::{
    club::read_command,
    document::Source,
    form::{Command, FormId, Issued, Moment, Word},
    game::RuleSet,
    history::{Campaign, History},
    report::{self, Format},
    rules, save,
    sim::Simulation,
};

fn demo(rules: RuleSet) -> Campaign {
    save::read(&Source::new("the demo", rules.info.demo)).unwrap()
}

/// The example setup, before anything is played.
fn fresh(rules: RuleSet, seed: u64) -> Campaign {
    Campaign::new("Test".into(), Simulation::new(rules, seed).unwrap().fresh(0).into(), History::default())
}

fn apply(campaign: &mut Campaign, command: &Command) {
    campaign.batch(Issued::by_organizer(Moment::EPOCH)).apply(command).unwrap();
}

fn say(campaign: &mut Campaign, words: &str) {
    let command = read_command(campaign.game(), &Word::split(words)).unwrap();
    apply(campaign, &command);
}

fn play_turn(campaign: &mut Campaign, bot: &mut RandomBot) {
    let turn = campaign.game().turn();
    while campaign.game().turn() == turn && !campaign.game().is_over() {
        apply(campaign, &bot.next_command(campaign.game().bare()).1);
    }
}

fn public(campaign: &Campaign, turn: u32, format: Format) -> String {
    report::render(campaign, Some(turn), None, format, None).unwrap()
}

/// The skirmish, with Red's attack waiting for its result.
fn at_battle() -> Club {
    let club = Club::with_skirmish();
    club.ok(&format!("order {SAVE} Red 1 raze and move D3"));
    club.ok(&format!("roll {SAVE} raze/red-1 6"));
    club.ok(&format!("step {SAVE} --to battles --defaults"));
    club
}

/// Without line breaks, and the invisible mark that keeps a line which begins with `+` from being a formula.
fn flowed(text: &str) -> String {
    text.replace('\u{200b}', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The pictures and the style sheet have their own checks.
fn emptied(html: &str, tag: &str) -> String {
    match (html.find(&format!("<{tag}>")), html.find(&format!("</{tag}>"))) {
        (Some(start), Some(end)) => format!("{}<{tag}>{}", &html[..start], &html[end..]),
        _ => html.into(),
    }
}

#[test]
fn a_finished_turn_in_each_format() {
    let campaign = demo(rules::ALL[0]);
    for format in Format::ALL {
        let written = public(&campaign, campaign.game().turn() - 1, format);
        insta::assert_snapshot!(format.id(), emptied(&emptied(&written, "figure"), "style"));
    }
}

#[test]
fn the_story_of_each_rule_set() {
    let stories = rules::ALL.iter().skip(1).map(|&rules| {
        let campaign = demo(rules);
        let written = public(&campaign, campaign.game().turn() - 1, Format::Text);
        written[..written.find("STANDINGS").unwrap()].to_owned()
    });
    insta::assert_snapshot!("stories", stories.collect::<String>());
}

#[test]
fn a_briefing_with_its_order_form() {
    insta::assert_snapshot!("briefing", Club::with_skirmish().ok(&format!("report {SAVE} --for red")));
}

#[test]
fn a_filled_in_order_form_reads_back() {
    let club = Club::with_skirmish();
    let briefing = club.ok(&format!("report {SAVE} --for red"));
    let line = briefing.lines().find(|line| line.starts_with("Red 1") && line.ends_with(':')).unwrap();
    let form = &briefing[briefing.find("YOUR ORDER FORM").unwrap()..briefing.find("THE DICE").unwrap()];
    for (filled, order) in
        [(format!("{line} fortify"), "fortify"), (form.replace(line, &format!("{line} move B3")), "move B3")]
    {
        club.write("reply.txt", filled);
        club.ok(&format!("order {SAVE} --file reply.txt"));
        assert_eq!(club.position()["orders"]["red-1"], order);
    }
}

#[test]
fn every_example_in_a_briefing_is_a_legal_entry() {
    let mut examples = 0;
    for &rules in rules::ALL {
        let (mut campaign, mut bot) = (fresh(rules, 2), RandomBot::new(2, 0));
        for _ in 0..40 {
            let command = bot.next_command(campaign.game().bare()).1;
            if let Command::Enter { form, .. } = &command
                && let Some(example) = report::example(campaign.game(), form)
                && matches!(form, FormId::Order(_) | FormId::Answer(_))
            {
                let read = campaign.game().fill_from(form.clone(), &Word::split(&example.words));
                assert!(read.is_ok(), "{}: {}: {read:?}", rules.info.id, example.words);
                examples += 1;
            }
            apply(&mut campaign, &command);
        }
    }
    assert!(examples > 50, "{examples}");
}

#[test]
fn an_overruling_is_a_paragraph_of_its_own_and_the_winner_is_told_once() {
    let club = Club::with_skirmish();
    club.does("overrule owner A2 Red --reason first");
    club.does("overrule owner A3 Red --reason second");
    club.does("end");
    let report = club.does("report --format markdown");
    assert!(report.contains("first**\n\n") && report.matches("Red wins").count() == 1, "{report}");
}

#[test]
fn a_corrected_result_is_told_once() {
    let club = at_battle();
    assert!(club.ok(&format!("report {SAVE}")).contains("GAMES TO BE PLAYED"));
    club.ok(&format!("result {SAVE} D3 --winner Blue"));
    club.ok(&format!("result {SAVE} D3 --winner Red"));
    let report = club.ok(&format!("report {SAVE}"));
    assert!(report.contains("Red beat Blue") && !report.contains("Blue beat"), "{report}");
    assert!(!report.contains("GAMES TO BE PLAYED"));
}

#[test]
fn a_finished_turn_reads_the_same_however_play_goes_on() {
    for &rules in rules::ALL {
        let (mut campaign, mut bot) = (fresh(rules, 3), RandomBot::new(3, 0));
        let mut posted = Vec::new();
        for _ in 0..tries(3) {
            let turn = campaign.game().turn();
            play_turn(&mut campaign, &mut bot);
            posted.push((turn, public(&campaign, turn, Format::Text)));
        }
        play_turn(&mut campaign, &mut bot);
        for (turn, report) in posted {
            assert_eq!(public(&campaign, turn, Format::Text), report);
        }
    }
}

#[test]
fn deadlines_players_and_fixtures_are_told_but_contacts_are_not() {
    let club = at_battle();
    for words in [
        "player Red Anna",
        "contact Anna anna@example.org",
        "deadline games 2099-01-15 20:00",
        "fixture D3 note bring the big table",
    ] {
        club.ok(&format!("do {SAVE} {words}"));
    }
    for reader in ["", "--for Red", "--for Blue"] {
        let report = flowed(&club.ok(&format!("report {SAVE} {reader}")));
        for expected in ["Games, by Thu 15 Jan 2099 20:00", "Red (Anna) against Blue", "bring the big table"] {
            assert!(report.contains(expected), "{expected} in {report}");
        }
        assert!(!report.contains("example.org"));
    }
    assert!(club.ok(&format!("show {SAVE}")).contains("anna@example.org"));
}

#[test]
fn a_reminder_marks_what_is_overdue() {
    let mut campaign = fresh(rules::ALL[0], 1);
    say(&mut campaign, "deadline orders 1970-01-03 20:00");
    let (view, mut factions) =
        (campaign.game().view(wartable::engine::Viewer::Public), campaign.game().names().faction_ids());
    let write = |only, now| Format::Text.write(&report::reminder("Test", &view, only, now));
    assert!(!write(None, Moment::EPOCH).contains("OVERDUE"));
    let late = write(factions.next(), Moment { at: "1970-02-01T00:00Z".parse().unwrap(), ..Moment::EPOCH });
    assert!(late.contains("OVERDUE") && late.contains("orders for R1") && !late.contains("B1"), "{late}");
}

#[test]
fn a_turn_that_was_reopened_and_changed_is_on_record_in_the_next_report() {
    let club = Club::with_skirmish();
    for command in ["step --to orders --defaults", "undo", "order Red 1 fortify", "step --to orders --defaults"] {
        club.does(command);
    }
    assert!(club.ok(&format!("report {SAVE}")).contains("Turn 1 was reopened"));
}

#[test]
fn last_is_the_turn_that_was_finished_last() {
    let club = Club::with_skirmish();
    assert!(club.refused(&format!("report {SAVE} --last")).contains("no turn is finished"));
    club.does("step --to orders --defaults");
    assert_eq!(club.does("report --last"), club.does("report --turn 1"));
    club.does("end");
    assert_eq!(club.does("report --last"), club.does("report --turn 2"));
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let club = Club::with_skirmish();
    assert!(club.refused(&format!("report {SAVE} --turn 2 --out a.txt")).contains("no turn 2 yet"));
    assert!(club.refused(&format!("report {SAVE} --for Rde --out a.txt")).contains("did you mean Red"));
    assert!(club.refused(&format!("report {SAVE} --out missing/a.txt")).contains("cannot write"));
    assert!(!club.path("a.txt").exists());
    let before = club.read(SAVE);
    club.refused(&format!("report {SAVE} --out {SAVE}"));
    assert_eq!(club.read(SAVE), before);
    assert_eq!(club.run(&format!("report {SAVE} --format pdf")).status, 2);
}

#[test]
fn the_name_of_the_file_picks_the_format_unless_one_is_given() {
    let club = Club::with_skirmish();
    club.ok(&format!("report {SAVE} --out a.html"));
    club.ok(&format!("report {SAVE} --out b.html --format bbcode"));
    assert!(club.read("a.html").starts_with("<!DOCTYPE html>") && club.read("b.html").starts_with("[b]"));
}
