//! House rules and the club's own words, with no shell.

use super::demo;
use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE},
};
use wartable::{rules, tui::Key};

/// Enter, until the guided set-up of `rules` asks about house rules.
fn at_house_rules(rules: &str) -> Desk {
    let mut desk = Desk::in_lobby();
    desk.press(&format!("\n{}\nTrial\n", &rules[..4]));
    assert!((0..40).any(|_| desk.press("\n") && desk.screen().contains("choose the house rules")), "{rules}");
    desk
}

fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
}

fn retype(desk: &mut Desk) {
    (0..200).for_each(|_| desk.key(Key::Backspace));
}

#[test]
fn the_guided_set_up_takes_worth_and_bonuses_in_every_rule_set() {
    for rules in rules::ALL {
        let mut desk = at_house_rules(rules.info.name);
        desk.sees("change\n", "nothing more");
        assert_eq!(desk.screen().contains("how many banners"), rules.info.id == "nordland");
        desk.sees("worth\n\n7\nbonus\nunderdog\n40\n\n\n", "4 Battles");
        assert_has(&desk.club.ok("house trial"), &["worth = 7", "name = \"Underdog\"\nper = \"behind\"\npoints = 40"]);
    }
}

#[test]
fn the_guided_set_up_refuses_a_wrong_bonus_or_team_where_it_is_given() {
    let mut desk = at_house_rules("Nordland");
    desk.sees("change\nbonus\nunderdog\nlots\n", "Type a whole number");
    retype(&mut desk);
    desk.sees("40\nteams\na new\nOrder\norder\norder\norder\n", "nobody to fight");
    retype(&mut desk);
    desk.sees("\n\n\n", "4 Battles");
    assert_has(&desk.club.ok("show trial"), &["Red, Blue and Green"]);
}

#[test]
fn the_guided_set_up_changes_nordland_s_own_figures() {
    let mut desk = at_house_rules("Nordland");
    desk.press("change\nhq\n1\nallowance\n0\n3\nbonus\nfortified\n100\nbonus\nfortified\n200\nbonus\nsupport\n0\n");
    desk.sees("\n\n", "4 Battles");
    let wanted = ["hq_worth = 1", "{ base = 0, every = 3 }", "true }\npoints = 200", "drop = [\"Support\"]"];
    assert_has(&desk.club.ok("house trial"), &wanted);
    desk.sees("V", "may have: one for every 3");
}

const FAULTY: &str =
    "[[rule]]\nname = 'Bold'\npionts = 50\n[[rule]]\nname = 'Dark'\nwhen = { in = 'forrest' }\nnote = 'x'";
const SOUND: &str = "[options]\nhq_worth = 1\n[[rule]]\nname = 'Bold'\npoints = 50";

#[test]
fn the_guided_set_up_shows_a_file_s_mistakes_and_keeps_its_answers() {
    let mut desk = at_house_rules("Nordland");
    let path = desk.club.path("club.toml");
    desk.sees(&format!("from\n{}\n", path.display()), "club.toml");
    desk.club.write("club.toml", FAULTY);
    desk.sees("\n", "pionts");
    desk.key(Key::End);
    desk.sees("", "forrest");
    desk.club.write("club.toml", SOUND);
    desk.sees("~\n\n", "4 Battles");
    assert_has(&desk.club.ok("house trial"), &["hq_worth = 1", "Bold"]);
}

#[test]
fn a_section_is_changed_from_the_map_and_from_its_details() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees("/a1\nSworth\n", "enter its worth");
    desk.sees("9\nrich\n", "rich");
    desk.sees("iSrule\nFog\nagreed\ni", "Fog");
    desk.sees("Srule\n and rain\nagreed\nStags\nmine\nagreed\nStags\n, ruin\nagreed\ni", "mine, ruin");
    assert_has(&desk.club.ok(&format!("house {SAVE}")), &["worth = 9", "\"Fog and rain\"", "[\"mine\", \"ruin\"]"]);

    desk.take_seat("Red");
    desk.press("/a1\n");
    let before = desk.screen();
    desk.press("S");
    assert_eq!(desk.screen(), before);
}

