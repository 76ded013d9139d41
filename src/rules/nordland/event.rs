//! Everything that can happen in Nordland, who may know of it, and how much it matters.

use super::{
    betrayals::Treachery, end::Placing, execute::Blocked, orders::Order, sheet::Obstacle, terrain::Check, throw::Throw,
};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

/// The razed section that a banner underground aimed for, and the roll that missed it.
pub type Missed = Option<(SectionId, Throw)>;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    Ordered {
        banner: PieceId,
        order: Order,
        replaces: Option<Order>,
    },
    Allied([FactionId; 2]),
    Parted([FactionId; 2]),
    Betrayed {
        banner: PieceId,
        ally: FactionId,
        by: Treachery,
    },
    KeptFaith {
        banner: PieceId,
        ally: FactionId,
        order: Order,
    },

    Razed {
        banner: PieceId,
        at: SectionId,
        again: bool,
    },
    RazedTooLong {
        banner: PieceId,
        at: SectionId,
        rolled: Throw,
    },
    Bogged {
        banner: PieceId,
        to: SectionId,
        check: Check,
    },
    /// One that is at home in the night wins without `rolled`.
    MetInTheNight {
        winner: PieceId,
        loser: PieceId,
        rolled: Option<[Vec<Face>; 2]>,
    },
    TurnedBack {
        banner: PieceId,
        to: SectionId,
        by: Blocked,
    },
    Moved {
        banner: PieceId,
        from: SectionId,
        to: SectionId,
        raze: Option<Throw>,
        check: Option<Check>,
    },
    WentUnderground {
        banner: PieceId,
        at: SectionId,
        until: u32,
    },
    Surfaced {
        banner: PieceId,
        at: SectionId,
        rolled: Throw,
    },
    Returned {
        banner: PieceId,
        at: SectionId,
        missed: Missed,
    },
    LostUnderground {
        banner: PieceId,
        missed: Missed,
    },
    Took {
        banner: PieceId,
        at: SectionId,
        from: Option<FactionId>,
    },
    Fortified {
        banner: PieceId,
        at: SectionId,
    },
    /// It was attacked, and fortifying takes a quiet turn.
    CaughtDigging {
        banner: PieceId,
        at: SectionId,
    },
    Recovery {
        banner: PieceId,
        at: SectionId,
        rolled: Throw,
        needed: Face,
    },

    Sacrificed {
        banner: PieceId,
        rolled: Face,
        rerolls: Face,
    },
    Raided {
        banner: PieceId,
        rolled: Face,
        raiders: Vec<Face>,
        lost: u32,
    },
    Obstacles {
        banner: PieceId,
        rolled: Vec<Face>,
        obstacles: Vec<Obstacle>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        own_barricades: Option<u8>,
    },
    Battle {
        at: SectionId,
        points: [(PieceId, u32); 2],
        defender: Option<PieceId>,
    },
    Recorded {
        at: SectionId,
        outcome: Outcome<PieceId>,
    },

    Conquered {
        banner: PieceId,
        at: SectionId,
        from: Option<FactionId>,
    },
    Held {
        banner: PieceId,
        at: SectionId,
    },
    Retreated {
        banner: PieceId,
        from: SectionId,
        to: SectionId,
        pushed_by: Option<PieceId>,
    },
    Endured {
        banner: PieceId,
        from: SectionId,
        to: SectionId,
    },
    Scattered {
        banner: PieceId,
        from: SectionId,
        massacred: bool,
    },
    Chased {
        banner: PieceId,
        prey: PieceId,
        to: SectionId,
        rolled: Throw,
        check: Option<Check>,
    },
    Escaped {
        banner: PieceId,
        prey: PieceId,
        to: SectionId,
        rolled: Throw,
        check: Option<Check>,
    },

    HqLost {
        faction: FactionId,
        holder: FactionId,
        turns: u8,
        /// The turns that it takes to fall, where they are not as published.
        own_limit: Option<u8>,
    },
    Eliminated {
        faction: FactionId,
        holder: FactionId,
        own_limit: Option<u8>,
    },
    Dissolved {
        banner: PieceId,
        allowance: usize,
    },
    CalledOff {
        at: SectionId,
        banner: PieceId,
    },
    Raised {
        banner: PieceId,
        allowance: usize,
    },
    Placed {
        banner: PieceId,
        at: SectionId,
        how: Placing,
    },
    Waiting {
        banners: Vec<PieceId>,
        hq_lost: bool,
    },
}

impl crate::engine::Event for Event {
    fn audience(&self) -> Audience {
        if let Self::Ordered { banner, .. } = self { Audience::Only(banner.faction) } else { Audience::Everyone }
    }

    fn weight(&self) -> Weight {
        match self {
            Self::Betrayed { .. }
            | Self::Scattered { massacred: true, .. }
            | Self::HqLost { .. }
            | Self::Eliminated { .. } => Weight::Headline,
            Self::Allied(_)
            | Self::Parted(_)
            | Self::KeptFaith { .. }
            | Self::Razed { .. }
            | Self::RazedTooLong { .. }
            | Self::Bogged { .. }
            | Self::MetInTheNight { .. }
            | Self::WentUnderground { .. }
            | Self::Surfaced { .. }
            | Self::Returned { .. }
            | Self::LostUnderground { .. }
            | Self::CaughtDigging { .. }
            | Self::Recovery { .. }
            | Self::Raided { lost: 1.., .. }
            | Self::Retreated { .. }
            | Self::Endured { .. }
            | Self::Scattered { .. }
            | Self::Chased { .. }
            | Self::Escaped { .. }
            | Self::Dissolved { .. }
            | Self::CalledOff { .. }
            | Self::Raised { .. } => Weight::Notable,
            Self::TurnedBack { .. }
            | Self::Fortified { .. }
            | Self::Sacrificed { .. }
            | Self::Raided { .. }
            | Self::Waiting { .. } => Weight::Detail,
            _ => Weight::Routine,
        }
    }

    fn result(&self) -> Option<(BattleId, Outcome)> {
        let Self::Recorded { at, outcome } = *self else { return None };
        Some((BattleId::At(at), outcome.map(|banner| banner.faction)))
    }

    fn route(&self) -> Option<Route> {
        let (banner, path, failed) = match *self {
            Self::Moved { banner, from, to, .. }
            | Self::Retreated { banner, from, to, .. }
            | Self::Endured { banner, from, to } => (banner, vec![from, to], false),
            Self::Chased { banner, to, .. } => (banner, vec![to], false),
            Self::Bogged { banner, to, .. }
            | Self::TurnedBack { banner, to, .. }
            | Self::Escaped { banner, to, .. } => (banner, vec![to], true),
            _ => return None,
        };
        Some(Route { faction: banner.faction, path, failed })
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        self.sentence(names)
    }
}
