//! Entering orders, results, answers, dice and the rule set's own commands, by picker.

use super::{Dashboard, Dialog, Selection, awaited::WORD, live::Basis, results::asks_who_won, selection::Pane};
use crate::{
    engine::EventText,
    form::{ClubCommand, Command, Entered, FormId, Offer, Pick, Picks, Refusal, Terms, Value},
    history::Batch,
    names::Named,
    overrule, report,
    text::capitalised,
    tui::{
        config::Shortcut,
        picker::{Caption, Picker, Stage, advance, brief, has_id},
    },
};
use itertools::Itertools;

/// The most events that stand above a question.
const RECAP: usize = 3;

/// Whether a new phase has begun. Its account then stands between a repeated key and that phase's own keys.
fn has_moved_on(told: &[EventText]) -> bool {
    told.iter().any(|told| told.heading)
}

impl Dashboard {
    /// The order or result that the verbs' keys would enter now.
    pub(super) fn selected_form(&self) -> Option<FormId> {
        self.selection.form(&self.view).filter(|form| self.offers(form))
    }

    pub(super) fn open_form(&mut self, form: FormId, mut picked: Vec<Value>) {
        if self.user.actor.may_fill(self.game(), &form).is_ok() {
            picked.extend(self.forced_after(&form, &picked));
        }
        self.open_form_at(form, picked);
    }

    /// The values of the fields after `picked` that have one option each, and so ask nothing. Only an order, a result
    /// or an answer that is no go is completed that way: anything else shows its last field first, to say what it will do.
    fn forced_after(&self, form: &FormId, picked: &[Value]) -> Vec<Value> {
        let game = self.redacted_game();
        let mut values = picked.to_vec();
        loop {
            match advance(values.clone(), |filler| game.fill(form, filler)) {
                Ok(Stage::Asking(picker)) => match picker.offers() {
                    // Even an only winner comes with a choice: a plain win, or more.
                    [only] if !asks_who_won(form, &picker) && !form.records_game() => values.push(only.value.clone()),
                    _ => break,
                },
                Ok(Stage::Done(_)) if matches!(form, FormId::Order(_) | FormId::Result(_)) => break,
                Ok(Stage::Done(_)) if matches!(form, FormId::Answer(_)) && !self.is_go(form) => break,
                Ok(Stage::Done(_)) | Err(_) => {
                    values.truncate(picked.len().max(values.len().saturating_sub(1)));
                    break;
                }
            }
        }
        values.split_off(picked.len())
    }

