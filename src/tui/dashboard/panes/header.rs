//! The two top lines: where the campaign stands, and who holds it up.

use crate::{
    club::{Owed, View},
    engine::BattleView,
    form::{Actor, Moment, Terms},
    names::{FactionId, Named},
    report::clip,
    text::{capitalised, count},
    tui::Theme,
};
use itertools::Itertools;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// The rule set's name gives way to this much room for who is awaited.
const LEAST_FOR_WAITING: usize = 32;

/// `now` is `None` while an earlier phase is shown.
pub fn lines(
    name: &str,
    view: &View,
    actor: Actor,
    now: Option<Moment>,
    width: usize,
    theme: Theme,
) -> [Line<'static>; 2] {
    let role = match actor {
        Actor::Organizer => view.club.seal.map(|_| "sealed".into()),
        Actor::Faction(faction) => Some(format!("seat: {}", clip(&faction.name(&view.names), width / 5))),
        Actor::Spectator => Some("watching".into()),
    };
    let time = now.map_or(Some("LOOKING BACK".into()), |now| overdue(view, now));
    let style = if time.is_some() { theme.error() } else { theme.quiet() };
    let status = role.into_iter().chain(time.or_else(|| next_deadline(view, now?))).join(" · ");
    let mut second = phases(view, width.saturating_sub(status.width() + 1), theme);
    let gap = " ".repeat(width.saturating_sub(second.width() + status.width() + 1).max(1));
    second.extend([Span::raw(gap), Span::styled(status, style)]);
    [first_line(name, view, width, theme), second]
}

fn overdue(view: &View, now: Moment) -> Option<String> {
    if view.club.deadlines.is_empty() && view.club.fixtures.is_empty() {
        return None;
    }
    let late = view.dues().into_iter().filter(|due| due.is_overdue(now)).map(|due| due.owed).collect_vec();
    let orders = late.iter().any(|owed| !matches!(owed, Owed::Game(_)));
    let is_late = |battle: &&BattleView| late.iter().any(|owed| matches!(owed, Owed::Game(id) if *id == battle.id));
    let games = view.panes.battles.iter().filter(is_late).count();
    let games = (games > 0).then(|| count(games, "game"));
    let late = orders.then(|| "orders".into()).into_iter().chain(games).join(", ");
    (!late.is_empty()).then(|| format!("OVERDUE: {late}"))
}

fn next_deadline(view: &View, now: Moment) -> Option<String> {
    let to_come = view.club.deadlines.iter().filter(|(_, deadline)| deadline.at > now.at && view.winners.is_none());
    let (task, deadline) = to_come.min_by_key(|(_, deadline)| deadline.at)?;
    Some(format!("{} due {}", task.id(), view.club.calendar().brief(deadline.at, now)))
}

/// Who is awaited: by name where that fits in `room`, and else by tag.
fn waiting_for(view: &View, awaited: &[FactionId], room: usize) -> String {
    let list = |whom: &str| format!("waiting for: {whom}");
    match list(&awaited.iter().map(|faction| faction.name(&view.names)).join(", ")) {
        _ if awaited.is_empty() => list(if view.is_held_up() { "you" } else { "nobody" }),
        by_name if by_name.width() <= room => by_name,
        _ => list(&awaited.iter().map(|&faction| &view.names.faction(faction).tag).join(" ")),
    }
}

fn first_line(name: &str, view: &View, width: usize, theme: Theme) -> Line<'static> {
    let awaited = view.awaited();
    let mut calendar = format!(" · {} · {}", view.info.name, view.calendar());
    if name.width() + calendar.width() + LEAST_FOR_WAITING > width {
        calendar = format!(" · {}", view.calendar());
    }
    let room = width.saturating_sub(calendar.width() + name.width().min(width / 4) + 4);
    let waiting = clip(&view.verdict().unwrap_or_else(|| waiting_for(view, &awaited, room)), room);
    let title = format!(" {} ", clip(name, width.saturating_sub(calendar.width() + waiting.width() + 4)));
    let calendar = calendar.replacen(" · ", " ", 1);
    let gap = " ".repeat(width.saturating_sub(title.width() + calendar.width() + waiting.width() + 1));
    let urgency = if awaited.is_empty() && view.winners.is_none() { theme.quiet() } else { theme.attention() };
    Line::from(vec![
        Span::styled(title, theme.key().reversed()),
        Span::styled(calendar, theme.heading()),
        Span::raw(gap),
        Span::styled(waiting, urgency),
    ])
}

/// The turn's phases with the current one in brackets. Where they do not all fit, the earlier ones give way first.
fn phases(view: &View, width: usize, theme: Theme) -> Line<'static> {
    const CUT: &str = "…";
    let all = view.phases.iter().map(|phase| phase.id).chain(view.winners.as_ref().map(|_| view.phase)).collect_vec();
    let current = all.iter().position(|id| *id == view.phase).unwrap_or(0);
    let part = |(first, end): (usize, usize)| {
        let (before, after) = ((first > 0).then_some(CUT), (end < all.len()).then_some(CUT));
        before.into_iter().chain(all[first..end].iter().copied()).chain(after).collect_vec()
    };
    let ranges =
        (0..=current).map(|first| (first, all.len())).chain((current + 1..all.len()).rev().map(|end| (current, end)));
    let fits = |ids: &Vec<&str>| ids.iter().map(|id| id.width() + 3).sum::<usize>() <= width;
    let ids = ranges.map(part).find(fits).unwrap_or(vec![view.phase]);
    let phase = |id: &str| match id == view.phase {
        true => Span::styled(format!("[{}]", capitalised(id)), theme.key()),
        false => Span::styled(capitalised(id), theme.quiet()),
    };
    let spans = Itertools::intersperse(ids.into_iter().map(phase), Span::styled(" › ", theme.quiet()));
    std::iter::once(Span::raw(" ")).chain(spans).collect()
}
