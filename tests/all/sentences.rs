//! Events read as plain sentences, and each names a ruling that can be shown.

use crate::support::{Club, SAVE, tries};
use wartable::{
    engine::Viewer,
    rules,
    sim::{Simulation, Totals},
};

#[test]
fn a_failed_crossing_says_why_the_column_stands() {
    let club = Club::with_campaign(
        "faction = [{ name = 'Red', hq = 'A1', banners = ['C1', 'B1'] }, { name = 'Blue', hq = 'E5' }]",
    );
    for line in ["order S Red 1 move D1", "order S R2 move to c1", "roll S terrain/red-1 2 6", "step S"] {
        club.ok(&line.replace(" S", &format!(" {SAVE}")));
    }
    let told = club.ok(&format!("step {SAVE} --to orders --defaults"));
    assert!(
        told.starts_with(
            "R1 could not cross the river into D1 (rolled 2, needed 3+). [N8]\nR2 holds: R1 is still in C1. [N10]\n"
        ),
        "{told}"
    );
    assert!(told.contains("Entered by hand for terrain/red-1 but never used: 6.\n"), "{told}");
}

#[test]
fn a_sheet_itemises_every_bonus() {
    let club = Club::with_campaign(
        "options = { points = 1500 }
        faction = [
          { name = 'Red', army = 'Empire', hq = 'A1', sections = ['D5'], banners = [{ at = 'E2', fortified = true }, 'E1'] },
          { name = 'Blue', army = 'Ogres', hq = 'E5', banners = ['E3'] },
        ]",
    );
    for roll in ["raid/red-1 1", "raid/blue-1 4", "raiders/blue-1 2 3", "obstacles/red-1 6 4"] {
        club.ok(&format!("roll {SAVE} {roll}"));
    }
    club.ok(&format!("order {SAVE} Blue 1 move E2"));
    club.ok(&format!("step {SAVE} --to battles"));
    let shown = club.ok(&format!("show {SAVE}"));
    insta::assert_snapshot!(shown[shown.find("== Battle").unwrap()..]);
}

#[test]
fn a_whole_campaigns_save_is_under_500_kilobytes_and_each_event_is_a_sentence_with_a_ruling() {
    for (rules, seed) in itertools::iproduct!(rules::ALL, [1, 3].into_iter().take(tries(2))) {
        let campaign = Simulation::new(*rules, seed).unwrap().record(0, &mut Totals::default());
        if seed == 1 {
            let size = wartable::save::write(&campaign.at_end_of(campaign.game().turn().min(30)).unwrap()).len();
            assert!(size < 500_000, "{}: {size} bytes", rules.info.id);
        }
        let log = campaign.log(Viewer::Organizer, |_| true).unwrap();
        assert!(log.len() > 100);
        let numbers: std::collections::BTreeSet<&str> = log.iter().filter_map(|told| told.rule).collect();
        for number in numbers {
            assert!(rules.info.ruling(number).is_some_and(|page| !page.blocks.is_empty()), "{number}");
        }
        for told in log.iter().filter(|told| !told.heading) {
            assert!(told.text.ends_with('.') && !told.text.starts_with(char::is_lowercase), "{}", told.text);
            assert!(!told.text.contains("  "), "{}", told.text);
        }
    }
}

#[test]
fn the_log_tells_answers_by_name_and_a_go_only_once() {
    for rules in rules::ALL {
        let campaign = wartable::save::read(&wartable::document::Source::new("demo", rules.info.demo)).unwrap();
        let log = campaign.log(Viewer::Organizer, |_| true).unwrap();
        for line in log.iter().map(|told| &told.text).filter(|text| text.contains(" chose ")) {
            assert!(!line.contains(['/', '"']) && !line.contains("red-") && !line.contains("its go"), "{line}");
            assert!(!line.split(':').next().unwrap().contains(['(', '{']) && !line.contains("none,"), "{line}");
        }
        assert!(log.len() > 20);
    }
}

#[test]
fn greyhawk_says_what_a_hold_clears_and_whom_an_invasion_betrays() {
    let club = Club::new();
    club.write(
        "setup.toml",
        "name = 'Test'\nrules = 'greyhawk'\nmap = 'greyhawk'\nturn = 2\nalliances = [['Red', 'Blue']]
        faction = [{ name = 'Red', territories = [1, 2] }, { name = 'Blue', territories = [3, 4] }]",
    );
    club.does("new --setup setup.toml");
    club.does("step --to movement");
    club.does("order Red invade 2 3 50");
    assert!(club.does("order Red hold").contains("hold, in place of invade 2 3 50"));
    club.does("order Red invade 2 3 50");
    assert!(club.does("step").contains("The two were Friendly, and are now Foes."));
}

#[test]
fn undo_names_the_command_that_was_typed() {
    let club = Club::with_skirmish();
    club.call_with(&[("TZ", "Europe/London")], &["deadline", SAVE, "games", "+7d"].map(String::from), "");
    assert!(club.does("undo").starts_with("Undid `deadline games \"+7d\"` and 1 more command"));
}
