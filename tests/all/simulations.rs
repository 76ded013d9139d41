//! Between them, simulated campaigns reach every phase and every table.

use std::collections::BTreeSet;
use wartable::{
    engine::{Issued, Moment, Viewer},
    rules,
    sim::{Bot, Simulation},
};

/// Campaigns are played until all has been seen, which must happen within this many.
const MOST_CAMPAIGNS: u64 = 20;

fn assert_reached(id: &str, sentences: &[&str]) {
    let simulation = Simulation::new(rules::find(id).unwrap(), 1).unwrap();
    let mut unseen: BTreeSet<&str> =
        simulation.fresh(0).phases().iter().map(|phase| phase.id).chain(sentences.iter().copied()).collect();
    for number in 0..MOST_CAMPAIGNS {
        let (mut game, mut bot) = (simulation.fresh(number), Bot::new(1, number));
        while !game.is_over() {
            unseen.remove(game.phase());
            let (by, command) = bot.next_command(game.as_ref());
            game.execute(Issued { by, at: Moment::EPOCH }, &command).unwrap();
            for told in game.account().0.iter().filter_map(|event| game.tell(event, Viewer::Organizer).unwrap()) {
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
    assert_reached(
        "vogen",
        &["is fought for in battle", "leaves battle", "who is absent", "joins, last", "Apocalypse", "fortified"],
    );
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
        "a fourth army",
        "false orders",
        "Apocalypse",
        "Champion of Winter",
        "a rescue",
    ];
    assert_reached("planetary", &tables.iter().map(String::as_str).chain(steps).collect::<Vec<_>>());
}
