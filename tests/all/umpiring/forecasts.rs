//! A forecast's odds are those of the dice, and it gives nothing away.

use super::{Luck, ORGANIZER, crowded, demo, found};
use crate::{random_bot::RandomBot, support::tries};
use std::collections::BTreeMap;
use wartable::{
    club::ClubGame,
    dice::Secret,
    engine::{Block, Page, Viewer},
    form::{Command, FormId, Issued, Word},
    names::Named,
    rules,
};

const TRIALS: u32 = 300;

/// The rows of the table whose first column is `header`: the subject, what may happen, and its chance.
fn rows(page: &Page, header: &str) -> Vec<(String, String, f64)> {
    let tables = page.blocks.iter().filter_map(|block| match block {
        Block::Table { header: columns, rows } if columns[0] == header => Some(rows),
        _ => None,
    });
    let chance = |cell: &str| cell.trim_matches(['<', '>', '%']).parse::<f64>().unwrap() / 100.0;
    tables.flatten().map(|row| (row[0].clone(), row[1].clone(), chance(&row[2]))).collect()
}

/// Has the bot play until it has given all the orders of `phase`.
fn ordered(mut game: ClubGame, seed: u64, phase: &str) -> ClubGame {
    let mut bot = RandomBot::new(seed, 0);
    loop {
        let (by, command) = bot.next_command(game.bare());
        if command == Command::Step && game.phase() == phase {
            return game;
        }
        game.execute(Issued { by, ..ORGANIZER }, &command).unwrap();
    }
}

/// How often each piece ends in each section, and each two in the same one, with many different dice.
fn frequencies(game: &ClubGame) -> BTreeMap<(String, String), f64> {
    let (mut seen, names) = (BTreeMap::new(), game.names());
    for trial in 0..TRIALS {
        let mut game = game.with_secret(Secret::from_seed(trial.into()));
        for _ in 0..2 {
            game.execute(ORGANIZER, &Command::Step).unwrap();
        }
        while let Some(open) = game.questions().first().filter(|open| open.label.starts_with("reroll")).cloned() {
            let answer = game.read_answer(&open.label, &Word::split(&open.default)).unwrap();
            game.execute(ORGANIZER, &answer).unwrap();
        }
        for section in game.view(Viewer::Public).game.panes.sections {
            let pieces: Vec<String> = section.pieces.iter().map(|piece| piece.name(names)).collect();
            let meeting = (pieces.len() == 2).then(|| pieces.join(" v "));
            for who in pieces.into_iter().chain(meeting) {
                *seen.entry((who, section.id.name(names))).or_default() += 1.0 / f64::from(TRIALS);
            }
        }
    }
    seen
}

/// Within four standard deviations and the rounding, and exactly where the forecast is certain.
fn assert_fits(chance: f64, frequency: f64, what: &str) {
    let leeway = 4.0 * (chance * (1.0 - chance) / f64::from(TRIALS)).sqrt() + 0.005;
    assert!((chance - frequency).abs() <= leeway, "{what}: forecast {chance}, seen {frequency}");
}

#[test]
fn nordlands_odds_are_the_frequencies_of_its_dice() {
    let mut in_doubt = 0;
    for seed in 0..tries(10) as u64 {
        let game = ordered(found(&crowded(&mut Luck::new(seed), "program"), seed), seed, "orders");
        let (page, seen) = (game.forecast(Viewer::Organizer), frequencies(&game));
        let frequency = |who: &str, at: &str| seen.get(&(who.into(), at.into())).copied().unwrap_or(0.0);
        for (banner, order, chance) in rows(&page, "Who").into_iter().filter(|(_, order, _)| order.contains("move")) {
            let to = order.trim_end_matches(" claim").rsplit(' ').next().unwrap();
            assert_fits(chance, frequency(&banner, to), &format!("{banner} {order}"));
            in_doubt += usize::from(chance > 0.0 && chance < 1.0);
        }
        let battles = rows(&page, "Where");
        let section = |title: &str| title.split(' ').next().unwrap().to_owned();
        battles.iter().for_each(|(at, sides, chance)| assert_fits(*chance, frequency(sides, &section(at)), sides));
        for (sides, at) in seen.keys().filter(|(who, _)| who.contains(" v ")) {
            assert!(battles.iter().any(|row| (&section(&row.0), &row.1) == (at, sides)), "{sides} was not foreseen");
        }
    }
    assert!(in_doubt > tries(50), "{in_doubt}");
}

#[test]
fn badlands_odds_are_the_frequencies_of_its_dice() {
    let mut compared = 0;
    for seed in 0..tries(3) as u64 {
        let game = ordered(demo("badlands", seed), seed, "plans");
        let (page, seen) = (game.forecast(Viewer::Organizer), frequencies(&game));
        for (army, to, chance) in rows(&page, "Who").into_iter().filter(|(who, ..)| !who.ends_with("capital")) {
            let frequency = seen.get(&(army.clone(), to.replace("ends in ", ""))).copied().unwrap_or(0.0);
            assert_fits(chance, frequency, &format!("{army} {to}"));
            compared += 1;
        }
    }
    assert!(compared > tries(20), "{compared}");
}

#[test]
fn a_forecast_knows_neither_the_dice_nor_another_factions_orders() {
    for rules in rules::ALL {
        let (mut game, mut bot) = (demo(rules.info.id, 1), RandomBot::new(1, 0));
        for _ in 0..tries(120) {
            let (by, command) = bot.next_command(game.bare());
            let before = game.clone();
            if game.execute(Issued { by, ..ORGANIZER }, &command).is_err() {
                break;
            }
            let other_dice = game.with_secret(Secret::from_seed(99));
            assert_eq!(game.forecast(Viewer::Organizer), other_dice.forecast(Viewer::Organizer));
            // A challenge to a game is announced to all.
            if let Command::Enter { form: FormId::Order(subject), .. } = command
                && rules.info.id != "conquest"
            {
                let rivals = game.names().faction_ids().filter(|&faction| faction != subject.faction());
                for viewer in rivals.map(Viewer::Faction).chain([Viewer::Public]) {
                    assert_eq!(game.forecast(viewer), before.forecast(viewer));
                }
            }
        }
    }
}
