//! Overruling a battle: its result, its sheet, or that it is fought at all.

use super::{Ruling, banners};
use crate::{
    overrule::among,
    rules::{
        nordland::{Nordland, Phase, battles::Outcome, setup::MOST_POINTS},
        prelude::*,
    },
};

fn not_yet_settled(ruling: &Ruling) -> Result<(), Refusal> {
    let settled = "the results have been carried out; overrule the owner and the banners, or undo";
    if ruling.world.phase == Phase::Retreats && ruling.is_underway() {
        return Err(Refusal::NotNow(settled.into()));
    }
    Ok(())
}

fn battle(state: &Nordland, ruling: &Ruling, form: &mut Form) -> Result<SectionId, Halt> {
    not_yet_settled(ruling)?;
    among(form, "the battle", state.battles.keys().copied(), &|at| state.battles[at].banners.name(ruling.world.names))
}

/// A banner that is in a battle, with the battle's section.
fn fighter(state: &Nordland, ruling: &Ruling, form: &mut Form) -> Result<(PieceId, SectionId), Halt> {
    not_yet_settled(ruling)?;
    let field = |banner| state.battles.iter().find(|(_, battle)| battle.banners.contains(&banner)).map(|(&at, _)| at);
    let banner = banners::banner(state, ruling, form, |banner, _| field(banner).is_some(), "is in no battle")?;
    Ok((banner, field(banner).ok_or(Halt::Paused)?))
}

pub fn result(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<(), Halt> {
    if !matches!(ruling.world.phase, Phase::Battles | Phase::Retreats) {
        let closed = "no result is open; overrule the owner and the banners, or `correct` the old result";
        return Err(Refusal::NotNow(closed.into()).into());
    }
    let (at, world) = (battle(state, ruling, form)?, ruling.as_in(Phase::Battles));
    let entry = state.result_form(world, BattleId::At(at), form)?;
    state.enter(world, entry, &mut drop);
    let outcome = match state.battles[&at].outcome {
        Some(Outcome::Won { winner, by }) => {
            say!(world.names, "won by {}", winner) + &by.map_or_else(String::new, |by| format!(" ({})", by.id()))
        }
        Some(Outcome::Drawn) => "drawn".into(),
        _ => "postponed".into(),
    };
    ruling.say(say!(world.names, "the battle in {} is {outcome}", at));
    Ok(())
}

/// Enemies in one section always fight, so one of them has to go.
pub fn cancel(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<(), Halt> {
    let at = battle(state, ruling, form)?;
    let (mut sides, defender) = (state.battles[&at].banners, state.battles[&at].defender);
    sides.sort_by_key(|&banner| Some(banner) == defender);
    let role = |&banner: &PieceId| (if Some(banner) == defender { "the defender" } else { "an attacker" }).into();
    let banner = among(form, "the banner that leaves", sides, &role)?;
    let to = banners::room(state, ruling, form, banner, ruling.world.map.neighbours(at))?;
    banners::put(state, ruling, banner, to);
    Ok(())
}

pub fn points(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<(), Halt> {
    let (banner, at) = fighter(state, ruling, form)?;
    let sheet = state.battles.get_mut(&at).and_then(|battle| battle.sheet.as_mut());
    let side = sheet.and_then(|sheet| sheet.sides.iter_mut().find(|side| side.banner == banner));
    let side = side.ok_or_else(|| Refusal::NotNow(say!(form.names, "the battle in {} has no sheet yet", at)))?;
    side.points = form.amount("the points", 1..=MOST_POINTS, side.points.clamp(1, MOST_POINTS))?;
    let points = side.points;
    ruling.say(say!(form.names, "{} has {points} points for the battle in {}", banner, at));
    Ok(())
}

pub fn defender(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<(), Halt> {
    let (banner, at) = fighter(state, ruling, form)?;
    state.battles.entry(at).and_modify(|battle| battle.defender = Some(banner));
    ruling.say(say!(form.names, "{} is the defender in {}", banner, at));
    Ok(())
}

pub fn sheet(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<(), Halt> {
    if ruling.world.phase != Phase::Battles {
        return Err(Refusal::NotNow("a sheet is made afresh only in the battles phase".into()).into());
    }
    let at = battle(state, ruling, form)?;
    tear_up(state, ruling, at);
    Ok(())
}

/// The battles phase makes the sheets that are missing. The Garrison's view is the one thing that it cannot see again.
pub fn tear_up(state: &mut Nordland, ruling: &mut Ruling, at: SectionId) {
    let sheet = state.battles.get_mut(&at).and_then(|battle| battle.sheet.take());
    for side in sheet.into_iter().flat_map(|sheet| sheet.sides) {
        state.banner_mut(side.banner).lookout = side.picks_deployment;
    }
    ruling.say(say!(ruling.world.names, "the sheet for {} is made afresh", at));
}
