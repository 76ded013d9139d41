//! Bots play legally and sensibly, and see only what their own faction may.

use crate::{
    random_bot::RandomBot,
    support::{Club, SAVE, in_project, tries},
};
use serde_json::json;
use wartable::{
    club::ClubGame,
    dice::Secret,
    document::Source,
    form::{Actor, Command, FormId, Issued, Moment, Value, print_command},
    history::Campaign,
    names::FactionId,
    rules,
    sim::{Player, Simulation},
};

fn found(setup: &str) -> Campaign {
    let load = |_, name: &str| match name {
        "ground" => Ok(Source::new(name, include_str!("../cases/proving-ground.toml"))),
        _ if name.ends_with(".toml") => {
            Ok(Source::new(name, std::fs::read_to_string(in_project("tests/cases").join(name)).unwrap()))
        }
        _ => rules::bundled_map(name),
    };
    rules::create(&Source::new("setup", setup), &load, Secret::from_seed(0)).unwrap().value
}

/// The example setup with its first two factions.
fn duel(id: &str) -> Campaign {
    let example = rules::find(id).unwrap().info.example;
    let setup = example.split("[[faction]]").take(3).collect::<Vec<_>>().join("[[faction]]");
    found(&setup.replace("hq = 7", "hq = 12").replace("hq = 18", "hq = 40"))
}

/// The sensible bot's share of the wins, in `rounds` campaigns from each seat.
fn win_rate(id: &str, opponent: Player, rounds: u64) -> f64 {
    let campaign = duel(id);
    let seats: Vec<FactionId> = campaign.game().names().faction_ids().collect();
    let from_seat = |seat: usize| {
        let mut simulation = Simulation::of(&campaign, 1 + seat as u64);
        simulation.seat(seats[1 - seat], opponent);
        let totals = simulation.run(0..rounds, &|| ());
        assert_eq!(totals.finished, rounds);
        totals.chance(seats[seat]).chance
    };
    (from_seat(0) + from_seat(1)) / 2.0
}

#[test]
fn each_beats_the_random_bot_nine_times_in_ten() {
    for rules in rules::ALL {
        let rate = win_rate(rules.info.id, Player::Random, tries(10) as u64);
        assert!(rate >= 0.9, "{}: {rate}", rules.info.id);
    }
}

#[test]
#[ignore = "a measurement: run it with --release --nocapture"]
fn win_rates() {
    for rules in rules::ALL {
        let [random, weighted] = [Player::Random, Player::Weighted].map(|bot| win_rate(rules.info.id, bot, 500));
        println!("{}: {random:.3} against the random bot, {weighted:.3} against the weighted one", rules.info.id);
        assert!(random >= 0.9);
    }
}

fn send(game: &mut ClubGame, by: Actor, command: &Command) {
    let words = print_command(command, game.names());
    game.execute(Issued { by, at: Moment::EPOCH }, command).unwrap_or_else(|refusal| panic!("{words}: {refusal}"));
}

/// Calls `visit` wherever random play, with its alliances and postponements, wants an answer or a first order.
fn wander(id: &str, last_turn: u32, mut visit: impl FnMut(&ClubGame)) {
    let (mut game, mut bot) =
        (ClubGame::from(Simulation::new(rules::find(id).unwrap(), 5).unwrap().fresh(0)), RandomBot::new(5, 0));
    while !game.is_over() && game.turn() <= last_turn {
        let (by, command) = bot.next_command(game.bare());
        send(&mut game, by, &command);
        if !game.questions().is_empty() || command == Command::Step && takes_orders(&game) {
            visit(&game);
        }
    }
}

fn takes_orders(game: &ClubGame) -> bool {
    game.forms().iter().any(|form| matches!(form, FormId::Order(_)))
}

#[test]
fn counsel_is_legal_and_leaves_nothing_owed() {
    for rules in rules::ALL {
        let mut given = 0;
        wander(rules.info.id, tries(12) as u32, |game| {
            let asked = game.questions().iter().filter_map(|question| question.faction).collect::<Vec<_>>();
            for faction in game.names().faction_ids().filter(|faction| asked.is_empty() || asked.contains(faction)) {
                let (mut game, counsel) = (game.clone(), game.bot_commands(faction, 1));
                assert!(asked.is_empty() || !counsel.is_empty(), "{:?}", game.questions());
                counsel.iter().for_each(|command| send(&mut game, Actor::Faction(faction), command));
                given += counsel.len();
                if asked.is_empty() && game.questions().is_empty() {
                    let view = game.view(wartable::engine::Viewer::Organizer);
                    assert!(view.unordered().all(|subject| subject.faction() != faction), "{}", rules.info.id);
                    assert_eq!(game.bot_commands(faction, 1), []);
                }
            }
        });
        assert!(given > tries(30), "{}: {given}", rules.info.id);
    }
}

