//! What a viewer may not know. A rule set says it once, and bots, simulations, forms and the seal start from that.

use super::{Audience, Position, Question, Rules, Viewer, World};
use crate::{
    form::{FormId, Refusal, Value},
    names::{FactionId, Subject, say},
};

pub trait Secrets: Rules {
    /// Takes out all that `viewer` may not know.
    fn redact(&mut self, _: World<Self>, _: Viewer) {}

    /// Whether the faction's secret orders could make an order with these values illegal. The answer must be public:
    /// it may depend on who has an order, but not on what that is.
    fn may_clash(&self, _: World<Self>, _: Subject, _: &[Value]) -> bool {
        false
    }
}

impl<R: Rules> World<'_, R> {
    /// For a form that is about to offer or judge a faction's secrets.
    pub fn must_know(self, faction: FactionId) -> Result<(), Refusal> {
        match self.viewer {
            viewer if viewer.sees(Audience::Only(faction)) => Ok(()),
            Viewer::Sealed(_) => Err(Refusal::NotNow(say!(
                self.names,
                "that is a secret of {}, and the orders are sealed; its general can do it in their seat",
                faction
            ))),
            _ => Err(Refusal::Forbidden),
        }
    }
}

impl<R: Secrets> Position<R> {
    /// A copy whose forms tell `viewer` no secret, whether by what they offer or by what they refuse.
    pub(crate) fn redacted(&self, viewer: Viewer) -> Self {
        let mut copy = Self { viewer, ..self.draft() };
        // Once the orders are closed, a question's step must find them as they were given.
        if viewer != Viewer::Organizer && self.forms().iter().any(|form| matches!(form, FormId::Order(_))) {
            copy.state.redact(self.world(), viewer);
        }
        copy
    }
}

impl Question {
    /// `None` if it is not put to `viewer`. An organizer sees all, but under a seal not the options that are secrets.
    pub(crate) fn seen_by(&self, viewer: Viewer) -> Option<Self> {
        match self.faction.map_or(viewer.organizes(), |faction| viewer.sees(Audience::Only(faction))) {
            true => Some(self.clone()),
            false if !viewer.organizes() => None,
            false if self.secret => Some(Self { options: Vec::new(), default: "(sealed)".into(), ..self.clone() }),
            false => Some(self.clone()),
        }
    }
}
