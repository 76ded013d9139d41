//! The forecast: what the orders that a viewer knows could lead to.

use super::{
    Nordland, Phase, World,
    betrayals::Treachery,
    execute::{self, MOVE, Ranking, RollOffs},
    orders::Order,
    state::{Occupancy, Place},
    vocabulary::Roll,
};
use crate::{
    forecast::{Fork, Odds},
    rules::prelude::*,
    text::count,
};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
struct Mover {
    banner: PieceId,
    from: SectionId,
    to: SectionId,
    razes: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Arrives(PieceId),
    Meet(SectionId, [PieceId; 2]),
}

/// The position as the marches begin, and how they may go.
struct BeforeMarches<'a> {
    state: Nordland,
    world: World<'a>,
    standing: Occupancy,
    movers: Vec<Mover>,
    odds: Odds<Fact>,
}

impl Forecasts for Nordland {
    fn forecast(&self, world: World, stage: &Stage) -> Forecast {
        let mut forecast = Forecast::default();
        let unmoved = *stage == Stage::Open || *stage == Stage::Resolving(MOVE.into());
        for (&at, battle) in self.battles.iter().filter(|(_, battle)| battle.outcome.is_none()) {
            meeting(self, world, at, battle.banners, 1.0, &mut forecast);
        }
        if world.phase == Phase::Orders || world.phase == Phase::Execute && unmoved {
            let before = BeforeMarches::of(self, world, &mut forecast);
            before.moves(&mut forecast);
            before.crowds(&mut forecast);
            before.state.living().for_each(|faction| forecast.warnings.extend(before.open_hq(faction)));
        }
        for faction in self.living().filter(|_| self.options.elimination) {
            let realm = self.realm(faction);
            if self.sections[realm.hq].owner.is_some_and(|holder| !self.friendly(faction, holder)) {
                let left =
                    count(self.figures.turns_to_fall.saturating_sub(realm.hq_lost_for).max(1).into(), "more turn");
                let warning =
                    say!(world.names, "{} has lost its HQ, {}, and falls at the end of {left}.", faction, realm.hq);
                forecast.warn(warning);
            }
        }
        forecast
    }
}

fn meeting(state: &Nordland, world: World, at: SectionId, pair: [PieceId; 2], chance: f64, forecast: &mut Forecast) {
    let hq = state.hq_of(at).map(|faction| say!(world.names, "the HQ of {}", faction));
    let special = state.special(world, at).map(|special| special.id().into());
    let owner = state.sections[at].owner.map(|owner| say!(world.names, "held by {}", owner));
    let note = hq.into_iter().chain(special).chain(owner).join("; ");
    forecast.add_battle(world.map.title(at), say!(world.names, "{} v {}", pair[0], pair[1]), chance, note);
}

impl<'a> BeforeMarches<'a> {
    /// Plays what comes before the marches, and needs no die. An order that is still secret is a hold.
    fn of(now: &Nordland, world: World<'a>, forecast: &mut Forecast) -> Self {
        let (mut state, mut movers, names) = (now.clone(), Vec::new(), world.names);
        let known = |banner: PieceId| world.knows(banner.faction);
        for (banner, at, order) in state.ordered() {
            let mut razes = order.razes();
            for (ally, by) in now.treacheries(banner, at, order) {
                let razing = matches!(by, Treachery::Razing(_));
                forecast.warn(if now.keeps_faith(world, banner, ally) {
                    razes &= !razing;
                    say!(names, "{} will not betray {}: that part of its order is dropped.", banner, ally)
                } else {
                    state.set_alliance([banner.faction, ally], false);
                    let deed = if razing { "razing" } else { "claiming" };
                    say!(names, "{} betrays {} by {deed} its section; the alliance ends.", banner, ally)
                });
            }
            state.sections[at].razed |= razes;
            if order == Order::Underground {
                state.banner_mut(banner).go(Place::Waiting);
            }
            movers.extend(order.march().map(|march| Mover { banner, from: at, to: march.to, razes }));
        }
        for (id, banner) in now.banners.iter() {
            if matches!(banner.place, Place::Underground { until, .. } if until <= world.turn) {
                forecast.warn(say!(names, "{} comes up this turn, which these odds leave out.", id));
            }
        }
        let (idle, unread): (Vec<PieceId>, Vec<PieceId>) =
            state.fielded().map(|(id, _)| id).filter(|id| state.banners[id].order.is_none()).partition(|&id| known(id));
        if !idle.is_empty() {
            forecast.remark(say!(names, "Without an order, and so holding: {}.", idle));
        }
        if !unread.is_empty() {
            forecast.remark("Orders that are secret are taken to be holds.");
        }
        let odds = odds(&state, world, &movers);
        if odds.sampled {
            forecast.remark("So many moves are tangled that their odds are estimates.");
        }
        Self { standing: state.occupancy(world.map), state, world, movers, odds }
    }

