//! G13: a Capital falls.

use super::{Event, Greyhawk, Query, Step, World, house::Ability, invasion::Invasion, ledger::Account, state::Stance};
use crate::rules::{brief::Meeting, prelude::*};
use std::collections::BTreeMap;

/// Each nation that has lost its Capital, with who holds it.
fn fallen(state: &Greyhawk) -> BTreeMap<FactionId, FactionId> {
    let holder =
        |nation: FactionId| state.lands[state.nations[&nation].capital?].owner.filter(|&holder| holder != nation);
    state.living().filter_map(|nation| Some((nation, holder(nation)?))).collect_tree()
}

/// Who is left with a nation's land once all have fallen that will: itself, a conqueror, or in a ring nobody.
fn heir(fallen: &BTreeMap<FactionId, FactionId>, nation: FactionId) -> Option<FactionId> {
    let chain = std::iter::successors(Some(nation), |last| fallen.get(last).copied());
    chain.take(fallen.len() + 1).find(|link| !fallen.contains_key(link))
}

/// G14. Before Resolution, a lost Capital counts all the same.
pub fn merits(state: &Greyhawk, world: World) -> Vec<Merit> {
    let fallen = fallen(state);
    let lands = |nation| {
        let inherited = state.living().filter(|&other| heir(&fallen, other) == Some(nation));
        inherited.map(|other| state.score(world, other)).sum::<i64>()
    };
    let can_win = |nation| !state.nations[&nation].out && !fallen.contains_key(&nation);
    state.nations.keys().map(|&nation| Merit { can_win: can_win(nation), figures: [lands(nation), 0] }).collect()
}

/// The territories whose banks a fallen nation may still give away.
fn untouched(state: &Greyhawk, map: &Map, nation: FactionId, conqueror: FactionId) -> Vec<SectionId> {
    let (steps, invaded) = (map.distances(state.nations[&nation].capital), state.nations[&conqueror].invaded);
    let is_far = |at: SectionId| steps[at].is_none_or(|steps| steps >= state.figures.gift_distance);
    state.lands_of(nation).filter(|&at| is_far(at) && invaded != Some(at)).collect()
}

/// The last gifts of those who fall.
pub fn bequeath(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let (world, fallen) = (step.world, fallen(state));
    let bequests = step.each(&fallen, |step, (&nation, &conqueror)| {
        let lands = untouched(state, world.map, nation, conqueror);
        let points: u64 = lands.iter().map(|&at| u64::from(state.lands[at].bank)).sum();
        let fit = |other: &FactionId| {
            !fallen.contains_key(other)
                && state.relation([nation, *other]) == Stance::Friendly
                && !state.nations[&nation].fought.contains(other)
        };
        let fall = state.nations[&nation].capital.map(|at| Meeting { at, attacker: conqueror, defender: Some(nation) });
        let may_give = points > 0 && fall.is_some_and(|fall| state.has(world, nation, fall, Ability::LastGift));
        let heirs = state.living().filter(|other| may_give && fit(other)).collect_vec();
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
    let fallen = fallen(state);
    for &nation in fallen.keys() {
        step.emit(hand_over(state, step.world, nation, heir(&fallen, nation)));
    }
    carry_invasions_over(state, step);
    Ok(Flow::Done)
}

fn hand_over(state: &mut Greyhawk, world: World, nation: FactionId, heir: Option<FactionId>) -> Event {
    let (banks, lands) = (state.banks_of(nation), state.lands_of(nation).collect_vec());
    state.post(nation, world.turn, Account::Lost, state.troops_of(nation), "its troops, as the nation fell".into());
    match heir {
        Some(heir) => {
            let what = say!(world.names, "the banks of {}, which fell to {}", nation, heir);
            state.transfer([nation, heir], world.turn, banks, what);
        }
        None => state.post(nation, world.turn, Account::Lost, banks, "its banks, as the nation fell".into()),
    }
    for &at in &lands {
        state.lands[at] = state.lands[at].passed_to(heir);
    }
    state.put_out(nation);
    Event::Fell { nation, heir, territories: lands.len(), banks }
}

/// What was postponed is next turn's invasion, against whoever holds the land now.
fn carry_invasions_over(state: &mut Greyhawk, step: &mut Step) {
    state.nations.values_mut().for_each(|nation| nation.invaded = None);
    for (number, invasion) in std::mem::take(&mut state.invasions) {
        let Invasion { invader, target, troops, .. } = invasion;
        if state.owns(invader, target) {
            state.station(step, invader, target, troops);
        } else {
            state.make_foes(step.world.names, invader, target);
            // Against a team-mate it waits out of battle, and turns back as the next ones are joined.
            let engaged = invasion.engaged && !state.is_team_land(step.world.names, invader, target);
            state.nation_mut(invader).invaded = Some(target);
            state.invasions.insert(number, Invasion { put_off: false, engaged, ..invasion });
        }
    }
}
