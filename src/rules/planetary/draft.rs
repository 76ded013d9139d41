//! P1: picking HQs, and the draft.

use super::{Event, Game, Go, Planetary, TileEvent};
use crate::rules::tiles::{capitals, prelude::*};

pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    game.line_up(step, |_, faction| [Task::Own(Go::Hq(faction))])
}

pub fn pick_hq(game: &mut Game, step: &mut Step<Planetary>, faction: FactionId) -> Result<(), Wait> {
    if let Some(at) = capitals::pick_first(game, step, faction)? {
        step.emit(TileEvent::Capital { faction, at });
        game.agenda.push(Task::Own(Go::Draft(faction)));
    }
    Ok(())
}

/// One tile, then to the back of the queue.
pub fn pick_tile(game: &mut Game, step: &mut Step<Planetary>, faction: FactionId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    if empires.size(faction) >= game.own.options.starting_tiles {
        return Ok(());
    }
    let (touching, apart): (Vec<SectionId>, Vec<SectionId>) =
        empires.free_tiles().partition(|&at| empires.borders(world.map, faction, at));
    let text = &|| say!(world.names, "Which tile does {} draft?", faction);
    let ask = Ask { label: Label::new(Query::Draft, faction), rule: "P1", text };
    if let Some(at) = game.pick(step, ask, "the tile", if touching.is_empty() { &apart } else { &touching })? {
        game.empires.tiles[at].owner = Some(faction);
        step.emit(Event::Drafted { faction, at }.into());
        game.agenda.push(Task::Own(Go::Draft(faction)));
    }
    Ok(())
}
