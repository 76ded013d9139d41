//! The engine's part of a position: where the campaign stands, and what it waits for.

use super::{Witnessing, is_default};
use crate::{
    dice::Face,
    form::{Term, terms},
    house::House,
    names::{FactionId, Named, Names},
    text::or_list,
};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

/// The phase of a finished campaign.
pub const OVER: &str = "over";
pub const MOST_TURNS: u32 = 1000;

terms! {
    pub enum Thrower {
        Program => Term::new("program", "the program rolls, unless you enter a throw first"),
        Table => Term::new("table", "every die is thrown by hand; the program waits for it"),
        Witnessed => Term::new("witnessed", "the program rolls, from a word that a player posts each turn"),
    }
}

/// The options that every rule set has.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub dice: Thrower,
    pub turns: Option<u32>,
    pub end_date: Option<jiff::civil::Date>,
}

/// How far the phase has run. Steps are saved by name, so that a later version may add some.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// Waiting in one of the steps that open the phase.
    Entering(Cow<'static, str>),
    Open,
    /// Waiting in one of the steps that resolve it.
    Resolving(Cow<'static, str>),
    /// An answer ran the last step; only `step` leaves the phase.
    Resolved,
}

/// A choice that a step waits for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub label: String,
    /// `None` is the organizer.
    pub faction: Option<FactionId>,
    pub text: String,
    pub rule: String,
    /// The options of the answer's first field, in canonical words.
    pub options: Vec<String>,
    /// A whole answer, in canonical words.
    pub default: String,
    /// Its options are its faction's secrets.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}

impl Question {
    pub fn asked_of(&self, names: &Names) -> String {
        asked_of(self.faction, names)
    }

    /// "a or b; default a". A long list is cut short.
    pub fn choices(&self, names: &Names) -> String {
        const MOST: usize = 8;
        let default = names.spoken_answer(&self.default);
        // A first field that leaves no choice says nothing of the others.
        if self.options.len() < 2 {
            return format!("default {default}");
        }
        let shown = if self.options.len() > MOST + 1 { &self.options[..MOST] } else { &self.options };
        let others = Some(self.options.len() - shown.len())
            .filter(|&others| others > 0)
            .map(|others| format!("one of {others} others"));
        let options = or_list(shown.iter().map(|option| names.spoken(option)).chain(others));
        format!("{options}; default {default}")
    }
}

pub(crate) fn asked_of(faction: Option<FactionId>, names: &Names) -> String {
    faction.map_or_else(|| "The organizer".into(), |faction| faction.name(names))
}

/// Dice that a step waits for, when all are thrown by hand.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AwaitedRoll {
    pub label: String,
    pub faction: Option<FactionId>,
    pub purpose: String,
    pub sides: Face,
    /// How many dice the roll needs in all, so far.
    pub dice: usize,
    /// Those of them that it has.
    pub entered: Vec<Face>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress<Phase> {
    pub turn: u32,
    pub phase: Phase,
    pub stage: Stage,
    /// Set when the campaign is over.
    pub winners: Option<Vec<FactionId>>,
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "House::is_published")]
    pub house: Arc<House>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
    /// Given to the waiting step, by label, in canonical words.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub awaited_rolls: Vec<AwaitedRoll>,
    /// This turn's dice thrown by hand, by label.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub entered_dice: BTreeMap<String, Vec<Face>>,
    /// How many dice each of this turn's rolls has used.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub used_dice: BTreeMap<String, usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub witnessing: Witnessing,
}

impl<Phase> Progress<Phase> {
    pub fn new(turn: u32, phase: Phase, settings: Settings, house: Arc<House>) -> Self {
        Self {
            turn,
            phase,
            stage: Stage::Open,
            winners: None,
            settings,
            house,
            questions: Vec::new(),
            answers: BTreeMap::new(),
            awaited_rolls: Vec::new(),
            entered_dice: BTreeMap::new(),
            used_dice: BTreeMap::new(),
            witnessing: Witnessing::default(),
        }
    }
}
