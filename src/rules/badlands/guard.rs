//! T4 for plotted marches: one army stays inside the empire or, if losses have left none there, makes for it.

use super::{Badlands, Event, Game};
use crate::rules::tiles::prelude::*;

/// One player's home guard.
pub struct Guard<'a> {
    game: &'a Game,
    world: World<'a, Badlands>,
    faction: FactionId,
    steps_home: PerSection<Option<u32>>,
    any_at_home: bool,
}

impl<'a> Guard<'a> {
    pub fn of(game: &'a Game, world: World<'a, Badlands>, faction: FactionId) -> Self {
        let (steps_home, any_at_home) =
            (game.empires.steps_home(world.map, faction), game.empires.has_army_at_home(faction));
        Self { game, world, faction, steps_home, any_at_home }
    }

    /// What the guard must do about the empire.
    pub fn duty(&self) -> &'static str {
        if self.any_at_home { "stay in" } else { "make for" }
    }

    /// Whether an army that goes from `start` to `end` has done that duty.
    pub fn may_end(&self, start: SectionId, end: SectionId) -> bool {
        self.steps_home[end] == Some(0) || !self.any_at_home && self.steps_home[end] < self.steps_home[start]
    }

    /// Whether an army with its present plan is the guard, on every roll.
    fn is_kept_by(&self, army: PieceId, start: SectionId) -> bool {
        // An army that a low roll could hold back is no stand-in for one that is at home.
        let may_be_stuck = self.any_at_home && self.game.movement(self.world, Subject::Piece(army)).bonus() < 0;
        match self.game.own.plans.get(&army).map(Vec::as_slice) {
            _ if may_be_stuck && !self.may_end(start, start) => false,
            Some(path @ [_, ..]) => path.iter().all(|&end| self.may_end(start, end)),
            _ => self.may_end(start, start),
        }
    }

    /// Whether it falls to this army: no other does it, nor still could, and this one can.
    pub fn falls_to(&self, army: PieceId, start: SectionId) -> bool {
        let could =
            |at: SectionId| self.may_end(at, at) || self.world.map.neighbours(at).any(|next| self.may_end(at, next));
        let still_could = |other, at| !self.any_at_home && !self.game.own.plans.contains_key(&other) && could(at);
        let mut others = self.game.empires.fielded_of(self.faction).filter(|(other, _)| *other != army);
        could(start) && !others.any(|(other, at)| self.is_kept_by(other, at) || still_could(other, at))
    }

    /// The armies of which one must be sent home, nearest first. There are none if a plan keeps the guard.
    pub fn to_recall(&self) -> Vec<PieceId> {
        let armies = || self.game.empires.fielded_of(self.faction).filter(|(_, at)| self.steps_home[*at].is_some());
        if armies().any(|(army, at)| self.is_kept_by(army, at)) {
            return Vec::new();
        }
        let able = armies().filter(|(_, at)| !self.any_at_home || self.steps_home[*at] == Some(0));
        able.ordered_by_key(|(_, at)| self.steps_home[*at]).map(|(army, _)| army).collect()
    }

    fn way_home(&self, army: PieceId) -> Vec<SectionId> {
        let nearer =
            |&at: &SectionId| self.world.map.neighbours(at).find(|&next| self.steps_home[next] < self.steps_home[at]);
        std::iter::successors(self.game.empires.at(army), nearer)
            .skip(1)
            .take(self.game.own.options.longest_plan.into())
            .collect()
    }
}

/// Where no plan keeps the guard, one army is sent by the shortest way.
pub fn turn_for_home(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let world = step.world;
    let turned = step.each(game.empires.living(), |step, faction| {
        let guard = Guard::of(game, world, faction);
        let text = &|| say!(world.names, "Which army of {} makes for home?", faction);
        let ask = Ask { label: Label::new(Query::Homeward, faction), rule: "T4", text };
        Ok(game.pick(step, ask, "the army", &guard.to_recall())?.map(|army| (army, guard.way_home(army))))
    })?;
    for (army, path) in turned.into_iter().flatten() {
        game.own.plans.insert(army, path.clone());
        step.emit(Event::TurnedHome { army, path }.into());
    }
    Ok(Flow::Done)
}
