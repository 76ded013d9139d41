//! The Execute phase, in its sequence.

mod movement;
mod sheets;
mod underground;

pub use movement::{Blocked, Mover, RAZE_NEEDED, Ranking, RollOffs, causes_to_stay, chance_to_set_out, settle_clashes};
pub use sheets::{Support, draw_up};
pub use underground::SURFACE_NEEDED;

use super::{
    Event, Nordland, Step,
    battles::Battle,
    betrayals,
    house::Ability,
    orders::Order,
    state::{Fortifying, Place},
    throw::Throw,
    vocabulary::Roll,
};
use crate::rules::prelude::*;

/// The steps that the forecast and overrulings must know by name.
pub const MOVE: &str = "move";
pub const SHEETS: &str = "sheets";

pub const STEPS: &[(&str, StepFn<Nordland>)] = &[
    ("betray", betrayals::break_by_orders),
    ("raze", raze),
    (MOVE, movement::march),
    ("surface", underground::surface),
    ("control", control),
    ("works", fortify_and_recover),
    (SHEETS, sheets::draw_up),
];

/// N7.
fn raze(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    // N15: the Garrison's view counts as the turn began, before any marker goes down.
    let sees_far = |&banner: &PieceId| state.has(step.world, banner, Ability::Lookout);
    let lookouts: Vec<PieceId> = state.fielded().map(|(banner, _)| banner).filter(sees_far).collect();
    lookouts.into_iter().for_each(|banner| state.banner_mut(banner).lookout = true);
    for (banner, at, order) in state.ordered() {
        if order.razes() {
            let again = std::mem::replace(&mut state.sections[at].razed, true);
            step.emit(Event::Razed { banner, at, again });
        } else if order == Order::Underground {
            let until = step.world.turn + state.figures.tunnel_turns;
            state.banner_mut(banner).go(Place::Underground { left: at, until });
            step.emit(Event::WentUnderground { banner, at, until });
        }
    }
    Ok(Flow::Done)
}

/// N12, and N14 where two banners stand.
fn control(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let standing = state.occupancy(step.world.map);
    for (banner, at) in state.fielded().collect_vec() {
        if let [first, second] = standing[at] {
            let battle = Battle::new([first, second], defender(state, at, [first, second]));
            state.battles.entry(at).or_insert(battle);
        } else if let Some(from) = state.take(banner, at) {
            step.emit(Event::Took { banner, at, from });
        }
    }
    state.change_banners(|_, banner| banner.moved_in, |banner| banner.moved_in = false);
    Ok(Flow::Done)
}

/// N14.
fn defender(state: &Nordland, at: SectionId, banners: [PieceId; 2]) -> Option<PieceId> {
    let only = |test: &dyn Fn(PieceId) -> bool| match banners.map(test) {
        [true, false] => Some(banners[0]),
        [false, true] => Some(banners[1]),
        _ => None,
    };
    only(&|banner| !state.banners[&banner].moved_in)
        .or_else(|| only(&|banner| state.sections[at].owner == Some(banner.faction)))
        .or_else(|| only(&|banner| state.allied_owner(banner.faction, at).is_some()))
}

/// N13.
fn fortify_and_recover(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    step.each(state.ordered(), |step, (banner, at, order)| {
        let is_too_late = state.options.fortify == Fortifying::NextTurn && state.battles.contains_key(&at);
        if order == Order::Fortify && is_too_late && !state.banners[&banner].fortified {
            step.emit(Event::CaughtDigging { banner, at });
        } else if order == Order::Fortify {
            state.banner_mut(banner).fortified = true;
            step.emit(Event::Fortified { banner, at });
        } else if order == Order::Recover {
            let test = state.recovery(step.world, banner, at);
            let (rolled, needed) = (Throw::of(step, &Label::new(Roll::Recover, banner), &test)?, test.needed);
            let failed = !rolled.passed(needed);
            let worker = state.banner_mut(banner);
            worker.failed_recoveries = if failed { worker.failed_recoveries.saturating_add(1) } else { 0 };
            state.sections[at].razed &= failed;
            step.emit(Event::Recovery { banner, at, rolled, needed });
        }
        Ok(())
    })?;
    Ok(Flow::Done)
}
