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
/// From this width on, the drawn map is shown unasked.
const VERY_WIDE: u16 = 150;
/// From this height on, the list and the details fit below it.
const VERY_TALL: u16 = 44;
/// The list of sections needs about so many columns.
const LIST: u16 = 56;
/// The rows below the drawn map, and the fewest that the log is worth.
const STRIP: u16 = 9;
const LEAST_LOG: u16 = 5;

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

    /// Where land is all that the map has, the list says little. So it is drawn if it fits, or while a section is picked.
    pub fn for_land(area: Rect, is_picking: bool) -> Self {
        if is_picking || Self::Beside.fitted(area) == Self::Beside { Self::Beside } else { Self::Hidden }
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

/// What the layout depends on, besides the window.
pub struct Needs {
    pub map_placement: MapPlacement,
    pub focus: Pane,
    /// The pane with the focus has the whole screen.
    pub whole_screen: bool,
    /// The height of the open dialog, if it is about a part of the map and so must keep off it.
    pub map_dialog: Option<usize>,
    /// The rows that each has to show.
    pub pieces: usize,
    pub orders: usize,
    pub battles: usize,
    pub factions: usize,
}

/// What is not shown has an empty area.
pub struct Areas {
    pub header: Rect,
    panes: [Rect; 4],
    pub map_view: Option<Rect>,
    pub log: Rect,
    pub details: Rect,
    pub standings: Rect,
    /// All between the header and the footer, or the part of it that is clear of the map.
    pub dialog: Rect,
    pub notice: Rect,
    pub footer: Rect,
    /// What the map's key changes to.
    pub next_placement: MapPlacement,
}

impl Areas {
    pub fn new(area: Rect, needs: &Needs) -> Self {
        let [header, body, notice, footer] = Layout::vertical([Length(2), Fill(1), Length(2), Length(1)]).areas(area);
        let mut areas = Self {
            header,
            panes: [Rect::ZERO; 4],
            map_view: None,
            log: Rect::ZERO,
            details: Rect::ZERO,
            standings: Rect::ZERO,
            dialog: body.union(notice),
            notice,
            footer,
            next_placement: needs.map_placement.after(area),
        };
        match needs.map_placement.fitted(area) {
            drawn if needs.whole_screen && (needs.focus != Pane::Map || drawn == MapPlacement::Hidden) => {
                areas.panes[needs.focus as usize] = body;
            }
            MapPlacement::Hidden => areas.four_panes(body, area.height >= TALL),
            MapPlacement::Beside if !needs.whole_screen => areas.map_beside(body, area.height >= VERY_TALL, needs),
            MapPlacement::Beside | MapPlacement::Instead => areas.map_instead(body, needs),
        }
        areas
    }

    pub fn pane(&self, pane: Pane) -> Rect {
        self.panes[pane as usize]
    }

    /// The rows that a page key passes in a pane: those inside its frame, but one.
    pub fn page(&self, pane: Pane) -> usize {
        self.pane(pane).height.saturating_sub(3).max(1).into()
    }

    fn four_panes(&mut self, body: Rect, tall: bool) {
        let [rest, log] = match (tall, body.width >= WIDE) {
            (true, _) => Layout::vertical([Fill(3), Fill(1)]).areas(body),
            (false, true) => Layout::horizontal([Fill(2), Fill(1)]).areas(body),
            (false, false) => [body, Rect::ZERO],
        };
        let [top, bottom] = Layout::vertical([Fill(3), Fill(2)]).areas(rest);
        // What there is beyond the usual width is shared.
        let side = rest.width.min(USUAL) * (USUAL - LIST) / USUAL + rest.width.saturating_sub(USUAL) / 5 * 3;
        let [map, pieces] = Layout::horizontal([Fill(1), Length(side)]).areas(top);
        let [orders, battles] = Layout::horizontal([Fill(11), Fill(9)]).areas(bottom);
        self.panes = [map, pieces, orders, battles];
        self.log = log;
    }

    /// The other panes stand in a column, each as tall as it needs if there is room. The log has what is left.
    fn map_beside(&mut self, body: Rect, very_tall: bool, needs: &Needs) {
        let width = (body.width / 3).min(USUAL);
        let [left, column] = Layout::horizontal([Fill(1), Length(width)]).areas(body);
        let strip = if very_tall && left.width >= LIST + 36 { STRIP.max(body.height / 5) } else { 0 };
        let [map_view, strip] = Layout::vertical([Fill(1), Length(strip)]).areas(left);
        let [list, details] = Layout::horizontal([Length(LIST.max(strip.width / 2)), Fill(1)]).areas(strip);

        let framed = |rows: usize, most: u16| (rows.max(1) + 2).min(most.into()) as u16;
        let standings = framed(needs.factions, column.height / 3);
        let battles = framed(needs.battles, column.height / 4);
        let shared = column.height - standings - battles;
        let orders = framed(needs.orders, shared - framed(needs.pieces, shared / 2));
        let pieces = framed(needs.pieces, shared - orders);
        let log = Some(shared - orders - pieces).filter(|&rows| rows >= LEAST_LOG).unwrap_or(0);
        let [pieces, orders, battles, standings, log] =
            Layout::vertical([Length(pieces), Fill(1), Length(battles), Length(standings), Length(log)]).areas(column);

        self.panes = [list, pieces, orders, battles];
        self.map_view = Some(map_view);
        self.details = details;
        self.standings = standings;
        self.log = log;
        if needs.map_dialog.is_some() {
            self.dialog = column;
        }
    }

    /// Of the other panes, only the one in use keeps a strip.
    fn map_instead(&mut self, body: Rect, needs: &Needs) {
        let rows = match (needs.map_dialog, needs.focus) {
            // It has the notice's rows too.
            (Some(rows), _) => rows.saturating_sub(self.notice.height.into()).min((body.height * 2 / 3).into()) as u16,
            (None, Pane::Map) => 0,
            (None, _) => (body.height / 4).max(5),
        };
        let [map_view, strip] = Layout::vertical([Fill(1), Length(rows)]).areas(body);
        self.map_view = Some(map_view);
        self.panes[needs.focus as usize] = strip;
        if needs.map_dialog.is_some() {
            self.dialog = strip.union(self.notice);
        }
    }
}
