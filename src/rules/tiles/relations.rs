//! Allies and enemies. Both are mutual, and a pair is at most one of them.

use super::{Entry, empires::Empires, event::Event};
use crate::engine::{Choice, FactionId, Form, Halt, Names, Refusal, say};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    Ally,
    Neutral,
    Enemy,
}

pub enum Illegal {
    Same,
    Out,
    Unchanged(Relation),
    Fighting,
}

impl Empires {
    pub fn relation(&self, [first, second]: [FactionId; 2]) -> Relation {
        match &self.realms[&first] {
            realm if realm.allies.contains(&second) => Relation::Ally,
            realm if realm.enemies.contains(&second) => Relation::Enemy,
            _ => Relation::Neutral,
        }
    }

    pub fn may_relate(&self, pair: [FactionId; 2], relation: Relation) -> Result<(), Illegal> {
        match relation {
            _ if pair[0] == pair[1] => Err(Illegal::Same),
            _ if pair.iter().any(|faction| self.realms[faction].out) => Err(Illegal::Out),
            _ if self.relation(pair) == relation => Err(Illegal::Unchanged(relation)),
            Relation::Ally if self.battles.values().any(|battle| battle.is_between(pair)) => Err(Illegal::Fighting),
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

    fn partners(&self, first: FactionId, relation: Relation) -> impl Iterator<Item = FactionId> {
        self.living().filter(move |&second| self.may_relate([first, second], relation).is_ok())
    }

    /// Those who could come to `relation` with someone.
    pub fn proposers(&self, relation: Relation) -> impl Iterator<Item = FactionId> {
        self.living().filter(move |&first| self.partners(first, relation).next().is_some())
    }
}

pub fn form<Own>(empires: &Empires, relation: Relation, form: &mut Form) -> Result<Entry<Own>, Halt> {
    let names = form.names;
    let first = form.choose(Choice::new("the first player", empires.proposers(relation)).otherwise(&|_| Ok(())))?;
    let judge = |&second: &FactionId| {
        empires.may_relate([first, second], relation).map_err(|why| refusal(why, names, [first, second]))
    };
    let second = form.choose(Choice::new("the other player", empires.partners(first, relation)).otherwise(&judge))?;
    Ok(Entry::Relation(relation, [first, second]))
}

fn refusal(why: Illegal, names: &Names, pair: [FactionId; 2]) -> Refusal {
    let reason = match why {
        Illegal::Same => "that needs two different players".into(),
        Illegal::Out => say!(names, "one of {} is out of the campaign", pair),
        Illegal::Unchanged(relation) => say!(names, "{} are ", pair) + relation.words() + " already",
        Illegal::Fighting => say!(names, "{} have a battle this turn", pair),
    };
    Refusal::Illegal { rule: "T6", reason }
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
