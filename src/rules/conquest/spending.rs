//! C6 and C7: a player's go. Each purchase or try stands before the next is asked for.

use super::{
    Conquest, Event, Query, Step, World,
    event::Purchase,
    market::{Market, Wish},
    state::Plot,
    view,
};
use crate::{
    house::{Rule, spoils::Spoil, tables::Until},
    rules::prelude::*,
    text::{capitalised, count, quoted, suggest_among},
};

pub fn play(state: &mut Conquest, step: &mut Step) -> Result<Flow, Wait> {
    let (Some(player), world) = (state.whose_go(), step.world) else { return Ok(Flow::Done) };
    let market = Market { state, world, player };
    let left = state.players[&player].round.left();
    let text = &|| format!("{} left. What is not used lapses.", capitalised(&left.to_string()));
    let ask = Ask { label: Label::new(Query::Spoils, player), rule: if left.tries > 0 { "C7" } else { "C6" }, text };
    let wish = step.ask(ask, |form| fill(market, form))?;
    let outcome = match (market.judge(wish), wish.at) {
        (Ok(Some((rule, price))), _) => buy(state, step, player, wish, rule, price).map(|()| "")?,
        (Ok(None), Some(at)) => make_try(state, step, player, at).map(|won| if won { " won" } else { " failed" })?,
        _ => {
            let round = &mut state.player_mut(player).round;
            (round.credits, round.tries) = (0, Vec::new());
            step.emit(Event::Lapsed { player, left });
            return Ok(Flow::Again);
        }
    };
    let done = &mut state.player_mut(player).round.done;
    *done += if done.is_empty() { "" } else { ", " };
    *done += &(wish.words(world.names) + outcome);
    Ok(Flow::Again)
}

fn fill<'a>(market: Market<'_, 'a>, form: &mut Form) -> Result<Wish<'a>, Halt> {
    let hint = |&spoil: &Spoil| match market.rules(spoil).filter_map(|rule| rule.price).min() {
        Some(price) => format!("{}: {}", count(price as usize, "credit"), spoil.term().help),
        None => spoil.term().help.into(),
    };
    let spoils = Choice::new("what to do", Spoil::ALL.iter().copied().filter(|&spoil| market.is_open(spoil)));
    // Any verb passes, since the reason for a refusal needs the rest.
    let spoil = form.choose(spoils.default(Some(Spoil::Done)).hint(&hint).otherwise(&|_| Ok(())))?;
    // Where land is not for sale, to take it is to try for it.
    let spoil = if spoil == Spoil::Take && market.rules(spoil).next().is_none() { Spoil::Try } else { spoil };
    let item = match spoil {
        Spoil::Done => return Ok(market.wish(spoil, None, None)),
        Spoil::Build | Spoil::Buy => Some(choose_item(market, spoil, form)?),
        _ => None,
    };
    let wish = |target: &Value| market.wish(spoil, item, Some(target));
    let judge = |wish| market.judge(wish).map(drop).map_err(|bar| market.refuse(wish, bar));
    let targets = market.offers(spoil, item).filter_map(Wish::target);
    let target = match spoil {
        Spoil::Buy => judge(market.wish(spoil, item, None)).map(|()| None)?,
        Spoil::Raid => {
            let hint = |rival: &FactionId| format!("{} gold", market.state.players[rival].gold);
            let rivals = Choice::new("the rival", targets.filter_map(|it| FactionId::from_value(&it))).hint(&hint);
            Some(form.choose(rivals.otherwise(&|rival| judge(wish(&rival.value()))))?.value())
        }
        _ => {
            let hint = |&at: &SectionId| {
                let odds =
                    if spoil == Spoil::Try { format!(", {}", percent(market.chance(at))) } else { String::new() };
                let there = view::section_hint(market.state, market.world, at);
                format!("{}{odds}; {there}", market.cost(wish(&at.value())))
            };
            let is_far = |&at: &SectionId| {
                spoil == Spoil::Try && market.state.touching(market.world.map, at, market.player) == 0
            };
            let sections = targets.filter_map(|it| SectionId::from_value(&it)).ordered_by_key(is_far);
            let sections = Choice::new("the section", sections).hint(&hint);
            Some(form.choose(sections.otherwise(&|at| judge(wish(&at.value()))))?.value())
        }
    };
    Ok(market.wish(spoil, item, target.as_ref()))
}

