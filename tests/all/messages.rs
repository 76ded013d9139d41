//! Orders as people write them. `tests/cases/README.md` has the form of the readings.

use crate::{
    random_bot::RandomBot,
    support::{Club, ORGANIZER, SAVE, club_for, in_project, sampled, tries},
};
use itertools::Itertools;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use serde_json::json;
use wartable::{
    form::{Actor, Command, FormId, Issued, print_command},
    history::{Campaign, History},
    message::{self, Fate, Passed, Reading},
    names::{FactionId, Subject},
    report, rules,
    save::SaveFile,
    sim::Simulation,
};

struct Readings {
    name: String,
    club: Club,
    campaign: Campaign,
    samples: Vec<Sample>,
}

struct Sample {
    sender: Option<FactionId>,
    text: String,
    expected: String,
}

fn readings(name: &str) -> Readings {
    let file = std::fs::read_to_string(in_project("tests/cases/readings").join(name)).unwrap();
    let mut parts = file.split("\n===");
    let mut setup: toml::Table = parts.next().unwrap().parse().unwrap();
    let before: Vec<String> = setup.remove("before").map_or_else(Vec::new, |lines| lines.try_into().unwrap());
    let club = club_for(setup);
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    for line in before {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let ran = club.run(&format!("{command} {SAVE} {rest}"));
        assert!(matches!(ran.status, 0 | 3), "{name}: {line}: {}", ran.err);
    }
    let campaign = SaveFile::open(&club.path(SAVE)).unwrap().campaign().clone();
    let sample = |part: &str| {
        let (text, expected) = part.split_once('\n').unwrap().1.rsplit_once("\n-->").unwrap();
        let sent = text.strip_prefix("from ").and_then(|rest| rest.split_once('\n'));
        let sender = sent.map(|(name, _)| campaign.game().names().find_faction(name).unwrap());
        Sample { sender, text: sent.map_or(text, |(_, text)| text).into(), expected: expected.trim().into() }
    };
    Readings { name: name.into(), samples: parts.map(sample).collect(), club, campaign }
}

fn all_readings() -> Vec<Readings> {
    let files = in_project("tests/cases/readings").read_dir().unwrap();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).sorted().map(|name| readings(&name)).collect()
}

fn outcome(reading: &Reading, campaign: &Campaign) -> String {
    let commands: Vec<&Command> = reading.commands().collect();
    let piece = |command: &Command| match command {
        Command::Enter { form: FormId::Order(Subject::Piece(piece)), .. } => Some(*piece),
        _ => None,
    };
    let stands = |index: usize| {
        piece(commands[index]).is_none_or(|own| commands[index + 1..].iter().all(|later| piece(later) != Some(own)))
    };
    let printed = (0..commands.len())
        .filter(|&index| stands(index))
        .map(|index| print_command(commands[index], campaign.game().names()));
    let bare = |words: String| match words.split_once(' ') {
        Some(("order" | "answer" | "result", rest)) => rest.to_owned(),
        _ => words,
    };
    let kept = printed.map(bare).join("; ");
    let refused = reading.lines.iter().filter(|line| line.refusal().is_some()).map(|line| line.number).join(" ");
    if refused.is_empty() { kept } else { format!("{kept} | refused {refused}").trim().into() }
}

