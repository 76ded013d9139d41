//! What must hold in every campaign, checked on seeded random ones that bots play.

use crate::{
    random_bot::RandomBot,
    support::{ORGANIZER, in_project, is_sampled, tries},
};
use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use serde_json::{Value as Json, json};
use std::{cell::RefCell, collections::BTreeMap};
use wartable::{
    club::{ClubGame, read_command},
    dice::Secret,
    document::Source,
    engine::Viewer,
    form::{Actor, Command, FormId, Halt, Issued, Picks, PromptKind, Refusal, Status, Value, Word, print_command},
    history::Campaign,
    rules, save,
};

const NAMES: [&str; 5] = ["Red", "Dark Host", "Team 3", "Grünwald", "Rust"];
/// Far more than any of these short campaigns needs.
const MOST_COMMANDS: usize = 20_000;

/// Crowded positions on the proving ground, with every army and option.
fn nordland_setups() -> impl Strategy<Value = Json> {
    let armies = vec![
        "Beastmen",
        "Bretonnians",
        "Daemons",
        "Dark Elves",
        "Dwarves",
        "Empire",
        "High Elves",
        "Lizardmen",
        "Ogres",
        "Skaven",
        "Tomb Kings",
        "Vampire Counts",
        "WoC",
        "Wood Elves",
        "Orcs",
    ];
    let hqs = ["A1", "E5", "A5", "E1", "C3"];
    let others: Vec<String> =
        ('A'..='E').flat_map(|x| (1..=5).map(move |y| format!("{x}{y}"))).filter(|id| !hqs.contains(&&**id)).collect();
    let land = proptest::collection::vec((0..5_usize, any::<bool>(), select(armies.clone())), others.len());
    let options = (select(vec!["program", "table"]), select(vec!["wait", "nearest"]), 1..4, any::<bool>());
    (proptest::collection::vec(select(armies), 2..=5), land, subsequence(others.clone(), 0..5), options).prop_map(
        move |(armies, land, razed, (dice, overflow, per_banner, allied))| {
            let faction = |(index, army): (usize, &&str)| {
                let owned = || others.iter().zip(&land).filter(|(_, (owner, ..))| owner % armies.len() == index);
                let sections: Vec<_> = owned().map(|(id, _)| id).collect();
                let banners: Vec<_> = owned()
                    .filter(|(_, (_, banner, _))| *banner)
                    .map(|(id, (.., army))| json!({ "at": id, "army": army }))
                    .collect();
                let name = NAMES[index];
                json!({ "name": name, "army": army, "hq": hqs[index], "sections": sections, "banners": banners })
            };
            json!({
                "name": "Random", "rules": "nordland", "map": "proving-ground.toml", "razed": razed,
                "alliances": if allied && armies.len() > 2 { json!([["Red", "Dark Host"]]) } else { json!([]) },
                "faction": armies.iter().enumerate().map(faction).collect::<Vec<_>>(),
                "options": { "turns": 6, "dice": dice, "overflow": overflow, "sections_per_banner": per_banner },
            })
        },
    )
}

