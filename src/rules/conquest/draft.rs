//! C2 and C9: the land that players start with.

use super::{Conquest, Event, Query, Roll, Step, World, setup::Drafter, view};
use crate::{dice::Random, rules::prelude::*};

/// Starts that keep further than this from anyone's land leave the last in the draft too little room.
const FAR_ENOUGH: u32 = 2;

/// One pick at a time, each committed.
pub fn play(state: &mut Conquest, step: &mut Step) -> Result<Flow, Wait> {
    let world = step.world;
    if state.order.is_empty() {
        let ranking = step.roll_off(&state.in_play(), |player| Label::new(Roll::Draft, player))?;
        state.order = ranking.into_iter().map(|(player, _)| player).collect();
        step.emit(Event::RolledOff { order: state.order.clone() });
        return Ok(Flow::Again);
    }
    let next = state.order.iter().copied().min_by_key(|&player| state.size(player));
    let Some((player, best)) = next.and_then(|player| Some((player, best_pick(state, world, player)?))) else {
        deal_the_rest(state, step)?;
        step.emit_all(state.order.iter().map(|&player| Event::Started { player, land: state.land(player).collect() }));
        return Ok(Flow::Done);
    };
    let hint = |&at: &SectionId| view::section_hint(state, world, at);
    let refuse = |&at: &SectionId| match state.plots[at].owner {
        Some(owner) => illegal("C2", say!(world.names, "{} belongs to {}", at, owner)),
        None => illegal("C2", say!(world.names, "{} must pick next to its own land, and {} is not", player, at)),
    };
    let text = &|| format!("Draft section {} of {}.", state.size(player) + 1, share(state, world));
    let at = match state.options.draft {
        Drafter::Program => best,
        Drafter::Players => step.choose(Ask { label: Label::new(Query::Draft, player), rule: "C2", text }, || {
            Choice::new("the section", options(state, world, player)).default(Some(best)).hint(&hint).otherwise(&refuse)
        })?,
    };
    state.plots[at].owner = Some(player);
    Ok(Flow::Again)
}

/// How many sections each player starts with.
fn share(state: &Conquest, world: World) -> usize {
    match state.options.starting_sections {
        0 => (world.map.ids().len() / state.living().count().max(1)).max(1),
        sections => sections as usize,
    }
}

/// Where a map does not share out evenly, luck and not the place in the draft says who has one more.
fn deal_the_rest(state: &mut Conquest, step: &mut Step) -> Result<(), Wait> {
    if state.options.starting_sections > 0 || state.land(None).next().is_none() {
        return Ok(());
    }
    for (player, _) in step.roll_off(&state.in_play(), |player| Label::new(Roll::Deal, player))?.into_iter().cycle() {
        let Some(at) = state.land(None).max_by_key(|&at| state.touching(step.world.map, at, player)) else { break };
        state.plots[at].owner = Some(player);
    }
    Ok(())
}

/// The free land or else, while that leaves it the larger, the largest realm's.
pub fn available(state: &Conquest, player: FactionId) -> Vec<SectionId> {
    if state.land(None).next().is_some() {
        return state.land(None).collect();
    }
    let largest = state.living().map(|other| state.size(other)).max().unwrap_or(0);
    let gives = |other: &FactionId| state.size(*other) == largest && largest > state.size(player) + 1;
    state.living().filter(gives).flat_map(|other| state.land(other)).collect()
}

/// What the player may pick now. There is nothing once it has its share.
fn options(state: &Conquest, world: World, player: FactionId) -> Vec<SectionId> {
    let sections = if state.size(player) < share(state, world) { available(state, player) } else { Vec::new() };
    let touching = sections.iter().copied().filter(|&at| state.touching(world.map, at, player) > 0).collect_vec();
    if touching.is_empty() { sections } else { touching }
}

/// The roll-off's order breaks ties, or else each place in the draft would always get the same good or bad start.
fn best_pick(state: &Conquest, world: World, player: FactionId) -> Option<SectionId> {
    let map = world.map;
    let steps = map.distances(map.ids().filter(|&at| state.plots[at].owner.is_some()));
    let seed = state.order.iter().fold(0, |seed, player| Random::new(seed).skip(player.index()).word());
    options(state, world, player).into_iter().max_by_key(|&at| {
        let (own, room) = (state.touching(map, at, player), steps[at].unwrap_or(FAR_ENOUGH).min(FAR_ENOUGH));
        let fit = if own > 0 { 2 * own + state.touching(map, at, None) } else { 0 };
        (room, state.worth(world, at), fit, Random::new(seed).skip(at.index()).word())
    })
}

/// The program picks the rest of a newcomer's share. Returns what it has picked.
pub fn fill_up(state: &mut Conquest, world: World, player: FactionId) -> Vec<SectionId> {
    let pick = || best_pick(state, world, player).inspect(|&at| state.plots[at].owner = Some(player));
    std::iter::from_fn(pick).collect()
}
