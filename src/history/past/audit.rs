//! Whether a history is sound, and what becomes of the record when a copy is brought back.

use super::{Date, HistoryCursor};
use crate::{
    engine::Viewer,
    form::{Moment, Refusal},
    history::{AuditEntry, Campaign, Direction, Line, lost::Cause},
};
use serde_json::json;

impl Campaign {
    /// Goes through all that opening a save leaves unread: every patch must fit, every event be known, and every
    /// phase have been a possible position.
    pub fn audit(&self) -> Result<(), Refusal> {
        let (done, undone) = self.history.lines.split_at(self.history.done().len());
        self.audit_lines(done.iter().rev(), Direction::Back)?;
        self.audit_lines(undone.iter(), Direction::Forward)
    }

    fn audit_lines<'a>(&self, lines: impl Iterator<Item = &'a Line>, direction: Direction) -> Result<(), Refusal> {
        let mut cursor = HistoryCursor::at(self.game());
        let mut game = cursor.game()?;
        for line in lines {
            let damaged = |fault: String| Refusal::Damaged(format!("in turn {}, {fault}", line.turn));
            let turn_left = cursor.date().turn;
            let entry = cursor.wind(line, direction)?;
            let given_in = if direction == Direction::Back { cursor.date().turn } else { turn_left };
            if given_in != line.turn {
                return Err(damaged(format!("`{}` belongs to turn {given_in}", entry.command)));
            }
            // Events and actors name factions as they are after the command.
            let new_factions =
                direction == Direction::Forward && entry.patch.iter().any(|change| change.is_in("factions"));
            if new_factions || cursor.date() != Date::of(&game) {
                game = cursor.game()?;
            }
            let later = if direction == Direction::Back { self.game() } else { &game };
            entry.issued(later.names()).map_err(damaged)?;
            entry
                .events
                .iter()
                .try_for_each(|event| later.tell(event, Viewer::Organizer).map(drop))
                .map_err(damaged)?;
        }
        cursor.game().map(drop)
    }

    /// Whether both are the same campaign, at any two points.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let mark = |campaign: &Self| (campaign.game.info().id, json!(campaign.game.secret()));
        mark(self) == mark(other)
    }

    /// Makes this copy the campaign. It takes over the record and the seal of the `latest` that is known.
    /// Returns whose orders are lost, in a sentence.
    pub fn take_the_place_of(&mut self, latest: Option<&Self>, now: Moment) -> Result<Option<String>, Refusal> {
        let turn = self.game.turn();
        let mut lost = None;
        if let Some(latest) = latest.filter(|latest| latest.is_same_as(self)) {
            let own = &mut self.history.record;
            let known = &latest.history.record;
            let shared = own.iter().zip(known).take_while(|(own, known)| own == known).count();
            // The copy's own notes come first, so that a seat that was revoked since stays revoked.
            own.extend_from_slice(&known[shared..]);
            own.extend(latest.history.peek.iter().flat_map(|peek| peek.final_notes(turn)));
            self.history.peek = None;
            lost = self.lose_what_only(latest, None, &Cause::Restore, now)?;
            self.keep_seal_of(latest, now)?;
        }
        self.note(now, AuditEntry::Restored { turn });
        Ok(lost)
    }
}
