//! The line that says what to do next, for when there is no other notice.

use super::Dashboard;
use crate::{
    club::View,
    engine::{BEAT, DREW, Verdict},
    form::{Actor, Terms},
    names::Named,
    text::{capitalised, count},
    tui::config::{Keymap, Shortcut},
};

impl Dashboard {
    pub(super) fn guidance(&self) -> String {
        let view = &self.view;
        let key = |shortcut| self.keymap.say(shortcut);
        if self.past.is_some() {
            let [earlier, later] = [Shortcut::Earlier, Shortcut::Later].map(key);
            format!("You are looking back, and cannot change anything. {earlier} and {later} move; Esc returns.")
        } else if view.winners.is_some() {
            let undo = format!("; {} takes back the last step", key(Shortcut::Undo));
            let undo = if self.user.organizes() { &undo } else { "" };
            format!("The campaign is over. {} shows the standings{undo}.", key(Shortcut::Standings))
        } else if let Some((_, verb)) = self.go_by_number() {
            format!("To {}, type the number; Enter lists the other choices. Tab changes pane.", verb.id)
        } else if self.asks() && !self.awaits_word() {
            format!("The phase waits for {}. Press Enter.", self.awaited_list().summary)
        } else if let Some(proposal) = self.confirmable().next() {
            let [yes, no] = [Shortcut::Confirm, Shortcut::Decline].map(key);
            format!("{} proposes `{}`. {yes} confirms, {no} declines.", proposal.by.name(&view.names), proposal.words)
        } else if self.user.organizes() {
            for_organizer(view, &self.keymap)
        } else {
            for_seat(view, self.user.actor, &self.keymap)
        }
    }
}

fn for_organizer(view: &View, keymap: &Keymap) -> String {
    let [run_on, next] = [Shortcut::RunOn, Shortcut::Next].map(|shortcut| keymap.say(shortcut));
    let winner = keymap.say_verb(view.info, Verdict::Winner.term());
    match view.owed_orders().count() {
        _ if view.witness().is_some() => "The orders are closed. Enter shows their hash and takes the word.".into(),
        _ if !view.unplayed.is_empty() => {
            format!(
                "{} to play. Paste the results, or press {winner}. Enter opens a sheet.",
                count(view.unplayed.len(), "battle")
            )
        }
        _ if view.is_open_for_games() => {
            let [beat, drew] = [&BEAT, &DREW].map(|verb| keymap.say_verb(view.info, verb));
            format!("For each game: {beat}, winner, loser ({drew} for a draw), or paste. Then {run_on} for spoils.")
        }
        0 if view.phases.last().is_some_and(|last| last.id == view.phase) => {
            format!("Press {run_on} to end turn {}.", view.turn)
        }
        0 if view.resolved => {
            format!("{} is resolved. Press {run_on} to run on.", capitalised(view.phase))
        }
        0 => format!("Press {run_on} to run on, or {next} to resolve only {}.", capitalised(view.phase)),
        unordered => format!("{unordered} without an order. Press a verb's key, or paste messages; {run_on} runs on."),
    }
}

fn for_seat(view: &View, actor: Actor, keymap: &Keymap) -> String {
    let next = keymap.say(Shortcut::Next);
    let Actor::Faction(own) = actor else {
        return "You are watching. The screen follows the campaign.".into();
    };
    let games =
        view.panes.to_play.iter().filter_map(|&id| view.battle(id)).filter(|battle| battle.factions.contains(&own));
    match (view.unordered().filter(|subject| subject.faction() == own).count(), games.count()) {
        _ if view.witness().is_some_and(|(witness, _)| witness == own) => {
            "You are the witness. Press Enter to give your word.".into()
        }
        _ if view.club.ready.contains(&own) => {
            "You are ready. You can change your mind until the organizer steps.".into()
        }
        (0, 0) if view.is_open_for_games() && !view.panes.games_are_set => {
            let [beat, drew] = [&BEAT, &DREW].map(|verb| keymap.say_verb(view.info, verb));
            format!("Play whom you like. {beat} reports a win and {drew} a draw; {next} says that you are ready.")
        }
        (0, 0) => format!("You have nothing left to do. {next} tells the organizer that you are ready."),
        (0, games) => {
            format!("{} to play. Enter on one opens its sheet, to report the result.", count(games, "battle"))
        }
        (orders, _) => format!("{orders} without an order. Press a verb's key; {next} says that you are ready."),
    }
}
