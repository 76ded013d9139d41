//! Whether a history is sound, and what becomes of the record when a copy is brought back.

use super::Reel;
use crate::engine::{Campaign, Deed, Line, Moment, Refusal, Viewer, patch::Direction};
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
        let mut reel = Reel::at(self.game());
        let mut game = reel.game()?;
        for line in lines {
            let damaged = |fault: String| Refusal::Damaged(format!("in turn {}, {fault}", line.turn));
            let turn_left = reel.date().0;
            let entry = reel.wind(line, direction)?;
            let given_in = if direction == Direction::Back { reel.date().0 } else { turn_left };
            if given_in != line.turn {
                return Err(damaged(format!("`{}` belongs to turn {given_in}", entry.command)));
            }
            // Events and actors name factions as they are after the command.
            let new_factions =
                direction == Direction::Forward && entry.patch.iter().any(|change| change.is_in("factions"));
            if new_factions || reel.date() != (game.turn(), game.phase()) {
                game = reel.game()?;
            }
            let later = if direction == Direction::Back { self.game() } else { game.as_ref() };
            entry.issued(later.names()).map_err(damaged)?;
            entry
                .events
                .iter()
                .try_for_each(|event| later.tell(event, Viewer::Organizer).map(drop))
                .map_err(damaged)?;
        }
        reel.game().map(drop)
    }

    /// Whether both are the same campaign, at any two points.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let mark = |campaign: &Self| (campaign.game.info().id, json!(campaign.game.secret()));
        mark(self) == mark(other)
    }

    /// Makes this copy the campaign. Its record takes in that of the `latest` that is known, since it only grows.
    pub fn take_the_place_of(&mut self, latest: Option<&Self>, now: Moment) {
        if let Some(latest) = latest.filter(|latest| latest.is_same_as(self)) {
            let (own, known) = (&mut self.history.record, &latest.history.record);
            let shared = own.iter().zip(known).take_while(|(own, known)| own == known).count();
            // The copy's own notes come first, so that a seat that was revoked since stays revoked.
            own.extend_from_slice(&known[shared..]);
        }
        self.note(now, Deed::Restored { turn: self.game.turn() });
    }
}
