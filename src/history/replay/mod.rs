//! Correcting an old command, and playing what followed again with the same dice.
//!
//! This is the only place where rules run on the past. The commands after the corrected one are read into a `script`,
//! `run` gives them again, and `preview` says what came of it. Nothing changes until a [`Correction`] is saved.

pub(super) mod placing;
pub(super) mod preview;
pub(super) mod run;
pub(super) mod script;

use super::{AuditEntry, Campaign, History, has_new_dice, lost::Cause};
use crate::{
    engine::Page,
    form::{Moment, Refusal, Word, checked_remark},
};
use itertools::Itertools;
use placing::Place;
use run::Replay;
use script::Script;

/// Where a correction goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// In the place of the command with this [`PastCommand::number`].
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
    /// The same in full, which may be shown only once the correction is saved.
    pub account: Page,
    /// What the replay stopped at, short of the present, since nobody has answered it.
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
        let replay = Replay::of(self, &place, &script, amendment, now)?;
        let mut account = preview::page(self, &place, &replay)?;
        let (page, awaited) = match self.horizon(&replay.campaign)? {
            None => replay.check_supplied().map(|()| (account.clone(), replay.awaited(self)))?,
            Some(turn) => self.preview_before(turn, &place, &replay, amendment, now)?,
        };

        let mut campaign = replay.campaign;
        let turn = campaign.game.turn();
        let replaced = place.replaces.then_some(place.kept);
        if let Some(lost) = campaign.lose_what_only(self, replaced, &Cause::Correction, now)? {
            account.text(lost);
        }
        campaign.history.record.extend(self.history.peek.iter().flat_map(|peek| peek.final_notes(turn)));
        campaign.note_unsealing(self, now);
        campaign.note(now, AuditEntry::Replayed { turn, from_turn: place.turn, reason });
        Ok(Correction { campaign, page, account, awaited, basis: self.history.clone() })
    }

    /// The turn from which a preview would tell of dice that are not rolled yet, or of sealed orders.
    /// A finished turn's dice are no secret, since its report gives their key.
    fn horizon(&self, new: &Self) -> Result<Option<u32>, Refusal> {
        let game = self.game();
        let turn = self.game.turn();
        let words = game.witnessing().witnessed();
        let tells_dice = |new: &Self| {
            let has_other_words = !words.starts_with(&new.game.witnessing().witnessed());
            new.game.turn() == turn && (has_other_words || has_new_dice(&game.position(), &new.game.position()))
        };
        let overshoots = new.game.turn() > turn || new.game.turn() == turn && new.game.is_over();
        Ok(match game.is_over() {
            true => None,
            false if new.game.turn() >= turn && tells_dice(&new.at_start_of(turn)?) => Some(turn.saturating_sub(1)),
            false if overshoots || tells_dice(new) => Some(turn),
            false => (!game.hidden_orders(game.club().organizer()).is_empty()).then_some(turn),
        })
    }

    /// The preview of the same correction, as if `turn` had only just begun.
    fn preview_before(
        &self,
        turn: u32,
        place: &Place,
        whole: &Replay,
        amendment: &Amendment,
        now: Moment,
    ) -> Result<(Page, Option<Awaited>), Refusal> {
        let mut page = preview::heading(self, place, whole);
        let mut awaited = None;
        if place.turn < turn {
            let past = self.at_start_of(turn)?;
            let script = Script::read(&past, place.following())?;
            let replay = Replay::of(&past, place, &script, amendment, now)?;
            (page, awaited) = (preview::page(&past, place, &replay)?, replay.awaited(&past));
            page.blocks[0] = preview::heading(self, place, whole).blocks.remove(0);
        }
        page.text(format!(
            "What becomes of turn {turn} is shown once the correction is made, since it rests on sealed orders or on \
             dice that are not rolled yet. Any order that no longer fits is dropped, and its general is told."
        ));
        Ok((page, awaited))
    }
}

fn checked_reason(reason: &str) -> Result<String, Refusal> {
    let reason = checked_remark("the reason", &reason.split_whitespace().join(" "))?;
    Ok(if reason.is_empty() { "no reason given".into() } else { reason })
}
