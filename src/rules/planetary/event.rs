//! What only Planetary Empires has to tell.

use super::{
    building_table::PURPOSES,
    fixtures::{Kind, Measure, Score},
};
use crate::{
    rules::{phrases::by_rules, prelude::*},
    text::and_list,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    Drafted {
        faction: FactionId,
        at: SectionId,
    },
    Jumped {
        army: PieceId,
        to: SectionId,
        strike: bool,
    },
    Finished(FactionId),
    Misled {
        winner: FactionId,
        rolled: i32,
        /// The rules that changed the roll.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        by: Vec<String>,
    },
    Lines {
        at: SectionId,
        standing: bool,
    },
    Joined {
        battle: u32,
        army: PieceId,
    },
    Recalled {
        army: PieceId,
        port: SectionId,
    },
    Works {
        faction: FactionId,
        rolled: Vec<Face>,
    },
    Bastion {
        army: PieceId,
        /// There is none if a rule skipped the roll.
        rolled: Option<Face>,
        needed: Face,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        by: Vec<String>,
    },
    Arranged {
        battle: u32,
        kind: Kind,
        sides: [Vec<FactionId>; 2],
    },
    Scored {
        battle: u32,
        winners: Vec<FactionId>,
        score: Option<Score>,
    },
    Skipped,
    Bye(FactionId),
    Measured {
        rolled: Face,
        measure: Measure,
    },
    Decided {
        winner: FactionId,
        loser: FactionId,
    },
    ExtraArmy(PieceId),
    Sways {
        winner: FactionId,
        loser: FactionId,
    },
    Champion(FactionId),
}

impl crate::engine::Event for Event {
    fn weight(&self) -> Weight {
        match self {
            Self::Champion(_) => Weight::Headline,
            Self::Drafted { .. } | Self::Finished(_) | Self::Works { .. } => Weight::Routine,
            Self::Bastion { .. } | Self::Joined { .. } => Weight::Detail,
            _ => Weight::Notable,
        }
    }

    fn result(&self) -> Option<(BattleId, Outcome)> {
        let Self::Scored { battle, winners, score } = self else { return None };
        let outcome = match score {
            Some(Score::Drawn) => Outcome::Drawn,
            Some(Score::Unplayed) => Outcome::Postponed,
            // An older save has no `score`, and does not say why a game has no winner.
            Some(Score::Won(_)) | None => Outcome::Won { winner: Some(*winners.first()?), by: None },
        };
        Some((BattleId::Numbered(*battle), outcome))
    }

    fn route(&self) -> Option<Route> {
        match *self {
            Self::Jumped { army, to, .. } | Self::Recalled { army, port: to } => {
                Some(Route { faction: army.faction, path: vec![to], failed: false })
            }
            _ => None,
        }
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        match self {
            Self::Drafted { faction, at } => ("P1", say!(names, "{} drafted ", faction) + &names.map.title(*at) + "."),
            Self::Jumped { army, to, strike } => {
                let (to, strike) = (names.map.title(*to), if *strike { ": a Planetstrike" } else { "" });
                ("P2", say!(names, "{} jumped to {to}{strike}.", army))
            }
            Self::Finished(faction) => ("P2", say!(names, "{} moves no more this turn.", faction)),
            Self::Misled { winner, rolled, by } => {
                let by = by_rules(by);
                ("P11", say!(names, "{} sends false orders (rolled a move of {rolled}{by}).", winner))
            }
            Self::Lines { at, standing } => {
                let has = if *standing { "now has" } else { "no longer has" };
                ("P2", format!("Tile {} {has} Defence Lines.", names.map.title(*at)))
            }
            Self::Joined { battle, army } => {
                ("P3", say!(names, "{} joins battle {battle}, which is now three-way.", army))
            }
            Self::Recalled { army, port } => {
                ("P3", say!(names, "{} fought no Planetstrike, and returns to {}.", army, port))
            }
            Self::Works { faction, rolled } => {
                let dice = and_list(rolled.iter().zip(PURPOSES).map(|(face, stat)| format!("{face} for {stat}")));
                ("P7", say!(names, "For the worth of its buildings this turn, {} rolled {dice}.", faction))
            }
            Self::Bastion { army, rolled, needed, by } => {
                let makes = if rolled.is_none_or(|rolled| rolled >= *needed) { "makes" } else { "makes no" };
                let roll = rolled.map_or("no roll".into(), |rolled| format!("rolled {rolled}, needed {needed}+"));
                let roll = roll + &by_rules(by);
                ("P7", say!(names, "The Command Bastion {makes} Veterans in {} ({roll}).", army))
            }
            Self::Arranged { battle, kind, sides } => {
                let (rule, kind) = (if let Kind::Rescue(_) = kind { "P10" } else { "P11" }, kind.title());
                (rule, say!(names, "Battle {battle}, {kind}: {} against {}.", sides[0], sides[1]))
            }
            Self::Scored { battle, winners, score } => {
                let result = match score {
                    Some(Score::Drawn) => "was drawn".into(),
                    Some(Score::Unplayed) => "was not played".into(),
                    _ if winners.is_empty() => "has no winner".into(),
                    _ => say!(names, "was won by {}", winners),
                };
                ("P11", format!("Battle {battle} {result}."))
            }
            Self::Skipped => ("P11", "The season's event is skipped.".into()),
            Self::Bye(faction) => ("P11", say!(names, "{} has no opponent in this round.", faction)),
            Self::Measured { rolled, measure } => {
                ("P11", format!("The measure is {} (rolled {rolled}).", measure.term().help))
            }
            Self::Decided { winner, loser } => {
                ("P11", say!(names, "{} won the roll-off against {} and goes through.", winner, loser))
            }
            Self::ExtraArmy(army) => {
                ("P11", say!(names, "{} has an extra army, {}, for the next season.", army.faction, army))
            }
            Self::Sways { winner, loser } => {
                ("P11", say!(names, "{} may mislead an army of {} in each turn of the next season.", winner, loser))
            }
            Self::Champion(faction) => ("P12", say!(names, "{} is the Champion of Winter.", faction)),
        }
    }
}