    fn mover(&self, banner: PieceId) -> Option<&Mover> {
        self.movers.iter().find(|mover| mover.banner == banner)
    }

    fn moves(&self, forecast: &mut Forecast) {
        let (state, names) = (&self.state, self.world.names);
        for (banner, at, order) in state.ordered() {
            let (chance, note) = match (self.mover(banner), order) {
                (Some(mover), _) => (self.odds.of(&Fact::Arrives(banner)), self.hindrances(mover)),
                (None, Order::Recover) => {
                    let test = state.recovery(self.world, banner, at);
                    (test.chance().into(), test.named(&format!("needs {}+", test.needed)))
                }
                _ => continue,
            };
            forecast.add_move(banner.name(names), order.words(names), chance, note);
        }
        for (fact, &chance) in &self.odds.chances {
            if let Fact::Meet(at, pair) = *fact {
                meeting(state, self.world, at, pair, chance, forecast);
            }
        }
    }

    /// What a march depends on.
    fn hindrances(&self, &Mover { banner, from, to, razes }: &Mover) -> String {
        let (state, names) = (&self.state, self.world.names);
        let rolls = execute::causes_to_stay(state, self.world, banner, [from, to], razes).into_iter();
        let there = match self.standing[to] {
            [] => None,
            [other] => Some(match (state.friendly(banner.faction, other.faction), self.mover(other)) {
                (true, Some(_)) => say!(names, "only if {} gets away", other),
                (true, None) => say!(names, "blocked by {}", other),
                (false, Some(foe)) if foe.to == from => say!(names, "meets {} in the night", other),
                (false, Some(_)) => say!(names, "against {}, unless it gets away", other),
                (false, None) => say!(names, "against {}", other),
            }),
            ref others => Some(say!(names, "blocked by {}", others)),
        };
        let rivals = self.movers.iter().filter(|other| other.to == to && other.banner != banner);
        rolls.chain(there).chain(rivals.map(|other| say!(names, "{} goes there too", other.banner))).join("; ")
    }

    /// Sections to which more than one banner is sent, and friends in the way.
    fn crowds(&self, forecast: &mut Forecast) {
        let names = self.world.names;
        let friends = |first: PieceId, second: PieceId| self.state.friendly(first.faction, second.faction);
        for to in self.movers.iter().map(|mover| mover.to).sorted().dedup() {
            let sent = self.movers.iter().filter(|mover| mover.to == to).map(|mover| mover.banner).collect_vec();
            if sent.len() > 1 {
                let all_fit = sent.len() == 2 && !friends(sent[0], sent[1]);
                let upshot = if all_fit { "they may fight there" } else { "there is no room for all" };
                forecast.warn(say!(names, "{} are sent to one section, {}: {upshot}.", sent, to));
            }
            for (&banner, &friend) in sent.iter().cartesian_product(&self.standing[to]) {
                if friends(banner, friend) && self.mover(friend).is_none() {
                    forecast.warn(say!(names, "{} cannot enter {} while {} stays there.", banner, to, friend));
                }
            }
        }
    }

