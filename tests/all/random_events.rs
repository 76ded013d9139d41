//! A club's random events over many turns. `tests/cases/house/events.toml` has the rules.

use crate::support::{Club, SAVE};
use wartable::engine::{Viewer, Weight};

/// Each command opens the save again, which checks the position.
#[test]
fn the_example_table_plays_in_every_rule_set_that_has_no_events_of_its_own() {
    for rules in ["nordland", "vogen", "greyhawk", "conquest"] {
        let club = Club::new();
        club.write("events.toml", club.ok(&format!("example {rules} --table events")));
        let mut setup: toml::Table = club.ok(&format!("example {rules}")).parse().unwrap();
        setup.extend(toml::toml! { seed = 1 tables = { events = "events.toml" } });
        club.write("setup.toml", setup.to_string());
        club.ok(&format!("new {SAVE} --setup setup.toml"));
        club.does("simulate --campaigns 2 --seed 1 --turns 10");
        while club.position()["turn"].as_u64() < Some(4) {
            club.does("step --defaults");
        }
        assert!(!club.does("log --turn 1").contains("Fortunes of War"), "{rules}");
        assert!(club.does("log --turn 3").contains("on Fortunes of War"), "{rules}");

        let campaign = wartable::save::check(&club.path(SAVE)).unwrap();
        let reports: String = (1..=4).map(|turn| club.does(&format!("report --turn {turn} --format bbcode"))).collect();
        let log = campaign.log(Viewer::Public, |_| true).unwrap();
        let effects: Vec<_> = log.iter().filter(|told| told.weight == Weight::Effect).collect();
        assert!(!effects.is_empty(), "{rules}");
        effects.iter().for_each(|told| assert!(reports.contains(&told.text), "{rules}: {}", told.text));
    }
}
