//! G5 and G6: a nation's secret orders for the movement phase, and what they leave room for.

use super::{Greyhawk, movement::Verb};
use crate::{rules::prelude::*, text::and_list};
use serde::{Deserialize, Serialize};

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

impl March {
    /// "move 300 from 1 to 2", "invade 3 from 2 with 800".
    pub fn words(self, verb: Verb, names: &Names) -> String {
        let Self { from, to, troops } = self;
        match verb {
            Verb::Invade => say!(names, "invade {} from {} with {troops}", to, from),
            _ => say!(names, "move {troops} from {} to {}", from, to),
        }
    }

    /// "move 1 2 300", as it is typed.
    pub fn command(self, verb: Verb, names: &Names) -> String {
        let (verb, troops) = (verb.id(), self.troops);
        say!(names, "{verb} {} {} {troops}", self.from, self.to)
    }
}

impl Plan {
    /// The moves, then the invasion.
    pub fn marches(&self) -> impl Iterator<Item = &March> {
        self.moves.iter().chain(&self.invasion)
    }

    /// A move between the same two territories is replaced, and so is the invasion.
    pub fn with(&self, order: Order) -> Self {
        let mut plan = self.clone();
        match order {
            Order::Move(march) => {
                plan.moves.retain(|other| (other.from, other.to) != (march.from, march.to));
                plan.moves.extend((march.troops > 0).then_some(march));
                plan.moves.order_by_key(|march| (march.from, march.to));
            }
            Order::Invade(march) => plan.invasion = Some(march),
            Order::Hold => plan = Self::default(),
        }
        plan
    }

    /// Troops that could still be sent from `at`. Those that arrive there cannot.
    fn unmoved(&self, state: &Greyhawk, at: SectionId) -> i64 {
        let leaving = self.marches().filter(|march| march.from == at).map(|march| i64::from(march.troops));
        i64::from(state.lands[at].troops) - leaving.sum::<i64>()
    }

    /// What `at` holds at the end of all the nation's marches.
    pub fn troops_after(&self, state: &Greyhawk, at: SectionId) -> i64 {
        let arriving = self.moves.iter().filter(|march| march.to == at).map(|march| i64::from(march.troops));
        self.unmoved(state, at) + arriving.sum::<i64>()
    }

    /// The most that a move could take, in place of any that goes the same way, and how much of it would fit.
    pub fn movable(&self, state: &Greyhawk, from: SectionId, to: SectionId) -> (u32, u32) {
        let others = self.with(Order::Move(March { from, to, troops: 0 }));
        let most = points(others.unmoved(state, from));
        (most, most.min(points(i64::from(state.options.territory_cap) - others.troops_after(state, to))))
    }

    /// G5 and G8: the orders as they are carried out, and the parts of them that stay behind.
    pub fn carried_out(&self, state: &Greyhawk) -> (Self, Vec<March>) {
        let mut plan = self.clone();
        plan.moves.retain(|march| !state.is_besieged(march.from) && !state.is_besieged(march.to));
        plan.invasion.take_if(|march| state.is_besieged(march.from));
        // Troops that stay may overfill their own territory in turn, so those with most room at home stay first.
        loop {
            let excess = |at| plan.troops_after(state, at) - i64::from(state.options.territory_cap);
            let crowding = plan.moves.iter().enumerate().filter(|(_, march)| march.troops > 0 && excess(march.to) > 0);
            let Some((index, march)) = crowding.min_by_key(|(_, march)| excess(march.from)) else { break };
            plan.moves[index].troops = march.troops.saturating_sub(points(excess(march.to)));
        }
        plan.moves.retain(|march| march.troops > 0);
        let left_behind = |&ordered: &March| {
            let made = plan.marches().find(|made| (made.from, made.to) == (ordered.from, ordered.to));
            March { troops: ordered.troops - made.map_or(0, |made| made.troops), ..ordered }
        };
        let staying = self.marches().map(left_behind).filter(|march| march.troops > 0).collect();
        (plan, staying)
    }

    /// What the orders would leave behind as they stand, in words.
    pub fn warning(&self, state: &Greyhawk, names: &Names) -> Option<String> {
        let stays = |March { from, to, troops }| say!(names, "{troops} points for {} would stay in {}", to, from);
        let (_, staying) = self.carried_out(state);
        (!staying.is_empty()).then(|| format!("over the cap: {}", and_list(staying.into_iter().map(stays))))
    }

    /// What an invasion could take, in place of any other.
    pub fn free_to_invade(&self, state: &Greyhawk, from: SectionId) -> u32 {
        let invading = self.invasion.filter(|march| march.from == from).map_or(0, |march| march.troops);
        points(self.unmoved(state, from) + i64::from(invading))
    }

    /// Where the troops of `at` go, if all of them go to one place.
    pub fn way_of_all(&self, state: &Greyhawk, at: SectionId) -> Option<SectionId> {
        self.marches().find(|march| march.from == at && march.troops == state.lands[at].troops).map(|march| march.to)
    }

    pub fn fits(&self, state: &Greyhawk, nation: FactionId) -> bool {
        let mut own = self.marches().map(|march| march.from).chain(self.moves.iter().map(|march| march.to));
        own.all(|at| state.owns(nation, at) && self.unmoved(state, at) >= 0)
            && self.invasion.is_none_or(|march| !state.owns(nation, march.to))
    }

    pub fn words(&self, names: &Names) -> String {
        self.listed(|march, verb| march.words(verb, names))
    }

    pub fn commands(&self, names: &Names) -> String {
        self.listed(|march, verb| march.command(verb, names))
    }

    fn listed(&self, write: impl Fn(March, Verb) -> String) -> String {
        let moves = self.moves.iter().map(|&march| write(march, Verb::Move));
        let orders = moves.chain(self.invasion.map(|march| write(march, Verb::Invade))).join(", ");
        if orders.is_empty() { Verb::Hold.id().into() } else { orders }
    }
}

/// 0, where the figure is below that.
pub fn points(figure: i64) -> u32 {
    figure.try_into().unwrap_or(0)
}
