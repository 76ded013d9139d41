//! G5 and G6: secret moves through connected land, and one invasion a turn.

use super::{
    Entry, Event, Greyhawk, Roll, Step, World, combat::Invasion, reinforcements::own_territory, state::Relation, view,
};
use crate::{
    engine::{
        Choice, FactionId, Flow, Form, Halt, Label, Names, Refusal, Term, Terms, Wait, say, terms,
        words::{ATTACKING, ORIGIN},
    },
    map::{Map, SectionId},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

terms! {
    pub enum Verb {
        Move => Term::new("move", "send troops through own land; they cannot invade this turn").key('m')
            .also(&["send", "march", "transfer", "shift", "go", "redeploy", "bring"]),
        Invade => Term::new("invade", "attack an adjacent territory; one invasion a turn").key('v').also(ATTACKING),
        Hold => Term::new("hold", "no moves and no invasion; this clears the turn's orders").key('h')
            .also(&["clear", "stay", "remain", "stand", "sit", "do nothing"]),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct March {
    pub from: SectionId,
    pub to: SectionId,
    pub troops: u32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    pub moves: Vec<March>,
    pub invasion: Option<March>,
}

#[derive(Debug, Clone, Copy)]
pub enum Order {
    Move(March),
    Invade(March),
    Hold,
}

impl Plan {
    /// A move between the same two territories is replaced, and so is the invasion.
    fn with(&self, order: Order) -> Self {
        let mut plan = self.clone();
        match order {
            Order::Move(march) => {
                plan.moves.retain(|other| (other.from, other.to) != (march.from, march.to));
                plan.moves.extend((march.troops > 0).then_some(march));
                plan.moves.sort_by_key(|march| (march.from, march.to));
            }
            Order::Invade(march) => plan.invasion = Some(march),
            Order::Hold => plan = Self::default(),
        }
        plan
    }

    fn leaving(&self, at: SectionId) -> i64 {
        self.moves
            .iter()
            .chain(&self.invasion)
            .filter(|march| march.from == at)
            .map(|march| i64::from(march.troops))
            .sum()
    }

    /// Troops that could still be sent from `at`. Those that arrive there cannot.
    fn unmoved(&self, state: &Greyhawk, at: SectionId) -> i64 {
        i64::from(state.lands[at].troops) - self.leaving(at)
    }

    /// What `at` could still take at the end of all moves. Invaders keep their place in it, in case they come back.
    fn room(&self, state: &Greyhawk, at: SectionId) -> i64 {
        let net = |march: &March| i64::from(march.troops) * (i64::from(march.from == at) - i64::from(march.to == at));
        i64::from(state.room(at)) + self.moves.iter().map(net).sum::<i64>()
    }

    pub fn fits(&self, state: &Greyhawk, nation: FactionId) -> bool {
        let own =
            self.moves.iter().flat_map(|march| [march.from, march.to]).chain(self.invasion.map(|march| march.from));
        own.into_iter().all(|at| state.owns(nation, at) && self.unmoved(state, at) >= 0 && self.room(state, at) >= 0)
    }

    pub fn words(&self, names: &Names) -> String {
        let words = |verb: Verb, March { from, to, troops }: &March| {
            format!("{} {}", verb.id(), say!(names, "{} {} {troops}", from, to))
        };
        let orders = self
            .moves
            .iter()
            .map(|march| words(Verb::Move, march))
            .chain(self.invasion.iter().map(|march| words(Verb::Invade, march)))
            .join(", ");
        if orders.is_empty() { Verb::Hold.id().into() } else { orders }
    }
}

fn connected(state: &Greyhawk, map: &Map, nation: FactionId, from: SectionId) -> BTreeSet<SectionId> {
    let (mut reached, mut pending) = (BTreeSet::from([from]), vec![from]);
    while let Some(at) = pending.pop() {
        pending.extend(map.neighbours(at).filter(|&next| state.owns(nation, next) && reached.insert(next)));
    }
    reached.remove(&from);
    reached
}

/// `move FROM TO POINTS`, `invade FROM TARGET POINTS`, `hold`.
pub fn form(state: &Greyhawk, world: World, nation: FactionId, form: &mut Form) -> Result<Entry, Halt> {
    let (names, map, plan) = (world.names, world.map, state.nations[&nation].plan.clone().unwrap_or_default());
    let illegal = |rule, reason| Refusal::Illegal { rule, reason };
    let at_home = Plan { invasion: None, ..plan.clone() };
    let committed = state.invasions.values().any(|invasion| invasion.invader == nation);
    let targets = |verb: Verb, from: SectionId| -> Vec<SectionId> {
        match verb {
            Verb::Move if state.lands[from].troops > 0 => connected(state, map, nation, from).into_iter().collect(),
            Verb::Invade if !committed && at_home.unmoved(state, from) > 0 => {
                map.neighbours(from).filter(|&to| !state.owns(nation, to)).collect()
            }
            _ => Vec::new(),
        }
    };
    let sources = |verb: Verb| state.lands_of(nation).filter(move |&from| !targets(verb, from).is_empty());
    let verbs = Verb::ALL.iter().copied().filter(|&verb| verb == Verb::Hold || sources(verb).next().is_some());
    let pending = |&verb: &Verb| {
        if verb == Verb::Invade && committed {
            Err(illegal("G6", "its postponed invasion is still to be fought".into()))
        } else {
            Ok(())
        }
    };
    let verb = form.choose(Choice::new("the order", verbs).otherwise(&pending))?;
    if verb == Verb::Hold {
        return Ok(Entry::Movement(nation, Order::Hold));
    }
    let (hint, rule) =
        (|&at: &SectionId| view::land_hint(state, world, at), if verb == Verb::Move { "G5" } else { "G6" });
    let stuck = |&at: &SectionId| {
        own_territory(state, world, nation, at)
            .and(Err(illegal(rule, say!(names, "{} has no unmoved troops, or nowhere to send them", at))))
    };
    let from = form.choose(Choice::new(ORIGIN, sources(verb)).hint(&hint).otherwise(&stuck))?;
    let unreachable = |&to: &SectionId| {
        let reason = if verb == Verb::Move {
            say!(names, "no own land connects {} to {}", from, to)
        } else {
            say!(names, "{} is not a foreign territory next to {}", to, from)
        };
        Err(illegal(rule, reason))
    };
    let to = form.choose(Choice::new("where to", targets(verb, from)).hint(&hint).otherwise(&unreachable))?;
    let (least, most) = if verb == Verb::Move {
        let others = plan.with(Order::Move(March { from, to, troops: 0 }));
        // Fewer than `least` would leave no room for troops that are ordered to come here.
        ((-others.room(state, from)).max(0), others.unmoved(state, from).min(others.room(state, to)))
    } else {
        (1, at_home.unmoved(state, from))
    };
    let troops = form.amount("the points that can go", least as u32..=most as u32, most as u32)?;
    Ok(Entry::Movement(
        nation,
        if verb == Verb::Move { Order::Move } else { Order::Invade }(March { from, to, troops }),
    ))
}

pub fn enter(state: &mut Greyhawk, world: World, nation: FactionId, order: Order) -> Event {
    let plan = state.nation_mut(nation).plan.get_or_insert_default();
    let replaced = plan.invasion.filter(|earlier| matches!(order, Order::Invade(march) if march != *earlier));
    *plan = plan.with(order);
    let replaced = replaced.map(|invasion| Plan { invasion: Some(invasion), ..Plan::default() }.words(world.names));
    let replaces = replaced.map_or_else(String::new, |earlier| format!(", in place of {earlier}"));
    Event::Ordered { nation, order: plan.words(world.names) + &replaces }
}

pub fn carry_out(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let plans: Vec<(FactionId, Plan)> =
        state.nations.iter_mut().filter_map(|(&id, nation)| Some((id, nation.plan.take()?))).collect();
    let mut invaders: BTreeMap<SectionId, BTreeMap<FactionId, March>> = BTreeMap::new();
    for (nation, plan) in plans {
        plan.moves.iter().chain(&plan.invasion).for_each(|march| state.lands[march.from].troops -= march.troops);
        for march in plan.moves {
            state.lands[march.to].troops += march.troops;
            step.emit(Event::Moved { nation, march });
        }
        if let Some(march) = plan.invasion {
            invaders.entry(march.to).or_default().insert(nation, march);
        }
    }
    // G7: those who invade one territory queue for it by a roll-off.
    let queues = step.each(invaders.values(), |step, rivals| {
        step.roll_off(&rivals.keys().copied().collect_vec(), |nation| Label::new(Roll::Order, nation))
    })?;
    for ((invader, rolled), rivals) in queues
        .into_iter()
        .zip(invaders.values())
        .flat_map(|(queue, rivals)| queue.into_iter().zip(std::iter::repeat(rivals)))
    {
        let (march, defender) = (rivals[&invader], state.lands[rivals[&invader].to].owner);
        state.last_battle = state.last_battle.saturating_add(1);
        let second = state.invasions.values().any(|other| other.target == march.to);
        state.invasions.insert(state.last_battle, Invasion { second, ..Invasion::new(invader, march) });
        state.nation_mut(invader).invaded = Some(march.to);
        defender.into_iter().for_each(|defender| state.relate([invader, defender], Relation::Foe));
        step.emit(Event::Invaded { battle: state.last_battle, invader, march, defender, rolled });
    }
    Ok(Flow::Done)
}
