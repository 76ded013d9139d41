//! The dashboard's own forms. They are filled by the same picker as the engine's.

use super::{
    Dashboard, Dialog,
    correcting::{Correctable, amendment_form},
};
use crate::{
    club::Proposal,
    form::{Choice, ClubCommand, Command, Filler, Form, FormId, Halt, Refusal, Value},
    history::{Awaited, Point},
    names::{FactionId, Named},
    text::{and_list, capitalised},
    tui::picker::{Stage, advance},
};
use itertools::Itertools;

#[derive(Debug, Clone, PartialEq)]
pub enum Menu {
    Organize,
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
    HouseFile,
    /// Why the house rules become these.
    HouseReason(String),
}

/// What a filled menu does.
type Effect = Box<dyn FnOnce(&mut Dashboard)>;

fn then<T: 'static>(chosen: T, effect: fn(&mut Dashboard, T)) -> Effect {
    Box::new(move |dashboard| effect(dashboard, chosen))
}

impl Menu {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Organize => "Organize",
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
            Self::HouseFile | Self::HouseReason(_) => "House rules",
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
    /// The proposals that this user can confirm.
    pub(super) fn confirmable(&self) -> impl Iterator<Item = &Proposal> {
        let own = self.user.actor.faction();
        self.view.club.proposals.iter().filter(move |proposal| own.is_none_or(|own| proposal.to.contains(&own)))
    }

    fn menu_form(&self, menu: &Menu, form: &mut Form) -> Result<Effect, Halt> {
        let factions = self.view.names.faction_ids();
        let senders = self.receipts.iter().map(|(sender, _)| sender.clone());
        let proposals = self.view.club.proposals.iter();
        Ok(match menu {
            Menu::Organize => {
                then(FormId::Club(form.choose(Choice::any("what to do"))?), |this, id| this.open_form(id, vec![]))
            }
            Menu::Report => then(self.report_form(form)?, Self::make_report),
            Menu::Reminder => then(self.reminder_form(form)?, Self::remind),
            Menu::Receipt => then(form.settle(Choice::new("who it is for", senders))?, Self::show_receipt),
            Menu::File(name) => then(form.line("the file's name", Some(name))?.into(), Self::write_handout),
            Menu::Sender => {
                then(form.maybe("whoever it names", Choice::new("its sender", factions))?, Self::set_sender)
            }
            Menu::Confirm => then(self.proposal_form(ClubCommand::Confirm, self.confirmable(), form)?, Self::send),
            Menu::Decline => then(self.proposal_form(ClubCommand::Decline, proposals, form)?, Self::send),
            Menu::Phases(points) => then(phase_form(points, form)?, |this, index| this.visit(|_| index)),
            Menu::Correct(commands) => then(amendment_form(commands, form)?, Self::preview_correction),
            Menu::Supply(Awaited { opening, what }) => {
                let prompt = format!("the rest, as on the command line. {what}");
                then(form.line(&prompt, Some(&format!("{opening} ")))?, Self::supply_to_correction)
            }
            Menu::HouseFile => {
                then(form.line("the path of the file", Some(&self.house_file_name()))?.into(), Self::compare_house)
            }
            Menu::HouseReason(line) => {
                then((line.clone(), form.line("the reason, which everyone can read", None)?), Self::replace_house)
            }
            Menu::Search => {
                then(form.line("words to find", None)?, |this, words| this.narrow_log(|log| log.words = words))
            }
        })
    }

    fn reminder_form(&self, form: &mut Form) -> Result<Option<FactionId>, Halt> {
        let owing = self.view.dues().into_iter().map(|due| due.faction).dedup().filter(|_| self.user.organizes());
        let players = |&faction: &FactionId| and_list(self.view.club.players_of(faction).map(|player| &player.name));
        form.maybe("everyone", Choice::new("who it is for", owing).hint(&players))
    }

    fn proposal_form<'a>(
        &self,
        command: ClubCommand,
        open: impl Iterator<Item = &'a Proposal>,
        form: &mut Form,
    ) -> Result<Command, Halt> {
        let option = |Proposal { number, by, words, .. }: &Proposal| {
            (format!("{number} {}: {words}", by.name(&self.view.names)), *number)
        };
        let number = one_of(form, "the proposal", "nothing is proposed", open.map(option))?;
        Ok(Command::Enter { form: FormId::Club(command), values: vec![Value::Text(number.to_string())] })
    }

    fn fill_menu(&self, menu: &Menu, filler: &mut dyn Filler) -> Result<Effect, Halt> {
        Form::run(&self.view.names, filler, |form| self.menu_form(menu, form)).map(|(effect, _)| effect)
    }

    pub(super) fn open_menu(&mut self, menu: Menu) {
        match advance(Vec::new(), |filler| self.fill_menu(&menu, filler)) {
            Ok(Stage::Asking(mut picker)) => {
                picker.type_default();
                self.dialogs.push(Dialog::Menu(menu, picker));
            }
            Ok(Stage::Done(effect)) => effect(self),
            Err(refusal) => self.show_error(refusal),
        }
    }

    /// A refusal leaves the menu open, so that it can be fixed.
    pub(super) fn pick_in_menu(&mut self, value: Value) {
        let Some(Dialog::Menu(menu, mut picker)) = self.dialogs.pop() else { return };
        let effect = picker.go_to([picker.picked(), &[value]].concat(), |filler| self.fill_menu(&menu, filler));
        picker.type_default();
        self.dialogs.push(Dialog::Menu(menu, picker));
        if let Some(effect) = effect {
            effect(self);
        }
    }
}
