//! How two factions stand to each other: the commands that change it, what they refuse, and their sentence.

use super::{Rules, World};
use crate::{
    form::{Choice, Form, Halt, Refusal, Term, Terms, terms},
    names::{FactionId, Named, Names, say},
};
use std::collections::BTreeSet;

/// The actions that change how two factions stand. The engine carries them out for every rule set.
pub const ALLY: Term = Term::new("ally", "make an alliance").key('a').pact();
pub const UNALLY: Term = Term::new("unally", "end an alliance").key('e').pact();
pub const ENEMY: Term = Term::new("enemy", "make two players enemies").key('y');

pub const FOR_GOOD: &str = "{pair} are team-mates, and so allies for good";

terms! {
    /// It is mutual. The help is what follows "Red and Blue are".
    pub enum Relation {
        Ally => Term::new("ally", "allies").also(&["allies", "friendly"]),
        Neutral => Term::new("neutral", "neutral"),
        Enemy => Term::new("enemy", "enemies").also(&["enemies", "foe"]),
    }
}

impl Relation {
    pub fn ally_if(allied: bool) -> Self {
        if allied { Self::Ally } else { Self::Neutral }
    }

    /// The one that an action leads to, if it is among the rule set's [`super::Info::pacts`].
    pub(super) fn made_by<R: Rules>(action: &Term) -> Option<Self> {
        let relation = if *action == ENEMY { Self::Enemy } else { Self::ally_if(*action == ALLY) };
        R::INFO.pacts.contains(action).then_some(relation)
    }

    /// Tells that `pair` have come to stand so.
    pub fn sentence(self, pair: [FactionId; 2], names: &Names) -> String {
        say!(names, "{} are now ", pair) + self.term().help + "."
    }
}

/// In a reason for a refusal, `{pair}` stands for the two names.
pub trait Alliances: Rules {
    const ALLIANCE_RULE: &'static str;
    /// Whether it tells enemies from neutrals.
    const HAS_ENEMIES: bool = false;

    fn in_play(&self) -> Vec<FactionId>;
    fn relation_of(&self, pair: [FactionId; 2]) -> Relation;
    fn set_relation(&mut self, pair: [FactionId; 2], relation: Relation) -> Self::Event;
    fn have_battle(&self, pair: [FactionId; 2]) -> bool;

    /// A rule of its own against the change, which an overruling may set aside.
    fn forbids(&self, _: World<Self>, _pair: [FactionId; 2], _: Relation) -> Option<&'static str> {
        None
    }
    /// Runs after an action has changed a relation.
    fn after_pact(&mut self, _: World<Self>) {}
}

/// What holds in every rule set, even against an overruling.
pub fn may_change<R: Alliances>(
    state: &R,
    names: &Names,
    pair: [FactionId; 2],
    relation: Relation,
) -> Result<(), &'static str> {
    match (relation, state.relation_of(pair) == relation) {
        (Relation::Neutral | Relation::Enemy, _) if names.are_team_mates(pair) => Err(FOR_GOOD),
        (Relation::Ally, true) => Err("{pair} are allies already"),
        (Relation::Neutral, true) => Err("{pair} are not allies"),
        (Relation::Enemy, true) => Err("{pair} are enemies already"),
        (Relation::Ally, _) if state.have_battle(pair) => Err("{pair} have a battle to settle first"),
        _ => Ok(()),
    }
}

/// The pairs that could come to `relation` now.
pub fn pairs<'a, R: Alliances>(state: &'a R, world: World<'a, R>, relation: Relation) -> Pairs<'a> {
    Pairs::new(state.in_play(), R::ALLIANCE_RULE, move |pair| {
        may_change(state, world.names, pair, relation)?;
        state.forbids(world, pair, relation).map_or(Ok(()), Err)
    })
}

pub fn refusal(rule: &'static str, reason: &str, pair: [FactionId; 2], names: &Names) -> Refusal {
    Refusal::Illegal { rule, reason: reason.replace("{pair}", &pair.name(names)) }
}

type Judge<'a> = dyn Fn([FactionId; 2]) -> Result<(), &'static str> + 'a;

/// The form of any command between two factions.
pub struct Pairs<'a> {
    living: Vec<FactionId>,
    rule: &'static str,
    judge: Box<Judge<'a>>,
}

impl<'a> Pairs<'a> {
    /// `judge` says why two living factions may not make the change, with `{pair}` standing for their names.
    pub fn new(
        living: Vec<FactionId>,
        rule: &'static str,
        judge: impl Fn([FactionId; 2]) -> Result<(), &'static str> + 'a,
    ) -> Self {
        Self { living, rule, judge: Box::new(judge) }
    }

    fn judge(&self, pair: [FactionId; 2]) -> Result<(), &'static str> {
        match pair.iter().all(|faction| self.living.contains(faction)) {
            _ if pair[0] == pair[1] => Err("that needs two different factions"),
            false => Err("one of {pair} is out of the campaign"),
            true => (self.judge)(pair),
        }
    }

    pub fn partners(&self, first: FactionId) -> impl Iterator<Item = FactionId> {
        self.living.iter().copied().filter(move |&second| self.judge([first, second]).is_ok())
    }

    fn proposers(&self) -> impl Iterator<Item = FactionId> {
        self.living.iter().copied().filter(|&first| self.partners(first).next().is_some())
    }

    pub fn any(&self) -> bool {
        self.proposers().next().is_some()
    }

    pub fn choose(&self, form: &mut Form) -> Result<[FactionId; 2], Halt> {
        self.choose_as(form, ["the first faction", "the other faction"])
    }

    pub fn choose_as(&self, form: &mut Form, prompts: [&str; 2]) -> Result<[FactionId; 2], Halt> {
        let names = form.names;
        // Any first faction passes, since the reason for a refusal needs both.
        let first = form.choose(Choice::new(prompts[0], self.proposers()).otherwise(&|_| Ok(())))?;
        let refuse = |&second: &FactionId| {
            self.judge([first, second]).map_err(|why| refusal(self.rule, why, [first, second], names))
        };
        Ok([first, form.choose(Choice::new(prompts[1], self.partners(first)).otherwise(&refuse))?])
    }
}

/// Each faction of a pair with the other, for what holds both ways.
pub fn both_ways([first, second]: [FactionId; 2]) -> [(FactionId, FactionId); 2] {
    [(first, second), (second, first)]
}

/// Lists `other` among those to whom a faction stands in some way, or strikes it.
pub fn set_listed(list: &mut BTreeSet<FactionId>, other: FactionId, listed: bool) {
    if listed {
        list.insert(other);
    } else {
        list.remove(&other);
    }
}
