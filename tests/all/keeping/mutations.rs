//! Saves with random edits: each is refused, or else can be shown, played, undone and saved without a panic.

use crate::{
    random_bot::RandomBot,
    support::{ORGANIZER, in_project, tries},
};
use itertools::Itertools;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use std::{collections::BTreeMap, ops::Range, panic::AssertUnwindSafe};
use wartable::{
    document::Source,
    engine::{Focus, Viewer},
    form::{Issued, Moment},
    history::{Amendment, Campaign, History, LogFilter, Target},
    report, save,
};

const EXTREMES: [&str; 8] =
    ["0", "255", "32767", "65535", "2147483647", "-2147483648", "4294967295", "18446744073709551615"];
const ORDINARY: [&str; 6] = ["1", "2", "3", "7", "-1", "1000"];
const SCRAPS: [&str; 8] = ["\"", "[", "}", ",", "\n", "\0", "'''", "é"];

struct Chance(ChaCha8Rng);

impl Chance {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    fn among<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }
}

/// The frozen saves at many points, each with only the last of its history, and one batch undone.
fn originals(points: usize) -> Vec<String> {
    let mut paths: Vec<_> = in_project("tests/saves").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let at_points = |campaign: Campaign| {
        (1..=points).map(move |point| {
            let mut then = campaign.after(campaign.history().done().len() * point / points).unwrap();
            then.undo(ORGANIZER).unwrap();
            let (game, history) = (then.game(), then.history());
            let lines = history.lines[history.done().len().saturating_sub(4)..].to_vec().into();
            let history = History { lines, ..history.clone() };
            save::write(&Campaign::new(then.name.clone(), game.clone(), history))
        })
    };
    paths.iter().flat_map(|path| at_points(save::read(&save::read_source(path).unwrap()).unwrap())).collect()
}

/// The runs of letters, digits and hyphens: keys, ids, words and numbers.
fn tokens(text: &str, part: Range<usize>) -> Vec<Range<usize>> {
    let runs =
        text[part].split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).filter(|run| !run.is_empty());
    runs.map(|run| (run.as_ptr().addr() - text.as_ptr().addr(), run.len()))
        .map(|(at, length)| at..at + length)
        .collect()
}

fn mutate(text: &mut String, chance: &mut Chance) -> Option<()> {
    let [position, board, map, history] =
        ["\n[position]", "\n[board", "\n[map]", "\n[history]"].map(|head| text.find(head));
    let parts =
        [position?..board?, position?..board?, position?..board?, board?..map?, map?..history?, history?..text.len()];
    let tokens = tokens(text, chance.among(&parts).filter(|part| !part.is_empty())?.clone());
    let token = chance.among(&tokens)?.clone();
    let line = text[..token.start].rfind('\n')?..token.start + text[token.start..].find('\n')?;
    let before = |token: &Range<usize>| text.get(token.start.saturating_sub(5)..token.start);
    let quoted = |token: &Range<usize>| text[..token.start].ends_with('"');
    let list = text[..token.start].rfind(['[', '{'])? + 1..token.start + text[token.start..].find([']', '}'])?;
    let (range, with) = match chance.below(12) {
        0..=2 => {
            let numbers = tokens.iter().filter(|&token| text[token.clone()].parse::<i64>().is_ok() && !quoted(token));
            (
                chance.among(&Vec::from_iter(numbers.cloned()))?.clone(),
                chance.among(&[&EXTREMES[..], &ORDINARY].concat())?.to_string(),
            )
        }
        // Another value of the same key, or at least of the same look.
        3..=6 => {
            let closely = chance.below(2) == 0;
            let look = |token: &Range<usize>| {
                let word = &text[token.clone()];
                (
                    quoted(token),
                    word.starts_with(char::is_numeric),
                    word.ends_with(char::is_numeric),
                    before(token).filter(|_| closely),
                )
            };
            let alike = Vec::from_iter(tokens.iter().filter(|other| look(other) == look(&token)).cloned());
            (token.clone(), text[chance.among(&alike)?.clone()].to_owned())
        }
        7 => (line, String::new()),
        8 => (line.clone(), text[line].repeat(2)),
        9 => (list, String::new()),
        10 => (list.clone(), format!("{0}, {0}", &text[list])),
        _ => (token, chance.among(&SCRAPS)?.to_string()),
    };
    text.replace_range(range, &with);
    Some(())
}

fn look_at(campaign: &Campaign) {
    let game = campaign.game();
    report::position(campaign, Viewer::Organizer);
    game.json(Viewer::Public);
    game.names().map.ids().step_by(5).for_each(|section| drop(game.page(Viewer::Organizer, Focus::Section(section))));
}

