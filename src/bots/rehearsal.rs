//! What a simulation needs of a game: a copy that gives nothing away, and a few facts that are quicker than a view.

use super::Bot;
use crate::{
    dice::Secret,
    engine::{MOST_TURNS, Position, Progress, Rival, Rules, Stage, Thrower, Viewer, World},
    form::BattleId,
};

/// A game that waits for its result.
#[derive(Debug, Clone)]
pub struct DueGame {
    pub id: BattleId,
    pub rivals: Vec<Rival>,
}

/// The battles with these ids, as the battle queue shows them.
pub fn games_among<R: Rules>(state: &R, world: World<R>, ids: &[BattleId]) -> Vec<DueGame> {
    if ids.is_empty() {
        return Vec::new();
    }
    let battles = state.panes(world).battles.into_iter().filter(|battle| ids.contains(&battle.id));
    battles.map(|battle| DueGame { id: battle.id, rivals: battle.rivals }).collect()
}

/// It has no secret order, other cards, no pending answer or throw, and no end date, and the program rolls.
pub(crate) fn rehearsal<R: Bot>(position: &Position<R>, secret: Secret, last_turn: u32) -> Position<R> {
    let mut state = position.seen_by(Viewer::Public).0.into_owned();

    let real = &position.progress;
    let mut settings = real.settings;
    (settings.dice, settings.end_date) = (Thrower::Program, None);
    settings.turns = Some(last_turn.min(settings.turns.unwrap_or(MOST_TURNS)));
    // Closed orders that are still secret have just been taken out, so bots must be able to give them anew.
    let phase = R::ordered_in(real.phase).filter(|_| real.stage == Stage::Open).unwrap_or(real.phase);
    let mut progress = Progress::new(real.turn, phase, settings, real.house.clone());
    (progress.stage, progress.winners) = (real.stage.clone(), real.winners.clone());
    state.rehearse(phase, &mut progress.stage);
    let mut rehearsal = Position::new(position.names.clone(), position.board.clone(), secret, progress, state);
    // A step that was waiting runs again on the new dice, and asks afresh.
    rehearsal.run_steps();
    rehearsal
}
