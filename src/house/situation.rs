//! What a rule's conditions are judged on.

use super::{
    Role, Season,
    rule::{Conditions, Rank},
};
use crate::{map::SectionId, names::FactionId};

/// What is looked up only when a rule asks for it.
pub trait Land {
    fn owner(&self, at: SectionId) -> Option<FactionId>;
    fn is_razed(&self, at: SectionId) -> bool;
    /// By faction index; `None` for one that is out.
    fn scores(&self) -> &[Option<i64>];
}

/// A piece in a battle or on a move, or a whole faction.
pub struct Situation<'a, L> {
    pub land: L,
    pub turn: u32,
    /// Its number and its name.
    pub season: Option<(u32, &'static str)>,
    pub faction: FactionId,
    pub team: &'a str,
    pub army: Option<&'a str>,
    /// Where the battle is fought, or the move ends.
    pub at: Option<SectionId>,
    pub crosses_river: bool,
    pub role: Option<Role>,
    pub foe: Option<FactionId>,
    pub supporters: usize,
    pub fortified: bool,
    pub won_last_turn: bool,
}

/// The sections that have one of some tags, in map order, each with whether it still has when razed.
#[derive(Debug, Default)]
pub(super) struct Tagged(pub Vec<(SectionId, bool)>);

impl Tagged {
    fn has(&self, at: SectionId, land: &impl Land) -> bool {
        let found = self.0.binary_search_by_key(&at, |&(at, _)| at);
        found.is_ok_and(|index| self.0[index].1 || !land.is_razed(at))
    }

    pub fn owned(&self, faction: FactionId, land: &impl Land) -> impl Iterator<Item = SectionId> {
        let is_owned =
            move |&&(at, lasts): &&(_, bool)| land.owner(at) == Some(faction) && (lasts || !land.is_razed(at));
        self.0.iter().filter(is_owned).map(|&(at, _)| at)
    }
}

/// The tags of a rule's `when` or `unless`, resolved.
#[derive(Debug)]
pub(super) struct Sections {
    pub within: Tagged,
    pub owns: Tagged,
}

impl<L: Land> Situation<'_, L> {
    /// All conditions but the army, which is matched once for a campaign.
    pub(super) fn meets(&self, wanted: &Conditions, sections: &Sections) -> bool {
        (wanted.crossing.is_none() || self.crosses_river)
            && (wanted.faction.is_empty() || wanted.faction.contains(&self.faction))
            && (wanted.team.is_empty() || wanted.team.iter().any(|team| team == self.team))
            && wanted.role.is_none_or(|role| self.role == Some(role))
            && wanted.fortified.is_none_or(|fortified| fortified == self.fortified)
            && wanted.won_last_turn.is_none_or(|won| won == self.won_last_turn)
            && wanted.turns.is_none_or(|[first, last]| (first..=last).contains(&self.turn))
            && (wanted.season.is_empty() || wanted.season.iter().any(|season| self.is_in(season)))
            && (wanted.within.is_empty() || self.at.is_some_and(|at| sections.within.has(at, &self.land)))
            && (wanted.owns.is_empty() || sections.owns.owned(self.faction, &self.land).next().is_some())
            && wanted.rank.is_none_or(|rank| self.has_rank(rank))
    }

    fn is_in(&self, season: &Season) -> bool {
        self.season.is_some_and(|(number, name)| match season {
            Season::Number(wanted) => *wanted == number,
            Season::Name(wanted) => wanted == name,
        })
    }

    fn has_rank(&self, rank: Rank) -> bool {
        let scores = self.land.scores().iter().flatten().copied();
        self.score(self.faction) == if rank == Rank::Leader { scores.max() } else { scores.min() }
    }

    fn score(&self, faction: FactionId) -> Option<i64> {
        *self.land.scores().get(faction.index())?
    }

    /// Points of score behind the opponent.
    pub(super) fn behind(&self) -> i64 {
        let scores = self.foe.and_then(|foe| self.score(foe)).zip(self.score(self.faction));
        scores.map_or(0, |(theirs, ours)| (theirs - ours).max(0))
    }
}
