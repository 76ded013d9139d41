//! Edits a map file by keys, on the club's picture or on our own layout.
//!
//! `draft` and `tracing` change the text, and `file` keeps it. The rest is the screen.

mod asking;
mod bindings;
mod doubts;
mod draft;
mod draw;
mod file;
mod ground;
mod opening;
mod paint;
mod scene;
mod tracing;
mod update;

pub use scene::Scene;

use super::{Burst, Input, Key, app::Next, pager::Pager, picker::Picker};
use crate::{
    document::{Diagnosis, Read, Source},
    engine::Page,
    map::{Map, SectionId, geometry::point},
    map_rules::{self, Inquiry},
    rules,
    text::{capitalised, printable, quoted},
    trace::{Seed, Traced},
};
use asking::Asked;
use bindings::Action;
use file::MapFile;
use ground::{Ground, View};
use kurbo::Point;
use paint::Picture;
use ratatui::layout::{Constraint, Layout, Rect};
use std::cell::RefCell;
use tracing::Question;

pub struct MapEditor {
    file: MapFile,
    picture: Option<Picture>,
    ground: Ground,
    /// What `map check` says.
    checked: Result<Read<Page>, Diagnosis>,
    /// The last trace, with the points that it holds for.
    traced: Option<(Vec<Seed>, Traced)>,
    questions: Vec<Question>,
    needs_tracing: bool,
    cursor: Point,
    /// Of the view. It moves only when the cursor would leave that.
    centre: Point,
    zoom: f64,
    shows_outlines: bool,
    prefers_blocks: bool,
    mode: Mode,
    /// Help, findings or an error, over everything else.
    page: Option<Pager>,
    /// What the last key did, or why it did nothing.
    notice: Result<String, String>,
    /// The keys of a burst that may have been a paste.
    held: Vec<Key>,
    /// The scene that was last drawn in blocks, with its dots.
    painted: RefCell<Option<(Scene, paint::Dots)>>,
}

enum Mode {
    Looking,
    Carrying(Spot),
    Asking(Asked, Box<Picker>),
    /// It takes a moment, so a frame says so first.
    Tracing {
        to_ask: bool,
    },
    /// Among the doubtful borders. The zoom from before comes back afterwards.
    Doubts {
        skipped: usize,
        zoom: f64,
    },
}

#[derive(Clone, Copy)]
enum Spot {
    Section(SectionId),
    Sea(Point),
}

/// The title, the map, three lines about it, and the keys.
fn layout(area: Rect) -> [Rect; 4] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(3), Constraint::Length(1)])
        .areas(area)
}

/// Where a page lies.
fn body(area: Rect) -> Rect {
    let [_, map, below, _] = layout(area);
    map.union(below)
}

fn check(file: &MapFile) -> Result<Read<Page>, Diagnosis> {
    let (maps, features) = (file.draft.rules.map(|rules| rules.maps), rules::map_features(None));
    Source::new("", file.draft.text())
        .read(|table| map_rules::check(table, maps.as_ref(), &features, &Inquiry::default()))
}

impl MapEditor {
    fn map(&self) -> &Map {
        &self.file.draft.map
    }

    fn view(&self, area: Rect) -> View {
        View::of(layout(area)[1], self.ground.extent, self.centre, self.zoom)
    }

    /// What the cursor is on.
    fn spot(&self, area: Rect) -> Option<Spot> {
        let reach = 1.5 * self.view(area).grain;
        let section = self.ground.section_at(self.map(), self.cursor, reach);
        let distance = section.and_then(|at| self.ground.point(at)).map_or(f64::MAX, |at| at.distance(self.cursor));
        let mut seas = self.map().sea.iter().copied().map(point);
        seas.find(|sea| sea.distance(self.cursor) < distance.min(2.0 * reach))
            .map(Spot::Sea)
            .or(section.map(Spot::Section))
    }

    fn selected(&self, area: Rect) -> Option<SectionId> {
        match (&self.mode, self.spot(area)) {
            (Mode::Carrying(Spot::Section(section)), _) => Some(*section),
            (Mode::Asking(asked, _), _) => asked.section(),
            (_, Some(Spot::Section(section))) => Some(section),
            _ => None,
        }
    }

    fn question(&self) -> Option<&Question> {
        if let Mode::Doubts { skipped, .. } = self.mode { self.questions.get(skipped) } else { None }
    }

