//! Between them, random campaigns reach every phase and every table; `simulate` sums up the bots' campaigns.

use crate::{
    random_bot::RandomBot,
    support::{Club, SAVE, is_sampled, tries},
};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;
use wartable::{
    dice::Secret,
    document::Source,
    engine::Viewer,
    form::{Issued, Moment},
    history::{Campaign, History},
    rules,
    sim::{Simulation, Totals},
};

/// Campaigns are played until all has been seen, which must happen within this many.
const MOST_CAMPAIGNS: u64 = 20;

fn assert_reached(id: &str, sentences: &[&str]) {
    let simulation = Simulation::new(rules::find(id).unwrap(), 1).unwrap();
    let mut unseen: BTreeSet<&str> =
        simulation.fresh(0).phases().iter().map(|phase| phase.id).chain(sentences.iter().copied()).collect();
    for number in 0..MOST_CAMPAIGNS {
        let (mut game, mut bot) = (simulation.fresh(number), RandomBot::new(1, number));
        while !game.is_over() {
            unseen.remove(game.phase());
            let (by, command) = bot.next_command(game.as_ref());
            game.execute(Issued { by, at: Moment::EPOCH }, &command).unwrap();
            for told in game.account().0.iter().filter_map(|event| game.tell(event, Viewer::Organizer).unwrap()) {
                let is_sentence = told.text.ends_with('.') && !told.text.starts_with(char::is_lowercase);
                assert!(is_sentence || told.heading, "{}", told.text);
                unseen.retain(|words| !sentences.contains(words) || !told.text.contains(words));
            }
        }
        if unseen.is_empty() {
            return;
        }
    }
    panic!("never reached: {unseen:?}");
}

fn table_names(id: &str) -> Vec<String> {
    let tables = rules::find(id).unwrap().info.tables.iter().map(|(_, text)| text.parse::<toml::Table>().unwrap());
    tables
        .filter(|table| table.contains_key("row"))
        .map(|table| format!("on {}", table["name"].as_str().unwrap()))
        .collect()
}

#[test]
fn badlands() {
    let tables = table_names("badlands");
    let steps = ["clashed with", "could not hold", "is driven back", "built a", "The capital of", "dances to"];
    assert_reached("badlands", &tables.iter().map(String::as_str).chain(steps).collect::<Vec<_>>());
}

#[test]
fn vogen() {
    assert_reached("vogen", &["is fought for in battle", "leaves battle", "Apocalypse", "fortified"]);
}

#[test]
fn greyhawk() {
    assert_reached(
        "greyhawk",
        &["called up", "returned (rolled", "discarded", "plays", "gave", "has lost its Capital", "rolled off"],
    );
}

#[test]
fn planetary() {
    let tables = table_names("planetary");
    let steps = [
        "a Planetstrike",
        "the garrison",
        "Command Bastion",
        "an extra army",
        "false orders",
        "Apocalypse",
        "Champion of Winter",
        "a rescue",
    ];
    assert_reached("planetary", &tables.iter().map(String::as_str).chain(steps).collect::<Vec<_>>());
}

#[test]
fn conquest() {
    assert_reached(
        "conquest",
        &["claimed", "built the", "raided", "bring", "challenges", "solid win", "are now allies"],
    );
}

#[test]
fn each_named_grade_is_as_likely_and_each_player_has_one_game_a_round() {
    let simulation = Simulation::new(rules::find("conquest").unwrap(), 1).unwrap();
    let (mut totals, mut log) = (Totals::default(), String::new());
    for number in 0..4 {
        let told = simulation.record(number, &mut totals).log(Viewer::Organizer, |_| true).unwrap();
        log.extend(told.into_iter().map(|event| event.text));
    }
    assert_eq!(totals.battles, 3 * totals.turns);
    let [solid, narrow] = ["solid win", "narrow win"].map(|grade| log.matches(grade).count());
    assert!(solid > 30 && narrow > 30 && solid.max(narrow) < 3 * solid.min(narrow) / 2, "{solid}, {narrow}");
}

fn simulated(club: &Club, arguments: &str) -> Json {
    serde_json::from_str(&club.ok(&format!("simulate {arguments} --json"))).unwrap()
}

#[test]
fn the_figures_add_up_in_every_rule_set() {
    for rules in rules::ALL {
        let report = simulated(&Club::new(), &format!("--rules {} --campaigns {}", rules.info.id, tries(3)));
        assert_eq!([&report["campaigns"], &report["finished"]], [tries(3); 2], "{report}");
        let chances =
            report["factions"].as_object().unwrap().values().map(|faction| faction["chance"].as_f64().unwrap());
        assert!((chances.sum::<f64>() - 1.0).abs() < 0.001, "{report}");
        let counts = report["games_per_turn"]["counts"].as_object().unwrap().iter();
        let games = counts.map(|(games, turns)| games.parse::<u64>().unwrap() * turns.as_u64().unwrap());
        assert_eq!(json!(games.sum::<u64>()), report["battles"]);
        assert_eq!(report["games_per_turn"]["count"], report["turns"]);
        assert!(report["orders"].as_u64() > report["turns"].as_u64(), "{report}");
    }
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let club = Club::new();
    let ran = |more: &str| club.run(&format!("simulate --rules nordland --campaigns 9 --turns 8 --ascii {more}"));
    let one = ran("--threads 1");
    assert_eq!(one.out, ran("--threads 5").out);
    assert_ne!(one.out.lines().nth(1), ran("--seed 2").out.lines().nth(1));
    assert!(one.out.is_ascii() && one.out.contains("####") && one.out.contains("by points alone"), "{}", one.out);
    assert_eq!(one.err, "", "no progress bar in a pipe");
}

