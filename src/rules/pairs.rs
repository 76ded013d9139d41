//! How two factions stand to each other: the form of every command that changes it, and keeping it mutual.

use crate::rules::prelude::*;
use std::collections::BTreeSet;

type Judge<'a> = dyn Fn([FactionId; 2]) -> Result<(), &'static str> + 'a;

pub struct Pairs<'a> {
    living: Vec<FactionId>,
    rule: &'static str,
    judge: Box<Judge<'a>>,
}

impl<'a> Pairs<'a> {
    /// `judge` says why two living factions may not make the change, with `{pair}` standing for their names.
    pub fn new(
        living: impl Iterator<Item = FactionId>,
        rule: &'static str,
        judge: impl Fn([FactionId; 2]) -> Result<(), &'static str> + 'a,
    ) -> Self {
        Self { living: living.collect(), rule, judge: Box::new(judge) }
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
        let names = form.names;
        // Any first faction passes, since the reason for a refusal needs both.
        let first = form.choose(Choice::new("the first faction", self.proposers()).otherwise(&|_| Ok(())))?;
        let refuse = |&second: &FactionId| {
            let pair = say!(names, "{}", [first, second]);
            self.judge([first, second])
                .map_err(|why| Refusal::Illegal { rule: self.rule, reason: why.replace("{pair}", &pair) })
        };
        Ok([first, form.choose(Choice::new("the other faction", self.partners(first)).otherwise(&refuse))?])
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
