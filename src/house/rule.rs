//! Rules as they are written. A save holds them with the keys of the file.

use super::{
    grade::Grade,
    spoils::{Building, Gold, Spoil},
    tables::Chart,
};
use crate::{
    form::{Term, terms},
    map::{Place, SectionId},
    names::FactionId,
    text::fold_alike,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, ops::Not};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClubRules {
    /// Whose published rules it starts from, where the rule set has several.
    pub style: Option<String>,
    /// The published rules, grades and buildings that the club does not use.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drop: Vec<String>,
    /// Set over the map's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub places: BTreeMap<SectionId, Place>,
    #[serde(rename = "rule", skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    /// Those that are rolled on, by their names in `[tables]`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tables: BTreeMap<String, Chart>,
    /// The other tables, as they were written. The rule set has read them at set-up.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fixed_tables: BTreeMap<String, serde_json::Value>,
    #[serde(rename = "grade", skip_serializing_if = "Vec::is_empty")]
    pub grades: Vec<Grade>,
    #[serde(rename = "building", skip_serializing_if = "Vec::is_empty")]
    pub buildings: Vec<Building>,
}

impl ClubRules {
    pub fn grade(&self, name: &str) -> Option<&Grade> {
        self.grades.iter().find(|grade| grade.is_called(name))
    }

    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.tables.values().chain(self.grades.iter().flat_map(|grade| grade.winner.iter().chain(&grade.loser)))
    }

    /// How the tables differ from those `before`, in words.
    pub fn table_changes(&self, before: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        for (name, chart) in self.tables.iter().filter(|&(name, chart)| before.tables.get(name) != Some(chart)) {
            let is_edited = before.tables.get(name).is_some_and(|old| old.name == chart.name);
            changes.push(format!(
                "the {name} table is {}{}",
                chart.name,
                if is_edited { ", with changes" } else { "" }
            ));
        }
        let dropped = before.tables.keys().filter(|name| !self.tables.contains_key(*name));
        changes.extend(dropped.map(|name| format!("the club's {name} table is no longer used")));
        changes
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    #[serde(skip_serializing_if = "Conditions::is_empty")]
    pub when: Conditions,
    #[serde(skip_serializing_if = "Conditions::is_empty")]
    pub unless: Conditions,
    pub per: Option<Per>,
    pub points: Option<Points>,
    pub note: Option<String>,
    pub roll: Option<String>,
    pub need: Option<u8>,
    pub add: Option<i8>,
    #[serde(skip_serializing_if = "Not::not")]
    pub reroll: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub skip: bool,
    pub allowance: Option<i8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ability: Vec<String>,
    /// With one, the rule is something to buy, and its conditions say where it is on offer.
    pub price: Option<u32>,
    #[serde(rename = "do")]
    pub buys: Option<Spoil>,
    /// What is raided or bought.
    pub gold: Option<Gold>,
    /// Those that it builds, if not all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub building: Vec<String>,
}

impl Rule {
    pub fn is_called(&self, name: &str) -> bool {
        fold_alike(&self.name, name)
    }

    /// Whether its `in` lists this tag.
    pub fn is_in(&self, tag: &str) -> bool {
        self.when.within.iter().any(|listed| listed.eq_ignore_ascii_case(tag))
    }

    /// Whether its `when` or its `per` names this tag.
    pub fn mentions(&self, tag: &str) -> bool {
        let counted = if let Some(Per::Owns(tags)) = &self.per { tags.as_slice() } else { &[] };
        let mut tags = self.when.within.iter().chain(&self.when.owns).chain(&self.when.near).chain(counted);
        tags.any(|listed| fold_alike(listed, tag))
    }

    /// A `need` with `in` makes a check where there was none.
    pub fn makes_a_check(&self) -> bool {
        self.need.is_some() && !self.when.within.is_empty()
    }
}