#[test]
fn a_known_position_has_known_figures() {
    let club = Club::with_campaign(
        "turn = 7\noptions = { turns = 7 }\nfaction = [
          { name = 'Red', hq = 'A1', banners = ['A2', 'B2'] },
          { name = 'Blue', hq = 'E5', sections = ['E1', 'A5'], banners = [] },
          { name = 'Green', hq = 'E1', hq_lost_for = 2, banners = [] },
        ]",
    );
    let report = simulated(&club, "--setup setup.toml --campaigns 10");
    assert_eq!([&report["turns"], &report["orders"], &report["battles"]], [10, 20, 0]);
    assert_eq!(report["factions"]["green"]["eliminated"]["counts"], json!({ "7": 10 }));
    // Wilson's interval for none in ten.
    assert_eq!(report["factions"]["green"]["range"], json!([0.0, 0.2775]));
    assert_eq!(report["first_contact"]["typical"], Json::Null);
}

#[test]
fn a_running_campaign_gives_away_neither_its_orders_nor_its_dice() {
    let club = Club::with_skirmish();
    let report = || club.ok(&format!("simulate {SAVE} --campaigns 4 --turns 5"));
    let before = report();
    club.ok(&format!("order {SAVE} Red 1 move D3"));
    club.ok(&format!("roll {SAVE} night/red-1 6"));
    club.ok(&format!("step {SAVE}"));
    let save = club.read(SAVE);
    assert_eq!(report(), before);
    assert_eq!(club.read(SAVE), save);

    // The setup file's seed is 1 too.
    club.ok(&format!("simulate {SAVE} --campaigns 1 --turns 2 --seed 1 --save played.toml"));
    let secret = |name| club.read(name).parse::<toml::Table>().unwrap()["secret"].clone();
    assert_ne!(secret("played.toml"), secret(SAVE));
}

#[test]
fn table_dice_open_questions_and_an_end_date_do_not_stall_it() {
    for rules in rules::ALL {
        let club = Club::new();
        let options = "[options]\ndice = 'table'\nend_date = 1960-01-01";
        club.write("setup.toml", rules.info.example.replace("[options]", options));
        club.ok(&format!("new {SAVE} --setup setup.toml"));
        club.run(&format!("step {SAVE}"));
        let report = simulated(&club, &format!("{SAVE} --campaigns 2 --turns 2"));
        assert_eq!([&report["finished"], &report["turns"]], [2, 4], "{report}");
    }
}

#[test]
fn bots_can_take_over_at_any_point_of_any_phase() {
    for rules in rules::ALL {
        // One that is taken over in mid-play reaches other stages. Not every example has all that it needs for that.
        let taken_over = Source::new("setup", format!("turn = 2\n{}", rules.info.example));
        let taken_over = rules::create(&taken_over, &rules::bundled_only, Secret::from_seed(2)).ok();
        let taken_over = taken_over.map(|read| read.value.game().rehearsal(Secret::from_seed(2), 2));
        let mut seen = BTreeSet::new();
        for mut game in [Simulation::new(*rules, 2).unwrap().fresh(0)].into_iter().chain(taken_over) {
            let mut bot = RandomBot::new(2, 0);
            while !game.is_over() {
                let point = (game.phase(), game.position()["progress"]["stage"].to_string(), game.unplayed().len());
                if seen.insert(point) && is_sampled(seen.len() - 1) {
                    let campaign = Campaign::new(
                        "Test".into(),
                        game.with_secret(game.secret().clone()).into(),
                        History::default(),
                    );
                    let mut simulation = Simulation::of(&campaign, 1);
                    simulation.stop_after(game.turn() + 1);
                    assert_eq!(simulation.run(0..1, &|| ()).finished, 1, "{}: {}", rules.info.id, game.position());
                }
                let (by, command) = bot.next_command(game.as_ref());
                game.execute(Issued { by, at: Moment::EPOCH }, &command).unwrap();
            }
        }
        assert!(seen.len() > 3, "{seen:?}");
    }
}

#[test]
fn what_cannot_be_simulated_is_refused() {
    let club = Club::with_skirmish();
    assert_eq!(club.run("simulate").status, 2);
    assert_eq!(club.run(&format!("simulate {SAVE} --rules vogen")).status, 2);
    assert!(club.refused(&format!("simulate {SAVE} --random Bleu")).contains("Blue"));
    club.ok(&format!("end {SAVE}"));
    assert!(club.refused(&format!("simulate {SAVE}")).contains("is over"));
}

#[test]
fn fair_starts_are_tried_and_ranked() {
    for rules in rules::ALL {
        let report = simulated(&Club::new(), &format!("--rules {} --starts 2 --campaigns 2 --turns 2", rules.info.id));
        let sets = report["sets"].as_array().unwrap();
        assert!(sets.len() > 1 && sets.is_sorted_by_key(|set| set["gap"].as_f64()), "{report}");
        for set in sets {
            let chances = set["starts"].as_array().unwrap().iter().map(|start| start["chance"].as_f64().unwrap());
            assert_eq!((chances.len(), chances.sum::<f64>()), (2, 1.0), "{report}");
        }
    }
}
