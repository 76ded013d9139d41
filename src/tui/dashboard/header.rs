//! The two top lines: where the campaign stands, and who holds it up.

use super::Dashboard;
use crate::{
    engine::{Actor, Due, Moment, Named, Owed, Terms, View},
    report::clip,
    text::{capitalised, count},
    tui::Theme,
};
use itertools::Itertools;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// The rule set's name gives way to this much room for who is awaited.
const LEAST_FOR_WAITING: usize = 32;

impl Dashboard {
    pub(super) fn header(&self, width: usize, theme: Theme) -> [Line<'static>; 2] {
        let view = &self.view;
        let role = match self.sitter.actor {
            Actor::Organizer => view.club.seal.map(|_| "sealed".into()),
            Actor::Faction(faction) => Some(format!("seat: {}", clip(&faction.name(&view.names), width / 5))),
            Actor::Spectator => Some("watching".into()),
        };
        let (time, urgent) =
            if self.past.is_some() { (Some("LOOKING BACK".into()), true) } else { deadlines(view, self.now) };
        let status = role.into_iter().chain(time).join(" · ");
        let mut second = phases(view, width.saturating_sub(status.width() + 1), theme);
        let gap = " ".repeat(width.saturating_sub(second.width() + status.width() + 1).max(1));
        second.extend([Span::raw(gap), Span::styled(status, if urgent { theme.error() } else { theme.quiet() })]);
        [first_line(&self.campaign().name, view, width, theme), second]
    }
}

/// What is overdue, and true; or else the next deadline.
fn deadlines(view: &View, now: Moment) -> (Option<String>, bool) {
    if view.club.deadlines.is_empty() && view.club.fixtures.is_empty() {
        return (None, false);
    }
    let late: Vec<Due> = view.dues().into_iter().filter(|due| due.is_overdue(now)).collect();
    let games = late
        .iter()
        .filter_map(|due| if let Owed::Game(battle) = due.owed { Some(battle.name(&view.names)) } else { None })
        .unique()
        .count();
    let orders = late.iter().any(|due| !matches!(due.owed, Owed::Game(_)));
    let overdue =
        orders.then(|| "orders".into()).into_iter().chain((games > 0).then(|| count(games, "game"))).join(", ");
    let to_come = view.club.deadlines.iter().filter(|(_, deadline)| deadline.at > now.at && view.winners.is_none());
    match to_come.min_by_key(|(_, deadline)| deadline.at) {
        _ if !overdue.is_empty() => (Some(format!("OVERDUE: {overdue}")), true),
        next => (
            next.map(|(task, deadline)| format!("{} due {}", task.id(), view.club.calendar().brief(deadline.at, now))),
            false,
        ),
    }
}

fn first_line(name: &str, view: &View, width: usize, theme: Theme) -> Line<'static> {
    let (names, awaited) = (&view.names, view.awaited());
    let mut calendar = format!(" · {} · {}", view.info.name, view.calendar());
    if name.width() + calendar.width() + LEAST_FOR_WAITING > width {
        calendar = format!(" · {}", view.calendar());
    }
    let room = width.saturating_sub(calendar.width() + name.width().min(width / 4) + 4);
    let waiting = view.verdict().unwrap_or_else(|| {
        let by_name = format!("waiting for: {}", awaited.iter().map(|faction| faction.name(names)).join(", "));
        match by_name.width() > room {
            _ if awaited.is_empty() && view.is_held_up() => "waiting for: you".into(),
            _ if awaited.is_empty() => "waiting for: nobody".into(),
            true => format!("waiting for: {}", awaited.iter().map(|&faction| &names.faction(faction).tag).join(" ")),
            false => by_name,
        }
    });
    let waiting = clip(&waiting, room);
    let title = format!(" {}{calendar}", clip(name, width.saturating_sub(calendar.width() + waiting.width() + 4)));
    let gap = " ".repeat(width.saturating_sub(title.width() + waiting.width() + 1));
    let urgency = if awaited.is_empty() && view.winners.is_none() { theme.quiet() } else { theme.attention() };
    Line::from(vec![Span::styled(title, theme.heading()), Span::raw(gap), Span::styled(waiting, urgency)])
}

/// The turn's phases with the current one in brackets; where they do not all fit, those from it on.
fn phases(view: &View, width: usize, theme: Theme) -> Line<'static> {
    let mut ids: Vec<&str> =
        view.phases.iter().map(|phase| phase.id).chain(view.winners.as_ref().map(|_| view.phase)).collect();
    while ids.len() > 1 && ids.iter().map(|id| id.width() + 3).sum::<usize>() > width {
        ids.remove(if ids[0] == view.phase { ids.len() - 1 } else { 0 });
    }
    let phase = |id: &str| match id == view.phase {
        true => Span::styled(format!("[{}]", capitalised(id)), theme.key()),
        false => Span::styled(capitalised(id), theme.quiet()),
    };
    let spans = Itertools::intersperse(ids.into_iter().map(phase), Span::styled(" › ", theme.quiet()));
    std::iter::once(Span::raw(" ")).chain(spans).collect()
}
