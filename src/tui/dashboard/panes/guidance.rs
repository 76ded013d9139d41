//! The line that says what to do next, for when there is no other notice.

use crate::{
    club::View,
    form::Actor,
    text::{capitalised, count},
};

pub fn for_organizer(view: &View) -> String {
    match view.owed_orders().count() {
        _ if !view.unplayed.is_empty() => {
            format!(
                "{} to play. Paste the results, or press w. Enter opens a sheet.",
                count(view.unplayed.len(), "battle")
            )
        }
        0 if view.phases.last().is_some_and(|last| last.id == view.phase) => {
            format!("Press N to end turn {}.", view.turn)
        }
        0 if view.resolved => {
            format!("{} is resolved. Press N to run on.", capitalised(view.phase))
        }
        0 => format!("Press N to run on, or n to resolve only {}.", capitalised(view.phase)),
        unordered => format!("{unordered} without an order. Press a verb's key, or paste messages; N runs on."),
    }
}

pub fn for_seat(view: &View, actor: Actor) -> String {
    let Actor::Faction(own) = actor else {
        return "You are watching. The screen follows the campaign.".into();
    };
    let games =
        view.panes.to_play.iter().filter_map(|&id| view.battle(id)).filter(|battle| battle.factions.contains(&own));
    match (view.unordered().filter(|subject| subject.faction() == own).count(), games.count()) {
        _ if view.club.ready.contains(&own) => {
            "You are ready. You can change your mind until the organizer steps.".into()
        }
        (0, 0) => "You have nothing left to do. n tells the organizer that you are ready.".into(),
        (0, games) => {
            format!("{} to play. Enter on one opens its sheet, to report the result.", count(games, "battle"))
        }
        (orders, _) => format!("{orders} without an order. Press a verb's key; n says that you are ready."),
    }
}
