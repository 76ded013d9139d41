//! The books: start + income + received - given - lost = troops + banks, for each nation, always.

use super::Greyhawk;
use crate::rules::prelude::*;
use serde::{Deserialize, Serialize};

terms! {
    pub enum Account {
        Start => Term::new("start", ""),
        Income => Term::new("income", ""),
        Received => Term::new("received", ""),
        Given => Term::new("given", ""),
        Lost => Term::new("lost", ""),
    }
}

/// The turn, the account, the points, and what for. It is a tuple so that a save holds it on one short line.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Posting(pub u32, pub Account, pub u64, pub String);

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Books {
    pub start: u64,
    pub income: u64,
    pub received: u64,
    pub given: u64,
    pub lost: u64,
}

impl Posting {
    pub fn change(&self) -> i128 {
        let &Self(_, account, points, _) = self;
        i128::from(points) * if matches!(account, Account::Given | Account::Lost) { -1 } else { 1 }
    }
}

impl Books {
    pub fn balance(self) -> i128 {
        let [start, income, received, given, lost] =
            [self.start, self.income, self.received, self.given, self.lost].map(i128::from);
        start + income + received - given - lost
    }
}

impl Greyhawk {
    pub(super) fn post(
        &mut self,
        nation: FactionId,
        turn: u32,
        account: Account,
        points: impl Into<u64>,
        what: String,
    ) {
        let points = points.into();
        self.nation_mut(nation).ledger.extend((points > 0).then_some(Posting(turn, account, points, what)));
    }

    /// Points that pass from one nation's books to another's.
    pub(super) fn transfer(
        &mut self,
        [from, to]: [FactionId; 2],
        turn: u32,
        points: impl Into<u64> + Copy,
        what: String,
    ) {
        self.post(from, turn, Account::Given, points, what.clone());
        self.post(to, turn, Account::Received, points, what);
    }

    pub(super) fn books(&self, nation: FactionId) -> Books {
        let mut books = Books::default();
        for &Posting(_, account, points, _) in &self.nations[&nation].ledger {
            let sum = match account {
                Account::Start => &mut books.start,
                Account::Income => &mut books.income,
                Account::Received => &mut books.received,
                Account::Given => &mut books.given,
                Account::Lost => &mut books.lost,
            };
            *sum = sum.saturating_add(points);
        }
        books
    }
}
