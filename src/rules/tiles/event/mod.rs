//! What can happen in both tile campaigns, and how much it matters. `sentences` has how it reads.

mod sentences;

use super::{fortification::Save, house::Changed, results::Report, seasons::Season, tables::Do};
use crate::rules::tiles::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event<Own> {
    Related {
        pair: [FactionId; 2],
        relation: Relation,
    },
    Capital {
        faction: FactionId,
        at: SectionId,
    },
    Appointed {
        army: PieceId,
        hero: String,
    },
    Placed(Vec<(PieceId, SectionId)>),
    /// With the distances rolled for it, if any; a second is a re-roll.
    Marched {
        army: PieceId,
        from: SectionId,
        to: SectionId,
        rolled: Vec<i32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        modifiers: Vec<(String, i32)>,
    },
    KeptDie {
        rolled: [Face; 2],
        kept: Face,
    },
    SeasonEnded(Season),

    Challenged {
        battle: u32,
        at: SectionId,
        sides: Vec<PieceId>,
    },
    NoChallenge {
        faction: FactionId,
        /// It has been challenged itself.
        engaged: bool,
    },
    Passed {
        faction: FactionId,
    },
    Declined {
        faction: FactionId,
        challenger: FactionId,
    },
    /// A sheet was made, with these points for its sides.
    Mustered {
        battle: u32,
        points: Vec<u32>,
    },
    Sized {
        battle: u32,
        points: u32,
    },
    Recorded {
        battle: u32,
        report: Report,
    },
    Routed {
        army: PieceId,
        rolled: Face,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        changed: Option<Changed>,
    },
    DrivenBack {
        army: PieceId,
        from: SectionId,
        to: SectionId,
    },
    Removed {
        army: PieceId,
        /// It was to be driven back, and had nowhere to go.
        cornered: bool,
    },

    /// On a table, for the player, one of its armies or one of its tiles.
    Rolled {
        faction: FactionId,
        army: Option<PieceId>,
        at: Option<SectionId>,
        table: String,
        house: bool,
        rolled: u16,
        text: String,
    },
    RolledAgain {
        faction: FactionId,
        rolled: u16,
    },
    SubRolled {
        die: String,
        rolled: u16,
        text: String,
        /// It follows a roll for a player, and not for an army or a tile.
        #[serde(default, skip_serializing_if = "Not::not")]
        for_player: bool,
    },
    HeldAlready {
        rolled: u16,
    },
    Multiplied {
        amount: i32,
        rolled: u16,
    },
    Gained {
        /// The army or else the faction that `holder` belongs to.
        owner: Option<Id>,
        holder: String,
        what: String,
        lasts: String,
    },
    Lost {
        /// The army or else the faction that `holder` belongs to.
        owner: Option<Id>,
        holder: String,
        what: String,
    },
    NoEffect {
        effect: Do,
        /// It will have one, when the armies are placed.
        #[serde(default, skip_serializing_if = "Not::not")]
        deferred: bool,
    },
    Enrolled {
        army: PieceId,
        unit: String,
    },
    Found {
        faction: FactionId,
        relic: String,
    },
    Died {
        faction: FactionId,
        hero: String,
    },
    Captured {
        faction: FactionId,
        hero: String,
        captor: FactionId,
    },
    Freed {
        faction: FactionId,
        hero: String,
    },
    Abandoned {
        faction: FactionId,
        at: SectionId,
    },
    Demolished {
        faction: FactionId,
        at: SectionId,
        building: Building,
    },

    Clashed {
        army: PieceId,
        foe: PieceId,
        rolled: Face,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        changed: Option<Changed>,
    },
    Bribed {
        faction: FactionId,
        taker: FactionId,
        relics: Vec<String>,
    },
    /// A fortification save was rolled, whether or not it held.
    Saved {
        army: PieceId,
        at: SectionId,
        owner: FactionId,
        /// There is none if a rule skipped the roll.
        rolled: Option<Face>,
        save: Save,
    },
    Annexed {
        faction: FactionId,
        at: SectionId,
        from: Option<FactionId>,
    },
    Built {
        faction: FactionId,
        at: SectionId,
        building: Building,
    },
    Out(FactionId),

    #[serde(untagged)]
    Own(Own),
}

impl<Own> From<Own> for Event<Own> {
    fn from(own: Own) -> Self {
        Self::Own(own)
    }
}

impl<Own: crate::engine::Event> crate::engine::Event for Event<Own> {
    fn audience(&self) -> Audience {
        if let Self::Own(event) = self { event.audience() } else { Audience::Everyone }
    }

    fn weight(&self) -> Weight {
        match self {
            Self::Own(event) => event.weight(),
            Self::Died { .. } | Self::Out(_) => Weight::Headline,
            Self::Saved { rolled, save, .. } if save.holds(*rolled) => Weight::Notable,
            Self::Rolled { army: None, at: None, .. }
            | Self::Related { .. }
            | Self::Capital { .. }
            | Self::SeasonEnded(_)
            | Self::DrivenBack { .. }
            | Self::Removed { .. }
            | Self::Found { .. }
            | Self::Captured { .. }
            | Self::Freed { .. }
            | Self::Demolished { .. }
            | Self::Clashed { .. }
            | Self::Bribed { .. }
            | Self::Built { .. } => Weight::Notable,
            Self::Marched { from, to, rolled, .. } if from != to || !rolled.is_empty() => Weight::Detail,
            Self::Challenged { .. }
            | Self::Declined { .. }
            | Self::Routed { .. }
            | Self::Rolled { .. }
            | Self::RolledAgain { .. }
            | Self::Saved { .. } => Weight::Detail,
            Self::SubRolled { .. }
            | Self::Multiplied { .. }
            | Self::Gained { .. }
            | Self::Lost { .. }
            | Self::NoEffect { .. }
            | Self::Enrolled { .. }
            | Self::Abandoned { .. }
            | Self::Annexed { .. }
            | Self::Appointed { .. }
            | Self::HeldAlready { .. } => Weight::Effect,
            _ => Weight::Routine,
        }
    }

    /// A mine's or an army's roll is cut to the row's name, since its effects say the rest.
    fn as_cause(&self, names: &Names) -> Option<String> {
        let mut brief = matches!(self, Self::Rolled { .. }).then(|| self.clone())?;
        if let Self::Rolled { army, at, text, .. } = &mut brief
            && (army.is_some() || at.is_some())
        {
            text.truncate(text.find(": ").unwrap_or(text.len()));
        }
        Some(brief.tell(names).1)
    }

    fn result(&self) -> Option<(BattleId, Outcome)> {
        match self {
            Self::Own(event) => event.result(),
            Self::Recorded { battle, report } => {
                Some((BattleId::Numbered(*battle), report.outcome().map(|army| army.faction)))
            }
            _ => None,
        }
    }

    fn route(&self) -> Option<Route> {
        match *self {
            Self::Own(ref event) => event.route(),
            Self::Marched { army, from, to, .. } | Self::DrivenBack { army, from, to } if from != to => {
                Some(Route { faction: army.faction, path: vec![from, to], failed: false })
            }
            _ => None,
        }
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        sentences::tell(self, names)
    }
}
