//! The battle queue.

use super::{Spot, widest};
use crate::{
    engine::{BattleId, BattleView, Moment, Named, View},
    map::SectionId,
    report::{clip, pad},
    tui::canvas::Canvas,
};
use ratatui::{
    style::Style,
    text::{Line, Span},
};

pub fn draw(canvas: &mut Canvas, view: &View, spot: Spot, now: Moment) {
    let (theme, battles) = (canvas.theme, &view.panes.battles);
    let inside =
        canvas.frame(spot.area, &format!("4 Battles {}", battles.len()), &spot.place(battles.len(), 0), spot.focused);
    if battles.is_empty() {
        canvas.lines(inside, [Line::styled(" none", theme.quiet())]);
    }
    let statuses: Vec<String> = battles.iter().map(|battle| status(view, battle, now)).collect();
    let (sides, status) = (widest(battles.iter().map(|battle| &battle.sides)), widest(statuses.iter()));
    // A numbered battle says where it is too, since its number is no section's.
    let place = |battle: &BattleView, section: &dyn Fn(SectionId) -> String| match (battle.id, battle.at) {
        (BattleId::At(at), _) => section(at),
        (BattleId::Numbered(number), Some(at)) => format!("{number}@{}", section(at)),
        (BattleId::Numbered(number), None) => number.to_string(),
    };
    let id = |battle: &BattleView| place(battle, &|at| at.name(&view.names));
    let title = |battle: &BattleView| place(battle, &|at| view.names.map.title(at));
    let titled = widest(battles.iter().map(title)) + sides + status + 4 <= spot.width();
    let (place, gap): (&dyn Fn(&BattleView) -> String, _) = if titled { (&title, 2) } else { (&id, 1) };
    let place_width = widest(battles.iter().map(place));
    canvas.list(inside, battles.len(), spot.cursor.filter(|_| spot.focused), spot.focused, |index| {
        let battle = &battles[index];
        let fight = pad(&place(battle), place_width + gap) + &pad(&battle.sides, sides + gap);
        let urgency = if view.unplayed.contains(&battle.id) { theme.attention() } else { Style::new() };
        let status = clip(&statuses[index], spot.width().saturating_sub(place_width + sides + 2 * gap));
        Line::from(vec![Span::raw(fight), Span::styled(status, urgency)])
    });
}

/// For a game that is still to be played, its date or its age says more than "to play".
fn status(view: &View, battle: &BattleView, now: Moment) -> String {
    let fixture = view.club.fixture(battle.id, &view.names).filter(|_| view.panes.to_play.contains(&battle.id));
    let Some(fixture) = fixture else { return battle.status.clone() };
    let calendar = view.club.calendar();
    let proposed = format!("result {} ", battle.id.name(&view.names));
    match (fixture.date, fixture.days(&calendar, now)) {
        _ if view.club.proposals.iter().any(|proposal| proposal.words.starts_with(&proposed)) => "proposed".into(),
        _ if view.game_due(battle.id).is_some_and(|due| due < now.at) => "overdue".into(),
        (Some(date), _) => calendar.brief(date, now),
        (None, Some(days @ 1..)) => format!("{} {days}d", battle.status),
        _ => battle.status.clone(),
    }
}
