//! The dashboard's own forms. They are filled by the same picker as the engine's.

use super::{
    Dashboard, Dialog,
    correcting::{Correctable, amendment_form},
    sharing::Report,
};
use crate::{
    club::Proposal,
    form::{Choice, ClubCommand, Command, Filler, Form, FormId, Halt, Refusal, Value},
    history::{Amendment, Awaited, Point},
    names::{FactionId, Named},
    text::{and_list, capitalised},
    tui::picker::{Stage, advance},
};
use itertools::Itertools;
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
    /// A proposal.
    Confirm,
    Decline,
    Phases(Vec<Point>),
    Correct(Vec<Correctable>),
    /// What a correction's replay waits for.
    Supply(Awaited),
    Search,
}

/// What a filled menu asks for.
enum Wish {
    ClubCommand(ClubCommand),
    Report(Report),
    Reminder(Option<FactionId>),
    Receipt(FactionId),
    File(PathBuf),
    Sender(Option<FactionId>),
    Send(Command),
    Visit(usize),
    Correct(Amendment),
    Supply(String),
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
            Self::Confirm => "Confirm",
            Self::Decline => "Decline",
            Self::Phases(_) => "Look back",
            Self::Correct(_) | Self::Supply(_) => "Correct",
            Self::Search => "Log",
        }
    }
}

/// Chooses among things that are known by a label. `lack` says why there is none.
fn one_of<T>(form: &mut Form, prompt: &str, lack: &str, options: impl Iterator<Item = (String, T)>) -> Result<T, Halt> {
    let options = options.collect_vec();
    if options.is_empty() {
        return Err(Refusal::NotNow(lack.into()).into());
    }
    let chosen = form.choose(Choice::new(prompt, options.iter().map(|(label, _)| label.clone())))?;
    options.into_iter().find(|(label, _)| *label == chosen).map(|(_, option)| option).ok_or(Halt::Paused)
}

fn phase_form(points: &[Point], form: &mut Form) -> Result<usize, Halt> {
    let labels = points.iter().map(|point| format!("{} {}", point.turn, capitalised(&point.phase)));
    one_of(form, "the turn and phase", "nothing has happened yet", labels.zip(0..points.len()).rev())
}

impl Dashboard {
    /// The proposals that wait for the one who sits here.
    pub(super) fn confirmable(&self) -> impl Iterator<Item = &Proposal> {
        let own = self.user.actor.faction();
        self.view.club.proposals.iter().filter(move |proposal| own.is_none_or(|own| proposal.to.contains(&own)))
    }

    fn menu_form(&self, menu: &Menu, form: &mut Form) -> Result<Wish, Halt> {
        let (factions, senders) = (self.view.names.faction_ids(), self.receipts.iter().map(|(faction, _)| *faction));
        Ok(match menu {
            Menu::Chores => Wish::ClubCommand(form.choose(Choice::any("what to do"))?),
            Menu::Report => Wish::Report(self.report_form(form)?),
            Menu::Reminder => Wish::Reminder(self.reminder_form(form)?),
            Menu::Receipt => Wish::Receipt(form.settle(Choice::new("whom it is for", senders))?),
            Menu::File(name) => Wish::File(form.line("the file's name", Some(name))?.into()),
            Menu::Sender => Wish::Sender(form.maybe("whoever it names", Choice::new("its sender", factions))?),
            Menu::Confirm => Wish::Send(self.proposal_form(ClubCommand::Confirm, self.confirmable(), form)?),
            Menu::Decline => {
                Wish::Send(self.proposal_form(ClubCommand::Decline, self.view.club.proposals.iter(), form)?)
            }
            Menu::Phases(points) => Wish::Visit(phase_form(points, form)?),
            Menu::Correct(commands) => Wish::Correct(amendment_form(commands, form)?),
            Menu::Supply(Awaited { opening, what }) => {
                Wish::Supply(form.line(&format!("the rest, as on the : line. {what}"), Some(&format!("{opening} ")))?)
            }
            Menu::Search => Wish::Search(form.line("words to find", None)?),
        })
    }

    fn reminder_form(&self, form: &mut Form) -> Result<Option<FactionId>, Halt> {
        let owing = self.view.dues().into_iter().map(|due| due.faction).dedup().filter(|_| self.user.organizes());
        let players = |&faction: &FactionId| and_list(self.view.club.players_of(faction).map(|player| &player.name));
        form.maybe("everyone", Choice::new("whom it is for", owing).hint(&players))
    }

    fn proposal_form<'a>(
        &self,
        chore: ClubCommand,
        open: impl Iterator<Item = &'a Proposal>,
        form: &mut Form,
    ) -> Result<Command, Halt> {
        let option = |Proposal { number, by, words, .. }: &Proposal| {
            (format!("{number} {}: {words}", by.name(&self.view.names)), *number)
        };
        let number = one_of(form, "the proposal", "nothing is proposed", open.map(option))?;
        Ok(Command::Enter { form: FormId::Club(chore), values: vec![Value::Text(number.to_string())] })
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
            Err(refusal) => self.report(refusal),
        }
    }

    /// A wish that is refused leaves its menu open, to be mended.
    pub(super) fn pick_in_menu(&mut self, value: Value) {
        let Some(Dialog::Menu(menu, mut picker)) = self.dialogs.pop() else { return };
        let wish = picker.enter(value, &|filler: &mut dyn Filler| self.fill_menu(&menu, filler));
        picker.type_default();
        self.dialogs.push(Dialog::Menu(menu, picker));
        if let Some(wish) = wish {
            self.grant(wish);
        }
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::ClubCommand(chore) => self.open_form(FormId::Club(chore), Vec::new()),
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
            Wish::Supply(command) => self.supply(command),
            Wish::Search(words) => self.narrow_log(|filter| filter.words = words),
        }
    }
}
