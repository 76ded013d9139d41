//! What Planetary Empires lets a club change. `rules.toml` has the published rules.

use super::fixtures::Measure;
use crate::{
    document::Node,
    house::{RuleBook, Vocabulary},
    rules::{
        figures::{figures, read_chart},
        prelude::*,
        tiles::{
            house::{CAPITAL, DEFENCE_LINES, NARROW_ROLLS},
            movement::{D6_FIRST, MoveDie},
            results::MOST_POINTS,
            seasons::Season,
        },
    },
};
use std::sync::LazyLock;

terms! {
    /// A behaviour that needs code. A rule lends it.
    pub enum Ability {
        Production => Term::new("production", "the higher total of Manufactorums brings points"),
        Power => Term::new("power", "the higher total of Power Stations helps with the opening rolls"),
        Promotion => Term::new("promotion", "Command Bastions make Veteran units"),
        Shields => Term::new("shields", "Shield Generators add to saves"),
        Naturals => Term::new("naturals", "a save always fails on a 1 and holds on a 6"),
        Jump => Term::new("jump", "its owner's armies can jump from the tile"),
    }
}

pub fn rule_book() -> &'static RuleBook {
    static BOOK: LazyLock<RuleBook> = LazyLock::new(|| {
        let vocabulary = Vocabulary {
            rolls: &["save", "move", "rout", "clash", "bastion", "sway", "spoils", "defeat", "injury"],
            narrow_rolls: NARROW_ROLLS,
            abilities: Ability::TERMS,
            seasons: Season::TERMS,
            marks: &["power-station", "bastion", "shield", "manufactorum", DEFENCE_LINES, CAPITAL],
            ..Vocabulary::default()
        };
        RuleBook::new(vocabulary, include_str!("rules.toml"), &super::building_table::bundled().armies_table())
    });
    &BOOK
}

figures! {
    at "/own/numbers";
    numbers {
        home_bonus: u8 = 1, 0..=6, "what is added to a move from own land";
        truce_turns: u32 = 1, 0..=MOST_TURNS, "the turns before special tiles can be attacked";
        hive_neighbours: u8 = 2, 0..=6, "the tiles beside the Hive City that its attacker must own";
        planetstrike_penalty: u8 = 5, 0..=20, "what a won Planetstrike takes off a save";
        power_bonus: u8 = 1, 1..=6, "what Power Stations add to a roll";
        bastion_bonus: u8 = 1, 0..=6, "what each further Bastion adds to the roll";
        double_at: u32 = 200, 100..=10_000, "the % of the other side's buildings that counts as double";
        triple_at: u32 = 300, 100..=10_000, "the % of the other side's buildings that counts as triple";
        spring_points: u32 = 2500, 1..=MOST_POINTS, "a player's points in the Spring battle";
        autumn_points: u32 = 3000, 1..=MOST_POINTS, "a player's points in the Autumn battle";
        winter_points: u32 = 3000, 1..=MOST_POINTS, "a player's points in the Winter knockout";
    }
    others {
        home_die: MoveDie = MoveDie::D6, OptionKind::Choice(D6_FIRST), "the die for a move from own land";
        sway_die: MoveDie = MoveDie::D3, OptionKind::Choice(MoveDie::TERMS), "the die for how far a misled army goes";
        hive_opposite: bool = true, OptionKind::Flag(true), "whether two tiles beside the Hive City must lie opposite";
        spring_measures: Option<Measures> = None, measures(r#"["objectives", "kill-points", "both"]"#),
            "what finds Spring's best player on 1-2, 3-4 and 5-6";
        winter_measures: Option<Measures> = None, measures(r#"["kill-points", "objectives", "both"]"#),
            "what decides a Winter game on 1-2, 3-4 and 5-6";
    }
}

/// P11: for 1-2, 3-4 and 5-6.
pub type Measures = [Measure; 3];
pub const SPRING_MEASURES: Measures = [Measure::Objectives, Measure::KillPoints, Measure::Both];
pub const WINTER_MEASURES: Measures = [Measure::KillPoints, Measure::Objectives, Measure::Both];

const fn measures(example: &'static str) -> OptionKind {
    OptionKind::Table { example, read: read_measures }
}

fn read_measures(node: Node) -> Option<serde_json::Value> {
    let mend = "list three measures, for 1-2, 3-4 and 5-6";
    let chart = read_chart(node, SPRING_MEASURES.len(), mend, |measure| measure.one_of(Measure::ALL, Measure::id))?;
    Some(serde_json::json!(chart))
}
