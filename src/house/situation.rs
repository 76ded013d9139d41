//! What a rule's conditions are judged on.

use super::{
    Role, Season,
    rule::{Conditions, Rank},
};
use crate::{
    map::{Map, SectionId},
    names::FactionId,
};
use itertools::Either;

/// What is looked up only when a rule asks for it.
pub trait Land {
    fn owner(&self, at: SectionId) -> Option<FactionId>;
    fn is_razed(&self, at: SectionId) -> bool;
    fn is_marked(&self, at: SectionId, mark: &str) -> bool;
    fn map(&self) -> &Map;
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
    pub bordering_tiles: usize,
    pub tiles_fewer: usize,
    pub fortified: bool,
    pub won_last_turn: bool,
    pub has_beaten_foe: bool,
    pub earlier_tries: u32,
}

/// The sections that have one of some tags.
#[derive(Debug, Default)]
pub(super) struct Tagged {
    /// In map order, each with whether it still has when razed.
    pub sections: Vec<(SectionId, bool)>,
    /// Those of the tags that any section may get in play.
    pub marks: Vec<String>,
}

impl Tagged {
    fn has(&self, at: SectionId, land: &impl Land) -> bool {
        let found = self.sections.binary_search_by_key(&at, |&(at, _)| at);
        found.is_ok_and(|index| self.sections[index].1 || !land.is_razed(at))
            || self.marks.iter().any(|mark| land.is_marked(at, mark))
    }

    pub fn owned(&self, faction: FactionId, land: &impl Land) -> impl Iterator<Item = SectionId> {
        let possible = match self.marks.is_empty() {
            true => Either::Left(self.sections.iter().map(|&(at, _)| at)),
            false => Either::Right(land.map().ids()),
        };
        possible.filter(move |&at| land.owner(at) == Some(faction) && self.has(at, land))
    }

    fn is_near(&self, at: SectionId, faction: FactionId, land: &impl Land) -> bool {
        land.map().neighbours(at).chain([at]).any(|site| land.owner(site) == Some(faction) && self.has(site, land))
    }
}

/// The tags of a rule's `when` or `unless`, resolved.
#[derive(Debug)]
pub(super) struct Sections {
    pub within: Tagged,
    pub owns: Tagged,
    pub near: Tagged,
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
            && wanted.bordering.is_none_or(|borders| borders == (self.bordering_tiles > 0))
            && wanted.beaten.is_none_or(|beaten| beaten == self.has_beaten_foe)
            && (wanted.near.is_empty() || self.at.is_some_and(|at| sections.near.is_near(at, self.faction, &self.land)))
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
