//! Which rolls can be thrown by hand.

use super::{Nordland, Phase, World, house::Ability, state::Place, view, vocabulary::Roll};
use crate::rules::prelude::*;

/// The pickers offer the rolls that may still come. Dice for any other are taken too, and lapse.
pub fn form(state: &Nordland, world: World, form: &mut Form) -> Result<(Label, Face), Halt> {
    let next_banners = state.living().map(|faction| faction.piece(state.realm(faction).last_banner.saturating_add(1)));
    let mut banners: Vec<PieceId> = state.banners.keys().copied().chain(next_banners).collect();
    banners.sort();
    let likely = |roll| banners.iter().copied().filter(move |&banner| may_come(state, world, roll, banner));
    let is_to_come = |&roll: &Roll| match roll {
        Roll::Event => state.events.to_roll().next().is_some(),
        Roll::Result => !world.house.grades.is_empty(),
        _ => likely(roll).next().is_some(),
    };
    let rolls = Roll::ALL.iter().copied().filter(is_to_come);
    let roll = form.choose(Choice::new("the roll", rolls).otherwise(&|_| Ok(())))?;
    if roll == Roll::Result {
        return crate::engine::choose_roll_of(roll, form, world, state.events.earned.rolls(world, roll));
    }
    if roll == Roll::Event {
        let too_late = |_: &FactionId| not_now("an event is thrown by hand only when the turn waits for it");
        let faction = form.choose(Choice::new("the faction", state.events.to_roll()).otherwise(&too_late))?;
        return Ok((Label::new(roll, faction), 6));
    }

    // Only a deployment can come after a banner is raised.
    let to_be_raised =
        |banner: PieceId| roll == Roll::Deploy && banner.number > state.realm(banner.faction).last_banner;
    let known = |&banner: &PieceId| match state.banners.contains_key(&banner) || to_be_raised(banner) {
        true => Ok(()),
        false => Err(Refusal::Unreadable(say!(world.names, "there is no banner {}", banner))),
    };
    let hint = |&banner: &PieceId| view::banner_hint(state, world, banner);
    let banner = form.choose(Choice::new("the banner", likely(roll)).hint(&hint).otherwise(&known))?;
    let sides = match roll {
        Roll::Rerolls => state.figures.sacrifice_die,
        Roll::Deploy => world.map[state.realm(banner.faction).hq].borders.len().max(1) as Face,
        _ => 6,
    };
    Ok((Label::new(roll, banner), sides))
}

fn may_come(state: &Nordland, world: World, roll: Roll, banner: PieceId) -> bool {
    let place = state.banners.get(&banner).map(|banner| banner.place);
    let could = match roll {
        Roll::Deploy => state.has(world, banner, Ability::Summoning),
        _ if place.is_none() => false,
        Roll::Chase | Roll::ChaseTerrain => world.phase <= Phase::Retreats && state.has(world, banner, Ability::Chase),
        _ if !world.phase.has_orders_pending() => false,
        Roll::Underground => matches!(place, Some(Place::Underground { .. })),
        Roll::Rerolls => state.has(world, banner, Ability::Sacrifice),
        _ => matches!(place, Some(Place::Field(_) | Place::Underground { .. })),
    };
    could && !world.has_rolled(&Label::new(roll, banner))
}
