//! Allies and enemies. Both are mutual, and a pair is at most one of them.

use super::{Entry, empires::Empires, event::Event};
use crate::{
    engine::{FactionId, Form, Halt},
    rules::pairs::Pairs,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    Ally,
    Neutral,
    Enemy,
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
            Relation::Ally if self.battles.values().any(|battle| battle.is_between(pair)) => {
                Err("{pair} have a battle this turn")
            }
            _ => Ok(()),
        }
    }

    pub fn relate<E>(&mut self, pair @ [first, second]: [FactionId; 2], relation: Relation) -> Event<E> {
        for (faction, other) in [(first, second), (second, first)] {
            let realm = self.realm_mut(faction);
            for (set, kind) in [(&mut realm.allies, Relation::Ally), (&mut realm.enemies, Relation::Enemy)] {
                if kind == relation {
                    set.insert(other)
                } else {
                    set.remove(&other)
                };
            }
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
        match self {
            Self::Ally => "allies",
            Self::Neutral => "neither allies nor enemies",
            Self::Enemy => "enemies",
        }
    }
}
