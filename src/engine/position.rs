//! One rule set's position, and the commands that are applied to it.

use super::{
    LoggedEvent, OVER, Progress, Roll, Rules, Viewer, World,
    alliances::{self, Alliances, Relation},
    event::Ending,
    grades::Graded,
};
use crate::{
    dice::{Face, Secret},
    form::{BattleId, Command, Filler, Form, FormId, Given, Halt, Issued, Refusal, Status, Terms, Value},
    names::{FactionId, Names, Subject},
};
use std::sync::Arc;

pub(crate) struct Position<R: Rules> {
    pub names: Names,
    pub board: Arc<R::Board>,
    pub secret: Secret,
    pub progress: Progress<R::Phase>,
    pub state: R,
    /// Whom its forms must keep secrets from.
    pub viewer: Viewer,
    /// The factions whose generals are away. The club keeps that, so it is not saved here.
    pub absent: Vec<FactionId>,
    /// While a correction plays a turn again: the orders whose hash was posted, so that the dice stay as they fell.
    pub posted_orders: Option<Vec<String>>,
    /// What the last command did.
    pub events: Vec<LoggedEvent<R::Event>>,
    pub rolls: Vec<Roll>,
}

/// What a complete form stands for.
pub(crate) enum Filled<R: Rules> {
    Entry(R::Entry),
    Result(Graded<R>),
    Pact([FactionId; 2], Relation),
    Dice(String, Vec<Face>),
}

impl<R: Rules> Position<R> {
    pub fn new(names: Names, board: Arc<R::Board>, secret: Secret, progress: Progress<R::Phase>, state: R) -> Self {
        Self {
            names,
            board,
            secret,
            progress,
            state,
            viewer: Viewer::Organizer,
            absent: Vec::new(),
            posted_orders: None,
            events: Vec::new(),
            rolls: Vec::new(),
        }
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
        Self {
            viewer: self.viewer,
            absent: self.absent.clone(),
            events: self.events.clone(),
            rolls: self.rolls.clone(),
            ..copy
        }
    }

    pub fn is_over(&self) -> bool {
        self.progress.winners.is_some()
    }

    pub fn phase(&self) -> &'static str {
        if self.is_over() { OVER } else { self.progress.phase.id() }
    }

    pub fn whose_go(&self) -> Option<FactionId> {
        self.progress.questions.iter().find(|question| R::is_go(&question.label))?.faction
    }

    pub fn unplayed(&self) -> Vec<BattleId> {
        if self.is_over() { Vec::new() } else { self.state.unplayed(self.world()) }
    }
}

impl<R: Alliances> Position<R> {
    pub fn apply(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.events.clear();
        self.rolls.clear();
        self.refuse_if_over()?;
        let viewer = issued.by.faction().map_or(self.viewer, Viewer::Faction);
        match command {
            Command::Enter { form: FormId::Answer(label), values } => {
                self.accept(self.try_answer(label, viewer, &mut Given(values.iter()), false)?);
            }
            Command::Enter { form, values } => {
                let (filled, _) = self.fill_form(form, viewer, &mut Given(values.iter()))?;
                self.enter(filled);
                self.note_result(command);
                self.run_steps();
            }
            Command::Step => return Ok(self.step(issued.at)),
            Command::End => self.end(Ending::Organizer),
        }
        Ok(Status::Done)
    }

    pub fn forms(&self) -> Vec<FormId> {
        if self.is_over() {
            return Vec::new();
        }
        let is_possible = |relation| alliances::pairs(&self.state, self.world(), relation).any();
        let pacts = R::INFO.pacts.iter().filter(|pact| Relation::made_by::<R>(pact).is_some_and(is_possible));
        let mut forms = self.state.forms(self.world());
        forms.extend(pacts.map(FormId::Action));
        forms.retain(|form| self.refuse_if_closed(form).is_ok());
        forms
    }

    /// Those that take an order now.
    pub fn subjects(&self) -> Vec<Subject> {
        let forms = if self.is_over() { Vec::new() } else { self.state.forms(self.world()) };
        forms.iter().filter(|form| self.refuse_if_closed(form).is_ok()).filter_map(FormId::subject).collect()
    }

    fn refuse_if_over(&self) -> Result<(), Refusal> {
        if self.is_over() { Err(Refusal::Over) } else { Ok(()) }
    }

    pub fn fill_values(&self, id: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt> {
        self.refuse_if_over()?;
        match id {
            FormId::Answer(label) => self.try_answer(label, self.viewer, filler, true).map(|answer| answer.values),
            _ => self.fill_form(id, self.viewer, filler).map(|(_, values)| values),
        }
    }

    /// Any form of the game but a question's.
    pub(super) fn fill_form(
        &self,
        id: &FormId,
        viewer: Viewer,
        filler: &mut dyn Filler,
    ) -> Result<(Filled<R>, Vec<Value>), Halt> {
        self.refuse_if_closed(id)?;
        let (state, world) = (&self.state, World { viewer, ..self.world() });
        let mut run = |form: &dyn Fn(&mut Form) -> Result<R::Entry, Halt>| {
            Form::run(&self.names, filler, |filling| form(filling).map(Filled::Entry))
        };
        match id {
            FormId::Order(subject) => run(&|form| state.order_form(world, *subject, form)),
            FormId::Result(battle) => {
                Form::run(&self.names, filler, |form| Graded::form(state, world, *battle, form).map(Filled::Result))
            }
            FormId::Action(term) => {
                if let Some(relation) = Relation::made_by::<R>(term) {
                    let pairs = alliances::pairs(state, world, relation);
                    return Form::run(&self.names, filler, |form| Ok(Filled::Pact(pairs.choose(form)?, relation)));
                }
                let unknown = || Refusal::Unreadable(format!("{} has no command {}", R::INFO.name, term.id));
                let action = R::Action::from_id(term.id).ok_or_else(unknown)?;
                run(&|form| state.action_form(world, action, form))
            }
            FormId::Roll => Form::run(&self.names, filler, |form| self.dice_form(form)),
            FormId::Answer(_) | FormId::Club(_) => Err(Refusal::Forbidden.into()),
        }
    }

    fn enter(&mut self, filled: Filled<R>) {
        let Self { names, board, progress, state, events, .. } = self;
        match filled {
            Filled::Entry(entry) => {
                state.enter(world(names, board, progress), entry, &mut |event| events.push(LoggedEvent::Rules(event)));
            }
            Filled::Result(result) => events.extend(result.enter(state, world(names, board, progress))),
            Filled::Pact(pair, relation) => {
                events.push(LoggedEvent::Rules(state.set_relation(pair, relation)));
                state.after_pact(world(names, board, progress));
            }
            Filled::Dice(label, faces) => {
                progress.entered_dice.insert(label.clone(), faces.clone());
                events.push(LoggedEvent::DiceEntered { label, faces });
            }
        }
    }
}

/// From the parts of a [`Position`], so that its state can be changed meanwhile.
pub(crate) fn world<'a, R: Rules>(
    names: &'a Names,
    board: &'a Arc<R::Board>,
    progress: &'a Progress<R::Phase>,
) -> World<'a, R> {
    World {
        names,
        map: &names.map,
        board,
        house: &progress.house,
        turn: progress.turn,
        phase: progress.phase,
        viewer: Viewer::Organizer,
        used_dice: &progress.used_dice,
    }
}
