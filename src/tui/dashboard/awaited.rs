//! Answering what a step waits for: questions, dice, a witness's word, and a player's go.

use super::{
    Dashboard, Dialog,
    dialogs::awaited::{AwaitedList, roll_words},
    selection::Pane,
};
use crate::{
    engine::{AwaitedRoll, Question},
    form::{ClubCommand, FormId, Pick, Term, Value},
    map::SectionId,
    names::Subject,
    tui::Key::Char,
};
use itertools::Itertools;

pub const WORD: FormId = FormId::Club(ClubCommand::Word);

impl Dashboard {
    pub(super) fn awaited_count(&self) -> usize {
        self.questions().len() + self.throws().len() + usize::from(self.awaits_word())
    }

    /// Whether the witness's word is all that is awaited, and can be given here.
    pub(super) fn awaits_word(&self) -> bool {
        let may_give = self.past.is_none() && self.user.actor.may_fill(self.game(), &WORD).is_ok();
        may_give && self.view.witness().is_some() && self.questions().is_empty() && self.throws().is_empty()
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

    pub(super) fn awaited_list(&self) -> AwaitedList {
        AwaitedList::new(self.questions(), self.throws(), &self.view.names)
    }

    /// Opens the list, or the only thing on it, or just closes the dialogs if there is nothing.
    pub(super) fn open_awaited(&mut self) {
        self.dialogs.clear();
        match self.awaited_count() {
            0 => {}
            1 => self.open_awaited_item(0),
            _ => self.dialogs.push(Dialog::Awaited(self.awaited_list())),
        }
    }

    pub(super) fn open_awaited_item(&mut self, index: usize) {
        let questions = &self.view.questions;
        if let Some(question) = questions.get(index) {
            let form = FormId::Answer(question.label.clone());
            let selected = self.selection.subject.map(Subject::faction);
            if let Some(asked) = question.faction.filter(|&asked| Some(asked) != selected) {
                self.selection.select_subject(&self.view, Subject::Faction(asked));
            }
            self.open_form(form, Vec::new());
        } else if self.awaits_word() {
            self.open_form(WORD, Vec::new());
        } else if let Some(roll) = self.throws().get(index - questions.len()) {
            let so_far = roll.entered.iter().map(|face| format!("{face} ")).join("");
            self.open_form(FormId::Roll, self.game().roll_parts(&roll.label));
            // A throw replaces the one before it, so the dice that are in already stay typed.
            if let Some(picker) = self.picker_mut() {
                picker.type_in(&so_far);
            }
        }
    }

    pub(super) fn is_throw(&self, index: usize) -> bool {
        index.checked_sub(self.questions().len()).is_some_and(|throw| throw < self.throws().len())
    }

    /// Opens the selected throw with `digit` typed.
    pub(super) fn begin_throw(&mut self, digit: char) {
        if let Some(Dialog::Awaited(list)) = self.dialogs.last() {
            self.open_awaited_item(list.cursor);
        }
        if let Some(picker) = self.picker_mut() {
            picker.type_in(&digit.to_string());
        }
    }

    /// What is awaited of the roll that `parts` name, if anything.
    pub(super) fn awaited_throw(&self, parts: &[Value]) -> String {
        let label = parts.iter().filter(|part| **part != Value::Skip).map(|part| part.id(&self.view.names)).join("/");
        self.view.rolls.iter().find(|roll| roll.label == label).map(roll_words).unwrap_or_default()
    }

    /// Keeps an open list in step with the campaign.
    pub(super) fn refresh_awaited(&mut self) {
        if let Some(&Dialog::Awaited(AwaitedList { cursor, .. })) = self.dialogs.first() {
            self.dialogs[0] = Dialog::Awaited(AwaitedList { cursor, ..self.awaited_list() });
        }
    }

    /// Whether one key may answer all that is open. A go is too much for a stray key to pass.
    pub(super) fn offers_defaults(&self) -> bool {
        !self.questions().is_empty() && self.view.to_go.is_none()
    }

    pub(super) fn take_defaults(&mut self) {
        if let Some(told) = self.supply_and_resume(|batch| batch.take_defaults()) {
            self.selection.move_on_from_answer(&self.view);
            self.tell_and_open_next(told);
        }
    }

    /// A draft is many questions, of which only one is open at a time.
    pub(super) fn offers_whole_set_up(&self) -> bool {
        self.view.turn == 0 && self.user.organizes() && self.offers_defaults()
    }

    pub(super) fn finish_set_up(&mut self) {
        let told = self.supply_and_resume(|batch| {
            while batch.game().turn() == 0 && !batch.game().questions().is_empty() {
                batch.take_defaults()?;
            }
            Ok(())
        });
        if let Some(told) = told {
            self.give_account(told);
        }
    }

    /// Whether `form` is the go of a player, where they go by turns.
    pub(super) fn is_go(&self, form: &FormId) -> bool {
        let is_asked = |question: &Question| matches!(form, FormId::Answer(label) if *label == question.label);
        self.view.to_go.is_some() && self.questions().iter().any(|it| it.faction == self.view.to_go && is_asked(it))
    }

    /// The open go and its first verb, if a section's number follows that verb and no verb is picked yet.
    pub(super) fn go_by_number(&self) -> Option<(FormId, &'static Term)> {
        let player = self.view.to_go?;
        let question = self.questions().iter().find(|question| question.faction == Some(player))?;
        let form = FormId::Answer(question.label.clone());
        match self.dialogs.last() {
            None | Some(Dialog::EventList(_)) => {}
            Some(Dialog::Form(open, picker)) if *open == form && picker.picked().is_empty() => {}
            Some(_) => return None,
        }
        let Value::Term(verb) = self.options_after(&form, &[]).first()?.value else { return None };
        let offers = self.options_after(&form, &[Value::Term(verb)]);
        let mut sections = offers.iter().filter_map(|offer| SectionId::from_value(&offer.value));
        let is_numbered = |at: SectionId| self.view.names.map[at].id.starts_with(|c: char| c.is_ascii_digit());
        sections.any(is_numbered).then_some((form, verb))
    }

    /// Opens the list of the go's sections, if there is such a go.
    pub(super) fn open_section(&mut self) {
        if let Some((form, verb)) = self.go_by_number() {
            // Even the only section must be named, since what is typed may be another.
            self.open_form_at(form, vec![Value::Term(verb)]);
        }
    }

    pub(super) fn begin_section(&mut self, digit: char) {
        self.open_section();
        if let Some(picker) = self.picker_mut() {
            picker.edit(Char(digit));
        }
    }
}
