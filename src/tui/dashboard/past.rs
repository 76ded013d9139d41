//! Looking back: earlier phases, the log, and corrections.

use super::{Account, Dashboard, Dialog, Menu, live::Watch};
use crate::{
    engine::{Amendment, Campaign, Correction, Focus, LogFilter, PastCommand, Point, Refusal, Subject},
    save,
    tui::pager::Pager,
};

pub struct Past {
    pub campaign: Campaign,
    /// Every phase up to the present, which is the last.
    points: Vec<Point>,
    index: usize,
}

pub fn narrow(filter: &mut LogFilter, focus: Focus) {
    match focus {
        Focus::Section(section) => filter.section = Some(section),
        Focus::Subject(Subject::Faction(faction)) => filter.faction = Some(faction),
        Focus::Subject(Subject::Piece(piece)) => filter.piece = Some(piece),
        Focus::Battle(_) | Focus::Standings => {}
    }
}

impl Dashboard {
    pub(super) fn choose_phase(&mut self) {
        match self.file.campaign().points() {
            Ok(points) => self.open_menu(Menu::Phases(points)),
            Err(refusal) => self.report(refusal.into()),
        }
    }

    /// Shows the phase whose index `to` gives from that of the one on show.
    pub(super) fn visit(&mut self, to: impl FnOnce(usize) -> usize) {
        self.dialogs.clear();
        let (campaign, past) = (self.file.campaign(), self.past.take());
        let visit = || -> Result<Option<Past>, Refusal> {
            let (points, from) = match past {
                Some(Past { points, index, .. })
                    if points.last().is_some_and(|last| last.commands == campaign.history().done().len()) =>
                {
                    (points, Some(index))
                }
                past => (campaign.points()?, past.map(|past| past.index)),
            };
            let present = points.len().saturating_sub(1);
            let index = to(from.unwrap_or(present));
            (index < present)
                .then(|| Ok(Past { campaign: campaign.after(points[index].commands)?, points, index }))
                .transpose()
        };
        match visit() {
            Ok(past) => self.past = past,
            Err(refusal) => self.report(refusal.into()),
        }
        self.look_again();
    }

    pub(super) fn show_log(&mut self, filter: LogFilter) {
        match self.campaign().search(self.viewer(), &filter) {
            Ok(log) => self.dialogs = vec![Dialog::Account(Account::log(log, filter, &self.view.names))],
            Err(refusal) => self.report(refusal.into()),
        }
    }

    /// The filter of the log that is open, if one is.
    pub(super) fn log_filter(&self) -> Option<&LogFilter> {
        self.dialogs
            .iter()
            .find_map(|dialog| if let Dialog::Account(account) = dialog { account.filter.as_ref() } else { None })
    }

    pub(super) fn narrow_log(&mut self, narrow: impl FnOnce(&mut LogFilter)) {
        let mut filter = self.log_filter().cloned().unwrap_or_default();
        narrow(&mut filter);
        self.show_log(filter);
    }

    /// Lists the commands, newest first; while looking back, those of that turn.
    pub(super) fn choose_correction(&mut self) {
        let filter = LogFilter { turn: self.past.as_ref().map(|_| self.view.turn), ..LogFilter::default() };
        match self.sitter.actor.must_organize().and_then(|()| self.file.campaign().commands(&filter)) {
            Ok(commands) => {
                self.open_menu(Menu::Correct(commands.into_iter().rev().filter(PastCommand::is_correctable).collect()))
            }
            Err(refusal) => self.report(refusal.into()),
        }
    }

    pub(super) fn preview_correction(&mut self, amendment: Amendment) {
        match self.file.campaign().corrected(&amendment, save::now()) {
            Ok(correction) => {
                self.dialogs =
                    vec![Dialog::Correction(Pager::new(correction.page.clone()), Box::new((amendment, correction)))]
            }
            Err(refusal) => self.report(refusal.into()),
        }
    }

    /// Replays past the new questions at which the open correction stopped.
    pub(super) fn correct_with_defaults(&mut self) {
        if let Some(Dialog::Correction(_, open)) = self.dialogs.last() {
            self.preview_correction(Amendment { defaults: true, ..open.0.clone() });
        }
    }

    pub(super) fn correct(&mut self, correction: Correction) {
        match self.file.correct(correction) {
            Ok(backup) => {
                self.notify(format!("Corrected. The abandoned line of play is kept in {}.", backup.display()))
            }
            Err(error) => self.report(error),
        }
        (self.past, self.watch) = (None, Watch::of(self.file.campaign()));
        self.look_again();
    }
}
