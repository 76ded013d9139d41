//! After an overruling: the invasions, orders and books that hung on what has changed.

use super::Ruling;
use crate::rules::{
    greyhawk::{Greyhawk, Phase, World, ledger::Account},
    prelude::*,
};

pub fn all(state: &mut Greyhawk, ruling: &mut Ruling, before: &Greyhawk) -> Result<(), Refusal> {
    state.living().try_for_each(|nation| capital(state, ruling, before, nation))?;
    if state.figures.garrison != before.figures.garrison {
        for joined in state.invasions.values_mut().filter(|invasion| invasion.engaged) {
            joined.garrison.get_or_insert(before.figures.garrison);
        }
    }
    for number in state.invasions.keys().copied().collect_vec() {
        invasion(state, ruling, before, number);
    }
    for nation in ruling.world.names.faction_ids() {
        orders(state, ruling, before, nation);
        balance(state, ruling, nation);
    }
    Ok(())
}

/// Whatever the nation has gained or lost is put down to the ruling.
fn balance(state: &mut Greyhawk, ruling: &Ruling, nation: FactionId) {
    let change = i128::from(state.points_of(nation)) - state.books(nation).balance();
    let account = if change > 0 { Account::Received } else { Account::Lost };
    let points = u64::try_from(change.abs()).unwrap_or(u64::MAX);
    state.post(nation, ruling.world.turn, account, points, "the organizer's ruling".into());
}

/// G13 knows a Capital that is taken, but not one that is neutral.
fn capital(state: &Greyhawk, ruling: &mut Ruling, before: &Greyhawk, nation: FactionId) -> Result<(), Refusal> {
    let names = ruling.world.names;
    let holder = |state: &Greyhawk| state.lands[state.nations.get(&nation)?.capital?].owner;
    let was_out = before.nations.get(&nation).is_some_and(|old| old.out);
    match holder(state) {
        None if holder(before).is_some() || was_out => {
            return not_now(say!(names, "{} needs a Capital; move it first, or `withdraw` it", nation));
        }
        Some(taker) if taker != nation && holder(before) == Some(nation) => {
            ruling.say(say!(names, "{} falls as the turn ends, unless it has its Capital back", nation));
        }
        _ => {}
    }
    Ok(())
}

/// The troops fill the own territories nearest to where they set out. What finds no room is lost.
pub fn send_home(state: &mut Greyhawk, world: World, number: u32) -> Option<String> {
    let invasion = state.invasions.remove(&number)?;
    let (nation, mut left) = (invasion.invader, invasion.troops);
    let steps = world.map.distances([invasion.from]);
    let homes = state.lands_of(nation).ordered_by_key(|&at| steps[at].unwrap_or(u32::MAX)).collect_vec();
    state.follow(nation, |_, at| homes.first().copied().filter(|_| at == invasion.target));
    for at in homes {
        let troops = left.min(state.room(at));
        state.lands[at].troops += troops;
        left -= troops;
    }
    state.nation_mut(nation).invaded = None;
    let lost = if left > 0 { format!(", but for {left} that find no room") } else { String::new() };
    Some(say!(world.names, "battle {number} is off, and the troops of {} go home{lost}", nation))
}

fn invasion(state: &mut Greyhawk, ruling: &mut Ruling, before: &Greyhawk, number: u32) {
    let (invasion, settling) = (state.invasions[&number].clone(), state.settling);
    let holder = state.lands[invasion.target].owner;
    if holder == Some(invasion.invader) || state.is_team_land(ruling.world.names, invasion.invader, invasion.target) {
        return send_home(state, ruling.world, number).into_iter().for_each(|clause| ruling.say(clause));
    }
    let changed_hands = holder != before.lands[invasion.target].owner;
    if changed_hands {
        state.make_foes(ruling.world.names, invasion.invader, invasion.target);
    }
    if invasion.report.as_ref().is_some_and(|report| changed_hands || !settling && !report.fits(state, &invasion)) {
        state.invasions.entry(number).and_modify(|invasion| invasion.report = None);
        ruling.say(format!("battle {number} needs a new result"));
        if ruling.is_underway() && !settling {
            ruling.stage = Stage::Open;
        }
    }
}

/// Orders are for the lands and troops as they were, so they lapse with any change to those.
fn orders(state: &mut Greyhawk, ruling: &mut Ruling, before: &Greyhawk, nation: FactionId) {
    let holdings = |state: &Greyhawk| state.lands_of(nation).map(|at| (at, state.lands[at].troops)).collect_vec();
    let lapses = holdings(state) != holdings(before)
        || state.options.territory_cap < before.options.territory_cap
        || ruling.world.phase != Phase::Movement
        || ruling.stage == Stage::Resolved;
    if state.nation_mut(nation).plan.take_if(|_| lapses).is_some() {
        ruling.say(say!(ruling.world.names, "the orders of {} lapse", nation));
    }
    if !state.lands_of(nation).eq(before.lands_of(nation)) {
        state.lands_of(nation).collect_vec().into_iter().for_each(|at| state.lands[at].raise = None);
    }
    let gone = before.invasions.iter().filter(|(_, invasion)| invasion.invader == nation && state.nations[&nation].out);
    gone.for_each(|(number, _)| ruling.say(format!("battle {number} is off")));
}
