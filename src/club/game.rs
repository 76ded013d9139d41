//! A game with its club around it. The club's commands end here; the rest go on to the game.

use super::{Club, event::ClubEvent};
use crate::{
    dice::Secret,
    document::{Fault, from_json},
    engine::{EventText, SavedPosition, Viewer, is_default, logged, saved},
    form::{Actor, Command, Filler, FormId, Given, Halt, Issued, Refusal, Status, Value},
    game::Game,
    names::ids_read_by,
};
use serde_json::{Value as Json, json};
use std::ops::Deref;

/// It reads as its game does, but for the methods here, which add the club.
pub struct ClubGame {
    pub(super) game: Box<dyn Game>,
    pub(super) club: Club,
    /// What the last command did, in its saved form.
    pub(super) events: Vec<Json>,
    pub(super) rolls: Vec<Json>,
}

impl Deref for ClubGame {
    type Target = dyn Game;

    fn deref(&self) -> &Self::Target {
        self.game.as_ref()
    }
}

impl Clone for ClubGame {
    fn clone(&self) -> Self {
        Self { events: self.events.clone(), rolls: self.rolls.clone(), ..self.with_secret(self.secret().clone()) }
    }
}

/// With a club in which nothing has been arranged yet.
impl From<Box<dyn Game>> for ClubGame {
    fn from(game: Box<dyn Game>) -> Self {
        Self::new(game, Club::default())
    }
}

impl ClubGame {
    pub fn new(game: Box<dyn Game>, club: Club) -> Self {
        let mut new = Self { game, club, events: Vec::new(), rolls: Vec::new() };
        new.pass_on_absences();
        new
    }

    fn pass_on_absences(&mut self) {
        self.game.set_absent(self.club.absent.keys().copied().collect());
    }

    /// From a saved position. `open` makes the game from its share of that.
    pub fn open(
        position: &Json,
        open: impl FnOnce(SavedPosition) -> Result<Box<dyn Game>, Fault>,
    ) -> Result<Self, Fault> {
        let mut progress = position["progress"].clone();
        let club = progress.as_object_mut().and_then(|progress| progress.remove("club")).unwrap_or(json!({}));
        let game =
            open(SavedPosition { factions: &position["factions"], progress: &progress, state: &position["state"] })?;
        let club: Club = game.names().scope(|| from_json(&club, &["position", "progress", "club"]))?;
        club.check().map_err(Fault::impossible)?;
        Ok(Self::new(game, club))
    }

    /// The same campaign at another of its saved positions.
    pub fn at_position(&self, position: &Json) -> Result<Self, Fault> {
        Self::open(position, |saved| self.game.at_position(saved))
    }

    /// All that commands change, in its saved form.
    pub fn position(&self) -> Json {
        let mut position = self.game.position();
        if !is_default(&self.club) {
            position["progress"]["club"] = self.names().scope(|| saved(&self.club));
        }
        position
    }

    /// The game alone, which is all that bots need.
    pub fn bare(&self) -> &(dyn Game + 'static) {
        self.game.as_ref()
    }

    pub fn club(&self) -> &Club {
        &self.club
    }

    /// The same position with other dice.
    pub fn with_secret(&self, secret: Secret) -> Self {
        Self::new(self.game.with_secret(secret), self.club.clone())
    }

    /// A copy whose forms tell `viewer` no secret.
    pub fn redacted(&self, viewer: Viewer) -> Self {
        Self::new(self.game.redacted(viewer), self.club.clone())
    }

