//! What happened, as typed values that become sentences only when someone reads them.

use super::{Outcome, RandomEvent, Route, Rules, asked_of};
use crate::{
    dice::Face,
    document::from_json,
    form::BattleId,
    map::SectionId,
    names::{FactionId, Id, Names, say},
    text::capitalised,
};
use itertools::Itertools;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Who is looking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Organizer,
    /// An organizer who has sealed the orders, with the faction that they play.
    Sealed(Option<FactionId>),
    Faction(FactionId),
    Public,
}

/// Who may know of something, besides the organizer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    Only(FactionId),
    /// Those whom a proposal is between. It is no secret from an organizer, who may have to confirm it.
    Parties(FactionId, Option<FactionId>),
}

impl Viewer {
    pub fn sees(self, audience: Audience) -> bool {
        match audience {
            Audience::Everyone => true,
            Audience::Only(faction) => {
                [Self::Organizer, Self::Faction(faction), Self::Sealed(Some(faction))].contains(&self)
            }
            Audience::Parties(one, other) => {
                self.organizes() || [Some(one), other].into_iter().flatten().any(|party| self == Self::Faction(party))
            }
        }
    }

    pub fn organizes(self) -> bool {
        matches!(self, Self::Organizer | Self::Sealed(_))
    }
}

/// An event in words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct EventText {
    pub text: String,
    /// The numbered ruling behind it.
    pub rule: Option<&'static str>,
    /// It opens a phase, and heads what follows.
    pub heading: bool,
    /// The turn of the phase that it opens.
    pub opens_turn: Option<u32>,
    pub ends_campaign: bool,
    /// The factions, pieces, sections and battles that it is about.
    pub about: Vec<Id>,
    pub weight: Weight,
    pub route: Option<Route>,
    pub result: Option<(BattleId, Outcome)>,
    /// See [`Event::gains`].
    pub gains: Vec<(FactionId, SectionId)>,
    /// See [`Event::as_cause`].
    pub as_cause: Option<String>,
}

/// How much an event matters to the story of a turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// The next event says the same, so no log shows it.
    Redundant,
    /// Book-keeping: an order given, an answer, a die.
    #[default]
    Routine,
    /// What a roll on a table did. The story has it only after that roll.
    Effect,
    /// Part of the story, though nobody need stop to read it: a march, a challenge.
    Detail,
    /// It changed the map or an army a little.
    Notable,
    /// Everyone will talk of it: a battle won, a betrayal, a faction's end.
    Headline,
}

/// A rule set's events. Each holds all that its sentence needs, since the position moves on.
/// A search finds one by its factions, pieces and sections, and by a number in a field called `battle`.
pub trait Event: Clone + Serialize + DeserializeOwned + Send + Sync {
    /// The ruling's number, and the sentence.
    fn tell(&self, names: &Names) -> (&'static str, String);

    fn audience(&self) -> Audience {
        Audience::Everyone
    }

    fn weight(&self) -> Weight {
        Weight::Routine
    }

    /// For a roll on a table: its sentence in a story, where its effects follow.
    fn as_cause(&self, _: &Names) -> Option<String> {
        None
    }

    /// The game whose result it records.
    fn result(&self) -> Option<(BattleId, Outcome)> {
        None
    }

    /// The sections that its sentence says a faction has come to own, so that a story need not say it again.
    fn gains(&self) -> Vec<(FactionId, SectionId)> {
        Vec::new()
    }

    /// The move that it tells of, for a map's arrows.
    fn route(&self) -> Option<Route> {
        None
    }
}

/// The engine's own events, and around them the rule set's.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LoggedEvent<E> {
    Began {
        turn: u32,
        phase: String,
    },
    Answered {
        faction: Option<FactionId>,
        question: String,
        answer: String,
    },
    AnswerDropped {
        faction: Option<FactionId>,
        question: String,
        answer: String,
    },
    DiceEntered {
        label: String,
        faces: Vec<Face>,
    },
    DiceUnused {
        label: String,
        faces: Vec<Face>,
    },
    DieTooHigh {
        label: String,
        face: Face,
        sides: Face,
    },
    Overruled {
        what: String,
        reason: String,
    },
    Graded {
        battle: String,
        grade: String,
    },
    /// A game that was still to be played as the campaign ended.
    Unfought {
        battle: String,
        factions: Vec<FactionId>,
    },
    Over {
        cause: Ending,
        winners: Vec<FactionId>,
    },
    Random(RandomEvent),
    /// Read apart, by [`Self::read`]: as an untagged variant it would take twice the code.
    #[serde(untagged, skip_deserializing)]
    Rules(E),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Decided,
    LastTurn,
    EndDate,
    Organizer,
}

