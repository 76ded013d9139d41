//! The drawn map of a campaign that has not begun, with the starts that are chosen or on offer.

use super::{form::ChosenMap, review::Table};
use crate::{
    engine::{BareMap, Panes, SectionView},
    form::{Pick, Value},
    game::{Detail, RuleSet},
    map::{Map, SectionId},
    tui::{
        canvas::Canvas,
        keys::Motion,
        map_view::{Heading, MapView, Shown},
        picker::Picker,
    },
};
use ratatui::layout::Rect;
use std::{cell::OnceCell, rc::Rc, sync::Arc};

pub struct Chart {
    chosen: ChosenMap,
    map: Arc<Map>,
    /// The map with only what is printed on it.
    panes: Panes,
    drawing: OnceCell<MapView>,
    /// The start of an offered set that is kept in view, since a small window may not hold them all.
    in_view: usize,
}

impl Chart {
    /// The `last` one is kept if it is of the same map.
    pub fn of(chosen: ChosenMap, last: Option<Self>) -> Option<Self> {
        last.filter(|last| Rc::ptr_eq(&last.chosen.guide, &chosen.guide)).or_else(|| {
            let BareMap { map, look, marks } = chosen.map.read(chosen.rules.bare_map).ok()?.value;
            let section = |at| SectionView { marks: marks[at].clone(), ..SectionView::new(&map, at, None) };
            let panes = Panes { sections: map.ids().map(section).collect(), look, ..Panes::default() };
            Some(Self { chosen, map: Arc::new(map), panes, drawing: OnceCell::new(), in_view: 0 })
        })
    }

    pub fn rules(&self) -> RuleSet {
        self.chosen.rules
    }

    fn drawing(&self) -> &MapView {
        self.drawing.get_or_init(|| MapView::new(&self.map))
    }

    /// Whether the options are sections, or sets of starts.
    pub fn is_asked_about(&self, picker: &Picker) -> bool {
        let is_place =
            |value: &Value| matches!(value, Value::Section(_)) || self.chosen.guide.set_named(value).is_some();
        picker.offers().iter().any(|offer| is_place(&offer.value))
    }

    /// The set of starts that the picker is on.
    pub fn offered_set(&self, picker: &Picker) -> Option<Vec<SectionId>> {
        self.chosen.guide.set_named(picker.highlighted()?)
    }

    pub fn show_next_start(&mut self) {
        self.in_view += 1;
    }

    /// Moves the picker to the next offered section that way, or without a heading to the next in its list.
    pub fn steer(&self, picker: &mut Picker, heading: Option<Heading>) {
        let (Some(heading), Some(from)) = (heading, picker.highlighted_section()) else {
            let is_last = picker.highlighted() == picker.offers().last().map(|offer| &offer.value);
            return picker.move_cursor(if is_last { Motion::First } else { Motion::Down });
        };
        let ahead = std::iter::successors(Some(from), |&at| self.drawing().towards(at, heading)).skip(1);
        let offered = picker.sections();
        if let Some(to) = ahead.take(self.panes.sections.len()).find(|at| offered.contains(at)) {
            picker.point_at(|offer| offer.value == Value::Section(to));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, table: &Table, picker: Option<&Picker>) {
        let names = table.names(self.map.clone());
        let highlighted = picker.and_then(Picker::highlighted);
        let mut sets = highlighted.into_iter().chain(table.settings.iter().map(|answer| &answer.value));
        let start_of = |faction| SectionId::from_value(&table.cell(faction, Detail::Start)?.value);
        let mut starts = (sets.find_map(|value| self.chosen.guide.set_named(value)))
            .unwrap_or_else(|| (0..table.factions.len()).map_while(start_of).collect());
        let selected = picker.and_then(Picker::highlighted_section);
        starts.extend(selected);
        let in_set = picker.and_then(|picker| self.offered_set(picker)?.into_iter().cycle().nth(self.in_view));
        let selected = selected.or(in_set);

        let mut panes = self.panes.clone();
        for (faction, at) in names.faction_ids().zip(starts) {
            let section = &mut panes.sections[at.index()];
            section.owner = Some(faction);
            section.marks.seat = Some(faction);
        }
        let marked = picker.map(Picker::sections).unwrap_or_default();
        let shown = Shown {
            title: "Map",
            described: true,
            names: &names,
            panes: &panes,
            selected,
            marked: &marked,
            focused: picker.is_some(),
        };
        self.drawing().draw(canvas, area, shown);
    }
}
