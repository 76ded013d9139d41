//! A club's own rules, and the published ones in the same form: effects, each with the conditions that it needs.
//!
//! A [`RuleBook`] is what a rule set publishes and can carry out, and [`ClubRules`] is what a club has written.
//! A [`House`] is the two together with their names resolved, and says what they do in a [`Situation`].

pub mod armies;
mod book;
mod effects;
pub mod grade;
mod idle;
mod in_force;
mod read;
mod read_rule;
mod rule;
mod situation;
pub mod spoils;
pub mod tables;
mod words;

pub use book::{RuleBook, Vocabulary};
pub use effects::{Advantages, Check, Line, total};
pub use in_force::House;
pub use read::Reader;
pub use rule::{ClubRules, Per, Points, Role, Rule, Season};
pub use situation::{Land, Situation};

/// How many rules a club may write.
pub const MOST_RULES: usize = 500;
