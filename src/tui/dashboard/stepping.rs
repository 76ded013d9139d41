//! Stepping and undoing: `n` and `N` say what will happen, do it and tell what happened; `u` takes it back.

use super::{Dashboard, Dialog, EventList, OnEnter, Selection, live::Basis};
use crate::{
    club::{LikelyStop, Stop},
    engine::{BattleView, EventText, Page},
    form::{Command, FormId, Refusal},
    history::{Batch, Campaign, Stepping, plain_time},
    names::Named,
    report,
    text::{and_list, capitalised, count},
    tui::config::Shortcut,
};
use itertools::Itertools;

impl Dashboard {
    /// Shows what `step` will do, or else what holds it up.
    pub(super) fn announce_step(&mut self, step: OnEnter) {
        let runs_on = step == OnEnter::RunOn;
        if self.asks() {
            self.run_is_paused = runs_on;
            return self.open_awaited();
        }
        let view = &self.view;
        let names = &self.view.names;
        if !view.unplayed.is_empty() {
            let battles = and_list(view.unplayed.iter().map(|battle| battle.name(names)));
            let lacking = count(view.unplayed.len(), "battle");
            let confirms = format!(" {} confirms one that is proposed.", self.keymap.say(Shortcut::Confirm));
            let proposed = if view.club.proposals.is_empty() { "" } else { &confirms };
            self.selection = Selection::new(view);
            self.refuse(format!("The phase cannot end yet: no result for {lacking} ({battles}).{proposed}"));
            return self.dialogs.clear();
        }
        if view.club.proposals.iter().any(|proposal| proposal.awaited) {
            let [yes, no] = [Shortcut::Confirm, Shortcut::Decline].map(|key| self.keymap.say(key));
            self.refuse(format!(
                "The phase cannot end yet: a result is proposed. {yes} confirms it, and {no} declines it."
            ));
            return self.dialogs.clear();
        }
        self.show_page(self.what_a_step_does(runs_on), step);
    }

    fn what_a_step_does(&self, runs_on: bool) -> Page {
        let view = &self.view;
        let names = &self.view.names;
        let mut page =
            Page::new(format!("{} {}", if runs_on { "Run on from" } else { "Next: finish" }, report::standing(view)));
        let stops = if runs_on { self.game().likely_stops(self.issued()) } else { Vec::new() };
        let phase = view.phases.iter().find(|phase| phase.id == view.phase).filter(|_| !view.resolved);
        page.text(phase.map_or("All of this phase is done. Go on to the next.", |phase| phase.help));
        if runs_on {
            page.text("Then it runs on until somebody must decide or play.");
            page.text(self.where_it_stops(&stops));
        }
        let present = view.unordered().filter(|subject| !view.club.absent.contains_key(&subject.faction()));
        let unordered = and_list(present.map(|subject| subject.name(names)));
        if let Some(lack) = self.why_enter_waits() {
            page.heading(lack);
        } else if view.is_open_for_games() && !view.panes.to_play.is_empty() {
            let sides = view.panes.to_play.iter().filter_map(|&id| Some(view.battle(id)?.factions.name(names)));
            page.heading(format!("No result for {}.", sides.format("; nor for ")));
        } else if !unordered.is_empty() {
            page.heading(format!("No order for {unordered}. {}", view.info.without_orders));
        }
        if !view.club.proposals.is_empty() {
            page.heading(format!("{} will lapse unconfirmed.", count(view.club.proposals.len(), "proposal")));
        }
        if view.last_turn == Some(view.turn) && view.phases.last().is_some_and(|last| last.id == view.phase) {
            page.heading("This is the last turn: the campaign ends.");
            self.warn_of_open_battles(&mut page);
        } else if stops.iter().any(|likely| likely.stop == Stop::Over) {
            page.heading("The campaign may end on the way.");
            self.warn_of_open_battles(&mut page);
        }
        page
    }

    fn where_it_stops(&self, stops: &[LikelyStop]) -> String {
        let words = |&LikelyStop { turn, phase, stop }: &LikelyStop| {
            let turn = if turn == self.view.turn { String::new() } else { format!(" of turn {turn}") };
            let place = format!("in {}{turn}", capitalised(phase));
            match stop {
                Stop::Answers => format!("{place}, for an answer"),
                Stop::Throws => format!("{place}, for dice"),
                Stop::Word => format!("{place}, for the witness's word"),
                Stop::Games => format!("{place}, for the games"),
                Stop::Orders => format!("{place}, for orders"),
                Stop::LastPhase => format!("{place}, before the campaign ends"),
                Stop::FullTurn => place,
                Stop::Over => "at the campaign's end".into(),
            }
        };
        if stops.is_empty() || !self.game().hidden_orders(self.viewer()).is_empty() {
            return "Where that is depends on orders that you may not read yet.".into();
        }
        format!("Likely stop: {}. The dice may change that.", stops.iter().map(words).join("; or "))
    }

