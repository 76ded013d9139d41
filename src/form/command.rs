//! All changes are commands: a key, a subcommand and a bot all make a [`Command`].

use super::{ClubCommand, Domain, Pick, Term, Value};
use crate::{
    map::SectionId,
    names::{FactionId, Named, Names, Subject},
};
use jiff::{Timestamp, ZonedDateTime, civil::Date};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    /// A filled form.
    Enter { form: FormId, values: Vec<Value> },
    /// Resolves the phase and enters the next, unless something is awaited.
    Step,
    /// Ends the campaign as it stands.
    End,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FormId {
    Order(Subject),
    /// The open question with this label.
    Answer(String),
    Result(BattleId),
    /// Dice thrown by hand.
    Roll,
    /// One of the rule set's own commands, such as an alliance.
    Action(&'static Term),
    /// One of the commands that every rule set has, such as a deadline.
    Club(ClubCommand),
}

impl FormId {
    /// Whether it records a game that need not have been announced.
    pub fn records_game(&self) -> bool {
        matches!(self, Self::Action(term) if term.is_result)
    }

    /// Whether it changes the position by hand.
    pub fn overrules(&self) -> bool {
        matches!(self, Self::Club(ClubCommand::Overrule | ClubCommand::Admit | ClubCommand::Withdraw))
    }

    /// Whether it records a game's result, announced or not.
    pub fn is_result(&self) -> bool {
        matches!(self, Self::Result(_) | Self::Action(Term { is_result: true, .. }))
    }

    /// Whom it orders, if it is an order.
    pub fn subject(&self) -> Option<Subject> {
        if let Self::Order(subject) = *self { Some(subject) } else { None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BattleId {
    /// Where a section holds at most one battle.
    At(SectionId),
    Numbered(u32),
}

impl Pick for BattleId {
    const DOMAIN: Domain = Domain::Names;

    fn value(&self) -> Value {
        match *self {
            Self::At(section) => Value::Section(section),
            Self::Numbered(number) => Value::Amount(number.into()),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        match *value {
            Value::Section(section) => Some(Self::At(section)),
            Value::Amount(number) => number.try_into().ok().map(Self::Numbered),
            _ => None,
        }
    }
}

impl BattleId {
    pub fn number(self) -> Option<u32> {
        if let Self::Numbered(number) = self { Some(number) } else { None }
    }

    pub fn section(self) -> Option<SectionId> {
        if let Self::At(section) = self { Some(section) } else { None }
    }
}

impl Named for BattleId {
    fn name(&self, names: &Names) -> String {
        match self {
            Self::At(section) => section.name(names),
            Self::Numbered(number) => number.to_string(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    Organizer,
    /// A general, who may give the faction's own orders and answers, and make proposals.
    Faction(FactionId),
    /// May only look.
    Spectator,
}

/// When a command was given: the core's only source of the date.
#[derive(Debug, Clone, Copy)]
pub struct Moment {
    pub at: Timestamp,
    pub offset: jiff::tz::Offset,
}

impl Moment {
    /// For simulations and tests, which have no use for the time.
    pub const EPOCH: Self = Self { at: Timestamp::UNIX_EPOCH, offset: jiff::tz::Offset::UTC };

    pub fn date(self) -> Date {
        self.offset.to_datetime(self.at).date()
    }
}

impl From<ZonedDateTime> for Moment {
    fn from(time: ZonedDateTime) -> Self {
        Self { at: time.timestamp(), offset: time.offset() }
    }
}

impl std::fmt::Display for Moment {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.0}", self.at.display_with_offset(self.offset))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Issued {
    pub by: Actor,
    pub at: Moment,
}

impl Issued {
    pub fn by_organizer(at: Moment) -> Self {
        Self { by: Actor::Organizer, at }
    }
}

/// How an accepted command left the campaign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done,
    /// A step stayed in its phase, for an answer, a die or a result.
    Waiting,
}

impl Actor {
    pub fn faction(self) -> Option<FactionId> {
        if let Self::Faction(faction) = self { Some(faction) } else { None }
    }
}
