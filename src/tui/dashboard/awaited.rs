//! The questions and dice that a step waits for, listed together.

use super::{Dashboard, Dialog, live::Basis, selection::Pane};
use crate::{
    engine::{AwaitedRoll, Question},
    form::{FormId, Value},
    names::Subject,
    report::wrap,
    text::{and_list, count},
    tui::canvas::{Canvas, text_width},
};
use itertools::Itertools;
use ratatui::{layout::Rect, text::Line};

/// A question or a throw, in words.
pub struct Awaited {
    pub sentence: String,
    detail: String,
}

impl Dashboard {
    pub(super) fn awaited_count(&self) -> usize {
        self.questions().len() + self.throws().len()
    }

    /// Those that can be answered here.
    pub(super) fn questions(&self) -> &[Question] {
        if self.past.is_none() { &self.view.questions } else { &[] }
    }

    fn throws(&self) -> &[AwaitedRoll] {
        if self.offers(&FormId::Roll) { &self.view.rolls } else { &[] }
    }

    pub(super) fn asks(&self) -> bool {
        self.awaited_count() > 0
    }

    /// On a battle, Enter opens its sheet even while a question is open.
    pub(super) fn enter_answers(&self) -> bool {
        self.asks() && !(self.selection.pane == Pane::Battles && self.selection.battle.is_some())
    }

    pub(super) fn awaited_summary(&self) -> String {
        let counts = [(self.view.questions.len(), "answer"), (self.throws().len(), "throw")];
        and_list(counts.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun)))
    }

    /// Opens the list, or the only thing on it, or just closes the dialogs if there is nothing.
    pub(super) fn open_awaited(&mut self) {
        self.dialogs.clear();
        match self.awaited_count() {
            0 => {}
            1 => self.open_awaited_item(0),
            _ => self.dialogs.push(Dialog::Awaited(0)),
        }
    }

    pub(super) fn open_awaited_item(&mut self, index: usize) {
        let questions = &self.view.questions;
        if let Some(question) = questions.get(index) {
            let (form, selected) =
                (FormId::Answer(question.label.clone()), self.selection.subject.map(Subject::faction));
            if let Some(asked) = question.faction.filter(|&asked| Some(asked) != selected) {
                self.selection.select_subject(&self.view, Subject::Faction(asked));
            }
            self.open_form(form, Vec::new());
        } else if let Some(roll) = self.throws().get(index - questions.len()) {
            let so_far = roll.entered.iter().map(|face| format!("{face} ")).join("");
            self.open_form(FormId::Roll, self.game().roll_parts(&roll.label));
            // A throw replaces the one before it, so the dice that are in already stay typed.
            if let Some(Dialog::Form(_, picker)) = self.dialogs.last_mut() {
                picker.type_in(&so_far);
            }
        }
    }

    pub(super) fn is_throw(&self, index: usize) -> bool {
        (self.questions().len()..self.awaited_count()).contains(&index)
    }

    /// Opens the selected throw with `digit` typed.
    pub(super) fn begin_throw(&mut self, digit: char) {
        if let Some(&Dialog::Awaited(cursor)) = self.dialogs.last() {
            self.open_awaited_item(cursor);
        }
        if let Some(Dialog::Form(_, picker)) = self.dialogs.last_mut() {
            picker.type_in(&digit.to_string());
        }
    }

    /// What is awaited of the roll that `parts` name, if anything.
    pub(super) fn awaited_throw(&self, parts: &[Value]) -> String {
        let label = parts.iter().filter(|part| **part != Value::Skip).map(|part| part.id(&self.view.names)).join("/");
        self.view.rolls.iter().find(|roll| roll.label == label).map(roll_words).unwrap_or_default()
    }

    pub(super) fn take_defaults(&mut self) {
        if let Some(told) = self.batch(Basis::Phase, |batch| batch.take_defaults()) {
            self.tell_and_lead_on(told);
        }
    }

    pub(super) fn awaited_items(&self) -> Vec<Awaited> {
        let question = |question: &Question| Awaited {
            sentence: format!("{}: {}", question.asked_of(&self.view.names), question.text),
            detail: question.choices(&self.view.names),
        };
        let throw = |roll: &AwaitedRoll| Awaited {
            sentence: format!("Throw for {}", self.view.names.topic(&roll.label, None)),
            detail: roll_words(roll),
        };
        self.view.questions.iter().map(question).chain(self.view.rolls.iter().map(throw)).collect()
    }

    pub(super) fn draw_awaited(&self, canvas: &mut Canvas, area: Rect, cursor: usize) {
        let (width, quiet) = (text_width(area), canvas.theme.quiet());
        let items = self.awaited_items();
        let item = |index: usize| {
            let Awaited { sentence, detail } = &items[index];
            let detail = wrap(&format!("  {detail}"), width, "  ")
                .into_iter()
                .map(|line| Line::styled(format!(" {line}"), quiet));
            wrap(sentence, width, "  ").into_iter().map(|line| Line::from(format!(" {line}"))).chain(detail).collect()
        };
        canvas.dialog(area, &format!("Waiting for {}", self.awaited_summary()), self.awaited_count(), cursor, item);
    }
}

fn roll_words(roll: &AwaitedRoll) -> String {
    let missing = roll.dice.saturating_sub(roll.entered.len());
    let more = if roll.entered.is_empty() { "" } else { " more" };
    format!("{missing}{more} D{}: {}", roll.sides, roll.purpose)
}
