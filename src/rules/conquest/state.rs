//! The land, the players' purses, and the round's games.

use super::{
    Event, Roll, Step, World,
    games::Game,
    setup::{Figures, Options},
};
use crate::{
    engine::{Holdings, is_default},
    house::{
        Situation,
        spoils::{Building, Reward, Spoil},
    },
    rules::{prelude::*, shared::Shared},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plot {
    pub owner: Option<FactionId>,
    pub building: Option<Arc<str>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    pub army: Option<String>,
    pub out: bool,
    pub allies: BTreeSet<FactionId>,
    pub gold: u32,
    /// How often it has played each of the others.
    pub met: Shared<BTreeMap<FactionId, u32>>,
    pub byes: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub round: Round,
}

/// What lapses with the round.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Round {
    pub has_bye: bool,
    pub credits: u32,
    /// Whom each try is against.
    pub tries: Vec<FactionId>,
    pub beaten: Vec<FactionId>,
    /// How many tries, and how many raids or extras, it has had.
    pub tried: u32,
    pub bought: u32,
    /// What it has done with its spoils, in words.
    pub done: String,
}

impl Round {
    pub fn left(&self) -> Reward {
        Reward { credits: self.credits, tries: self.tries.len() as u32 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conquest {
    pub(super) options: Options,
    pub(super) figures: Figures,
    /// By the roll-off for the draft. Newcomers are last.
    pub(super) order: Vec<FactionId>,
    /// Those who are to challenge or to spend, smallest realm first.
    pub(super) queue: Vec<FactionId>,
    pub(super) last_battle: u32,
    /// The games that have a result, in the order in which those came in.
    pub(super) played: Vec<u32>,
    pub(super) players: Shared<BTreeMap<FactionId, Player>>,
    pub(super) plots: Shared<PerSection<Plot>>,
    pub(super) games: Shared<BTreeMap<u32, Game>>,
    /// Those whose spoils have been handed out. They stay in sight until the round ends.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) settled: Shared<BTreeMap<u32, Game>>,
    #[serde(default, skip_serializing_if = "RandomEvents::is_unused")]
    pub(super) events: RandomEvents<u32>,
}

impl Conquest {
    pub(super) fn player_mut(&mut self, player: FactionId) -> &mut Player {
        self.players.entry(player).or_default()
    }

    pub(super) fn living(&self) -> impl Iterator<Item = FactionId> + Clone {
        self.players.iter().filter(|(_, player)| !player.out).map(|(&id, _)| id)
    }

    /// C3: the others who are no allies.
    pub(super) fn rivals(&self, player: FactionId) -> impl Iterator<Item = FactionId> {
        self.living().filter(move |&other| other != player && !self.players[&player].allies.contains(&other))
    }

    /// What a player owns, or else the free land.
    pub(super) fn land(&self, owner: impl Into<Option<FactionId>>) -> impl Iterator<Item = SectionId> + Clone {
        let owner = owner.into();
        self.plots.iter().filter(move |(_, plot)| plot.owner == owner).map(|(at, _)| at)
    }

    pub(super) fn size(&self, player: FactionId) -> usize {
        self.land(player).count()
    }

    pub(super) fn touching(&self, map: &Map, at: SectionId, owner: impl Into<Option<FactionId>>) -> usize {
        let owner = owner.into();
        map.neighbours(at).filter(|&next| self.plots[next].owner == owner).count()
    }

    pub(super) fn building<'a>(&self, world: World<'a>, at: SectionId) -> Option<&'a Building> {
        world.house.building(self.plots[at].building.as_ref()?)
    }

    /// C8: a building's worth stands in for the 1 of a plain section.
    pub(super) fn worth(&self, world: World, at: SectionId) -> u32 {
        let built = self.building(world, at).and_then(|building| building.worth);
        world.place(at).worth.unwrap_or(1).saturating_add(built.unwrap_or(1)).saturating_sub(1)
    }

    pub(super) fn score(&self, world: World, player: FactionId) -> i64 {
        self.land(player).map(|at| i64::from(self.worth(world, at))).sum()
    }

    pub(super) fn whose_go(&self) -> Option<FactionId> {
        self.queue.iter().copied().find(|player| self.players[player].round.left() != Reward::default())
    }

    /// `try/red/2` for its second try of the round, and likewise `gold/red/2`. `ahead` is 0 for the next.
    pub(super) fn roll(&self, player: FactionId, spoil: Spoil, ahead: u32) -> Label {
        let round = &self.players[&player].round;
        let (kind, earlier) = if spoil == Spoil::Try { (Roll::Try, round.tried) } else { (Roll::Gold, round.bought) };
        Label::new(kind, player).and(earlier.saturating_add(1 + ahead).to_string())
    }

    pub(super) fn situation<'a>(
        &'a self,
        world: World<'a>,
        player: FactionId,
        foe: Option<FactionId>,
        at: Option<SectionId>,
    ) -> Situation<'a, Holdings<'a, Self>> {
        let Player { army, round, .. } = &self.players[&player];
        Situation {
            at,
            foe,
            bordering_tiles: at.map_or(0, |at| self.touching(world.map, at, player)),
            has_beaten_foe: foe.is_some_and(|foe| round.beaten.contains(&foe)),
            earlier_tries: round.tried,
            ..world.situation(self, player, army.as_deref())
        }
    }
}

impl Alliances for Conquest {
    const ALLIANCE_RULE: &'static str = "C3";

    fn in_play(&self) -> Vec<FactionId> {
        self.living().collect()
    }

    fn relation_of(&self, [first, second]: [FactionId; 2]) -> Relation {
        Relation::ally_if(self.players[&first].allies.contains(&second))
    }

    fn set_relation(&mut self, pair: [FactionId; 2], relation: Relation) -> Event {
        let allied = relation == Relation::Ally;
        for (player, other) in both_ways(pair) {
            set_listed(&mut self.player_mut(player).allies, other, allied);
        }
        Event::Alliance { pair, allied }
    }

    fn have_battle(&self, pair: [FactionId; 2]) -> bool {
        self.open_game(pair).is_some()
    }
}

impl HasEvents for Conquest {
    type Battle = u32;
    type Roll = Roll;
    const EVENT_ROLL: Roll = Roll::Event;
    const RESULT_ROLL: Roll = Roll::Result;

    fn events(&mut self) -> &mut RandomEvents<u32> {
        &mut self.events
    }

    fn battles_to_play(&self) -> Vec<u32> {
        self.games.keys().copied().collect()
    }

    /// C9.
    fn may_pass(&self, at: SectionId) -> bool {
        self.plots[at].owner.is_none_or(|owner| self.land(owner).nth(1).is_some())
    }

    fn pass(&mut self, _: &mut Step, at: SectionId, owner: Option<FactionId>) {
        self.plots[at].owner = owner;
    }

    fn site(&mut self, at: SectionId) -> Option<&mut Option<Arc<str>>> {
        Some(&mut self.plots[at].building)
    }
}
