//! Everything that can happen in Greyhawk.

use super::{casualties::Group, plan::March, results::Report, roster::Unit, state::Stance};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// The Capital is first.
    Founded {
        nation: FactionId,
        lands: Vec<(SectionId, u32)>,
        rolled: Vec<Face>,
    },
    NoRoom(FactionId),
    /// Its orders for the movement phase so far, as they are typed.
    Ordered {
        nation: FactionId,
        order: String,
    },
    /// An order for its income, as it is typed.
    Allotted {
        nation: FactionId,
        order: String,
    },
    Paid {
        nation: FactionId,
        income: u64,
        raised: u64,
        banks: u64,
    },
    Moved {
        nation: FactionId,
        march: March,
    },
    /// The part of an ordered march that was not made.
    StayedBehind {
        nation: FactionId,
        march: March,
    },
    /// With its dice, if it had to roll off against other invaders.
    Invaded {
        battle: u32,
        invader: FactionId,
        march: March,
        defender: Option<FactionId>,
        rolled: Vec<Face>,
        /// The two were Friendly until now.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        betrays: bool,
    },
    Withdrew {
        invader: FactionId,
        at: SectionId,
    },
    CalledUp {
        nation: FactionId,
        at: SectionId,
        points: u32,
    },
    OverCap {
        nation: FactionId,
        at: SectionId,
        excess: u32,
    },
    Recorded {
        battle: u32,
        report: Report,
    },
    Casualties {
        group: Group,
        rolled: Vec<Face>,
        returned: u32,
        /// The rules that changed the roll.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        by: Vec<String>,
    },
    Conquered {
        invader: FactionId,
        at: SectionId,
        from: Option<FactionId>,
        bank: u32,
    },
    Retreated {
        nation: FactionId,
        troops: u32,
        from: SectionId,
        to: Option<SectionId>,
    },
    Drew {
        nation: FactionId,
        card: String,
    },
    Discarded {
        nation: FactionId,
        card: String,
    },
    Traded([FactionId; 2]),
    Played {
        nation: FactionId,
        battle: u32,
        card: String,
    },
    Related {
        pair: [FactionId; 2],
        relation: Stance,
    },
    Gave {
        pair: [FactionId; 2],
        points: u32,
    },
    Rostered {
        nation: FactionId,
        name: String,
        unit: Option<Unit>,
    },
    Fell {
        nation: FactionId,
        heir: Option<FactionId>,
        territories: usize,
        banks: u64,
    },
}

impl crate::engine::Event for Event {
    fn audience(&self) -> Audience {
        match self {
            Self::Allotted { nation, .. }
            | Self::Ordered { nation, .. }
            | Self::Drew { nation, .. }
            | Self::Discarded { nation, .. } => Audience::Only(*nation),
            _ => Audience::Everyone,
        }
    }

    fn weight(&self) -> Weight {
        match self {
            Self::Fell { .. } | Self::NoRoom(_) => Weight::Headline,
            Self::Founded { .. }
            | Self::Invaded { defender: Some(_), .. }
            | Self::StayedBehind { .. }
            | Self::Withdrew { .. }
            | Self::Retreated { to: None, .. }
            | Self::Drew { .. }
            | Self::Discarded { .. }
            | Self::Played { .. }
            | Self::Related { .. }
            | Self::Gave { .. } => Weight::Notable,
            Self::Invaded { .. }
            | Self::CalledUp { .. }
            | Self::OverCap { .. }
            | Self::Casualties { .. }
            | Self::Conquered { bank: 1.., .. }
            | Self::Retreated { .. }
            | Self::Traded(_) => Weight::Detail,
            _ => Weight::Routine,
        }
    }

    fn result(&self) -> Option<(BattleId, Outcome)> {
        let Self::Recorded { battle, report } = self else { return None };
        Some((BattleId::Numbered(*battle), report.outcome()))
    }

    fn route(&self) -> Option<Route> {
        let (faction, from, to) = match *self {
            Self::Moved { nation, march: March { from, to, .. } }
            | Self::Invaded { invader: nation, march: March { from, to, .. }, .. }
            | Self::Retreated { nation, from, to: Some(to), .. } => (nation, from, to),
            _ => return None,
        };
        Some(Route { faction, path: vec![from, to], failed: false })
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        (self.rule(), self.sentence(names))
    }
}
