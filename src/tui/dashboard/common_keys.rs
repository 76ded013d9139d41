//! The bindings that work on the panes, and over whatever is only being read.

use super::{Action, Dashboard, Dialog, Menu, OnEnter};
use crate::{
    form::{Actor, ClubCommand, FormId, Value},
    tui::{
        Key::{Char, Esc},
        keys::Bindings,
    },
};

impl Dashboard {
    pub(super) fn common_keys(&self, keys: &mut Bindings<Action>) {
        let in_play = self.past.is_none() && self.view.winners.is_none();
        let tools = |keys: &mut Bindings<Action>| {
            if in_play {
                self.entering_keys(keys);
            }
            self.reading_keys(keys);
            self.history_keys(keys);
        };
        // A dialog's footer is for its own keys.
        if self.dialogs.is_empty() {
            tools(keys)
        } else {
            keys.unlabelled(tools)
        }
        if in_play {
            self.turn_keys(keys);
        }
    }

    fn entering_keys(&self, keys: &mut Bindings<Action>) {
        if self.confirmable().next().is_some() {
            keys.add(&[Char('Y')], Action::Menu(Menu::Confirm), "confirm", "confirm a proposal");
        }
        if !self.view.club.proposals.is_empty() {
            keys.add(&[Char('N')], Action::Menu(Menu::Decline), "", "decline a proposal, or take your own back");
        }
        if self.user.actor != Actor::Spectator {
            let help = "paste or type messages; pasting works without it too";
            keys.add_spare(&[Char('p'), Char('P')], Action::Paste, "paste", help);
        }
        if self.user.organizes() {
            let help = "deadlines, late games, players, absences, overrulings, the seal";
            keys.add(&[Char('O')], Action::Menu(Menu::Chores), "organize", help);
        }
    }

    fn reading_keys(&self, keys: &mut Bindings<Action>) {
        let help = "a report, a briefing or the map, to the clipboard or a file";
        keys.add(&[Char('R')], Action::Menu(Menu::Report), "report", help);
        let help = "type a command; Tab completes it, `end` ends the campaign";
        keys.add(&[Char(':')], Action::CommandLine, "command", help);
        keys.add_spare(&[Char('/')], Action::Find, "find", "find a section, faction or piece");
        if self.view.winners.is_none() {
            keys.add(&[Char('F')], Action::Forecast, "forecast", "what the pending orders may lead to, by the odds");
        }
        keys.add(&[Char('W')], Action::Menu(Menu::Reminder), "waiting", "what is awaited from whom, ready to paste");
        keys.add(&[Char('s')], Action::Standings, "standings", "the standings");
        keys.add(&[Char('l')], Action::Log, "log", "all that has happened; w there shows the rule behind an event");
        keys.add(&[Char('T')], Action::Club, "", "time and people: deadlines, players and the games' dates");
        if !self.receipts.is_empty() {
            keys.add(&[Char('I')], Action::Menu(Menu::Receipt), "", "the receipts for the last messages");
        }
    }

    fn history_keys(&self, keys: &mut Bindings<Action>) {
        let in_past = |label| if self.past.is_some() { label } else { "" };
        keys.add(&[Char('H')], Action::Phases, "", "look back at any earlier turn and phase");
        keys.add(&[Char('<'), Char(',')], Action::Earlier, in_past("earlier"), "look at the phase before");
        if self.past.is_some() {
            keys.add(&[Char('>'), Char('.')], Action::Later, "later", "look at the phase after");
            keys.add_spare(&[Esc], Action::Present, "present", "back to the present");
        }
        if self.user.organizes() {
            let help = "correct an old order or result, and replay what followed";
            keys.add(&[Char('E')], Action::Correct, in_past("correct"), help);
        }
    }

    /// The organizer moves the turn on, and a general says when it may be.
    fn turn_keys(&self, keys: &mut Bindings<Action>) {
        match self.user.actor {
            Actor::Organizer => {
                keys.add(&[Char('t')], Action::Fill(FormId::Roll, None), "", "enter dice thrown by hand");
                let is_under_way =
                    matches!(self.dialogs.last(), Some(Dialog::Page(_, OnEnter::Send(_)) | Dialog::Awaited(_)));
                let label = if is_under_way { "" } else { "next" };
                keys.add(&[Char('n')], Action::Next, label, "the next phase: says what will happen first");
            }
            Actor::Faction(own) => {
                let is_ready = self.view.club.ready.contains(&own);
                let (chore, label) =
                    if is_ready { (ClubCommand::Unready, "not ready") } else { (ClubCommand::Ready, "ready") };
                let action = Action::Fill(FormId::Club(chore), Some(Value::Faction(own)));
                keys.add(&[Char('n')], action, label, "tell the organizer whether you are done with this phase");
            }
            Actor::Spectator => {}
        }
    }
}
