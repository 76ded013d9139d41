//! B2: the Flying Fastness.

use super::{Badlands, Event, Game};
use crate::{map::DIRECTIONS, rules::tiles::prelude::*};

/// The tile nearest the mean of all.
pub fn centre(map: &Map) -> Option<SectionId> {
    let hexes = || map.ids().filter_map(|at| Some((at, map[at].hex?.0.map(i64::from))));
    let count = hexes().count() as i64;
    let [sum_q, sum_r] = [0, 1].map(|axis| hexes().map(|(_, hex)| hex[axis]).sum::<i64>());
    // Scaled by the count, so that the squared distance below is in whole numbers.
    let offset = |[q, r]: [i64; 2]| [q * count - sum_q, r * count - sum_r];
    hexes().map(|(at, hex)| (at, offset(hex))).min_by_key(|(_, [q, r])| q * q + q * r + r * r).map(|(at, _)| at)
}

/// B1: from the centre, unless the setup file has placed it.
pub fn scatter(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    if game.own.fastness.is_none() {
        game.own.fastness = centre(step.world.map);
        let direction = step.d6(&Label::general(Roll::Fastness))?;
        fly(game, step, direction, game.own.options.fastness_scatter);
    }
    Ok(Flow::Done)
}

pub fn drift(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let faces = step.dice(&Label::general(Roll::Fastness), 2, 6)?;
    fly(game, step, faces[0], game.own.options.fastness_die.on(faces[1]) as Face);
    Ok(Flow::Done)
}

fn fly(game: &mut Game, step: &mut Step<Badlands>, direction: Face, tiles: Face) {
    let (map, Some(from)) = (step.world.map, game.own.fastness) else { return };
    let (mut at, mut heading, mut bounced) = (from, usize::from(direction) - 1, false);
    for _ in 0..tiles {
        if map.towards(at, heading).is_none() {
            (heading, bounced) = (heading + DIRECTIONS.len() / 2, true);
        }
        at = map.towards(at, heading).unwrap_or(at);
    }
    game.own.fastness = Some(at);
    step.emit(Event::Drifted { from, to: at, direction, tiles, bounced }.into());
}
