//! The line that says what to do next, for when there is no other notice.

use super::Dashboard;
use crate::{
    form::Actor,
    names::Named,
    text::{capitalised, count},
};

impl Dashboard {
    pub(super) fn guidance(&self) -> String {
        let view = &self.view;
        if self.past.is_some() {
            "This is the past, to look at only. < and > go through it; Esc returns.".into()
        } else if view.winners.is_some() {
            let undo = if self.user.organizes() { "; u takes back the last step" } else { "" };
            format!("The campaign is over. s shows the standings{undo}.")
        } else if let Some((_, verb)) = self.go_by_number() {
            format!("To {}, type the number; Enter lists the other choices. Tab changes pane.", verb.id)
        } else if self.asks() {
            format!("The phase waits for {}. Press Enter.", self.awaited_summary())
        } else if let Some(proposal) = self.confirmable().next() {
            format!("{} proposes `{}`. Y confirms, N declines.", proposal.by.name(&view.names), proposal.words)
        } else if self.user.organizes() {
            self.organizers_guidance()
        } else {
            self.guests_guidance()
        }
    }

    fn organizers_guidance(&self) -> String {
        let view = &self.view;
        match view.owed_orders().count() {
            _ if !view.unplayed.is_empty() => {
                format!("{} to play. Enter on one opens its sheet.", count(view.unplayed.len(), "battle"))
            }
            0 if view.phases.last().is_some_and(|last| last.id == view.phase) => {
                format!("Press n to end turn {}.", view.turn)
            }
            0 if view.resolved => {
                format!("{} is resolved. Press n to go on to the next phase.", capitalised(view.phase))
            }
            0 => format!("Press n to resolve {}.", capitalised(view.phase)),
            unordered => format!("{unordered} without an order. Press a verb's key, or paste messages; n goes on."),
        }
    }

    fn guests_guidance(&self) -> String {
        let view = &self.view;
        let Actor::Faction(own) = self.user.actor else {
            return "You are watching. The screen follows the campaign.".into();
        };
        let games =
            view.panes.to_play.iter().filter_map(|&id| view.battle(id)).filter(|battle| battle.factions.contains(&own));
        match (view.unordered().filter(|subject| subject.faction() == own).count(), games.count()) {
            _ if view.club.ready.contains(&own) => {
                "You are ready. You can change your mind until the organizer steps.".into()
            }
            (0, 0) => "Nothing is awaited from you. n tells the organizer that you are ready.".into(),
            (0, games) => {
                format!("{} to play. Enter on one opens its sheet, to report the result.", count(games, "battle"))
            }
            (orders, _) => format!("{orders} without an order. Press a verb's key; n says that you are ready."),
        }
    }
}
