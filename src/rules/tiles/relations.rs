//! T14: allies and enemies. Both are mutual, and a pair is at most one of them.

use super::{event::Event, sheet};
use crate::rules::tiles::prelude::*;

impl Empires {
    pub fn relation(&self, [first, second]: [FactionId; 2]) -> Relation {
        match &self.realms[&first] {
            realm if realm.allies.contains(&second) => Relation::Ally,
            realm if realm.enemies.contains(&second) => Relation::Enemy,
            _ => Relation::Neutral,
        }
    }

    pub fn relate<E>(&mut self, pair: [FactionId; 2], relation: Relation) -> Event<E> {
        for (faction, other) in both_ways(pair) {
            let realm = self.realm_mut(faction);
            set_listed(&mut realm.allies, other, relation == Relation::Ally);
            set_listed(&mut realm.enemies, other, relation == Relation::Enemy);
        }
        Event::Related { pair, relation }
    }
}

impl<V: Variant> Alliances for TileGame<V> {
    const ALLIANCE_RULE: &'static str = "T14";
    const HAS_ENEMIES: bool = true;

    fn in_play(&self) -> Vec<FactionId> {
        self.empires.living().collect()
    }

    fn relation_of(&self, pair: [FactionId; 2]) -> Relation {
        self.empires.relation(pair)
    }

    fn set_relation(&mut self, pair: [FactionId; 2], relation: Relation) -> Self::Event {
        self.empires.relate(pair, relation)
    }

    fn have_battle(&self, pair: [FactionId; 2]) -> bool {
        self.empires.have_battle(pair)
    }

    fn forbids(&self, world: World<V>, pair: [FactionId; 2], _: Relation) -> Option<&'static str> {
        let is_bound = self.empires.relation(pair) == Relation::Ally && V::has_moved(self, world);
        is_bound.then_some("{pair} stay allies until next turn, since the armies have moved")
    }

    fn after_pact(&mut self, world: World<V>) {
        if world.phase == V::BATTLES {
            sheet::draw_up_all(self, world);
        }
    }
}
