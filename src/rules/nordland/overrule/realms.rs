//! Overruling who holds what, and how the factions stand to each other.

use super::Ruling;
use crate::{
    rules::{
        nordland::{Nordland, World, setup::hq_fault},
        prelude::*,
    },
    text::count,
};

pub fn razed(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let at = ruling.section(form, "the section")?;
    let razed = yes_or_no(form, "whether it is razed", state.sections[at].razed)?;
    state.sections[at].razed = razed;
    Ok(format!("{} is {}razed", ruling.world.map.title(at), if razed { "" } else { "not " }))
}

pub fn betrayed(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let [traitor, victim] = ruling.pair(form)?;
    let traitors = &mut state.realm_mut(victim).betrayed_by;
    let betrayed = yes_or_no(form, "whether it was betrayed", traitors.remove(&traitor))?;
    traitors.extend(betrayed.then_some(traitor));
    let has = if betrayed { "has" } else { "has not" };
    Ok(say!(form.names, "{} {has} betrayed {}", traitor, victim))
}

pub fn may_be_hq(state: &Nordland, world: World, faction: FactionId, at: SectionId) -> Result<(), String> {
    match (hq_fault(world.map, &world.board.special, at), state.hq_of(at).filter(|&other| other != faction)) {
        (Some(fault), _) => Err(format!("it is {fault}, which cannot be an HQ (N1)")),
        (_, Some(other)) => Err(say!(world.names, "it is the HQ of {} (N1)", other)),
        _ => Ok(()),
    }
}

pub fn hq(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let (world, faction) = (ruling.world, ruling.faction(form, "the faction")?);
    let judge = |&at: &SectionId| {
        may_be_hq(state, world, faction, at).map_err(|fault| Refusal::NotNow(say!(world.names, "not {}: {fault}", at)))
    };
    let own = world.map.ids().filter(|at| state.sections[*at].owner == Some(faction) && judge(at).is_ok());
    let at = form.choose(Choice::new("the HQ", own).otherwise(&judge))?;
    let realm = state.realm_mut(faction);
    if std::mem::replace(&mut realm.hq, at) != at {
        realm.hq_lost_for = 0;
    }
    Ok(say!(world.names, "the HQ of {} is ", faction) + &world.map.title(at))
}

pub fn siege(state: &mut Nordland, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let faction = ruling.faction(form, "the faction")?;
    let most = state.figures.turns_to_fall - 1;
    let turns = &mut state.realm_mut(faction).hq_lost_for;
    *turns = form.amount("the ends of turn", 0..=most, (*turns).min(most))?;
    Ok(say!(form.names, "the HQ of {} has been lost for ", faction) + &count((*turns).into(), "turn"))
}
