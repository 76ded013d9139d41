//! The keys that a whole turn of each demo takes. Pasted text is not counted.

use super::{conquest, demo};
use crate::desk::Desk;
use serde_json::Value as Json;

struct Organizer {
    desk: Desk,
    keys: String,
}

impl Organizer {
    fn of(rules: &str) -> Self {
        Self { desk: demo(rules), keys: String::new() }
    }

    fn press(&mut self, keys: &str) {
        self.keys += keys;
        assert!(self.desk.press(keys) && self.keys.len() < 100, "{:?}\n{}", self.keys, self.desk.screen());
    }

    fn paste(&mut self, text: &str) {
        self.desk.paste(text);
        self.desk.sees("", "0 refused");
        self.press("\n");
    }

    fn position(&self) -> Json {
        self.desk.club.position()
    }

    /// Takes the default of each question, as the screen offers it.
    fn answer(&mut self) {
        while self.position()["questions"].as_object().is_some_and(|open| !open.is_empty()) {
            let screen = self.desk.screen();
            let offers = [("d defaults", "d"), ("Space take it", " ")];
            self.press(offers.iter().find(|(offer, _)| screen.contains(offer)).map_or("\n", |(_, key)| key));
        }
    }

    /// Runs on, answers, and finds the campaign at `stop`.
    fn run_to(&mut self, stop: &str) {
        self.press("N\n");
        self.answer();
        let position = self.position();
        assert_eq!(format!("{} {}", position["turn"], position["phase"].as_str().unwrap()), stop, "{:?}", self.keys);
    }

    fn took_at_most(&self, most: usize) {
        println!("{} keys: {:?}", self.keys.len(), self.keys);
        assert!(self.keys.len() <= most);
    }
}

#[test]
fn a_nordland_turn_to_its_copied_report_takes_12_keys() {
    let mut organizer = Organizer::of("nordland");
    organizer.paste("Blue 2 holds\nBlue 3 fortifies\nBlue 4 holds");
    organizer.run_to("7 battles");
    let position = organizer.position();
    assert_eq!(["factions", "battles"].map(|key| position[key].as_object().unwrap().len()), [6, 3]);
    organizer.paste("Red beat Blue\nYellow lost to Teal\nPurple won at 66");
    organizer.run_to("8 orders");
    organizer.press("Rc");
    organizer.desk.sees("", "Turn 7");
    organizer.desk.sees("", "to the clipboard");
    organizer.took_at_most(12);
}

#[test]
fn a_badlands_turn_takes_28_keys() {
    let mut organizer = Organizer::of("badlands");
    organizer.paste("Blue 2 holds\nBlue 3 holds");
    organizer.run_to("5 battles");
    organizer.press("\nw1w1");
    organizer.run_to("6 plans");
    organizer.took_at_most(28);
}

#[test]
fn a_planetary_turn_takes_25_keys() {
    let mut organizer = Organizer::of("planetary");
    organizer.press("w1w1");
    organizer.run_to("6 battles");
    organizer.took_at_most(25);
}

#[test]
fn a_greyhawk_turn_takes_20_keys() {
    let mut organizer = Organizer::of("greyhawk");
    organizer.run_to("5 combat");
    organizer.press("\nw1w1w1");
    organizer.run_to("6 reinforcements");
    organizer.press("Ny");
    assert_eq!(organizer.position()["phase"], "movement");
    organizer.took_at_most(20);
}

#[test]
fn each_vogen_go_takes_the_squares_id_and_enter() {
    let mut organizer = Organizer::of("vogen");
    for (square, player) in [("20", "red"), ("12", "blue")] {
        organizer.press(&format!("{square}\n"));
        assert!(organizer.position()["squares"][square]["pins"].as_array().unwrap().contains(&player.into()));
    }
}

/// Three games, and all of their spoils.
#[test]
fn a_conquest_round_of_six_players_takes_33_keys() {
    let mut organizer = Organizer { desk: conquest::drafted("credits"), keys: String::new() };
    organizer.press("b122b341=56N\n\n");
    while organizer.position()["phase"] == "spending" {
        organizer.press(if organizer.desk.screen().contains("c claim") { "c\n" } else { "b\n\n" });
    }
    let position = organizer.position();
    let score = |player: &Json| player["score"].as_i64().unwrap();
    assert_eq!(position["factions"].as_object().unwrap().values().map(score).sum::<i64>(), 18 + 5 + 3);
    assert_eq!(position["turn"], 2);
    organizer.took_at_most(33);
}

#[test]
fn a_conquest_round_of_tries_takes_18_keys() {
    let mut organizer = Organizer { desk: conquest::drafted("tries"), keys: String::new() };
    organizer.press("b12b34b56N\n\no\no\no\n");
    assert_eq!(organizer.position()["turn"], 2);
    organizer.took_at_most(18);
}
