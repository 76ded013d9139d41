//! Choices that are made in a fixed order can still be asked together, where they cannot touch.

use crate::rules::prelude::*;

/// The sections that one banner's turn looks at.
#[derive(Default)]
pub struct Reach {
    /// Those whose banners it may change.
    pub changes: Vec<SectionId>,
    /// Those that it only finds closed.
    pub reads: Vec<SectionId>,
}

/// Remembers which sections an earlier choice, still unanswered, may change.
pub struct Precedence {
    unsettled: PerSection<bool>,
    waiting: Option<Wait>,
}

impl Precedence {
    pub fn new(map: &Map) -> Self {
        Self { unsettled: PerSection::new(map), waiting: None }
    }

    /// Whether every earlier choice has been made.
    pub fn is_settled(&self) -> bool {
        self.waiting.is_none()
    }

    pub fn is_unsettled(&self, section: SectionId) -> bool {
        self.unsettled[section]
    }

    /// Runs `turn`, unless an earlier one that it depends on still waits.
    pub fn take(&mut self, reach: Reach, turn: impl FnOnce() -> Result<(), Wait>) -> Result<(), Wait> {
        let depends = reach.changes.iter().chain(&reach.reads).any(|&section| self.is_unsettled(section));
        self.waiting.filter(|_| depends).map_or_else(turn, Err).inspect_err(|&wait| {
            self.waiting = Some(wait);
            reach.changes.iter().for_each(|&section| self.unsettled[section] = true);
        })
    }
}
