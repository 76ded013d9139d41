//! What is selected. The panes share it: selecting a banner selects its section, and the other way round.

use crate::{
    club::View,
    engine::{Audience, Focus},
    form::{BattleId, FormId},
    map::SectionId,
    names::{FactionId, Subject},
    tui::keys::Motion,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Map,
    Pieces,
    Orders,
    Battles,
}

impl Pane {
    pub const ALL: [Self; 4] = [Self::Map, Self::Pieces, Self::Orders, Self::Battles];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn previous(self) -> Self {
        Self::ALL[(self as usize + Self::ALL.len() - 1) % Self::ALL.len()]
    }
}

pub struct Selection {
    pub pane: Pane,
    pub section: Option<SectionId>,
    pub subject: Option<Subject>,
    pub battle: Option<BattleId>,
    anchors: ScrollAnchors,
}

/// The rows that other panes keep in view while the cursor moves in one pane, so that they do not jump at every key.
#[derive(Default)]
struct ScrollAnchors {
    section: Option<SectionId>,
    subject: Option<Subject>,
}

/// The rows of the pieces pane: each faction, then its pieces.
pub fn roster(view: &View) -> impl Iterator<Item = Subject> {
    let factions = view.panes.factions.iter();
    factions.flat_map(|faction| {
        std::iter::once(Subject::Faction(faction.id)).chain(faction.pieces.iter().map(|piece| Subject::Piece(piece.id)))
    })
}

/// Whether the viewer has this faction's orders to give. An organizer without a seal has everyone's.
fn is_own(view: &View, faction: FactionId) -> bool {
    view.viewer.sees(Audience::Only(faction))
}

fn own_unordered(view: &View) -> impl Iterator<Item = Subject> {
    view.unordered()
        .filter(|subject| is_own(view, subject.faction()) && !view.club.absent.contains_key(&subject.faction()))
}

pub fn own_go(view: &View) -> Option<Subject> {
    view.to_go.filter(|&player| is_own(view, player)).map(Subject::Faction)
}

impl Selection {
    /// Selects the first thing that the phase waits for.
    pub fn new(view: &View) -> Self {
        let mut selection = Self {
            pane: Pane::Pieces,
            section: view.names.map.ids().next(),
            subject: None,
            battle: None,
            anchors: ScrollAnchors::default(),
        };
        selection.repair(view);
        let concerns = |battle: &&BattleId| {
            view.battle(**battle).is_some_and(|battle| battle.factions.iter().any(|&side| is_own(view, side)))
        };
        if let Some(&battle) = view.unplayed.iter().find(concerns).or(view.unplayed.first()) {
            selection.pane = Pane::Battles;
            selection.select_battle(view, battle);
        } else if let Some(subject) = own_unordered(view).next().or(own_go(view)).or(selection.subject) {
            selection.select_subject(view, subject);
        }
        selection
    }

    /// Replaces what is no longer there.
    pub fn repair(&mut self, view: &View) {
        let first_piece = || {
            roster(view)
                .min_by_key(|subject| (!is_own(view, subject.faction()), matches!(subject, Subject::Faction(_))))
        };
        self.subject =
            self.subject.filter(|&subject| roster(view).any(|listed| listed == subject)).or_else(first_piece);
        self.battle =
            self.battle.filter(|&id| view.battle(id).is_some()).or(view.panes.battles.first().map(|battle| battle.id));
    }

    pub fn select_subject(&mut self, view: &View, subject: Subject) {
        self.subject = Some(subject);
        self.anchors = ScrollAnchors::default();
        let land = view.panes.sections.iter().filter(|section| section.owner == Some(subject.faction()));
        let home = land.map(|section| section.id).min_by_key(|&at| Some(at) != self.section);
        let home = home.filter(|_| view.panes.look.is_only_land);
        self.section = view.piece(subject).and_then(|piece| piece.at).or(home).or(self.section);
    }

    pub fn select_section(&mut self, view: &View, section: SectionId) {
        self.section = Some(section);
        self.anchors = ScrollAnchors::default();
        self.subject =
            view.panes.sections[section.index()].pieces.first().copied().map(Subject::Piece).or(self.subject);
    }

    fn select_battle(&mut self, view: &View, id: BattleId) {
        self.battle = Some(id);
        if let Some(at) = view.battle(id).and_then(|battle| battle.at) {
            self.select_section(view, at);
        }
    }

    /// After something is entered, moves on to the next thing to do. A faction without pieces may have more orders to give.
    pub fn move_on(&mut self, view: &View, from: &FormId) {
        let has_pieces = || view.panes.factions.iter().any(|faction| !faction.pieces.is_empty());
        match *from {
            FormId::Order(subject) => {
                let unordered: Vec<Subject> = own_unordered(view).filter(|_| has_pieces()).collect();
                let later =
                    roster(view).skip_while(|&listed| listed != subject).find(|listed| unordered.contains(listed));
                self.select_subject(view, later.or(unordered.first().copied()).unwrap_or(subject));
                if self.pane == Pane::Battles {
                    self.pane = Pane::Pieces;
                }
            }
            FormId::Result(entered) => {
                let listed = view.panes.battles.iter().map(|battle| battle.id);
                let later = listed.skip_while(|&id| id != entered).find(|id| view.unplayed.contains(id));
                let open = later.iter().chain(&view.unplayed).chain(&view.panes.to_play).copied();
                if let Some(next) = open.chain([entered]).chain(self.battle).find(|&id| view.battle(id).is_some()) {
                    self.select_battle(view, next);
                }
                if !view.unplayed.is_empty() {
                    self.pane = Pane::Battles;
                }
            }
            FormId::Answer(_) => self.move_on_from_answer(view),
            _ => {}
        }
    }

