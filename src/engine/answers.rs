//! A question's form lives in its step, so an answer is checked by running the step.

use super::{LoggedEvent, Position, Progress, Question, Rules, Viewer, World, phases::Attempt, step::Probe};
use crate::{
    form::{Filler, Halt, Refusal, Value, print_answer},
    names::FactionId,
    text::{quoted, suggest_among},
};

/// A legal answer, with the run of the step that it led to.
pub(crate) struct Answer<R: Rules> {
    pub values: Vec<Value>,
    label: String,
    faction: Option<FactionId>,
    attempt: Attempt<R>,
}

impl<R: Rules> Position<R> {
    /// A dry run stops at the question, so its answer cannot be accepted.
    pub(crate) fn try_answer(
        &self,
        label: &str,
        viewer: Viewer,
        filler: &mut dyn Filler,
        is_dry: bool,
    ) -> Result<Answer<R>, Halt> {
        let Question { label, rule, faction, secret, .. } = self.progress.question(label)?;
        if let Some(faction) = faction.filter(|_| *secret) {
            World { viewer, ..self.world() }.must_know(faction)?;
        }
        let stale = || Refusal::NotNow(format!("{label} no longer comes up; `step` asks afresh"));
        let mut attempt = self.attempt(Some(Probe { label, filler, is_dry })).ok_or_else(stale)?;
        match attempt.run.probed.take().ok_or_else(stale)? {
            Ok(values) => Ok(Answer { values, label: label.clone(), faction: *faction, attempt }),
            Err(Halt::Refused(Refusal::Unreadable(error))) => {
                Err(Refusal::Unreadable(format!("{error} (see {rule})")).into())
            }
            Err(halt) => Err(halt),
        }
    }

    pub(crate) fn accept(&mut self, Answer { values, label, faction, attempt }: Answer<R>) {
        self.events.clear();
        self.rolls.clear();
        let answer = print_answer(&values, &self.names);
        self.progress.answers.insert(label.clone(), answer.clone());
        self.events.push(LoggedEvent::Answered { faction, question: label, answer });
        if self.commit(attempt) {
            self.run_steps();
        }
    }
}

impl<Phase> Progress<Phase> {
    fn question(&self, label: &str) -> Result<&Question, Refusal> {
        let open = &self.questions;
        open.iter().find(|question| question.label.eq_ignore_ascii_case(label)).ok_or_else(|| {
            let labels: Vec<&str> = open.iter().map(|question| question.label.as_str()).collect();
            Refusal::NotNow(match self.answers.get(label) {
                Some(answer) => format!("{label} was answered with {answer}; undo takes that back"),
                None if open.is_empty() => "no question is open; `step` asks them as they come up".into(),
                None => format!("no open question {}{}", quoted(label), suggest_among(label, &labels)),
            })
        })
    }
}
