//! V1 and V5: what never changes in a campaign. That is what is printed on the squares, and the table of game sizes.

use crate::{
    document::{Node, Table},
    house::tables::Coverage,
    rules::prelude::*,
};
use serde::{Deserialize, Serialize};
use std::ops::{Not, RangeInclusive};

pub const MOST_PRINTED_DOTS: u8 = 3;
/// Of one square.
pub const MOST_VP: u32 = 1000;
/// Of each army in a game.
pub const MOST_POINTS: u32 = 100_000;

/// V1: what is printed on a square.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Location {
    pub vp: u32,
    pub dots: u8,
    pub rule: Option<String>,
    pub mission: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub assassins: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    pub points: u32,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub apocalypse: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// How many D6 are added up for a game's size.
    pub dice: u8,
    pub house: bool,
    /// Each with its lowest and highest roll.
    pub sizes: Vec<([u16; 2], Size)>,
    pub locations: PerSection<Location>,
}

impl Size {
    pub fn read(keys: &Table, points: Option<Node>) -> Option<Self> {
        let apocalypse = keys.flag("apocalypse").unwrap_or(false);
        Some(Self { points: points?.number(1..=MOST_POINTS)?, apocalypse })
    }

    pub fn words(self) -> String {
        format!("{} points, {}", self.points, if self.apocalypse { "Apocalypse" } else { "Standard" })
    }
}

impl Board {
    pub const SIZES: &str = include_str!("sizes.toml");

    /// From a table of sizes.
    pub fn read(file: &Table, locations: PerSection<Location>) -> Option<Self> {
        // The title is for those who read the file, and is only checked.
        file.get("name").and_then(|node| node.name());
        let house = file.flag("house").unwrap_or(false);
        let (node, rows) = (file.require("dice", "dice = 2, the number of D6"), file.items("row"));
        let dice: u8 = node?.number(1..=6)?;
        let mut coverage = Coverage::new(totals(dice).collect());
        let mut read = |row: &Table| coverage.read(row).zip(Size::read(row, row.require("points", "points = 1500")));
        let sizes: Vec<_> = rows.iter().map(|node| node.table(&mut read)).collect();
        coverage.finish(node?)?;
        Some(Self { dice, house, sizes: sizes.into_iter().collect::<Option<_>>()?, locations })
    }

    pub fn size_for(&self, total: Face) -> Option<Size> {
        self.sizes.iter().find(|([low, high], _)| (*low..=*high).contains(&total)).map(|(_, size)| *size)
    }
}

/// What so many D6 can add up to.
pub fn totals(dice: u8) -> RangeInclusive<Face> {
    Face::from(dice)..=Face::from(dice) * 6
}
