//! Correcting an old command, and playing what followed again with the same dice.
//!
//! This is the only place where rules run on the past. The commands after the corrected one are read into a `script`,
//! `run` gives them again, and `preview` says what came of it. Nothing changes until a [`Correction`] is saved.

mod placing;
mod preview;
mod run;
mod script;

use super::{Campaign, Deed, History, Moment, Page, Refusal, Word, form::checked_remark};
use itertools::Itertools;
use run::Replay;
use script::Script;

/// Where a correction goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// In the place of the command with this [`super::PastCommand::number`].
    Command(usize),
    /// In the place of this turn's order, answer or result for the same thing; if there was none, where it fits.
    Turn(u32),
}

/// What should have been entered.
#[derive(Debug, Clone)]
pub struct Amendment {
    pub target: Target,
    /// With none, the command is dropped.
    pub words: Vec<Word>,
    /// For the record, which everyone can read.
    pub reason: String,
    /// Answers, results and throws for what the new line of play asks and the old did not, in the order of asking.
    pub supplied: Vec<String>,
    /// Other new questions take their defaults.
    pub defaults: bool,
}

impl Amendment {
    pub fn new(target: Target, words: Vec<Word>, reason: String) -> Self {
        Self { target, words, reason, supplied: Vec::new(), defaults: false }
    }
}

/// The campaign as it would be.
pub struct Correction {
    pub campaign: Campaign,
    /// What will differ, and which commands no longer fit.
    pub page: Page,
    /// The replay stopped short of the present, at something that nobody has answered.
    pub stopped: bool,
    /// The first such thing.
    pub awaited: Option<Awaited>,
    basis: History,
}

/// Something that a replay waits for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Awaited {
    /// The first words of the command that gives it: `result 3`.
    pub opening: String,
    pub what: String,
}

impl Correction {
    /// Whether it was made from `campaign` as that is now.
    pub fn is_for(&self, campaign: &Campaign) -> bool {
        self.basis == campaign.history
    }
}

impl Campaign {
    /// Works out a correction, and changes nothing.
    pub fn corrected(&self, amendment: &Amendment, now: Moment) -> Result<Correction, Refusal> {
        let reason = checked_reason(&amendment.reason)?;
        let place = self.place(amendment)?;
        let script = Script::read(self, place.following())?;
        let mut replay = Replay::start(self, &place, amendment, now)?;
        replay.play(&script)?;

        let page = preview::page(self, &place, &replay)?;
        let (stopped, mut campaign) = (replay.stopped, replay.campaign);
        let turn = campaign.game.turn();
        if self.game.club().seal.is_some() && campaign.game.club().seal != self.game.club().seal {
            campaign.note(now, Deed::Unsealed { turn });
        }
        campaign.note(now, Deed::Replayed { turn, from_turn: place.turn, reason });
        let awaited = stopped.then(|| preview::awaited(self, campaign.game()).into_iter().next()).flatten();
        Ok(Correction { campaign, page, stopped, awaited, basis: self.history.clone() })
    }
}

fn checked_reason(reason: &str) -> Result<String, Refusal> {
    let reason = checked_remark("the reason", &reason.split_whitespace().join(" "))?;
    Ok(if reason.is_empty() { "no reason given".into() } else { reason })
}
