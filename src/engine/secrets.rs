//! What a viewer may not know. A rule set says it once, in [`Rules::redact`].

use super::{Audience, OrderView, Position, Question, Rules, Viewer, World, alliances::Alliances};
use crate::{
    form::Refusal,
    names::{FactionId, say},
};
use std::borrow::Cow;

impl<R: Rules> World<'_, R> {
    /// Whether the viewer may know the faction's secrets.
    pub fn knows(self, faction: FactionId) -> bool {
        self.viewer.sees(Audience::Only(faction))
    }

    /// For a form that is about to offer or judge a faction's secrets.
    pub fn must_know(self, faction: FactionId) -> Result<(), Refusal> {
        match self.viewer {
            _ if self.knows(faction) => Ok(()),
            Viewer::Sealed(_) => Err(Refusal::NotNow(say!(
                self.names,
                "that is a secret of {}, and the orders are sealed; its general can do it in their seat",
                faction
            ))),
            _ => Err(Refusal::Forbidden),
        }
    }
}

impl<R: Rules> Position<R> {
    /// The state as `viewer` may know it, and the world to read it in.
    pub(crate) fn seen_by(&self, viewer: Viewer) -> (Cow<'_, R>, World<'_, R>) {
        let world = World { viewer, ..self.world() };
        let mut state = Cow::Borrowed(&self.state);
        if viewer != Viewer::Organizer {
            state.to_mut().redact(world);
        }
        (state, world)
    }

    /// A copy whose forms tell `viewer` no secret, whether by what they offer or by what they refuse.
    pub(crate) fn redacted(&self, viewer: Viewer) -> Self
    where
        R: Alliances,
    {
        let mut copy = Self { viewer, ..self.draft() };
        // Once the orders are closed, a question's step must find them as they were given.
        let is_unresolved = self.is_closed() && self.progress.questions.is_empty();
        if viewer != Viewer::Organizer && (is_unresolved || !self.subjects().is_empty()) {
            copy.state.redact(World { viewer, ..self.world() });
        }
        copy
    }
}

/// The lines that were made from a redacted state, with a placeholder for each of `all` that it has lost.
pub(crate) fn mask_orders(all: Vec<OrderView>, seen: Vec<OrderView>) -> Vec<OrderView> {
    let mut seen = seen.into_iter().peekable();
    let mask = |line: OrderView| {
        let seen = seen.next_if(|seen| seen.subject == line.subject).filter(|seen| seen.order == line.order);
        seen.unwrap_or_else(|| OrderView::new(line.subject, Some("(secret)".into()), ""))
    };
    all.into_iter().map(mask).collect()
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
