//! Sharing a save with other processes: taking in their changes, and never acting on a screen that they have outdated.

use super::{Dashboard, Dialog, OnEnter};
use crate::{
    engine::EventText,
    form::{Command, Issued, Refusal},
    history::{Batch, Campaign, Line},
    names::Names,
    report,
    save::{self, SaveFile},
    text::capitalised,
    tui::app::Next,
};

const OUTDATED: &str = "Someone else has changed the campaign, so nothing was done. Please look again.";

/// What the screen was made from.
pub struct Watch {
    turn: u32,
    phase: &'static str,
    commands: usize,
    last: Option<Line>,
    /// The number of commands when someone else last wrote.
    others: usize,
    /// The phase has moved on since the open dialog was begun.
    overtaken: bool,
}

/// How much of what the screen showed must still hold for a change to be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// An order does not care what others have ordered meanwhile.
    Phase,
    /// A step or an undo needs the whole history to be as it was shown.
    Everything,
}

impl Watch {
    pub fn of(campaign: &Campaign) -> Self {
        let game = campaign.game();
        let done = campaign.history().done();
        Self {
            turn: game.turn(),
            phase: game.phase(),
            commands: done.len(),
            last: done.last().cloned(),
            others: 0,
            overtaken: false,
        }
    }

    fn holds(&self, campaign: &Campaign, basis: Basis) -> bool {
        let game = campaign.game();
        let done = campaign.history().done();
        (self.turn, self.phase) == (game.turn(), game.phase())
            && (basis == Basis::Phase || (self.commands, self.last.as_ref()) == (done.len(), done.last()))
    }

    /// Whether undo might take back what someone else did.
    pub fn last_is_foreign(&self) -> bool {
        self.others > 0 && self.commands <= self.others
    }
}

/// What a look at the file found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum News {
    None,
    SamePhase,
    /// The phase has changed, or the file cannot be read.
    MovedOn,
}

impl Dashboard {
    /// Called a few times a second. `None` if the screen needs no redrawing.
    pub fn tick(&mut self) -> Option<Next> {
        let before = std::mem::replace(&mut self.now, save::now());
        let news = self.catch_up();
        let club = &self.view.club;
        let deadlines = club.deadlines.values().map(|deadline| deadline.at);
        let mut dates = deadlines.chain(club.fixtures.values().filter_map(|fixture| fixture.date));
        let fell_due = dates.any(|date| (before.at..self.now.at).contains(&date));
        let viewer = self.viewer();
        let shown = self.past.as_ref().map_or(self.file.campaign(), |past| &past.campaign);
        let new_scores = self.standings_pane.catch_up(shown, viewer);
        let posted = self.tell_of_post();
        (news > News::None || posted || fell_due || new_scores).then(|| self.next_unless_revoked())
    }

    pub(super) fn next_unless_revoked(&self) -> Next {
        self.user.is_admitted_to(self.file.campaign()).map_or_else(Next::Revoked, |()| Next::Stay)
    }

    /// Takes in what others have written. What is being typed stays.
    pub(super) fn catch_up(&mut self) -> News {
        let noted = |file: &mut SaveFile| self.user.note_look(file).map(|()| true);
        match self.file.refresh().and_then(|changed| if changed { noted(&mut self.file) } else { Ok(false) }) {
            Ok(false) => News::None,
            Ok(true) => self.follow_others(),
            Err(error) => {
                let error = self.user.may_read(error);
                self.dialogs.push(Dialog::message("The save cannot be read", &error.to_string()));
                News::MovedOn
            }
        }
    }

