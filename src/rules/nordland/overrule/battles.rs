//! Overruling a battle: its sheet, or that it is fought at all.

use super::{Ruling, banners};
use crate::rules::{
    nordland::{Nordland, Phase, setup::MOST_POINTS},
    prelude::*,
};

/// A banner that is in a battle, with the battle's section.
fn fighter(state: &Nordland, ruling: &Ruling, form: &mut Form) -> Result<(PieceId, SectionId), Halt> {
    state.open_to_ruling(ruling)?;
    let field = |banner| state.battles.iter().find(|(_, battle)| battle.banners.contains(&banner)).map(|(&at, _)| at);
    let banner = banners::banner(state, ruling, form, |banner, _| field(banner).is_some(), "is in no battle")?;
    Ok((banner, field(banner).ok_or(Halt::Paused)?))
}

/// Enemies in one section always fight, so one of them has to go.
pub fn cancel(state: &mut Nordland, ruling: &Ruling, at: SectionId, form: &mut Form) -> Result<String, Halt> {
    let (mut sides, defender) = (state.battles[&at].banners, state.battles[&at].defender);
    sides.order_by_key(|&banner| Some(banner) == defender);
    let role = |&banner: &PieceId| (if Some(banner) == defender { "the defender" } else { "an attacker" }).into();
    let banner = among(form, "the banner that leaves", sides, &role)?;
    let to = banners::room(state, ruling, form, banner, ruling.world.map.neighbours(at))?;
    Ok(banners::put(state, ruling, banner, to))
}

pub fn points(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let (banner, at) = fighter(state, ruling, form)?;
    let sheet = state.battles.get_mut(&at).and_then(|battle| battle.sheet.as_mut());
    let side = sheet.and_then(|sheet| sheet.sides.iter_mut().find(|side| side.banner == banner));
    let side = side.ok_or_else(|| Refusal::NotNow(say!(form.names, "the battle in {} has no sheet yet", at)))?;
    side.points = form.amount("the points", 1..=MOST_POINTS, side.points.clamp(1, MOST_POINTS))?;
    let points = side.points;
    Ok(say!(form.names, "{} has {points} points for the battle in {}", banner, at))
}

pub fn defender(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let (banner, at) = fighter(state, ruling, form)?;
    state.battles.entry(at).and_modify(|battle| battle.defender = Some(banner));
    Ok(say!(form.names, "{} is the defender in {}", banner, at))
}

pub fn sheet(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    if ruling.world.phase != Phase::Battles {
        return not_now("a sheet is made afresh only in the battles phase");
    }
    let at = ruling.battle(state, form)?.section().ok_or(Halt::Paused)?;
    Ok(tear_up(state, ruling, at))
}

/// The battles phase makes the sheets that are missing. The Garrison's view is the one thing that it cannot see again.
pub fn tear_up(state: &mut Nordland, ruling: &Ruling, at: SectionId) -> String {
    let sheet = state.battles.get_mut(&at).and_then(|battle| battle.sheet.take());
    for side in sheet.into_iter().flat_map(|sheet| sheet.sides) {
        state.banner_mut(side.banner).lookout = side.picks_deployment;
    }
    say!(ruling.world.names, "the sheet for {} is made afresh", at)
}
