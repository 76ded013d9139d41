//! A banner, and where it can be.

use crate::rules::{nordland::orders::Order, prelude::*};
use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Field(SectionId),
    Scattered,
    Waiting,
    Underground { left: SectionId, until: u32 },
}

impl Place {
    /// As `show --json` has it.
    pub fn status(self) -> &'static str {
        match self {
            Self::Field(_) => "field",
            Self::Scattered => "scattered",
            Self::Waiting => "waiting",
            Self::Underground { .. } => "underground",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Banner {
    pub place: Place,
    /// Its own army, where that is not its faction's.
    pub army: Option<std::sync::Arc<str>>,
    pub order: Option<Order>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub fortified: bool,
    /// Failures to recover its section since it entered.
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub failed_recoveries: u8,
    /// The turn of its last win.
    pub won_in: Option<u32>,
    /// During Execute only: it entered its section this turn.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub moved_in: bool,
    /// During Execute only: it began the turn in the Garrison.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub lookout: bool,
}

impl Banner {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            army: None,
            order: None,
            fortified: false,
            failed_recoveries: 0,
            won_in: None,
            moved_in: false,
            lookout: false,
        }
    }

    pub fn at(&self) -> Option<SectionId> {
        if let Place::Field(at) = self.place { Some(at) } else { None }
    }

    /// N13: what a banner built up in a section is lost when it leaves, for any reason.
    pub fn go(&mut self, place: Place) {
        (self.place, self.fortified, self.failed_recoveries) = (place, false, 0);
    }
}