impl<E: Event> LoggedEvent<E> {
    pub(crate) fn read(saved: &serde_json::Value) -> Option<Self> {
        from_json(saved, &[]).or_else(|_| from_json(saved, &[]).map(Self::Rules)).ok()
    }

    /// `None` if it is not for `viewer` to know.
    pub fn tell<R: Rules>(&self, names: &Names, viewer: Viewer) -> Option<EventText> {
        let audience = match self {
            Self::Rules(event) => event.audience(),
            Self::Answered { faction, .. } | Self::AnswerDropped { faction, .. } => {
                faction.map_or(Audience::Everyone, Audience::Only)
            }
            _ => Audience::Everyone,
        };
        let plain = |text| (None, text);
        let (rule, text) = match self {
            _ if !viewer.sees(audience) => return None,

            Self::Began { turn, phase } => plain(format!("Turn {turn}: {}", capitalised(phase))),
            Self::Answered { faction, question, answer } => {
                let (topic, answer) = (names.decision(question, &R::questions()), names.spoken_answer(answer));
                plain(format!("{} chose {topic}: {answer}.", asked_of(*faction, names)))
            }
            Self::AnswerDropped { faction, question, answer } => {
                let (topic, answer) = (names.decision(question, &R::questions()), names.spoken_answer(answer));
                plain(format!(
                    "{} must choose again {topic}: {answer} is no longer an option.",
                    asked_of(*faction, names)
                ))
            }
            Self::DiceEntered { label, faces } => {
                plain(format!("Thrown by hand for {label}: {}.", faces.iter().join(", ")))
            }
            Self::DiceUnused { label, faces } => {
                plain(format!("Entered by hand for {label} but never used: {}.", faces.iter().join(", ")))
            }
            Self::DieTooHigh { label, face, sides } => {
                plain(format!("The {face} entered by hand for {label} was set aside: that die has {sides} faces."))
            }
            Self::Overruled { what, reason } => plain(format!("By the organizer's ruling: {what}. Reason: {reason}")),
            Self::Graded { battle, grade } => plain(format!("The grade of battle {battle}: {grade}.")),
            Self::Unfought { battle, factions } => {
                let sides = if factions.is_empty() { String::new() } else { say!(names, " ({})", factions) };
                (Some(R::INFO.victory_rule), format!("Battle {battle}{sides} is undecided, and counts for nothing."))
            }
            Self::Over { cause, winners } => (Some(R::INFO.victory_rule), over(*cause, winners, names)),
            Self::Random(event) => (Some(R::INFO.events_rule), event.sentence(names)),
            Self::Rules(event) => {
                let (rule, text) = event.tell(names);
                (Some(rule), text)
            }
        };
        let result = if let Self::Rules(event) = self { event.result() } else { None };
        let (weight, route) = match self {
            Self::Rules(event) => (event.weight(), event.route()),
            Self::Random(event) => (event.weight(), None),
            Self::Over { .. } | Self::Overruled { .. } => (Weight::Headline, None),
            Self::Unfought { .. } | Self::Graded { .. } => (Weight::Notable, None),
            Self::Answered { question, .. } if R::is_go(question) => (Weight::Redundant, None),
            _ => (Weight::Routine, None),
        };
        let about = match self {
            Self::Answered { question: label, .. }
            | Self::AnswerDropped { question: label, .. }
            | Self::DiceEntered { label, .. }
            | Self::DiceUnused { label, .. }
            | Self::DieTooHigh { label, .. } => names.subjects_in(label).map(Id::from).collect(),
            _ => Vec::new(),
        };
        let opens_turn = if let Self::Began { turn, .. } = self { Some(*turn) } else { None };
        Some(EventText {
            text,
            rule,
            heading: opens_turn.is_some(),
            opens_turn,
            ends_campaign: matches!(self, Self::Over { .. }),
            about,
            weight,
            route,
            result,
            gains: if let Self::Rules(event) = self { event.gains() } else { Vec::new() },
            as_cause: match self {
                Self::Rules(event) => event.as_cause(names),
                Self::Random(event) => event.as_cause(names),
                _ => None,
            },
        })
    }
}

fn over(cause: Ending, winners: &[FactionId], names: &Names) -> String {
    let cause = match cause {
        Ending::Decided => "The campaign is decided",
        Ending::LastTurn => "The last turn is played",
        Ending::EndDate => "The end date has passed",
        Ending::Organizer => "The organizer ended the campaign",
    };
    format!("{cause}. {}.", verdict(winners, names))
}

/// "Red wins", without a full stop.
pub(crate) fn verdict(winners: &[FactionId], names: &Names) -> String {
    match &names.teams_of(winners.iter().copied())[..] {
        [] => "Nobody wins".into(),
        [winner] => say!(names, "{} wins", winner),
        teams => say!(names, "{} share the win", teams),
    }
}
