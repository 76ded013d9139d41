//! The end of a campaign: the results that still count, the games that do not, and the winner.

use crate::{
    engine::{
        LoggedEvent, Outcome, Position, Progress, Question, Stage, Thrower, Viewer,
        alliances::Alliances,
        event::Ending,
        position::{Filled, world},
        teams,
    },
    form::{BattleId, FormId},
    names::{FactionId, Named},
};

impl<R: Alliances> Position<R> {
    pub(crate) fn end(&mut self, cause: Ending) {
        let unfought = self.unfought();
        if let Ending::Organizer = cause {
            self.carry_out_results();
        }
        self.events.extend(unfought);
        self.close_turn();
        let winners = self.leaders();
        self.events.push(LoggedEvent::Over { cause, winners: winners.clone() });
        let Progress { turn, phase, settings, .. } = self.progress;
        let witnessing = std::mem::take(&mut self.progress.witnessing);
        self.progress = Progress {
            winners: Some(winners),
            witnessing,
            ..Progress::new(turn, phase, settings, self.progress.house.clone())
        };
    }

    /// Who would win if the campaign ended now.
    pub(crate) fn leaders(&self) -> Vec<FactionId> {
        teams::leaders(&self.names, &self.state.merits(self.world()))
    }

    pub(super) fn is_one_team_left(&self) -> bool {
        self.state.in_play().len() <= 1
            || self.names.has_teams() && teams::contenders(&self.names, &self.state.merits(self.world())).len() <= 1
    }

    fn unfought(&self) -> Vec<LoggedEvent<R::Event>> {
        let tell = |id: BattleId| {
            let battles = self.state.panes(self.world()).battles;
            let battle = battles.into_iter().find(|battle| battle.id == id);
            let factions = battle.map(|battle| battle.factions).unwrap_or_default();
            LoggedEvent::Unfought { battle: id.name(&self.names), factions }
        };
        self.state.undecided(self.world()).into_iter().map(tell).collect()
    }

    /// Nobody is waited for any more, so questions take their defaults and the program rolls.
    fn carry_out_results(&mut self) {
        let Self { names, board, progress, state, .. } = self;
        let phases = state.wind_up(world(names, board, progress));
        let thrower = std::mem::replace(&mut self.progress.settings.dice, Thrower::Program);
        for &phase in phases {
            if phase != self.progress.phase {
                self.begin(self.progress.turn, phase);
            }
            self.run_by_defaults();
            if self.progress.stage == Stage::Open {
                self.put_off_unplayed();
                self.progress.stage = self.resolving_from(0);
                self.run_by_defaults();
            }
        }
        self.progress.settings.dice = thrower;
    }

    fn run_by_defaults(&mut self) {
        self.run_steps();
        while let Some(Question { label, faction, default, .. }) = self.progress.questions.first().cloned() {
            self.progress.answers.insert(label.clone(), default.clone());
            self.events.push(LoggedEvent::Answered { faction, question: label, answer: default });
            self.run_steps();
        }
    }

    fn put_off_unplayed(&mut self) {
        for battle in self.state.unplayed(self.world()) {
            let filled = self.fill_form(&FormId::Result(battle), Viewer::Organizer, &mut Outcome::Postponed);
            if let Ok((Filled::Result(result), _)) = filled {
                let Self { names, board, progress, state, .. } = self;
                result.enter(state, world(names, board, progress));
            }
        }
    }
}
