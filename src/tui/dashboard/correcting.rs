//! Correcting an old command: choosing it, seeing what would differ, and making it so.

use super::{Dashboard, Dialog, Menu, OnEnter, live::Watch};
use crate::{
    form::{Choice, Form, Halt, Refusal, Word},
    history::{Amendment, Awaited, Correction, LogFilter, PastCommand, Target},
    save,
    tui::pager::Pager,
};

/// A command as it is listed.
#[derive(Debug, Clone, PartialEq)]
pub struct Correctable {
    command: PastCommand,
    label: String,
    /// The first thing that it led to.
    effect: String,
}

/// A correction that has been worked out, and waits for Enter.
pub struct Preview {
    amendment: Amendment,
    correction: Correction,
}

impl Preview {
    /// What the replay has stopped at, if it has.
    pub fn awaited(&self) -> Option<&Awaited> {
        self.correction.awaited.as_ref()
    }

    pub fn could_take_defaults(&self) -> bool {
        self.awaited().is_some() && !self.amendment.defaults
    }

    pub fn with_defaults(&self) -> Amendment {
        Amendment { defaults: true, ..self.amendment.clone() }
    }
}

pub fn amendment_form(listed: &[Correctable], form: &mut Form) -> Result<Amendment, Halt> {
    let labelled = |label: &String| listed.iter().find(|each| each.label == *label);
    let effect = |label: &String| labelled(label).map(|each| each.effect.clone()).unwrap_or_default();
    let label = form.choose(Choice::new("the command", listed.iter().map(|each| each.label.clone())).hint(&effect))?;
    let command = &labelled(&label).ok_or(Halt::Paused)?.command;
    let words = form.line("what it should have been, or - to drop it", Some(&command.words))?;
    let words = if words == "-" { Vec::new() } else { Word::split(&words) };
    Ok(Amendment::new(Target::Command(command.number), words, form.line("the reason, for all to read", None)?))
}

impl Dashboard {
    pub(super) fn choose_correction(&mut self) {
        match self.correctable() {
            Ok(listed) if listed.is_empty() => {
                self.show_error(Refusal::NotNow("there is no command to correct".into()))
            }
            Ok(listed) => self.open_menu(Menu::Correct(listed)),
            Err(refusal) => self.show_error(refusal),
        }
    }

    /// Newest first; while looking back, only those of that turn.
    fn correctable(&self) -> Result<Vec<Correctable>, Refusal> {
        self.user.actor.must_organize()?;
        let campaign = self.file.campaign();
        let filter = LogFilter { turn: self.past.as_ref().map(|_| self.view.turn), ..LogFilter::default() };
        let listed = |command: PastCommand| {
            let events = campaign.history().done()[command.number - 1].entry()?.events;
            let told = campaign.tell(&events[..events.len().min(1)], self.viewer())?;
            let label =
                format!("{} turn {}: {}", command.number, command.turn, campaign.game().names().spoken(&command.words));
            Ok(Correctable { command, label, effect: told.into_iter().map(|told| told.text).collect() })
        };
        campaign.commands(&filter)?.into_iter().rev().filter(PastCommand::is_correctable).map(listed).collect()
    }

    /// Replays further, with `command` for what the open correction stopped at.
    pub(super) fn supply_to_correction(&mut self, command: String) {
        if let [.., Dialog::Correction(_, preview), _] = &self.dialogs[..] {
            let mut amendment = preview.amendment.clone();
            amendment.supplied.push(command);
            self.preview_correction(amendment);
        }
    }

    pub(super) fn preview_correction(&mut self, amendment: Amendment) {
        match self.file.campaign().corrected(&amendment, save::now()) {
            Ok(correction) => {
                let pager = Pager::new(correction.page.clone());
                self.dialogs = vec![Dialog::Correction(pager, Box::new(Preview { amendment, correction }))];
            }
            Err(refusal) => self.show_error(refusal),
        }
    }

    /// Makes the correction that is on show.
    pub(super) fn correct(&mut self) {
        let Some(Dialog::Correction(_, preview)) = self.dialogs.pop() else { return };
        let news = Some(preview.correction.account.clone()).filter(|account| *account != preview.correction.page);
        match self.file.correct(preview.correction) {
            Ok(backup) => {
                news.into_iter().for_each(|account| self.show_page(account, OnEnter::Close));
                self.notify(format!("Corrected. The old version is kept in {}.", backup.display()))
            }
            Err(error) => self.show_error(error),
        }
        self.watch = Watch::of(self.file.campaign());
        self.return_to_present();
    }
}
