//! The order page's data and its message. The test in a browser is in `.ci/web`.

use super::{apply, demo, fresh};
use crate::{
    random_bot::RandomBot,
    support::{Club, ORGANIZER, SAVE, is_sampled, tries},
};
use itertools::Itertools;
use serde_json::Value as Json;
use wartable::{
    form::{Actor, Command, FormId, Issued, print_command},
    history::Campaign,
    message::{self, stamp},
    report::{self, Format},
    rules,
};

fn data(page: &str) -> Json {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The line that the page writes for a task, with options picked by `luck` and the usual amounts and texts. `None`
/// if its end must be typed.
fn tap_out(data: &Json, task: &Json, mut luck: usize) -> Option<String> {
    let listed = |list: &str, number: &Json| Some(&data["forms"][list][usize::try_from(number.as_u64()?).unwrap()]);
    let text = |word: &Json| word.as_str().unwrap().to_owned();
    let mut words = Vec::new();
    let mut next = &task["field"];
    while let Some(field) = listed("fields", next) {
        words.extend(items(&field["lead"]).iter().map(text));
        luck = (luck * 31 + 7) % 1009;
        if field["kind"] == "rest" {
            assert!(words.len() > 6, "{task} must be typed after {words:?}");
            return None;
        }
        let index = luck % items(&field["next"]).len();
        words.push(match listed("options", &field["options"][index]) {
            Some(option) => text(&option[0]),
            None => field["usual"].to_string(),
        });
        next = &field["next"][index];
    }
    while words.pop_if(|word| word == "-").is_some() {}
    Some(format!("{} {}", text(&task["head"]), if words.is_empty() { "-".into() } else { words.join(" ") }))
}

fn message_with(campaign: &Campaign, line: &str) -> String {
    format!("{}\n{line}\n{}\n", stamp::first_line(campaign), stamp::LAST_LINE)
}

#[test]
fn whatever_a_page_offers_is_read_as_just_that() {
    for &rules in rules::ALL {
        let (mut campaign, mut bot) = (fresh(rules, 4), RandomBot::new(4, 0));
        let mut kinds = Vec::new();
        for _ in 0..tries(600) {
            let (by, command) = bot.next_command(campaign.game().bare());
            let kind = match &command {
                Command::Enter { form: FormId::Order(_), .. } => Some(campaign.game().phase()),
                Command::Enter { form: FormId::Answer(label), .. } => label.split('/').next(),
                _ => None,
            };
            if let (Actor::Faction(faction), Some(kind)) = (by, kind.filter(|kind| !kinds.contains(&kind.to_string())))
            {
                kinds.push(kind.to_owned());
                if !is_sampled(kinds.len() - 1) {
                    apply(&mut campaign, &command);
                    continue;
                }
                let data = data(&report::render(&campaign, None, Some(faction), Format::Html, None).unwrap());
                let tasks = items(&data["factions"][0]["tasks"]);
                let (games, tasks): (Vec<&Json>, Vec<&Json>) =
                    tasks.iter().partition(|task| task["head"].as_str().unwrap().contains(' '));
                for line in
                    games.iter().cartesian_product(0..tries(3)).filter_map(|(task, luck)| tap_out(&data, task, luck))
                {
                    let reading = message::read(&campaign, ORGANIZER, &message_with(&campaign, &line), None).unwrap();
                    // One that may be a game which the bots have recorded is only offered.
                    let read = reading.lines[1].kept().iter().chain(&reading.lines[1].offer);
                    let read = read.map(|kept| print_command(&kept.command, campaign.game().names())).join("; ");
                    let words =
                        |text: &str| text.split(' ').filter(|&it| it != "-").map(String::from).sorted().collect_vec();
                    assert_eq!(words(&read), words(&line), "{:?}", reading.lines);
                }
                assert_eq!(tasks.len(), report::order_form(campaign.game(), faction).len(), "{kind}");
                for line in tasks
                    .iter()
                    .cartesian_product(0..tries(6))
                    .filter_map(|(task, luck)| tap_out(&data, task, luck))
                    .unique()
                {
                    let reading = message::read(&campaign, ORGANIZER, &message_with(&campaign, &line), None).unwrap();
                    let read = reading.commands().map(|command| print_command(command, campaign.game().names()));
                    let meant = match line.split_once(": ") {
                        Some((label, "-")) => format!("answer {label}"),
                        Some((label, words)) => format!("answer {label} {words}"),
                        None => format!("order {line}"),
                    };
                    assert_eq!((read.collect_vec(), reading.refused()), (vec![meant], 0), "{:?}", reading.lines);
                }
            }
            apply(&mut campaign, &command);
            if campaign.game().is_over() {
                break;
            }
        }
        assert!(!kinds.is_empty(), "{}", rules.info.id);
    }
}

#[test]
fn it_is_small_and_loads_nothing() {
    for &rules in rules::ALL {
        let page = report::order_page(&demo(rules), None).unwrap();
        assert!(page.len() < 300_000, "{}: {} bytes", rules.info.id, page.len());
        assert!(page.contains("default-src 'none'") && page.contains("script-src 'sha256-"));
        assert!(!page.contains(" src=") && !page.contains("<a href"));
    }
}

/// Of all forms, a draft has the most ways to be filled in.
#[test]
fn a_draft_among_70_sections_fits_too() {
    let club = Club::new();
    club.write("map.toml", club.ok("map generate --rules greyhawk --sections 70"));
    let factions = "faction = [{ name = 'Red' }, { name = 'Blue' }]";
    club.write("setup.toml", format!("name = 'Test'\nrules = 'greyhawk'\nseed = 1\nmap = 'map.toml'\n{factions}"));
    club.does("new --setup setup.toml");
    club.run(&format!("step {SAVE}"));
    club.does("publish --out site");
    let page = club.read("site/orders.html");
    assert!(page.contains(r#""head":"draft/"#) && page.len() < 300_000, "{} bytes", page.len());
}

#[test]
fn a_message_from_another_page_is_refused_with_the_cause() {
    let start = demo(rules::find("greyhawk").unwrap());
    let faction = start.game().names().faction_ids().next().unwrap();
    let hold = format!("{} hold", start.game().names().faction(faction).id);
    let text = message_with(&start, &hold);
    let mut renamed = start.clone();
    renamed.name = "Summer War".into();
    let (mut later, mut bot) = (start.clone(), RandomBot::new(1, 0));
    let mut play_until = |is_there: &dyn Fn(&Campaign) -> bool| {
        while !is_there(&later) {
            let (_, command) = bot.next_command(later.game().bare());
            apply(&mut later, &command);
        }
        later.clone()
    };
    let next_phase = play_until(&|now| now.game().phase() != start.game().phase());
    let next_turn = play_until(&|now| now.game().phase() == start.game().phase());
    for (campaign, cause) in [
        (&renamed, "for another campaign, and this one is Summer War"),
        (&next_phase, "for another phase, and turn 5 is in its"),
        (&next_turn, "for turn 5, and the campaign is in turn 6"),
    ] {
        for by in [Actor::Organizer, Actor::Faction(faction)] {
            let reading = message::read(campaign, Issued { by, ..ORGANIZER }, &text, None).unwrap();
            assert_eq!(reading.kept(), 0);
            assert!(reading.lines[1].verdict().contains(cause), "{}", reading.lines[1].verdict());
        }
    }
    // What follows an old page's message is read as ever.
    assert_eq!(message::read(&next_turn, ORGANIZER, &(text + &hold), None).unwrap().kept(), 1);
}

#[test]
fn messages_are_read_in_a_thread_and_none_is_dropped() {
    let club = Club::with_skirmish();
    club.does("publish --out site");
    let data = data(&club.read("site/orders.html"));
    let [first, last] = ["firstLine", "lastLine"].map(|key| data[key].as_str().unwrap());
    club.write("joined.txt", format!("{first} red-1 move B3 {last}"));
    let ran = club.run(&format!("order {SAVE} --file joined.txt"));
    assert!(ran.status == 1 && (ran.out + &ran.err).contains("run together"));

    let thread = format!(
        "[12:37] Dave: {first}\nred-1 move B3\n{last}\nAnna — Today at 12:40\n{first}\n\nblue-1 fortify\n\n{last}"
    );
    club.write("thread.txt", thread);
    club.does("order --file thread.txt");
    assert_eq!(club.position()["orders"], serde_json::json!({ "red-1": "move B3", "blue-1": "fortify" }));
}