#[test]
fn messages_are_read_as_the_cases_say() {
    let mut failures = Vec::new();
    for Readings { name, campaign, samples, .. } in all_readings() {
        for Sample { sender, text, expected } in samples {
            let reading = message::read(&campaign, ORGANIZER, &text, sender).unwrap();
            let found = outcome(&reading, &campaign);
            if found != expected {
                failures.push(format!(
                    "{name}\nexpected {expected}\nfound    {found}\n{}",
                    report::plain(&report::reading_page(&reading), 160)
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{} messages were misread:\n\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn any_order_or_answer_reads_back_as_printed_as_worded_and_on_the_order_form() {
    for rules in rules::ALL {
        let mut campaign =
            Campaign::new("Test".into(), Simulation::new(*rules, 5).unwrap().fresh(0).into(), History::default());
        let (mut bot, mut checked) = (RandomBot::new(5, 0), 0);
        while checked < tries(120) && !campaign.game().is_over() {
            let (by, command) = bot.next_command(campaign.game().bare());
            let printed = print_command(&command, campaign.game().names());
            if let (
                Command::Enter { form: form @ (FormId::Order(_) | FormId::Answer(_)), .. },
                Actor::Faction(faction),
            ) = (&command, by)
            {
                let read_back = |text: &str| {
                    let reading = message::read(&campaign, Issued { by, ..ORGANIZER }, text, None).unwrap();
                    assert_eq!(reading.commands().collect_vec(), [&command], "{text}: {}", reading.lines[0].verdict());
                    reading.lines[0].kept()[0].wording.clone()
                };
                let wording = read_back(printed.trim_start_matches("order "));
                read_back(&wording);

                let lines = report::order_form(campaign.game(), faction);
                let blank = message::read(&campaign, ORGANIZER, &lines.join("\n"), None).unwrap();
                assert!(
                    blank.lines.iter().all(|line| matches!(line.fate, Fate::Passed(Passed::Blank))),
                    "{:?}",
                    blank.lines
                );
                let (whom, words) = wording.split_once(':').unwrap();
                let line = lines
                    .iter()
                    .find(|line| line.strip_prefix(whom).is_some_and(|rest| rest == ":" || rest.starts_with(" (")));
                let line = line.unwrap_or_else(|| panic!("{form:?} is not among {lines:?}"));
                let wrappers = [("```\n", "\n```"), ("[code]", "[/code]"), ("<pre>", "</pre>")];
                let (open, close) = wrappers[checked % wrappers.len()];
                let filled = message::read(&campaign, ORGANIZER, &format!("{open}{line}{words}{close}"), None).unwrap();
                assert_eq!(filled.commands().collect_vec(), [&command], "{line}{words}: {:?}", filled.lines);
                checked += 1;
            }
            campaign.batch(ORGANIZER).apply(&command).unwrap();
        }
        assert!(checked > tries(40), "{}: {checked}", rules.info.id);
    }
}

/// Cuts the cases' messages up, mixes them with odd characters, and reads them in every position.
fn fuzz(seed: u64, rounds: usize) {
    const ODD: [&str; 24] = [
        "\n",
        " ",
        "\t",
        "\0",
        "\u{336}",
        "é",
        "１",
        "½",
        "→",
        "~~",
        "[",
        "<",
        ">",
        "\"",
        ",",
        ":",
        "-",
        "#",
        "(",
        "?",
        "0",
        "65535",
        "99999999999999999999",
        "😀",
    ];
    let all = all_readings();
    let texts: Vec<Vec<char>> =
        all.iter().flat_map(|file| &file.samples).map(|sample| sample.text.chars().collect()).collect();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |bound: usize| random.next_u64() as usize % bound.max(1);
    for _ in 0..rounds {
        let Readings { campaign, samples, .. } = &all[below(all.len())];
        let sample = &samples[below(samples.len())];
        let mut text: Vec<char> = sample.text.chars().collect();
        for _ in 0..1 + below(8) {
            let (at, other) = (below(text.len()), &texts[below(texts.len())]);
            let (end, from) = (text.len().min(at + below(2) * below(12)), below(other.len()));
            let graft = [
                ODD[below(ODD.len())].chars().collect(),
                other[from..other.len().min(from + below(30))].to_vec(),
                Vec::new(),
            ];
            text.splice(at..end, graft[below(graft.len())].clone());
        }
        let text = String::from_iter(text);
        let by = sample.sender.filter(|_| below(2) == 0).map_or(Actor::Organizer, Actor::Faction);
        let attempt = std::panic::AssertUnwindSafe(|| {
            let mut campaign = campaign.clone();
            let reading = message::read(&campaign, Issued { by, ..ORGANIZER }, &text, sample.sender).unwrap();
            reading.give(&mut campaign.batch(Issued { by, ..ORGANIZER })).unwrap();
            let mut kept = reading.lines.iter().flat_map(|line| line.kept());
            assert!(sample.sender.is_none() || kept.all(|kept| kept.faction == sample.sender));
            for faction in reading.factions() {
                report::plain(&report::receipt(&reading, faction), 40);
            }
        });
        assert!(std::panic::catch_unwind(attempt).is_ok(), "{text:?}");
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    fuzz(1, tries(1500));
}

#[test]
#[ignore = "takes minutes"]
fn no_text_makes_the_reader_panic_in_a_long_run() {
    fuzz(2, 100_000);
}

#[test]
fn a_message_over_the_limit_is_refused_whole() {
    let Readings { club, .. } = readings("vale.txt");
    let long =
        ["Evil 1 hold\n".repeat(message::MOST_LINES + 1), "x".repeat(message::MOST_BYTES + 1), "x".repeat(3 << 20)];
    for text in long {
        club.write("long.txt", text);
        assert!(club.refused(&format!("order {SAVE} --file long.txt")).contains("the limit is 1 MB and 10000 lines"));
    }
    assert_eq!(club.position()["orders"], json!({}));
}

const THREAD: &str = "Hi!\nEvil\n1 to Salzfrod\n2 move Ash\nBanner 3:\n\nDark Elves 1 digs in\n";

#[test]
fn a_dry_run_shows_each_line_and_saves_nothing() {
    let Readings { club, .. } = readings("vale.txt");
    club.write("thread.txt", THREAD);
    let (before, ran) = (club.read(SAVE), club.run(&format!("order {SAVE} --file thread.txt --dry-run")));
    assert_eq!((ran.status, club.read(SAVE)), (4, before));
    insta::assert_snapshot!(ran.out + &ran.err);
}

#[test]
fn each_sender_gets_a_receipt_and_one_undo_takes_all_back() {
    let Readings { club, .. } = readings("vale.txt");
    let ran = club.call(&["order".into(), SAVE.into(), "--receipt".into()], THREAD);
    assert_eq!(
        (ran.status, &club.position()["orders"]),
        (4, &json!({ "evil-1": "move 37", "dark-elves-1": "fortify" }))
    );
    insta::assert_snapshot!(ran.out);
    club.ok(&format!("undo {SAVE}"));
    assert_eq!(club.position()["orders"], json!({}));
}

#[test]
fn words_on_the_command_line_are_read_as_kindly() {
    let Readings { club, .. } = readings("vale.txt");
    club.ok(&format!("order {SAVE} --faction evil banner 1 marches to salzford and the rest dig in"));
    assert_eq!(club.position()["orders"], json!({ "evil-1": "move 37", "evil-2": "fortify", "evil-3": "fortify" }));
    assert_eq!(
        club.refused(&format!("order {SAVE} --faction Evil D1 hold")),
        "error: this is for Dark Elves, and the message is from Evil\n"
    );
    assert!(club.refused(&format!("order {SAVE} --faction Evl 1 hold")).contains("did you mean Evil?"));
}

#[test]
fn every_encoding_and_line_ending_reads_the_same() {
    let Readings { club, .. } = readings("vale.txt");
    let text = "“Hi”\r\nEvil 1 – Witch’s Wood? No.\rEvil 2 move Grünwald\n";
    let wide =
        |order: fn(u16) -> [u8; 2], mark: &str| format!("{mark}{text}").encode_utf16().flat_map(order).collect_vec();
    let files = [
        format!("\u{feff}{text}").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        wide(u16::to_le_bytes, "\u{feff}"),
        wide(u16::to_be_bytes, "\u{feff}"),
    ];
    let read = |bytes: &[u8]| {
        club.write("message.txt", bytes);
        club.run(&format!("order {SAVE} --file message.txt --dry-run")).out
    };
    let expected = read(text.as_bytes());
    assert!(expected.contains("move 41"), "{expected}");
    files.iter().for_each(|file| assert_eq!(read(file), expected));
}

#[test]
fn a_general_learns_nothing_of_another_faction_nor_of_a_die_to_come() {
    let general = |campaign: &Campaign, name: &str, text: &str| {
        let by = Actor::Faction(campaign.game().names().find_faction(name).unwrap());
        let reading = message::read(campaign, Issued { by, ..ORGANIZER }, text, None).unwrap();
        assert_eq!(reading.kept(), 0);
        reading.lines.iter().map(|line| line.verdict()).unique().collect_vec()
    };
    let probes = "Red invade 6 7 500\nRed invade 6 7 5000\nRed same as last turn\nRed move 9 9 9";
    assert_eq!(
        general(&readings("greyhawk.txt").campaign, "Blue", probes),
        ["REFUSED: this is for Red, and the message is from Blue"]
    );
    assert_eq!(general(&readings("planetary.txt").campaign, "Red", "1 moves to 12\n1 moves to 92").len(), 1);
}

#[test]
fn a_briefing_can_be_sent_back_whole() {
    let Readings { club, .. } = readings("vale.txt");
    club.ok(&format!("order {SAVE} Evil 2 fortify"));
    let briefings =
        ["text", "markdown", "bbcode"].map(|format| club.ok(&format!("report {SAVE} --for Evil --format {format}")));
    for briefing in briefings {
        club.ok(&format!("undo {SAVE}"));
        club.write(
            "reply.txt",
            format!("Evil 3 holds\n\n{}", briefing.replace("(in 38 Oakford):", "(in 38 Oakford): to 37")),
        );
        club.ok(&format!("order {SAVE} --file reply.txt"));
        assert_eq!(club.position()["orders"], json!({ "evil-1": "move 37", "evil-3": "hold" }));
    }
}

#[test]
fn a_second_invasion_is_said_to_replace_the_first() {
    let text = "Red invades 7 from 6 with 500\nRed moves 10 from 1 to 2\nRed invades 3 from 2 with 600";
    let reading = message::read(&readings("greyhawk.txt").campaign, ORGANIZER, text, None).unwrap();
    let notes = reading.lines.iter().map(|line| line.kept()[0].notes.join("")).collect_vec();
    assert_eq!(notes, ["replaced by a later order", "", ""]);
}

#[test]
fn an_army_is_known_by_its_commander() {
    let campaign = SaveFile::open(&in_project("saves/badlands-demo.toml")).unwrap().campaign().clone();
    let text = "Skade stays put\nOld Ulf marches to 54\nVarg: hold\nSkade follows Varg";
    let reading = message::read(&campaign, ORGANIZER, text, None).unwrap();
    assert_eq!(outcome(&reading, &campaign), "red-2 hold; red-3 march 54; red-1 hold | refused 4");
}

#[test]
fn a_refusal_says_what_to_do_instead() {
    let reason = |file: &str, text: &str| {
        let reading = message::read(&readings(file).campaign, ORGANIZER, text, None).unwrap();
        reading.lines.last().unwrap().verdict()
    };
    for (file, text, hint) in [
        ("vogen.txt", "Blue allies with Red", "`ally`"),
        ("vogen.txt", "Blue beat Red", "`result`"),
        ("greyhawk.txt", "Red gives Blue 100", "`give`"),
        ("greyhawk-income.txt", "Red attacks 3 from 2 with 50", "in the reinforcements phase"),
        ("planetary.txt", "Red 1 moves\nRed 2 moves", "move/red-1"),
        ("planetary.txt", "Red 1 moves\nBlue is done", "asked nothing now"),
    ] {
        assert!(reason(file, text).contains(hint), "{text}: {}", reason(file, text));
    }
}

#[test]
fn a_tables_goes_are_taken_in_the_order_of_play() {
    let campaign = SaveFile::open(&in_project("saves/vogen-demo.toml")).unwrap().campaign().clone();
    let text = "Player,Order,Square\nBlue,pass,\nRed,place,20";
    let reading = message::read(&campaign, ORGANIZER, text, None).unwrap();
    assert_eq!((reading.kept(), reading.refused()), (2, 0));
    assert!(outcome(&reading, &campaign).contains("place 20"));
}

#[test]
fn a_go_in_its_turn_stands_before_an_early_one() {
    let campaign = SaveFile::open(&in_project("saves/vogen-demo.toml")).unwrap().campaign().clone();
    let reading = message::read(&campaign, ORGANIZER, "Blue passes\nRed passes\nBlue passes", None).unwrap();
    assert!(outcome(&reading, &campaign).ends_with("| refused 1"));
}

#[test]
fn what_follows_order_is_a_message_over_ssh_and_in_the_shell() {
    let Readings { club, .. } = readings("vale.txt");
    let seat = ["seat", SAVE, "evil"].map(String::from);
    let ask = |asked: &str, input: &str| club.call_with(&[("SSH_ORIGINAL_COMMAND", asked)], &seat, input).status;
    assert_eq!(ask("order 2 -> 41 --dry-run", ""), 0);
    assert_eq!(club.position()["orders"], json!({}));
    assert_eq!(ask("order 1 moves to 39, #2 holds, that's all", ""), 0);
    assert_eq!(club.position()["orders"], json!({ "evil-1": "move 39", "evil-2": "hold" }));
    assert_eq!(ask("order 2 -> 41", "3 digs in\n"), 0);
    assert_eq!(club.position()["orders"], json!({ "evil-1": "move 39", "evil-2": "move 41", "evil-3": "fortify" }));

    let ran = club.call(&["order", SAVE, "Sun", "2", "->", "38"].map(String::from), "Sun 1 holds\n");
    assert!(ran.status == 0 && ran.err.contains("standard input was not read"), "{}", ran.err);
    assert_eq!(club.position()["orders"]["order-of-the-sun-2"], "move 38");
}

/// Remarks that name no piece, verb or place.
const CHATTER: [&str; 24] = [
    "sorry",
    "late again",
    "cheers",
    "lol",
    "no idea what I am doing",
    "what a week",
    "the kids are ill",
    "if that's ok",
    "thanks for running this",
    "hi Sam",
    "my dice hate me",
    "maybe",
    "see you Thursday",
    "for the Emperor",
    "I think",
    "btw",
    "as I told Bob",
    "not that it matters",
    "<:orc:123>",
    "🙂",
    "good luck all",
    "quick one",
    "typing on the bus",
    "because why not",
];

#[test]
fn an_order_in_random_chatter_is_read_rightly_or_refused() {
    wrap_in_chatter(tries(100));
}

#[test]
#[ignore = "takes a minute"]
fn an_order_in_random_chatter_is_read_rightly_or_refused_in_a_long_run() {
    wrap_in_chatter(400);
}

/// Wraps so many of the bots' orders and answers in each rule set.
fn wrap_in_chatter(each: usize) {
    const JOINTS: [&str; 9] = [" ", ", ", ". ", " - ", "! ", "... ", " and ", ": ", "\n"];
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut pick = |list: &[&'static str]| list[random.next_u64() as usize % list.len()];
    let (mut failures, mut read, mut tried) = (Vec::new(), 0, 0);
    for rules in rules::ALL {
        let mut campaign =
            Campaign::new("Test".into(), Simulation::new(*rules, 4).unwrap().fresh(0).into(), History::default());
        let (mut bot, enough) = (RandomBot::new(4, 0), tried + each);
        while tried < enough && !campaign.game().is_over() {
            let (by, command) = bot.next_command(campaign.game().bare());
            if let (
                Command::Enter { form: form @ (FormId::Order(_) | FormId::Answer(_)), .. },
                Actor::Faction(faction),
            ) = (&command, by)
            {
                let read_as = |text: &str| message::read(&campaign, ORGANIZER, text, Some(faction)).unwrap();
                let printed = print_command(&command, campaign.game().names());
                let wording = read_as(printed.trim_start_matches("order ")).lines[0].kept()[0].wording.clone();
                let order = match wording.split_once(": ").unwrap() {
                    (whom, what) if matches!(form, FormId::Order(_)) => format!("{whom} {what}"),
                    (_, what) => what.into(),
                };
                let rounds = if read_as(&order).commands().eq([&command]) { 5 } else { 0 };
                for _ in 0..rounds {
                    let before = format!("{}{}", pick(&CHATTER), pick(&JOINTS));
                    let text = format!("{before}{order}{}{}", pick(&JOINTS), pick(&CHATTER));
                    let reading = read_as(&text);
                    let line = reading.lines.iter().find(|line| line.text.contains(&order)).unwrap();
                    if matches!(line.fate, Fate::Passed(_)) || reading.commands().any(|given| *given != command) {
                        failures.push(format!("{text:?}: {}", line.verdict()));
                    }
                    read += reading.kept();
                    tried += 1;
                }
            }
            campaign.batch(ORGANIZER).apply(&command).unwrap();
        }
    }
    assert!(failures.is_empty(), "{} of {tried}:\n{}", failures.len(), failures.join("\n"));
    assert!(tried > 4 * each && read * 2 > tried, "{read} of {tried} were read");
}

#[test]
fn a_place_in_reach_is_never_passed_over() {
    let Readings { campaign, .. } = readings("vale.txt");
    let sender = campaign.game().names().faction_ids().next();
    let clues = ["Salzford", "Grünwald", "banner 2", "fortify", "to 39"];
    let texts =
        itertools::iproduct!(CHATTER, clues, CHATTER).step_by(3).map(|(one, clue, two)| format!("{one} {clue} {two}"));
    let is_silent = |text: &String| {
        matches!(message::read(&campaign, ORGANIZER, text, sender).unwrap().lines[0].fate, Fate::Passed(_))
    };
    assert_eq!(sampled(texts).filter(is_silent).collect_vec(), [""; 0]);
}

#[test]
fn a_preview_is_the_same_whatever_the_dice_will_show() {
    let file = std::fs::read_to_string(in_project("tests/cases/readings/planetary.txt")).unwrap();
    let mut setup: toml::Table = file.split("\n===").next().unwrap().parse().unwrap();
    setup.remove("before");
    let texts = [
        "Red 1 moves to 12\nBlue is done",
        "Red 1 moves to 16",
        "Red 1 moves\n12\nBlue 1 moves",
        "Blue is done\nRed 1 moves to 12, 2 moves to 21",
        "maybe Red 1 moves to 12",
        "Red 1 moves to 12\nscratch that",
    ];
    let (mut previews, mut outcomes) = (Vec::new(), Vec::new());
    for seed in 0..8 {
        setup.insert("seed".into(), seed.into());
        let club = club_for(setup.clone());
        club.ok(&format!("new {SAVE} --setup setup.toml"));
        club.run(&format!("step {SAVE}"));
        let campaign = SaveFile::open(&club.path(SAVE)).unwrap().campaign().clone();
        let read = |text: &str| message::read(&campaign, ORGANIZER, text, None).unwrap();
        previews.push(texts.map(|text| report::plain(&report::reading_page(&read(text).preview(false)), 200)));
        outcomes.push(texts.map(|text| outcome(&read(text), &campaign)));
        assert!(texts[..4].iter().all(|text| read(text).rolls()), "a refusal would be a free look at the die");
    }
    assert!(previews.iter().all_equal(), "{previews:#?}");
    assert!(!outcomes.iter().all_equal());
}