/// The position with other dice, in which all but `faction` have given random orders and hold other cards.
fn with_other_secrets(game: &ClubGame, faction: Option<FactionId>, seed: u64) -> ClubGame {
    let (mut other, mut bot) = (game.with_secret(Secret::from_seed(seed.into())), RandomBot::new(seed, 0));
    while let (by, command @ Command::Enter { .. }) = bot.next_command(other.bare()) {
        if matches!(&command, Command::Enter { form: FormId::Order(subject), .. } if Some(subject.faction()) != faction)
        {
            send(&mut other, by, &command);
        }
    }
    let (mut position, own) = (other.position(), faction.map(|faction| &game.names().faction(faction).id));
    let nations = position["state"].get_mut("nations").and_then(|nations| nations.as_object_mut());
    for (_, nation) in nations.into_iter().flatten().filter(|(id, _)| Some(*id) != own) {
        nation["cards"] = json!([game.board()["cards"][seed as usize]["name"]]);
    }
    other = other.at_position(&position).unwrap();
    other
}

#[test]
fn others_secrets_and_the_dice_change_neither_counsel_nor_simulation() {
    for id in ["nordland", "badlands", "greyhawk"] {
        let mut differing = 0;
        wander(id, 6, |game| {
            if !game.questions().is_empty() {
                return;
            }
            for faction in game.names().faction_ids().take(2) {
                let other = with_other_secrets(game, Some(faction), 2);
                assert_eq!(other.bot_commands(faction, 9), game.bot_commands(faction, 9), "{id}");
            }
            let [first, second] = [3, 4].map(|seed| with_other_secrets(game, None, seed));
            differing += usize::from(first.position() != second.position());
            let rehearsed = |game: &ClubGame| game.rehearsal(Secret::from_seed(1), 30).position();
            assert_eq!(rehearsed(&first), rehearsed(&second), "{id}");
        });
        assert!(differing >= 4, "{id}: {differing}");
    }
}

/// The first faction's orders, which must not depend on its luck, in a position on the proving ground.
fn nordland_orders(factions: &str) -> Vec<String> {
    let campaign = found(&format!("name = 'Test'\nrules = 'nordland'\nmap = 'ground'\nfaction = [{factions}]"));
    let (game, red) = (campaign.game(), campaign.game().names().faction_ids().next().unwrap());
    let orders = |luck| game.bot_commands(red, luck).iter().map(|order| print_command(order, game.names())).collect();
    (0..8).flat_map(|luck| -> Vec<String> { orders(luck) }).collect()
}

#[test]
fn a_banner_expands_when_nobody_is_near() {
    let orders = nordland_orders("{ name = 'Red', hq = 'A1' }, { name = 'Blue', hq = 'E5' }");
    assert!(orders.iter().all(|order| order.contains("red-1 move")), "{orders:?}");
}

#[test]
fn a_banner_goes_home_when_an_enemy_is_at_the_gate() {
    let orders = nordland_orders(
        "{ name = 'Red', hq = 'A1', banners = ['A2'] }, { name = 'Blue', hq = 'E5', banners = ['B1'] }",
    );
    assert!(orders.iter().all(|order| order.ends_with("red-1 move A1")), "{orders:?}");
}

#[test]
fn an_enemy_hq_is_stormed_only_when_ahead_and_the_others_stay_to_support() {
    let orders = |banners: &str| {
        nordland_orders(&format!("{{ name = 'Red', hq = 'A1', banners = {banners} }}, {{ name = 'Blue', hq = 'C3' }}"))
    };
    let alone = orders("['B3']");
    assert!(alone.iter().all(|order| !order.ends_with("move C3")), "{alone:?}");
    for turn in orders("['B3', 'C2', 'D3']").chunks(3) {
        assert!(turn[0].ends_with("move C3") && turn[1..].iter().all(|order| order.ends_with("fortify")), "{turn:?}");
    }
}

/// For each rule set, two like sections of Blue's that Red could attack, and the position.
const FORKS: [([&str; 2], &str); 5] = [
    (
        ["C3", "E3"],
        "rules = 'nordland'\nmap = 'ground'
        faction = [{ name = 'Red', hq = 'A1', banners = ['D3'] },
          { name = 'Blue', hq = 'E5', sections = ['C3', 'E3'], banners = ['C3', 'E3'] }]",
    ),
    (
        ["32", "34"],
        "rules = 'badlands'\nmap = 'dunes.toml'\ntables = { events = 'quiet.toml' }
        faction = [{ name = 'Red', capital = 11, armies = [33, 11] },
          { name = 'Blue', capital = 66, tiles = [32, 34], armies = [32, 34] }]",
    ),
    (
        ["13", "31"],
        "rules = 'planetary'\nmap = 'planet.toml'
        faction = [{ name = 'Red', capital = 11, tiles = [12, 21, 22], armies = [22, 11] },
          { name = 'Blue', capital = 26, tiles = [13, 31], armies = [13, 31] }]",
    ),
    (
        ["1", "3"],
        "rules = 'vogen'\nmap = 'city.toml'
        faction = [{ name = 'Red', squares = [2] }, { name = 'Blue', squares = [1, 3, 12] }]",
    ),
    (
        ["7", "9"],
        "rules = 'greyhawk'\nmap = 'realms.toml'
        faction = [{ name = 'Red', territories = [3, { at = 8, troops = 2000 }] },
          { name = 'Blue', territories = [15, 7, 9] }]",
    ),
];

