//! B4 and B8: carrying out the plans.

use super::{Badlands, Event, Game, Race, Shared};
use crate::rules::{
    prelude::*,
    tiles::{
        Step,
        empires::{Building, Empires},
        vocabulary::{Query, Roll, half},
    },
};

/// The part of `path` that a D3 covers, after a modifier.
pub fn covered(path: &[SectionId], rolled: i32, modifier: i32) -> &[SectionId] {
    &path[..rolled.saturating_add(modifier).clamp(0, path.len() as i32) as usize]
}

/// All armies at once.
pub fn march(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let marching = game.own.plans.iter().filter(|(_, path)| !path.is_empty());
    step.each(marching, |step, (&army, path)| follow_plan(&mut game.empires, step, army, path))?;
    game.own.marched = true;
    Ok(Flow::Done)
}

fn follow_plan(
    empires: &mut Empires,
    step: &mut Step<Badlands>,
    army: PieceId,
    path: &[SectionId],
) -> Result<(), Wait> {
    let Some(from) = empires.at(army) else { return Ok(()) };
    let (modifier, label) = (empires.movement_bonus(Subject::Piece(army)), Label::new(Roll::Move, army));
    let end = |rolled| covered(path, rolled, modifier).last().copied().unwrap_or(from);
    let mut rolled = Vec::new();
    // No die is needed where all its faces go as far, as for a single step.
    if covered(path, 1, modifier) != covered(path, 3, modifier) {
        let dice = empires.move_dice(Subject::Piece(army));
        let first = half(dice.roll(step, &label, 0)?);
        rolled.push(first);
        if Race::HighElves.is_played_by(empires, army.faction) && rolls_again(step, army, first, end(first))? {
            rolled.push(half(dice.roll(step, &label, dice.count())?));
        }
    }
    step.emit_all(empires.march(army, end(rolled.last().copied().unwrap_or(1)), rolled));
    Ok(())
}

fn rolls_again(step: &mut Step<Badlands>, army: PieceId, rolled: i32, end: SectionId) -> Result<bool, Wait> {
    let names = step.world.names;
    let text = &|| say!(names, "{} rolled a move of {rolled} and would end in {}. Does it roll again?", army, end);
    let ask = Ask { label: Label::new(Query::Reroll, army), rule: "B8", text };
    let default = if rolled == 1 { YesNo::Yes } else { YesNo::No };
    Ok(step.choose(ask, || YesNo::choice(default))? == YesNo::Yes)
}

/// B8: after the armies. A capital that would stop on a building or an enemy stops short of it.
pub fn move_capitals(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let empires = &mut game.empires;
    step.each(game.own.capital_plans.iter().filter(|(_, path)| !path.is_empty()), |step, (&faction, path)| {
        let Some(from) = empires.capital(faction) else { return Ok(()) };
        let rolled =
            half(empires.move_dice(Subject::Faction(faction)).roll(step, &Label::new(Roll::Capital, faction), 0)?);
        let is_free = |at: SectionId| {
            empires.owns(faction, at)
                && empires.tiles[at].building.is_none()
                && empires.enemies_in(faction, at).next().is_none()
        };
        let reached = covered(path, rolled, empires.movement_bonus(Subject::Faction(faction)));
        let to = reached.iter().copied().rfind(|&at| at == from || is_free(at)).unwrap_or(from);
        if let Some(city) = empires.tiles[from].building.take_if(|building| *building == Building::City) {
            empires.tiles[to].building = Some(city);
        }
        empires.realm_mut(faction).capital = Some(to);
        let modifiers = empires.movement_modifiers(Subject::Faction(faction));
        step.emit(Shared::Own(Event::CapitalMoved { faction, from, to, rolled, modifiers }));
        Ok(())
    })?;
    Ok(Flow::Done)
}
