//! The map as an adjacency list.

use super::{Slot, widest};
use crate::{
    club::View,
    engine::SectionView,
    names::{FactionId, Named},
    report::{Wording, clip, pad},
    tui::{Theme, canvas::Canvas},
};
use itertools::Itertools;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// The width of the owner's column.
const HELD: usize = 4;
/// A taller stack is cut; the section's details have it whole.
const MOST_HERE: usize = 9;

/// Names and terrain are cut no shorter than this.
const LEAST_NAME: usize = 9;
const LEAST_GROUND: usize = 6;

/// The width of each.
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
        let map = &view.names.map;
        let sections = &view.panes.sections;
        let id = widest(map.ids().map(|at| &map[at].id));
        let here = widest(sections.iter().map(|row| here(view, row))).clamp("Here".len(), MOST_HERE);
        let here = if view.panes.look.is_only_land { 0 } else { here };
        let borders = |row: &SectionView| match view.info.directions.len() {
            0 => row.borders.iter().map(|(mark, to)| mark.width() + map[*to].id.width() + 1).sum(),
            directions => directions * (id.max(2) + 1),
        };
        let name = widest(map.ids().filter_map(|at| map[at].name.as_ref()));
        let ground = widest(sections.iter().map(|row| &row.ground));
        let shared = width.saturating_sub(id + HELD + here + 5);
        let spare = shared.saturating_sub(sections.iter().map(borders).max().unwrap_or(0).saturating_sub(1));
        let ground = ground.min(spare.saturating_sub(name).max(LEAST_GROUND));
        let name = name.min(spare.saturating_sub(ground).max(LEAST_NAME));
        Self { id, name, ground, here, borders: shared.saturating_sub(name + ground) }
    }

    fn header(&self, view: &View, wording: &Wording) -> String {
        let borders = match view.info.directions {
            [] => "Borders".into(),
            _ => by_direction(view, self.id, |direction| direction),
        };
        let (usual, own) = (view.panes.look.section, wording.of(view.panes.look.section));
        let name = pad(if own == usual { "Section" } else { &own }, self.name);
        let ground = pad("Ground", self.ground);
        let here = pad("Here", self.here);
        format!(" {:>1$} {name} {ground} Held {here} {borders}", "#", self.id)
    }

    fn row(&self, view: &View, row: &SectionView, theme: Theme) -> Line<'static> {
        let names = &view.names;
        let section = &view.names.map[row.id];
        let colour =
            |faction: Option<FactionId>| faction.map(|faction| theme.faction(names, faction)).unwrap_or_default();
        let indent = " ".repeat(self.id.saturating_sub(section.id.width()));
        let name = pad(section.name.as_deref().unwrap_or(""), self.name);
        let alone = row.pieces.iter().map(|piece| piece.faction).all_equal_value().ok();
        let neighbours = match view.info.directions {
            [] => row.borders.iter().map(|(mark, to)| format!("{mark}{}", names.map[*to].id)).join(" "),
            _ => by_direction(view, self.id, |direction| {
                row.borders.iter().find(|(mark, _)| *mark == direction).map_or("-", |(_, to)| &names.map[*to].id)
            }),
        };
        Line::from(vec![
            Span::styled(format!("{indent}{} {name} ", section.id), colour(row.owner)),
            Span::raw(pad(&row.ground, self.ground) + " "),
            Span::styled(pad(row.owner.map_or("", |owner| &names.faction(owner).tag), HELD + 1), colour(row.owner)),
            Span::styled(pad(&here(view, row), self.here) + " ", colour(alone)),
            Span::raw(clip(&neighbours, self.borders)),
        ])
    }
}

fn here(view: &View, row: &SectionView) -> String {
    row.pieces.iter().map(|piece| piece.name(&view.names)).join(" ") + &row.here
}

/// A column for each direction.
fn by_direction<'a>(view: &View, id_width: usize, cell: impl Fn(&'static str) -> &'a str) -> String {
    view.info.directions.iter().map(|direction| format!("{:>1$}", cell(direction), id_width.max(2))).join(" ")
}

pub fn draw(canvas: &mut Canvas, view: &View, wording: &Wording, slot: Slot, title: &str) {
    let theme = canvas.theme;
    let sections = &view.panes.sections;
    let footnote = format!("{}  {}", view.info.legend, slot.place(sections.len(), 1));
    let inside = slot.frame(canvas, title, footnote.trim());
    let columns = Columns::new(view, slot.width());
    let rest = canvas.lines(inside, [Line::styled(columns.header(view, wording), theme.quiet())]);
    canvas.list(rest, sections.len(), slot.cursor, |index| columns.row(view, &sections[index], theme));
}
