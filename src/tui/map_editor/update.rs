//! What the keys do.

use super::{MapEditor, Mode, Spot, asking::Asked, bindings::Action, body, draft::Link};
use crate::{
    engine::Page,
    map::{SectionId, Terrain},
    text::capitalised,
    tui::{app::Next, pager::Pager},
};
use kurbo::{Point, Vec2};
use ratatui::layout::Rect;

const ZOOM_STEP: f64 = 1.6;
const CLOSEST_ZOOM: f64 = 200.0;

impl MapEditor {
    pub(super) fn act(&mut self, action: Action, area: Rect) -> Next {
        if let Some(page) = &mut self.page {
            if let Action::Move(motion) = action {
                page.scroll(motion, body(area));
                return Next::Stay;
            }
            self.page = None;
            let held = std::mem::take(&mut self.held);
            return if matches!(action, Action::Replay) { self.press_all(&held, area) } else { Next::Stay };
        }
        self.notice = Ok(String::new());
        let grain = self.view(area).grain;
        match action {
            Action::Quit => return Next::Quit,
            Action::Help => self.page = Some(Pager::new(self.bindings().help())),
            Action::Findings => self.page = Some(Pager::new(self.findings())),
            Action::Step(x, y) => self.step(Vec2::new(x, y) * 2.0 * grain, area),
            Action::Zoom(steps) => {
                self.zoom = (self.zoom * ZOOM_STEP.powi(steps)).clamp(1.0, CLOSEST_ZOOM);
                self.centre = self.cursor;
            }
            Action::NextSection(by) => self.next_section(by, area),
            Action::Outlines => self.shows_outlines ^= true,
            Action::Blocks => self.prefers_blocks ^= true,
            Action::GoTo => self.ask(Asked::GoTo),
            Action::Put => drop(self.put_new(&self.file.draft.next_id(), area)),
            Action::PutAs => self.ask(Asked::NewId),
            Action::PutSea => self.put_sea(None),
            Action::NameAll => self.name_next(None, area),
            Action::Trace => self.mode = Mode::Tracing { to_ask: false },
            Action::Doubts if self.current_trace().is_some() => self.start_doubts(area),
            Action::Doubts => self.mode = Mode::Tracing { to_ask: true },
            Action::Answer(link) => self.answer(link, area),
            Action::Skip => {
                if let Mode::Doubts { skipped, .. } = &mut self.mode {
                    *skipped += 1;
                }
                self.show_question(area);
            }
            Action::Undo | Action::Redo => {
                self.with_file(|file| if matches!(action, Action::Undo) { file.undo() } else { file.redo() });
                self.show_question(area);
            }
            Action::Move(motion) => {
                if let Mode::Asking(_, picker) = &mut self.mode {
                    picker.move_cursor(motion);
                }
            }
            Action::Confirm => self.confirm(area),
            Action::Back => self.stop(),
            _ => match self.spot(area) {
                Some(spot) => self.act_on(spot, action),
                None => self.notice = Err("there is no section here; Space puts one, and Tab goes to one".into()),
            },
        }
        Next::Stay
    }

    fn act_on(&mut self, spot: Spot, action: Action) {
        match (action, spot) {
            (Action::Carry, _) => self.mode = Mode::Carrying(spot),
            (Action::Remove, _) => drop(self.change(|draft| match spot {
                Spot::Sea(at) => {
                    draft.remove_sea(at);
                    Ok("removed a sea point".into())
                }
                Spot::Section(section) => {
                    draft.remove(section);
                    Ok(format!("removed {}", draft.map.title(section)))
                }
            })),
            (_, Spot::Sea(_)) => self.notice = Err("this is a sea point; m moves it, and x removes it".into()),
            (Action::Name, Spot::Section(section)) => self.ask(Asked::Name { section, goes_on: false }),
            (Action::Id, Spot::Section(section)) => self.ask(Asked::Id(section)),
            (Action::Features, Spot::Section(section)) => self.ask(Asked::Feature(section)),
            (Action::Link(link), Spot::Section(section)) => self.ask(Asked::Link(section, link)),
            (Action::Terrain(terrain), Spot::Section(section)) => drop(self.set_terrain(section, terrain)),
            (Action::Edge, Spot::Section(section)) => drop(self.toggle(section, "edge")),
            _ => {}
        }
    }

    pub(super) fn set_terrain(&mut self, section: SectionId, terrain: Terrain) -> bool {
        self.change(|draft| {
            draft.set(section, "terrain", (terrain != Terrain::Open).then(|| terrain.id().into()));
            Ok(format!("{} is {}", draft.map.title(section), terrain.id()))
        })
    }

