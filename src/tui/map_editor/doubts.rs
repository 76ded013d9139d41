//! Tracing the picture, and going through the borders that it leaves in doubt.

use super::{
    MapEditor, Mode,
    draft::Link,
    tracing::{self, seeds},
};
use crate::{
    map::generate::Grid,
    text::count,
    trace::{self, Traced},
};
use ratatui::layout::Rect;

/// A doubtful border is shown in a view that is so many sections high.
const AROUND_DOUBT: f64 = 0.7;

impl MapEditor {
    /// Returns whether a trace was due.
    pub(super) fn finish_tracing(&mut self, area: Rect) -> bool {
        let Mode::Tracing { to_ask } = self.mode else { return false };
        self.mode = Mode::Looking;
        match self.trace() {
            Err(fault) => self.show_error("Nothing was traced", &fault),
            Ok(traced) => self.take_trace(traced, to_ask, area),
        }
        true
    }

    fn trace(&self) -> Result<Traced, String> {
        let (map, picture) = (self.map(), self.picture.as_ref().ok_or("the map has no picture")?);
        let (sections, seeds) = (map.ids().len(), seeds(map));
        let traced = match map.ids().filter(|&at| map[at].hex.is_some()).count() {
            hexes if hexes > 0 && hexes == sections => trace::trace_typed(picture.whole(), &seeds, map),
            _ if self.is_on_hexes() => trace::find_hexes(picture.whole(), &seeds),
            _ if sections == 0 => trace::trace(picture.whole(), &[]),
            _ if self.unplaced() == sections => return Err("put a point in each section first".into()),
            _ => trace::trace(picture.whole(), &seeds),
        };
        traced.map_err(|fault| fault.to_string())
    }

    pub(super) fn is_on_hexes(&self) -> bool {
        let map = self.map();
        self.file.draft.rules.is_some_and(|rules| rules.maps.grid == Grid::Hexes)
            || map.ids().any(|at| map[at].hex.is_some())
    }

    fn take_trace(&mut self, traced: Traced, to_ask: bool, area: Rect) {
        let only_looks = to_ask && !self.needs_tracing && self.map().ids().len() > 0;
        let done = format!("traced {}", count(traced.sections.len(), "section"));
        if !only_looks && !self.change(|draft| tracing::apply(draft, &traced).map(|()| done)) {
            return;
        }
        if !traced.warnings.is_empty() {
            self.show_error("Traced, with a warning", &traced.warnings.join("\n"));
        }
        self.traced = Some((seeds(self.map()), traced));
        self.refresh(self.map().picture.clone().as_deref());
        if to_ask {
            self.start_doubts(area);
        }
    }

    pub(super) fn start_doubts(&mut self, area: Rect) {
        let zoom = self.zoom;
        self.mode = Mode::Doubts { skipped: 0, zoom };
        self.zoom = (zoom * self.view(area).seen().height() / (AROUND_DOUBT * self.ground.side())).max(1.0);
        self.show_question(area);
    }

    pub(super) fn show_question(&mut self, area: Rect) {
        if let Some(at) = self.question().map(|question| question.at) {
            self.cursor = at;
            self.centre = at;
        } else if let Mode::Doubts { .. } = self.mode {
            self.stop();
            self.look_at(self.cursor, area);
            if self.questions.is_empty() && self.current_trace().is_some() {
                self.notice = Ok("no doubtful border is left".into());
            }
        }
    }

    pub(super) fn answer(&mut self, link: Link, area: Rect) {
        let Some([from, to]) = self.question().map(|question| question.between) else { return };
        // Yes keeps a river or a bridge that is there.
        let present = Link::of(self.map().border(from, to));
        self.decide([from, to], if link == Link::Nothing { link } else { link.max(present) });
        self.show_question(area);
    }
}
