//! How evenly a set of starting sections divides a map.

use super::{Map, PerSection, SectionId};
use crate::text::count;

/// Starts that are fewer steps apart than this fight before they have grown.
pub(super) const ELBOW_ROOM: u32 = 3;
/// The spreads, in per cent, up to which starts count as fair, and as merely uneven.
const FAIR: u32 = 25;
const UNEVEN: u32 = 60;

/// What a rule set makes of one section.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    /// Why no faction may start here, in words that fit after "it is".
    pub bar: Option<&'static str>,
    /// Why a faction had better not, in the same form.
    pub drawback: Option<&'static str>,
    pub worth: u32,
    pub worth_as_start: u32,
    /// Factions race for it.
    pub prize: bool,
    /// Pieces can go from here to land that it does not border.
    pub port: bool,
}

impl Default for Site {
    fn default() -> Self {
        Self { bar: None, drawback: None, worth: 1, worth_as_start: 1, prize: false, port: false }
    }
}

/// A map as a rule set sees it.
pub struct Survey<'m> {
    pub map: &'m Map,
    pub sites: PerSection<Site>,
    to_prize: PerSection<Option<u32>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Start {
    pub at: SectionId,
    /// The worth of the sections that are nearest to it. Those that tie are split.
    pub share: f64,
    /// The steps to the nearest other start.
    pub rival: Option<u32>,
    /// The steps to the nearest prize.
    pub prize: Option<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fairness {
    pub starts: Vec<Start>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Fair,
    /// The shares are fair, but two starts are too near each other.
    Crowded,
    Uneven,
    Unfair,
}

/// The starts that are nearest to a section, a bit for each, and how far they are.
#[derive(Clone, Copy, Default)]
struct Reach {
    nearest: u64,
    steps: u32,
}

/// The indices of the bits that are set.
fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl<'m> Survey<'m> {
    pub fn new(map: &'m Map, site: impl Fn(SectionId) -> Site) -> Self {
        let sites = PerSection::from_fn(map, site);
        let to_prize = map.distances(map.ids().filter(|&at| sites[at].prize));
        Self { map, sites, to_prize }
    }

    pub fn legal_starts(&self) -> impl Iterator<Item = SectionId> {
        self.map.ids().filter(|&at| self.sites[at].bar.is_none())
    }

    /// Measures up to 64 different starts.
    pub fn fairness(&self, sections: &[SectionId]) -> Fairness {
        let start = |&at: &SectionId| Start { at, share: 0.0, rival: None, prize: self.to_prize[at] };
        let mut starts: Vec<Start> = sections.iter().take(u64::BITS as usize).map(start).collect();
        let reach = self.reach(&starts);
        for (at, &Reach { nearest, steps }) in reach.iter() {
            let worth = if steps == 0 { self.sites[at].worth_as_start } else { self.sites[at].worth };
            let share = f64::from(worth) / f64::from(nearest.count_ones());
            for index in members(nearest) {
                let start = &mut starts[index];
                start.share += share;
                start.rival = start.rival.into_iter().chain(self.to_rival(&reach, at, index)).min();
            }
        }
        Fairness { starts }
    }

    /// The steps from a start to a rival, if the way leaves the start's land at `at`: over a tie or over a border.
    fn to_rival(&self, reach: &PerSection<Reach>, at: SectionId, start: usize) -> Option<u32> {
        let (steps, has_rival) = (reach[at].steps, |at: SectionId| reach[at].nearest & !(1 << start) != 0);
        let over_borders = self.map.neighbours(at).filter(|&to| has_rival(to)).map(|to| steps + 1 + reach[to].steps);
        over_borders.chain(has_rival(at).then_some(2 * steps)).min()
    }

    fn reach(&self, starts: &[Start]) -> PerSection<Reach> {
        let mut reach: PerSection<Reach> = PerSection::new(self.map);
        let mut queue: Vec<SectionId> = starts.iter().map(|start| start.at).collect();
        queue.iter().enumerate().for_each(|(index, &at)| reach[at].nearest |= 1 << index);
        let mut done = 0;
        while let Some(&at) = queue.get(done) {
            let Reach { nearest, steps } = reach[at];
            for border in &self.map[at].borders {
                let there = &mut reach[border.to];
                if there.nearest == 0 {
                    there.steps = steps + 1;
                    queue.push(border.to);
                }
                if there.steps == steps + 1 {
                    there.nearest |= nearest;
                }
            }
            done += 1;
        }
        reach
    }
}

impl Fairness {
    pub fn sections(&self) -> Vec<SectionId> {
        self.starts.iter().map(|start| start.at).collect()
    }

    /// The largest share as a multiple of the smallest.
    pub(super) fn imbalance(&self) -> f64 {
        let shares = || self.starts.iter().map(|start| start.share.max(1.0));
        shares().fold(1.0, f64::max) / shares().reduce(f64::min).unwrap_or(1.0)
    }

    /// By how many per cent the largest share is above the smallest.
    pub fn spread(&self) -> u32 {
        ((self.imbalance() - 1.0) * 100.0).round() as u32
    }

    /// The steps between the two starts that are nearest each other.
    pub fn closest(&self) -> Option<u32> {
        self.starts.iter().filter_map(|start| start.rival).min()
    }

    pub fn grade(&self) -> Grade {
        match self.spread() {
            spread if spread > UNEVEN => Grade::Unfair,
            spread if spread > FAIR => Grade::Uneven,
            _ if self.closest().is_some_and(|steps| steps < ELBOW_ROOM) => Grade::Crowded,
            _ => Grade::Fair,
        }
    }

    /// The grade with its reasons.
    pub fn verdict(&self) -> String {
        let grade = match self.grade() {
            Grade::Fair => "fair",
            Grade::Crowded => "crowded",
            Grade::Uneven => "uneven",
            Grade::Unfair => "unfair",
        };
        let shares = match self.spread() {
            0 => "equal shares".into(),
            spread => format!("shares differ by {spread}%"),
        };
        let room = self.closest().map(|steps| format!(", rivals {} away", count(steps as usize, "step")));
        format!("{grade}: {shares}{}", room.unwrap_or_default())
    }
}
