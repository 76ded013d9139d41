//! The numbers and charts of the source that no rule holds.

use super::sheet::Obstacle;
use crate::{
    document::Node,
    map::MOST_WORTH,
    rules::{
        figures::{figures, read_chart},
        prelude::*,
    },
};
use serde_json::Value as Json;

/// N15: the points lost for each pip of the raiders' dice, by the face of the raid's.
pub const RAID: [u32; 6] = [0, 0, 10, 10, 10, 25];
/// N16, by face.
pub const OBSTACLES: [Obstacle; 6] = {
    use Obstacle::{Barricades, Hill, Watchtower};
    [Barricades, Barricades, Barricades, Hill, Hill, Watchtower]
};
const MOST_A_PIP: u32 = 10_000;

figures! {
    at "/figures";
    numbers {
        section_worth: u32 = 1, 0..=MOST_WORTH, "what an ordinary section is worth";
        turns_to_fall: u8 = 3, 1..=99, "the ends of turn without its HQ that put a faction out";
        tunnel_turns: u32 = 3, 1..=99, "the turns that a banner stays underground";
        recovery_ease: u8 = 1, 0..=5, "how much each failure lowers the roll to recover";
        easiest_recovery: Face = 2, 1..=6, "the lowest that failures bring the roll to recover";
        fortified_obstacles: u8 = 1, 0..=10, "the obstacles of a fortified banner";
        hq_obstacles: u8 = 3, 0..=10, "the obstacles of a banner in its own HQ";
        barricades: u8 = 3, 1..=20, "the barricades that count as one obstacle";
        raid_dice: u8 = 2, 1..=10, "the dice for the points lost in a raid";
        sacrifice_die: Face = 3, 2..=20, "the sides of the die for a sacrifice's re-rolls";
        sacrifice_bonus: Face = 1, 0..=20, "the re-rolls that are added to that die";
        special_limit: u8 = 50, 0..=100, "the percentage that may go on Special choices";
        rare_limit: u8 = 25, 0..=100, "the percentage that may go on Rare choices";
        wider_limits: u8 = 10, 0..=100, "the percentage of itself by which a wider limit grows";
    }
}

impl Figures {
    /// For a sheet or a report to keep, where it is not the published number.
    pub fn own_barricades(self) -> Option<u8> {
        (self.barricades != Self::PUBLISHED.barricades).then_some(self.barricades)
    }
}

pub const RAID_CHART: OptionSpec = OptionSpec::new(
    "raid",
    "the points lost a pip, for each face of the raid's die",
    OptionKind::Table {
        example: "[0, 0, 10, 10, 10, 25]",
        read: |node| by_face(node, |face| face.number(0..=MOST_A_PIP)).map(|chart| serde_json::json!(chart)),
    },
)
.house_rule();

pub const OBSTACLE_CHART: OptionSpec = OptionSpec::new(
    "obstacles",
    "the obstacle for each face",
    OptionKind::Table {
        example: r#"["barricades", "barricades", "barricades", "hill", "hill", "watchtower"]"#,
        read: read_obstacles,
    },
)
.house_rule();

/// A second watchtower is rolled again, which would never end.
pub fn check_obstacles(chart: &[Obstacle]) -> Result<(), String> {
    let has_other = chart.iter().any(|&obstacle| obstacle != Obstacle::Watchtower);
    ensure(has_other, || "a side has one watchtower at most, so the chart needs another obstacle".into())
}

fn read_obstacles(node: Node) -> Option<Json> {
    let chart = by_face(node, |face| face.one_of(Obstacle::ALL, Obstacle::id))?;
    check_obstacles(&chart).map_or_else(|fault| node.refuse(fault), |()| Some(serde_json::json!(chart)))
}

fn by_face<T>(node: Node, read: impl Fn(Node) -> Option<T>) -> Option<Vec<T>> {
    read_chart(node, 6, "list six results, for the faces 1 to 6", read)
}
