//! A game with its history: what a save holds and a front end drives.

mod batch;
mod entries;
mod entry;
mod lines;
mod lost;
mod past;
mod patch;
mod peek;
mod record;
mod replay;
mod seats;
mod stepping;
mod witnessed;

pub use batch::Batch;
pub use entries::History;
pub use entry::{Entry, EntryForm};
pub use lines::{Line, Lines};
pub use past::{
    Point,
    search::{LogFilter, PastCommand},
};
pub use patch::{Direction, apply, diff};
pub use peek::has_new_dice;
pub use record::{AuditEntry, Note, plain_time};
pub use replay::{Amendment, Awaited, Correction, Target};
pub use seats::Seat;
pub use stepping::Stepping;

use crate::{
    club::{Club, ClubGame},
    dice::Secret,
    document::Table,
    engine::{Audience, EventText, Loader, Viewer, Weight},
    form::{Actor, ClubCommand, Command, FormId, Issued, Moment, Pick, Refusal, Value},
    game::RuleSet,
    names::{FactionId, Named},
    text::count,
};
use itertools::Itertools;
use past::HistoryCursor;
use record::Overruled;
use serde_json::Value as Json;

#[derive(Clone)]
pub struct Campaign {
    pub name: String,
    pub(super) game: ClubGame,
    pub(super) history: History,
}

impl Campaign {
    pub fn new(name: String, game: ClubGame, history: History) -> Self {
        Self { name, game, history }
    }

    /// From a setup file. `secret` is used unless the file has a seed.
    pub fn create(rules: RuleSet, file: &Table, load: &Loader, secret: Secret) -> Option<Self> {
        let name = file.name("Winter War");
        let mut club = Club::default();
        let game = (rules.create)(file, load, secret, &mut |setup| club = Club::read(setup))?;
        Some(Self::new(name?, ClubGame::new(game, club), History::default()))
    }

    pub fn game(&self) -> &ClubGame {
        &self.game
    }

