//! The forecast: what the orders that a viewer knows would bring.

use super::{
    Greyhawk, Phase, World,
    movement::Verb,
    plan::{March, Plan, points},
};
use crate::rules::prelude::*;

/// The plans that a viewer can read.
struct Known<'a> {
    state: &'a Greyhawk,
    world: World<'a>,
    /// As they would be carried out.
    plans: Vec<(FactionId, Plan)>,
}

impl Forecasts for Greyhawk {
    fn forecast(&self, world: World, _: &Stage) -> Forecast {
        let (names, mut forecast) = (world.names, Forecast::default());
        let (readable, secret): (Vec<_>, Vec<_>) = self.living().partition(|&nation| world.knows(nation));
        let plans = readable.iter().filter_map(|nation| Some((*nation, self.nations[nation].plan.as_ref()?)));
        let crowded = |(nation, plan): (FactionId, &Plan)| {
            plan.warning(self, names).map(|warning| say!(names, "The moves of {} go {warning}.", nation))
        };
        forecast.warnings.extend(plans.clone().filter_map(crowded));
        let plans = plans.map(|(nation, plan)| (nation, plan.carried_out(self).0));
        let known = Known { state: self, world, plans: plans.collect() };
        for (number, invasion) in self.invasions.iter().filter(|(_, invasion)| invasion.report.is_none()) {
            let note =
                format!("battle {number}{}", if invasion.second && !invasion.engaged { ", after another" } else { "" });
            known.battle(invasion.invader, invasion.troops, invasion.target, 1.0, note, &mut forecast);
            if invasion.is_cut_off(self, world.map) {
                let warning =
                    say!(names, "Unless {} wins battle {number}, its troops have no way home.", invasion.invader);
                forecast.warn(warning);
            }
        }
        for &(nation, ref plan) in &known.plans {
            plan.moves.iter().for_each(|&march| known.march(nation, Verb::Move, march, &mut forecast));
            plan.invasion.into_iter().for_each(|march| known.invasion(nation, march, &mut forecast));
        }
        match world.phase {
            Phase::Reinforcements => readable.iter().for_each(|&nation| income(self, world, nation, &mut forecast)),
            Phase::Movement => {
                forecast.warnings.extend(self.living().filter_map(|nation| known.open_capital(nation)));
                if !secret.is_empty() {
                    forecast.remark("Troops whose orders are secret are taken to stay.");
                }
            }
            _ => {}
        }
        for nation in self.living() {
            if let Some(at) = self.nations[&nation].capital.filter(|&at| !self.owns(nation, at)) {
                forecast.warn(say!(names, "{} has lost its Capital, {}, and falls as the turn ends.", nation, at));
            }
        }
        forecast
    }
}

/// G4.
fn income(state: &Greyhawk, world: World, nation: FactionId, forecast: &mut Forecast) {
    let mut after = state.clone();
    let raised = after.collect_income(nation);
    let what = format!("income {}", state.lands_of(nation).count() as u64 * u64::from(state.figures.income));
    let note = format!("raises {raised}; its banks then hold {}", after.banks_of(nation));
    forecast.add_move(nation.name(world.names), what, 1.0, note);
}

