//! How a bot plays: each go takes the pin or the dot that is worth most.

use super::{Vogen, World, goes::Go, state::Scoring};
use crate::{
    bots::{Bot, BotView, DueGame, games_among},
    rules::{brief::Meeting, prelude::*},
};

/// Worths are in Victory Points. Any pin is worth this, as a way onward and as a life.
const FOOTHOLD: f64 = 0.2;
/// What a second pin is worth, since a player with one can be put out by a single game.
const SECOND_LIFE: f64 = 2.0;
/// The share of a square's worth that is left for each step that it is away.
const FORESIGHT: f64 = 0.25;
/// No square further away than this draws a pin towards it.
const HORIZON: usize = 6;
/// The points of a game of middling size.
const MIDDLING: u32 = 1250;

impl Bot for Vogen {
    fn answer(bot: &BotView<Self>, _: &Label, field: &Field) -> Option<Value> {
        let (verb, at) = best_go(bot)?.fields();
        Some(if field.earlier.is_empty() { verb.value() } else { at?.value() })
    }

    /// The evening's games follow its last go.
    fn games_due(&self, world: World) -> Vec<DueGame> {
        let open = self.battles.keys().filter(|_| self.whose_go().is_none());
        games_among(self, world, &open.map(|&number| BattleId::Numbered(number)).collect::<Vec<_>>())
    }
}

fn best_go(bot: &BotView<Vogen>) -> Option<Go> {
    let BotView { state, world, faction, .. } = bot;
    let beyond = beyond(bot);
    let friendly = |at| state.holder(at).is_some_and(|holder| state.allied([*faction, holder]));
    let pins = state.placements(world.names, *faction).into_iter().filter(|&at| !friendly(at));
    let goes = pins.map(Go::Place).chain(state.fortifiable(*world, *faction).map(Go::Fortify));
    let lonely = state.held_by(*faction).nth(1).is_none();
    let worth = |go| match go {
        Go::Place(at) if lonely && state.holder(at).is_none() => prize(bot, at) + beyond[at] + SECOND_LIFE,
        Go::Place(at) => prize(bot, at) + beyond[at] * chance(bot, at),
        Go::Fortify(at) => dot(bot, at),
        Go::Pass => 0.0,
    };
    bot.best(goes, worth).map(|(go, _)| go)
}

/// Of holding a square after placing in it.
fn chance(bot: &BotView<Vogen>, at: SectionId) -> f64 {
    match bot.state.squares[at].pins[..] {
        [] => 1.0,
        [holder] => odds(bot, at, [bot.faction, holder], bot.state.dots(bot.world.board, at)),
        _ => 0.0,
    }
}

/// The attacker's chance, by the points that the rules give each side.
fn odds(bot: &BotView<Vogen>, at: SectionId, [attacker, defender]: [FactionId; 2], dots: u8) -> f64 {
    let brief = Meeting { at, attacker, defender: Some(defender) }.brief(None, &bot.state, bot.world);
    let [ours, theirs] = [attacker, defender].map(|side| f64::from(brief.advantages(side, dots).total(MIDDLING)));
    ours / (ours + theirs).max(1.0)
}

/// What a pin in a square is likely to bring. What a rival loses counts for more, the fewer rivals there are.
fn prize(bot: &BotView<Vogen>, at: SectionId) -> f64 {
    let BotView { state, world, faction, .. } = bot;
    let vp = f64::from(world.vp(at));
    let pays = if state.players[faction].claimed.contains(&at) { 0.0 } else { vp };
    let costs = match state.holder(at) {
        Some(holder) if holder == *faction || state.allied([*faction, holder]) => return 0.0,
        Some(_) if state.scoring != Scoring::FirstClaim => vp / (state.living().count() - 1).max(1) as f64,
        _ => 0.0,
    };
    (FOOTHOLD + pays + costs) * chance(bot, at)
}

/// For each square, the best of what a pin there would bring within reach that is not within reach already.
fn beyond(bot: &BotView<Vogen>) -> PerSection<f64> {
    let map = bot.world.map;
    let steps = map.distances(bot.state.pins_of(bot.faction));
    let mut beyond: PerSection<f64> = PerSection::new(map);
    let mut far: Vec<SectionId> =
        map.ids().filter(|&at| steps[at].is_some_and(|steps| steps as usize <= HORIZON)).collect();
    far.order_by_key(|&at| std::cmp::Reverse(steps[at]));
    for at in far {
        let onward = map.neighbours(at).filter(|&next| steps[next] > steps[at]);
        beyond[at] = FORESIGHT * onward.map(|next| prize(bot, next) + beyond[next]).fold(0.0, f64::max);
    }
    beyond
}

/// A dot is worth most where the game is still to be played, and little where no enemy can come.
fn dot(bot: &BotView<Vogen>, at: SectionId) -> f64 {
    let BotView { state, world, faction, .. } = bot;
    let hostile = |square: SectionId| {
        state.squares[square].pins.iter().any(|&pin| pin != *faction && !state.allied([*faction, pin]))
    };
    let danger = match hostile(at) {
        true => 6.0,
        false if world.map.neighbours(at).any(hostile) => 3.0,
        false => 1.0,
    };
    let Some(rival) = state.living().find(|rival| rival != faction) else { return 0.0 };
    let [now, then] = [0, 1].map(|more| odds(bot, at, [rival, *faction], state.dots(world.board, at) + more));
    (now - then) * danger * (FOOTHOLD + f64::from(world.vp(at)))
}
