//! The two top lines: where the campaign stands, and who holds it up.

use crate::{
    engine::{Named, View},
    report::clip,
    text::capitalised,
    tui::Theme,
};
use itertools::Itertools;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// The rule set's name gives way to this much room for who is awaited.
const LEAST_FOR_WAITING: usize = 32;

pub fn lines(name: &str, view: &View, width: usize, theme: Theme) -> [Line<'static>; 2] {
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
    [
        Line::from(vec![Span::styled(title, theme.heading()), Span::raw(gap), Span::styled(waiting, urgency)]),
        phases(view, width, theme),
    ]
}

/// The turn's phases with the current one in brackets; where they do not all fit, those from it on.
fn phases(view: &View, width: usize, theme: Theme) -> Line<'static> {
    let mut ids: Vec<&str> =
        view.phases.iter().map(|phase| phase.id).chain(view.winners.as_ref().map(|_| view.phase)).collect();
    while ids.iter().map(|id| id.width() + 3).sum::<usize>() > width
        && ids.first().is_some_and(|first| *first != view.phase)
    {
        ids.remove(0);
    }
    let phase = |id: &str| match id == view.phase {
        true => Span::styled(format!("[{}]", capitalised(id)), theme.key()),
        false => Span::styled(capitalised(id), theme.quiet()),
    };
    let spans = Itertools::intersperse(ids.into_iter().map(phase), Span::styled(" › ", theme.quiet()));
    std::iter::once(Span::raw(" ")).chain(spans).collect()
}
