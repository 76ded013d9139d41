//! The ids that a saved event holds, noted as it is read.

use super::{FactionId, Names, PieceId, Subject};
use crate::map::{SectionId, sections_read_by};
use serde::{Deserialize, Deserializer, Serialize};
use std::cell::RefCell;

/// Something that an event or a command is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Id {
    Faction(FactionId),
    Piece(PieceId),
    Section(SectionId),
    /// Where battles are numbered.
    Battle(u32),
}

impl From<Subject> for Id {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Faction(faction) => Self::Faction(faction),
            Subject::Piece(piece) => Self::Piece(piece),
        }
    }
}

impl Names {
    /// The factions and pieces in a label such as `retreat/red-1`.
    pub fn subjects_in<'a>(&'a self, label: &'a str) -> impl Iterator<Item = Subject> + 'a {
        label.split('/').skip(1).filter_map(|part| self.subject_with_id(part))
    }
}

scoped_tls::scoped_thread_local!(static READ: RefCell<Vec<Id>>);

/// Runs `work`, and lists the ids that it deserializes.
pub fn ids_read_by<T>(work: impl FnOnce() -> T) -> (T, Vec<Id>) {
    let ids = RefCell::default();
    let (made, sections) = READ.set(&ids, || sections_read_by(work));
    (made, ids.into_inner().into_iter().chain(sections.into_iter().map(Id::Section)).collect())
}

pub(super) fn note(id: Id) {
    if READ.is_set() {
        READ.with(|ids| ids.borrow_mut().push(id));
    }
}

/// For `deserialize_with` on an event's battle number, so that a search by section finds the event.
pub fn battle_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    u32::deserialize(deserializer).inspect(|&number| note(Id::Battle(number)))
}
