//! The map as an adjacency list.

use super::{Spot, widest};
use crate::{
    engine::{Named, SectionView, View},
    report::{clip, pad},
    tui::canvas::Canvas,
};
use itertools::Itertools;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

const HELD: usize = 4;

struct Columns {
    id: usize,
    name: usize,
    ground: usize,
    here: usize,
    borders: usize,
}

impl Columns {
    /// The borders are what the pane is for, so names and terrain give way first.
    fn new(view: &View, width: usize) -> Self {
        let (map, sections) = (&view.names.map, &view.panes.sections);
        let id = widest(map.ids().map(|at| &map[at].id));
        let here = widest(sections.iter().filter(|row| !row.pieces.is_empty()).map(|row| here(view, row))).max(4);
        let borders = |row: &SectionView| {
            row.borders.iter().map(|(mark, to)| mark.width() + map[*to].id.width() + 1).sum::<usize>()
        };
        let (name, ground) =
            (widest(map.ids().filter_map(|at| map[at].name.as_ref())), widest(sections.iter().map(|row| row.ground)));
        let shared = width.saturating_sub(id + HELD + here + 5);
        let spare = shared.saturating_sub(sections.iter().map(borders).max().unwrap_or(0).saturating_sub(1));
        let ground = ground.min(spare.saturating_sub(name).max(6));
        let name = name.min(spare.saturating_sub(ground).max(9));
        Self { id, name, ground, here, borders: shared.saturating_sub(name + ground) }
    }
}

fn here(view: &View, row: &SectionView) -> String {
    row.pieces.iter().map(|piece| piece.name(&view.names)).join(" ")
}

pub fn draw(canvas: &mut Canvas, view: &View, spot: Spot) {
    let (theme, names, sections) = (canvas.theme, &view.names, &view.panes.sections);
    let footnote = format!("{}  {}", view.info.legend, spot.place(sections.len(), 1));
    let inside = canvas.frame(spot.area, "1 Map", footnote.trim(), spot.focused);
    let Columns { id, name, ground, here: here_width, borders } = Columns::new(view, spot.width());
    let header = format!(
        " {:>id$} {} {} Held {} Borders",
        "#",
        pad("Section", name),
        pad("Ground", ground),
        pad("Here", here_width)
    );
    let rest = canvas.lines(inside, [Line::styled(header, theme.quiet())]);
    canvas.list(rest, sections.len(), spot.cursor, spot.focused, |index| {
        let (row, section) = (&sections[index], &names.map[sections[index].id]);
        let owned = row.owner.map(|owner| theme.faction(names, owner)).unwrap_or_default();
        let indent = " ".repeat(id.saturating_sub(section.id.width()));
        let mut spans = vec![
            Span::styled(
                format!("{indent}{} {} ", section.id, pad(section.name.as_deref().unwrap_or(""), name)),
                owned,
            ),
            Span::raw(pad(row.ground, ground) + " "),
            Span::styled(pad(row.owner.map_or("", |owner| &names.faction(owner).tag), HELD + 1), owned),
        ];
        spans.extend(
            row.pieces.iter().map(|piece| Span::styled(piece.name(names) + " ", theme.faction(names, piece.faction))),
        );
        let used: usize = spans[3..].iter().map(Span::width).sum();
        let neighbours = row.borders.iter().map(|(mark, to)| format!("{mark}{}", names.map[*to].id)).join(" ");
        spans.push(Span::raw(" ".repeat((here_width + 1).saturating_sub(used)) + &clip(&neighbours, borders)));
        Line::from(spans)
    });
}
