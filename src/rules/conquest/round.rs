//! C5, C8 and C10: a round's income, what its results earn, and its end.

use super::{Conquest, Event, Roll, Step, World, setup::MOST_HELD, state::Round};
use crate::{
    engine::grades::Due,
    house::grade::{BYE, Grade},
    rules::prelude::*,
};

pub fn pay_income(state: &mut Conquest, step: &mut Step) -> Result<Flow, Wait> {
    let world = step.world;
    step.each(state.in_play(), |step, player| {
        let incomes = state.land(player).filter_map(|at| state.building(world, at)?.gold).collect_vec();
        let dice = incomes.iter().map(|gold| usize::from(gold.dice)).sum();
        let rolled = if dice > 0 { step.dice(&Label::new(Roll::Income, player), dice, 6)? } else { Vec::new() };
        let mut faces = &rolled[..];
        let amounts = incomes.iter().map(|gold| gold.amount(faces.split_off(..gold.dice.into()).unwrap_or_default()));
        if let Some(gold) = amounts.reduce(u32::saturating_add) {
            let purse = &mut state.player_mut(player).gold;
            *purse = purse.saturating_add(gold);
            step.emit(Event::Income { player, gold, rolled });
        }
        Ok(())
    })?;
    Ok(Flow::Done)
}

/// Smallest realm first. Those that are level go in the draft's order, which starts one place on in each round.
pub fn line_up(state: &mut Conquest, step: &mut Step) -> Result<Flow, Wait> {
    let mut queue = state.order.clone();
    queue.rotate_left(step.world.turn.saturating_sub(1) as usize % state.order.len().max(1));
    queue.sort_by_cached_key(|&player| state.size(player));
    state.queue = queue;
    Ok(Flow::Done)
}

impl Conquest {
    /// C3: whether fewer than `games_per_round` of the player's results came in before this game's.
    pub(super) fn counts(&self, battle: u32, player: FactionId) -> bool {
        let earlier = self.played.iter().take_while(|&&other| other != battle);
        earlier.filter(|other| self.games[other].has(player)).count() < self.figures.games_per_round as usize
    }

    fn earn(&mut self, step: &mut Step, player: FactionId, grade: &Grade, lost: bool, opponent: Option<FactionId>) {
        let (reward, round) = (grade.rewards[usize::from(lost)], &mut self.player_mut(player).round);
        round.credits = (round.credits + reward.credits).min(MOST_HELD);
        round.tries.extend((0..reward.tries).filter_map(|_| opponent));
        self.events.earned.add(Due::new(String::new(), grade, player, lost, opponent));
        if reward != Default::default() {
            step.emit(Event::Earned { player, reward, opponent });
        }
    }
}

/// Closes the round's games.
pub fn reward(state: &mut Conquest, step: &mut Step) -> Result<Flow, Wait> {
    let world = step.world;
    for battle in state.played.clone() {
        let game = &state.games[&battle];
        let Some(outcome) = game.outcome else { continue };
        let grade = grades::of_result(world, outcome, game.grade.as_deref());
        for (player, opponent) in both_ways(game.players()) {
            let counts = state.counts(battle, player) && !state.players[&player].out;
            let own = state.player_mut(player);
            own.met.entry(opponent).and_modify(|times| *times = times.saturating_add(1)).or_insert(1);
            own.round.beaten.extend((counts && outcome.winner() == Some(player)).then_some(opponent));
            if let Some(grade) = grade.filter(|_| counts) {
                state.earn(step, player, grade, outcome.winner() == Some(opponent), Some(opponent));
            }
        }
    }
    for player in state.living().filter(|player| state.players[player].round.has_bye).collect_vec() {
        state.player_mut(player).byes = state.players[&player].byes.saturating_add(1);
        // No game has the number 0, so a bye comes after all of them.
        if let Some(grade) = world.house.grade(BYE).filter(|_| state.counts(0, player)) {
            state.earn(step, player, grade, false, None);
        }
    }
    state.played.clear();
    let (settled, open) = std::mem::take(&mut *state.games).into_iter().partition(|(_, game)| game.is_played());
    (*state.settled, *state.games) = (settled, open);
    let unplayed = state.games.iter_mut().filter_map(|(&battle, game)| game.outcome.take().is_none().then_some(battle));
    for battle in unplayed.collect_vec() {
        step.emit_all(state.call_off(battle));
    }
    line_up(state, step)
}

pub fn end(state: &mut Conquest, _: &mut Step) -> Result<Flow, Wait> {
    state.queue.clear();
    state.settled = Default::default();
    state.players.values_mut().for_each(|player| player.round = Round::default());
    Ok(Flow::Done)
}

/// C10: those who have the score that wins. A team needs it for each of its players.
pub fn at_target(state: &Conquest, world: World) -> Vec<FactionId> {
    let target = i64::from(state.options.score_to_win);
    let has_reached = |player: &FactionId| {
        let team = state.living().filter(|other| other == player || world.names.are_team_mates([*player, *other]));
        team.map(|member| state.score(world, member) - target).sum::<i64>() >= 0
    };
    state.living().filter(|_| target > 0).filter(has_reached).collect()
}
