//! A turn's orders: each banner in turn takes the section that is worth most, given where the others are going.

use crate::{
    bots::BotView,
    house::{Role, Situation},
    rules::{
        nordland::{Nordland, World, orders::Verb, state::Occupancy, vocabulary::Roll},
        prelude::*,
    },
};
use std::cell::OnceCell;

/// Worths are in points of score. Taking a rival's section also costs the rival.
const RIVALRY: f64 = 1.5;
const OWN_HQ: f64 = 12.0;
/// On top of its score, since holding it puts its faction out.
const ENEMY_HQ: f64 = 2.0;
const RAZED: f64 = 0.3;
/// The share of the best prize next door that counts now.
const FORESIGHT: f64 = 0.3;
/// The share of a threatened section's worth that standing in it saves.
const GUARDING: f64 = 0.45;
/// The share of a battlefield's worth that standing next to it earns.
const SUPPORTING: f64 = 0.25;
/// What a step further from any prize costs.
const IDLING: f64 = 0.35;
/// What it costs for each step by which an enemy would beat the keeper to the HQ: one at the gate, one further off.
const STRAYING: [f64; 2] = [5.0, 0.3];
/// How often a besieged keeper risks a sortie. One that only sits gains no land, and keeps new banners out.
const SORTIES: f64 = 0.5;
const JITTER: f64 = 0.25;
/// What staying to recover its own razed section is worth.
const RECOVERY: f64 = 0.5;
/// How far from half a side's share of all the points must be to count. A tenth more than the other is enough.
const EDGE: f64 = 0.015;

/// What `faction` would gain by taking each section.
pub fn prizes(state: &Nordland, world: World, faction: FactionId) -> PerSection<f64> {
    let worths = state.worths(world);
    let mut prizes = PerSection::from_fn(world.map, |at| match state.sections[at].owner {
        None => f64::from(worths[at]).max(RAZED),
        Some(owner) if state.friendly(faction, owner) => 0.0,
        Some(_) => f64::from(worths[at]).max(RAZED) * RIVALRY,
    });
    for (&founder, realm) in state.realms.iter() {
        match prizes[realm.hq] {
            0.0 => {}
            _ if founder == faction => prizes[realm.hq] = OWN_HQ,
            _ if state.owns_hq(founder) => prizes[realm.hq] += ENEMY_HQ,
            _ => {}
        }
    }
    prizes
}

/// What one faction makes of a section.
#[derive(Clone, Copy, Default)]
struct Appraisal {
    prize: f64,
    /// The enemy banner that stands here.
    foe: Option<PieceId>,
    /// An enemy banner could come here.
    threatened: bool,
    /// A friend is here or on its way, so nobody else should come.
    taken: bool,
    /// What a banner here would add to the battles that are likely next door.
    support: f64,
}

/// The banner that stays near enough to the HQ to be there as soon as an enemy.
struct Keeper<'a> {
    banner: PieceId,
    steps_home: &'a PerSection<Option<u32>>,
    leash: u32,
}

