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
/// A taller stack is cut; the section's details have it whole.
const MOST_HERE: usize = 9;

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
        let here = widest(sections.iter().map(|row| here(view, row))).clamp(4, MOST_HERE);
        let borders = |row: &SectionView| match view.info.directions.len() {
            0 => row.borders.iter().map(|(mark, to)| mark.width() + map[*to].id.width() + 1).sum(),
            directions => directions * (id.max(2) + 1),
        };
        let (name, ground) =
            (widest(map.ids().filter_map(|at| map[at].name.as_ref())), widest(sections.iter().map(|row| &row.ground)));
        let shared = width.saturating_sub(id + HELD + here + 5);
        let spare = shared.saturating_sub(sections.iter().map(borders).max().unwrap_or(0).saturating_sub(1));
        let ground = ground.min(spare.saturating_sub(name).max(6));
        let name = name.min(spare.saturating_sub(ground).max(9));
        Self { id, name, ground, here, borders: shared.saturating_sub(name + ground) }
    }
}

fn here(view: &View, row: &SectionView) -> String {
    row.pieces.iter().map(|piece| piece.name(&view.names)).join(" ") + &row.here
}

/// A column for each direction.
fn by_direction<'a>(view: &View, id_width: usize, cell: impl Fn(&'static str) -> &'a str) -> String {
    view.info.directions.iter().map(|direction| format!("{:>1$}", cell(direction), id_width.max(2))).join(" ")
}

/// Shows the page that has `anchor`. A cursor that is not on it takes the last row.
pub fn draw(canvas: &mut Canvas, view: &View, spot: Spot, anchor: usize) {
    let (theme, names, sections) = (canvas.theme, &view.names, &view.panes.sections);
    let footnote = format!("{}  {}", view.info.legend, spot.place(sections.len(), 1));
    let inside = canvas.frame(spot.area, "1 Map", footnote.trim(), spot.focused);
    let Columns { id, name, ground, here: here_width, borders } = Columns::new(view, spot.width());
    let header = format!(
        " {:>id$} {} {} Held {} {}",
        "#",
        pad("Section", name),
        pad("Ground", ground),
        pad("Here", here_width),
        if view.info.directions.is_empty() { "Borders".into() } else { by_direction(view, id, |direction| direction) }
    );
    let rest = canvas.lines(inside, [Line::styled(header, theme.quiet())]);
    // Whole pages, so that a cursor key seldom redraws all rows.
    let height = usize::from(rest.height).clamp(1, sections.len().max(1));
    let first = (anchor / height * height).min(sections.len().saturating_sub(height));
    let mut page: Vec<usize> = (first..sections.len()).take(height).collect();
    if let (Some(cursor), Some(last)) = (spot.cursor.filter(|cursor| !page.contains(cursor)), page.last_mut()) {
        *last = cursor;
    }
    canvas.list(rest, page.len(), page.iter().position(|&row| Some(row) == spot.cursor), spot.focused, |index| {
        let row = &sections[page[index]];
        let section = &names.map[row.id];
        let owned = row.owner.map(|owner| theme.faction(names, owner)).unwrap_or_default();
        let indent = " ".repeat(id.saturating_sub(section.id.width()));
        let mut spans = vec![
            Span::styled(
                format!("{indent}{} {} ", section.id, pad(section.name.as_deref().unwrap_or(""), name)),
                owned,
            ),
            Span::raw(pad(&row.ground, ground) + " "),
            Span::styled(pad(row.owner.map_or("", |owner| &names.faction(owner).tag), HELD + 1), owned),
        ];
        let alone = row.pieces.iter().map(|piece| piece.faction).all_equal_value().ok();
        spans.push(Span::styled(
            pad(&here(view, row), here_width) + " ",
            alone.map(|faction| theme.faction(names, faction)).unwrap_or_default(),
        ));
        let neighbours = match view.info.directions {
            [] => row.borders.iter().map(|(mark, to)| format!("{mark}{}", names.map[*to].id)).join(" "),
            _ => by_direction(view, id, |direction| {
                row.borders.iter().find(|(mark, _)| *mark == direction).map_or("-", |(_, to)| &names.map[*to].id)
            }),
        };
        spans.push(Span::raw(clip(&neighbours, borders)));
        Line::from(spans)
    });
}
