//! N20 and N21: banners that can chase follow the beaten. This also closes the turn's battles.

use super::{
    Event, Nordland, Step,
    battles::Battle,
    house::Ability,
    state::Place,
    terrain::Check,
    throw::Throw,
    vocabulary::{Query, Roll},
};
use crate::rules::prelude::*;

pub const NEEDED: Face = 5;

pub fn chase(state: &mut Nordland, step: &mut Step) -> Result<Flow, Wait> {
    let chances = state.battles.iter().filter_map(|(&field, battle)| {
        let banner = battle.winner().filter(|&winner| state.has(step.world, winner, Ability::Chase))?;
        let prey = battle.foe_of(banner);
        let to = state.banners[&prey].at().filter(|&to| state.standing_in(to).eq([prey]))?;
        let is_near = state.banners[&banner].at() == Some(field) && step.world.map.border(field, to).is_some();
        is_near.then_some((banner, prey, [field, to]))
    });
    let chances = chances.collect_vec();

    state.battles.retain(|_, battle| battle.outcome == Some(Outcome::Postponed));
    state.battles.iter_mut().for_each(|(_, battle)| battle.outcome = None);
    // No chase can spoil another: each ends where a different loser stands alone.
    step.each(chances, |step, (banner, prey, route @ [_, to])| {
        if !wants_to(state, step, banner, prey, route)? {
            return Ok(());
        }
        let test = state.check_of(step.world, Roll::Chase, NEEDED, banner, to);
        let rolled = Throw::of(step, &Label::new(Roll::Chase, banner), &test)?;
        let check =
            if rolled.passed(NEEDED) { state.roll_check(step, Roll::ChaseTerrain, banner, route)? } else { None };
        if rolled.passed(NEEDED) && check.as_ref().is_none_or(Check::passed) {
            state.banner_mut(banner).go(Place::Field(to));
            state.battles.insert(to, Battle::new([banner, prey], Some(prey)));
            step.emit(Event::Chased { banner, prey, to, rolled, check });
        } else {
            step.emit(Event::Escaped { banner, prey, to, rolled, check });
        }
        Ok(())
    })?;
    Ok(Flow::Done)
}

fn wants_to(
    state: &Nordland,
    step: &mut Step,
    banner: PieceId,
    prey: PieceId,
    [from, to]: [SectionId; 2],
) -> Result<bool, Wait> {
    let world = step.world;
    let text = &|| {
        let terrain = state.crossing_chance(world, Roll::ChaseTerrain, banner, [from, to]);
        let percent = state.check_of(world, Roll::Chase, NEEDED, banner, to).chance().and(terrain).percent();
        say!(world.names, "Does {} chase {} into {} ({percent}% to catch it)?", banner, prey, to)
    };
    let hint = |&answer: &YesNo| {
        if answer == YesNo::Yes { "follow, and fight again next turn" } else { "stay on the battlefield" }.into()
    };
    let ask = Ask { label: Label::new(Query::Chase, banner), rule: "N20", text };
    Ok(step.choose(ask, || Choice::new("whether to chase", [YesNo::No, YesNo::Yes]).hint(&hint))? == YesNo::Yes)
}
