//! The club's side of an overruling.

use super::ClubGame;
use crate::{
    engine::{Page, Viewer},
    form::{ClubCommand, FormId, Pick, Refusal},
    game::Game,
    map::SectionId,
    names::FactionId,
};

impl ClubGame {
    /// Every kind of overruling, with an example where this position has one, and the options.
    pub fn overruling_help(&self) -> Result<Page, Refusal> {
        crate::overrule::help_page(self.names(), &|filler| self.fill(&FormId::Club(ClubCommand::Overrule), filler))
    }

    /// The start that is offered first to a newcomer called `name`.
    pub fn usual_start(&self, name: &str) -> Result<Option<SectionId>, Refusal> {
        crate::overrule::usual_start(name, &|filler| self.fill(&FormId::Club(ClubCommand::Admit), filler))
    }

    /// Goes on from `overruled`. Nobody waits for a faction that is out, and one that has lost an order is not ready.
    pub(super) fn go_on_from(&mut self, overruled: Box<dyn Game>) {
        let was = std::mem::replace(&mut self.game, overruled).view(Viewer::Organizer).panes;
        let is = self.game.view(Viewer::Organizer).panes;
        self.take_account();
        let club = &mut self.club;
        let is_in = |faction: FactionId| !is.factions[faction.index()].out;
        club.absent.retain(|&faction, _| is_in(faction));
        club.ready.retain(|&faction| is_in(faction));
        club.proposals.retain(|proposal| proposal.parties().all(is_in));
        for line in was.orders.iter().filter(|line| line.order.is_some()) {
            if !is.orders.iter().any(|now| now.subject == line.subject && now.order == line.order) {
                club.covered.remove(&line.subject.value().id(self.game.names()));
            }
            if is.orders.iter().any(|now| now.subject == line.subject && now.order.is_none()) {
                club.ready.remove(&line.subject.faction());
            }
        }
    }
}
