//! C2 and C9: the land that players start with.

use super::{Conquest, Event, Query, Roll, Step, World, setup::Drafter, view};
use crate::rules::prelude::*;
use std::cmp::Reverse;

/// A start gains nothing by being further than this from anyone's land.
const FAR_ENOUGH: u32 = 3;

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
    let Some((player, options)) = next.map(|it| (it, options(state, world, it))).filter(|(_, it)| !it.is_empty())
    else {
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
        Drafter::Program => options[0],
        Drafter::Players => step.choose(Ask { label: Label::new(Query::Draft, player), rule: "C2", text }, || {
            Choice::new("the section", options.iter().copied()).hint(&hint).otherwise(&refuse)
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
    let largest = state.living().map(|other| state.size(other)).max().unwrap_or(0);
    let gives = |other: &FactionId| state.size(*other) == largest && largest > state.size(player) + 1;
    match state.land(None).collect_vec() {
        free if free.is_empty() => state.living().filter(gives).flat_map(|other| state.land(other)).collect(),
        free => free,
    }
}

/// What the player may pick now, the best first. There is nothing once it has its share.
fn options(state: &Conquest, world: World, player: FactionId) -> Vec<SectionId> {
    let map = world.map;
    let mut sections = if state.size(player) < share(state, world) { available(state, player) } else { Vec::new() };
    let touches = |&at: &SectionId| state.touching(map, at, player) > 0;
    let mut steps = PerSection::new(map);
    if sections.iter().any(touches) {
        sections.retain(touches);
    } else {
        steps = map.distances(map.ids().filter(|&at| state.plots[at].owner.is_some()));
    }
    sections.sort_by_cached_key(|&at| {
        let room = steps[at].unwrap_or(FAR_ENOUGH).min(FAR_ENOUGH);
        Reverse((room, state.worth(world, at), 2 * state.touching(map, at, player) + state.touching(map, at, None)))
    });
    sections
}

/// The program picks the rest of a newcomer's share.
pub fn fill_up(state: &mut Conquest, world: World, player: FactionId) {
    while let Some(&at) = options(state, world, player).first() {
        state.plots[at].owner = Some(player);
    }
}
