//! After an overruling: the battles, sheets and orders that hung on what has changed.

use super::{Ruling, battles::tear_up};
use crate::rules::{
    nordland::{
        Nordland, Phase,
        battles::Battle,
        execute::SHEETS,
        sheet::{Bonus, Cause, Side, with_bonuses},
    },
    prelude::*,
};

pub fn all(state: &mut Nordland, ruling: &mut Ruling, before: &Nordland) {
    call_off(state, ruling, before);
    join_battle(state, ruling, before);
    drop_support(state, ruling, before);
    if ruling.world.phase == Phase::Battles {
        renew_sheets(state, ruling, before);
    }
    lapse_orders(state, ruling, before);
}

/// It has come, gone or moved.
fn is_shifted(state: &Nordland, before: &Nordland, banner: PieceId) -> bool {
    let place = |state: &Nordland| state.banners.get(&banner).map(|banner| banner.place);
    place(state) != place(before)
}

fn call_off(state: &mut Nordland, ruling: &mut Ruling, before: &Nordland) {
    let standing = state.occupancy(ruling.world.map);
    let stands = |at: &SectionId, battle: &Battle| {
        // Its banners may have retreated, which is no reason to forget it.
        let as_it_was = before.battles.get(at).is_some_and(|old| old.banners == battle.banners)
            && battle.banners.iter().all(|&banner| !is_shifted(state, before, banner));
        standing[*at] == battle.banners || as_it_was
    };
    let off: Vec<SectionId> =
        state.battles.iter().filter(|(at, battle)| !stands(at, battle)).map(|(&at, _)| at).collect();
    for at in off {
        state.battles.remove(&at);
        ruling.say(say!(ruling.world.names, "the battle in {} is off", at));
    }
}

/// N14: a banner that is put beside an enemy attacks it. After the battles phase, they fight next turn.
fn join_battle(state: &mut Nordland, ruling: &mut Ruling, before: &Nordland) {
    let (world, standing) = (ruling.world, state.occupancy(ruling.world.map));
    for at in world.map.ids() {
        let [first, second] = standing[at] else { continue };
        let stayed = |&banner: &PieceId| !is_shifted(state, before, banner);
        if stayed(&first) && stayed(&second) {
            continue;
        }
        let mut battle = Battle::new([first, second], [first, second].into_iter().find(stayed));
        // The retreats end by closing every battle that is not postponed.
        if world.phase == Phase::Retreats && ruling.stage != Stage::Resolved {
            battle.outcome = Some(Outcome::Postponed);
        }
        state.battles.insert(at, battle);
        let when = if world.phase > Phase::Battles { " next turn" } else { "" };
        ruling.say(say!(world.names, "{} fight in {}{when}", [first, second], at));
    }
}

/// N15: a banner that is dissolved supports nobody, nor does one that is moved before the game is played.
fn drop_support(state: &mut Nordland, ruling: &mut Ruling, before: &Nordland) {
    let shifted: Vec<PieceId> = before.banners.keys().copied().filter(|&id| is_shifted(state, before, id)).collect();
    for (_, battle) in state.battles.iter_mut() {
        let Some(sheet) = &mut battle.sheet else { continue };
        let unplayed = battle.outcome.is_none() && sheet.turn == ruling.world.turn;
        let lapses = |bonus: &Bonus| {
            matches!(&bonus.0, Cause::Support(from) | Cause::AlliedModels(from)
                if shifted.contains(from) && (unplayed || !state.banners.contains_key(from)))
        };
        let base = sheet.base;
        let worth = |side: &Side| with_bonuses(base, &side.bonuses);
        for side in sheet.sides.iter_mut().filter(|side| side.bonuses.iter().any(lapses)) {
            let supported = worth(side);
            side.bonuses.retain(|bonus| !lapses(bonus));
            side.points = side.points.saturating_add(worth(side)).saturating_sub(supported);
            let points = side.points;
            ruling.say(say!(ruling.world.names, "{} loses that support, and has {points} points", side.banner));
        }
    }
}

/// A game that is still to be played gets a sheet for its banners as they are now, and for a friend who has come.
fn renew_sheets(state: &mut Nordland, ruling: &mut Ruling, before: &Nordland) {
    let map = ruling.world.map;
    let altered = |at: SectionId, banner: PieceId| {
        let kit = |state: &Nordland| {
            (state.banners.get(&banner).map(|it| it.fortified), state.army(banner).map(String::from))
        };
        let reinforced = state.fielded().any(|(other, there)| {
            is_shifted(state, before, other)
                && map.border(at, there).is_some()
                && state.friendly(banner.faction, other.faction)
        });
        kit(state) != kit(before) || reinforced
    };
    let open = state.battles.iter().filter(|(_, battle)| battle.outcome.is_none() && battle.sheet.is_some());
    let stale = open.filter(|(at, battle)| battle.banners.iter().any(|&banner| altered(**at, banner)));
    for at in stale.map(|(&at, _)| at).collect_vec() {
        ruling.say(tear_up(state, ruling, at));
    }
    if state.battles.values().any(|battle| battle.sheet.is_none()) {
        ruling.stage = Stage::Entering(SHEETS.into());
    }
}

/// N5: an order was for where its banner stood, and a banner in a battle holds.
fn lapse_orders(state: &mut Nordland, ruling: &mut Ruling, before: &Nordland) {
    for (&id, banner) in state.banners.clone().iter() {
        let engaged = |state: &Nordland| banner.at().is_some_and(|at| state.battles.contains_key(&at));
        let reordered = before.banners.get(&id).is_none_or(|old| old.order != banner.order);
        let lapses = is_shifted(state, before, id) || engaged(state) && (reordered || !engaged(before));
        if lapses && state.banner_mut(id).order.take().is_some() && ruling.world.phase.has_orders_pending() {
            ruling.say(say!(ruling.world.names, "the order of {} lapses", id));
        }
    }
}
