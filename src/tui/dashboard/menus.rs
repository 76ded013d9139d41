//! The dashboard's own forms. They are filled by the same picker as the engine's.

use super::{Dashboard, Dialog, sharing::Report};
use crate::{
    engine::{
        Amendment, Choice, Chore, Command, FactionId, Filler, Form, FormId, Halt, Named, PastCommand, Point, Refusal,
        Target, Terms, Value, Word, club::Proposal,
    },
    text::capitalised,
    tui::picker::{Picker, Stage, advance},
};
use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq)]
pub enum Menu {
    Chores,
    Report,
    Reminder,
    Receipt,
    /// Where to write the open handout, with a name to suggest.
    File(String),
    Sender,
    Proposal(Chore),
    Phases(Vec<Point>),
    Correct(Vec<PastCommand>),
    Search,
}

/// What a filled menu asks for.
enum Wish {
    Chore(Chore),
    Report(Report),
    Reminder(Option<FactionId>),
    Receipt(FactionId),
    File(PathBuf),
    Sender(Option<FactionId>),
    Send(Command),
    Visit(usize),
    Correct(Amendment),
    Search(String),
}

impl Menu {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Chores => "Organize",
            Self::Report => "Report",
            Self::Reminder => "Reminder",
            Self::Receipt => "Receipt",
            Self::File(_) => "Write",
            Self::Sender => "Message",
            Self::Proposal(Chore::Confirm) => "Confirm",
            Self::Proposal(_) => "Decline",
            Self::Phases(_) => "Look back",
            Self::Correct(_) => "Correct",
            Self::Search => "Log",
        }
    }
}

/// The index of the label that is chosen.
fn one_of(form: &mut Form, prompt: &str, labels: Vec<String>, lack: &str) -> Result<usize, Halt> {
    if labels.is_empty() {
        return Err(Refusal::NotNow(lack.into()).into());
    }
    let chosen = form.choose(Choice::new(prompt, labels.clone()))?;
    labels.iter().position(|label| *label == chosen).ok_or(Halt::Paused)
}

impl Dashboard {
    /// The proposals that wait for the one who sits here.
    pub(super) fn confirmable(&self) -> impl Iterator<Item = &Proposal> {
        let own = self.sitter.actor.faction();
        self.view.club.proposals.iter().filter(move |proposal| own.is_none_or(|own| proposal.to.contains(&own)))
    }

    fn menu_form(&self, menu: &Menu, form: &mut Form) -> Result<Wish, Halt> {
        let names = &self.view.names;
        Ok(match menu {
            Menu::Chores => Wish::Chore(form.choose(Choice::new("what to do", Chore::ALL.iter().copied()))?),
            Menu::Report => Wish::Report(self.report_form(form)?),
            Menu::Reminder => {
                let owing = self.view.dues().into_iter().map(|due| due.faction);
                let owing = itertools::Itertools::dedup(owing).filter(|_| self.sitter.organizes());
                let hint = |&faction: &FactionId| {
                    crate::text::and_list(self.view.club.players_of(faction).map(|player| &player.name))
                };
                Wish::Reminder(form.maybe("everyone", Choice::new("whom it is for", owing).hint(&hint))?)
            }
            Menu::Receipt if self.receipts.is_empty() => {
                return Err(Refusal::NotNow("no message has been given here yet".into()).into());
            }
            Menu::Receipt => Wish::Receipt(
                form.settle(Choice::new("whom it is for", self.receipts.iter().map(|(faction, _)| *faction)))?,
            ),
            Menu::File(name) => Wish::File(form.line("the file's name", name)?.into()),
            Menu::Sender => {
                Wish::Sender(form.maybe("whoever it names", Choice::new("its sender", names.faction_ids()))?)
            }
            Menu::Proposal(chore) => {
                let open: Vec<&Proposal> = if *chore == Chore::Confirm {
                    self.confirmable().collect()
                } else {
                    self.view.club.proposals.iter().collect()
                };
                let labels = open
                    .iter()
                    .map(|proposal| format!("{} {}: {}", proposal.number, proposal.by.name(names), proposal.words));
                let number = open[one_of(form, "the proposal", labels.collect(), "nothing is proposed")?].number;
                Wish::Send(Command::Enter {
                    form: FormId::Chore(*chore),
                    values: vec![Value::Text(number.to_string())],
                })
            }
            Menu::Phases(points) => {
                let labels = points.iter().rev().map(|point| format!("{} {}", point.turn, capitalised(&point.phase)));
                Wish::Visit(
                    points.len()
                        - 1
                        - one_of(form, "the turn and phase", labels.collect(), "nothing has happened yet")?,
                )
            }
            Menu::Correct(commands) => {
                let labels = commands
                    .iter()
                    .map(|command| format!("{} turn {}: {}", command.number, command.turn, command.words));
                let command =
                    &commands[one_of(form, "the command", labels.collect(), "there is no command to correct")?];
                let words = form.line("what it should have been, or - to drop it", &command.words)?;
                let words = if words == "-" { Vec::new() } else { Word::split(&words) };
                Wish::Correct(Amendment::new(
                    Target::Command(command.number),
                    words,
                    form.path("the reason, for all to read")?,
                ))
            }
            Menu::Search => Wish::Search(form.path("words to find")?),
        })
    }

    fn fill_menu(&self, menu: &Menu, filler: &mut dyn Filler) -> Result<Wish, Halt> {
        Form::run(&self.view.names, filler, |form| self.menu_form(menu, form)).map(|(wish, _)| wish)
    }

    pub(super) fn open_menu(&mut self, menu: Menu) {
        match advance(Vec::new(), &|filler: &mut dyn Filler| self.fill_menu(&menu, filler)) {
            Ok(Stage::Asking(mut picker)) => {
                picker.type_default();
                self.dialogs.push(Dialog::Menu(menu, picker));
            }
            Ok(Stage::Done(wish)) => self.grant(wish),
            Err(refusal) => self.report(refusal.into()),
        }
    }

    /// A wish that is refused leaves its menu open, to be mended.
    pub(super) fn pick_in_menu(&mut self, menu: Menu, mut picker: Box<Picker>, value: Value) {
        let wish = picker.enter(value, &|filler: &mut dyn Filler| self.fill_menu(&menu, filler));
        picker.type_default();
        self.dialogs.push(Dialog::Menu(menu, picker));
        wish.into_iter().for_each(|wish| self.grant(wish));
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Chore(chore) => self.open_form(FormId::Chore(chore), Vec::new()),
            Wish::Report(report) => self.make_report(report),
            Wish::Reminder(only) => self.remind(only),
            Wish::Receipt(faction) => self.show_receipt(faction),
            Wish::File(path) => self.write_handout(&path),
            Wish::Sender(sender) => {
                self.dialogs.pop();
                self.alter_inbox(|inbox| inbox.set_sender(sender));
            }
            Wish::Send(command) => self.send(command),
            Wish::Visit(index) => self.visit(|_| index),
            Wish::Correct(amendment) => self.preview_correction(amendment),
            Wish::Search(words) => self.narrow_log(|filter| filter.words = words),
        }
    }
}
