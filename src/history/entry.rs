//! One command in the history: its words for people, and what it was for the program.

use super::patch::Change;
use crate::{
    club::ClubGame,
    document::from_json,
    engine::{Roll, is_default, logged},
    form::{
        Actor, ClubCommand, Command, Field, Filler, FormId, Given, Halt, Issued, Moment, Pick, Refusal, Terms, Value,
        print_command,
    },
    names::{Id, Named, Names, Subject},
    text::{quoted, slug},
};
use jiff::fmt::temporal::Pieces;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::ops::Not;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// In the canonical words of the command line.
    #[serde(rename = "do")]
    pub command: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub form: EntryForm,
    /// The place, from 0, of the word that names a battle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle: Option<usize>,
    /// It tells a faction's secret, as every order and answer does without saying so.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub secret: bool,
    /// The [`Id`]s that an overruling names in public.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub about: Vec<Json>,
    /// The faction that gave it, unless the organizer did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    pub at: String,
    /// Undone and redone together with the entry before it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub joined: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Json>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Json>,
    pub patch: Vec<Change>,
}

/// A [`FormId`] as it is saved, with the id of its subject.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EntryForm {
    #[default]
    Step,
    End,
    Order(String),
    Answer(String),
    Result(String),
    Roll,
    Action(String),
    Club(ClubCommand),
}

impl EntryForm {
    pub fn of(command: &Command, names: &Names) -> Self {
        match command {
            Command::Step => Self::Step,
            Command::End => Self::End,
            Command::Enter { form, .. } => match form {
                FormId::Order(subject) => Self::Order(subject.value().id(names)),
                FormId::Answer(label) => Self::Answer(label.clone()),
                FormId::Result(battle) => Self::Result(battle.name(names)),
                FormId::Roll => Self::Roll,
                FormId::Action(action) => Self::Action(action.id.into()),
                FormId::Club(command) => Self::Club(*command),
            },
        }
    }

    /// Whether it only moves the campaign on, and enters nothing.
    pub fn moves_on(&self) -> bool {
        matches!(self, Self::Step | Self::End)
    }

    /// Whom it orders, if it is an order.
    pub fn ordered(&self, names: &Names) -> Option<Subject> {
        if let Self::Order(id) = self { names.subject_with_id(id) } else { None }
    }
}

impl Entry {
    /// What can be said of `command` before it is given in `game`.
    pub(super) fn of(command: &Command, game: &ClubGame) -> Self {
        let names = game.names();
        let entry =
            Self { command: print_command(command, names), form: EntryForm::of(command, names), ..Self::default() };
        let Command::Enter { form, values } = command else { return entry };
        let verb = match form {
            FormId::Action(action) => action,
            FormId::Club(command) => command.term(),
            FormId::Result(_) => return Self { battle: Some(1), ..entry },
            _ => return entry,
        };
        let mut finder = BattleFinder { given: Given(values.iter()), found: None };
        let _ = game.fill(form, &mut finder);
        let secret = verb.is_secret() || matches!(values.first(), Some(Value::Term(kind)) if kind.is_secret());
        Self { battle: finder.found.map(|field| field + 1), secret, ..entry }
    }

    /// Notes what an overruling's `values` name. Where a secret one sends a piece is part of the secret.
    pub fn note_ids(&mut self, values: &[Value], names: &Names) {
        let id = |value: &Value| match value {
            Value::Section(section) if !self.secret => Some(Id::Section(*section)),
            Value::Text(name) if self.form == EntryForm::Club(ClubCommand::Admit) => {
                names.faction_with_id(&slug(name)).map(Id::Faction)
            }
            value => Subject::from_value(value).map(Id::from),
        };
        self.about = names.scope(|| values.iter().filter_map(id).map(|id| logged(&id)).collect());
    }

    /// What all its events are about, besides the ids that each holds.
    pub(super) fn ids(&self, names: &Names) -> Vec<Id> {
        let named = names.scope(|| Vec::from_iter(self.about.iter().filter_map(|id| from_json(id, &[]).ok())));
        named.into_iter().chain(self.form.ordered(names).map(Id::from)).collect()
    }

    pub fn is_secret(&self) -> bool {
        self.secret || matches!(self.form, EntryForm::Order(_) | EntryForm::Answer(_))
    }

    pub fn rolls(&self) -> Result<Vec<Roll>, Refusal> {
        let rolls = self.rolls.iter().map(Roll::deserialize).collect::<Result<_, _>>();
        rolls.map_err(|error| Refusal::Damaged(error.to_string()))
    }

    /// Who gave it, and when.
    pub fn issued(&self, names: &Names) -> Result<Issued, String> {
        let faction =
            |id: &String| names.faction_with_id(id).map(Actor::Faction).ok_or_else(|| names.unknown_faction(id));
        let offset = Pieces::parse(&self.at).ok().and_then(|pieces| pieces.to_numeric_offset());
        let (at, offset) =
            self.at.parse().ok().zip(offset).ok_or_else(|| format!("{} is not a time", quoted(&self.at)))?;
        Ok(Issued { by: self.by.as_ref().map_or(Ok(Actor::Organizer), faction)?, at: Moment { at, offset } })
    }
}

/// Fills a form with given values, as far as the field that names a battle.
struct BattleFinder<'a> {
    given: Given<'a>,
    found: Option<usize>,
}

impl Filler for BattleFinder<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        if field.is_battle {
            self.found = Some(field.earlier.len());
            return Err(Halt::Paused);
        }
        self.given.fill(field, names)
    }
}
