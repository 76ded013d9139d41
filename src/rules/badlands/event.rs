//! What only Badlands has to tell.

use super::plans;
use crate::{
    map::DIRECTIONS,
    rules::{prelude::*, tiles::effects::modifier_words},
    text::{and_list, count},
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    RolledOff(Vec<(FactionId, Vec<Face>)>),
    Founded {
        faction: FactionId,
        capital: SectionId,
        tiles: usize,
    },
    Drifted {
        from: SectionId,
        to: SectionId,
        direction: Face,
        tiles: Face,
        bounced: bool,
    },
    /// Without an army, the plan is the capital's.
    Planned {
        faction: FactionId,
        army: Option<u16>,
        path: Vec<SectionId>,
    },
    TurnedHome {
        army: PieceId,
        path: Vec<SectionId>,
    },
    CapitalMoved {
        faction: FactionId,
        from: SectionId,
        to: SectionId,
        rolled: i32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        modifiers: Vec<(String, i32)>,
    },
    Champion(FactionId),
    Song {
        faction: FactionId,
        song: String,
    },
}

impl crate::engine::Event for Event {
    fn audience(&self) -> Audience {
        if let Self::Planned { faction, .. } = self { Audience::Only(*faction) } else { Audience::Everyone }
    }

    fn weight(&self) -> Weight {
        match self {
            Self::Champion(_) => Weight::Headline,
            Self::Planned { .. } => Weight::Routine,
            Self::RolledOff(_) | Self::TurnedHome { .. } => Weight::Detail,
            Self::Founded { .. } | Self::Drifted { .. } | Self::CapitalMoved { .. } | Self::Song { .. } => {
                Weight::Notable
            }
        }
    }

    fn route(&self) -> Option<Route> {
        match *self {
            Self::CapitalMoved { faction, from, to, .. } if from != to => {
                Some(Route { faction, path: vec![from, to], failed: false })
            }
            _ => None,
        }
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        match self {
            Self::RolledOff(ranking) => {
                let ranking = ranking
                    .iter()
                    .map(|(faction, faces)| format!("{} ({})", faction.name(names), faces.iter().join(" then ")));
                ("B1", format!("The roll-off for capitals ranks {}.", and_list(ranking)))
            }
            Self::Founded { faction, capital, tiles } => {
                let (capital, tiles) = (names.map.title(*capital), count(*tiles, "tile"));
                ("B1", say!(names, "{} founded its capital in {capital}, with a realm of {tiles}.", faction))
            }
            Self::Drifted { from, to, direction, tiles, bounced } => {
                let heading = DIRECTIONS[usize::from(direction.saturating_sub(1)) % DIRECTIONS.len()];
                let (tiles, to) = (count((*tiles).into(), "tile"), names.map.title(*to));
                let bounced = if *bounced { ", turning back at the edge," } else { "" };
                let flight = say!(names, "{tiles} {heading} from {}{bounced} to {to}", from);
                ("B2", format!("The Fastness flew {flight} (rolled {direction} for its heading)."))
            }
            Self::Planned { faction, army, path } => {
                let who = match army {
                    Some(number) => faction.piece(*number).name(names),
                    None => say!(names, "The capital of {}", faction),
                };
                ("B4", format!("{who} plans: {}.", plans::words(path, names)))
            }
            Self::TurnedHome { army, path } => {
                ("T4", say!(names, "{} must make for home: ", army) + &plans::words(path, names) + ".")
            }
            Self::CapitalMoved { faction, from, to, rolled, modifiers } => {
                let went = if from == to { "had to stay in".into() } else { say!(names, "moved from {} to", from) };
                let modifiers = modifier_words(modifiers);
                ("B8", say!(names, "The capital of {} {went} {} (rolled a move of {rolled}{modifiers}).", faction, to))
            }
            Self::Champion(faction) => ("B9", say!(names, "{} won the final battle.", faction)),
            Self::Song { faction, song } => ("B9", say!(names, "{} dances to {song}.", faction)),
        }
    }
}
