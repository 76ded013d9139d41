//! A game with its history: what a save holds and a front end drives.

use super::{
    Chore, Deed, Game, History, Issued, Moment, Note, Refusal, Sequel, Subject, Terms, Told, Viewer, Weight,
    patch::{self, Direction},
    phrase::STEP,
    record::Overruled,
};
use crate::text::count;
use itertools::Itertools;
use serde_json::Value as Json;

pub struct Campaign {
    pub name: String,
    pub(super) game: Box<dyn Game>,
    pub(super) history: History,
}

impl Clone for Campaign {
    fn clone(&self) -> Self {
        Self::new(self.name.clone(), self.game.copy(), self.history.clone())
    }
}

impl Campaign {
    pub fn new(name: String, game: Box<dyn Game>, history: History) -> Self {
        Self { name, game, history }
    }

    pub fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Puts something on the record, which undo never touches.
    pub fn note(&mut self, now: Moment, deed: Deed) {
        self.history.record.push(Note { at: now.to_string(), deed });
    }

    /// Takes back the last batch. Returns what it was.
    pub fn undo(&mut self, Issued { by, at: now }: Issued) -> Result<String, Refusal> {
        by.must_organize()?;
        let (turn, phase, over) = (self.game.turn(), self.game.phase(), self.game.is_over());
        let (seal, hidden) = (self.game.club().seal, self.sealed_orders());
        let what = self.travel(Direction::Back, now)?;

        if self.game.turn() < turn || over {
            self.note(now, Deed::ReopenedTurn(self.game.turn()));
        }
        // Whoever has had the orders carried out has seen them, as has whoever undoes the seal itself.
        let was_seen = |subject| self.game.turn() != turn || self.game.phase() != phase && !hidden.contains(subject);
        if seal.is_some() && (self.game.club().seal != seal || self.sealed_orders().iter().any(was_seen)) {
            self.note(now, Deed::Unsealed { turn: self.game.turn() });
        }
        Ok(what)
    }

    /// Those whose orders the seal hides from the organizer.
    fn sealed_orders(&self) -> Vec<Subject> {
        if self.game.club().seal.is_none() {
            return Vec::new();
        }
        let [open, sealed] =
            [Viewer::Organizer, self.game.club().organizer()].map(|viewer| self.game.view(viewer).panes.orders);
        open.iter()
            .zip(sealed)
            .filter(|(open, sealed)| open.order != sealed.order)
            .map(|(open, _)| open.subject)
            .collect()
    }

    /// Repeats the batch that was undone last. Returns what it was.
    pub fn redo(&mut self, Issued { by, at: now }: Issued) -> Result<String, Refusal> {
        by.must_organize()?;
        self.travel(Direction::Forward, now)
    }

    /// Applies one batch's patches. Returns what the batch was.
    fn travel(&mut self, direction: Direction, now: Moment) -> Result<String, Refusal> {
        let group = self.history.group(direction)?;
        let (verb, undone) = match direction {
            Direction::Back => ("undo", self.history.undone + group.len()),
            Direction::Forward => ("redo", self.history.undone - group.len()),
        };
        let commands = group.iter().map(|(_, entry)| entry.command.as_str());
        let chief = match direction {
            Direction::Back => chief(commands.rev()),
            Direction::Forward => chief(commands),
        };
        let chief = chief.ok_or_else(|| Refusal::NotNow(format!("there is nothing to {verb}")))?;
        let mut position = self.game.position();
        for (turn, entry) in &group {
            patch::apply(&entry.patch, direction, &mut position)
                .map_err(|fault| Refusal::Damaged(format!("in turn {turn}, {fault}")))?;
        }
        self.game.restore(&position).map_err(Refusal::Damaged)?;
        self.history.undone = undone;
        let turn = self.game.turn();
        for Overruled { what, reason } in group.iter().flat_map(|(_, entry)| entry.overrulings()) {
            self.note(
                now,
                if direction == Direction::Back {
                    Deed::Retracted { turn, what }
                } else {
                    Deed::Overruled { turn, what, reason }
                },
            );
        }
        let words = self.discreetly(chief);
        Ok(match group.len() - 1 {
            0 => format!("`{words}`"),
            more => format!("`{words}` and {}", count(more, "more command")),
        })
    }

    /// A command's words as the organizer may read them: under a seal, without what a general decided.
    pub fn discreetly(&self, words: &str) -> String {
        let is_secret = |verb, topic| match verb {
            "order" | "answer" | "away" => true,
            "overrule" => self.game.sequel_of(topic) == Sequel::Secret,
            _ => false,
        };
        match words.split(' ').next_tuple() {
            Some((verb, topic, _)) if self.game.club().seal.is_some() && is_secret(verb, topic) => {
                format!("{verb} {topic} (sealed)")
            }
            _ => words.into(),
        }
    }

    /// What happened in the turns that `wanted` picks, oldest first.
    pub fn log(&self, viewer: Viewer, wanted: impl Fn(u32) -> bool) -> Result<Vec<Told>, Refusal> {
        let mut log = Vec::new();
        for line in self.history.done().iter().filter(|line| wanted(line.turn)) {
            log.extend(self.tell(&line.entry()?.events, viewer)?);
        }
        Ok(log)
    }

    /// At least the last `count` things that happened, if there are so many, oldest first.
    pub fn recent(&self, viewer: Viewer, count: usize) -> Result<Vec<Told>, Refusal> {
        let mut newest_first = Vec::new();
        for line in self.history.done().iter().rev() {
            if newest_first.len() >= count {
                break;
            }
            newest_first.extend(self.tell(&line.entry()?.events, viewer)?.into_iter().rev());
        }
        newest_first.reverse();
        Ok(newest_first)
    }

    pub fn tell(&self, events: &[Json], viewer: Viewer) -> Result<Vec<Told>, Refusal> {
        events.iter().filter_map(|event| self.tell_one(event, viewer).transpose()).collect()
    }

    pub(super) fn tell_one(&self, event: &Json, viewer: Viewer) -> Result<Option<Told>, Refusal> {
        Ok(self.game.tell(event, viewer).map_err(Refusal::Damaged)?.filter(|told| told.weight != Weight::Redundant))
    }
}

/// The command that a batch is known by: its first, unless that only prepares for the one that was typed, as a default
/// does for a step and the time zone for a date.
fn chief<'a>(commands: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    commands.min_by_key(|&words| (words != STEP, words.split(' ').next() == Some(Chore::Zone.id())))
}