    /// Opens the field that follows what is `picked`, however few its options.
    pub(super) fn open_form_at(&mut self, form: FormId, picked: Vec<Value>) {
        self.recap.clear();
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Awaited(_)));
        if let Err(refusal) = self.user.actor.may_fill(self.game(), &form) {
            return self.show_error(refusal);
        }
        let game = self.redacted_game();
        match advance(picked, |filler| game.fill(&form, filler)) {
            Ok(Stage::Asking(mut picker)) => {
                if let FormId::Action(_) | FormId::Club(ClubCommand::Story) = form {
                    picker.point_at(|offer| self.is_selected(offer));
                }
                self.dialogs.push(Dialog::Form(form, picker));
            }
            Ok(Stage::Done(values)) => self.send(Command::Enter { form, values }),
            Err(refusal) => self.show_error(refusal),
        }
    }

    /// Whether `offer` is the selected battle, or the selected faction.
    fn is_selected(&self, offer: &Offer) -> bool {
        let Selection { pane, subject, battle, .. } = self.selection;
        battle.is_some_and(|battle| pane == Pane::Battles && has_id(offer, &battle.name(&self.view.names)))
            || subject.is_some_and(|subject| offer.value == Value::Faction(subject.faction()))
    }

    /// Enters `value` in the open picker.
    pub(super) fn pick(&mut self, value: Value) {
        match self.dialogs.last() {
            Some(Dialog::Form(..)) if self.winner_picker().is_some() => self.pick_plain_winner(value),
            Some(Dialog::Form(..)) => self.pick_in_form(value),
            Some(Dialog::Menu(..)) => self.pick_in_menu(value),
            Some(Dialog::Find(_)) => self.go_to(&value),
            _ => {}
        }
    }

    pub(super) fn pick_in_form(&mut self, value: Value) {
        let Some(Dialog::Form(form, picker)) = self.dialogs.last() else { return };
        let forced = self.forced_after(form, &[picker.picked(), std::slice::from_ref(&value)].concat());
        self.enter_in_form([vec![value], forced].concat());
    }

    /// Fills the open form's next fields.
    pub(super) fn enter_in_form(&mut self, values: Vec<Value>) {
        let game = self.redacted_game();
        let Some(Dialog::Form(form, picker)) = self.dialogs.last_mut() else { return };
        let picked = [picker.picked(), &values].concat();
        if let Some(values) = picker.go_to(picked, |filler| game.fill(form, filler)) {
            let command = Command::Enter { form: form.clone(), values };
            self.send(command);
        } else if picker.picked().first() == Some(&overrule::Common::Section.value()) {
            picker.type_default();
        }
    }

    /// A section that is typed but not offered is tried on the form, which knows the rule against it.
    pub(super) fn explain_illegal_section(&mut self) {
        let game = self.redacted_game();
        if let Some(Dialog::Form(form, picker)) = self.dialogs.last_mut()
            && !picker.sections().is_empty()
            && let Some(section) = game.names().map.by_id(picker.typed())
            && let Err(refusal @ Refusal::Illegal { .. }) =
                advance([picker.picked(), &[section.value()]].concat(), |filler| game.fill(form, filler))
        {
            picker.show_error(format!("{} is not a legal option: {refusal}", picker.typed()));
        }
    }

    pub(super) fn form_caption(&self, form: &FormId, picker: &Picker) -> Caption {
        let view = &self.view;
        let names = &self.view.names;
        let so_far = |trail: &[Entered]| trail.iter().map(brief).collect();
        let titled = |title| Caption { title, so_far: so_far(picker.trail()), ..Caption::default() };
        let caption = match form {
            FormId::Order(subject) => match (picker.picked(), picker.trail()) {
                ([Value::Term(_), ..], [verb, rest @ ..]) => Caption {
                    so_far: so_far(rest),
                    ..Caption::titled(format!("{} {}", subject.name(names), verb.words))
                },
                _ => titled(subject.name(names)),
            },
            FormId::Result(id) => {
                let title =
                    format!("Battle {} ({})", id.name(names), view.battle(*id).map_or("", |battle| &battle.sides));
                // The first field's prompt says what the verb alone would.
                if picker.trail().len() > 1 {
                    titled(title)
                } else {
                    Caption { question: self.winner_hint(), ..Caption::titled(title) }
                }
            }
            FormId::Action(term) => {
                let numbers = self.numbered_options().into_iter().map(|(key, value, _)| (key, value)).collect();
                Caption { numbers, ..titled(capitalised(term.help)) }
            }
            FormId::Club(ClubCommand::Word) => {
                // Without a key of its own for the line, the help finds the command too.
                let line = [Shortcut::Command, Shortcut::Help].map(|shortcut| self.keymap.keys(shortcut)).concat()[0];
                let if_silent = format!(" If none comes, Esc and {line}pass-over ask the next.");
                let if_silent = if self.user.organizes() { &if_silent } else { "" };
                Caption { question: report::word_request(view) + if_silent, ..titled("The witness's word".into()) }
            }
            FormId::Club(command) => titled(capitalised(command.id())),
            FormId::Roll => {
                Caption { question: self.awaited_throw(picker.picked()), ..titled("Dice thrown by hand".into()) }
            }
            FormId::Answer(label) => match view.questions.iter().find(|question| question.label == *label) {
                Some(question) => Caption { question: question.text.clone(), ..titled(question.asked_of(names)) },
                None => titled("Answer".into()),
            },
        };
        Caption { news: self.recap.clone(), ..caption }
    }

    /// Applies a command, and tells what came of it.
    pub(super) fn send(&mut self, command: Command) {
        let Command::Enter { form, .. } = &command else {
            return self.step_by(|batch| batch.apply(&command).map(drop));
        };
        let was_awaited =
            matches!(form, FormId::Answer(_)) || *form == WORD || *form == FormId::Roll && !self.view.rolls.is_empty();
        let give = |batch: &mut Batch| batch.apply(&command).map(drop);
        let told = if was_awaited { self.supply_and_resume(give) } else { self.batch(Basis::Phase, give) };
        let Some(told) = told else { return };
        self.selection.move_on(&self.view, form);
        if was_awaited { self.tell_and_open_next(told) } else { self.tell(told) }
    }

    /// One event fits the notice line, and so does a little book-keeping. More get an account.
    fn tell(&mut self, told: Vec<EventText>) {
        self.dialogs.clear();
        match &told[..] {
            [] => self.notify("Done."),
            _ if has_moved_on(&told) => self.give_account(told),
            [only] => self.notify(&only.text),
            [first @ EventText { rule: None, .. }, second @ EventText { rule: None, .. }] => {
                self.notify(format!("{} {}", first.text, second.text))
            }
            _ => self.give_account(told),
        }
    }

    /// After something that the phase waited for, opens what it waits for next.
    pub(super) fn tell_and_open_next(&mut self, told: Vec<EventText>) {
        // In sequential play, a short account stands above the next question and costs no key.
        if self.awaited_count() == 1 && told.len() <= RECAP + 1 && !has_moved_on(&told) {
            self.open_awaited();
            self.recap = told.iter().filter(|told| told.rule.is_some()).map(|told| &told.text).join(" ");
            return;
        }
        self.tell(told);
        if self.dialogs.is_empty() {
            self.open_awaited();
        }
    }

    /// The options of the field of `form` that follows what is `picked`.
    pub(super) fn options_after(&self, form: &FormId, picked: &[Value]) -> Vec<Offer> {
        Picks::run(picked, |picks| self.redacted_game().fill(form, picks)).map(Picks::offers).unwrap_or_default()
    }
}
