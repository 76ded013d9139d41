//! The organizer's commands that every rule set has.

use super::{Term, terms};

terms! {
    pub enum Chore {
        Overrule => Term::new("overrule", "change the position by hand, with a reason"),
        Admit => Term::new("admit", "a faction joins late"),
        Withdraw => Term::new("withdraw", "a faction leaves the campaign"),
    }
}
