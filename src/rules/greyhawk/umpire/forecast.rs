//! The forecast: what the orders that a viewer knows would bring.

use crate::{
    engine::{
        Audience, FactionId, Named, Viewer, say,
        umpire::{Outlook, Prospect},
    },
    map::SectionId,
    rules::greyhawk::{
        Greyhawk, Phase, World,
        movement::{March, Plan},
        reinforcements::INCOME,
        state::{GARRISON, Neutrals, Relation},
    },
};
use itertools::Itertools;

/// The plans that a viewer can read.
struct Known<'a> {
    state: &'a Greyhawk,
    world: World<'a>,
    plans: Vec<(FactionId, &'a Plan)>,
}

pub fn outlook(state: &Greyhawk, world: World, viewer: Viewer) -> Outlook {
    let (names, mut outlook) = (world.names, Outlook::default());
    let (readable, secret): (Vec<_>, Vec<_>) = state.living().partition(|&nation| viewer.sees(Audience::Only(nation)));
    let plans = readable.iter().filter_map(|nation| Some((*nation, state.nations[nation].plan.as_ref()?)));
    let known = Known { state, world, plans: plans.collect() };
    for (number, invasion) in state.invasions.iter().filter(|(_, invasion)| invasion.report.is_none()) {
        let note =
            format!("battle {number}{}", if invasion.second && !invasion.engaged { ", after another" } else { "" });
        outlook.battles.push(known.battle(invasion.invader, invasion.troops, invasion.target, 1.0, note));
    }
    for &(nation, plan) in &known.plans {
        for &March { from, to, troops } in &plan.moves {
            let (what, note) = (say!(names, "move {} {} {troops}", from, to), say!(names, "{} then has ", to));
            let note = note + &known.troops_after(to).to_string();
            outlook.moves.push(Prospect { subject: nation.name(names), what, chance: 1.0, note });
        }
        plan.invasion.into_iter().for_each(|march| known.invasion(nation, march, &mut outlook));
    }
    match world.phase {
        Phase::Reinforcements => outlook.moves.extend(readable.iter().map(|&nation| income(state, world, nation))),
        Phase::Movement => {
            outlook.warnings.extend(state.living().filter_map(|nation| known.open_capital(nation)));
            outlook
                .remarks
                .extend((!secret.is_empty()).then(|| "Troops whose orders are secret are taken to stay.".into()));
        }
        _ => {}
    }
    for nation in state.living() {
        if let Some(at) = state.nations[&nation].capital.filter(|&at| !state.owns(nation, at)) {
            outlook.warnings.push(say!(names, "{} has lost its Capital, {}, and falls as the turn ends.", nation, at));
        }
    }
    outlook
}

/// G4.
fn income(state: &Greyhawk, world: World, nation: FactionId) -> Prospect {
    let mut after = state.clone();
    let raised = after.collect_income(nation);
    let what = format!("income {}", state.lands_of(nation).count() as u64 * u64::from(INCOME));
    let note = format!("raises {raised}; its banks then hold {}", after.banks_of(nation));
    Prospect { subject: nation.name(world.names), what, chance: 1.0, note }
}

impl Known<'_> {
    fn troops_after(&self, at: SectionId) -> u32 {
        let moves = || self.plans.iter().flat_map(|(_, plan)| &plan.moves);
        let invasions = self.plans.iter().flat_map(|(_, plan)| &plan.invasion);
        let arriving: u32 = moves().filter(|march| march.to == at).map(|march| march.troops).sum();
        let leaving: u32 = moves().chain(invasions).filter(|march| march.from == at).map(|march| march.troops).sum();
        (self.state.lands[at].troops + arriving).saturating_sub(leaving)
    }

    fn invaders_of(&self, at: SectionId) -> Vec<FactionId> {
        let invading = self.plans.iter().filter(|(_, plan)| plan.invasion.is_some_and(|march| march.to == at));
        invading.map(|(nation, _)| *nation).collect()
    }

    fn battle(&self, invader: FactionId, troops: u32, at: SectionId, chance: f64, note: String) -> Prospect {
        let (names, land) = (self.world.names, self.state.lands[at]);
        let defender = land.owner.map_or("garrison".into(), |owner| owner.name(names));
        let what = format!("{} {troops} v {defender} {}", invader.name(names), self.troops_after(at) + GARRISON);
        let bank = (land.bank > 0).then(|| format!("a bank of {} can be called up", land.bank));
        let falls = land.owner.filter(|owner| self.state.nations[owner].capital == Some(at));
        let falls = falls.map(|owner| say!(names, "{} falls with it", owner));
        let note = [Some(note), bank, falls].into_iter().flatten().filter(|note| !note.is_empty()).join("; ");
        Prospect { subject: self.world.map.title(at), what, chance, note }
    }

    /// G6 and G7. Among rivals, the chance is that of being the first to arrive.
    fn invasion(&self, nation: FactionId, March { from, to, troops }: March, outlook: &mut Outlook) {
        let (state, names, rivals) = (self.state, self.world.names, self.invaders_of(to));
        let (owner, queued) = (state.lands[to].owner, state.invasions.values().any(|other| other.target == to));
        let first = if queued { 0.0 } else { 1.0 / rivals.len() as f64 };
        let order = match () {
            _ if queued => "only after the battle that is pending there",
            _ if rivals.len() > 1 => "if first in the roll-off; else it may fight whoever then holds it",
            _ => "",
        };
        let note = say!(names, "{} then has ", from) + &self.troops_after(from).to_string();
        let what = say!(names, "invade {} {} {troops}", from, to);
        outlook.moves.push(Prospect { subject: nation.name(names), what, chance: 1.0, note });
        if owner.is_some() || state.options.neutrals == Neutrals::Garrison {
            outlook.battles.push(self.battle(nation, troops, to, first, order.into()));
        }
        if rivals.len() > 1 && rivals[0] == nation {
            outlook.warnings.push(say!(names, "{} are sent to one territory, {}.", rivals, to));
        }
        if let Some(friend) = owner.filter(|&owner| state.relation([nation, owner]) == Relation::Friendly) {
            outlook.warnings.push(say!(names, "{} betrays {} by invading {}; they become Foes.", nation, friend, to));
        }
        if !self.invaders_of(from).is_empty() {
            outlook.warnings.push(say!(names, "{} sets out from {}, which is invaded itself.", nation, from));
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