    /// Works out again all that follows from the file, whose picture was `shown` until now.
    fn refresh(&mut self, shown: Option<&str>) {
        if self.map().picture.as_deref() != shown {
            self.load_picture();
        }
        self.ground = Ground::of(self.map(), self.picture.as_ref().map(Picture::size), Some(&self.ground));
        self.checked = check(&self.file);
        self.questions = self.current_trace().map(|traced| tracing::questions(self.map(), traced)).unwrap_or_default();
        // A point on a line can lie outside its outline, and tracing again would not help.
        let is_applied = self.current_trace().is_some_and(|traced| tracing::is_applied(self.map(), traced));
        self.needs_tracing = self.picture.is_some() && !is_applied && tracing::is_behind(self.map());
    }

    fn current_trace(&self) -> Option<&Traced> {
        self.traced.as_ref().filter(|(seeds, _)| *seeds == tracing::seeds(self.map())).map(|(_, traced)| traced)
    }

    /// Runs something that changes the file, and says how it went.
    fn with_file(&mut self, change: impl FnOnce(&mut MapFile) -> Result<String, String>) -> bool {
        let shown = self.map().picture.clone();
        self.notice = change(&mut self.file);
        let is_done = self.notice.is_ok();
        if is_done {
            self.refresh(shown.as_deref());
        }
        is_done
    }

    fn change(&mut self, edit: impl FnOnce(&mut draft::Draft) -> Result<String, String>) -> bool {
        self.with_file(|file| file.change(edit))
    }

    fn show_error(&mut self, title: &str, error: &str) {
        self.page = Some(Pager::of_text(title, &printable(&capitalised(error))));
    }

    pub(super) fn handle(&mut self, input: Input, area: Rect) -> Next {
        self.finish_tracing(area);
        let picker = match &mut self.mode {
            Mode::Asking(_, picker) if self.page.is_none() => Some(picker),
            _ => None,
        };
        match (input, picker) {
            (Input::Key(key), Some(picker)) if picker.takes(key) => picker.edit(key),
            (Input::Paste(text), Some(picker)) => picker.paste(&text),
            (Input::LongerPaste { text, known }, Some(picker)) => picker.paste(&text[known..]),
            (Input::Burst(burst), Some(_)) if burst.is_one_line() => return self.press_all(burst.unpressed(), area),
            (Input::Burst(burst), _) => return self.take_burst(&burst, area),
            (Input::Key(key), _) => {
                return self.bindings().action(key).map_or(Next::Stay, |action| self.act(action, area));
            }
            (Input::Paste(_), None) => self.notice = Err("text can be pasted only where it is asked for".into()),
            _ => {}
        }
        Next::Stay
    }

    /// Cursor keys that a slow link has bunched are harmless. Other keys may be pasted text.
    fn take_burst(&mut self, burst: &Burst, area: Rect) -> Next {
        let keys = self.bindings();
        if burst.unpressed().iter().all(|&key| matches!(keys.action(key), Some(Action::Step(..) | Action::Zoom(_)))) {
            return self.press_all(burst.unpressed(), area);
        }
        self.held.extend(burst.unpressed());
        let text = format!("This came all at once. If you typed it, {} runs it as keys.", Burst::REPLAY);
        self.page = Some(Pager::of_text("Typed or pasted?", &format!("{text}\n{}", quoted(&burst.text()))));
        Next::Stay
    }

    fn press_all(&mut self, keys: &[Key], area: Rect) -> Next {
        Next::first_of(keys.iter().map(|&key| self.handle(Input::Key(key), area)))
    }

    /// Does a trace that is due, and looks for others' changes. Returns whether there is anything new to draw.
    pub(super) fn tick(&mut self, area: Rect) -> bool {
        if self.finish_tracing(area) {
            return true;
        }
        let shown = self.map().picture.clone();
        let Some(caught_up) = self.file.catch_up() else { return false };
        self.mode = Mode::Looking;
        match caught_up {
            Ok(()) => {
                self.notice = Err("another program has changed the file; this is its map".into());
                self.refresh(shown.as_deref());
            }
            Err(error) => {
                self.show_error("The file has changed, and nothing is saved until it is fixed", &error.to_string())
            }
        }
        true
    }
}