    /// A question selects whom it asks. After the last one, the phase's own work comes first again.
    pub fn move_on_from_answer(&mut self, view: &View) {
        if view.questions.is_empty() {
            *self = Self::new(view);
        }
    }

    pub fn focus_on(&mut self, view: &View, pane: Pane) {
        self.pane = pane;
        self.anchors = ScrollAnchors::default();
        if matches!(pane, Pane::Orders | Pane::Battles) {
            self.select_row(view, self.anchor(view, pane));
        }
    }

    /// The selected row of a pane.
    pub fn cursor(&self, view: &View, pane: Pane) -> Option<usize> {
        match pane {
            Pane::Map => self.section.map(SectionId::index),
            Pane::Pieces => roster(view).position(|subject| Some(subject) == self.subject),
            Pane::Orders => view.panes.orders.iter().position(|line| Some(line.subject) == self.subject),
            Pane::Battles => view.panes.battles.iter().position(|battle| Some(battle.id) == self.battle),
        }
    }

    /// The row whose page a pane shows. For a subject without a line of orders, that is its faction's first.
    pub fn anchor(&self, view: &View, pane: Pane) -> usize {
        let (ScrollAnchors { section, subject }, orders) = (self.scroll_anchors(), &view.panes.orders);
        let nearest = || orders.iter().position(|line| Some(line.subject.faction()) >= subject.map(Subject::faction));
        let row = Self { section, subject, anchors: ScrollAnchors::default(), ..*self }.cursor(view, pane);
        row.or_else(|| nearest().filter(|_| pane == Pane::Orders)).unwrap_or(0)
    }

    fn scroll_anchors(&self) -> ScrollAnchors {
        ScrollAnchors { section: self.anchors.section.or(self.section), subject: self.anchors.subject.or(self.subject) }
    }

    pub fn move_cursor(&mut self, view: &View, motion: Motion, page: usize) {
        let mut anchors = self.scroll_anchors();
        let length = match self.pane {
            Pane::Map => view.panes.sections.len(),
            Pane::Pieces => roster(view).count(),
            Pane::Orders => view.panes.orders.len(),
            Pane::Battles => view.panes.battles.len(),
        };
        self.select_row(view, motion.apply(self.cursor(view, self.pane).unwrap_or(0), length, page));
        match self.pane {
            Pane::Map => anchors.section = None,
            Pane::Pieces | Pane::Orders | Pane::Battles => anchors.subject = None,
        }
        self.anchors = anchors;
    }

    /// A step on the drawn map.
    pub fn walk_to(&mut self, view: &View, section: SectionId) {
        let anchors = self.scroll_anchors();
        self.select_section(view, section);
        self.anchors = anchors;
    }

    /// Selects a row of the pane that has the focus, if there is such a row.
    fn select_row(&mut self, view: &View, row: usize) {
        let panes = &view.panes;
        let found = match self.pane {
            Pane::Map => panes.sections.get(row).map(|section| Focus::Section(section.id)),
            Pane::Pieces => roster(view).nth(row).map(Focus::Subject),
            Pane::Orders => panes.orders.get(row).map(|line| Focus::Subject(line.subject)),
            Pane::Battles => panes.battles.get(row).map(|battle| Focus::Battle(battle.id)),
        };
        match found {
            Some(Focus::Section(section)) => self.select_section(view, section),
            Some(Focus::Subject(subject)) => self.select_subject(view, subject),
            Some(Focus::Battle(battle)) => self.select_battle(view, battle),
            Some(Focus::Standings) | None => {}
        }
    }

    /// What the details would be of.
    pub fn focus(&self) -> Option<Focus> {
        match self.pane {
            Pane::Map => self.section.map(Focus::Section),
            Pane::Pieces | Pane::Orders => self.subject.map(Focus::Subject),
            Pane::Battles => self.battle.map(Focus::Battle),
        }
    }

    /// The order or result that the verbs' keys would enter now.
    pub fn form(&self, view: &View) -> Option<FormId> {
        let stands_here = |subject: &Subject| view.piece(*subject).is_some_and(|piece| piece.at == self.section);
        let form = match self.pane {
            Pane::Map => self.subject.filter(stands_here).map(FormId::Order),
            Pane::Pieces | Pane::Orders => self.subject.map(FormId::Order),
            Pane::Battles => self.battle.map(FormId::Result),
        };
        form.filter(|form| view.forms.contains(form))
    }
}
