//! What a rule set asks of a map.

use super::Rules;

pub trait Charting: Rules {}

/// A rule set's [`Charting`] as a value.
#[derive(Clone, Copy)]
pub struct Charts {}

impl Charts {
    pub const fn of<R: Charting>() -> Self {
        Self {}
    }
}
