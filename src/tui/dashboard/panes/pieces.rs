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
    canvas.list(inside, rows.len(), slot.cursor, |index| match view.piece(rows[index]) {
        Some(piece) => piece_row(view, piece, tag_width, slot.width(), theme),
        None => {
            faction_row(view, &view.panes.factions[rows[index].faction().index()], strength_width, slot.width(), theme)
        }
    });
}

/// The columns at the right of a faction's row.
fn figures(score: &str, strength: &str, strength_width: usize) -> String {
    format!(" {score} {strength:>strength_width$}").trim_end().into()
}

fn faction_row(view: &View, faction: &FactionView, strength_width: usize, width: usize, theme: Theme) -> Line<'static> {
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
    let army =
        if room >= named.width() + faction.army.width() + 2 { format!("  {}", faction.army) } else { String::new() };
    let army = Span::styled(pad(&army, room - named.width()), theme.quiet());
    Line::from(vec![
        Span::styled(named, theme.faction(names, faction.id).patch(theme.heading())),
        army,
        Span::raw(figures),
    ])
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