    /// A few hex digits that stand for its rules and name, where users' text must stay out.
    pub fn mark(&self) -> String {
        const DIGITS: usize = 8;
        crate::dice::sha256(&format!("{} {}", self.game.info().id, self.name))[..DIGITS].into()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The game as `actor` must fill its forms: nothing that they offer or refuse tells another's secret.
    pub fn forms_for(&self, actor: Actor) -> ClubGame {
        self.game.redacted(actor.viewer(self.game()))
    }

    /// Puts something on the record, which undo never touches.
    pub fn note(&mut self, now: Moment, kind: AuditEntry) {
        self.history.record.push(Note { at: now.to_string(), kind });
    }

    pub fn remember_report_format(&mut self, id: &str) {
        self.history.report_format = Some(id.into());
    }

    /// The general whose own command `undo` would take back.
    pub fn last_given_by(&self) -> Option<FactionId> {
        self.game.names().faction_with_id(&self.history.done().last()?.entry().ok()?.by?)
    }

    /// Takes back the last batch. Returns what it was.
    pub fn undo(&mut self, Issued { by, at: now }: Issued) -> Result<String, Refusal> {
        by.must_organize()?;
        let general = self.last_given_by();
        let what = self.travel(Direction::Back, now)?;
        Ok(match general {
            Some(general) => format!("{what}, which {} gave; its seat says so", general.name(self.game.names())),
            None => what,
        })
    }

    /// Repeats the batch that was undone last. Returns what it was.
    pub fn redo(&mut self, Issued { by, at: now }: Issued) -> Result<String, Refusal> {
        by.must_organize()?;
        self.travel(Direction::Forward, now)
    }

    /// Applies one batch's patches, or changes nothing. Returns what the batch was.
    fn travel(&mut self, direction: Direction, now: Moment) -> Result<String, Refusal> {
        let group = self.history.group(direction)?;
        let commands = group.iter().map(|(_, entry)| entry);
        let (verb, main) = match direction {
            Direction::Back => ("undo", main_command(commands.rev())),
            Direction::Forward => ("redo", main_command(commands)),
        };
        let main = main.ok_or_else(|| Refusal::NotNow(format!("there is nothing to {verb}")))?;
        let mut moved = self.clone();
        let mut cursor = HistoryCursor::at(self.game());
        for (turn, entry) in &group {
            let left = cursor.clone();
            cursor.apply(*turn, entry, direction)?;
            if direction == Direction::Back {
                moved.note_undone(entry, &cursor, &left, now)?;
                moved.lose_to_undo(*turn, moved.history.done().len(), entry);
                moved.history.undone += 1;
            } else {
                moved.follow_peek(&entry.command, left.position(), cursor.position(), cursor.date());
                moved.history.undone -= 1;
            }
        }
        moved.game = cursor.game()?;
        let turn = moved.game.turn();
        for Overruled { what, reason } in group.iter().flat_map(|(_, entry)| entry.overrulings()) {
            let kind = match direction {
                Direction::Back => AuditEntry::Retracted { turn, what },
                Direction::Forward => AuditEntry::Overruled { turn, what, reason },
            };
            moved.note(now, kind);
        }
        moved.note_unsealing(self, now);
        *self = moved;
        let words = self.words_of(main);
        Ok(match group.len() - 1 {
            0 => format!("`{words}`"),
            more => format!("`{words}` and {}", count(more, "more command")),
        })
    }

    /// A command's words as the organizer may read them: under a seal, without what a general decided.
    pub fn words_of(&self, entry: &Entry) -> String {
        match entry.command.split(' ').next_tuple() {
            Some((verb, subject, _)) if self.game.club().seal.is_some() && entry.is_secret() => {
                format!("{verb} {subject} (sealed)")
            }
            _ => entry.command.clone(),
        }
    }

    /// Puts on the record that a sealed organizer has looked through the seat of `faction`, once a turn.
    pub fn note_look_at(&mut self, faction: FactionId, now: Moment) {
        let kind = AuditEntry::SeatOpened { turn: self.game.turn(), faction: faction.name(self.game.names()) };
        let is_sealed = !self.game.club().organizer().sees(Audience::Only(faction));
        if is_sealed && !self.history.record.iter().any(|note| note.kind == kind) {
            self.note(now, kind);
        }
    }

    /// Puts on the record that this line of play has lost the seal of `old`, if it has.
    pub(super) fn note_unsealing(&mut self, old: &Self, now: Moment) {
        if self.lifts_seal_of(old) {
            self.note(now, AuditEntry::Unsealed { turn: self.game.turn() });
        }
    }

    pub(super) fn lifts_seal_of(&self, old: &Self) -> bool {
        old.game.club().seal.is_some() && self.game.club().seal != old.game.club().seal
    }

    /// Seals this line of play as `old` is sealed.
    pub(super) fn keep_seal_of(&mut self, old: &Self, now: Moment) -> Result<(), Refusal> {
        let own = self.game.club().seal;
        let notes = self.history.record.len();
        let Some(seal) = old.game.club().seal.filter(|&seal| Some(seal) != own && !self.game.is_over()) else {
            return Ok(());
        };
        let played = seal.own.filter(|own| own.index() < self.game.names().factions.len());
        let command = |command, values| Command::Enter { form: FormId::Club(command), values };
        let mut batch = self.batch(Issued::by_organizer(now));
        own.map(|_| batch.apply(&command(ClubCommand::Unseal, Vec::new()))).transpose()?;
        batch.apply(&command(ClubCommand::Seal, vec![played.map_or(Value::Skip, |own| own.value())]))?;
        self.history.record.truncate(notes);
        Ok(())
    }

    /// What happened in the turns that `wanted` picks, oldest first.
    pub fn log(&self, viewer: Viewer, wanted: impl Fn(u32) -> bool) -> Result<Vec<EventText>, Refusal> {
        let mut log = Vec::new();
        let turns = (self.first_turn()..=self.game.turn()).filter(|&turn| wanted(turn));
        for line in turns.flat_map(|turn| self.history.in_turn(turn)) {
            log.extend(self.tell(&line.entry()?.events, viewer)?);
        }
        Ok(log)
    }

    /// At least the last `count` things that happened, if there are so many, oldest first.
    pub fn recent(&self, viewer: Viewer, count: usize) -> Result<Vec<EventText>, Refusal> {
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

    pub fn tell(&self, events: &[Json], viewer: Viewer) -> Result<Vec<EventText>, Refusal> {
        events.iter().filter_map(|event| self.tell_one(event, viewer).transpose()).collect()
    }

    pub(super) fn tell_one(&self, event: &Json, viewer: Viewer) -> Result<Option<EventText>, Refusal> {
        Ok(self.game.tell(event, viewer).map_err(Refusal::Damaged)?.filter(|told| told.weight != Weight::Redundant))
    }
}

/// The command that a batch is known by: its first, unless that only prepares for the one that was typed, as a default
/// does for a step and the time zone for a date.
fn main_command<'a>(entries: impl Iterator<Item = &'a Entry>) -> Option<&'a Entry> {
    entries.min_by_key(|entry| (entry.form != EntryForm::Step, entry.form == EntryForm::Club(ClubCommand::Zone)))
}

/// A sentence of the history's own, to stand among the game's events.
fn plain_event(text: String) -> EventText {
    EventText { text, ..EventText::default() }
}
