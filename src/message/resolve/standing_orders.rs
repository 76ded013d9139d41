//! The orders that stood before the message came, and that it must not replace unasked.

use super::Resolver;
use crate::{
    engine::Audience,
    form::{Actor, print_command},
    game::long_name,
    history::Entry,
    message::{Kept, words::Scene},
    names::Subject,
};

impl Resolver<'_> {
    /// The orders for `subject` that stand, last first: a piece's last, or all of a faction's in this phase.
    fn standing(&self, scene: &Scene, subject: Subject) -> Vec<&Entry> {
        let entries = || self.campaign.entries(self.campaign.game().turn()).unwrap_or_default();
        let is_piece = scene.has_pieces();
        let turn = self.this_turn.get_or_init(entries).iter().rev();
        let phase = turn.take_while(|entry| is_piece || !entry.form.moves_on());
        let orders = phase.filter(|entry| entry.form.ordered(scene.names()) == Some(subject));
        orders.take(if is_piece { 1 } else { usize::MAX }).collect()
    }

    /// Whether `kept` changes a standing order, and whether a general gave that. Under a seal any order may change one.
    fn changes(&self, scene: &Scene, kept: &Kept) -> Option<(Subject, bool)> {
        let subject = kept.subject()?;
        let standing = self.standing(scene, subject);
        let words = print_command(&kept.command, scene.names());
        let is_seen = scene.view.viewer.sees(Audience::Only(subject.faction()));
        let is_same = is_seen && standing.first().is_some_and(|entry| entry.command == words);
        (!standing.is_empty() && !is_same).then(|| (subject, standing.iter().any(|entry| entry.by.is_some())))
    }

    /// Says so if the organizer's `kept` changes what a general gave in a seat.
    pub fn overrules_seat(&self, scene: &Scene, kept: &Kept) -> Option<String> {
        let (subject, _) =
            self.changes(scene, kept).filter(|(_, by_general)| *by_general && self.issued.by == Actor::Organizer)?;
        Some(format!("this changes what the general ordered for {} in a seat", long_name(subject, scene.names())))
    }

    pub fn replaces_any(&self, scene: &Scene, kept: &Kept) -> bool {
        self.changes(scene, kept).is_some()
    }
}
