//! What the organizer may do that no rule provides for, and the look ahead.

use super::{Form, Halt, Page, Refusal, Rules, Viewer, Whole, play::Play};

pub trait Umpire: Rules {}

/// A checked position to go on from, in place of the present one.
pub(super) struct Overruling<R: Rules> {
    pub play: Play<R>,
    /// What was changed, as a sentence without its full stop that everyone may read.
    pub what: String,
    pub reason: String,
}

/// `overrule MATTER ... REASON`.
pub(super) fn overrule<R: Whole>(_: &Play<R>, _: &mut Form) -> Result<Overruling<R>, Halt> {
    Err(Refusal::Forbidden.into())
}

/// `admit NAME ...`: a faction joins late.
pub(super) fn admit<R: Whole>(_: &Play<R>, _: &mut Form) -> Result<Overruling<R>, Halt> {
    Err(Refusal::Forbidden.into())
}

/// `withdraw FACTION ...`.
pub(super) fn withdraw<R: Whole>(_: &Play<R>, _: &mut Form) -> Result<Overruling<R>, Halt> {
    Err(Refusal::Forbidden.into())
}

pub trait Forecast {
    /// What the pending orders that `viewer` may read could lead to, by the odds alone.
    fn forecast(&self, viewer: Viewer) -> Page;
}

impl<R: Whole> Forecast for Play<R> {
    fn forecast(&self, _: Viewer) -> Page {
        Page::new("Forecast")
    }
}
