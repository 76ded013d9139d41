//! A game with its history: what a save holds and a front end drives.

use super::{
    Actor, Command, Deed, Game, History, Issued, Moment, Note, Refusal, Status, Told, Viewer, Word,
    history::Entry,
    patch::{self, Direction},
    phrase::{print_command, read_answer, read_order},
};
use crate::text::{count, mend_among, quoted};
use serde_json::Value as Json;

pub struct Campaign {
    pub name: String,
    pub(super) game: Box<dyn Game>,
    pub(super) history: History,
}

impl Clone for Campaign {
    fn clone(&self) -> Self {
        Self::new(self.name.clone(), self.game.with_secret(self.game.secret().clone()), self.history.clone())
    }
}

/// How far to step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stepping<'a> {
    /// Go on until this phase is entered or the campaign is over.
    pub to: Option<&'a str>,
    /// Answer questions with their defaults.
    pub defaults: bool,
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

    /// Starts a run of commands that one undo takes back.
    pub fn batch(&mut self, issued: Issued) -> Batch<'_> {
        Batch { position: self.game.position(), campaign: self, issued, joined: false, told: Vec::new() }
    }

    /// Takes back the last batch. Returns what it was.
    pub fn undo(&mut self, now: Moment) -> Result<String, Refusal> {
        let (turn, over) = (self.game.turn(), self.game.is_over());
        let (entries, what) = self.travel(Direction::Back, "undo")?;
        self.history.undone += entries;
        if self.game.turn() < turn || over {
            self.note(now, Deed::ReopenedTurn(self.game.turn()));
        }
        Ok(what)
    }

    /// Repeats the batch that was undone last. Returns what it was.
    pub fn redo(&mut self) -> Result<String, Refusal> {
        let (entries, what) = self.travel(Direction::Forward, "redo")?;
        self.history.undone -= entries;
        Ok(what)
    }

    fn travel(&mut self, direction: Direction, verb: &str) -> Result<(usize, String), Refusal> {
        let group = self.history.group(direction)?;
        let first = if direction == Direction::Back { group.last() } else { group.first() };
        let (_, first) = first.ok_or_else(|| Refusal::NotNow(format!("there is nothing to {verb}")))?;
        let mut position = self.game.position();
        for (turn, entry) in &group {
            patch::apply(&entry.patch, direction, &mut position)
                .map_err(|fault| Refusal::Damaged(format!("in turn {turn}, {fault}")))?;
        }
        self.game.restore(&position).map_err(Refusal::Damaged)?;
        let what = match group.len() - 1 {
            0 => format!("`{}`", first.command),
            more => format!("`{}` and {}", first.command, count(more, "more command")),
        };
        Ok((group.len(), what))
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
        let told = events.iter().filter_map(|event| self.game.tell(event, viewer).transpose());
        told.collect::<Result<_, _>>().map_err(Refusal::Damaged)
    }
}

/// One line of many orders, with how it was read or why it was refused.
#[derive(Debug, Clone)]
pub struct OrderLine {
    pub number: usize,
    pub text: String,
    pub outcome: Result<String, Refusal>,
}

/// Commands that are undone together. A refused one changes nothing, and the batch can go on.
pub struct Batch<'a> {
    campaign: &'a mut Campaign,
    issued: Issued,
    position: Json,
    joined: bool,
    /// What has happened so far, as the actor may know it.
    pub told: Vec<Told>,
}

impl Batch<'_> {
    pub fn campaign(&self) -> &Campaign {
        self.campaign
    }

    pub fn issued(&self) -> Issued {
        self.issued
    }

    pub fn game(&self) -> &dyn Game {
        self.campaign.game()
    }

    pub fn apply(&mut self, command: &Command) -> Result<Status, Refusal> {
        let game = &mut self.campaign.game;
        let turn = game.turn();
        let status = game.execute(self.issued, command)?;
        let (position, (events, rolls)) = (game.position(), game.account());
        let patch = patch::diff(&self.position, &position);
        let (by, viewer) = match self.issued.by {
            Actor::Organizer => (None, Viewer::Organizer),
            Actor::Faction(faction) => (Some(game.names().faction(faction).id.clone()), Viewer::Faction(faction)),
        };
        let command = print_command(command, game.names());
        self.told.extend(self.campaign.tell(&events, viewer)?);
        if !patch.is_empty() {
            let entry =
                Entry { command, by, at: self.issued.at.to_string(), joined: self.joined, rolls, events, patch };
            self.campaign.history.push(turn, &entry);
            (self.position, self.joined) = (position, true);
        }
        Ok(status)
    }

    /// Gives the orders in `text`, one a line. Blank lines and those that start with # are passed over.
    pub fn orders(&mut self, text: &str) -> Vec<OrderLine> {
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let give = |(number, line): (usize, &str)| {
            let outcome = read_order(self.game(), &Word::split(line)).and_then(|command| {
                self.apply(&command)?;
                Ok(self.told.last().map(|told| told.text.clone()).unwrap_or_default())
            });
            OrderLine { number, text: line.into(), outcome }
        };
        lines.map(give).collect()
    }

    /// Steps at least once.
    pub fn step(&mut self, Stepping { to, defaults }: Stepping) -> Result<Status, Refusal> {
        let mut phases: Vec<&str> = self.game().phases().iter().map(|phase| phase.id).collect();
        phases.push(super::game::OVER);
        if let Some(to) = to.filter(|to| !phases.iter().any(|phase| phase.eq_ignore_ascii_case(to))) {
            return Err(Refusal::Unreadable(format!("no phase {}{}", quoted(to), mend_among(to, &phases))));
        }
        loop {
            match self.apply(&Command::Step)? {
                Status::Waiting if defaults && !self.game().questions().is_empty() => {
                    while !self.game().questions().is_empty() {
                        self.take_defaults()?;
                    }
                }
                Status::Done
                    if to.is_some_and(|to| !to.eq_ignore_ascii_case(self.game().phase())) && !self.game().is_over() => {
                }
                status => return Ok(status),
            }
        }
    }

    /// Answers the questions that are open now with their defaults, but not those that follow from them.
    pub fn take_defaults(&mut self) -> Result<(), Refusal> {
        for question in self.game().questions().to_vec() {
            if self.game().questions().contains(&question) {
                self.apply(&read_answer(self.game(), &question.label, &Word::split(&question.default))?)?;
            }
        }
        Ok(())
    }
}
