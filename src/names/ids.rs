//! The ids that a saved event holds, noted as it is read.

use super::{FactionId, Names, PieceId, Subject};
use crate::map::{SectionId, sections_read_by};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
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

/// Runs `work`, which deserializes the event `saved`, and lists the ids in that.
pub fn ids_read_by<T>(saved: &Json, work: impl FnOnce() -> T) -> (T, Vec<Id>) {
    let ids = RefCell::default();
    let (made, sections) = READ.set(&ids, || sections_read_by(work));
    let sections = sections.into_iter().map(Id::Section);
    (made, ids.into_inner().into_iter().chain(sections).chain(battle_in(saved).map(Id::Battle)).collect())
}

/// A battle's number has no type of its own, so events hold it in a field called `battle`.
fn battle_in(saved: &Json) -> Option<u32> {
    match saved.get("battle").and_then(Json::as_u64) {
        Some(number) => number.try_into().ok(),
        None => saved.as_object()?.values().find_map(battle_in),
    }
}

pub(super) fn note(id: Id) {
    if READ.is_set() {
        READ.with(|ids| ids.borrow_mut().push(id));
    }
}
