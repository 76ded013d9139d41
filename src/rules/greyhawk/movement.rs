//! G5 and G6: secret moves through connected land, and one invasion a turn.

use super::{
    Entry, Event, Greyhawk, Roll, Step, World,
    invasion::Invasion,
    plan::{March, Order, Plan},
    reinforcements::{own_territory, unbesieged},
    view,
};
use crate::rules::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

terms! {
    pub enum Verb {
        Move => Term::new("move", "send troops through own land; they cannot invade this turn").key('m')
            .also(&["send", "march", "transfer", "shift", "go", "redeploy", "bring"]),
        Invade => Term::new("invade", "attack an adjacent territory; one invasion a turn").key('f').also(ATTACKING),
        Hold => Term::new("hold", "no moves and no invasion; this clears the turn's orders").key('h')
            .also(&["clear", "stay", "remain", "stand", "sit", "do nothing"]),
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
    let plan = state.nations[&nation].plan.clone().unwrap_or_default();
    let orders = Orders { state, world, nation, plan };
    let order = match orders.verb(form)? {
        Verb::Move => Order::Move(orders.march(Verb::Move, form)?),
        Verb::Invade => Order::Invade(orders.march(Verb::Invade, form)?),
        Verb::Hold => Order::Hold,
    };
    Ok(Entry::Movement(nation, order))
}

/// What a nation can add to the orders that it has given.
struct Orders<'a> {
    state: &'a Greyhawk,
    world: World<'a>,
    nation: FactionId,
    plan: Plan,
}

impl Orders<'_> {
    /// G8: an invasion that is left from an earlier turn is its one invasion.
    fn is_committed(&self) -> bool {
        self.state.invasions_by(self.nation).next().is_some()
    }

    fn targets(&self, verb: Verb, from: SectionId) -> Vec<SectionId> {
        let (state, map, nation) = (self.state, self.world.map, self.nation);
        match verb {
            _ if state.is_besieged(from) => Vec::new(),
            Verb::Move if state.lands[from].troops > 0 => {
                connected(state, map, nation, from).into_iter().filter(|&to| !state.is_besieged(to)).collect()
            }
            Verb::Invade if !self.is_committed() && self.plan.free_to_invade(state, from) > 0 => {
                let is_foreign =
                    |&to: &SectionId| !state.owns(nation, to) && !state.is_team_land(self.world.names, nation, to);
                map.neighbours(from).filter(is_foreign).collect()
            }
            _ => Vec::new(),
        }
    }

    fn sources(&self, verb: Verb) -> impl Iterator<Item = SectionId> {
        self.state.lands_of(self.nation).filter(move |&from| !self.targets(verb, from).is_empty())
    }

    fn verb(&self, form: &mut Form) -> Result<Verb, Halt> {
        let verbs = Verb::ALL.iter().copied().filter(|&verb| verb == Verb::Hold || self.sources(verb).next().is_some());
        // Otherwise the reason for a refusal needs the territory.
        let judge = |&verb: &Verb| match verb {
            Verb::Invade if self.is_committed() => illegal("G6", "its postponed invasion is still to be fought"),
            _ => Ok(()),
        };
        form.choose(Choice::new("the order", verbs).otherwise(&judge))
    }

    fn march(&self, verb: Verb, form: &mut Form) -> Result<March, Halt> {
        let (state, world, names, invades) = (self.state, self.world, self.world.names, verb == Verb::Invade);
        let illegal = |reason: String| illegal(if invades { "G6" } else { "G5" }, reason);
        let hint = |&at: &SectionId| view::land_hint(state, world, at);
        let stuck = |&at: &SectionId| {
            own_territory(state, world, self.nation, at)?;
            unbesieged(state, world, at)?;
            illegal(say!(names, "{} has no unmoved troops, or nowhere to send them", at))
        };
        let from = form.choose(Choice::new("where from", self.sources(verb)).origin().hint(&hint).otherwise(&stuck))?;
        let unreachable = |&to: &SectionId| match invades {
            true if state.is_team_land(names, self.nation, to) => illegal(say!(names, "{} belongs to a team-mate", to)),
            true => illegal(say!(names, "{} is not a foreign territory next to {}", to, from)),
            false => unbesieged(state, world, to).and(illegal(say!(names, "no own land connects {} to {}", from, to))),
        };
        let guarded = |to: &SectionId| match invades && state.is_guarded(*to) {
            true => format!("{}; {} defend it, garrison included", hint(to), state.defenders(*to)),
            false => hint(to),
        };
        let to =
            form.choose(Choice::new("where to", self.targets(verb, from)).hint(&guarded).otherwise(&unreachable))?;
        let free = self.plan.free_to_invade(state, from);
        let (most, fitting) = if invades { (free, free) } else { self.plan.movable(state, from, to) };
        Ok(March { from, to, troops: form.amount("the points that can go", u32::from(invades)..=most, fitting)? })
    }
}

pub fn enter(state: &mut Greyhawk, world: World, nation: FactionId, order: Order) -> Event {
    let plan = state.nation_mut(nation).plan.get_or_insert_default();
    let replaced = match (order, plan.invasion) {
        (Order::Invade(march), Some(earlier)) if march != earlier => Some(earlier.command(Verb::Invade, world.names)),
        (Order::Hold, _) if plan.marches().next().is_some() => Some(plan.commands(world.names)),
        _ => None,
    };
    *plan = plan.with(order);
    let replaces = replaced.map(|earlier| format!(", in place of {earlier}"));
    let (order, plan) = (plan.commands(world.names) + &replaces.unwrap_or_default(), plan.clone());
    let warning = plan.warning(state, world.names).map(|warning| format!("; so far that is {warning}"));
    Event::Ordered { nation, order: order + &warning.unwrap_or_default() }
}

pub fn carry_out(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let mut invaders: BTreeMap<SectionId, BTreeMap<FactionId, March>> = BTreeMap::new();
    let mut followers = Vec::new();
    state.invasions.values_mut().for_each(|invasion| invasion.resumed = invasion.engaged);
    for nation in step.world.names.faction_ids() {
        let Some(plan) = state.nation_mut(nation).plan.take() else { continue };
        let (plan, staying) = plan.carried_out(state);
        staying.into_iter().for_each(|march| step.emit(Event::StayedBehind { nation, march }));
        followers.extend(state.follow(nation, |state, at| plan.way_of_all(state, at)));
        plan.marches().for_each(|march| state.lands[march.from].troops -= march.troops);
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
    for (queue, rivals) in queues.into_iter().zip(invaders.values()) {
        for (invader, rolled) in queue {
            step.emit(declare(state, step.world.names, invader, rivals[&invader], rolled));
        }
    }
    step.emit_all(followers);
    Ok(Flow::Done)
}

fn declare(state: &mut Greyhawk, names: &Names, invader: FactionId, march: March, rolled: Vec<Face>) -> Event {
    state.last_battle = state.last_battle.saturating_add(1);
    let (battle, second) = (state.last_battle, state.is_invaded(march.to));
    state.invasions.insert(battle, Invasion { second, ..Invasion::new(invader, march) });
    state.nation_mut(invader).invaded = Some(march.to);
    let defender = state.lands[march.to].owner;
    let betrays = state.betrayed(names, invader, march.to).is_some();
    state.make_foes(names, invader, march.to);
    Event::Invaded { battle, invader, march, defender, rolled, betrays }
}
