//! What can be overruled. The books are brought to balance afterwards.

use super::Ruling;
use crate::{
    overrule::{self, Change},
    rules::{
        greyhawk::{Greyhawk, state::MOST_POINTS},
        prelude::*,
        take_one,
    },
};

pub const KINDS: &[overrule::Kind<Greyhawk>] = &[
    (Term::new("troops", "the points of troops in a territory"), troops),
    (Term::new("bank", "the points banked in a territory"), bank),
    (Term::new("capital", "which of its territories is a nation's Capital").also(&["hq"]), capital),
    (Term::new("fought", "whether two nations have ever fought"), fought),
    (Term::new("card", "a nation gains or loses a card; the log does not say which").secret(), card),
    (Term::new("invaders", "the points that invade in a battle"), invaders),
];

fn owned(state: &Greyhawk, ruling: &Ruling, form: &mut Form) -> Result<SectionId, Halt> {
    let neutral = |at: &SectionId| not_now(say!(ruling.world.names, "{} is neutral; give it an owner first", at));
    let lands = ruling.world.map.ids().filter(|&at| state.lands[at].owner.is_some());
    form.choose(Choice::new("the territory", lands).hint(&|&at| ruling.section_hint(at)).otherwise(&neutral))
}

fn troops(state: &mut Greyhawk, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let at = owned(state, ruling, form)?;
    let troops = form.amount("the points", 0..=state.options.territory_cap, state.lands[at].troops)?;
    state.lands[at].troops = troops;
    Ok(format!("{} has {troops} points of troops", ruling.world.map.title(at)))
}

fn bank(state: &mut Greyhawk, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let at = owned(state, ruling, form)?;
    let bank = form.amount("the points", 0..=MOST_POINTS, state.lands[at].bank.min(MOST_POINTS))?;
    state.lands[at].bank = bank;
    Ok(format!("{} has {bank} points in its bank", ruling.world.map.title(at)))
}

fn capital(state: &mut Greyhawk, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let nation = ruling.faction(form, "the nation")?;
    let at = ruling.section_among(form, "its Capital", state.lands_of(nation))?;
    state.nation_mut(nation).capital = Some(at);
    Ok(say!(form.names, "the Capital of {} is ", nation) + &ruling.world.map.title(at))
}

fn fought(state: &mut Greyhawk, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let pair = ruling.pair(form)?;
    let fought = yes_or_no(form, "whether they have fought", state.nations[&pair[0]].fought.contains(&pair[1]))?;
    state.set_fought(pair, fought);
    Ok(say!(form.names, "{} have ", pair) + if fought { "fought" } else { "never fought" })
}

fn invaders(state: &mut Greyhawk, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let number = ruling.battle_number(state, form)?;
    let troops = form.amount("the points", 1..=MOST_POINTS, state.invasions[&number].troops.max(1))?;
    state.invasions.entry(number).and_modify(|invasion| invasion.troops = troops);
    Ok(format!("{troops} points invade in battle {number}"))
}

/// G11.
fn card(state: &mut Greyhawk, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    ruling.unsealed()?;
    let (deck, nation) = (ruling.world.board, ruling.faction(form, "the nation")?);
    let most = state.figures.hand;
    let (hand, change) = (&mut state.nation_mut(nation).cards, Change::ask(form)?);
    let hint = |card: &String| deck.text(card);
    match change {
        Change::Gains if hand.len() >= most.into() => {
            return illegal("G11", format!("nobody holds more than {most} cards"));
        }
        Change::Gains => hand.push(among(form, "the card", deck.cards.iter().map(|card| card.name.clone()), &hint)?),
        Change::Loses => {
            let card = among(form, "the card", hand.iter().unique().cloned(), &hint)?;
            take_one(hand, &card);
        }
    }
    Ok(format!("{} {change} a card", nation.name(form.names)))
}
