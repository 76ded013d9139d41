//! The orders that stood before the message came, and that it must not replace unasked.

use super::Resolver;
use crate::{
    engine::Audience,
    form::{Actor, Command, Pick, print_command},
    game::long_name,
    message::{Kept, words::Scene},
    names::Subject,
};

impl Resolver<'_> {
    /// This turn's commands, last first, each with whether a general gave it.
    fn this_turn(&self) -> &[(String, bool)] {
        self.past.this_turn.get_or_init(|| {
            let entries = self.campaign.entries(self.campaign.game().turn()).unwrap_or_default();
            entries.into_iter().rev().map(|entry| (entry.command, entry.by.is_some())).collect()
        })
    }

    /// The orders for `subject` that stand: a piece's last, or all of a faction's in this phase.
    fn standing(&self, scene: &Scene, subject: Subject) -> Vec<&(String, bool)> {
        let opening = format!("order {} ", subject.value().id(scene.names()));
        let step = print_command(&Command::Step, scene.names());
        let is_piece = scene.has_pieces();
        let phase = self.this_turn().iter().take_while(|(command, _)| is_piece || *command != step);
        phase.filter(|(command, _)| command.starts_with(&opening)).take(if is_piece { 1 } else { usize::MAX }).collect()
    }

    /// Whether `kept` changes a standing order, and whether a general gave that. Under a seal any order may change one.
    fn changes(&self, scene: &Scene, kept: &Kept) -> Option<(Subject, bool)> {
        let subject = kept.subject()?;
        let standing = self.standing(scene, subject);
        let words = print_command(&kept.command, scene.names());
        let is_seen = scene.view.viewer.sees(Audience::Only(subject.faction()));
        let is_same = is_seen && standing.first().is_some_and(|(command, _)| *command == words);
        (!standing.is_empty() && !is_same).then(|| (subject, standing.iter().any(|(_, by_general)| *by_general)))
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
