//! Applies commands to one rule set's position, and runs its steps.

use super::{
    Actor, Command, Filler, Flow, Form, FormId, Halt, Issued, Moment, Names, Next, Refusal, Rules, Status, Step,
    StepFn, Terms, Value, Whole, World,
    club::Errand,
    event::{Ending, Happening},
    fillers::Given,
    progress::{MOST_TURNS, Progress, Stage},
    step::{Probe, Roll, Run},
    words::print_answer,
};
use crate::{
    dice::{Face, Secret},
    text::{mend_among, quoted},
};
use std::sync::Arc;

pub(super) struct Play<R: Rules> {
    pub names: Names,
    pub board: Arc<R::Board>,
    pub secret: Secret,
    pub progress: Progress<R::Phase>,
    pub state: R,
    /// What the last command did.
    pub events: Vec<Happening<R::Event>>,
    pub rolls: Vec<Roll>,
}

/// What a complete form stands for.
pub(super) enum Filled<R: Rules> {
    Entry(R::Entry),
    Answer(String),
    Dice(String, Vec<Face>),
    Errand(Errand<R>),
}

impl<R: Whole> Play<R> {
    pub fn new(names: Names, board: Arc<R::Board>, secret: Secret, progress: Progress<R::Phase>, state: R) -> Self {
        Self { names, board, secret, progress, state, events: Vec::new(), rolls: Vec::new() }
    }

