//! Steps in a batch: one, on to a phase, or on to the next thing that somebody must decide or play.

use super::Batch;
use crate::{
    club::{Run, Stop},
    engine::{OVER, Viewer},
    form::{Command, FormId, Refusal, Status, Word, not_now, unreadable},
    text::{quoted, suggest_among},
};

/// How far to step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stepping<'a> {
    /// Go on until this phase is entered or the campaign is over.
    pub to: Option<&'a str>,
    /// Go on until somebody must decide or play.
    pub run_on: bool,
    /// Answer questions with their defaults.
    pub defaults: bool,
    /// The turn and the phase that are meant, so that a step that is sent twice resolves only one.
    pub turn: Option<u32>,
    pub phase: Option<&'a str>,
}

impl Batch<'_> {
    /// Steps at least once.
    pub fn step(&mut self, Stepping { to, run_on, defaults, turn, phase }: Stepping) -> Result<Status, Refusal> {
        let mut phases: Vec<&str> = self.game().phases().iter().map(|phase| phase.id).collect();
        phases.push(OVER);
        if let Some(to) =
            to.into_iter().chain(phase).find(|to| !phases.iter().any(|phase| phase.eq_ignore_ascii_case(to)))
        {
            return unreadable(format!("no phase {}{}", quoted(to), suggest_among(to, &phases)));
        }
        let now = self.game().turn();
        let current = self.game().phase();
        if turn.is_some_and(|turn| turn != now) || phase.is_some_and(|phase| !phase.eq_ignore_ascii_case(current)) {
            return not_now(format!(
                "the campaign is in turn {now}, phase {current}, which is not what this step names"
            ));
        }
        if run_on {
            return self.run_on(defaults);
        }
        loop {
            match self.apply(&Command::Step)? {
                Status::Waiting if defaults && !self.game().questions().is_empty() => {
                    while !self.game().questions().is_empty() {
                        self.take_defaults()?;
                    }
                }
                Status::Done
                    if to.is_some_and(|to| !to.eq_ignore_ascii_case(self.game().phase())) && !self.game().is_over() => {
                }
                status => return Ok(status),
            }
        }
    }

    /// The next turn's questions get no `defaults`, since they may be its moves.
    fn run_on(&mut self, defaults: bool) -> Result<Status, Refusal> {
        let run = Run::starting_at(self.game());
        loop {
            let mut status = self.apply(&Command::Step)?;
            while defaults && self.game().turn() == run.turn && run.stop(self.game()) == Some(Stop::Answers) {
                self.take_defaults()?;
                status = if self.game().awaited_rolls().is_empty() { Status::Done } else { Status::Waiting };
            }
            if status == Status::Waiting || run.stop(self.game()).is_some() {
                return Ok(status);
            }
        }
    }

    /// Takes up a run that had stopped for answers or throws, unless that would pass over something that can be entered.
    pub fn resume_run(&mut self) -> Result<(), Refusal> {
        let game = self.game();
        let view = game.view(Viewer::Public);
        let takes_results = view.panes.to_play.iter().any(|&battle| view.forms.contains(&FormId::Result(battle)));
        if takes_results || !game.club().proposals.is_empty() || Run::starting_at(game).stop(game).is_some() {
            return Ok(());
        }
        self.run_on(false).map(drop)
    }

    /// Answers the questions that are open now with their defaults, but not those that follow from them.
    pub fn take_defaults(&mut self) -> Result<(), Refusal> {
        for question in self.game().questions().to_vec() {
            let own = self.issued().by.may_fill(self.game(), &FormId::Answer(question.label.clone())).is_ok();
            if own && self.game().questions().contains(&question) {
                self.apply(&self.game().read_answer(&question.label, &Word::split(&question.default))?)?;
            }
        }
        Ok(())
    }
}
