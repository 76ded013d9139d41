//! G1: the draft of turn 0.

use super::{Event, Greyhawk, Query, Roll, Step, ledger::Account, state::Land};
use crate::{overrule::cluster, rules::prelude::*, text::count};
use std::cmp::Reverse;

/// One nation a run, in roll-off order. Reading the roll-off again gives the same dice.
pub fn pick(state: &mut Greyhawk, step: &mut Step) -> Result<Flow, Wait> {
    let map = step.world.map;
    let points = state.figures.starting_points;
    let landless = state.living().filter(|nation| state.nations[nation].capital.is_none()).collect_vec();
    let ranking = step.roll_off(&landless, |nation| Label::new(Roll::Order, nation))?;
    let Some((nation, rolled)) = ranking.into_iter().next() else { return Ok(Flow::Done) };
    let capitals = capitals(state, map);
    if capitals.is_empty() {
        state.nation_mut(nation).out = true;
        step.emit(Event::NoRoom(nation));
        return Ok(Flow::Again);
    }
    let text = &|| {
        let rolled =
            if rolled.is_empty() { String::new() } else { format!("Rolled off {}. ", rolled.iter().join(" then ")) };
        format!(
            "{rolled}Pick {}, the Capital first, then the points in each; the last gets the rest of {points}.",
            count(state.figures.starting_territories.into(), "connected territory")
        )
    };
    let lands = step.ask(Ask { label: Label::new(Query::Draft, nation), rule: "G1", text }, |form| {
        let picked = homeland(state, map, &capitals, form)?;
        share_out(&picked, points, state.options.territory_cap, form)
    })?;
    lands.iter().for_each(|&(at, troops)| state.lands[at] = Land { owner: Some(nation), troops, ..Land::default() });
    state.nation_mut(nation).capital = lands.first().map(|(at, _)| *at);
    state.post(nation, step.world.turn, Account::Start, points, "the draft".into());
    step.emit(Event::Founded { nation, lands, rolled });
    Ok(Flow::Again)
}

/// Whether the map suggests it as a start for this many nations.
fn is_fair(state: &Greyhawk, map: &Map, at: SectionId) -> bool {
    map.starts.get(&state.nations.len()).is_some_and(|starts| starts.contains(&at))
}

/// The fair starts come first, then those furthest from all others. The first is the default.
fn capitals(state: &Greyhawk, map: &Map) -> Vec<SectionId> {
    let steps = map.distances(map.ids().filter(|&at| state.lands[at].owner.is_some()));
    let wanted = state.figures.starting_territories.into();
    let is_free = |at| state.lands[at].owner.is_none();
    let possible = map.ids().filter(|&at| is_free(at) && cluster(map, at, wanted, is_free).len() == wanted);
    possible.ordered_by_key(|&at| (!is_fair(state, map, at), Reverse(steps[at]))).collect()
}

/// The free territories that border those `picked`.
fn beside(state: &Greyhawk, map: &Map, picked: &[SectionId]) -> Vec<SectionId> {
    let free = |next: &SectionId| state.lands[*next].owner.is_none() && !picked.contains(next);
    picked.iter().flat_map(|&at| map.neighbours(at)).filter(free).sorted().dedup().collect()
}

/// What can be picked next, so that all end up joined. Of three, the link to the Capital may be picked last.
fn additions(state: &Greyhawk, map: &Map, picked: &[SectionId]) -> Vec<SectionId> {
    let near = beside(state, map, picked);
    match *picked {
        _ if state.figures.starting_territories != 3 => near,
        [capital] => {
            let thirds = |&second: &SectionId| beside(state, map, &[capital, second]);
            let seconds = near.iter().copied().filter(|second| !thirds(second).is_empty());
            seconds.chain(near.iter().flat_map(thirds)).unique().collect()
        }
        [capital, second] if map.border(capital, second).is_none() => {
            near.into_iter().filter(|&link| picked.iter().all(|&at| map.border(at, link).is_some())).collect()
        }
        _ => near,
    }
}

fn homeland(state: &Greyhawk, map: &Map, capitals: &[SectionId], form: &mut Form) -> Result<Vec<SectionId>, Halt> {
    let hint = |&at: &SectionId| {
        format!("{}{}", if is_fair(state, map, at) { "a fair start; " } else { "" }, map[at].terrain.id())
    };
    let mut picked = vec![form.choose(Choice::new("the Capital", capitals.iter().copied()).hint(&hint))?];
    while picked.len() < state.figures.starting_territories.into() {
        picked.push(form.choose(Choice::new("a connected territory", additions(state, map, &picked)).hint(&hint))?);
    }
    Ok(picked)
}

/// Each territory must take what those after it cannot hold. The last gets what is left.
fn share_out(picked: &[SectionId], points: u32, cap: u32, form: &mut Form) -> Result<Vec<(SectionId, u32)>, Halt> {
    let (mut shares, mut left) = (Vec::new(), points);
    for (&at, after) in picked.iter().zip((0..picked.len() as u32).rev()) {
        let prompt = format!("the points in {}", form.names.map.title(at));
        let range = left.saturating_sub(after * cap)..=left.min(cap);
        let troops = if after == 0 { left } else { form.amount(&prompt, range, left / (after + 1))? };
        shares.push((at, troops));
        left -= troops;
    }
    Ok(shares)
}
