//! A battle between armies, from its challenge to the end of the turn.

use super::{
    results::Report,
    sheet::{Sheet, Side},
};
use crate::rules::tiles::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub at: SectionId,
    /// The challenger first. One alone fights the tile's garrison.
    pub sides: Vec<PieceId>,
    /// The points that the players have agreed.
    pub size: u32,
    /// Made as the battles phase begins.
    pub sheet: Option<Sheet>,
    pub report: Option<Report>,
    /// The winner's roll for spoils, which the losers' rows may ask about.
    pub spoils: Option<u16>,
}

impl Battle {
    pub fn has(&self, faction: FactionId) -> bool {
        self.sides.iter().any(|side| side.faction == faction)
    }

    pub fn is_between(&self, [first, second]: [FactionId; 2]) -> bool {
        self.has(first) && self.has(second)
    }

    pub fn foes_of(&self, army: PieceId) -> impl Iterator<Item = PieceId> + Clone {
        self.sides.iter().copied().filter(move |&side| side != army)
    }

    pub fn is_against_garrison(&self) -> bool {
        self.sides.len() == 1
    }

    /// A garrison's among them.
    pub fn side_names(&self, names: &Names) -> Vec<String> {
        self.sides.iter().map(|army| army.name(names)).pad_using(2, |_| "garrison".into()).collect()
    }

    /// Its sheet's columns, in the order of `sides`. There are none until the sheet is made.
    pub fn columns(&self) -> &[Side] {
        self.sheet.as_ref().map_or(&[], |sheet| &sheet.sides)
    }

    /// The effects that playing it uses up.
    pub fn uses(&self) -> impl Iterator<Item = u32> {
        self.columns().iter().flat_map(|side| side.uses.iter().copied())
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.report.as_ref().map(|report| report.verdict)
    }

    /// A forfeit counts.
    pub fn was_played(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict != Verdict::Postpone)
    }

    pub fn winner(&self) -> Option<PieceId> {
        self.report.as_ref()?.winner
    }

    pub fn is_lost_by(&self, army: PieceId) -> bool {
        let decided = matches!(self.verdict(), Some(Verdict::Winner | Verdict::Garrison));
        decided && self.sides.contains(&army) && self.winner() != Some(army)
    }

    pub fn status(&self, names: &Names) -> String {
        self.report.as_ref().map_or_else(|| "to play".into(), |report| report.words(names))
    }
}

impl Empires {
    /// The numbers of those that have no result.
    pub fn open_battles(&self) -> impl Iterator<Item = u32> {
        self.battles.iter().filter(|(_, battle)| battle.report.is_none()).map(|(&number, _)| number)
    }

    /// Whether two players meet in one of this turn's battles.
    pub fn have_battle(&self, pair: [FactionId; 2]) -> bool {
        self.battles.values().any(|battle| battle.is_between(pair))
    }

    pub fn next_battle(&mut self) -> u32 {
        self.last_battle = self.last_battle.saturating_add(1);
        self.last_battle
    }
}
