//! What a simulation needs of a game: a copy that gives nothing away, and a few facts that are quicker than a view.

use crate::{
    dice::Secret,
    engine::{
        BattleId, Command, FactionId, FormId, Game, Rival, Rules, Viewer, Whole, World,
        play::Play,
        progress::{MOST_TURNS, Progress, Stage, Thrower},
    },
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
    let battles = state.panes(world, Viewer::Public).battles.into_iter().filter(|battle| ids.contains(&battle.id));
    battles.map(|battle| DueGame { id: battle.id, rivals: battle.rivals }).collect()
}

pub trait Rehearse {
    /// The position as everyone may see it, for bots to play on with other dice. It has no secret order, other cards, no
    /// pending answer or throw, and no end date, and the program rolls. It ends after `last_turn` at the latest.
    fn rehearsal(&self, secret: Secret, last_turn: u32) -> Box<dyn Game>;
    fn last_turn(&self) -> Option<u32>;
    fn is_out(&self, faction: FactionId) -> bool;
    /// Who has won, or would if the campaign ended now.
    fn leaders(&self) -> Vec<FactionId>;
    fn games_due(&self) -> Vec<DueGame>;
    /// Whether it is an order or, where players go by turns, a go.
    fn is_order(&self, command: &Command) -> bool;
}

impl<R: Whole> Rehearse for Play<R> {
    fn rehearsal(&self, secret: Secret, last_turn: u32) -> Box<dyn Game> {
        let mut state = self.state.clone();
        state.redact(self.world(), Viewer::Public);
        state.recall_absentees();

        let real = &self.progress;
        let mut settings = real.settings;
        (settings.dice, settings.end_date) = (Thrower::Program, None);
        settings.turns = Some(last_turn.min(settings.turns.unwrap_or(MOST_TURNS)));
        // Closed orders that are still secret have just been taken out, so bots must be able to give them anew.
        let phase = R::ordered_in(real.phase).filter(|_| real.stage == Stage::Open).unwrap_or(real.phase);
        let mut progress = Progress::new(real.turn, phase, settings);
        (progress.stage, progress.winners) = (real.stage.clone(), real.winners.clone());
        let mut rehearsal = Self::new(self.names.clone(), self.board.clone(), secret, progress, state);
        // A step that was waiting runs again on the new dice, and asks afresh.
        rehearsal.run_steps();
        Box::new(rehearsal)
    }

    fn last_turn(&self) -> Option<u32> {
        self.progress.settings.turns
    }

    fn is_out(&self, faction: FactionId) -> bool {
        self.state.is_out(faction)
    }

    fn leaders(&self) -> Vec<FactionId> {
        self.progress.winners.clone().unwrap_or_else(|| self.state.leaders(self.world()))
    }

    fn games_due(&self) -> Vec<DueGame> {
        self.state.games_due(self.world())
    }

    fn is_order(&self, command: &Command) -> bool {
        match command {
            Command::Enter { form: FormId::Answer(label), .. } => R::is_go(label),
            _ => matches!(command, Command::Enter { form: FormId::Order(_), .. }),
        }
    }
}
