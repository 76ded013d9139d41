//! N26: what a club's random events can do here.

use super::{Event, Nordland, Step, vocabulary::Roll};
use crate::rules::prelude::*;

impl HasEvents for Nordland {
    type Battle = SectionId;
    const EVENTS_RULE: &'static str = "N26";

    fn events(&mut self) -> &mut RandomEvents<SectionId> {
        &mut self.events
    }

    fn event_roll(faction: FactionId) -> Label {
        Label::new(Roll::Event, faction)
    }

    fn logged(event: random_events::Event) -> Event {
        Event::Random(event)
    }

    fn battles_to_play(&self) -> Vec<SectionId> {
        self.battles.keys().copied().collect()
    }

    fn may_pass(&self, at: SectionId) -> bool {
        let is_manned = self.banners.values().any(|banner| banner.at() == Some(at));
        !is_manned && self.hq_of(at).is_none() && !self.sections[at].razed
    }

    fn pass(&mut self, _: &mut Step, at: SectionId, owner: Option<FactionId>) {
        self.sections[at].owner = owner;
    }
}
