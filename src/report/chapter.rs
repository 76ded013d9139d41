//! One turn, cut out of the history: the positions around it, its events and its rolls.
//!
//! The step that ends a turn also opens the next, so one entry of the history can belong to two chapters.

use crate::{
    club::{ClubGame, View},
    dice::Stream,
    engine::{EventText, Roll, Viewer},
    form::Refusal,
    history::{Campaign, Entry},
};
use serde_json::Value as Json;

pub struct Chapter<'a> {
    /// The campaign as it stands today.
    pub live: &'a Campaign,
    pub turn: u32,
    pub start: Campaign,
    /// If the turn is finished, the next has just begun here.
    pub end: Campaign,
    /// Each with the number of commands before its own.
    events: Vec<(usize, Json)>,
    /// Each label once, with all its dice.
    pub rolls: Vec<Roll>,
}

/// What a command did in one turn.
#[derive(Default)]
struct TurnPart {
    events: Vec<Json>,
    rolls: Vec<Roll>,
}

impl<'a> Chapter<'a> {
    pub fn of(live: &'a Campaign, turn: u32) -> Result<Self, Refusal> {
        Self::ending_in(live, turn, live.at_end_of(turn)?)
    }

    /// The chapter before this one. Going back like this reads the history only once.
    pub fn previous(self) -> Result<Option<Self>, Refusal> {
        let turn = self.start.history().done().last().map(|line| line.turn);
        turn.map(|turn| Self::ending_in(self.live, turn, self.start)).transpose()
    }

    fn ending_in(live: &'a Campaign, turn: u32, end: Campaign) -> Result<Self, Refusal> {
        let start = end.at_start_of(turn)?;
        let earlier = start.history().done();
        let mut parts = Vec::new();
        if let Some(line) = earlier.last() {
            parts.push(TurnPart::of(line.entry()?)?.split_off(start.game()));
        }
        let first = earlier.len() - parts.len();
        for entry in end.entries(turn)? {
            parts.push(TurnPart::of(entry)?);
        }
        if let Some(last) = parts.last_mut().filter(|_| end.game().turn() > turn) {
            last.split_off(end.game());
        }
        let mut chapter = Self { live, turn, start, end, events: Vec::new(), rolls: Vec::new() };
        for (command, TurnPart { events, rolls }) in (first..).zip(parts) {
            chapter.events.extend(events.into_iter().map(|event| (command, event)));
            rolls.into_iter().for_each(|roll| chapter.add(roll));
        }
        Ok(chapter)
    }

    /// A later step may read a roll again, and add dice to it.
    fn add(&mut self, roll: Roll) {
        let continued = |earlier: &&mut Roll| {
            (&earlier.label, earlier.sides) == (&roll.label, roll.sides)
                && earlier.faces.iter().zip(&roll.faces).all(|(first, second)| first == second)
        };
        match self.rolls.iter_mut().find(continued) {
            Some(earlier) if earlier.faces.len() < roll.faces.len() => *earlier = roll,
            Some(_) => {}
            None => self.rolls.push(roll),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.end.game().turn() > self.turn || self.end.game().is_over()
    }

    /// Whether play is still in the phase in which this chapter ends.
    pub fn is_current(&self) -> bool {
        let then = self.end.game();
        let now = self.live.game();
        (then.turn(), then.phase()) == (now.turn(), now.phase())
    }

    /// The position at the end. The next deadline and announcement usually come just after that, and are taken in.
    pub fn view(&self, viewer: Viewer) -> View {
        let mut view = self.end.view(viewer);
        if self.is_finished() && self.is_current() {
            let today = self.live.game().view(viewer).club;
            (view.club.zone, view.club.deadlines, view.club.fixtures) = (today.zone, today.deadlines, today.fixtures);
            view.club.notices = today.notices;
        }
        view
    }

    /// The position that says what is due. While the next turn is in play that is today's, since its first questions
    /// come only once it is stepped.
    pub fn view_of_dues(&self, viewer: Viewer) -> View {
        let now = self.live.game();
        let is_in_play = self.is_finished() && now.turn() == self.end.game().turn() && !now.is_over();
        if is_in_play { self.live.view(viewer) } else { self.view(viewer) }
    }

    /// "Turn 4", or "Set-up".
    pub fn name(&self) -> String {
        if self.turn == 0 { "Set-up".into() } else { format!("Turn {}", self.turn) }
    }

    /// What `viewer` may know, each with the argument of [`Campaign::after`] that leads to just before it.
    pub fn numbered(&self, viewer: Viewer) -> Result<Vec<(usize, EventText)>, Refusal> {
        let tell = |(command, event): &(usize, Json)| {
            Some(self.end.game().tell(event, viewer).transpose()?.map(|told| (*command, told)))
        };
        self.events.iter().filter_map(tell).collect::<Result<_, _>>().map_err(Refusal::Damaged)
    }

    /// What `viewer` knows and the public does not.
    pub fn secrets(&self, viewer: Viewer) -> Result<Vec<EventText>, Refusal> {
        let secret = |event: &&Json| matches!(self.end.game().tell(event, Viewer::Public), Ok(None));
        self.end.tell(&Vec::from_iter(self.events.iter().map(|(_, event)| event).filter(secret).cloned()), viewer)
    }
}

impl TurnPart {
    fn of(entry: Entry) -> Result<Self, Refusal> {
        Ok(Self { rolls: entry.rolls()?, events: entry.events })
    }

    /// Takes out what belongs to the turn that has just begun in `game`.
    fn split_off(&mut self, game: &ClubGame) -> Self {
        let opens_turn = |event: &Json| {
            game.tell(event, Viewer::Public)
                .is_ok_and(|told| told.and_then(|told| told.opens_turn) == Some(game.turn()))
        };
        let Some(began) = self.events.iter().rposition(opens_turn) else {
            return Self::default();
        };
        let mut used = match game.position()["progress"]["used_dice"].take() {
            Json::Object(used) => used,
            _ => serde_json::Map::new(),
        };
        // Both turns may use one label, so the dice must also be the new key's.
        let is_new = |roll: &&Roll| {
            let stream = if roll.hidden { Stream::Hidden } else { Stream::Public };
            let key = game.witnessing().key(game.secret(), stream, game.turn(), &roll.label);
            let from_key = |(index, &face)| key.face(&roll.label, index, roll.sides) == face;
            !roll.after_word
                && used.remove(&roll.label).is_some()
                && roll.by_hand == 0
                && roll.faces.iter().enumerate().all(from_key)
        };
        let new = self.rolls.iter().rev().take_while(is_new).count();
        Self { events: self.events.split_off(began), rolls: self.rolls.split_off(self.rolls.len() - new) }
    }
}
