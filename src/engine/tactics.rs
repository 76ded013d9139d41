//! Bots: what a faction would do, judged from what it may see.

use super::{Command, FactionId, Rules, Whole, play::Play};

pub trait Tactics: Rules {}

pub trait Counsel {
    /// The orders that a bot would give for `faction` now, and its answers to the faction's open questions.
    /// They are legal when applied in order. `luck` breaks ties.
    fn counsel(&self, faction: FactionId, luck: u64) -> Vec<Command>;
}

impl<R: Whole> Counsel for Play<R> {
    fn counsel(&self, _: FactionId, _: u64) -> Vec<Command> {
        Vec::new()
    }
}
