//! A battle's sheet, as it was made: it does not follow later changes in the position.

use super::{execute::Support, figures::Figures};
use crate::{
    house::{self, Points},
    rules::prelude::*,
    text::{and_list, count},
};
use serde::{Deserialize, Serialize};
use std::ops::Not;

terms! {
    pub enum Scenario {
        Roll => Term::new("roll", "roll on the rulebook's chart"),
        Pass => Term::new("pass", "Battle for the Pass"),
        Watchtower => Term::new("watchtower", "The Watchtower"),
    }
}

terms! {
    pub enum Obstacle {
        Barricades => Term::new("barricades", "barricades"),
        Hill => Term::new("hill", "a hill"),
        Watchtower => Term::new("watchtower", "a watchtower"),
    }
}

/// "3 barricades and a hill".
pub fn obstacle_words(obstacles: &[Obstacle], own_barricades: Option<u8>) -> String {
    let barricades = own_barricades.unwrap_or(Figures::PUBLISHED.barricades);
    and_list(obstacles.iter().map(|obstacle| match obstacle {
        Obstacle::Barricades => count(barricades.into(), "barricade"),
        other => other.term().help.into(),
    }))
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub turn: u32,
    pub base: u32,
    pub scenario: Scenario,
    /// N16: river and building terrain results become forest.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub forest: bool,
    /// The section's own scenario, which comes before any other.
    pub mission: Option<String>,
    /// The section's own rule.
    pub rule: Option<String>,
    /// In banner order.
    pub sides: [Side; 2],
}

impl Sheet {
    pub fn rivals(&self) -> Vec<Rival> {
        let rival =
            |&Side { banner, points, .. }: &Side| Rival { piece: Some(banner), factions: vec![banner.faction], points };
        self.sides.iter().map(rival).collect()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub banner: PieceId,
    pub points: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bonuses: Vec<Bonus>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Points lost at the Herdstone.
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub raided: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<Obstacle>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_barricades: Option<u8>,
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub rerolls: Face,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub stavern: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub picks_deployment: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub hatred: bool,
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub shares: Shares,
}

/// The percentages that the [`Limits`] are worked out by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shares {
    special: u8,
    rare: u8,
    wider: u8,
}

impl From<Figures> for Shares {
    fn from(figures: Figures) -> Self {
        Self { special: figures.special_limit, rare: figures.rare_limit, wider: figures.wider_limits }
    }
}

impl Default for Shares {
    fn default() -> Self {
        Figures::PUBLISHED.into()
    }
}

/// The most points that may go on Special and on Rare choices.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Limits {
    pub special: u32,
    pub rare: u32,
}

impl Side {
    /// What the organizer has added to the points that the rules gave.
    pub fn overruled_by(&self, base: u32) -> i64 {
        i64::from(self.points) - i64::from(with_bonuses(base, &self.bonuses).saturating_sub(self.raided))
    }

    pub fn limits(&self) -> Limits {
        self.limits_widened_by(0)
    }

    /// The side may use one of these two in place of the usual one.
    pub fn stavern_limits(&self) -> Option<Limits> {
        self.stavern.then(|| self.limits_widened_by(self.shares.wider))
    }

    /// Rounded half up.
    fn limits_widened_by(&self, wider: u8) -> Limits {
        let limit = |percent: u8| {
            let share = (u64::from(percent) * (100 + u64::from(wider))).min(10_000);
            ((u64::from(self.points) * share + 5_000) / 10_000) as u32
        };
        Limits { special: limit(self.shares.special), rare: limit(self.shares.rare) }
    }
}

/// N15.
pub fn with_bonuses(base: u32, bonuses: &[Bonus]) -> u32 {
    house::total(base, bonuses.iter().flat_map(|&Bonus(_, share, flat)| [Points::Share(share), Points::Flat(flat)]))
}

/// With its size: in thousandths of the base points, or else in points.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bonus(pub Cause, i64, #[serde(default, skip_serializing_if = "crate::engine::is_default")] i64);

impl Bonus {
    pub fn new(cause: Cause, points: Points) -> Self {
        match points {
            Points::Share(share) => Self(cause, share, 0),
            Points::Flat(flat) => Self(cause, 0, flat),
        }
    }

    /// A percentage is shown unrounded, since they are added up before the one rounding.
    pub fn words(&self, base: u32) -> String {
        match *self {
            Self(_, 0, flat) => Points::Flat(flat).to_string(),
            Self(_, share, _) => format!("{} ({})", Points::Share(share), share as f64 * f64::from(base) / 1000.0),
        }
    }
}

/// N15: what a bonus is for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Support(PieceId),
    AlliedModels(PieceId),
    Hq,
    /// By its name.
    #[serde(untagged)]
    Rule(String),
}

impl Cause {
    pub fn of_support(supporter: PieceId, support: Support) -> Option<Self> {
        match support {
            Support::Points => Some(Self::Support(supporter)),
            Support::Models => Some(Self::AlliedModels(supporter)),
            Support::Refuse => None,
        }
    }

    pub fn words(&self, names: &Names) -> String {
        match self {
            Self::Support(banner) => say!(names, "Support from {}", banner),
            Self::AlliedModels(banner) => say!(names, "Support in models from {}", banner),
            Self::Hq => "Fortified in its own HQ".into(),
            Self::Rule(name) => name.clone(),
        }
    }
}
