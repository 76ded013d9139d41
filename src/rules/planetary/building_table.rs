//! P7: the `buildings` table, which says what each race's buildings are worth.

use crate::{
    document::{Node, Source, Table},
    rules::{
        prelude::*,
        tiles::{tables::MOST_AMOUNT, vocabulary::half},
    },
};
use serde::{Deserialize, Serialize};
use std::fmt;

pub const BUNDLED: &str = include_str!("tables/buildings.toml");
/// In the order of [`Stat`].
const KEYS: [&str; 4] = ["power", "shield", "shield_adjacent", "manufactorum"];
pub const PURPOSES: [&str; STATS] = ["Power Stations", "Shields", "neighbouring Shields", "Manufactorums"];
pub const STATS: usize = KEYS.len();

/// A race's figures, and the dice that are rolled for them, are in this order.
#[derive(Clone, Copy)]
pub enum Stat {
    Power,
    Shield,
    ShieldAdjacent,
    Manufactorum,
}

/// `4`, `D3` or `D6+5`.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    /// Its sides: 3, 6, or 0 for no die.
    die: u8,
    plus: u8,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Race {
    name: String,
    also: Vec<String>,
    figures: [Figure; STATS],
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingTable {
    /// For a higher, a double and a triple total.
    pub manufactorum_points: [i32; 3],
    other: [Figure; STATS],
    races: Vec<Race>,
}

impl Figure {
    fn parse(word: &str) -> Option<Self> {
        let word = word.to_uppercase().replace(' ', "");
        let (die, plus) = match word.split_at_checked(2) {
            Some(("D3", plus)) => (3, plus),
            Some(("D6", plus)) => (6, plus),
            _ => return Some(Self { die: 0, plus: word.parse().ok()? }),
        };
        Some(Self { die, plus: if plus.is_empty() { 0 } else { plus.strip_prefix('+')?.parse().ok()? } })
    }

    pub fn is_rolled(self) -> bool {
        self.die > 0
    }

    /// If the D6 that is thrown for it shows `face`.
    pub fn on(self, face: Face) -> i32 {
        let rolled = match self.die {
            0 => 0,
            3 => half(face),
            _ => face.into(),
        };
        rolled + i32::from(self.plus)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.die, self.plus) {
            (0, plus) => write!(out, "{plus}"),
            (die, 0) => write!(out, "D{die}"),
            (die, plus) => write!(out, "D{die}+{plus}"),
        }
    }
}

impl BuildingTable {
    pub fn of(&self, race: Option<&str>) -> [Figure; STATS] {
        self.races.iter().find(|known| Some(known.name.as_str()) == race).map_or(self.other, |known| known.figures)
    }

    /// Each race by its usual name, with one of its spellings.
    pub fn spellings(&self) -> Vec<(&str, &str)> {
        let spellings = self.races.iter().flat_map(|race| {
            std::iter::once(&race.name).chain(&race.also).map(|spelling| (race.name.as_str(), spelling.as_str()))
        });
        spellings.collect()
    }

    /// The other spellings of each race, as a rule book reads them.
    pub fn armies_table(&self) -> String {
        let races: serde_json::Map<_, _> =
            self.races.iter().map(|race| (race.name.clone(), race.also.clone().into())).collect();
        format!("armies = {}", crate::document::inline(&races.into()))
    }

    /// Each race with its figures in words.
    pub fn summaries(&self) -> Vec<(String, String)> {
        let summary = |[power, shield, adjacent, manufactorum]: [Figure; STATS]| {
            format!("power {power}, shield {shield}/{adjacent}, manufactorum {manufactorum}")
        };
        self.races.iter().map(|race| (race.name.clone(), summary(race.figures))).collect()
    }
}

pub fn bundled() -> BuildingTable {
    Source::new("buildings", BUNDLED).read(read).expect("the tests read it").value
}

pub fn read(file: &Table) -> Option<BuildingTable> {
    let points = file.require("manufactorum_points", "manufactorum_points = [50, 100, 150]").and_then(read_points);
    let other = file.require("other", "other = { ... } for races that are not listed");
    let other = other.and_then(|node| node.table(read_figures));
    let races: Vec<Option<Race>> = file.items("race").iter().map(|node| node.table(read_race)).collect();
    Some(BuildingTable {
        manufactorum_points: points?,
        other: other?,
        races: races.into_iter().collect::<Option<_>>()?,
    })
}

fn read_points(node: Node) -> Option<[i32; 3]> {
    let points: Vec<i32> = node.items().iter().filter_map(|item| item.number(0..=MOST_AMOUNT)).collect();
    points.try_into().ok().or_else(|| node.refuse("give three numbers: for a higher, a double and a triple total"))
}

fn read_race(row: &Table) -> Option<Race> {
    let name = row.require("name", "name = \"Orks\"").and_then(|node| node.name());
    let also = row.items("also").iter().filter_map(Node::name).collect();
    let figures = read_figures(row)?;
    Some(Race { name: name?, also, figures })
}

fn read_figures(row: &Table) -> Option<[Figure; STATS]> {
    let figure = |node: Node| {
        Figure::parse(node.word()?)
            .or_else(|| node.refuse("a figure is a number up to 255, or a roll such as \"D3\" or \"D6+5\""))
    };
    let [power, shield, adjacent, manufactorum] =
        KEYS.map(|key| row.require(key, &format!("{key} = 4")).and_then(figure));
    Some([power?, shield?, adjacent?, manufactorum?])
}
