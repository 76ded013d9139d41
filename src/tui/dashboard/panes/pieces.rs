//! The factions, each with its pieces.

use super::{super::selection::roster, Slot, subject_cell, widest};
use crate::{
    club::View,
    engine::{FactionView, PieceView},
    names::{Named, Subject},
    report::{Wording, clip, pad},
    tui::{Theme, canvas::Canvas},
};
use itertools::Itertools;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// An army's name is cut to no fewer columns.
const LEAST_OF_ARMY: usize = 4;

pub fn draw(canvas: &mut Canvas, view: &View, wording: &Wording, slot: Slot) {
    let theme = canvas.theme;
    let rows = roster(view).collect_vec();
    let inside = slot.frame(canvas, &format!("2 {}", wording.of(view.info.pieces_title)), &slot.place(rows.len(), 0));
    let pieces = view.panes.factions.iter().flat_map(|faction| &faction.pieces);
    let tag_width = widest(pieces.map(|piece| piece.id.name(&view.names)));
    let title = wording.of(view.panes.strength_title);
    let strengths = view.panes.factions.iter().map(|faction| &faction.strength);
    let strength_width = widest(strengths.chain([&title]));
    let heading = format!("{:>1$}", figures("Score", &title, strength_width), slot.width() + 1);
    let inside = canvas.lines(inside, [Line::styled(heading, theme.quiet())]);
    let faction_rows = view
        .panes
        .factions
        .iter()
        .map(|faction| FactionRow::new(view, faction, strength_width, slot.width()))
        .collect_vec();
    // A few armies among many blanks would look like the only ones.
    let has_armies = 2 * faction_rows.iter().filter(|row| row.army.is_some()).count() > faction_rows.len();
    canvas.list(inside, rows.len(), slot.cursor, |index| match view.piece(rows[index]) {
        Some(piece) => piece_row(view, piece, tag_width, slot.width(), theme),
        None => {
            let faction = rows[index].faction();
            let FactionRow { named, army, army_width, figures } = &faction_rows[faction.index()];
            let army = army.as_deref().filter(|_| has_armies).unwrap_or_default();
            Line::from(vec![
                Span::styled(named.clone(), theme.faction(&view.names, faction).patch(theme.heading())),
                Span::styled(pad(army, *army_width), theme.quiet()),
                Span::raw(figures.clone()),
            ])
        }
    });
}

/// The columns at the right of a faction's row.
fn figures(score: &str, strength: &str, strength_width: usize) -> String {
    format!(" {score} {strength:>strength_width$}").trim_end().into()
}

struct FactionRow {
    named: String,
    /// Cut to its width, or `None` where that would leave too little.
    army: Option<String>,
    army_width: usize,
    figures: String,
}

impl FactionRow {
    fn new(view: &View, faction: &FactionView, strength_width: usize, width: usize) -> Self {
        let names = &view.names;
        let named = format!("{} {}", names.faction(faction.id).tag, faction.id.name(names));
        let allies = faction.allies.iter().map(|&ally| format!(" +{}", names.faction(ally).tag)).join("");
        let figures = if faction.out {
            " out".into()
        } else {
            figures(&faction.score.to_string(), &faction.strength, strength_width)
        };
        let room = width.saturating_sub(figures.width());
        let named = clip(&(named + &allies), room);
        let army_width = room - named.width();
        let is_legible = army_width >= 2 + faction.army.width().min(LEAST_OF_ARMY);
        let army = is_legible.then(|| clip(&format!("  {}", faction.army), army_width));
        Self { named, army, army_width, figures }
    }
}

fn piece_row(view: &View, piece: &PieceView, tag_width: usize, width: usize, theme: Theme) -> Line<'static> {
    let room = width.saturating_sub(tag_width + 2);
    let text = match piece.at.map(|at| (view.names.map.title(at), at.name(&view.names))) {
        None => piece.status.clone(),
        Some((title, _)) if piece.status.is_empty() => title,
        Some((title, _)) if title.width() + piece.status.width() + 2 <= room => format!("{title}, {}", piece.status),
        Some((_, id)) => format!("{id}, {}", piece.status),
    };
    Line::from(vec![
        Span::raw(" "),
        subject_cell(view, theme, Subject::Piece(piece.id), tag_width + 1),
        Span::raw(clip(&text, room)),
    ])
}
