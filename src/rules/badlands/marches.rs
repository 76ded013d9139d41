//! B4 and B8: carrying out the plans.

use super::{Badlands, Event, Game, plans};
use crate::rules::tiles::{movement::Rolled, prelude::*};

/// The part of `path` that so many steps cover.
pub fn covered(path: &[SectionId], steps: i32) -> &[SectionId] {
    &path[..steps.clamp(0, path.len() as i32) as usize]
}

/// All armies at once.
pub fn march(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let marching = game.own.plans.clone().into_iter().filter(|(_, path)| !path.is_empty());
    step.each(marching, |step, (army, path)| follow_plan(game, step, army, &path))?;
    game.own.marched = true;
    Ok(Flow::Done)
}

fn follow_plan(game: &mut Game, step: &mut Step<Badlands>, army: PieceId, path: &[SectionId]) -> Result<(), Wait> {
    let (world, Some(from)) = (step.world, game.empires.at(army)) else { return Ok(()) };
    let movement = game.movement(world, Subject::Piece(army));
    let walked = |result| covered(path, movement.steps(result));
    let end = |result| walked(result).last().copied().unwrap_or(from);
    let least = movement.pace.on(1);
    // No die is needed where all its faces go as far, as for a single step.
    if walked(least) == walked(movement.pace.on(6)) {
        step.emit_all(game.empires.march(army, end(least), Rolled::default()));
        return Ok(());
    }
    let results = movement.roll(step, army, |first| say!(world.names, " and would end in {}", end(first)))?;
    let to = end(results.last().copied().unwrap_or(least));
    step.emit_all(game.empires.march(army, to, movement.rolled(results)));
    Ok(())
}

/// B8: after the armies. A capital that would stop on a building or an enemy stops short of it.
pub fn move_capitals(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let marching = game.own.capital_plans.clone().into_iter().filter(|(_, path)| !path.is_empty());
    step.each(marching, |step, (faction, path)| {
        let Some(from) = plans::start(game, step.world, Subject::Faction(faction)) else { return Ok(()) };
        let movement = game.movement(step.world, Subject::Faction(faction));
        let rolled = movement.pace.on(movement.dice.roll(step, &Label::new(Roll::Capital, faction), 0)?);
        let empires = &mut game.empires;
        let is_free = |at: SectionId| {
            empires.owns(faction, at)
                && empires.tiles[at].building.is_none()
                && empires.enemies_in(faction, at).next().is_none()
        };
        let reached = covered(&path, movement.steps(rolled));
        let to = reached.iter().copied().rfind(|&at| at == from || is_free(at)).unwrap_or(from);
        if let Some(city) = empires.tiles[from].building.take_if(|building| *building == Building::City) {
            empires.tiles[to].building = Some(city);
        }
        empires.realm_mut(faction).capital = Some(to);
        step.emit(Event::CapitalMoved { faction, from, to, rolled, modifiers: movement.modifiers }.into());
        Ok(())
    })?;
    Ok(Flow::Done)
}
