//! C3: games that are set by challenge, or drawn.

use super::{Conquest, Event, Query, Roll, Step, setup::Fixtures};
use crate::{rules::prelude::*, text::count};
use std::cmp::Reverse;

/// The search for a draw looks at no more pairs than this, and keeps the best that it has found.
const MOST_TRIED: usize = 20_000;
/// A player without a game counts as so many rematches.
const UNPAIRED: u64 = 1 << 32;

pub fn play(state: &mut Conquest, step: &mut Step) -> Result<Flow, Wait> {
    let is_free = |&player: &FactionId| !step.is_absent(player) && state.games_of(player).next().is_none();
    let free = state.living().filter(is_free).collect_vec();
    match state.options.games {
        Fixtures::Challenge if !state.queue.is_empty() => return challenge(state, step, &free),
        Fixtures::Drawn => draw(state, step, &free)?,
        _ => state.queue.clear(),
    }
    Ok(Flow::Done)
}

fn times_met(state: &Conquest, player: FactionId, other: FactionId) -> u32 {
    state.players[&player].met.get(&other).copied().unwrap_or(0)
}

fn give_bye(state: &mut Conquest, step: &mut Step, player: FactionId) {
    state.player_mut(player).round.has_bye = true;
    step.emit(Event::Bye { player });
}

fn challenge(state: &mut Conquest, step: &mut Step, free: &[FactionId]) -> Result<Flow, Wait> {
    let player = state.queue.remove(0);
    let rivals = state.rivals(player).filter(|rival| free.contains(rival));
    let rivals = rivals.ordered_by_key(|&rival| times_met(state, player, rival)).collect_vec();
    if free.contains(&player) && rivals.is_empty() {
        give_bye(state, step, player);
    } else if free.contains(&player) {
        let hint = |&rival: &FactionId| match times_met(state, player, rival) {
            0 => "not played yet".into(),
            games => count(games as usize, "game") + " so far",
        };
        let ask = Ask { label: Label::new(Query::Challenge, player), rule: "C3", text: &|| "Challenge whom?".into() };
        let choice = || Choice::new("the opponent", rivals.clone()).default(Some(rivals[0])).hint(&hint);
        if let Some(rival) = step.ask(ask, |form| form.maybe("no challenge", choice()))? {
            step.emit(state.announce(step.world, [player, rival], true));
        }
    }
    Ok(Flow::Again)
}

fn draw(state: &mut Conquest, step: &mut Step, free: &[FactionId]) -> Result<(), Wait> {
    state.queue.clear();
    let ranking = step.roll_off(free, |player| Label::new(Roll::Pairing, player))?;
    let mut players = ranking.into_iter().map(|(player, _)| player).collect_vec();
    // The last are the likeliest to be left over, so those places go to those who have had the fewest byes.
    players.order_by_key(|player| Reverse(state.players[player].byes));
    let mut search = Search { state, pairs: Vec::new(), best: (u64::MAX, Vec::new()), tried: 0 };
    search.pair(&players, 0);
    let pairs = search.best.1;
    for &pair in &pairs {
        step.emit(state.announce(step.world, pair, false));
    }
    players.retain(|player| !pairs.as_flattened().contains(player));
    players.into_iter().for_each(|player| give_bye(state, step, player));
    Ok(())
}

/// Looks for the draw with the most games, then the fewest repeated byes, then the fewest rematches.
struct Search<'a> {
    state: &'a Conquest,
    pairs: Vec<[FactionId; 2]>,
    best: (u64, Vec<[FactionId; 2]>),
    tried: usize,
}

impl Search<'_> {
    fn pair(&mut self, players: &[FactionId], cost: u64) {
        self.tried += 1;
        let least = cost.saturating_add(players.len() as u64 % 2 * UNPAIRED);
        if least >= self.best.0 || self.tried > MOST_TRIED {
            return;
        }
        // Whoever has the most allies left goes first, or a large team would be left with only each other.
        let state = self.state;
        let allies = |player| state.players[player].allies.iter().filter(|ally| players.contains(ally)).count();
        let Some(first) = players.iter().min_by_key(|&player| Reverse(allies(player))) else {
            return self.best = (cost, self.pairs.clone());
        };
        let own = &state.players[first];
        let rest = players.iter().copied().filter(|other| other != first).collect_vec();
        let rivals = rest.iter().copied().filter(|other| !own.allies.contains(other));
        for rival in rivals.ordered_by_key(|&rival| times_met(state, *first, rival)) {
            self.pairs.push([*first, rival]);
            let others = rest.iter().copied().filter(|&other| other != rival).collect_vec();
            self.pair(&others, cost + u64::from(times_met(state, *first, rival)));
            self.pairs.pop();
        }
        let fewest = state.living().map(|player| state.players[&player].byes).min().unwrap_or(0);
        self.pair(&rest, cost + UNPAIRED + (u64::from(own.byes - fewest) << 16));
    }
}
