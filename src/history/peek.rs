//! An undo after dice or sealed orders were seen. It goes on the record unless the same is played again.

use super::{
    AuditEntry, Campaign, Entry, EntryForm, Note,
    past::{Date, HistoryCursor},
};
use crate::{
    dice::sha256,
    form::{ClubCommand, Moment, Refusal},
    sorting::Ordered,
};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

/// What was seen and taken back, kept until play has come to that point again or gone another way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Peek {
    at: String,
    /// When the last command that showed something was given.
    date: Date,
    /// The fingerprint of the position that it led to.
    outcome: String,
    dice: bool,
    orders: bool,
    /// A finished turn's report gives away its key, and with it every die.
    reopened: BTreeSet<u32>,
    /// All that was taken back, which may be given again in any order.
    commands: BTreeSet<String>,
}

impl Peek {
    /// What the players should know meanwhile: these may have been posted, or cannot be unseen.
    pub(super) fn pending_notes(&self) -> Vec<Note> {
        self.notes(self.orders.then_some(AuditEntry::Unsealed { turn: self.date.turn }))
    }

    /// For the record, once play has gone another way in `turn`.
    pub(super) fn final_notes(&self, turn: u32) -> Vec<Note> {
        let Self { dice, orders, .. } = *self;
        self.notes((dice || orders).then_some(AuditEntry::ChangedAfterSeeing { turn, dice, orders }))
    }

    fn notes(&self, last: Option<AuditEntry>) -> Vec<Note> {
        let kinds = self.reopened.iter().copied().map(AuditEntry::ReopenedTurn).chain(last);
        kinds.map(|kind| Note { at: self.at.clone(), kind }).collect()
    }
}

impl Campaign {
    /// Notes what `entry` showed, as it is taken back from the position `after` to that `before`.
    pub(super) fn note_undone(
        &mut self,
        entry: &Entry,
        before: &HistoryCursor,
        after: &HistoryCursor,
        now: Moment,
    ) -> Result<(), Refusal> {
        let date = before.date();
        let reached = after.date();
        let reopened = reached.turn > date.turn || reached.is_over();
        // A witness's word tells whoever reads the save all the dice that follow.
        let dice = entry.form == EntryForm::Club(ClubCommand::Word)
            || has_new_dice(before.position(), after.position())
            || entry.rolls()?.iter().any(|roll| roll.by_hand < roll.faces.len());
        let orders = self.carried_out_sealed_orders(entry, before, after)?;
        let peek = match &mut self.history.peek {
            None if !(reopened || dice || orders) => return Ok(()),
            peek => peek.get_or_insert_with(|| Peek {
                at: now.to_string(),
                date,
                outcome: fingerprint(after.position()),
                dice: false,
                orders: false,
                reopened: BTreeSet::new(),
                commands: BTreeSet::new(),
            }),
        };
        peek.dice |= dice;
        peek.orders |= orders;
        peek.reopened.extend(reopened.then_some(date.turn));
        peek.commands.insert(entry.command.clone());
        Ok(())
    }

    /// Even a step that stops at a question tells what the orders have led to so far.
    fn carried_out_sealed_orders(
        &self,
        entry: &Entry,
        before: &HistoryCursor,
        after: &HistoryCursor,
    ) -> Result<bool, Refusal> {
        let viewer = self.game.club().organizer();
        if self.game.club().seal.is_none() || matches!(entry.form, EntryForm::Order(_)) {
            return Ok(false);
        }
        let before = before.game()?;
        let after = after.game()?;
        let [hidden, still_hidden] = [&before, &after].map(|game| game.hidden_orders(viewer));
        let has_moved_on = (before.turn(), before.phase()) != (after.turn(), after.phase());
        let asks = after.questions().iter().any(|question| !before.questions().contains(question));
        Ok(!hidden.is_empty() && (asks || has_moved_on && still_hidden.len() < hidden.len()))
    }

    /// Follows a command that is given or redone while something that was seen is taken back.
    pub(super) fn follow_peek(&mut self, words: &str, before: &Json, after: &Json, date: Date) {
        let Some(peek) = &self.history.peek else { return };
        let outcome = fingerprint(after);
        let is_new = outcome != fingerprint(before) && !peek.commands.contains(words);
        if !is_new && outcome == peek.outcome {
            self.history.peek = None;
        } else if is_new || date > peek.date {
            self.history.record.extend(peek.final_notes(date.turn.min(peek.date.turn)));
            self.history.peek = None;
        }
    }
}

/// Of all that bears on the play. Deadlines, players and the like do not, but what stands in for an absent player does.
fn fingerprint(position: &Json) -> String {
    let mut position = position.clone();
    let progress = &mut position["progress"];
    progress["club"] = progress["club"]["absent"].take();
    progress["questions"] = Json::Null;
    position.sort_all_objects();
    sha256(&position.to_string())
}

/// Whether the program has rolled dice in `later` that it has not in `known`.
pub fn has_new_dice(known: &Json, later: &Json) -> bool {
    let same_turn = known["progress"]["turn"] == later["progress"]["turn"];
    let known = if same_turn { rolled(known) } else { BTreeMap::new() };
    let are_known = |label: &str, dice: &Range<usize>| {
        known.get(label).is_some_and(|known| known.start <= dice.start && dice.end <= known.end)
    };
    rolled(later).iter().any(|(label, dice)| !dice.is_empty() && !are_known(label, dice))
}

/// For each roll of the turn, which of its dice the program has rolled. Those thrown by hand come first.
fn rolled(position: &Json) -> BTreeMap<&str, Range<usize>> {
    let progress = &position["progress"];
    let by_hand = |label: &str| progress["entered_dice"][label].as_array().map_or(0, Vec::len);
    let used = progress["used_dice"].as_object().into_iter().flatten();
    used.map(|(label, used)| (label.as_str(), by_hand(label)..used.as_u64().unwrap_or(0) as usize)).collect_tree()
}