pub struct Plan<'a> {
    bot: &'a BotView<'a, Nordland>,
    standing: Occupancy,
    appraisal: PerSection<Appraisal>,
    /// Counted only if a banner is deep in its own land.
    steps_to_prize: OnceCell<PerSection<Option<u32>>>,
    keeper: Option<Keeper<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(bot: &'a BotView<'a, Nordland>) -> Self {
        let BotView { state, world, faction, .. } = bot;
        let prizes = prizes(state, *world, *faction);
        let mut appraisal =
            PerSection::from_fn(world.map, |at| Appraisal { prize: prizes[at], ..Appraisal::default() });
        for (id, banner) in state.banners.iter() {
            let Some(at) = banner.at() else { continue };
            if state.friendly(*faction, id.faction) {
                appraisal[banner.order.and_then(|order| order.march()).map_or(at, |march| march.to)].taken = true;
            } else if !state.battles.contains_key(&at) {
                appraisal[at].foe = Some(*id);
                world.map.neighbours(at).for_each(|next| appraisal[next].threatened = true);
            }
        }

        let keeper = Self::keeper(bot, &appraisal);
        Self { bot, standing: state.occupancy(world.map), appraisal, steps_to_prize: OnceCell::new(), keeper }
    }

    /// One is needed while an enemy is within two steps of the HQ, or has it.
    fn keeper(bot: &BotView<'a, Nordland>, appraisal: &PerSection<Appraisal>) -> Option<Keeper<'a>> {
        let BotView { state, world, faction, .. } = bot;
        let hq = state.realm(*faction).hq;
        let leash = match appraisal[hq] {
            home if home.threatened || home.prize > 0.0 => 0,
            _ if world.map.neighbours(hq).any(|next| appraisal[next].threatened) => 1,
            _ => return None,
        };
        let steps_home = world.board.steps_from_hq(world.map, hq);
        let own = state.banners_of(*faction).filter_map(|(id, banner)| Some((steps_home[banner.at()?]?, id)));
        let (steps, banner) = own.min()?;
        let besieged = steps == 0 && state.banners[&banner].fortified;
        let sallies = besieged && bot.luck.fraction(hq.index()) < SORTIES;
        (!sallies).then_some(Keeper { banner, steps_home, leash })
    }

    pub fn decide(&mut self, banner: PieceId, from: SectionId) -> (Verb, Option<SectionId>) {
        let BotView { state, world, faction, luck, .. } = self.bot;
        if state.battles.contains_key(&from) {
            return (Verb::Hold, None);
        }
        let open = world.map.neighbours(from).filter(|&to| !self.appraisal[to].taken && self.standing[to].len() < 2);
        let luck = luck.about(banner.number.into());
        let worth = |to: SectionId| self.worth(banner, from, to) + JITTER * luck.fraction(to.index());
        let to = self.bot.best(std::iter::once(from).chain(open), worth).map_or(from, |(to, _)| to);

        self.appraisal[from].taken = false;
        self.appraisal[to].taken = true;
        if self.appraisal[to].foe.is_some() || self.appraisal[to].threatened && state.worth(*world, to) > 1 {
            let support = SUPPORTING * self.appraisal[to].prize.max(state.worth(*world, to).into());
            world.map.neighbours(to).for_each(|next| self.appraisal[next].support += support);
        }
        match state.sections[from] {
            _ if to != from => (Verb::Move, Some(to)),
            land if land.razed && land.owner == Some(*faction) => (Verb::Recover, None),
            _ if state.banners[&banner].fortified => (Verb::Hold, None),
            _ => (Verb::Fortify, None),
        }
    }

    /// What it is worth to `banner` to end the turn in `to`, which may be where it stands.
    fn worth(&self, banner: PieceId, from: SectionId, to: SectionId) -> f64 {
        let BotView { state, world, faction, .. } = self.bot;
        let (appraisal, land) = (self.appraisal[to], state.sections[to]);
        let own = land.owner == Some(*faction);
        let gain = match appraisal.foe {
            Some(foe) => self.attack(banner, foe, to),
            None if own && land.razed && to == from => RECOVERY,
            None if own && appraisal.threatened => GUARDING * RIVALRY * f64::from(state.worth(*world, to)),
            None => appraisal.prize,
        };
        let (mut ahead, mut prize_next_door) = (0.0, false);
        for next in world.map.neighbours(to).map(|next| &self.appraisal[next]) {
            let open = if next.taken { 0.0 } else { next.prize };
            ahead = if open > ahead { open } else { ahead };
            prize_next_door |= next.prize > 0.0;
        }
        let support = if appraisal.foe.is_none() { appraisal.support } else { 0.0 };
        let steps = if appraisal.prize > 0.0 || prize_next_door {
            u32::from(appraisal.prize <= 0.0)
        } else {
            self.steps_to_prize(to)
        };
        let idling = IDLING * f64::from(steps);
        let straying = self.keeper.as_ref().filter(|keeper| keeper.banner == banner).map_or(0.0, |keeper| {
            STRAYING[keeper.leash as usize] * f64::from(keeper.steps_home[to].unwrap_or(0).saturating_sub(keeper.leash))
        });
        let hope = gain + FORESIGHT * ahead + support;
        let arrives = if hope != 0.0 && to != from {
            state.crossing_chance(*world, Roll::Terrain, banner, [from, to]).into()
        } else {
            1.0
        };
        arrives * hope - idling - straying
    }

    fn steps_to_prize(&self, at: SectionId) -> u32 {
        let (map, is_prize) = (self.bot.world.map, |at: &SectionId| self.appraisal[*at].prize > 0.0);
        self.steps_to_prize.get_or_init(|| map.distances(map.ids().filter(is_prize)))[at].unwrap_or(0)
    }

    /// The worth of a battle, by the bonuses that each side would have as the banners stand.
    fn attack(&self, banner: PieceId, foe: PieceId, at: SectionId) -> f64 {
        let BotView { state, world, .. } = self.bot;
        let supporters = |side: PieceId| {
            let helps = |other: PieceId| other != side && state.friendly(other.faction, side.faction);
            world.map.neighbours(at).filter(|&next| matches!(self.standing[next], [other] if helps(other))).count()
        };
        let fields = |side: PieceId, other: PieceId| {
            let stands = state.situation(*world, side);
            let situation = Situation {
                at: Some(at),
                role: Some(Role::defender_if(side == foe)),
                foe: Some(other.faction),
                supporters: supporters(side),
                fortified: side == foe && stands.fortified || state.is_standing_hq(side.faction, at),
                ..stands
            };
            f64::from(world.house.fielded(&situation, state.options.base_points(world.turn)))
        };
        let (ours, theirs) = (fields(banner, foe), fields(foe, banner));
        let (odds, prize) = (ours / (ours + theirs).max(1.0), self.appraisal[at].prize);
        // A share of the prize by the odds, and a bias towards or against the fight.
        match odds - 0.5 {
            lead if lead > EDGE => odds.max(0.6) * prize + 0.3,
            lead if lead < -EDGE => (0.6 * odds).min(0.3) * prize - 1.0,
            _ => 0.5 * prize - 0.2,
        }
    }
}
