//! Entering orders, results, answers, dice and the rule set's own commands, by picker or by paste.

use super::{Account, CommandLine, Dashboard, Dialog, live::Basis};
use crate::{
    engine::{
        Command, Filler, FormId, Named, Picks, Prompt, PromptKind, Term, Terms, Told, Value, Word, read_command_as,
    },
    message,
    text::capitalised,
    tui::picker::{Picker, Stage, advance},
};
use itertools::Itertools;

/// The most events that stand above a question.
const RECAP: usize = 3;

impl Dashboard {
    /// The words that `form` can begin with now.
    pub(super) fn verbs(&self, form: &FormId) -> Vec<&'static Term> {
        let mut picks = Picks::new(&[]);
        let _ = self.game().fill(form, &mut picks);
        let Some(Prompt { kind: PromptKind::Choice(offers), .. }) = picks.next else { return Vec::new() };
        offers.iter().filter_map(|offer| if let Value::Term(term) = offer.value { Some(term) } else { None }).collect()
    }

    pub(super) fn open_form(&mut self, form: FormId, picked: Vec<Value>) {
        self.recap.clear();
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Awaited(_)));
        if let Err(refusal) = self.sitter.actor.may_fill(self.game(), &form) {
            return self.report(refusal.into());
        }
        match advance(picked, &|filler: &mut dyn Filler| self.game().fill(&form, filler)) {
            Ok(Stage::Asking(mut picker)) => {
                if let (FormId::Action(_), Some(subject)) = (&form, self.selection.subject) {
                    picker.point_at(&Value::Faction(subject.faction()));
                }
                self.dialogs.push(Dialog::Form(form, picker));
            }
            Ok(Stage::Done(values)) => self.send(Command::Enter { form, values }),
            Err(refusal) => self.report(refusal.into()),
        }
    }

    pub(super) fn pick(&mut self, value: Value) {
        if let Some(Dialog::Menu(menu, picker)) = self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Menu(..))) {
            return self.pick_in_menu(menu, picker, value);
        }
        let game = self.file.campaign().game();
        if let Some(Dialog::Form(form, picker)) = self.dialogs.last_mut()
            && let Some(values) = picker.enter(value, &|filler: &mut dyn Filler| game.fill(form, filler))
        {
            let command = Command::Enter { form: form.clone(), values };
            self.send(command);
        }
    }

    /// The picker's title, and the question that it answers, if any.
    pub(super) fn form_heading(&self, form: &FormId, picker: &Picker) -> (String, String) {
        let (view, names) = (&self.view, &self.view.names);
        let (subject, intro) = match form {
            FormId::Order(subject) => (subject.name(names), None),
            FormId::Result(id) => {
                (format!("Battle {} ({})", id.name(names), view.battle(*id).map_or("", |battle| &battle.sides)), None)
            }
            FormId::Action(term) => (capitalised(term.help), None),
            FormId::Chore(chore) => (capitalised(chore.id()), None),
            FormId::Roll => return ("Dice thrown by hand".into(), self.awaited_roll_intro(picker.picked())),
            FormId::Answer(label) => {
                let question = view.questions.iter().find(|question| question.label == *label);
                (
                    question.map(|question| question.asked_of(names)).unwrap_or_default(),
                    question.map(|question| question.text.clone()),
                )
            }
        };
        (std::iter::once(&subject).chain(picker.trail()).join(" "), intro.unwrap_or_default())
    }

    /// Applies a command, tells what came of it, and leads on to what is awaited next.
    pub(super) fn send(&mut self, command: Command) {
        let asked = self.asks();
        let basis = if let Command::Enter { .. } = command { Basis::Phase } else { Basis::Everything };
        let Some(((), told)) = self.batch(basis, |batch| batch.apply(&command).map(drop)) else { return };
        match command {
            Command::Enter { form, .. } => {
                self.selection.move_on(&self.view, &form);
                self.tell(told, asked);
            }
            Command::Step | Command::End => self.account_for(told),
        }
    }

    /// One event fits the notice line. More mean that the phase ran on, and get an account.
    pub(super) fn tell(&mut self, told: Vec<Told>, lead_on: bool) {
        self.dialogs.clear();
        // In sequential play, a short account stands above the next question and costs no key.
        if lead_on && self.awaited_count() == 1 && told.len() <= RECAP + 1 {
            self.open_awaited();
            self.recap = told.iter().filter(|told| told.rule.is_some()).map(|told| &told.text).join(" ");
            return;
        }
        if told.len() > 1 {
            return self.dialogs.push(Dialog::Account(Account::of_step(told)));
        }
        self.notify(told.into_iter().next().map_or("Done.".into(), |told| told.text));
        if lead_on {
            self.open_awaited();
        }
    }

    /// Pasted text never runs as keys. It goes into what is being typed, or else is read as a message.
    pub(super) fn paste(&mut self, text: &str) {
        let one_line = !text.trim().contains('\n');
        let is_command = one_line && !self.reads_as_message(text);
        match self.dialogs.last_mut() {
            Some(Dialog::Form(_, picker) | Dialog::Menu(_, picker) | Dialog::Find(picker)) => picker.paste(text),
            Some(Dialog::CommandLine(line)) if one_line => line.paste(text),
            Some(Dialog::Inbox(_)) => self.receive(text),
            _ if is_command => {
                let mut line = CommandLine::default();
                line.paste(text);
                self.dialogs = vec![Dialog::CommandLine(line)];
            }
            _ => self.receive(text),
        }
    }

    /// Whether a line is no command, but holds an order as people write them.
    pub(super) fn reads_as_message(&self, line: &str) -> bool {
        read_command_as(self.game(), self.sitter.actor, &Word::split(line)).is_err()
            && message::read(self.campaign(), self.issued(), line, None).is_ok_and(|reading| reading.kept() > 0)
    }
}