    pub fn world(&self) -> World<'_, R> {
        world(&self.names, &self.board, &self.progress)
    }

    /// A copy to try changes on, with what the command has done so far.
    pub fn draft(&self) -> Self {
        let copy = Self::new(
            self.names.clone(),
            self.board.clone(),
            self.secret.clone(),
            self.progress.clone(),
            self.state.clone(),
        );
        Self { events: self.events.clone(), rolls: self.rolls.clone(), ..copy }
    }

    pub fn apply(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.events.clear();
        self.rolls.clear();
        self.refuse_if_over()?;
        issued.by.may_give(self, command)?;
        match command {
            Command::Enter { .. } => {
                self.enter_command(command, issued)?;
                self.answer_for_absentees(issued);
            }
            Command::Step => return Ok(self.step_with_absentees(issued)),
            Command::End => self.end(Ending::Organizer),
        }
        Ok(Status::Done)
    }

    /// Enters a filled form for someone who may give it, and lets a waiting step run on.
    pub fn enter_command(&mut self, command: &Command, issued: Issued) -> Result<(), Refusal> {
        let Command::Enter { form, values } = command else { return Err(Refusal::Forbidden) };
        let (filled, _) = self.fill_form(form, &mut Given(values.iter()))?;
        match (issued.by, form) {
            (Actor::Faction(by), FormId::Result(_) | FormId::Action(_)) => {
                return self.propose(by, form, values, issued);
            }
            _ => self.enter(filled, values, issued)?,
        }
        self.void_proposals(command);
        self.run_steps();
        Ok(())
    }

    fn step_with_absentees(&mut self, issued: Issued) -> Status {
        let outset = self.outset();
        self.order_for_absentees(issued);
        let mut status = self.step(issued.at);
        while self.answer_for_absentees(issued) && status == Status::Waiting {
            status = self.step(issued.at);
        }
        self.lapse(outset, issued.at);
        status
    }

    fn refuse_if_over(&self) -> Result<(), Refusal> {
        if self.progress.winners.is_some() { Err(Refusal::Over) } else { Ok(()) }
    }

    fn question(&self, label: &str) -> Result<&super::Question, Refusal> {
        let open = &self.progress.questions;
        open.iter().find(|question| question.label.eq_ignore_ascii_case(label)).ok_or_else(|| {
            let labels: Vec<&str> = open.iter().map(|question| question.label.as_str()).collect();
            Refusal::NotNow(match self.progress.answers.get(label) {
                Some(answer) => format!("{label} was answered with {answer}; undo takes that back"),
                None if open.is_empty() => "no question is open; `step` asks them as they come up".into(),
                None => format!("no open question {}{}", quoted(label), mend_among(label, &labels)),
            })
        })
    }

    pub fn fill_form(&self, id: &FormId, filler: &mut dyn Filler) -> Result<(Filled<R>, Vec<Value>), Halt> {
        self.refuse_if_over()?;
        let (state, world) = (&self.state, self.world());
        let mut run = |form: &dyn Fn(&mut Form) -> Result<R::Entry, Halt>| {
            Form::run(&self.names, filler, |filling| form(filling).map(Filled::Entry))
        };
        match id {
            FormId::Order(subject) => run(&|form| state.order_form(world, *subject, form)),
            FormId::Result(battle) => run(&|form| state.result_form(world, *battle, form)),
            FormId::Action(term) => {
                let unknown = || Refusal::Unreadable(format!("{} has no command {}", R::INFO.name, term.id));
                let action = R::Action::from_id(term.id).ok_or_else(unknown)?;
                run(&|form| state.action_form(world, action, form))
            }
            FormId::Roll => Form::run(&self.names, filler, |form| self.dice_form(form)),
            FormId::Chore(chore) => {
                Form::run(&self.names, filler, |form| self.chore_form(*chore, form).map(Filled::Errand))
            }
            FormId::Answer(label) => {
                let super::Question { label, rule, .. } = self.question(label)?;
                let values = self.probe(label, filler).map_err(|halt| match halt {
                    Halt::Refused(Refusal::Unreadable(fault)) => {
                        Refusal::Unreadable(format!("{fault} (see {rule})")).into()
                    }
                    other => other,
                })?;
                Ok((Filled::Answer(label.clone()), values))
            }
        }
    }

    /// A question's form lives in its step, so the step is run on a copy as far as the question.
    fn probe(&self, label: &str, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt> {
        let mut step = Step::new(self.world(), &self.progress, &self.secret);
        step.probe = Some(Probe { label, filler, filled: None });
        if let Some(run) = self.current_step() {
            let _ = run(&mut self.state.clone(), &mut step);
        }
        let stale = || Refusal::NotNow(format!("{label} no longer comes up; `step` asks afresh")).into();
        step.probe.and_then(|probe| probe.filled).unwrap_or_else(|| Err(stale()))
    }

    fn dice_form(&self, form: &mut Form) -> Result<Filled<R>, Halt> {
        // A roll that waits for a further die is still to come.
        let mut finished = self.progress.used_dice.clone();
        finished.retain(|label, _| self.progress.awaited_rolls.iter().all(|awaited| awaited.label != *label));
        let (label, sides) = self.state.roll_form(World { used_dice: &finished, ..self.world() }, form)?;
        let label = label.text(&self.names);
        let awaited = self.progress.awaited_rolls.iter().find(|awaited| awaited.label == label);
        let used = self.progress.used_dice.get(&label).copied().unwrap_or(0);
        if used > 0 && awaited.is_none() {
            return Err(
                Refusal::NotNow(format!("{label} has been rolled this turn; undo back to before it first")).into()
            );
        }
        let sides = awaited.map_or(sides, |awaited| awaited.sides);
        let faces = form.faces(&label, sides)?;
        if awaited.is_some_and(|awaited| !faces.iter().take(used).eq(awaited.entered.iter().take(used))) {
            return Err(
                Refusal::NotNow(format!("the first dice of {label} are used; repeat them before the new one")).into()
            );
        }
        Ok(Filled::Dice(label, faces))
    }

    fn enter(&mut self, filled: Filled<R>, values: &[Value], issued: Issued) -> Result<(), Refusal> {
        let Self { names, board, progress, state, events, .. } = self;
        match filled {
            Filled::Entry(entry) => {
                R::newcomer(&entry).into_iter().for_each(|name| super::setup::admit(names, name));
                state.enter(world(names, board, progress), entry, &mut |event| events.push(Happening::Rules(event)));
            }
            Filled::Errand(errand) => return self.run_errand(errand, issued),
            Filled::Answer(question) => {
                let answer = print_answer(values, names);
                progress.answers.insert(question.clone(), answer.clone());
                let asked = progress.questions.iter().find(|open| open.label == question);
                events.extend(asked.map(|open| Happening::Answered { faction: open.faction, question, answer }));
            }
            Filled::Dice(label, faces) => {
                progress.entered_dice.insert(label.clone(), faces.clone());
                events.push(Happening::DiceEntered { label, faces });
            }
        }
        Ok(())
    }

    fn step(&mut self, now: Moment) -> Status {
        if self.progress.stage == Stage::Open && self.state.unplayed(self.world()).is_empty() {
            self.progress.stage = self.resolving_from(0);
        }
        self.run_steps();
        if self.progress.stage != Stage::Resolved {
            return Status::Waiting;
        }
        let Self { names, board, progress, state, events, .. } = self;
        state.leave(world(names, board, progress), &mut |event| events.push(Happening::Rules(event)));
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
        self.events.push(Happening::Began { turn, phase: phase.id().into() });
        self.progress.stage = self.entering_from(0);
        self.run_steps();
    }

    fn end(&mut self, cause: Ending) {
        self.close_turn();
        let winners = self.state.leaders(self.world());
        self.events.push(Happening::Over { cause, winners: winners.clone() });
        let Progress { turn, phase, settings, .. } = self.progress;
        let club = std::mem::take(&mut self.progress.club);
        self.progress = Progress { winners: Some(winners), club, ..Progress::new(turn, phase, settings) };
    }

    /// Dice lapse with their turn.
    fn close_turn(&mut self) {
        let used = std::mem::take(&mut self.progress.used_dice);
        for (label, faces) in std::mem::take(&mut self.progress.entered_dice) {
            let faces: Vec<Face> = faces.into_iter().skip(used.get(&label).copied().unwrap_or(0)).collect();
            if !faces.is_empty() {
                self.events.push(Happening::DiceUnused { label, faces });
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

    fn current_step(&self) -> Option<StepFn<R>> {
        self.cursor().map(|(run, _)| run)
    }

    /// Runs and commits steps until one waits or none is left.
    pub fn run_steps(&mut self) {
        while let Some((run, following)) = self.cursor() {
            let (mut draft, events) = (self.state.clone(), std::mem::take(&mut self.events));
            let committed = events.len();
            let mut step = Step::new(self.world(), &self.progress, &self.secret);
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
            self.events.push(Happening::AnswerDropped { faction, question, answer });
        }
    }

    fn use_up(&mut self, rolls: &[Roll]) {
        for roll in rolls {
            let used = self.progress.used_dice.entry(roll.label.clone()).or_default();
            *used = roll.faces.len().max(*used);
        }
    }
}

fn world<'a, R: Rules>(names: &'a Names, board: &'a Arc<R::Board>, progress: &'a Progress<R::Phase>) -> World<'a, R> {
    World { names, map: &names.map, board, turn: progress.turn, phase: progress.phase, used_dice: &progress.used_dice }
}