fn exercise(mut campaign: Campaign, seed: u64) {
    look_at(&campaign);
    let _ = (campaign.audit(), campaign.points(), campaign.search(Viewer::Organizer, &LogFilter::default()));
    let _ = campaign.corrected(&Amendment::new(Target::Command(1), Vec::new(), String::new()), Moment::EPOCH);
    let mut travelled = campaign.clone();
    let _ = travelled.redo(ORGANIZER);
    look_at(&travelled);
    while travelled.undo(ORGANIZER).is_ok() {}
    look_at(&travelled);

    let (mut game, mut bot) = (campaign.game().clone(), RandomBot::new(seed, 0));
    for played in 0..60 {
        let (by, command) = bot.next_command(game.bare());
        let issued = Issued { by, at: Moment::EPOCH };
        if game.execute(issued, &command).is_err() {
            break;
        }
        game.account().0.iter().for_each(|event| drop(game.tell(event, Viewer::Organizer)));
        if played < 3 {
            campaign.batch(issued).apply(&command).unwrap();
        }
    }
    look_at(&Campaign::new(String::new(), game, History::default()));
    let _ = (campaign.undo(ORGANIZER), save::write(&campaign));
}

/// Tries each edit of an original, and returns how many opened. All that cause a panic are printed first.
fn try_all<'a>(edits: impl Iterator<Item = (&'a String, String)>) -> usize {
    let (mut opened, mut failed) = (0, 0);
    for (seed, (original, edited)) in (0..).zip(edits) {
        let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| {
            if let Ok(campaign) = save::read(&Source::new("edited", &edited)) {
                opened += 1;
                exercise(campaign, seed);
            }
        }));
        for (mark, own, other) in [('-', original, &edited), ('+', &edited, original)] {
            let changed = own.lines().filter(|line| !other.lines().any(|known| known == *line));
            changed.take(if outcome.is_err() { 2 } else { 0 }).for_each(|line| eprintln!("{mark} {line:.300}"));
        }
        failed += usize::from(outcome.is_err());
    }
    assert_eq!(failed, 0);
    opened
}

fn at_random(originals: &[String], seeds: Range<u64>) -> impl Iterator<Item = (&String, String)> {
    seeds.map(|seed| {
        let mut chance = Chance(ChaCha8Rng::seed_from_u64(seed));
        let original = chance.among(originals).unwrap();
        let mut text = original.clone();
        for _ in 0..=chance.below(5) / 3 {
            mutate(&mut text, &mut chance);
        }
        (original, text)
    })
}

/// For each key that has numbers in the position or the board, all of them at each extreme in turn.
fn at_extremes(original: &String) -> impl Iterator<Item = (&String, String)> {
    let tokens = tokens(original, original.find("[position]").unwrap()..original.find("\n[map]").unwrap());
    let is_key = |token: &Range<usize>| original[token.end..].starts_with(" =");
    let (mut key, mut numbers) = ("", BTreeMap::<&str, Vec<Range<usize>>>::new());
    for token in tokens {
        match original[token.clone()].parse::<i64>() {
            Err(_) if is_key(&token) => key = &original[token],
            Ok(_) if !is_key(&token) && !original[..token.start].ends_with('"') => {
                numbers.entry(key).or_default().push(token)
            }
            _ => {}
        }
    }
    numbers.into_values().cartesian_product(EXTREMES).map(move |(places, number)| {
        let mut text = original.clone();
        places.into_iter().rev().for_each(|place| text.replace_range(place, number));
        (original, text)
    })
}

#[test]
fn an_edited_save_is_refused_or_can_be_played() {
    assert!(try_all(at_random(&originals(2), 0..tries(100) as u64)) > tries(20));
}

#[test]
#[ignore = "takes minutes; FIRST_SEED picks other edits"]
fn thousands_of_edited_saves_are_refused_or_can_be_played() {
    let first = std::env::var("FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    println!("{} opened", try_all(at_random(&originals(23), first..first + 6000)));
}

#[test]
#[ignore = "takes minutes"]
fn no_number_in_a_save_overflows() {
    println!("{} opened", try_all(originals(7).iter().flat_map(at_extremes)));
}

#[test]
fn a_huge_count_of_used_dice_is_compared_without_counting() {
    let used = |dice: u64| serde_json::json!({ "progress": { "turn": 1, "used_dice": { "terrain/red-1": dice } } });
    assert!(!wartable::history::has_new_dice(&used(u64::MAX), &used(u64::MAX)));
    assert!(wartable::history::has_new_dice(&used(u64::MAX - 1), &used(u64::MAX)));
}
