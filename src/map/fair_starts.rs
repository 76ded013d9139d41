//! The search for starts that divide a map evenly.

use super::{Fairness, SectionId, Survey, fairness::ELBOW_ROOM};
use crate::{
    dice::Random,
    sorting::{OrderBy, Ordered},
};
use itertools::Itertools;
use std::collections::BTreeSet;

/// A search tries this many moves, or on a large map as many as visit `EFFORT` sections.
const MOVES: usize = 400;
const EFFORT: usize = 1_000_000;
/// Up to this many sections there is time for more searches than were asked for.
const SMALL: usize = 300;
const SEARCHES_ON_A_SMALL_MAP: usize = 4;

impl Survey<'_> {
    /// Up to `most` different sets of legal starts, best first. None if the map has too few.
    pub fn fair_starts(&self, factions: usize, most: usize) -> Vec<Fairness> {
        let Some(allowed) = self.allowed(factions) else { return Vec::new() };
        let searches = if self.map.ids().len() <= SMALL { most + SEARCHES_ON_A_SMALL_MAP - 1 } else { most };
        let found = (0..searches as u64).map(|seed| self.search(&allowed, factions, &mut Random::new(seed)));
        let ranked =
            self.listed(factions).into_iter().chain(found).ordered_by(|a, b| self.cost(a).total_cmp(&self.cost(b)));
        ranked.unique_by(|set| set.sections().into_iter().collect::<BTreeSet<_>>()).take(most).collect()
    }

    /// The starts that the map itself lists, if they are legal.
    pub fn listed(&self, factions: usize) -> Option<Fairness> {
        let listed = self.map.starts.get(&factions)?;
        (listed.iter().all_unique() && listed.iter().all(|&at| self.sites[at].bar.is_none()))
            .then(|| self.fairness(listed))
    }

    /// The legal starts of the mainland, or of the whole map if those are too few. In map order.
    fn allowed(&self, factions: usize) -> Option<Vec<SectionId>> {
        let mainland = self.map.lands().into_iter().next()?;
        let ashore = mainland.into_iter().filter(|&at| self.sites[at].bar.is_none()).collect_vec();
        [ashore, self.legal_starts().collect()].into_iter().find(|allowed| allowed.len() >= factions)
    }

    /// Moves one start at a time. Early on a move may make things a little worse, to get out of a rut.
    fn search(&self, allowed: &[SectionId], factions: usize, random: &mut Random) -> Fairness {
        let mut sections = self.spread_out(allowed, factions, random);
        let mut best = self.fairness(&sections);
        let (mut cost, mut least) = (self.cost(&best), self.cost(&best));
        let moves = MOVES.min(EFFORT / self.map.ids().len());
        for left in (0..moves).rev() {
            let (index, heat) = (random.below(factions), left as f64 / moves as f64);
            let stride = 2 + (self.span(factions) * self.span(factions) * heat * heat / 4.0) as usize;
            let Some(to) = self.wander(sections[index], stride, allowed, random).filter(|to| !sections.contains(to))
            else {
                continue;
            };
            let from = std::mem::replace(&mut sections[index], to);
            let tried = self.fairness(&sections);
            match self.cost(&tried) {
                worse if worse > cost + 0.1 * heat => sections[index] = from,
                better if better < least => (cost, least, best) = (better, better, tried),
                passable => cost = passable,
            }
        }
        best.starts.order_by_key(|start| start.at);
        best
    }

    /// One start at random, then each as far from the others as can be.
    fn spread_out(&self, allowed: &[SectionId], factions: usize, random: &mut Random) -> Vec<SectionId> {
        let mut sections = Vec::from_iter(random.pick(allowed));
        for _ in 1..factions {
            let steps = self.map.distances(sections.iter().copied());
            sections.extend(allowed.iter().max_by_key(|&&at| steps[at].unwrap_or(u32::MAX)));
        }
        sections
    }

    /// The first allowed section after a random walk of up to `stride` steps.
    fn wander(&self, from: SectionId, stride: usize, allowed: &[SectionId], random: &mut Random) -> Option<SectionId> {
        const PATIENCE: usize = 20;
        let steps = 1 + random.below(stride);
        let walk = std::iter::successors(Some(from), |&at| Some(random.pick(&self.map[at].borders)?.to));
        walk.skip(steps).take(PATIENCE).find(|&at| at != from && allowed.binary_search(&at).is_ok())
    }

    /// About how many steps lie between starts that are evenly spread.
    fn span(&self, factions: usize) -> f64 {
        (self.map.ids().len() as f64 / factions as f64).sqrt()
    }

    /// Equal shares matter most, then room to grow, then equal ways to rivals and prizes.
    fn cost(&self, set: &Fairness) -> f64 {
        let (span, starts) = (self.span(set.starts.len()), || set.starts.iter());
        let range = |steps: Vec<u32>| steps.iter().max().zip(steps.iter().min()).map_or(0.0, |(a, b)| f64::from(a - b));
        let closest = set.closest().unwrap_or(ELBOW_ROOM);
        let drawbacks = starts().filter(|start| self.sites[start.at].drawback.is_some()).count();
        set.imbalance()
            + 0.4 * f64::from(ELBOW_ROOM.saturating_sub(closest))
            + 0.5 * (1.0 - f64::from(closest) / (1.3 * span)).max(0.0)
            + 0.15 * range(starts().filter_map(|start| start.rival).collect()) / span
            + 0.1 * range(starts().filter_map(|start| start.prize).collect()) / span
            + 0.25 * drawbacks as f64
    }
}