/// Which of `sections` Red's bot first sends anything to.
fn first_choice(position: &str, house: &str, sections: [&'static str; 2]) -> Option<&'static str> {
    let mut game = found(&format!("name = 'Fork'\nseed = 1\nturn = 2\n{house}\n{position}")).game().clone();
    let (red, map) = (game.names().find_faction("Red").unwrap(), game.names().map.clone());
    for _ in 0..8 {
        let commands = game.bot_commands(red, 1);
        for command in &commands {
            let Command::Enter { values, .. } = command else { continue };
            if let Some(id) = sections.into_iter().find(|id| values.contains(&Value::Section(map.by_id(id).unwrap()))) {
                return Some(id);
            }
            send(&mut game, Actor::Faction(red), command);
        }
        if commands.is_empty() {
            send(&mut game, Actor::Organizer, &Command::Step);
        }
    }
    None
}

#[test]
fn bots_go_for_what_a_place_is_worth_and_shun_a_defender_with_more_points() {
    for (sections @ [first, second], position) in FORKS {
        for (wanted, other) in [(first, second), (second, first)] {
            let worth = format!("places = {{ {wanted}.worth = 10, {other}.worth = 1 }}");
            assert_eq!(first_choice(position, &worth, sections), Some(wanted), "{worth}\n{position}");
            let walls = format!(
                "places = {{ {wanted}.worth = 10, {other}.worth = 11 }}
                rule = [{{ name = 'Walls', when = {{ in = '{other}', role = 'defender' }}, points = 1500 }}]"
            );
            assert_eq!(first_choice(position, &walls, sections), Some(wanted), "{walls}\n{position}");
        }
    }
}

/// A Conquest campaign on the proving ground, in the games phase of round 2.
fn conquest(keys: &str) -> Club {
    let (club, map) = (Club::new(), in_project("tests/cases/proving-ground.toml"));
    let setup = format!("name = 'Test'\nrules = 'conquest'\nseed = 1\nturn = 2\nmap = '{}'\n{keys}", map.display());
    club.write("setup.toml", setup);
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    club.does("step --to games");
    club
}

#[test]
fn a_stand_in_claims_the_best_land_and_builds_with_the_rest() {
    let club = conquest(
        "places = { B1.worth = 3 }
        faction = [{ name = 'Red', sections = ['A1'] }, { name = 'Blue', sections = ['E5', 'E4'] }]",
    );
    for line in ["do Red beat Blue narrow win", "absent red --bot", "step"] {
        club.does(line);
    }
    let position = club.position();
    assert_eq!(position["factions"]["red"]["sections"], json!(["A1", "B1"]));
    assert_eq!(position["sections"]["B1"]["building"], "city");
    assert_eq!([&position["factions"]["red"]["credits"], &position["factions"]["blue"]["credits"]], [0, 1]);
}

#[test]
fn a_stand_in_tries_for_what_is_worth_the_longer_odds() {
    for (worth, wanted) in [(1, "A2"), (3, "E5")] {
        let club = conquest(&format!(
            "style = 'tries'\nplaces = {{ E5.worth = {worth} }}
            faction = [{{ name = 'Red', sections = ['A1'] }}, {{ name = 'Blue', sections = ['A2', 'E5'] }}]"
        ));
        for line in ["do Red beat Blue", "absent red --bot", "roll try red 1 6 6", "step"] {
            club.does(line);
        }
        assert_eq!(club.position()["sections"][wanted]["owner"], "red");
    }
}

#[test]
fn a_bot_spends_what_gold_its_sheet_can_take_once() {
    let setup = "name = 'Test'\nrules = 'conquest'\nturn = 2\nmap = 'ground'\noptions.games = 'drawn'
        faction = [{ name = 'Red', sections = ['A1'], gold = 400 }, { name = 'Blue', sections = ['E5'] }]";
    let mut game = found(setup).game().clone();
    while game.phase() != "games" {
        send(&mut game, Actor::Organizer, &Command::Step);
    }
    let red = game.names().find_faction("Red").unwrap();
    game.bot_commands(red, 1).iter().for_each(|order| send(&mut game, Actor::Faction(red), order));
    assert_eq!(game.games_due()[0].rivals.iter().map(|rival| rival.points).max(), Some(1250));
    assert_eq!(game.position()["state"]["players"]["red"]["gold"], 150);
    assert_eq!(game.bot_commands(red, 1), []);
}
