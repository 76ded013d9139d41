//! G13: a Capital falls.

use super::{Event, Greyhawk, Query, Step, ledger::Account, state::Relation};
use crate::engine::{Ask, Choice, FactionId, Flow, Label, Wait, say};
use itertools::Itertools;
use std::collections::BTreeMap;

const FAR_FROM_CAPITAL: u32 = 2;

/// Each nation that has lost its Capital, with who holds it.
fn fallen(state: &Greyhawk) -> BTreeMap<FactionId, FactionId> {
    let holder =
        |nation: FactionId| state.lands[state.nations[&nation].capital?].owner.filter(|&holder| holder != nation);
    state.living().filter_map(|nation| Some((nation, holder(nation)?))).collect()
}

/// Who is left with a nation's land once all have fallen that will: itself, a conqueror, or in a ring nobody.
fn heir(fallen: &BTreeMap<FactionId, FactionId>, nation: FactionId) -> Option<FactionId> {
    let chain = std::iter::successors(Some(nation), |last| fallen.get(last).copied());
    chain.take(fallen.len() + 1).find(|link| !fallen.contains_key(link))
}

/// G14. Where the organizer ends it before Resolution, a lost Capital counts all the same.
pub fn leaders(state: &Greyhawk) -> Vec<FactionId> {
    let fallen = fallen(state);
    let lands = |nation| {
        state
            .living()
            .filter(|&other| heir(&fallen, other) == Some(nation))
            .flat_map(|other| state.lands_of(other))
            .count()
    };
    state.living().filter(|nation| !fallen.contains_key(nation)).max_set_by_key(|&nation| lands(nation))
}

pub fn bequeath(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let (world, fallen) = (step.world, fallen(state));
    let bequests = step.each(&fallen, |step, (&nation, conqueror)| {
        let steps = world.map.distances(state.nations[&nation].capital);
        let untouched = state.lands_of(nation).filter(|&at| {
            steps[at].is_none_or(|steps| steps >= FAR_FROM_CAPITAL) && state.nations[conqueror].invaded != Some(at)
        });
        let (lands, points) =
            (untouched.clone().collect_vec(), untouched.map(|at| u64::from(state.lands[at].bank)).sum::<u64>());
        let fit = |other: &FactionId| {
            !fallen.contains_key(other)
                && state.relation([nation, *other]) == Relation::Friendly
                && !state.nations[&nation].fought.contains(other)
        };
        let heirs = state.living().filter(|other| points > 0 && fit(other)).collect_vec();
        let text =
            &|| say!(world.names, "{} has fallen. Who gets the {points} points banked in its far territories?", nation);
        let ask = Ask { label: Label::new(Query::Bequest, nation), rule: "G13", text };
        let heir = step.ask(ask, |form| {
            form.maybe("nobody", Choice::new("the heir", heirs.clone()).default(heirs.first().copied()))
        })?;
        Ok(heir.map(|heir| (nation, heir, lands)))
    })?;
    for (nation, heir, lands) in bequests.into_iter().flatten() {
        let points =
            lands.into_iter().fold(0_u32, |sum, at| sum.saturating_add(std::mem::take(&mut state.lands[at].bank)));
        step.emit(state.give(world, [nation, heir], points));
    }
    Ok(Flow::Done)
}

/// In a chain all passes to the conqueror who survives; a ring has none. This also closes the turn.
pub fn fall(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let (world, fallen) = (step.world, fallen(state));
    for &nation in fallen.keys() {
        let heir = heir(&fallen, nation);
        let (troops, banks, lands) =
            (state.troops_of(nation), state.banks_of(nation), state.lands_of(nation).collect_vec());
        state.post(nation, world.turn, Account::Lost, troops, "its troops, as the nation fell".into());
        match heir {
            Some(heir) => state.transfer(
                [nation, heir],
                world.turn,
                banks,
                say!(world.names, "the banks of {}, which fell to {}", nation, heir),
            ),
            None => state.post(nation, world.turn, Account::Lost, banks, "its banks, as the nation fell".into()),
        }
        for &at in &lands {
            let land = &mut state.lands[at];
            (land.owner, land.troops, land.bank) = (heir, 0, if heir.is_some() { land.bank } else { 0 });
        }
        state.put_out(nation);
        step.emit(Event::Fell { nation, heir, territories: lands.len(), banks });
    }
    // A postponed invasion of land that has come to the invader has nobody left to fight.
    for (number, invasion) in state.invasions.clone() {
        if state.owns(invasion.invader, invasion.target) {
            state.invasions.remove(&number);
            state.station(step, invasion.invader, invasion.target, invasion.troops);
        } else if let Some(holder) = state.lands[invasion.target].owner {
            state.relate([invasion.invader, holder], Relation::Foe);
        }
    }
    state.invasions.values_mut().for_each(|invasion| invasion.put_off = false);
    for (id, nation) in &mut state.nations {
        nation.invaded =
            state.invasions.values().find(|invasion| invasion.invader == *id).map(|invasion| invasion.target);
    }
    Ok(Flow::Done)
}
