//! The city, the pins in it, and the scores.

use super::{Event, World, battles::Battle, setup::MOST_VP};
use crate::{
    engine::{FactionId, Term, ensure, say, terms},
    map::{Map, PerSection, SectionId},
    rules::pairs::{both_ways, set_listed},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Not,
};

/// V4: printed ones included.
pub const MOST_DOTS: u8 = 3;

terms! {
    pub enum Scoring {
        Held => Term::new("held", "what is held at the end decides"),
        EachTurn => Term::new("each-turn", "what is held is added up at every end of turn"),
        FirstClaim => Term::new("first-claim", "a square pays each player once, on first holding it"),
    }
}

/// V1: what is printed on a square.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Location {
    pub vp: u32,
    pub dots: u8,
    pub rule: Option<String>,
    pub mission: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub assassins: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    pub points: u32,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub apocalypse: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// How many D6 are added up for a game's size.
    pub dice: u8,
    pub house: bool,
    /// Each with its lowest and highest roll.
    pub sizes: Vec<([u16; 2], Size)>,
    pub locations: PerSection<Location>,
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
    /// While absent: the squares that it fortifies, the first that it can each turn.
    pub absence: Option<Vec<SectionId>>,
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
    pub(super) last_battle: u32,
    /// This turn's order of play.
    pub(super) order: Vec<FactionId>,
    /// This turn's first player is out, so the next one leads without a rotation.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) first_went_out: bool,
    pub(super) players: BTreeMap<FactionId, Player>,
    pub(super) squares: PerSection<Square>,
    pub(super) battles: BTreeMap<u32, Battle>,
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
    pub(super) fn admit(&mut self, player: FactionId) -> Event {
        self.players.insert(player, Player::default());
        self.order.push(player);
        Event::Joined(player)
    }

    pub(super) fn put_out(&mut self, player: FactionId, emit: &mut dyn FnMut(Event)) {
        self.players[&player]
            .allies
            .clone()
            .into_iter()
            .for_each(|ally| emit(self.set_alliance([player, ally], false)));
        self.player_mut(player).out = true;
        self.first_went_out |= self.order.first() == Some(&player);
        self.order.retain(|&other| other != player);
        emit(Event::Out(player));
    }

    pub(super) fn allied(&self, [first, second]: [FactionId; 2]) -> bool {
        self.players[&first].allies.contains(&second)
    }

    pub(super) fn set_alliance(&mut self, pair: [FactionId; 2], allied: bool) -> Event {
        for (player, other) in both_ways(pair) {
            set_listed(&mut self.player_mut(player).allies, other, allied);
        }
        Event::Alliance { pair, allied }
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

    pub(super) fn held_points(&self, board: &Board, player: FactionId) -> u32 {
        self.held_by(player).fold(0, |sum, at| sum.saturating_add(board.locations[at].vp))
    }

    /// V11.
    pub(super) fn score(&self, board: &Board, player: FactionId) -> u32 {
        if self.scoring == Scoring::Held { self.held_points(board, player) } else { self.players[&player].banked }
    }

    /// V11: pays for a square that its holder has never held before, where that is how scoring goes.
    pub(super) fn claim(&mut self, board: &Board, at: SectionId) -> Option<Event> {
        let (player, vp) = (self.holder(at).filter(|_| self.scoring == Scoring::FirstClaim)?, board.locations[at].vp);
        let claimant = self.player_mut(player);
        (vp > 0 && claimant.claimed.insert(at)).then(|| {
            claimant.banked = claimant.banked.saturating_add(vp);
            Event::Scored { player, vp, total: claimant.banked }
        })
    }

    pub(super) fn soundness(&self, world: World) -> Result<(), String> {
        let (names, board) = (world.names, world.board);
        ensure(self.players.len() == names.factions.len(), || "a faction has no player".into())?;
        ensure(self.order.iter().copied().sorted().eq(self.living()), || {
            "the order of play must list each player who is in, once".into()
        })?;
        ensure(board.locations.iter().all(|(_, location)| location.vp <= MOST_VP), || {
            format!("a square is worth at most {MOST_VP} victory points")
        })?;
        let rolls = u16::from(board.dice)..=u16::from(board.dice) * 6;
        let covered =
            rolls.into_iter().all(|roll| board.sizes.iter().any(|([low, high], _)| (low..=high).contains(&&roll)));
        ensure(board.dice > 0 && covered, || "the table of sizes has a gap".into())?;
        for (at, square) in self.squares.iter() {
            let fights =
                self.battles.values().flat_map(|battle| &battle.squares).filter(|&&square| square == at).count();
            let living = square.pins.iter().all(|pin| !self.players[pin].out);
            let sound =
                living && square.pins.len() <= 2 && square.pins.iter().all_unique() && fights == square.pins.len() / 2;
            ensure(sound && self.dots(board, at) <= MOST_DOTS, || {
                say!(names, "the pins, dots or battles of {} do not add up", at)
            })?;
        }
        self.battles.iter().try_for_each(|(&number, battle)| {
            let one_pair = battle.squares.iter().map(|&at| BTreeSet::from_iter(&self.squares[at].pins)).all_equal();
            ensure(one_pair && !battle.squares.is_empty() && number <= self.last_battle, || {
                format!("the squares or the number of battle {number} do not add up")
            })
        })
    }
}