/// Short campaigns from set-up on, with every race that has a rule, and with tables from the book.
fn tile_setups(rules: &'static str, races: &'static [&'static str]) -> impl Strategy<Value = Json> {
    (proptest::collection::vec(select(races), 2..=4), select(vec!["program", "program", "table"]), any::<bool>()).prop_map(move |(races, dice, book)| {
        let factions: Vec<Json> = races.iter().zip(NAMES).map(|(race, name)| json!({ "name": name, "army": race })).collect();
        let options = if rules == "badlands" { json!({ "dice": dice, "seasons": 2, "turns_per_season": 2 }) } else { json!({ "dice": dice, "turns_per_season": 1, "starting_tiles": 8 }) };
        let tables = if book { json!({ "spoils": "book" }) } else { json!({}) };
        json!({ "name": "Random", "rules": rules, "map": rules, "faction": factions, "options": options, "tables": tables })
    })
}

fn plain_setup(rules: &str, factions: usize, options: Json) -> Json {
    let factions: Vec<Json> = NAMES.iter().take(factions).map(|name| json!({ "name": name })).collect();
    json!({ "name": "Random", "rules": rules, "map": rules, "faction": factions, "options": options })
}

fn vogen_setups() -> impl Strategy<Value = Json> {
    (3..=5_usize, select(vec!["held", "each-turn", "first-claim"]), any::<bool>(), select(vec!["program", "table"]))
        .prop_map(|(players, scoring, expand, dice)| {
            plain_setup(
                "vogen",
                players,
                json!({ "turns": 14, "scoring": scoring, "expand_from_contested": expand, "dice": dice }),
            )
        })
}

fn greyhawk_setups() -> impl Strategy<Value = Json> {
    (4..=5_usize, select(vec!["garrison", "walk-in"]), select(vec![1100, 5000]), select(vec![4000, 99_000]), select(vec!["program", "table"])).prop_map(|(nations, neutrals, cap, nation_cap, dice)| {
        plain_setup("greyhawk", nations, json!({ "turns": 10, "neutrals": neutrals, "territory_cap": cap, "nation_cap": nation_cap, "dice": dice }))
    })
}

/// Both styles, with every way to set games, a team, and a club's own extras.
fn conquest_setups() -> impl Strategy<Value = Json> {
    let games = select(vec!["free", "challenge", "drawn"]);
    let dice = select(vec!["program", "program", "table"]);
    (2..=5_usize, select(vec!["credits", "tries"]), games, dice, any::<[bool; 2]>()).prop_map(
        |(players, style, games, dice, [has_team, has_extras])| {
            let mut setup = plain_setup("conquest", players, json!({ "turns": 5, "games": games, "dice": dice }));
            setup["style"] = style.into();
            setup["map"] = "fields.toml".into();
            setup["faction"][0]["gold"] = 200.into();
            if has_team && players > 2 {
                setup["team"] = json!([{ "name": "Pact", "factions": NAMES[..2] }]);
            }
            if has_extras {
                setup["house"] = "guilds.toml".into();
            }
            setup
        },
    )
}

/// What one of Conquest's events adds to whose gold and credits.
fn takings(event: &Json) -> Vec<(&Json, [i64; 2])> {
    let Some((kind, it)) = event.get("rules").unwrap_or(event).as_object().and_then(|it| it.iter().next()) else {
        return Vec::new();
    };
    let number = |path| it.pointer(path).and_then(Json::as_i64).unwrap_or(0);
    let own = |gold, credits| (&it["player"], [gold, credits]);
    match kind.as_str() {
        "income" => vec![own(number("/gold"), 0)],
        "spent" => vec![own(number("/earlier") - number("/gold"), 0)],
        "off" => vec![(&it["players"][0], [number("/refunds/0"), 0]), (&it["players"][1], [number("/refunds/1"), 0])],
        "earned" => vec![own(0, number("/reward/credits"))],
        "lapsed" => vec![own(0, -number("/left/credits"))],
        "bought" if it["spoil"] == "raid" => {
            vec![own(number("/gold"), -number("/price")), (&it["rival"], [-number("/gold"), 0])]
        }
        "bought" => vec![own(number("/gold"), -number("/price"))],
        _ => Vec::new(),
    }
}

/// Each player's gold and credits, as `show --json` has them.
fn purses(game: &ClubGame) -> BTreeMap<String, [i64; 2]> {
    let purse = |(id, it): (&String, &Json)| (id.clone(), ["gold", "credits"].map(|key| it[key].as_i64().unwrap()));
    game.json(Viewer::Organizer)["factions"].as_object().unwrap().iter().map(purse).collect()
}

#[test]
fn conquests_gold_and_credits_balance_whatever_is_asked_for() {
    const WISHES: [&str; 6] = ["claim", "take", "try", "demolish", "build mine", "build farm"];
    let counts = RefCell::new(BTreeMap::new());
    for_setups(60, conquest_setups(), |campaign, mut bot| {
        let mut game = campaign.game().clone();
        let mut books = purses(&game);
        let mut luck = ChaCha8Rng::seed_from_u64(counts.borrow().values().sum());
        let mut below = |bound: usize| luck.next_u32() as usize % bound;
        while !game.is_over() {
            let ids = Vec::from_iter(books.keys());
            let [player, other] = [(); 2].map(|()| ids[below(ids.len())]);
            let go = game.questions().first().map(|question| question.label.clone());
            let words = match (go.filter(|label| label.starts_with("spoils/")), below(5)) {
                (Some(go), 0) => format!("answer {go} raid {other}"),
                (Some(go), 1) => format!("answer {go} buy {}", ["Taxes", "Scouts"][below(2)]),
                (Some(go), 2 | 3) => format!("answer {go} {} {}", WISHES[below(WISHES.len())], 1 + below(16)),
                (None, 0) => format!("order {player} spend {} {other}", below(300)),
                (None, 1) => format!("order {player} challenge {other}"),
                _ => String::new(),
            };
            let (by, command) = match read_command(&game, &Word::split(&words)) {
                _ if words.is_empty() => bot.next_command(game.bare()),
                Ok(command) => (Actor::Organizer, command),
                Err(_) => {
                    *counts.borrow_mut().entry("refused").or_insert(0) += 1;
                    continue;
                }
            };
            game.execute(Issued { by, ..ORGANIZER }, &command).unwrap();
            for (player, change) in game.account().0.iter().flat_map(takings) {
                let purse = books.get_mut(player.as_str().unwrap()).unwrap();
                *purse = [purse[0] + change[0], purse[1] + change[1]];
                assert!(purse.iter().all(|&held| held >= 0), "{player} has {purse:?}");
                *counts.borrow_mut().entry(if change[0] == 0 { "credits" } else { "gold" }).or_insert(0) += 1;
            }
            assert_eq!(purses(&game), books, "{}", print_command(&command, game.names()));
            assert!(game.phase() != "end" || books.values().all(|[_, credits]| *credits == 0));
            game.at_position(&game.position()).unwrap();
        }
    });
    assert!(["refused", "credits", "gold"].iter().all(|kind| counts.borrow()[kind] > 100), "{counts:?}");
}

#[test]
fn no_vogen_square_has_three_pins_or_four_dots() {
    for_setups(20, vogen_setups(), |campaign, bot| {
        play(&campaign, bot, |game, _| {
            for square in game.json(Viewer::Organizer)["squares"].as_object().unwrap().values() {
                assert!(
                    square["pins"].as_array().unwrap().len() <= 2 && square["dots"].as_u64() <= Some(3),
                    "{square}"
                );
            }
        });
    });
}

#[test]
fn greyhawks_books_balance_after_every_command() {
    for_setups(15, greyhawk_setups(), |campaign, bot| {
        play(&campaign, bot, |game, _| {
            for nation in game.json(Viewer::Organizer)["factions"].as_object().unwrap().values() {
                let [start, income, received, given, lost] =
                    ["start", "income", "received", "given", "lost"].map(|key| nation["books"][key].as_i64().unwrap());
                assert_eq!(
                    start + income + received - given - lost,
                    nation["troops"].as_i64().unwrap() + nation["banks"].as_i64().unwrap(),
                    "{nation}"
                );
            }
        });
    });
}

fn for_campaigns(cases: usize, property: impl Fn(Campaign, RandomBot)) {
    for_campaigns_with_secret_orders(cases, &property);
    for_setups(cases, conquest_setups(), &property);
}

/// `cases` are Nordland's. The other rule sets take more commands a turn, and get a third as many.
/// Conquest is not among them: what is entered there is public at once, and counts in its order (C3).
fn for_campaigns_with_secret_orders(cases: usize, property: impl Fn(Campaign, RandomBot)) {
    for_setups(cases, nordland_setups(), &property);
    let fewer = cases.div_ceil(3);
    for_setups(fewer, tile_setups("badlands", &["High Elves", "Lizardmen", "Ogres", "VC", "WoC"]), &property);
    for_setups(fewer, vogen_setups(), &property);
    for_setups(fewer, greyhawk_setups(), &property);
    for_setups(fewer, tile_setups("planetary", &["Orks", "Daemons", "Eldar", "Squats"]), &property);
}

fn for_setups(cases: usize, setups: impl Strategy<Value = Json>, property: impl Fn(Campaign, RandomBot)) {
    let config =
        Config { cases: tries(cases) as u32, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&(setups, any::<u64>()), |(setup, seed)| {
        let setup = Source::new("setup", toml::to_string(&setup).unwrap());
        let load = |wanted, name: &str| save::load(&in_project("tests/cases"), wanted, name);
        property(rules::create(&setup, &load, Secret::from_seed(seed.into())).unwrap().value, RandomBot::new(seed, 0));
        Ok(())
    });
    outcome.unwrap();
}

/// Plays to the end, showing `look` each position with the command that comes next.
fn play(campaign: &Campaign, mut bot: RandomBot, mut look: impl FnMut(&ClubGame, &Command)) {
    let mut game = campaign.game().clone();
    for commands in 0..MOST_COMMANDS {
        if game.is_over() {
            assert!(commands > 10);
            return;
        }
        let (by, command) = bot.next_command(game.bare());
        look(&game, &command);
        game.execute(Issued { by, ..ORGANIZER }, &command).unwrap();
        game.account().0.iter().for_each(|event| assert!(game.tell(event, Viewer::Organizer).unwrap().is_some()));
    }
    panic!("the campaign did not end");
}

/// Plays with a history, showing `look` the campaign after each command. After `last_turn`, the organizer ends it.
fn record(campaign: &mut Campaign, mut bot: RandomBot, last_turn: usize, mut look: impl FnMut(&Campaign)) {
    while !campaign.game().is_over() {
        let is_late = campaign.game().turn() as usize > last_turn;
        let (by, command) =
            if is_late { (Actor::Organizer, Command::End) } else { bot.next_command(campaign.game().bare()) };
        campaign.batch(Issued { by, ..ORGANIZER }).apply(&command).unwrap();
        look(campaign);
    }
}

/// The other rule sets' are played to their end in [`the_order_of_entry_changes_nothing`].
#[test]
fn every_conquest_campaign_ends() {
    for_setups(30, conquest_setups(), |campaign, bot| play(&campaign, bot, |_, _| ()));
}

#[test]
fn no_nordland_section_has_two_friends_or_three_banners() {
    for_setups(60, nordland_setups(), |campaign, bot| {
        play(&campaign, bot, |game, command| {
            if matches!(command, Command::Enter { form: FormId::Order(_), .. }) {
                return;
            }
            let position = game.json(Viewer::Organizer);
            let mut standing: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
            for (id, banner) in position["banners"].as_object().unwrap() {
                banner["at"]
                    .as_str()
                    .into_iter()
                    .for_each(|at| standing.entry(at).or_default().push(id.rsplit_once('-').unwrap().0));
            }
            for (at, factions) in standing {
                let allied = |first: &str, second: &str| {
                    position["factions"][first]["allies"].as_array().unwrap().contains(&json!(second))
                };
                assert!(
                    matches!(factions[..], [_]) || matches!(factions[..], [a, b] if a != b && !allied(a, b)),
                    "{factions:?} in {at}"
                );
            }
        });
    });
}

#[test]
fn the_order_of_entry_changes_nothing() {
    for_campaigns_with_secret_orders(30, |campaign, bot| {
        let mut entries: Vec<Command> = Vec::new();
        let mut before = campaign.game().clone();
        play(&campaign, bot, |game, command| match command {
            Command::Enter { form: FormId::Order(_) | FormId::Result(_), .. } => {
                if entries.is_empty() {
                    before = game.clone();
                }
                entries.push(command.clone());
            }
            _ if entries.is_empty() => {}
            _ => {
                let (mut forwards, mut backwards) = (game.clone(), before.clone());
                // The home guard may accept a plan only after another army's, so a refused entry goes in last.
                entries.reverse();
                entries.retain(|entry| backwards.execute(ORGANIZER, entry).is_err());
                entries.drain(..).for_each(|entry| assert_eq!(backwards.execute(ORGANIZER, &entry), Ok(Status::Done)));
                for _ in 0..2 {
                    assert_eq!(
                        forwards.execute(ORGANIZER, &Command::Step),
                        backwards.execute(ORGANIZER, &Command::Step)
                    );
                    assert_eq!((forwards.position(), forwards.account()), (backwards.position(), backwards.account()));
                }
            }
        });
    });
}

#[test]
fn saving_and_opening_changes_nothing() {
    for_campaigns(6, |mut campaign, bot| {
        // A stride that shares no factor with a turn's length lands in every kind of position.
        let mut commands = 0;
        record(&mut campaign, bot, usize::MAX, |campaign| {
            commands += 1;
            let is_due = commands % 7 == 0 && is_sampled(commands / 7);
            if !is_due && !campaign.game().is_over() {
                return;
            }
            let text = save::write(campaign);
            let opened = save::read(&Source::new("save", &text)).unwrap_or_else(|faults| panic!("{faults}"));
            assert_eq!(opened.game().json(Viewer::Organizer), campaign.game().json(Viewer::Organizer));
            assert_eq!(save::write(&opened), text);
        });
    });
}

#[test]
fn undoing_everything_restores_the_start_and_redoing_the_end() {
    for_campaigns(9, |mut campaign, bot| {
        let mut positions = vec![campaign.game().position()];
        // The tile campaigns count seasons instead, and are over within 8 turns.
        let last_turn = tries(campaign.game().last_turn().unwrap_or(8) as usize);
        record(&mut campaign, bot, last_turn, |campaign| positions.push(campaign.game().position()));
        positions.dedup();
        for earlier in positions.iter().rev().skip(1) {
            campaign.undo(ORGANIZER).unwrap();
            assert_eq!(campaign.game().position(), *earlier);
        }
        assert!(campaign.undo(ORGANIZER).is_err());
        while campaign.redo(ORGANIZER).is_ok() {}
        assert_eq!(Some(&campaign.game().position()), positions.last());
    });
}

/// Every way to fill `form` from what its pickers offer; amounts at their ends, texts as their defaults.
fn offered(game: &ClubGame, form: &FormId, picked: Vec<Value>, budget: &mut usize, all: &mut Vec<Command>) {
    let mut picks = Picks::new(&picked);
    let next: Vec<Value> = match (game.fill(form, &mut picks), picks.next) {
        (Ok(values), _) => return all.push(Command::Enter { form: form.clone(), values }),
        (Err(Halt::Paused), Some(prompt)) => match prompt.kind {
            PromptKind::Choice(offers) => offers.into_iter().map(|offer| offer.value).collect(),
            PromptKind::Amount(range) => vec![Value::Amount(*range.start()), Value::Amount(*range.end())],
            PromptKind::Text => prompt.default.into_iter().collect(),
            PromptKind::Dice => Vec::new(),
        },
        (Err(halt), _) => panic!("{form:?} offered {picked:?}, then: {}", Refusal::from(halt)),
    };
    for value in next {
        *budget = budget.saturating_sub(1);
        if *budget > 0 {
            offered(game, form, [picked.clone(), vec![value]].concat(), budget, all);
        }
    }
}

#[test]
fn every_offered_choice_is_accepted_and_reads_back_from_its_words() {
    for_campaigns(8, |campaign, bot| {
        let mut entries = 0..;
        play(&campaign, bot, |game, command| {
            let Command::Enter { form, .. } = command else { return };
            let mut commands = vec![command.clone()];
            if entries.next().is_some_and(is_sampled) {
                offered(game, form, Vec::new(), &mut 60, &mut commands);
            }
            for command in commands {
                let words = print_command(&command, game.names());
                assert_eq!(read_command(game, &Word::split(&words)).as_ref(), Ok(&command), "{words}");
                assert_eq!(game.clone().execute(ORGANIZER, &command), Ok(Status::Done), "{words}");
            }
        });
    });
}

#[test]
fn an_order_is_its_factions_own_business() {
    for_campaigns(4, |campaign, bot| {
        play(&campaign, bot, |game, command| {
            let Command::Enter { form: FormId::Order(subject), .. } = command else { return };
            let rival = game.names().faction_ids().find(|&faction| faction != subject.faction()).unwrap();
            let mut after = game.clone();
            assert_eq!(
                after.execute(Issued { by: Actor::Faction(rival), ..ORGANIZER }, command),
                Err(Refusal::Forbidden)
            );
            after.execute(ORGANIZER, command).unwrap();
            // Conquest's challenges and gold are there for the opponent to see.
            if after.json(Viewer::Public)["rules"] == "conquest" {
                return;
            }
            assert_eq!(after.json(Viewer::Faction(rival))["orders"], game.json(Viewer::Faction(rival))["orders"]);
            assert!(after.account().0.iter().all(|event| after.tell(event, Viewer::Public) == Ok(None)));
        });
    });
}
