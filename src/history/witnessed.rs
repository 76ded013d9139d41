//! Every hash and word of witnessed dice goes into the record, so that a second one for a turn is known as such.

use super::{AuditEntry, Campaign};
use crate::{
    engine::Closing,
    form::Moment,
    names::{FactionId, Named},
};

impl Campaign {
    /// Notes what a command has changed, given the turn's closing and the awaited witness from before it.
    pub(super) fn note_witnessing(&mut self, before: Option<Closing>, witness: Option<FactionId>, now: Moment) {
        let Some(Closing { turn, hash, word, .. }) = self.game.witnessing().closing.clone() else { return };
        let name = |faction: FactionId| faction.name(self.game.names());
        let mut record = self.history.record.iter().rev().filter(|note| note.turn() == turn).map(|note| &note.kind);
        let kind = match (before, witness, word) {
            (None, ..) => {
                let was = record.find_map(|kind| match kind {
                    AuditEntry::OrdersClosed { hash, .. } => Some(hash.clone()),
                    _ => None,
                });
                (was.as_ref() != Some(&hash)).then_some(AuditEntry::OrdersClosed { turn, hash, was })
            }
            (_, Some(witness), Some(word)) => {
                let was = record.find_map(|kind| match kind {
                    AuditEntry::WordGiven { word, .. } => Some(word.clone()),
                    _ => None,
                });
                (was.as_ref() != Some(&word)).then(|| AuditEntry::WordGiven { turn, witness: name(witness), word, was })
            }
            (_, Some(silent), None) if self.game.witness() != witness => {
                Some(AuditEntry::PassedOver { turn, witness: name(silent) })
            }
            _ => None,
        };
        if let Some(kind) = kind {
            self.note(now, kind);
        }
    }
}
