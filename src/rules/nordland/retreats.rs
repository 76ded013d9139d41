//! N18 and N19: retreats, the friends that they push back, and scattering.

use super::{
    Event, Nordland, Step, World,
    house::Ability,
    precedence::{Precedence, Reach},
    state::{Occupancy, Place},
    view,
    vocabulary::Query,
};
use crate::{rules::prelude::*, text::count};

#[derive(Clone, Copy)]
struct Loser {
    banner: PieceId,
    field: SectionId,
    massacred: bool,
}

/// The map with every loser lifted off it.
struct Ground<'a> {
    state: &'a mut Nordland,
    world: World<'a>,
    standing: Occupancy,
}

pub fn retreat(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let losers = state.battles.iter().flat_map(|(&field, battle)| {
        let massacred = matches!(battle.outcome, Some(Outcome::Won { by: Some(Manner::Massacre), .. }));
        battle.losers(state.options.draw).map(move |banner| Loser { banner, field, massacred })
    });
    let losers: Vec<Loser> = losers.collect();
    if losers.is_empty() {
        return Ok(Flow::Done);
    }
    let mut ground = Ground { standing: state.occupancy(step.world.map), state, world: step.world };
    losers.iter().for_each(|loser| ground.standing.remove(loser.banner, loser.field));
    let mut precedence = Precedence::new(step.world.map);
    let last = losers.len() - 1;
    step.each(losers.into_iter().enumerate(), |step, (place, loser)| {
        if place == last && precedence.is_settled() {
            return ground.fall_back(step, loser);
        }
        let reach = ground.reach(loser, &precedence);
        precedence.take(reach, || ground.fall_back(step, loser))
    })?;
    Ok(Flow::Done)
}

