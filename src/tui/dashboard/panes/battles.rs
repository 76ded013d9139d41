//! The battle queue.

use super::{Spot, widest};
use crate::{
    engine::{BattleId, BattleView, Named, View},
    report::{clip, pad},
    tui::canvas::Canvas,
};
use ratatui::{
    style::Style,
    text::{Line, Span},
};

pub fn draw(canvas: &mut Canvas, view: &View, spot: Spot) {
    let (theme, battles) = (canvas.theme, &view.panes.battles);
    let inside =
        canvas.frame(spot.area, &format!("4 Battles {}", battles.len()), &spot.place(battles.len(), 0), spot.focused);
    if battles.is_empty() {
        canvas.lines(inside, [Line::styled(" none", theme.quiet())]);
    }
    let (sides, status) =
        (widest(battles.iter().map(|battle| &battle.sides)), widest(battles.iter().map(|battle| &battle.status)));
    let id = |battle: &BattleView| battle.id.name(&view.names);
    let title =
        |battle: &BattleView| if let BattleId::At(at) = battle.id { view.names.map.title(at) } else { id(battle) };
    let titled = widest(battles.iter().map(title)) + sides + status + 4 <= spot.width();
    let (place, gap): (&dyn Fn(&BattleView) -> String, _) = if titled { (&title, 2) } else { (&id, 1) };
    let place_width = widest(battles.iter().map(place));
    canvas.list(inside, battles.len(), spot.cursor.filter(|_| spot.focused), spot.focused, |index| {
        let battle = &battles[index];
        let fight = pad(&place(battle), place_width + gap) + &pad(&battle.sides, sides + gap);
        let urgency = if view.unplayed.contains(&battle.id) { theme.attention() } else { Style::new() };
        let status = clip(&battle.status, spot.width().saturating_sub(place_width + sides + 2 * gap));
        Line::from(vec![Span::raw(fight), Span::styled(status, urgency)])
    });
}