    pub(super) fn follow_others(&mut self) -> News {
        let campaign = self.file.campaign();
        let moved_on = !self.watch.holds(campaign, Basis::Phase);
        let same = self.watch.holds(campaign, Basis::Everything);
        let others = if same { self.watch.others } else { campaign.history().done().len() };
        let overtaken = !self.dialogs.is_empty() && (moved_on || self.watch.overtaken);
        self.watch = Watch { others, overtaken, ..Watch::of(campaign) };
        // The phase on show may have been undone.
        self.past.take_if(|past| past.campaign.history().done().len() > self.watch.commands);
        self.refresh_view();
        self.reread_inbox();
        match self.dialogs.last() {
            Some(Dialog::Page(_, step @ (OnEnter::Send(Command::Step) | OnEnter::RunOn))) if !moved_on => {
                self.announce_step(step.clone())
            }
            Some(dialog) if dialog.previews_change() => {
                self.dialogs.clear();
                self.notify(OUTDATED);
            }
            Some(Dialog::Awaited(list)) if list.cursor >= list.items.len() => self.dialogs.clear(),
            _ => {}
        }
        if moved_on && self.past.is_none() {
            let standing = report::standing(&self.view);
            self.notify(if self.view.winners.is_some() {
                format!("{standing}.")
            } else {
                format!("Someone else has moved the campaign to {standing}.")
            });
        }
        if moved_on { News::MovedOn } else { News::SamePhase }
    }

    /// Closes what may name a faction whose joining has been undone. Pasted messages stay, without that sender.
    pub(super) fn forget_gone_factions(&mut self, before: &Names) {
        let pairs = before.factions.iter().zip(self.view.names.factions.iter());
        let kept = pairs.take_while(|(old, new)| old.name == new.name).count();
        if kept == before.factions.len() {
            return;
        }
        self.pasted = None;
        if self.dialogs.iter().any(|dialog| dialog.picker().is_some()) {
            self.notify(OUTDATED);
        }
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Inbox(_) | Dialog::Page(_, OnEnter::Close)));
        self.alter_inbox(|inbox| inbox.forget_senders(|sender| sender.index() >= kept));
    }

    /// With no dialog open, nothing typed can be out of date.
    pub(super) fn clear_overtaken(&mut self) {
        self.watch.overtaken &= !self.dialogs.is_empty();
    }

    /// Changes the campaign and saves it, or says why not. The screen never shows what is not saved.
    pub(super) fn change<T>(
        &mut self,
        basis: Basis,
        change: impl FnOnce(&mut Campaign) -> Result<T, Refusal>,
    ) -> Option<T> {
        let (Self { file, watch, user, past, view, .. }, mut others) = (&mut *self, None);
        let outcome = file.change(|campaign| {
            user.is_admitted_to(campaign)?;
            others = (!watch.holds(campaign, Basis::Everything)).then(|| campaign.history().done().len());
            let hindrance = if past.is_some() {
                "you are looking back, and cannot change anything; Esc returns to the present".into()
            } else if !watch.holds(campaign, basis) {
                "someone else has just changed the campaign; look again, and repeat it if you still mean it".into()
            } else if watch.overtaken && view.winners.is_none() {
                let standing = report::standing(view);
                format!("the campaign has moved on to {standing} meanwhile; Enter again if you still mean it")
            } else {
                return change(campaign);
            };
            Err(Refusal::NotNow(hindrance))
        });
        let watch = Watch::of(self.file.campaign());
        self.watch = Watch { others: others.unwrap_or(self.watch.others).min(watch.commands), ..watch };
        self.refresh_view();
        if let Some(warning) = self.file.take_warning().filter(|_| self.user.organizes()) {
            self.warning = Some(capitalised(&warning));
        }
        outcome.map_err(|error| self.show_error(error)).ok()
    }

    pub(super) fn issued(&self) -> Issued {
        Issued { by: self.user.actor, at: save::now() }
    }

    /// Gives commands that one undo takes back. Returns what they led to, unless they were refused.
    pub(super) fn batch(
        &mut self,
        basis: Basis,
        work: impl FnOnce(&mut Batch) -> Result<(), Refusal>,
    ) -> Option<Vec<EventText>> {
        let issued = self.issued();
        self.change(basis, |campaign| {
            let mut batch = campaign.batch(issued);
            batch.local_zone = Some(save::local_zone);
            work(&mut batch)?;
            Ok(batch.told)
        })
    }
}