    /// An HQ that its guard leaves, or that has none while an enemy is next to it.
    fn open_hq(&self, faction: FactionId) -> Option<String> {
        let (state, names, hq) = (&self.state, self.world.names, self.state.realm(faction).hq);
        let is_friend = |banner: &PieceId| state.friendly(faction, banner.faction);
        let arrives = |banner: PieceId| self.odds.of(&Fact::Arrives(banner));
        let guards = self.standing[hq].iter().copied().filter(is_friend).collect_vec();
        let relief = self.movers.iter().filter(|mover| mover.to == hq && is_friend(&mover.banner));
        let guarded = guards.iter().map(|&guard| 1.0 - arrives(guard)).chain(relief.map(|mover| arrives(mover.banner)));
        let open = percent((1.0 - guarded.sum::<f64>()).max(0.0));
        let free = self.world.map.neighbours(hq).filter(|next| !state.battles.contains_key(next));
        let near = free.flat_map(|next| &self.standing[next]).copied();
        let enemies = near.filter(|banner| !is_friend(banner)).sorted().collect_vec();
        let is_coming = |enemy: &PieceId| self.mover(*enemy).is_some_and(|mover| mover.to == hq);
        let coming = enemies.iter().copied().filter(is_coming).collect_vec();
        let danger = match (&coming[..], &enemies[..]) {
            ([_, ..], _) => say!(names, "marching on it: {}", coming),
            (_, [_, ..]) => say!(names, "next to it: {}", enemies),
            _ if !guards.is_empty() && self.world.knows(faction) => "no enemy is next to it".into(),
            _ => return None,
        };
        let warns = state.owns_hq(faction) && open != percent(0.0);
        warns.then(|| say!(names, "The HQ of {}, {}, is left open ({open}); {danger}.", faction, hq))
    }
}

/// One way in which the roll-offs can fall. A banner has one roll of each kind, so its rank holds in every round.
struct Ranks<'a> {
    fork: &'a mut Fork,
    ranks: BTreeMap<(Roll, PieceId), usize>,
}

impl RollOffs for Ranks<'_> {
    fn rank(&mut self, roll: Roll, banners: &[PieceId]) -> Result<Ranking, Wait> {
        if banners.iter().any(|&banner| !self.ranks.contains_key(&(roll, banner))) {
            self.ranks.extend(self.fork.shuffled(banners.to_vec()).into_iter().map(|banner| (roll, banner)).zip(0..));
        }
        let ranking = banners.iter().ordered_by_key(|&&banner| self.ranks[&(roll, banner)]);
        Ok(ranking.map(|&banner| (banner, Vec::new())).collect())
    }
}

/// N7 to N10. `state` is the position after betrayals, razing and tunnelling.
fn odds(state: &Nordland, world: World, movers: &[Mover]) -> Odds<Fact> {
    let (mut odds, standing) = (Odds::default(), state.occupancy(world.map));
    for group in independent_groups(movers) {
        let sets_out = |&Mover { banner, from, to, razes }: &Mover| {
            let chance = execute::chance_to_set_out(state, world, banner, [from, to], razes);
            (execute::Mover { banner, from, to, raze: None, check: None }, f64::from(chance))
        };
        let marches = group.iter().map(sets_out).collect_vec();
        odds.explore(|fork| {
            let going = marches.iter().filter(|(_, chance)| fork.happens(*chance));
            let mut going = going.map(|(mover, _)| mover.clone()).collect_vec();
            let ranks = &mut Ranks { fork, ranks: BTreeMap::new() };
            // It cannot wait, since `Ranks` needs no dice.
            let _ = execute::settle_clashes(state, world, &standing, ranks, &mut going);
            let meetings = going.iter().map(|mover| mover.to).sorted().dedup().filter_map(|at| {
                let staying =
                    standing[at].iter().copied().filter(|&banner| going.iter().all(|mover| mover.banner != banner));
                let entering = going.iter().filter(|mover| mover.to == at).map(|mover| mover.banner);
                Some(Fact::Meet(at, staying.chain(entering).sorted().collect_array()?))
            });
            meetings.chain(going.iter().map(|mover| Fact::Arrives(mover.banner))).collect()
        });
    }
    odds
}

/// The marches in groups that share no section, and so cannot affect each other.
fn independent_groups(movers: &[Mover]) -> Vec<Vec<Mover>> {
    let mut groups: Vec<Vec<Mover>> = Vec::new();
    for &mover in movers {
        let touches = |other: &Mover| [other.from, other.to].iter().any(|at| [mover.from, mover.to].contains(at));
        let joined = groups.extract_if(.., |group| group.iter().any(touches)).flatten().chain([mover]).collect();
        groups.push(joined);
    }
    groups
}
