//! Overruling where a banner is, and what it is doing.

use super::Ruling;
use crate::rules::{
    nordland::{
        Nordland, Phase,
        state::{Banner, Place},
        view,
    },
    prelude::*,
};

/// A banner that passes `test`. `lack` says what another is.
pub fn banner(
    state: &Nordland,
    ruling: &Ruling,
    form: &mut Form,
    test: impl Fn(PieceId, &Banner) -> bool,
    lack: &str,
) -> Result<PieceId, Halt> {
    let banners = state.banners.keys().copied().collect_vec();
    ruling.piece(form, "banner", &banners, &|id| test(id, &state.banners[&id]), lack)
}

fn fielded(state: &Nordland, ruling: &Ruling, form: &mut Form) -> Result<PieceId, Halt> {
    banner(state, ruling, form, |_, banner| banner.at().is_some(), "is not on the map")
}

/// N10: a section with room for `banner`. Those of `likely` are offered.
pub fn room(
    state: &Nordland,
    ruling: &Ruling,
    form: &mut Form,
    banner: PieceId,
    likely: impl Iterator<Item = SectionId>,
) -> Result<SectionId, Halt> {
    let (world, standing) = (ruling.world, state.occupancy(ruling.world.map));
    let judge = |&at: &SectionId| match &standing[at] {
        there if state.has_room(banner, there) => Ok(()),
        there if there.contains(&banner) => not_now(say!(world.names, "{} is in {} already", banner, at)),
        there => illegal("N10", say!(world.names, "{} has no room beside {}", at, there)),
    };
    let hint = |&at: &SectionId| view::section_hint(state, world, at, &standing[at]);
    form.choose(Choice::new("the section", likely.filter(|at| judge(at).is_ok())).hint(&hint).otherwise(&judge))
}

pub fn put(state: &mut Nordland, ruling: &Ruling, banner: PieceId, at: SectionId) -> String {
    state.banner_mut(banner).go(Place::Field(at));
    say!(ruling.world.names, "{} stands in ", banner) + &ruling.world.map.title(at)
}

pub fn place(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let banner = banner(state, ruling, form, |_, _| true, "")?;
    let at = room(state, ruling, form, banner, ruling.world.map.ids())?;
    Ok(put(state, ruling, banner, at))
}

pub fn add(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let (world, faction) = (ruling.world, ruling.faction(form, "the faction")?);
    let at = room(state, ruling, form, faction.piece(0), world.map.ids())?;
    let spent = || Refusal::NotNow(say!(world.names, "{} has used every number for a banner", faction));
    let banner = state.raise(faction, Place::Field(at)).ok_or_else(spent)?;

    let allowance = state.tallies(world)[faction.index()].allowance;
    if state.banners_of(faction).count() > allowance {
        ruling.say(format!("that is over its allowance of {allowance}, which counts as the turn ends"));
    }
    Ok(say!(world.names, "{} has a new banner, {}, in ", faction, banner) + &world.map.title(at))
}

pub fn remove(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let banner = banner(state, ruling, form, |_, _| true, "")?;
    state.banners.remove(&banner);
    Ok(say!(form.names, "{} is dissolved", banner))
}

pub fn scatter(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let banner = banner(state, ruling, form, |_, banner| banner.place != Place::Scattered, "is scattered already")?;
    state.banner_mut(banner).go(Place::Scattered);
    Ok(say!(form.names, "{} is scattered", banner))
}

pub fn fortified(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let banner = fielded(state, ruling, form)?;
    let fortified = &mut state.banner_mut(banner).fortified;
    *fortified = yes_or_no(form, "whether it is fortified", *fortified)?;
    Ok(say!(form.names, "{} is ", banner) + if *fortified { "fortified" } else { "not fortified" })
}

pub fn order(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    ruling.unsealed()?;
    if !ruling.world.phase.has_orders_pending() || ruling.is_underway() {
        return not_now("the orders have been carried out; overrule what came of them");
    }
    let (banner, world) = (fielded(state, ruling, form)?, ruling.as_in(Phase::Orders));
    let entry = state.order_form(world, Subject::Piece(banner), form)?;
    state.enter(world, entry, &mut drop);
    Ok(say!(form.names, "{} has a new order", banner))
}
