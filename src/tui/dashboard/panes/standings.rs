//! The scores, each with a sparkline of the last turns.

use super::widest;
use crate::{
    club::View,
    engine::{FactionView, Viewer},
    history::Campaign,
    names::Named,
    report::{Wording, pad},
    sorting::Ordered,
    tui::canvas::Canvas,
};
use itertools::Itertools;
use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use std::cell::Cell;

const TURNS: usize = 12;
/// No full block, so that one row's bars keep clear of the next.
const BARS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
const ASCII_BARS: [char; 7] = ['_', '.', ',', '-', '=', '*', '#'];
/// The columns for the rank, the score and its change.
const FIGURES: usize = 15;

/// Old turns are read only once it has been drawn, so that the first frame does not wait for them.
#[derive(Default)]
pub struct StandingsPane {
    drawn: Cell<bool>,
    /// What `earlier` was read for: the viewer, and the number of commands before the turn in play.
    read: Option<(Viewer, usize)>,
    /// The scores in faction order as each turn began, the latest first.
    earlier: Vec<Vec<i64>>,
}

impl StandingsPane {
    /// Returns whether there is anything new to draw.
    pub fn catch_up(&mut self, campaign: &Campaign, viewer: Viewer) -> bool {
        let turn = campaign.game().turn();
        let wanted = Some((viewer, campaign.history().done().len() - campaign.history().in_turn(turn).len()));
        if !self.drawn.take() || self.read == wanted {
            return false;
        }
        // Each is found from the one after it. A damaged history only shortens the lines; the log reports it.
        let before = |later: &Campaign| later.at_start_of(later.game().turn().checked_sub(1)?).ok();
        let starts = std::iter::successors(campaign.at_start_of(turn).ok(), before).take(TURNS);
        let scores = |start: Campaign| start.game().view(viewer).panes.factions.iter().map(|it| it.score).collect();
        self.earlier = starts.map(scores).collect();
        self.read = wanted;
        true
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, view: &View, wording: &Wording) {
        self.drawn.set(true);
        let (theme, names, factions) = (canvas.theme, &view.names, &view.panes.factions);
        let ranked = factions.iter().ordered_by_key(|faction| (faction.out, -faction.score)).collect_vec();
        let hidden = ranked.len().saturating_sub(area.height.saturating_sub(2).into());
        let footnote = if hidden > 0 { format!("{hidden} more") } else { String::new() };
        let title = format!("Standings · {}", wording.of(view.panes.look.score));
        let inside = canvas.frame(area, &title, &footnote, false);

        let room = usize::from(inside.width).saturating_sub(FIGURES);
        let name_width =
            widest(factions.iter().map(|faction| faction.id.name(names))).min(room.saturating_sub(TURNS + 1));
        let bar_width = ((room - name_width) / (self.earlier.len() + 1)).clamp(1, 3);
        let best = self.earlier.iter().flatten().chain(factions.iter().map(|faction| &faction.score)).max();
        let bars = if theme.ascii { ASCII_BARS } else { BARS };
        let top = bars.len() as i64 - 1;
        let bar = |score: i64| bars[(score.max(0).saturating_mul(top) / best.map_or(1, |&best| best.max(1))) as usize];
        let row = |faction: &FactionView| {
            let earlier = self.earlier.iter().filter_map(|scores| scores.get(faction.id.index()).copied());
            let scores = earlier.clone().rev().chain([faction.score]);
            let line: String = scores.flat_map(|score| std::iter::repeat_n(bar(score), bar_width)).collect();
            // Since the last turn began: early in a turn, nothing has changed yet.
            let change = earlier.take(2).last().map(|then| faction.score - then).filter(|&change| change != 0);
            let rank = 1 + ranked.iter().filter(|other| !other.out && other.score > faction.score).count();
            let colour = theme.faction(names, faction.id);
            Line::from(vec![
                Span::styled(if faction.out { "out ".into() } else { format!("{rank:>2}  ") }, theme.quiet()),
                Span::styled(pad(&faction.id.name(names), name_width), colour.patch(theme.heading())),
                Span::styled(format!("{:>5}", faction.score), theme.heading()),
                Span::styled(format!(" {:<4}", change.map(|by| format!("{by:+}")).unwrap_or_default()), theme.quiet()),
                Span::styled(line, colour),
            ])
        };
        canvas.lines(inside, ranked.iter().map(|faction| row(faction)));
    }
}