#[test]
fn every_rule_set_shows_its_rules_and_changes_a_section() {
    for rules in rules::ALL {
        let mut desk = demo(rules.info.id);
        desk.sees("V", "Rules in force");
        desk.sees("~MSmission\nAmbush\nagreed\n~i", "Ambush");
    }
}

#[test]
fn house_rules_are_replaced_after_seeing_what_differs() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    let (path, before) = (desk.club.path("club.toml"), desk.club.read(SAVE));
    desk.press("Vf");
    retype(&mut desk);
    desk.sees(&format!("{}\nVr", path.display()), "the path of the file");
    retype(&mut desk);
    desk.sees(&format!("{}\n", path.display()), "nothing would change");
    desk.club.write("club.toml", FAULTY);
    desk.sees("\n", "pionts");
    desk.club.write("club.toml", SOUND);
    desk.sees("~\n", "hq_worth is 1");
    assert_eq!(desk.club.read(SAVE), before);
    desk.sees("\nvoted\nV", "+50 points");

    desk.take_seat("Red");
    desk.sees("Vrf", "Bold");
    assert!(!desk.screen().contains("path"));
}

#[test]
fn the_club_s_nouns_announcements_and_stories_need_no_shell() {
    let mut desk = Desk::mid_campaign(PLAIN);
    desk.sees("Onoun\nbanner\narmy\n\n", "2 Armies");
    desk.sees("Onoun\nsection\nhex\n\n", "# Hex ");
    assert_has(&desk.screen(), &["1 Map", "3 Orders", "4 Battles"]);
    desk.sees("s", "Armies  HQ");
    desk.press("~l");
    desk.key(Key::Home);
    assert!(!desk.screen().contains("banner"), "{}", desk.screen());
    desk.press("~n\nn\n\n~↓Oannounce\nBring dice\nOstory\n\nThe bridge held.\n");
    let second = desk.club.position()["battles"].as_object().unwrap().keys().nth(1).unwrap().clone();
    let report = desk.club.ok(&format!("report {SAVE} --turn {}", desk.club.position()["turn"]));
    assert_has(&report, &["Bring dice", "The bridge held.", &format!("The battle at {second}")]);
}

#[test]
fn the_guided_set_up_of_greyhawk_seats_nations_by_the_club_s_start() {
    let mut desk = at_house_rules("Greyhawk");
    desk.sees("change\nstarting_t\n2\nstarting_p\n1001\n\n\n", "4 Battles");
    assert_has(&desk.club.ok("show trial --json"), &["\"troops\": 501", "\"troops\": 500"]);

    let mut desk = at_house_rules("Greyhawk");
    desk.club.write("club.toml", "[options]\nstarting_territories = 4\nnation_cap = 4000");
    desk.sees(&format!("from\n{}\n\n", desk.club.path("club.toml").display()), "4 Battles");
    assert_has(&desk.club.ok("show trial --json"), &["\"troops\": 750"]);
    assert_has(&desk.club.ok("house trial"), &["nation_cap = 4000"]);
}

#[test]
fn why_lists_the_club_s_changes_under_the_ruling() {
    let club = Club::with_skirmish();
    club.write("club.toml", format!("drop = 'Support'\n{SOUND}"));
    club.ok(&format!("house {SAVE} --file club.toml --reason agreed"));
    club.ok(&format!("order {SAVE} Blue 1 move C3"));
    let mut desk = Desk::at(club, PLAIN);
    desk.sees("l/ordered\n", "[N5]");
    desk.press("w");
    desk.key(Key::End);
    assert_has(&desk.screen(), &["Bold", "+50 points", "not used", "hq_worth"]);
}
