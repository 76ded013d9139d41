//! Everything that can happen in Vogen, and how it reads.

use super::board::Size;
use crate::{rules::prelude::*, text::count};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    Started { player: FactionId, at: SectionId, rolled: Face, sides: Face },
    Alliance { pair: [FactionId; 2], allied: bool },
    Placed { player: FactionId, at: SectionId, defender: Option<FactionId> },
    Fortified { player: FactionId, at: SectionId, dots: u8 },
    Passed { player: FactionId },
    Sized { battle: u32, sides: [FactionId; 2], rolled: Vec<Face>, size: Size },
    Merged { battle: u32, at: SectionId },
    Split { from: u32, battle: u32, at: SectionId },
    AtRisk { player: FactionId, battle: u32 },
    Won { battle: u32, winner: FactionId, loser: FactionId, by: Option<Manner>, squares: Vec<SectionId> },
    Level { battle: u32 },
    Stale { battle: u32, turns: u32 },
    Scored { player: FactionId, vp: u32, total: u32 },
    Out(FactionId),
}

impl crate::engine::Event for Event {
    fn weight(&self) -> Weight {
        match self {
            Self::Out(_) => Weight::Headline,
            Self::Started { .. }
            | Self::Alliance { .. }
            | Self::Placed { defender: Some(_), .. }
            | Self::Fortified { .. }
            | Self::AtRisk { .. }
            | Self::Stale { .. } => Weight::Notable,
            Self::Passed { .. } | Self::Merged { .. } | Self::Split { .. } => Weight::Detail,
            _ => Weight::Routine,
        }
    }

    fn result(&self) -> Option<(BattleId, Outcome)> {
        match *self {
            Self::Won { battle, winner, by, .. } => {
                Some((BattleId::Numbered(battle), Outcome::Won { winner: Some(winner), by }))
            }
            Self::Level { battle } => Some((BattleId::Numbered(battle), Outcome::Drawn)),
            _ => None,
        }
    }

    fn tell(&self, names: &Names) -> (&'static str, String) {
        let place = |at: &SectionId| names.map.title(*at);

        match self {
            Self::Started { player, at, rolled, sides } => {
                let at = place(at);
                ("V2", say!(names, "{} breaches the walls at {at} (drew {rolled} of {sides}).", player))
            }
            Self::Alliance { pair, allied } => ("V9", Relation::ally_if(*allied).sentence(*pair, names)),
            Self::Placed { player, at, defender: None } => ("V3", say!(names, "{} took ", player) + &place(at) + "."),
            Self::Placed { player, at, defender: Some(defender) } => {
                ("V3", say!(names, "{} attacks {} in ", player, defender) + &place(at) + ".")
            }
            Self::Fortified { player, at, dots } => {
                let dots = count((*dots).into(), "dot");
                ("V4", format!("{} fortified {}, which has {dots}.", player.name(names), place(at)))
            }
            Self::Passed { player } => ("V3", say!(names, "{} passed.", player)),
            Self::Sized { battle, sides: [defender, attacker], rolled, size } => {
                let (size, rolled) = (size.words(), rolled.iter().join("+"));
                ("V5", say!(names, "Battle {battle}, {} against {}: {size} (rolled {rolled}).", attacker, defender))
            }
            Self::Merged { battle, at } => ("V6", say!(names, "Square {} is fought for in battle {battle} too.", at)),
            Self::Split { from, battle, at } => {
                ("V6", say!(names, "Square {} leaves battle {from} and is now battle {battle}.", at))
            }
            Self::AtRisk { player, battle } => ("V6", say!(names, "Losing battle {battle} would put {} out.", player)),
            Self::Won { battle, winner, loser, by, squares } => {
                let by = Manner::words(*by);
                ("V7", say!(names, "{} won battle {battle} against {}{by}, and holds {}.", winner, loser, squares))
            }
            Self::Level { battle } => ("V7", format!("Battle {battle} was level, so its squares stay contested.")),
            Self::Stale { battle, turns } => {
                ("V8", format!("Battle {battle} has been open for {turns} turns; the organizer may award a forfeit."))
            }
            Self::Scored { player, vp, total } => ("V11", say!(names, "{} scores {vp} VP, and has {total}.", player)),
            Self::Out(player) => ("V10", say!(names, "{} has no pin left, and is out.", player)),
        }
    }
}
