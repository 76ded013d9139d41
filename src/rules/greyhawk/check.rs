//! What must hold of any position, so that an edited save is refused before a rule trips on it.

use super::{Greyhawk, World, plan::Plan, state::MOST_POINTS};
use crate::rules::prelude::*;

/// An amount that has no cap must still leave room for what is added to it.
const MOST_UNCAPPED: u32 = u32::MAX / 2;

pub fn soundness(state: &Greyhawk, world: World) -> Result<(), String> {
    state.figures.check()?;
    let (names, cap) = (world.names, state.options.territory_cap);
    ensure(state.nations.len() == names.factions.len(), || "a faction has no nation".into())?;
    for (at, land) in state.lands.iter() {
        let owned = land.owner.map_or(land.troops == 0 && land.bank == 0, |owner| !state.nations[&owner].out);
        ensure(land.troops <= cap, || say!(names, "{} has more troops than the cap of {cap}", at))?;
        ensure(owned && land.bank < MOST_UNCAPPED, || say!(names, "the troops or the bank of {} cannot be there", at))?;
    }
    for (&id, nation) in &state.nations {
        ensure(state.books(id).balance() == state.points_of(id).into(), || {
            say!(names, "the books of {} do not balance", id)
        })?;
        let fits = |plan: &Plan| plan.fits(state, id);
        ensure(nation.plan.as_ref().is_none_or(fits), || {
            say!(names, "the orders of {} move troops that it lacks", id)
        })?;
    }
    ensure((1..=MOST_POINTS).contains(&cap), || format!("a territory's cap is from 1 to {MOST_POINTS}"))?;
    state.check_start()?;
    for (number, invasion) in &state.invasions {
        let most = invasion.troops.max(invasion.onlookers).max(invasion.garrison(state));
        ensure(most < MOST_UNCAPPED, || format!("battle {number} has more points than can be counted"))?;
    }
    let engaged = state.invasions.values().filter(|invasion| invasion.engaged);
    ensure(engaged.map(|invasion| invasion.target).all_unique(), || "a territory has two battles at once".into())?;
    state.battles().try_for_each(|(number, invasion)| {
        let fits = state.settling || invasion.report.as_ref().is_none_or(|report| report.fits(state, invasion));
        ensure(fits, || format!("battle {number} has more casualties than troops"))
    })
}
