//! How a bot plots: a single step is certain, so it takes one to a good tile if it can, and else marches for one.

use super::{Badlands, Game, Phase, plans::Verb};
use crate::{
    bots::Bot,
    rules::{
        prelude::*,
        tiles::bot::{self, BotView, prospect},
    },
};

/// The share of a tile's worth that is left for each further step, which the die may not allow.
const REACH: f64 = 0.6;
/// What a tile loses for each step that it lies inside the empire.
const DEPTH: f64 = 0.02;
/// How much luck can add to a tile, so that like positions do not always play alike.
const JITTER: f64 = 0.1;

impl Bot for Game {
    fn give_orders(bot: &mut BotView<Badlands>) {
        if bot.world.phase != Phase::Plans {
            return;
        }
        let (game, faction) = (&bot.state, bot.faction);
        let unplanned = game.empires.fielded_of(faction).filter(|(army, _)| !game.own.plans.contains_key(army));
        // The home guard falls to the last, so that should be the one with least to do.
        let urge = |&(army, at): &(PieceId, SectionId)| paths(bot, army, at).first().map_or(0.0, |best| best.1);
        let armies = unplanned.map(|army| (army, urge(&army))).ordered_by(|first, second| second.1.total_cmp(&first.1));
        for ((army, from), _) in armies {
            for (path, _) in paths(bot, army, from) {
                let verb = if path.is_empty() { Verb::Hold } else { Verb::March };
                let wishes = std::iter::once(verb.value()).chain(path.into_iter().map(Value::Section));
                if bot.order(Subject::Piece(army), wishes) {
                    break;
                }
            }
        }
        // Only a marching capital takes this order.
        if !bot.state.own.capital_plans.contains_key(&faction) {
            bot.order(Subject::Faction(faction), [Verb::Hold.value()]);
        }
    }

    fn answer(bot: &BotView<Badlands>, question: &Label, field: &Field) -> Option<Value> {
        bot::answer(bot, question, field)
    }

    fn ordered_in(phase: Phase) -> Option<Phase> {
        (phase == Phase::Moves).then_some(Phase::Plans)
    }
}

/// Staying, and a shortest path to each tile near enough, with their worths, the best first.
fn paths(bot: &BotView<Badlands>, army: PieceId, from: SectionId) -> Vec<(Vec<SectionId>, f64)> {
    let (game, map) = (&bot.state, bot.world.map);
    let steps = map.distances([from]);
    let is_spoken_for = |at: SectionId| {
        game.own.plans.iter().any(|(&other, path)| {
            other.faction == army.faction && path.last().copied().or(game.empires.at(other)) == Some(at)
        })
    };
    let worth = |at: SectionId| if is_spoken_for(at) { 0.0 } else { prospect(bot, army, at) };
    // Far from all that is worth having, an army makes for the nearest land that is not its own.
    let frontier = map.distances(map.ids().filter(|&at| !game.empires.owns(army.faction, at)));
    let path_to = |goal: SectionId| {
        let back = |&at: &SectionId| map.neighbours(at).find(|&before| steps[before] < steps[at]);
        let mut path = std::iter::successors(Some(goal), back).take_while(|&at| at != from).collect_vec();
        path.reverse();
        let share = path.iter().skip(1).fold(1.0, |left, _| left * REACH);
        let whim = JITTER * bot.luck.about(army.number.into()).fraction(goal.index());
        (path, share * worth(goal) - DEPTH * f64::from(frontier[goal].unwrap_or(0)) + whim)
    };
    let goals = map.ids().filter(|&at| steps[at].is_some_and(|steps| steps <= game.own.options.longest_plan.into()));
    goals.map(path_to).ordered_by(|first, second| second.1.total_cmp(&first.1)).collect()
}
