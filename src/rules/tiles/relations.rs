//! T14: allies and enemies. Both are mutual, and a pair is at most one of them.

use super::{Entry, TileGame, Variant, World, empires::Empires, event::Event};
use crate::rules::{
    pairs::{Pairs, both_ways, set_listed},
    prelude::*,
};

terms! {
    pub enum Relation {
        Ally => Term::new("ally", "allies").also(&["allies"]),
        Neutral => Term::new("neutral", "neither allies nor enemies"),
        Enemy => Term::new("enemy", "enemies").also(&["enemies"]),
    }
}

impl Empires {
    pub fn relation(&self, [first, second]: [FactionId; 2]) -> Relation {
        match &self.realms[&first] {
            realm if realm.allies.contains(&second) => Relation::Ally,
            realm if realm.enemies.contains(&second) => Relation::Enemy,
            _ => Relation::Neutral,
        }
    }

    pub fn may_relate(&self, pair: [FactionId; 2], relation: Relation) -> Result<(), &'static str> {
        match relation {
            _ if self.relation(pair) == relation => Err("{pair} stand so already"),
            Relation::Ally if self.have_battle(pair) => Err("{pair} have a battle this turn"),
            _ => Ok(()),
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

/// The pairs that could come to `relation` now.
pub fn pairs<'a, V: Variant>(game: &'a TileGame<V>, world: World<V>, relation: Relation) -> Pairs<'a> {
    let (empires, has_moved) = (&game.empires, V::has_moved(game, world));
    Pairs::new(empires.living(), "T14", move |pair| {
        empires.may_relate(pair, relation)?;
        match empires.relation(pair) {
            Relation::Ally if has_moved => Err("{pair} stay allies until next turn, since the armies have moved"),
            _ => Ok(()),
        }
    })
}

pub fn form<V: Variant>(
    game: &TileGame<V>,
    world: World<V>,
    relation: Relation,
    form: &mut Form,
) -> Result<Entry<V::Entry>, Halt> {
    Ok(Entry::Relation(relation, pairs(game, world, relation).choose(form)?))
}

impl Relation {
    pub fn words(self) -> &'static str {
        self.term().help
    }
}
