//! The city, the pins in it, and the scores.

use super::{Event, battles::Battle, board::Board, house::Figures};
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Not,
};

/// As a setup file or an overruling states it.
pub const MOST_SCORE: u32 = 1_000_000;

terms! {
    pub enum Scoring {
        Held => Term::new("held", "what is held at the end decides"),
        EachTurn => Term::new("each-turn", "what is held is added up at every end of turn"),
        FirstClaim => Term::new("first-claim", "a square pays each player once, on first holding it"),
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Square {
    /// The earlier pin, which defends, is first.
    pub pins: Vec<FactionId>,
    /// Built by the first pin.
    pub dots: u8,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    pub army: Option<String>,
    /// Its starting square has been drawn.
    pub arrived: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub out: bool,
    pub allies: BTreeSet<FactionId>,
    /// Victory Points that are kept whatever is held.
    pub banked: u32,
    /// The squares that have paid, when each pays once.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub claimed: BTreeSet<SectionId>,
    /// What it did with this turn's go, in words.
    pub went: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vogen {
    pub(super) scoring: Scoring,
    pub(super) expand_from_contested: bool,
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub(super) figures: Figures,
    pub(super) last_battle: u32,
    /// This turn's order of play.
    pub(super) order: Vec<FactionId>,
    /// This turn's first player is out, so the next one leads without a rotation.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) first_went_out: bool,
    pub(super) players: BTreeMap<FactionId, Player>,
    pub(super) squares: PerSection<Square>,
    pub(super) battles: BTreeMap<u32, Battle>,
    #[serde(default, skip_serializing_if = "RandomEvents::is_unused")]
    pub(super) events: RandomEvents<u32>,
}

impl Vogen {
    pub(super) fn player_mut(&mut self, player: FactionId) -> &mut Player {
        self.players.entry(player).or_default()
    }

    pub(super) fn living(&self) -> impl Iterator<Item = FactionId> + Clone {
        self.players.iter().filter(|(_, player)| !player.out).map(|(&id, _)| id)
    }

    pub(super) fn whose_go(&self) -> Option<FactionId> {
        self.order.iter().copied().find(|player| self.players[player].went.is_none())
    }

    /// V2: newcomers join last.
    pub(super) fn enrol(&mut self, player: FactionId) {
        let joiner = self.player_mut(player);
        (joiner.out, joiner.arrived) = (false, false);
        self.order.push(player);
    }

    pub(super) fn put_out(&mut self, player: FactionId, emit: &mut dyn FnMut(Event)) {
        for ally in self.players[&player].allies.clone() {
            emit(self.set_relation([player, ally], Relation::Neutral));
        }
        self.player_mut(player).out = true;
        self.first_went_out |= self.order.first() == Some(&player);
        self.order.retain(|&other| other != player);
        emit(Event::Out(player));
    }

    pub(super) fn allied(&self, [first, second]: [FactionId; 2]) -> bool {
        self.players[&first].allies.contains(&second)
    }

    /// Who has a square to themselves.
    pub(super) fn holder(&self, at: SectionId) -> Option<FactionId> {
        if let [only] = self.squares[at].pins[..] { Some(only) } else { None }
    }

    pub(super) fn pins_of(&self, player: FactionId) -> impl Iterator<Item = SectionId> {
        self.squares.iter().filter(move |(_, square)| square.pins.contains(&player)).map(|(at, _)| at)
    }

    pub(super) fn held_by(&self, player: FactionId) -> impl Iterator<Item = SectionId> {
        self.pins_of(player).filter(move |&at| self.holder(at) == Some(player))
    }

    pub(super) fn free_edges(&self, map: &Map) -> Vec<SectionId> {
        map.ids().filter(|&at| map[at].edge && self.squares[at].pins.is_empty()).collect()
    }

    pub(super) fn dots(&self, board: &Board, at: SectionId) -> u8 {
        board.locations[at].dots.saturating_add(self.squares[at].dots)
    }

    pub(super) fn held_points(&self, world: super::World, player: FactionId) -> u32 {
        self.held_by(player).fold(0, |sum, at| sum.saturating_add(world.vp(at)))
    }

    /// V11.
    pub(super) fn score(&self, world: super::World, player: FactionId) -> u32 {
        if self.scoring == Scoring::Held { self.held_points(world, player) } else { self.players[&player].banked }
    }

    /// V11: pays for a square that its holder has never held before, where that is how scoring goes.
    pub(super) fn claim(&mut self, at: SectionId, vp: u32) -> Option<Event> {
        let player = self.holder(at).filter(|_| self.scoring == Scoring::FirstClaim)?;
        (vp > 0 && self.player_mut(player).claimed.insert(at)).then(|| self.bank(player, vp))
    }

    pub(super) fn bank(&mut self, player: FactionId, vp: u32) -> Event {
        let scorer = self.player_mut(player);
        scorer.banked = scorer.banked.saturating_add(vp);
        Event::Scored { player, vp, total: scorer.banked }
    }
}

impl super::World<'_> {
    /// V11: a square's Victory Points. A `worth` stands in place of the printed ones.
    pub(super) fn vp(self, at: SectionId) -> u32 {
        self.place(at).worth.unwrap_or(self.board.locations[at].vp)
    }
}
