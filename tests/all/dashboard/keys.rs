//! What keys mean, finding an action by name, and the config file.

use super::demo;
use crate::{
    desk::{Desk, PLAIN},
    random_bot::RandomBot,
    support::{Club, ORGANIZER},
};
use itertools::Itertools;
use ratatui::style::Color;
use wartable::{
    club::ClubGame,
    document::Source,
    engine::Viewer,
    form::{FormId, Issued, Picks, Value},
    rules,
    sim::Simulation,
    tui::{Config, Key},
};

fn read(text: &str) -> Config {
    Config::read(&Source::new("config.toml", text), PLAIN).unwrap_or_else(|faults| panic!("{faults}"))
}

/// A file is refused if a key has two meanings in a rule set, so the defaults have none, if they name every verb.
#[test]
fn a_key_means_one_thing_in_every_phase_of_a_rule_set() {
    assert_eq!(read(&Config::defaults()).theme, PLAIN);
    for rules in rules::ALL {
        let known = rules.info.pane_terms().map(|term| term.id).collect_vec();
        let mut game = ClubGame::from(Simulation::new(*rules, 5).unwrap().fresh(0));
        let mut bot = RandomBot::new(5, 0);
        let mut seen = Vec::new();
        while !game.is_over() && game.turn() < 12 {
            for form in game.bare().view(Viewer::Organizer).forms {
                match &form {
                    FormId::Action(term) => seen.push(*term),
                    FormId::Order(_) | FormId::Result(_) => {
                        let offers = Picks::run(&[], |picks| game.fill(&form, picks)).map(Picks::offers);
                        let term = |value| if let Value::Term(term) = value { Some(term) } else { None };
                        seen.extend(offers.unwrap_or_default().into_iter().filter_map(|offer| term(offer.value)));
                    }
                    _ => {}
                }
            }
            let (by, command) = bot.next_command(game.bare());
            game.execute(Issued { by, ..ORGANIZER }, &command).unwrap();
        }
        assert!(seen.iter().any(|term| term.id == "winner"), "{}", rules.info.id);
        let unknown = seen.iter().filter(|term| term.key.is_some() && !known.contains(&term.id)).map(|term| term.id);
        assert_eq!(unknown.unique().collect_vec(), [""; 0], "{}", rules.info.id);
    }
}

#[test]
fn the_panes_have_no_letter_or_sign_that_the_file_does_not_name() {
    let defaults = Config::defaults();
    let unbound = |line: &str| line.split_once(" = ").map_or(line.into(), |(name, _)| format!("{name} = []"));
    let keyless = defaults[defaults.find("[keys]").unwrap()..].lines().map(unbound).join("\n");
    for rules in rules::ALL {
        let mut desk = demo(rules.info.id);
        desk.app.configure(read(&keyless));
        for _ in 0..4 {
            let before = desk.screen();
            let keys = ('!'..='~').filter(|c| !c.is_ascii_digit() && !"jk".contains(*c));
            keys.for_each(|c| desk.key(Key::Char(c)));
            assert_eq!(desk.screen(), before, "{}", rules.info.id);
            desk.press("\t");
        }
    }
}

#[test]
fn p_pastes_in_the_battles_phase_too() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.press(":b1 move c3\n:step to battles\n~");
    let before = desk.club.position();
    desk.sees("p", "read it");
    assert_eq!(desk.club.position(), before);
    desk.sees("~P", "postponed");
}

#[test]
fn help_and_the_line_find_an_action_show_its_key_and_run_it() {
    for opener in ["?", ":"] {
        let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
        desk.sees(&format!("{opener}fort"), ">f               fortify");
        desk.press("\n");
        assert_eq!(desk.club.position()["orders"].to_string().matches("fortify").count(), 1);
        desk.sees(&format!("{opener}stnd"), ">s               standings");
        desk.sees(&format!("~{opener}colou\nred\nnavy\n\n"), "Red has the colour navy");
        desk.sees(&format!("~{opener}lo↓"), ">H ");
    }
}

#[test]
fn help_runs_a_key_of_the_dialog_under_it_and_enter_alone_runs_nothing() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees("n?\n", "Nobody has given an order");
    desk.sees("?without\n", "[Execute]");
}

#[test]
fn keys_footer_help_and_sentences_follow_the_file() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    let file = "theme.accent = 'violet'\n[keys]\nundo = 'ctrl+b'\nredo = 'ctrl+y'\nrun-on = 'G'\nlog = []\n[keys.nordland]\nfortify = 'b'";
    desk.app.configure(read(file));
    for text in ["b fortify", "Ctrl-B undo", "G run on", "G runs on"] {
        desk.sees("", text);
    }
    assert!(desk.buffer(80, 24).content.iter().any(|cell| cell.fg == Color::Indexed(98)));
    let orders = |desk: &Desk| desk.club.position()["orders"].as_object().unwrap().len();
    desk.press("fbu");
    assert_eq!(orders(&desk), 1);
    desk.key(Key::Ctrl('b'));
    assert_eq!(orders(&desk), 0);
    desk.sees("", "Ctrl-Y redoes it");
    desk.sees("?undo", ">Ctrl-B ");
    desk.sees("~:log", ">                log: ");
}

#[test]
fn every_mistake_and_clash_in_a_file_is_named_by_line() {
    let club = Club::new();
    let lines = [
        ("[theme]", ""),
        ("background = 'drak'", "did you mean dark?"),
        ("accent = 300", "from 0 to 255"),
        ("[keys]", ""),
        ("udno = 'b'", "did you mean undo?"),
        ("redo = 's'", "s is also the key for `standings`"),
        ("log = 'm'", "`move` in [keys.nordland]"),
        ("quit = 'Alt-x'", "write one character"),
        ("help = 'j'", "j moves the cursor"),
        ("next-phase = 'y'", "y is used in dialogs"),
        ("[keys.nordland]", ""),
        ("hold = 'f'", "f is also the key for `fortify`"),
        ("mvoe = 'b'", "did you mean move?"),
    ];
    club.write("config.toml", lines.map(|(line, _)| line).join("\n"));
    let said = club.refused("config --check config.toml");
    for (number, (_, cause)) in (1..).zip(lines).filter(|(_, (_, cause))| !cause.is_empty()) {
        let place = format!("config.toml:{number}:");
        assert!(said.split("error:").any(|fault| fault.contains(cause) && fault.contains(&place)), "{cause}\n{said}");
    }
    club.write("config.toml", club.ok("config"));
    assert!(club.ok("config --check config.toml").contains("no mistakes"));
}
