//! Runs a phase's steps, and goes on to the next phase, the next turn or the end.

pub(super) mod ending;

use super::{
    Flow, LoggedEvent, MOST_TURNS, Next, Position, Progress, Roll, Rules, Stage, Step, StepFn, Wait,
    alliances::Alliances,
    event::Ending,
    position::world,
    step::{Probe, Run},
};
use crate::{
    dice::Face,
    form::{Moment, Status, Terms},
};

/// One run of a step, not yet committed.
pub(crate) struct Attempt<R: Rules> {
    state: R,
    flow: Result<Flow, Wait>,
    following: Stage,
    pub(super) run: Run<R::Event>,
}

impl<R: Alliances> Position<R> {
    pub(crate) fn step(&mut self, now: Moment) -> Status {
        if self.waits_for_word() {
            return Status::Waiting;
        }
        if self.progress.stage == Stage::Open && self.state.unplayed(self.world()).is_empty() {
            self.progress.stage = self.resolving_from(0);
        }
        self.run_steps();
        if self.progress.stage != Stage::Resolved || self.waits_for_word() {
            return Status::Waiting;
        }
        let Self { names, board, progress, state, events, .. } = self;
        state.leave(world(names, board, progress), &mut |event| events.push(LoggedEvent::Rules(event)));
        let Progress { turn, settings, .. } = self.progress;
        match self.state.next(self.world()) {
            Next::Phase(phase) => self.begin(turn, phase),
            Next::Over => self.end(Ending::Decided),
            Next::Turn(_) if self.is_one_team_left() => self.end(Ending::Decided),
            Next::Turn(_) if turn >= settings.turns.unwrap_or(MOST_TURNS) => self.end(Ending::LastTurn),
            Next::Turn(_) if turn > 0 && settings.end_date.is_some_and(|last| now.date() > last) => {
                self.end(Ending::EndDate)
            }
            Next::Turn(phase) => {
                self.close_turn();
                self.progress.witnessing.begin_turn();
                self.begin(turn + 1, phase);
            }
        }
        Status::Done
    }
}

impl<R: Rules> Position<R> {
    fn begin(&mut self, turn: u32, phase: R::Phase) {
        (self.progress.turn, self.progress.phase) = (turn, phase);
        self.events.push(LoggedEvent::Began { turn, phase: phase.id().into() });
        self.progress.stage = self.entering_from(0);
        self.run_steps();
    }

    /// Dice lapse with their turn.
    fn close_turn(&mut self) {
        let used = std::mem::take(&mut self.progress.used_dice);
        for (label, faces) in std::mem::take(&mut self.progress.entered_dice) {
            let faces: Vec<Face> = faces.into_iter().skip(used.get(&label).copied().unwrap_or(0)).collect();
            if !faces.is_empty() {
                self.events.push(LoggedEvent::DiceUnused { label, faces });
            }
        }
    }

    fn entering_from(&self, index: usize) -> Stage {
        R::steps(self.progress.phase).entering.get(index).map_or(Stage::Open, |&(name, _)| Stage::Entering(name.into()))
    }

    fn resolving_from(&self, index: usize) -> Stage {
        let resolving = R::steps(self.progress.phase).resolving;
        resolving.get(index).map_or(Stage::Resolved, |&(name, _)| Stage::Resolving(name.into()))
    }

    /// The step that the phase stands at, with the stage that follows it.
    pub fn cursor(&self) -> Option<(StepFn<R>, Stage)> {
        let steps = R::steps(self.progress.phase);
        let (list, name, from): (_, _, fn(&Self, usize) -> Stage) = match &self.progress.stage {
            Stage::Entering(name) => (steps.entering, name, Self::entering_from),
            Stage::Resolving(name) => (steps.resolving, name, Self::resolving_from),
            Stage::Open | Stage::Resolved => return None,
        };
        let index = list.iter().position(|(known, _)| known == name)?;
        Some((list[index].1, from(self, index + 1)))
    }

    /// Runs and commits steps until one waits or none is left.
    pub fn run_steps(&mut self) {
        while self.attempt(None).is_some_and(|attempt| self.commit(attempt)) {}
    }

    /// Runs the step that the phase stands at on a copy of the state.
    pub(super) fn attempt<'a>(&'a self, probe: Option<Probe<'a>>) -> Option<Attempt<R>> {
        let (run, following) = self.cursor()?;
        let mut state = self.state.clone();
        let mut step = Step::new(self);
        step.probe = probe;
        let flow = run(&mut state, &mut step);
        Some(Attempt { state, flow, following, run: step.run })
    }

    /// Keeps what a step did or, if it waits, what it waits for. Returns whether it finished.
    pub(super) fn commit(&mut self, Attempt { state, flow, following, mut run }: Attempt<R>) -> bool {
        if flow.is_ok() {
            self.events.append(&mut run.events);
        }
        self.note_waiting(&mut run);
        let Ok(flow) = flow else {
            self.use_up(&run.rolls[..run.shown_rolls]);
            return false;
        };
        self.state = state;
        self.use_up(&run.rolls);
        self.rolls.append(&mut run.rolls);
        self.progress.answers.retain(|label, _| flow == Flow::Again && !run.read_answers.contains(label));
        if flow == Flow::Done {
            self.progress.stage = following;
        }
        true
    }

    fn note_waiting(&mut self, run: &mut Run<R::Event>) {
        self.progress.questions = std::mem::take(&mut run.questions);
        self.progress.awaited_rolls = std::mem::take(&mut run.awaited_rolls);
        for (faction, question) in run.dropped_answers.drain(..) {
            let answer = self.progress.answers.remove(&question).unwrap_or_default();
            self.events.push(LoggedEvent::AnswerDropped { faction, question, answer });
        }
    }

    fn use_up(&mut self, rolls: &[Roll]) {
        for roll in rolls {
            let used = self.progress.used_dice.entry(roll.label.clone()).or_default();
            *used = roll.faces.len().max(*used);
        }
    }
}
