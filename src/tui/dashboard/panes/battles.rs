//! The battle queue.

use super::{Slot, widest};
use crate::{
    club::View,
    engine::{BattleView, Rival},
    form::{BattleId, Moment},
    map::SectionId,
    names::Named,
    report::{clip, pad},
    tui::canvas::{Canvas, Cursor},
};
use itertools::Itertools;
use ratatui::{
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

pub fn draw(canvas: &mut Canvas, view: &View, slot: Slot, now: Moment) {
    let theme = canvas.theme;
    let battles = &view.panes.battles;
    let inside = slot.frame(canvas, &format!("4 Battles {}", battles.len()), &slot.place(battles.len(), 0));
    if battles.is_empty() {
        let none = if view.is_open_for_games() { " none yet; any two may play" } else { " none" };
        canvas.lines(inside, [Line::styled(none, theme.quiet())]);
    }
    let statuses: Vec<String> = battles.iter().map(|battle| status(view, battle, now)).collect();
    let sides_width = widest(battles.iter().map(|battle| &battle.sides));
    let status_width = widest(statuses.iter());
    let places =
        |section: &dyn Fn(SectionId) -> String| battles.iter().map(|battle| place(battle, section)).collect_vec();
    let (places, gap) = match places(&|at| view.names.map.title(at)) {
        titles if widest(titles.iter()) + sides_width + status_width + 4 <= slot.width() => (titles, 2),
        _ => (places(&|at| at.name(&view.names)), 1),
    };
    let place_width = widest(places.iter()) + gap;
    let room = slot.width().saturating_sub(place_width);
    let cursor = Cursor { row: slot.cursor.row.filter(|_| slot.cursor.focused), ..slot.cursor };
    canvas.list(inside, battles.len(), cursor, |index| {
        let battle = &battles[index];
        let status = &statuses[index];
        // The result matters most: the column gives way to it, and then the points, which are on the sheet too.
        let spellings = [pad(&battle.sides, sides_width + gap), format!("{} ", battle.sides)];
        let fitting = spellings.into_iter().find(|sides| sides.width() + status.width() <= room);
        let sides = fitting.unwrap_or_else(|| tags(view, battle) + " ");
        let urgency = if view.unplayed.contains(&battle.id) { theme.attention() } else { Style::new() };
        let status = Span::styled(clip(status, room.saturating_sub(sides.width())), urgency);
        Line::from(vec![Span::raw(pad(&places[index], place_width) + &sides), status])
    });
}

/// A numbered battle says where it is too, since its number is no section's.
fn place(battle: &BattleView, section: &dyn Fn(SectionId) -> String) -> String {
    match (battle.id, battle.at) {
        (BattleId::At(at), _) => section(at),
        (BattleId::Numbered(number), Some(at)) => format!("{number}@{}", section(at)),
        (BattleId::Numbered(number), None) => number.to_string(),
    }
}

/// Who fights, in the fewest letters: `R+G v B`. A neutral garrison is a dash.
fn tags(view: &View, battle: &BattleView) -> String {
    let side = |rival: &Rival| match &rival.factions[..] {
        [] => "-".into(),
        factions => factions.iter().map(|&faction| &view.names.faction(faction).tag).join("+"),
    };
    battle.rivals.iter().map(side).join(" v ")
}

/// For a game that is still to be played, its date or its age says more than "to play".
fn status(view: &View, battle: &BattleView, now: Moment) -> String {
    let fixture = view.club.fixture(battle.id, &view.names).filter(|_| view.panes.to_play.contains(&battle.id));
    let Some(fixture) = fixture else { return battle.status.clone() };
    let calendar = view.club.calendar();
    let id = Some(battle.id.name(&view.names));
    match (fixture.date, fixture.days(&calendar, now)) {
        _ if view.club.proposals.iter().any(|proposal| proposal.battle == id) => "proposed".into(),
        _ if view.game_due(battle.id).is_some_and(|due| due < now.at) => "overdue".into(),
        (Some(date), _) => calendar.brief(date, now),
        (None, Some(days @ 1..)) => format!("{} {days}d", battle.status),
        _ => battle.status.clone(),
    }
}
