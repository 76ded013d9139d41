//! The `n` key: say what will happen, do it, tell what happened.

use super::{Account, Dashboard, Dialog, Notice, OnEnter, Selection};
use crate::{
    engine::{Command, FormId, Named, Page, Told},
    report,
    text::{and_list, capitalised, count},
    tui::pager::Pager,
};

impl Dashboard {
    pub(super) fn announce_step(&mut self) {
        let (view, names) = (&self.view, &self.view.names);
        if self.asks() {
            return self.open_awaited();
        }
        if !view.unplayed.is_empty() {
            let battles = and_list(view.unplayed.iter().map(|battle| battle.name(names)));
            let lacking = count(view.unplayed.len(), "battle");
            self.notice =
                Some(Notice::Refused(format!("The phase cannot end yet: no result for {lacking} ({battles}).")));
            self.selection = Selection::new(view);
            return self.dialogs.clear();
        }
        let mut page = Page::new(format!("Next: finish {}", report::standing(view)));
        let phase = view.phases.iter().find(|phase| phase.id == view.phase).filter(|_| !view.resolved);
        page.text(phase.map_or("All of this phase is done. Go on to the next.", |phase| phase.help));
        let unordered = and_list(view.unordered().map(|subject| subject.name(names)));
        if !unordered.is_empty() {
            page.heading(format!("No order for {unordered}. {}", view.info.without_orders));
        }
        if view.last_turn == Some(view.turn) && view.phases.last().is_some_and(|last| last.id == view.phase) {
            page.heading("This is the last turn: the campaign ends.");
            self.warn_of_open_battles(&mut page);
        }
        self.dialogs = vec![Dialog::Page(Pager::new(page), OnEnter::Send(Command::Step))];
    }

    pub(super) fn announce_end(&mut self) {
        let mut page = Page::new("End the campaign?");
        page.text(
            "This ends the whole campaign as it stands and names the winner. To end only the phase, press Esc, then n.",
        );
        self.warn_of_open_battles(&mut page);
        self.dialogs = vec![Dialog::Page(Pager::new(page), OnEnter::Send(Command::End))];
    }

    fn warn_of_open_battles(&self, page: &mut Page) {
        let open = self
            .view
            .panes
            .battles
            .iter()
            .filter(|battle| self.view.forms.contains(&FormId::Result(battle.id)))
            .count();
        if open > 0 {
            page.heading(format!("{} in the queue will then count for nothing.", count(open, "battle")));
        }
    }

    pub(super) fn account_for(&mut self, told: Vec<Told>) {
        if told.iter().all(|told| told.heading) {
            self.open_awaited();
        } else {
            self.dialogs = vec![Dialog::Account(Account::of_step(told))];
        }
    }

    /// What to do next, for when there is no other notice.
    pub(super) fn guidance(&self) -> String {
        let view = &self.view;
        let unordered = view.unordered().count();
        if view.winners.is_some() {
            format!("{}. s shows the standings; u takes back the last step.", report::standing(view))
        } else if self.asks() {
            format!("The phase waits for {}. Press Enter.", self.awaited_summary())
        } else if !view.unplayed.is_empty() {
            format!("{} to play. Enter on one opens its sheet.", count(view.unplayed.len(), "battle"))
        } else if unordered > 0 {
            format!("{unordered} without an order. Select one and press a verb's key; n goes on.")
        } else if view.resolved {
            format!("{} is resolved. Press n to go on to the next phase.", capitalised(view.phase))
        } else {
            format!("Press n to resolve {}.", capitalised(view.phase))
        }
    }
}
