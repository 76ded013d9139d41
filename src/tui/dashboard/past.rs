//! Looking back: earlier phases and the log.

use super::{Dashboard, Dialog, EventList, Menu};
use crate::{
    engine::Focus,
    form::Refusal,
    history::{Campaign, LogFilter, Point},
    names::Subject,
};

pub struct Past {
    pub campaign: Campaign,
    /// Every phase up to the present, which is the last.
    points: Vec<Point>,
    index: usize,
}

impl Past {
    /// `None` is the present. The list of phases is kept from `shown` unless the campaign has changed since.
    fn visit(
        campaign: &Campaign,
        shown: Option<Self>,
        to: impl FnOnce(usize) -> usize,
    ) -> Result<Option<Self>, Refusal> {
        let is_current =
            |points: &Vec<Point>| points.last().is_some_and(|last| last.commands == campaign.history().done().len());
        let (from, points) = shown.map(|past| (past.index, past.points)).unzip();
        let points = points.filter(is_current).map_or_else(|| campaign.points(), Ok)?;
        let present = points.len().saturating_sub(1);
        match to(from.unwrap_or(present)) {
            index if index < present => {
                Ok(Some(Self { campaign: campaign.after(points[index].commands)?, points, index }))
            }
            _ => Ok(None),
        }
    }
}

impl Dashboard {
    pub(super) fn choose_phase(&mut self) {
        match self.file.campaign().points() {
            Ok(points) => self.open_menu(Menu::Phases(points)),
            Err(refusal) => self.show_error(refusal),
        }
    }

    /// Shows the phase whose index `to` gives from that of the one on show.
    pub(super) fn visit(&mut self, to: impl FnOnce(usize) -> usize) {
        self.dialogs.clear();
        match Past::visit(self.file.campaign(), self.past.take(), to) {
            Ok(past) => self.past = past,
            Err(refusal) => self.show_error(refusal),
        }
        self.refresh_view();
    }

    pub(super) fn return_to_present(&mut self) {
        self.past = None;
        self.refresh_view();
    }

    pub(super) fn show_log(&mut self, filter: LogFilter) {
        match self.campaign().search(self.viewer(), &filter) {
            Ok(log) => self.dialogs = vec![Dialog::EventList(EventList::log(log, filter, &self.view.names))],
            Err(refusal) => self.show_error(refusal),
        }
    }

    /// The filter of the log that is open, if one is.
    pub(super) fn log_filter(&self) -> Option<&LogFilter> {
        self.dialogs
            .iter()
            .find_map(|dialog| if let Dialog::EventList(events) = dialog { events.filter.as_ref() } else { None })
    }

    pub(super) fn narrow_log(&mut self, narrow: impl FnOnce(&mut LogFilter)) {
        let mut filter = self.log_filter().cloned().unwrap_or_default();
        narrow(&mut filter);
        self.show_log(filter);
    }

    pub(super) fn narrow_log_to(&mut self, focus: Focus) {
        self.narrow_log(|filter| match focus {
            Focus::Section(section) => filter.section = Some(section),
            Focus::Subject(Subject::Faction(faction)) => filter.faction = Some(faction),
            Focus::Subject(Subject::Piece(piece)) => filter.piece = Some(piece),
            Focus::Battle(_) | Focus::Standings => {}
        });
    }
}