    /// Runs a form without entering it. Returns the values for a [`Command::Enter`].
    pub fn fill(&self, form: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt> {
        match *form {
            FormId::Club(command) => self.fill_club_form(command, filler).map(|(_, values)| values),
            _ => self.game.fill(form, filler),
        }
    }

    /// Refuses the command with no change, or applies it.
    pub fn execute(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.events.clear();
        self.rolls.clear();
        if self.is_over() {
            return Err(Refusal::Over);
        }
        issued.by.may_give(self, command)?;
        let status = match command {
            Command::Enter { .. } => {
                self.enter(command, issued)?;
                self.answer_for_absentees(issued);
                Status::Done
            }
            Command::Step => self.step(issued)?,
            Command::End => self.pass_on(issued, command)?,
        };
        // No order makes a battle, and orders are most of what is entered.
        if !matches!(command, Command::Enter { form: FormId::Order(_), .. }) {
            self.list_fixtures(issued.at);
        }
        Ok(status)
    }

    /// Enters a filled form for someone who may give it.
    pub(super) fn enter(&mut self, command: &Command, issued: Issued) -> Result<(), Refusal> {
        let Command::Enter { form, values } = command else { return Err(Refusal::Forbidden) };
        let needs_consent = match form {
            FormId::Action(action) => !action.is_secret(),
            _ => matches!(form, FormId::Result(_)),
        };
        match (form, issued.by) {
            (&FormId::Club(command), _) => {
                let (change, _) = self.fill_club_form(command, &mut Given(values.iter()))?;
                self.apply(change, issued)?;
                self.pass_on_absences();
                Ok(())
            }
            (_, Actor::Faction(by)) if needs_consent => {
                self.game.fill(form, &mut Given(values.iter()))?;
                self.propose(by, form, values, issued)
            }
            _ => self.enter_and_void(command, issued),
        }
    }

    fn step(&mut self, issued: Issued) -> Result<Status, Refusal> {
        let before = self.before_step();
        let was_closed = self.witnessing().awaited().is_some();
        self.order_for_absentees(issued);
        let mut status = self.pass_on(issued, &Command::Step)?;
        while self.answer_for_absentees(issued) && status == Status::Waiting {
            status = self.pass_on(issued, &Command::Step)?;
        }
        if !was_closed {
            self.call_witness();
        }
        self.lapse(before, issued.at);
        Ok(status)
    }

    pub(super) fn pass_on(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        let status = self.game.execute(issued, command)?;
        self.take_account();
        Ok(status)
    }

    /// Adds what the game has just done to what the command has.
    pub(super) fn take_account(&mut self) {
        let (events, rolls) = self.game.account();
        self.events.extend(events);
        self.rolls.extend(rolls);
    }

    pub(super) fn announce(&mut self, event: ClubEvent) {
        self.events.push(json!({ "club": self.game.names().scope(|| logged(&event)) }));
    }

    /// The last command's events and rolls, in their saved form.
    pub fn account(&self) -> (Vec<Json>, Vec<Json>) {
        (self.events.clone(), self.rolls.clone())
    }

    /// A saved event in words; `None` if it is not for `viewer`.
    pub fn tell(&self, event: &Json, viewer: Viewer) -> Result<Option<EventText>, String> {
        let (told, ids) = ids_read_by(event, || self.sentence(event, viewer));
        Ok(told?.map(|told| EventText { about: [told.about, ids].concat(), ..told }))
    }

    /// The number of the proposal that a saved event makes.
    pub fn proposal_in(&self, event: &Json) -> Option<u32> {
        let own = event.get("club")?;
        match self.names().scope(|| from_json(own, &[])) {
            Ok(ClubEvent::Proposed(proposal)) => Some(proposal.number),
            _ => None,
        }
    }

    fn sentence(&self, event: &Json, viewer: Viewer) -> Result<Option<EventText>, String> {
        let Some(own) = event.get("club") else { return self.game.tell(event, viewer) };
        let names = self.names();
        let own: ClubEvent = names.scope(|| from_json(own, &[])).map_err(|_| format!("unknown event {event}"))?;
        let text = || EventText { text: own.tell(names), weight: own.weight(), ..EventText::default() };
        Ok(viewer.sees(own.audience()).then(text))
    }
}
