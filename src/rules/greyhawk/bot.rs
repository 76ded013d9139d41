//! How a bot plays: it keeps a guard in the Capital, makes the best invasion that it is likely to win, and sends
//! idle troops after it.

use super::{Greyhawk, Phase, Query, combat::Resolve, movement::Verb, plan::March, reinforcements, state::Stance};
use crate::{
    bots::{Bot, BotView},
    rules::prelude::*,
};

/// No invasion is made at a lower chance.
const AHEAD: f64 = 0.5;
/// Worths are in points of score. Taking a rival's also costs the rival.
const RIVALRY: f64 = 1.6;
/// What it is worth to come a step nearer to a Capital.
const ADVANCE: f64 = 0.05;
/// No Capital further away than this draws an invasion towards it.
const HORIZON: u32 = 10;
/// What a territory next to the own Capital is worth besides.
const SHIELD: f64 = 0.5;
/// The Capital's guard for each point of the strongest enemy next to it, and of the strongest two steps away.
const GUARD: [u32; 2] = [3, 1];
/// The share of its troops that a territory keeps when an enemy's borders it, as a divisor.
const PICKET: u32 = 3;

impl Bot for Greyhawk {
    fn give_orders(bot: &mut BotView<Self>) {
        match bot.world.phase {
            Phase::Reinforcements => raise(bot),
            Phase::Movement if bot.state.nations[&bot.faction].plan.is_none() => march(bot),
            _ => {}
        }
    }

    /// The defaults are sound elsewhere: a fair Capital, the whole bank called up, a friend as heir.
    fn answer(bot: &BotView<Self>, question: &Label, field: &Field) -> Option<Value> {
        let BotView { state, faction, .. } = bot;
        match question.kind()? {
            Query::Second => {
                let invasion = state.invasions_by(*faction).next()?;
                let ahead = chance(bot, invasion.troops, invasion.target) >= AHEAD;
                Some(if ahead { Resolve::Fight } else { Resolve::Withdraw }.value())
            }
            Query::Retreat => bot.pick(field, |at| {
                f64::from(state.room(at)) * if state.nations[faction].capital == Some(at) { 2.0 } else { 1.0 }
            }),
            _ => None,
        }
    }
}

/// All income and every bank become troops, as far as there is room.
fn raise(bot: &mut BotView<Greyhawk>) {
    let (state, nation) = (&bot.state, Subject::Faction(bot.faction));
    if state.lands_of(bot.faction).any(|at| state.lands[at].raise.is_some()) {
        return;
    }
    let has_savings = |&at: &SectionId| state.lands[at].bank > 0 && state.room_for_recruits(at) > state.figures.income;
    let savings = state.lands_of(bot.faction).filter(has_savings).collect_vec();
    bot.order(nation, [reinforcements::Verb::Troops.value()]);
    for at in savings {
        bot.order(nation, [reinforcements::Verb::Raise.value(), at.value()]);
    }
}

fn march(bot: &mut BotView<Greyhawk>) {
    let (state, nation) = (&bot.state, bot.faction);
    let Some(capital) = state.nations[&nation].capital else { return };
    let guard = guard(bot, capital);
    let target = target(bot, capital, guard);
    let invasion = target.filter(|march| chance(bot, march.troops, march.to) >= AHEAD);
    let staging = target.map_or(capital, |march| march.from);
    let sources = state.lands_of(nation).filter(|&at| invasion.is_none_or(|march| march.from != at));
    let moves = gather(bot, sources, [capital, staging], guard).into_iter().map(|march| (Verb::Move, march));
    for (verb, March { from, to, troops }) in invasion.map(|march| (Verb::Invade, march)).into_iter().chain(moves) {
        bot.order(Subject::Faction(nation), [verb.value(), from.value(), to.value(), Value::Amount(troops.into())]);
    }
    if bot.state.nations[&nation].plan.is_none() {
        bot.order(Subject::Faction(nation), [Verb::Hold.value()]);
    }
}