    pub(super) fn announce_end(&mut self) {
        let mut page = Page::new("End the campaign?");
        let instead = format!("To end only the phase, press Esc, then {}.", self.keymap.say(Shortcut::Next));
        page.text(format!("This ends the whole campaign as it stands and names the winner. {instead}"));
        self.warn_of_open_battles(&mut page);
        self.show_page(page, OnEnter::Send(Command::End));
    }

    fn warn_of_open_battles(&self, page: &mut Page) {
        let is_open = |battle: &&BattleView| self.view.forms.contains(&FormId::Result(battle.id));
        let open = self.view.panes.battles.iter().filter(is_open).count();
        if open > 0 {
            page.heading(format!("{} in the queue will then count for nothing.", count(open, "battle")));
        }
    }

    pub(super) fn step(&mut self, stepping: Stepping) {
        self.step_by(|batch| batch.step(stepping).map(drop));
        self.run_is_paused = stepping.run_on && self.asks();
    }

    /// Gives what a phase waits for, and takes up the run that had stopped for it.
    pub(super) fn supply_and_resume(
        &mut self,
        work: impl FnOnce(&mut Batch) -> Result<(), Refusal>,
    ) -> Option<Vec<EventText>> {
        let resumes = self.run_is_paused;
        let before = (self.view.turn, self.view.phase);
        let told = self.batch(Basis::Phase, |batch| {
            work(batch)?;
            if resumes { batch.resume_run() } else { Ok(()) }
        })?;
        self.run_is_paused = resumes && self.asks();
        // An Enter too many was meant for the phase that has ended.
        self.going_on |= before != (self.view.turn, self.view.phase);
        Some(told)
    }

    /// Opens the account of what happened, and says below it what is asked next.
    pub(super) fn give_account(&mut self, told: Vec<EventText>) {
        self.dialogs = vec![Dialog::EventList(EventList::of_step(told))];
        let names = &self.view.names;
        match self.questions() {
            _ if self.awaits_word() => self.notify("Post the hash in the club's chat. Enter then takes the word."),
            _ if !self.offers_defaults() => {}
            [only] => {
                let default = names.spoken(&only.default);
                let rest = if self.offers_whole_set_up() { "; * picks all the rest" } else { "" };
                self.notify(format!("{}: {} d takes the default: {default}{rest}.", only.asked_of(names), only.text));
            }
            several => {
                self.notify(format!("{} questions. Enter lists them; d takes all their defaults.", several.len()))
            }
        }
    }

    /// Makes the `steps`, and gives an account of them if anything happened.
    pub(super) fn step_by(&mut self, steps: impl FnOnce(&mut Batch) -> Result<(), Refusal>) {
        self.run_is_paused = false;
        match self.batch(Basis::Everything, steps) {
            Some(told) if told.iter().all(|told| told.heading) => self.open_awaited(),
            Some(told) => self.give_account(told),
            None => {}
        }
    }

    /// Undoes at once, unless the change may be someone else's.
    pub(super) fn undo_if_own(&mut self) {
        let campaign = self.file.campaign();
        let last = campaign.history().done().last().and_then(|line| line.entry().ok());
        match last.filter(|last| self.user.organizes() && (last.by.is_some() || self.watch.last_is_foreign())) {
            Some(last) => {
                let mut page = Page::new("Undo a change that may not be yours?");
                let by = last.by.as_deref().unwrap_or("an organizer");
                let (words, time) = (campaign.words_of(&last), plain_time(&last.at));
                page.text(format!("The last command is `{words}`, from {by} on {time}."));
                self.show_page(page, OnEnter::Undo);
            }
            None => self.undo(),
        }
    }

    pub(super) fn undo(&mut self) {
        let issued = self.issued();
        let redoes = format!("{} redoes it.", self.keymap.say(Shortcut::Redo));
        self.undo_or_redo("Undid", &redoes, |campaign| campaign.undo(issued));
    }

    pub(super) fn redo(&mut self) {
        let issued = self.issued();
        self.undo_or_redo("Redid", "", |campaign| campaign.redo(issued));
    }

    fn undo_or_redo(&mut self, did: &str, more: &str, change: impl FnOnce(&mut Campaign) -> Result<String, Refusal>) {
        self.dialogs.clear();
        self.clear_overtaken();
        self.run_is_paused = false;
        let orders = |dashboard: &Self| -> Vec<_> {
            dashboard.view.panes.orders.iter().map(|line| (line.subject, line.order.clone())).collect()
        };
        let before = orders(self);
        let phase = self.view.phase;
        if let Some(what) = self.change(Basis::Everything, change) {
            // Back to the piece whose order changed, so that it can be given again at once.
            let changed =
                orders(self).into_iter().find(|line| !before.contains(line)).filter(|_| phase == self.view.phase);
            if let Some((subject, _)) = changed {
                self.selection.select_subject(&self.view, subject);
            }
            self.notify(format!("{did} {what}. {}. {more}", report::standing(&self.view)));
        }
    }
}
