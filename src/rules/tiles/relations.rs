//! Allies and enemies. Both are mutual, and a pair is at most one of them.

use super::{Entry, empires::Empires, event::Event};
use crate::{
    engine::{FactionId, Form, Halt, Term, Terms, terms},
    rules::pairs::{Pairs, both_ways, set_listed},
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

    /// The pairs that could come to `relation`.
    pub fn pairs(&self, relation: Relation) -> Pairs<'_> {
        Pairs::new(self.living(), "T6", move |pair| self.may_relate(pair, relation))
    }
}

pub fn form<Own>(empires: &Empires, relation: Relation, form: &mut Form) -> Result<Entry<Own>, Halt> {
    Ok(Entry::Relation(relation, empires.pairs(relation).choose(form)?))
}

impl Relation {
    pub fn words(self) -> &'static str {
        self.term().help
    }
}