/// Idle troops make up the Capital's guard, the safest first, and the rest go to `staging`.
fn gather(
    bot: &BotView<Greyhawk>,
    sources: impl Iterator<Item = SectionId>,
    [capital, staging]: [SectionId; 2],
    guard: u32,
) -> Vec<March> {
    let mut wanting = guard.saturating_sub(bot.state.lands[capital].troops);
    let mut moves = Vec::new();
    for from in sources.ordered_by_key(|&at| threat(bot, at)) {
        let idle = spare(bot, from, capital, guard);
        // A second move between two territories would replace the first.
        let home = if staging == capital { 0 } else { wanting.min(idle) };
        wanting -= home;
        moves.extend([March { from, to: capital, troops: home }, March { from, to: staging, troops: idle - home }]);
    }
    moves.retain(|march| march.troops > 0 && march.from != march.to && !bot.state.is_besieged(march.to));
    moves
}

/// The best invasion that is likely to be won or, failing that, the one to gather troops for.
fn target(bot: &BotView<Greyhawk>, capital: SectionId, guard: u32) -> Option<March> {
    let BotView { state, world, faction, .. } = bot;
    let capitals = state.living().filter(|&other| is_enemy(bot, other));
    let steps = world.map.distances(capitals.filter_map(|other| state.nations[&other].capital));
    let invasions = state.lands_of(*faction).flat_map(|from| {
        let troops = spare(bot, from, capital, guard);
        let foreign =
            world.map.neighbours(from).filter(|&to| state.lands[to].owner.is_none_or(|owner| is_enemy(bot, owner)));
        foreign.map(move |to| March { from, to, troops })
    });
    let score = |at| f64::from(world.place(at).worth.unwrap_or(1));
    let worth = |March { to, troops, .. }| {
        let prize = match state.lands[to].owner {
            Some(owner) if state.nations[&owner].capital == Some(to) => RIVALRY * state.score(*world, owner) as f64,
            Some(_) => RIVALRY * score(to),
            None => score(to),
        };
        let shields_home = if world.map.border(to, capital).is_some() { SHIELD } else { 0.0 };
        let chance = chance(bot, troops, to);
        let worth = (prize + shields_home) * chance - ADVANCE * f64::from(steps[to].unwrap_or(0).min(HORIZON));
        // Any invasion that is likely to be won goes before all that are not.
        if chance >= AHEAD { worth + 1.0 } else { chance }
    };
    bot.best(invasions, worth).map(|(march, _)| march)
}

/// Of taking a territory, by points, if its whole bank is called up.
fn chance(bot: &BotView<Greyhawk>, troops: u32, at: SectionId) -> f64 {
    let BotView { state, world, faction, .. } = bot;
    if troops == 0 || !state.is_guarded(at) {
        return f64::from(troops.min(1));
    }
    let meeting = state.meeting(*faction, at);
    let defenders = state.defenders(at) + state.bank_on_call(*world, meeting).min(state.room(at));
    let [ours, theirs] = meeting.fielded(state, *world, [troops, defenders]).map(f64::from);
    ours / (ours + theirs).max(1.0)
}

fn is_enemy(bot: &BotView<Greyhawk>, other: FactionId) -> bool {
    other != bot.faction && bot.state.relation([bot.faction, other]) != Stance::Friendly
}

/// The most troops that an enemy could invade a territory with, if any borders it.
fn threat(bot: &BotView<Greyhawk>, at: SectionId) -> Option<u32> {
    let lands = bot.world.map.neighbours(at).map(|next| bot.state.lands[next]);
    lands.filter(|land| land.owner.is_some_and(|owner| is_enemy(bot, owner))).map(|land| land.troops).max()
}

/// The troops that the Capital should have.
fn guard(bot: &BotView<Greyhawk>, capital: SectionId) -> u32 {
    let further = bot.world.map.neighbours(capital).filter_map(|next| threat(bot, next)).max();
    let wanted = [threat(bot, capital), further].into_iter().zip(GUARD).map(|(foes, each)| foes.unwrap_or(0) * each);
    wanted.max().unwrap_or(0).min(bot.state.options.territory_cap)
}

/// The troops that a territory can do without.
fn spare(bot: &BotView<Greyhawk>, at: SectionId, capital: SectionId, guard: u32) -> u32 {
    let troops = bot.state.lands[at].troops;
    match threat(bot, at) {
        _ if bot.state.is_besieged(at) => 0,
        _ if at == capital => troops.saturating_sub(guard),
        Some(foes) => troops - foes.min(troops / PICKET),
        None => troops,
    }
}
