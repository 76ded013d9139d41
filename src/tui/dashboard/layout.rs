//! Where each part of the screen goes.

use super::selection::Pane;
use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

/// From these sizes on there is room for the log: below the panes, else beside them.
const TALL: u16 = 32;
const WIDE: u16 = 120;
/// The width that the four panes are made for.
const USUAL: u16 = 80;
/// From this width on, the drawn map fits beside them.
const VERY_WIDE: u16 = 2 * USUAL;
/// The list of sections needs about so many columns.
const LIST: u16 = 56;

/// Where the drawn map is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapPlacement {
    Hidden,
    Beside,
    Instead,
}

impl MapPlacement {
    pub fn usual(area: Rect) -> Self {
        if area.width >= VERY_WIDE && area.height >= TALL { Self::Beside } else { Self::Hidden }
    }

    fn fitted(self, area: Rect) -> Self {
        if self == Self::Beside && (area.width < WIDE || area.height < TALL) { Self::Instead } else { self }
    }

    fn after(self, area: Rect) -> Self {
        match self.fitted(area) {
            Self::Hidden => Self::Beside,
            Self::Beside => Self::Instead,
            Self::Instead => Self::Hidden,
        }
    }
}

pub struct Areas {
    pub header: Rect,
    /// A pane that is not shown has an empty area.
    panes: [Rect; 4],
    pub map_view: Option<Rect>,
    pub log: Option<Rect>,
    /// All between the header and the footer.
    pub dialog: Rect,
    pub notice: Rect,
    pub footer: Rect,
    /// What the map's key changes to.
    pub next_placement: MapPlacement,
}

impl Areas {
    pub fn new(area: Rect, drawn: MapPlacement, focus: Pane) -> Self {
        let [header, body, notice, footer] = Layout::vertical([Length(2), Fill(1), Length(2), Length(1)]).areas(area);
        let (map_view, (panes, log)) = match drawn.fitted(area) {
            MapPlacement::Hidden => (None, four_panes(body, area.height >= TALL)),
            MapPlacement::Beside if area.width >= VERY_WIDE => {
                let [map_view, rest] = Layout::horizontal([Fill(1), Length(USUAL)]).areas(body);
                (Some(map_view), four_panes(rest, true))
            }
            MapPlacement::Beside => {
                let [map_view, rest] = Layout::horizontal([Fill(1), Length(LIST)]).areas(body);
                (Some(map_view), (Layout::vertical([Fill(4), Fill(3), Fill(3), Fill(2)]).areas(rest), None))
            }
            // Of the other panes, only the one in use keeps a strip.
            MapPlacement::Instead => {
                let strip = if focus == Pane::Map { 0 } else { (body.height / 4).max(5) };
                let [map_view, strip] = Layout::vertical([Fill(1), Length(strip)]).areas(body);
                (Some(map_view), (Pane::ALL.map(|pane| if pane == focus { strip } else { Rect::ZERO }), None))
            }
        };
        Self {
            header,
            panes,
            map_view,
            log,
            dialog: body.union(notice),
            notice,
            footer,
            next_placement: drawn.after(area),
        }
    }

    pub fn pane(&self, pane: Pane) -> Rect {
        self.panes[pane as usize]
    }

    /// The rows that a page key passes in a pane: those inside its frame, but one.
    pub fn page(&self, pane: Pane) -> usize {
        self.pane(pane).height.saturating_sub(3).max(1).into()
    }
}

fn four_panes(body: Rect, tall: bool) -> ([Rect; 4], Option<Rect>) {
    let with_log = |layout: Layout| {
        let [rest, log] = layout.areas(body);
        (rest, Some(log))
    };
    let (rest, log) = match (tall, body.width >= WIDE) {
        (true, _) => with_log(Layout::vertical([Fill(3), Fill(1)])),
        (false, true) => with_log(Layout::horizontal([Fill(2), Fill(1)])),
        (false, false) => (body, None),
    };
    let [top, bottom] = Layout::vertical([Fill(3), Fill(2)]).areas(rest);
    // What there is beyond the usual width is shared.
    let side = rest.width.min(USUAL) * (USUAL - LIST) / USUAL + rest.width.saturating_sub(USUAL) / 5 * 3;
    let [map, pieces] = Layout::horizontal([Fill(1), Length(side)]).areas(top);
    let [orders, battles] = Layout::horizontal([Fill(11), Fill(9)]).areas(bottom);
    ([map, pieces, orders, battles], log)
}
