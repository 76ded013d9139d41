//! Runs a phase's steps, and goes on to the next phase, the next turn or the end.

pub(super) mod ending;

use super::{
    Flow, LoggedEvent, MOST_TURNS, Next, Position, Progress, Roll, Rules, Stage, Step, StepFn, event::Ending,
    position::world, step::Run,
};
use crate::{
    dice::Face,
    form::{Moment, Status, Terms},
};

impl<R: Rules> Position<R> {
    pub(crate) fn step(&mut self, now: Moment) -> Status {
        if self.progress.stage == Stage::Open && self.state.unplayed(self.world()).is_empty() {
            self.progress.stage = self.resolving_from(0);
        }
        self.run_steps();
        if self.progress.stage != Stage::Resolved {
            return Status::Waiting;
        }
        let Self { names, board, progress, state, events, .. } = self;
        state.leave(world(names, board, progress), &mut |event| events.push(LoggedEvent::Rules(event)));
        let Progress { turn, settings, .. } = self.progress;
        match self.state.next(self.world()) {
            Next::Phase(phase) => self.begin(turn, phase),
            Next::Over => self.end(Ending::Decided),
            Next::Turn(_) if turn >= settings.turns.unwrap_or(MOST_TURNS) => self.end(Ending::LastTurn),
            Next::Turn(_) if turn > 0 && settings.end_date.is_some_and(|last| now.date() > last) => {
                self.end(Ending::EndDate)
            }
            Next::Turn(phase) => {
                self.close_turn();
                self.begin(turn + 1, phase);
            }
        }
        Status::Done
    }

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
        while let Some((run, following)) = self.cursor() {
            let (mut draft, events) = (self.state.clone(), std::mem::take(&mut self.events));
            let committed = events.len();
            let mut step = Step::new(self);
            // The step adds to the command's own list, which has grown to size already.
            step.run.events = events;
            let flow = run(&mut draft, &mut step);
            let mut run = step.run;
            self.events = std::mem::take(&mut run.events);
            if flow.is_err() {
                self.events.truncate(committed);
            }
            self.note_waiting(&mut run);
            let Ok(flow) = flow else {
                return self.use_up(&run.rolls[..run.shown_rolls]);
            };
            self.state = draft;
            self.use_up(&run.rolls);
            self.rolls.append(&mut run.rolls);
            self.progress.answers.retain(|label, _| flow == Flow::Again && !run.read_answers.contains(label));
            if flow == Flow::Done {
                self.progress.stage = following;
            }
        }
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
