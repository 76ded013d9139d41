//! Who is at the keyboard.

use crate::{
    form::{Actor, Refusal},
    history::Campaign,
    save::{self, Error, SaveFile},
};

#[derive(Debug, Clone)]
pub struct User {
    pub actor: Actor,
    /// The id of the seat that was given to an SSH key.
    pub seat: Option<String>,
}

impl User {
    pub const ORGANIZER: Self = Self { actor: Actor::Organizer, seat: None };

    pub fn organizes(&self) -> bool {
        self.actor == Actor::Organizer
    }

    pub fn is_admitted_to(&self, campaign: &Campaign) -> Result<(), Refusal> {
        campaign.admits(self.actor, self.seat.as_deref())
    }

    /// Under a seal, records that the organizer opened a seat without an invited key.
    pub fn note_look(&self, file: &mut SaveFile) -> Result<(), Error> {
        let is_sealed = file.campaign().game().club().seal.is_some();
        let Some(faction) = self.actor.faction().filter(|_| is_sealed && self.seat.is_none()) else { return Ok(()) };
        file.change(|campaign| {
            campaign.note_look_at(faction, save::now());
            Ok(())
        })
    }

    pub fn may_read(&self, error: Error) -> Error {
        if self.organizes() { error } else { Self::censored(error) }
    }

    /// An error as a seat may read it. The account of a damaged save quotes the save, secrets and all.
    pub fn censored(error: Error) -> Error {
        match error {
            Error::Mistakes(_) | Error::Refused(Refusal::Damaged(_)) => {
                Error::Other("the campaign's save is damaged; tell the organizer".into())
            }
            Error::Io { action, source, .. } => Error::Io { action, path: "the campaign".into(), source },
            other => other,
        }
    }
}
