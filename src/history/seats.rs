//! The seats that have been given. They are read from the record, so that no undo brings a revoked one back.

use super::{AuditEntry, Campaign};
use crate::form::{Actor, Moment, Refusal, not_now};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seat {
    pub id: String,
    /// The faction's id, or `None` for a spectator.
    pub faction: Option<String>,
    pub revoked: bool,
}

impl Campaign {
    /// In the order in which they were given.
    pub fn seats(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = Vec::new();
        for note in &self.history.record {
            if let AuditEntry::SeatGiven { seat, faction, .. } | AuditEntry::SeatRevoked { seat, faction, .. } =
                &note.kind
            {
                seats.retain(|known| known.id != *seat);
                let revoked = matches!(note.kind, AuditEntry::SeatRevoked { .. });
                seats.push(Seat { id: seat.clone(), faction: faction.clone(), revoked });
            }
        }
        seats
    }

    pub(super) fn id_of(&self, actor: Actor) -> Option<String> {
        actor.faction().map(|faction| self.game.names().faction(faction).id.clone())
    }

    /// Gives `actor` a seat for the key with this fingerprint, unless it has one. Returns the seat's id.
    pub fn give_seat(&mut self, actor: Actor, fingerprint: &str, now: Moment) -> Result<String, Refusal> {
        let seats = self.seats();
        let faction = self.id_of(actor);
        let of_key = || seats.iter().filter(|seat| seat.id.starts_with(fingerprint));
        match of_key().find(|seat| !seat.revoked) {
            Some(seat) if seat.faction == faction => Ok(seat.id.clone()),
            Some(Seat { id, .. }) => not_now(format!(
                "this key has seat {id} already, and sshd uses a key's first line only; revoke that seat first"
            )),
            None => {
                // A new id, so that the revoked line stays dead.
                let seat = format!("{fingerprint}-{}", of_key().count() + 1);
                self.note(now, AuditEntry::SeatGiven { turn: self.game.turn(), seat: seat.clone(), faction });
                Ok(seat)
            }
        }
    }

    /// Revokes the seats that `wanted` picks, and returns them.
    pub fn revoke_seats(&mut self, now: Moment, wanted: impl Fn(&Seat) -> bool) -> Vec<Seat> {
        let seats: Vec<Seat> = self.seats().into_iter().filter(|seat| !seat.revoked && wanted(seat)).collect();
        for Seat { id, faction, .. } in seats.clone() {
            self.note(now, AuditEntry::SeatRevoked { turn: self.game.turn(), seat: id, faction });
        }
        seats
    }

    /// Whether `actor` may sit here. Without a seat's id, it may unless all its seats are revoked.
    pub fn admits(&self, actor: Actor, seat: Option<&str>) -> Result<(), Refusal> {
        let exists = actor.faction().is_none_or(|faction| faction.index() < self.game.names().factions.len());
        let admitted = exists && {
            let seats = self.seats();
            let faction = self.id_of(actor);
            let mut own = seats
                .iter()
                .filter(|known| known.faction == faction && seat.is_none_or(|id| known.id == id))
                .peekable();
            actor == Actor::Organizer || seat.is_none() && own.peek().is_none() || own.any(|known| !known.revoked)
        };
        if admitted { Ok(()) } else { Err(Refusal::Revoked) }
    }
}