fn choose_item<'a>(market: Market<'_, 'a>, spoil: Spoil, form: &mut Form) -> Result<&'a str, Halt> {
    let (items, World { house, names, .. }) = (market.items(spoil), market.world);
    if items.is_empty() {
        return illegal("C6", format!("the rules have nothing to {}", spoil.id()));
    }
    let hint = |name: &String| match market.rules(spoil).find(|rule| rule.name == *name) {
        Some(rule) if spoil == Spoil::Buy => rule.words(&(Conquest::INFO.rule_book)().vocabulary, names),
        _ => house.building(name).map(|building| building.words()).unwrap_or_default(),
    };
    let prompt = if spoil == Spoil::Build { "the building" } else { "the extra" };
    let find = |name: &str| {
        let unknown =
            || Refusal::Unreadable(format!("{} cannot be {prompt}{}", quoted(name), suggest_among(name, &items)));
        items.iter().copied().find(|&item| item == name).ok_or_else(unknown)
    };
    // The first bare section says why not. Without one, the section that is named does.
    let is_site = |wish: &Wish| {
        wish.at.is_none_or(|at| market.state.plots[at] == Plot { owner: Some(market.player), building: None })
    };
    let refuse = |name: &String| match market.wishes(spoil, Some(find(name)?)).find(is_site) {
        Some(wish) => market.judge(wish).map(drop).map_err(|bar| market.refuse(Wish { at: None, ..wish }, bar)),
        None => Ok(()),
    };
    let (open, barred): (Vec<_>, Vec<_>) =
        items.iter().copied().partition(|&item| market.offers(spoil, Some(item)).next().is_some());
    let choice = Choice::new(prompt, open.into_iter().map(String::from)).barred(barred.into_iter().map(String::from));
    Ok(find(&form.choose(choice.hint(&hint).otherwise(&refuse))?)?)
}

fn buy(
    state: &mut Conquest,
    step: &mut Step,
    player: FactionId,
    wish: Wish,
    rule: &Rule,
    price: u32,
) -> Result<(), Wait> {
    let Wish { spoil, at, rival, item } = wish;
    let (mut gold, mut item) = (0, item.map(String::from));
    if let Some(amount) = rule.gold {
        let label = state.roll(player, spoil, 0);
        gold = amount.amount(&if amount.dice > 0 { step.dice(&label, amount.dice.into(), 6)? } else { Vec::new() });
        if let Some(rival) = rival {
            gold = gold.min(state.players[&rival].gold);
            state.player_mut(rival).gold -= gold;
        }
    }
    match (spoil, at) {
        (Spoil::Build, Some(at)) => state.plots[at].building = item.as_deref().map(Into::into),
        (Spoil::Demolish, Some(at)) => item = state.plots[at].building.take().map(|name| name.to_string()),
        (_, Some(at)) => state.plots[at].owner = Some(player),
        _ if rule.points.is_some() || rule.note.is_some() => state.events.grant(player, rule, Until::Battle),
        _ => {}
    }
    let own = state.player_mut(player);
    own.gold = own.gold.saturating_add(gold);
    own.round.credits -= price;
    own.round.bought = own.round.bought.saturating_add(rule.gold.is_some().into());
    step.emit(Event::Bought(Purchase { player, spoil, price, at, rival, item, gold }));
    Ok(())
}

/// Returns whether it won the section.
fn make_try(state: &mut Conquest, step: &mut Step, player: FactionId, at: SectionId) -> Result<bool, Wait> {
    let Some(rival) = state.plots[at].owner else { return Ok(false) };
    let check = Market { state, world: step.world, player }.check(at);
    let (label, dice) = (state.roll(player, Spoil::Try, 0), usize::from(state.figures.try_dice));
    let (mut totals, mut won) = (Vec::new(), check.skip);
    while !won && totals.len() <= usize::from(check.reroll) {
        let faces = step.dice(&label, dice * (totals.len() + 1), 6)?;
        totals.push(faces[dice * totals.len()..].iter().sum());
        won = totals.last() >= Some(&check.needed);
    }
    step.emit(Event::Tried { player, rival, at, needed: check.named(&check.needed.to_string()), totals, won });
    if won {
        state.plots[at].owner = Some(player);
    }
    let round = &mut state.player_mut(player).round;
    round.tried = round.tried.saturating_add(1);
    if let Some(index) = round.tries.iter().position(|&against| against == rival) {
        round.tries.remove(index);
    }
    Ok(won)
}