    pub(super) fn toggle(&mut self, section: SectionId, key: &str) -> bool {
        self.change(|draft| {
            let is_set = draft.get(section, key).and_then(|value| value.as_bool()) == Some(true);
            draft.set(section, key, (!is_set).then(|| true.into()));
            Ok(format!("{}: {}{key}", draft.map.title(section), if is_set { "no " } else { "" }))
        })
    }

    pub(super) fn stop(&mut self) {
        if let Mode::Doubts { zoom, .. } = std::mem::replace(&mut self.mode, Mode::Looking) {
            self.zoom = zoom;
        }
    }

    fn confirm(&mut self, area: Rect) {
        match std::mem::replace(&mut self.mode, Mode::Looking) {
            Mode::Carrying(Spot::Sea(from)) => self.put_sea(Some(from)),
            Mode::Carrying(Spot::Section(section)) => drop(self.put(&self.map()[section].id.clone(), area)),
            Mode::Asking(asked, picker) => self.take_answer(asked, picker, area),
            other => self.mode = other,
        }
    }

    fn step(&mut self, by: Vec2, area: Rect) {
        let (extent, to) = (self.ground.extent, self.cursor + by);
        // A picture's last pixel lies before its far side.
        let inset = if self.picture.is_some() { 1.0 } else { 1e-6 * extent.width() };
        let within = |at: f64, least: f64, most: f64| at.min(most - inset).max(least);
        self.look_at(Point::new(within(to.x, extent.x0, extent.x1), within(to.y, extent.y0, extent.y1)), area);
    }

    /// The view jumps when the cursor comes near its rim, so that most keys send little.
    pub(super) fn look_at(&mut self, at: Point, area: Rect) {
        let view = self.view(area);
        let inner = view.seen().inflate(-4.0 * view.grain, -4.0 * view.grain);
        self.cursor = at;
        self.centre = view.seen().center();
        if !(inner.x0..inner.x1).contains(&at.x) {
            self.centre.x = at.x;
        }
        if !(inner.y0..inner.y1).contains(&at.y) {
            self.centre.y = at.y;
        }
    }

    fn next_section(&mut self, by: isize, area: Rect) {
        let placed = Vec::from_iter(self.map().ids().filter_map(|at| Some((at, self.ground.point(at)?))));
        let selected = self.selected(area);
        let here = placed.iter().position(|&(at, _)| Some(at) == selected);
        let next = here.map_or(0, |here| (here + placed.len()).saturating_add_signed(by) % placed.len());
        if let Some(&(_, at)) = placed.get(next) {
            self.look_at(at, area);
        }
    }

    /// How many sections of a typed map have no point on its picture.
    pub(super) fn unplaced(&self) -> usize {
        self.map().ids().filter(|&at| self.ground.point(at).is_none()).count()
    }

    pub(super) fn put_new(&mut self, id: &str, area: Rect) -> bool {
        let grain = self.view(area).grain;
        let taken = self.ground.nearest(self.map(), self.cursor).next().filter(|&(_, distance)| distance < grain);
        if let Some((section, _)) = taken {
            self.notice = Err(format!("{} has its point here already", self.map().title(section)));
            return false;
        }
        self.put(id, area)
    }

    fn put(&mut self, id: &str, area: Rect) -> bool {
        let (ground, at, grain) = (self.ground.clone(), self.cursor, self.view(area).grain);
        self.change(|draft| {
            ground.put(draft, id, at, grain);
            Ok(format!("put the point of {id}"))
        })
    }

    fn put_sea(&mut self, from: Option<Point>) {
        let at = self.cursor.round();
        self.change(|draft| {
            from.into_iter().chain([at]).for_each(|old| draft.remove_sea(old));
            draft.add_sea(at);
            Ok("put a sea point".into())
        });
    }

    pub(super) fn decide(&mut self, between: [SectionId; 2], link: Link) -> bool {
        self.change(|draft| {
            draft.decide(between, link)?;
            let [from, to] = between.map(|section| draft.map.title(section));
            Ok(format!("{from} and {to}: {}", link.noun()))
        })
    }

    fn findings(&self) -> Page {
        let (mut page, found) = match &self.checked {
            Ok(read) => (read.value.clone(), &read.warnings),
            Err(faults) => (Page::new(format!("{}: not yet fit to play on", self.map().name)), faults),
        };
        found.messages().for_each(|message| page.text(format!("{}.", capitalised(message))));
        page
    }
}
