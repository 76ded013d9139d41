//! The rule set's part of a view: the rows of the four panes, and what a drawn map shows.

pub(super) mod marks;

use crate::{
    form::BattleId,
    map::{Map, SectionId},
    names::{FactionId, PieceId, Subject},
};
use marks::{Look, Marks};

#[derive(Debug, Clone, Default)]
pub struct Panes {
    /// The season or the like, for the header. It may be empty.
    pub period: String,
    /// The heading of [`FactionView::strength`]. It may be empty.
    pub strength_title: &'static str,
    /// In map order.
    pub sections: Vec<SectionView>,
    /// In faction order.
    pub factions: Vec<FactionView>,
    /// One for each subject that takes an order this turn, given or not.
    pub orders: Vec<OrderView>,
    pub battles: Vec<BattleView>,
    /// The battles that have no result and are still to be played, whether or not a phase waits for them.
    pub to_play: Vec<BattleId>,
    /// Where any game can be recorded: the turn's games are drawn or set by challenge all the same.
    pub games_are_set: bool,
    /// The moves that are ordered or under way, as far as the viewer may read them.
    pub routes: Vec<Route>,
    pub look: Look,
}

#[derive(Debug, Clone)]
pub struct SectionView {
    pub id: SectionId,
    /// The terrain, or what matters more there.
    pub ground: String,
    pub owner: Option<FactionId>,
    pub pieces: Vec<PieceId>,
    /// What stands there, where that is not pieces: pins, or an amount.
    pub here: String,
    /// Each neighbour, after a mark from [`Info::legend`] for what lies between.
    pub borders: Vec<(&'static str, SectionId)>,
    pub marks: Marks,
}

impl SectionView {
    /// A section with nothing in it.
    pub fn new(map: &Map, id: SectionId, owner: Option<FactionId>) -> Self {
        Self {
            id,
            ground: map[id].terrain.id().into(),
            owner,
            pieces: Vec::new(),
            here: String::new(),
            borders: map.neighbours(id).map(|to| ("", to)).collect(),
            marks: Marks::default(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct FactionView {
    pub id: FactionId,
    pub army: String,
    pub score: i64,
    /// A few characters on its strength, such as pieces and allowance.
    pub strength: String,
    pub allies: Vec<FactionId>,
    pub out: bool,
    pub pieces: Vec<PieceView>,
}

#[derive(Debug, Clone)]
pub struct PieceView {
    pub id: PieceId,
    pub at: Option<SectionId>,
    pub status: String,
    /// Who leads it, where the rules name commanders.
    pub commander: Option<String>,
    /// That commander's rank, such as "Lieutenant 1".
    pub rank: Option<String>,
}

#[derive(Debug, Clone)]
pub struct OrderView {
    pub subject: Subject,
    /// `None` until it is given. A viewer who may not read it gets a placeholder.
    pub order: Option<String>,
    /// Its odds, or what it depends on.
    pub note: String,
    /// The note tells of something that the general may not have meant.
    pub warns: bool,
    /// Where players go by turns, and its go is still to come: what the pane says in place of an order.
    pub not_yet: Option<&'static str>,
    /// It has no go in this phase, so the pane does not count it.
    pub sits_out: bool,
}

impl OrderView {
    pub fn new(subject: Subject, order: Option<String>, note: impl Into<String>) -> Self {
        Self { subject, order, note: note.into(), warns: false, not_yet: None, sits_out: false }
    }
}

#[derive(Debug, Clone)]
pub struct BattleView {
    pub id: BattleId,
    pub at: Option<SectionId>,
    pub factions: Vec<FactionId>,
    /// Who fights, at what points.
    pub sides: String,
    pub rivals: Vec<Rival>,
    pub status: String,
}

/// One side of a battle.
#[derive(Debug, Clone)]
pub struct Rival {
    /// Empty for a neutral garrison.
    pub factions: Vec<FactionId>,
    /// Where one piece fights for it.
    pub piece: Option<PieceId>,
    /// The same for all sides where the rules give none.
    pub points: u32,
}

/// A move across the map, ordered or made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    pub faction: FactionId,
    /// From its start to its goal.
    pub path: Vec<SectionId>,
    /// It was tried, and did not get there.
    pub failed: bool,
}
