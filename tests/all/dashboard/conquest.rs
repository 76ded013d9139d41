//! A club evening in Conquest: games that nobody announced, and their spoils.

use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE},
};
use ratatui::layout::Rect;
use serde_json::{Value as Json, json};

/// Before the draft, with the example's six players.
pub fn fresh(style: &str) -> Desk {
    let club = Club::new();
    club.write("setup.toml", format!("seed = 1\n{}", club.ok(&format!("example conquest --style {style}"))));
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    Desk::at(club, PLAIN)
}

/// In the games phase of round 1.
pub fn drafted(style: &str) -> Desk {
    let mut desk = fresh(style);
    desk.sees("N\n*~", "[Games]");
    desk
}

fn battle(desk: &Desk, number: &str) -> [Json; 3] {
    let position = desk.club.position();
    ["factions", "winner", "grade"].map(|key| position["battles"][number][key].clone())
}

#[test]
fn one_key_finishes_the_draft_and_one_undo_takes_that_back() {
    let mut desk = fresh("credits");
    desk.sees("N\n", "* all the rest");
    desk.sees("\n\n", "Nothing is chosen yet");
    desk.press(" ");
    let begun = desk.club.position();
    desk.sees("*", "[Games]");
    let position = desk.club.position();
    assert!(position["factions"].as_object().unwrap().values().all(|player| player["score"] == 3));
    desk.press("u");
    assert_eq!(desk.club.position(), begun);
}

#[test]
fn a_game_is_recorded_by_numbers_or_by_names() {
    let mut desk = drafted("credits");
    desk.sees("", "b, winner, loser (= for a draw), or paste. Then N for spoils.");
    desk.sees("b3", " 4 Yellow");
    desk.press("42");
    assert_eq!(battle(&desk, "1"), [json!(["green", "yellow"]), json!("green"), json!("solid win")]);
    desk.press("bt\nr\n\n");
    assert_eq!(battle(&desk, "2"), [json!(["teal", "red"]), json!("teal"), json!("narrow win")]);
    desk.press("=25");
    assert_eq!(battle(&desk, "3"), [json!(["blue", "purple"]), Json::Null, json!("draw")]);
}

#[test]
fn enter_too_often_records_no_game_and_ends_no_round() {
    let mut desk = drafted("tries");
    let before = desk.club.position();
    for keys in ["b\n\n\n\n", "br\n\n\n", "=r\n\n\n", "N\nN\n\n", "n\nn\n\n"] {
        desk.press(&format!("~{keys}"));
        assert_eq!(desk.club.position(), before, "{keys:?}");
    }
    desk.sees("~N", "in Games of turn 2, for the games");
    desk.sees("y", "Turn 2/8");
}

#[test]
fn enter_too_often_lets_no_credit_lapse() {
    let mut desk = drafted("credits");
    desk.sees("b122N\n\n", "choose what to do");
    for _ in 0..3 {
        desk.press("bc\n\n");
        let before = desk.club.position();
        desk.press("\n\n\nn\nN\n\n");
        assert_eq!(desk.club.position(), before);
    }
    assert_eq!(desk.club.position()["phase"], "spending");
}

#[test]
fn the_go_is_selected_and_its_sections_are_on_the_map_with_their_odds() {
    for area in [Rect::new(0, 0, 80, 24), Rect::new(0, 0, 120, 40)] {
        let mut desk = Desk { area, ..drafted("tries") };
        desk.sees("b31N\n~", ">Green  to go now");
        desk.sees("\no", "%; Red");
        let screen = desk.screen();
        let first = screen.lines().find_map(|line| line.split_once("┃> ")?.1.split(' ').next()).unwrap();
        assert!(screen.contains(&format!("[{first}]")), "{screen}");
    }
}

#[test]
fn legends_name_a_building_as_the_club_does() {
    let mut desk = Desk { area: Rect::new(0, 0, 160, 48), ..drafted("credits") };
    desk.sees("b122N\n\nbcas\n\n~", "f Castle");
    desk.club.does("step --defaults");
    desk.club.ok(&format!("map draw {SAVE} --out map.svg"));
    assert!(desk.club.read("map.svg").contains(">Castle<"));
}

#[test]
fn the_keys_for_defaults_work_after_the_question_is_closed() {
    let mut desk = fresh("credits");
    desk.sees("N\n~", "d defaults");
    let asked = desk.club.position();
    desk.press("d");
    assert_ne!(desk.club.position(), asked);
    desk.sees("~~", "* all the rest");
    desk.sees("*", "[Games]");
}

#[test]
fn a_list_that_typing_has_emptied_says_so() {
    let mut desk = drafted("credits");
    desk.sees("b33", "Nothing in the list matches \"3\"; Backspace");
    desk.key(wartable::tui::Key::Backspace);
    desk.sees("", " 4 Yellow");
    assert!(!desk.screen().contains("Nothing in the list"));
}

#[test]
fn in_spending_the_panes_count_only_those_with_spoils() {
    let mut desk = drafted("credits");
    desk.sees("b122N\n~", "Games and spoils 0/2 ");
    desk.sees("", "Red won (solid win)");
    desk.sees("", "nothing to spend");
}

#[test]
fn an_army_that_does_not_fit_is_cut_and_not_left_out() {
    let desk = Desk::at(Club::with_demo("conquest"), PLAIN);
    let campaign = wartable::save::check(&desk.club.path(SAVE)).unwrap();
    for player in &campaign.view(wartable::engine::Viewer::Public).panes.factions {
        assert!(desk.screen().contains(&format!("  {}", &player.army[..3])), "{}", desk.screen());
    }
}

#[test]
fn where_games_are_drawn_nobody_is_told_to_play_whom_they_like() {
    let club = Club::at_free_games();
    assert!(club.does("remind").contains("Play whom you like"));
    club.does("overrule option games drawn --reason agreed");
    club.does("step --to games --defaults");
    let position = club.position();
    let (number, battle) = position["battles"].as_object().unwrap().iter().next().unwrap();
    let [one, other] = [0, 1].map(|side| wartable::text::capitalised(battle["factions"][side].as_str().unwrap()));
    let reminder = club.does("remind");
    assert!(!reminder.contains("whom you like") && reminder.contains(&format!("{one} beat {other}")), "{reminder}");
    let has_age = || club.does(&format!("battle {number}")).contains("Age");
    assert!(has_age());
    club.does(&format!("result {one} beat {other}"));
    assert!(!has_age(), "a decided game has no age");
    let mut desk = Desk::at(club, PLAIN);
    desk.take_seat(&one);
    desk.sees("", "You have nothing left to do");
}