impl Ground<'_> {
    fn fall_back(&mut self, step: &mut Step, loser: Loser) -> Result<(), Wait> {
        let Loser { banner, field, massacred } = loser;
        let open = if massacred { Vec::new() } else { self.open_sections(banner, field, &[field]) };
        if !open.is_empty() {
            return self.push_back(step, loser, open);
        }
        let free = self.world.map.neighbours(field).filter(|&next| self.standing[next].is_empty());
        let (friendly, other): (Vec<_>, Vec<_>) = free.partition(|&next| self.state.friend_owns(banner.faction, next));
        let options: Vec<(SectionId, usize)> =
            if friendly.is_empty() { other } else { friendly }.into_iter().map(|to| (to, 0)).collect();
        if self.state.has(self.world, banner, Ability::Endurance) && !options.is_empty() {
            let to = self.ask(step, Label::new(Query::Retreat, banner), "N19", (banner, field), &options)?;
            self.arrive(banner, to);
            step.emit(Event::Endured { banner, from: field, to });
        } else {
            self.state.banner_mut(banner).go(Place::Scattered);
            step.emit(Event::Scattered { banner, from: field, massacred });
        }
        Ok(())
    }

    /// The loser retreats, then each friend that it displaces, until one reaches an empty section.
    fn push_back(&mut self, step: &mut Step, loser: Loser, mut open: Vec<(SectionId, usize)>) -> Result<(), Wait> {
        let (mut banner, mut from, mut pushed_by) = (loser.banner, loser.field, None);
        let mut entered = vec![from];
        loop {
            let label = match pushed_by {
                None => Label::new(Query::Retreat, banner),
                Some(_) => Label::new(Query::Displace, banner).and(loser.banner),
            };
            let to = self.ask(step, label, "N18", (banner, from), &open)?;
            let displaced = self.standing[to].first().copied();
            self.arrive(banner, to);
            step.emit(Event::Retreated { banner, from, to, pushed_by });
            let Some(displaced) = displaced else { return Ok(()) };
            self.standing.remove(displaced, to);
            entered.push(to);
            (banner, from, pushed_by) = (displaced, to, Some(banner));
            open = self.open_sections(banner, from, &entered);
        }
    }

    fn arrive(&mut self, banner: PieceId, to: SectionId) {
        self.state.banner_mut(banner).go(Place::Field(to));
        self.standing.add(banner, to);
    }

    fn ask(
        &self,
        step: &mut Step,
        label: Label,
        rule: &'static str,
        (banner, from): (PieceId, SectionId),
        options: &[(SectionId, usize)],
    ) -> Result<SectionId, Wait> {
        let text = &|| say!(self.world.names, "Where does {} retreat to from {}?", banner, from);
        let default = options.iter().min_by_key(|(_, displaced)| displaced).map(|(to, _)| *to);
        let hint = |&to: &SectionId| {
            let here = view::section_hint(self.state, self.world, to, &self.standing[to]);
            match options.iter().find(|(option, displaced)| *option == to && *displaced > 0) {
                Some((_, displaced)) => format!("displaces {}; {here}", count(*displaced, "banner")),
                None => here,
            }
        };
        let choice =
            || Choice::new("where to retreat to", options.iter().map(|(to, _)| *to)).default(default).hint(&hint);
        step.choose(Ask { label, rule, text }, choice)
    }

    fn refuges(&self, banner: PieceId, from: SectionId) -> impl Iterator<Item = SectionId> {
        self.world.map.neighbours(from).filter(move |&next| self.is_refuge(banner, next))
    }

    /// Whether a friend owns it, and at most one banner stands in it, a friendly one.
    fn is_refuge(&self, banner: PieceId, at: SectionId) -> bool {
        self.state.friend_owns(banner.faction, at)
            && match self.standing[at] {
                [] => true,
                [other] => self.state.friendly(banner.faction, other.faction),
                _ => false,
            }
    }

    /// Where `banner` may go, in map order, each with the fewest banners that going there displaces.
    fn open_sections(&self, banner: PieceId, from: SectionId, entered: &[SectionId]) -> Vec<(SectionId, usize)> {
        let refuges = self.refuges(banner, from).filter(|to| !entered.contains(to));
        refuges.filter_map(|to| Some((to, self.fewest_displaced(to, entered)?))).collect()
    }

    /// The shortest chain from `start` to an empty section. Being shortest, it enters none twice.
    fn fewest_displaced(&self, start: SectionId, entered: &[SectionId]) -> Option<usize> {
        if self.standing[start].is_empty() {
            return Some(0);
        }
        let (mut reached, mut searched) = (vec![(start, 1)], 0);
        while let Some(&(section, displaced)) = reached.get(searched) {
            for next in self.refuges(self.standing[section][0], section).filter(|next| !entered.contains(next)) {
                if self.standing[next].is_empty() {
                    return Some(displaced);
                } else if reached.iter().all(|&(known, _)| known != next) {
                    reached.push((next, displaced + 1));
                }
            }
            searched += 1;
        }
        None
    }

    /// All that a loser's retreat could touch, whoever ends up in the sections that are still unsettled.
    fn reach(&self, loser: Loser, precedence: &Precedence) -> Reach {
        let (mut reach, mut reached) = (Reach::default(), PerSection::<bool>::new(self.world.map));
        let mut pending = if loser.massacred { Vec::new() } else { vec![(loser.field, Some(loser.banner))] };
        while let Some((from, mover)) = pending.pop() {
            let owned = |&next: &SectionId| mover.is_none_or(|mover| self.state.friend_owns(mover.faction, next));
            for next in self.world.map.neighbours(from).filter(owned).filter(|&next| next != loser.field) {
                let unsettled = precedence.is_unsettled(next);
                if !unsettled && mover.is_some_and(|mover| !self.is_refuge(mover, next)) {
                    reach.reads.push(next);
                } else if !std::mem::replace(&mut reached[next], true) {
                    reach.changes.push(next);
                    if unsettled || !self.standing[next].is_empty() {
                        pending.push((next, self.standing[next].first().copied().filter(|_| !unsettled)));
                    }
                }
            }
        }
        let in_doubt = || reach.changes.iter().any(|&section| precedence.is_unsettled(section));
        let is_trapped = || loser.massacred || self.open_sections(loser.banner, loser.field, &[loser.field]).is_empty();
        if self.state.has(self.world, loser.banner, Ability::Endurance) && (in_doubt() || is_trapped()) {
            let may_be_free = |&next: &SectionId| self.standing[next].is_empty() || precedence.is_unsettled(next);
            reach.changes.extend(self.world.map.neighbours(loser.field).filter(may_be_free));
        }
        reach
    }
}
