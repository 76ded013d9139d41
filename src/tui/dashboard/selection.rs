//! What is selected. The panes share it: selecting a banner selects its section, and the other way round.

use crate::{
    engine::{Audience, BattleId, FactionId, Focus, FormId, Subject, View},
    map::SectionId,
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

    pub fn after(self, steps: usize) -> Self {
        Self::ALL[(self as usize + steps) % Self::ALL.len()]
    }
}

pub struct Selection {
    pub pane: Pane,
    pub section: Option<SectionId>,
    /// While a cursor key goes through another pane, the list of sections stays at this one.
    pub listed: Option<SectionId>,
    pub subject: Option<Subject>,
    pub battle: Option<BattleId>,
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

impl Selection {
    /// Selects the first thing that the phase waits for.
    pub fn new(view: &View) -> Self {
        let mut selection = Self {
            pane: Pane::Pieces,
            section: view.names.map.ids().next(),
            listed: None,
            subject: None,
            battle: None,
        };
        selection.mend(view);
        let concerns = |battle: &&BattleId| {
            view.battle(**battle).is_some_and(|battle| battle.factions.iter().any(|&side| is_own(view, side)))
        };
        if let Some(&battle) = view.unplayed.iter().find(concerns).or(view.unplayed.first()) {
            selection.pane = Pane::Battles;
            selection.select_battle(view, battle);
        } else if let Some(subject) = own_unordered(view).next().or(selection.subject) {
            selection.select_subject(view, subject);
        }
        selection
    }

    /// Replaces what is no longer there.
    pub fn mend(&mut self, view: &View) {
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
        (self.subject, self.listed) = (Some(subject), None);
        self.section = view.piece(subject).and_then(|piece| piece.at).or(self.section);
    }

    pub fn select_section(&mut self, view: &View, section: SectionId) {
        (self.section, self.listed) = (Some(section), None);
        self.subject =
            view.panes.sections[section.index()].pieces.first().copied().map(Subject::Piece).or(self.subject);
    }

    fn select_battle(&mut self, view: &View, id: BattleId) {
        self.battle = Some(id);
        view.battle(id).and_then(|battle| battle.at).into_iter().for_each(|at| self.select_section(view, at));
    }

    /// After an order or a result, moves on to the next that lacks one.
    pub fn move_on(&mut self, view: &View, from: &FormId) {
        match *from {
            FormId::Order(subject) => {
                let unordered: Vec<Subject> = own_unordered(view).collect();
                let later =
                    roster(view).skip_while(|&listed| listed != subject).find(|listed| unordered.contains(listed));
                self.select_subject(view, later.or(unordered.first().copied()).unwrap_or(subject));
            }
            FormId::Result(battle) => self.select_battle(view, view.unplayed.first().copied().unwrap_or(battle)),
            _ => {}
        }
    }

    pub fn focus_on(&mut self, view: &View, pane: Pane) {
        self.pane = pane;
        let faction = self.subject.map(Subject::faction);
        let lines = || view.panes.orders.iter().map(|line| line.subject);
        match (pane, self.battle) {
            (Pane::Orders, _) if self.cursor(view, pane).is_none() => {
                let nearest = lines().find(|subject| Some(subject.faction()) >= faction).or(lines().next());
                nearest.into_iter().for_each(|subject| self.select_subject(view, subject));
            }
            (Pane::Battles, Some(battle)) => self.select_battle(view, battle),
            _ => {}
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

    pub fn shift(&mut self, view: &View, motion: Motion, page: usize) {
        let listed = self.listed.or(self.section).filter(|_| self.pane != Pane::Map);
        self.move_cursor(view, motion, page);
        self.listed = listed;
    }

    fn move_cursor(&mut self, view: &View, motion: Motion, page: usize) {
        let (panes, cursor) = (&view.panes, self.cursor(view, self.pane).unwrap_or(0));
        let moved = |length| motion.apply(cursor, length, page);
        let subjects: Vec<Subject> = match self.pane {
            Pane::Map => {
                return panes
                    .sections
                    .get(moved(panes.sections.len()))
                    .into_iter()
                    .for_each(|row| self.select_section(view, row.id));
            }
            Pane::Battles => {
                return panes
                    .battles
                    .get(moved(panes.battles.len()))
                    .into_iter()
                    .for_each(|row| self.select_battle(view, row.id));
            }
            Pane::Pieces => roster(view).collect(),
            Pane::Orders => panes.orders.iter().map(|line| line.subject).collect(),
        };
        subjects.get(moved(subjects.len())).into_iter().for_each(|&subject| self.select_subject(view, subject));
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
