//! The shell commands that open each rules page, run as a reader would type them.

use crate::support::{Club, tries};

/// `step` waits for an answer or a result.
const WAITING: i32 = 3;

fn first_turn(page: &str) -> Vec<&str> {
    let section = page.split("\n## ").find(|section| section.starts_with("A first ")).unwrap();
    section.lines().filter_map(|line| line.strip_prefix("wartable ")?.split("  #").next()).map(str::trim).collect()
}

#[test]
fn every_rules_pages_first_turn_runs_as_typed() {
    for rules in wartable::rules::ALL {
        let lines = first_turn(rules.info.rulings);
        let (example, setup) = lines[0].split_once(" > ").unwrap();
        assert!(lines.len() > 5, "{lines:?}");
        for seed in 1..=tries(3) {
            let club = Club::new();
            club.write(setup, format!("seed = {seed}\n{}", club.ok(example)));
            for line in &lines[1..] {
                let ran = club.run(line);
                let waits = line.starts_with("step") && ran.status == WAITING;
                assert!(ran.status == 0 || waits, "seed {seed}, {line}: {}", ran.err);
            }
        }
    }
}