/// All must hold. A list means any of its items.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// One that the rule book knows has its proper name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub army: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faction: Vec<FactionId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub team: Vec<String>,
    #[serde(rename = "in", skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub owns: Vec<String>,
    /// The faction owns such a tile, here or next door.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub near: Vec<String>,
    pub bordering: Option<bool>,
    /// The faction has beaten the other in this turn.
    pub beaten: Option<bool>,
    pub crossing: Option<Crossing>,
    pub role: Option<Role>,
    pub fortified: Option<bool>,
    pub won_last_turn: Option<bool>,
    pub turns: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub season: Vec<Season>,
    pub rank: Option<Rank>,
}

impl Conditions {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether `other` is sure to hold wherever these do.
    pub(super) fn imply(&self, other: &Self) -> bool {
        fn among<T: PartialEq>(ours: &[T], theirs: &[T]) -> bool {
            theirs.is_empty() || !ours.is_empty() && ours.iter().all(|item| theirs.contains(item))
        }
        let spans = |[first, last]: [u32; 2]| self.turns.is_some_and(|[from, to]| first <= from && to <= last);
        among(&self.army, &other.army)
            && among(&self.faction, &other.faction)
            && among(&self.team, &other.team)
            && among(&self.within, &other.within)
            && among(&self.owns, &other.owns)
            && among(&self.near, &other.near)
            && among(self.bordering.as_slice(), other.bordering.as_slice())
            && among(self.beaten.as_slice(), other.beaten.as_slice())
            && among(&self.season, &other.season)
            && among(self.crossing.as_slice(), other.crossing.as_slice())
            && among(self.role.as_slice(), other.role.as_slice())
            && among(self.fortified.as_slice(), other.fortified.as_slice())
            && among(self.won_last_turn.as_slice(), other.won_last_turn.as_slice())
            && among(self.rank.as_slice(), other.rank.as_slice())
            && other.turns.is_none_or(spans)
    }
}

terms! {
    pub enum Crossing {
        River => Term::new("river", "crossing a river with no bridge"),
    }
}

terms! {
    pub enum Role {
        Attacker => Term::new("attacker", "attacking"),
        Defender => Term::new("defender", "defending"),
    }
}

impl Role {
    pub fn defender_if(defends: bool) -> Self {
        if defends { Self::Defender } else { Self::Attacker }
    }
}

terms! {
    pub enum Rank {
        Leader => Term::new("leader", "in the lead"),
        Last => Term::new("last", "in last place"),
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Season {
    /// The first of a campaign is 1.
    Number(u32),
    Name(String),
}

/// What an effect is multiplied by.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Per {
    Supporter,
    /// Fortification dots where the battle is fought. The rule set counts them.
    Dot,
    /// Points of score behind the opponent.
    Behind,
    /// The faction's tiles that border this one.
    BorderingTile,
    /// Tiles fewer than the largest opponent has.
    TileFewer,
    /// The faction's tries so far in this turn.
    EarlierTry,
    /// Sections with one of these tags.
    Owns(Vec<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Points {
    Flat(i64),
    /// In thousandths of the base points.
    #[serde(with = "percentage")]
    Share(i64),
}

impl Points {
    pub(super) fn times(self, times: i64) -> Self {
        match self {
            Self::Flat(points) => Self::Flat(points.saturating_mul(times)),
            Self::Share(share) => Self::Share(share.saturating_mul(times)),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Flat(points) => write!(f, "{points:+}"),
            Self::Share(share) => write!(f, "{:+}%", share as f64 / 10.0),
        }
    }
}

/// Thousandths, written as "12.5%".
pub(super) mod percentage {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub const FORM: &str = "a percentage up to 1000 with at most one decimal place, as in \"12.5%\"";

    pub fn parse(text: &str) -> Option<i64> {
        let percent: f64 = text.trim().strip_suffix('%')?.trim().replace(',', ".").parse().ok()?;
        let share = (percent * 10.0).round();
        (percent.abs() <= 1000.0 && (percent * 10.0 - share).abs() < 1e-6).then_some(share as i64)
    }

    pub fn serialize<S: Serializer>(share: &i64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}%", *share as f64 / 10.0))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i64, D::Error> {
        parse(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom(format!("expected {FORM}")))
    }
}