impl Known<'_> {
    fn troops_after(&self, at: SectionId) -> u32 {
        let owners = self.plans.iter().find(|(nation, _)| self.state.owns(*nation, at));
        owners.map_or(self.state.lands[at].troops, |(_, plan)| points(plan.troops_after(self.state, at)))
    }

    fn invaders_of(&self, at: SectionId) -> Vec<FactionId> {
        let invading = self.plans.iter().filter(|(_, plan)| plan.invasion.is_some_and(|march| march.to == at));
        invading.map(|(nation, _)| *nation).collect()
    }

    /// A move says what it makes of its goal, and an invasion what it leaves at home.
    fn march(&self, nation: FactionId, verb: Verb, march: March, forecast: &mut Forecast) {
        let (names, at) = (self.world.names, if verb == Verb::Move { march.to } else { march.from });
        let note = say!(names, "{} then has ", at) + &self.troops_after(at).to_string();
        forecast.add_move(nation.name(names), march.words(verb, names), 1.0, note);
    }

    fn battle(
        &self,
        invader: FactionId,
        troops: u32,
        at: SectionId,
        chance: f64,
        note: String,
        forecast: &mut Forecast,
    ) {
        let (names, land) = (self.world.names, self.state.lands[at]);
        let defender = land.owner.map_or("garrison".into(), |owner| owner.name(names));
        let (state, meeting) = (self.state, self.state.meeting(invader, at));
        let joined = state.battle_for(at);
        let [troops, defenders] = match joined {
            Some((number, battle)) if battle.invader == invader => battle.fielded(state, self.world, number),
            Some((_, battle)) => meeting.fielded(state, self.world, [troops, battle.defenders(state)]),
            None => meeting.fielded(state, self.world, [troops, self.troops_after(at) + state.figures.garrison]),
        };
        let what = format!("{} {troops} v {defender} {defenders}", invader.name(names));
        let may_call_up =
            state.bank_on_call(self.world, meeting) > 0 && (joined.is_none() || self.state.awaits_call_up(at));
        let bank = may_call_up.then(|| format!("a bank of {} can be called up", land.bank));
        let falls = land.owner.filter(|owner| self.state.nations[owner].capital == Some(at));
        let falls = falls.map(|owner| say!(names, "{} falls with it", owner));
        let note = [Some(note), bank, falls].into_iter().flatten().filter(|note| !note.is_empty()).join("; ");
        forecast.add_battle(self.world.map.title(at), what, chance, note);
    }

    /// G6 and G7. Among rivals, the chance is that of being the first to arrive.
    fn invasion(&self, nation: FactionId, march: March, forecast: &mut Forecast) {
        let March { from, to, troops } = march;
        let (state, names, rivals) = (self.state, self.world.names, self.invaders_of(to));
        let queued = state.is_invaded(to);
        let first = if queued { 0.0 } else { 1.0 / rivals.len() as f64 };
        let order = match () {
            _ if queued => "only after the battle that is pending there",
            _ if rivals.len() > 1 => "if first in the roll-off; else it may fight whoever then holds it",
            _ => "",
        };
        self.march(nation, Verb::Invade, march, forecast);
        if state.is_guarded(to) {
            self.battle(nation, troops, to, first, order.into(), forecast);
        }
        if rivals.len() > 1 && rivals[0] == nation {
            forecast.warn(say!(names, "{} are sent to one territory, {}.", rivals, to));
        }
        if state.is_team_land(names, nation, to) {
            forecast.warn(say!(names, "{} will turn back from {}, which a team-mate holds.", nation, to));
        } else if let Some(friend) = state.betrayed(names, nation, to) {
            forecast.warn(say!(names, "{} betrays {} by invading {}; they become Foes.", nation, friend, to));
        }
        if !self.invaders_of(from).is_empty() {
            forecast.warn(say!(names, "{} sets out from {}, which is invaded itself.", nation, from));
        }
    }

    /// A Capital with only its garrison, which the moves have emptied or which a foreign army can reach.
    fn open_capital(&self, nation: FactionId) -> Option<String> {
        let (state, names) = (self.state, self.world.names);
        let at = state.nations[&nation].capital.filter(|&at| state.owns(nation, at) && self.troops_after(at) == 0)?;
        let near = self.world.map.neighbours(at).map(|next| state.lands[next]).filter(|land| land.troops > 0);
        let near = near.filter_map(|land| land.owner).filter(|&other| other != nation).sorted().dedup().collect_vec();
        let danger = match (&self.invaders_of(at)[..], &near[..]) {
            (invaders @ [_, ..], _) => say!(names, "invading it: {}", invaders),
            (_, [_, ..]) => say!(names, "next to it: {}", near),
            _ if state.lands[at].troops > 0 => "no foreign troops are next to it".into(),
            _ => return None,
        };
        Some(say!(names, "The Capital of {}, {}, is left open, with only its garrison; {danger}.", nation, at))
    }
}
