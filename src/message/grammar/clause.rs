//! One order as it was written, before any form has been asked what its words are for.

use super::{
    names::Found,
    scene::Verb,
    who::{Which, Who},
};
use crate::map::SectionId;
use std::ops::Range;

/// No form has so many fields.
pub const MOST_ARGS: usize = 40;

#[derive(Debug, Clone, Default)]
pub struct Clause {
    pub who: Who,
    /// Never empty. Only the first may lack a verb.
    pub deeds: Vec<Deed>,
    /// "Same as last turn".
    pub repeats: bool,
    pub tokens: Range<usize>,
    /// The first of them after words such as "OK so".
    pub opening: usize,
    /// The tokens of names and verbs, whose words are no hedges.
    pub named: Vec<Range<usize>>,
    /// Remarks in brackets, and reasons.
    pub remarks: Vec<Range<usize>>,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Deed {
    pub verb: Option<Verb>,
    pub args: Vec<Arg>,
}

/// The word before an argument.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    None,
    From,
    /// Where the subject is said to stand.
    Standing,
    To,
    At,
    Via,
    Amount,
}

/// Words with all that they could mean. The form's field decides.
#[derive(Debug, Clone, Default)]
pub struct Arg {
    pub mark: Mark,
    pub tokens: Range<usize>,
    pub place: Option<Found<SectionId>>,
    pub number: Option<i64>,
    pub detail: Option<&'static str>,
    pub subject: Option<Who>,
    /// "Everything": as much as can go.
    pub all: bool,
    /// A comma or the like stands before it.
    pub after_break: bool,
    /// It stands in brackets after another place, and so must be that place.
    pub glosses: bool,
}

impl Deed {
    pub fn is_among(&self, family: &[&str]) -> bool {
        self.verb.as_ref().is_some_and(|verb| verb.is_among(family))
    }
}

impl Arg {
    /// "To 37".
    pub fn is_goal(&self) -> bool {
        self.mark == Mark::To && self.place.is_some()
    }

    pub fn is_understood(&self) -> bool {
        self.place.is_some() || self.number.is_some() || self.detail.is_some() || self.subject.is_some() || self.all
    }

    pub fn is_start(&self) -> bool {
        matches!(self.mark, Mark::From | Mark::Standing)
    }
}

impl Clause {
    pub fn args(&self) -> impl Iterator<Item = &Arg> + Clone {
        self.deeds.iter().flat_map(|deed| &deed.args)
    }

    pub fn has_args(&self) -> bool {
        self.args().next().is_some()
    }

    /// Whether it names neither a piece nor a faction.
    pub fn names_nobody(&self) -> bool {
        self.who.which == Which::Unsaid && self.who.faction.is_none()
    }

    pub fn verb(&self) -> Option<&Verb> {
        self.deeds.first()?.verb.as_ref()
    }

    /// Whether it says what to do, and not only who or where.
    pub fn acts(&self) -> bool {
        self.repeats || self.verb().is_some() || self.args().any(Arg::is_goal)
    }
}
