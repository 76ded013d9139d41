//! What a random event did, in words.

use super::Weight;
use crate::{
    form::Terms,
    house::tables::{Do, Until},
    map::SectionId,
    names::{FactionId, Named, Names, say},
    text::closed,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RandomEvent {
    Rolled { faction: FactionId, table: String, rolled: u16, text: String },
    SubRolled { rolled: u16, text: String },
    Gained { faction: FactionId, what: String, until: Until },
    Passed { at: SectionId, from: Option<FactionId>, to: Option<FactionId> },
    Moved { faction: FactionId, from: SectionId, to: SectionId },
    Built { faction: FactionId, at: SectionId, building: String },
    Demolished { faction: FactionId, at: SectionId, building: String },
    NoEffect { effect: Do },
}

impl RandomEvent {
    pub fn weight(&self) -> Weight {
        match self {
            Self::Rolled { .. } | Self::Moved { .. } => Weight::Notable,
            _ => Weight::Effect,
        }
    }

    pub fn as_cause(&self, names: &Names) -> Option<String> {
        matches!(self, Self::Rolled { .. }).then(|| self.sentence(names))
    }

    pub fn sentence(&self, names: &Names) -> String {
        match self {
            Self::Rolled { faction, table, rolled, text } => {
                say!(names, "{} rolled {rolled} on {table}. ", faction) + &closed(text)
            }
            Self::SubRolled { rolled, text } => format!("Then {rolled}: {}", closed(text)),
            Self::Gained { faction, what, until } => {
                format!("For {}, {}: {}", faction.name(names), until.term().help, closed(what))
            }
            Self::Passed { at, from, to } => {
                let place = names.map.title(*at);
                match (from, to) {
                    (Some(from), Some(to)) => say!(names, "{} took {place} from {}.", to, from),
                    (None, Some(to)) => say!(names, "{} took {place}.", to),
                    (_, None) => format!("{place} is neutral again."),
                }
            }
            Self::Moved { faction, from, to } => {
                format!(
                    "{} was moved from {} to {}.",
                    faction.name(names),
                    names.map.title(*from),
                    names.map.title(*to)
                )
            }
            Self::Built { faction, at, building } => {
                format!("{} built the {building} of {}.", faction.name(names), names.map.title(*at))
            }
            Self::Demolished { faction, at, building } => {
                format!("{} lost the {building} of {}.", faction.name(names), names.map.title(*at))
            }
            Self::NoEffect { effect } => format!("There is nothing that this can apply to ({}).", effect.id()),
        }
    }
}
