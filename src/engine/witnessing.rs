//! Witnessed dice: a turn's orders are closed with a hash, a witness gives a word, and the dice follow from both.

use super::{Position, Rules, Stage, Thrower};
use crate::{
    dice::{Secret, Stream, TurnKey, orders_hash},
    form::{Command, FormId, Refusal, print_command},
    names::Named,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Where in its turn a rule set waits for the word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClosingTime<Phase> {
    /// As this phase is stepped, before any of it is resolved.
    Before(Phase),
    /// Once all of this phase is resolved.
    After(Phase),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Witnessing {
    /// The last one of an earlier turn. Its word stands until this turn has its own.
    pub earlier: Option<Closing>,
    /// This turn's.
    pub closing: Option<Closing>,
    /// This turn's results so far, which the hash will cover too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    results: Vec<String>,
    /// The rolls that were made before this turn's word. A step that reads one again must find the same dice.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    rolled_before: BTreeSet<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Closing {
    pub turn: u32,
    pub hash: String,
    /// Secret until the turn is finished.
    pub orders: Vec<String>,
    pub word: Option<String>,
}

impl Closing {
    /// `key` with the hash and the word in it, once there is a word.
    pub fn mix(&self, key: TurnKey) -> TurnKey {
        match &self.word {
            Some(word) => key.witnessed(&self.hash, word),
            None => key,
        }
    }
}

impl Witnessing {
    /// The hash that waits for a word.
    pub fn awaited(&self) -> Option<&str> {
        self.closing.as_ref().filter(|closing| closing.word.is_none()).map(|closing| closing.hash.as_str())
    }

    /// Those that have their word, the older first.
    pub fn witnessed(&self) -> Vec<&Closing> {
        self.earlier.iter().chain(&self.closing).filter(|closing| closing.word.is_some()).collect()
    }

    /// Whether the roll `label` follows from this turn's own word.
    pub fn is_after_word(&self, label: &str) -> bool {
        self.closing.as_ref().is_some_and(|closing| closing.word.is_some()) && !self.rolled_before.contains(label)
    }

    /// What the roll `label` follows from, or `None` if that is the turn's `key` alone.
    pub fn mixed(&self, key: &TurnKey, label: &str) -> Option<TurnKey> {
        let closing = if self.is_after_word(label) { &self.closing } else { &self.earlier };
        closing.as_ref().map(|closing| closing.mix(key.clone()))
    }

    pub fn key(&self, secret: &Secret, stream: Stream, turn: u32, label: &str) -> TurnKey {
        let key = secret.key(stream, turn);
        self.mixed(&key, label).unwrap_or(key)
    }

    pub(super) fn begin_turn(&mut self) {
        *self = Self { earlier: self.closing.take().or(self.earlier.take()), ..Self::default() };
    }
}

impl<R: Rules> Position<R> {
    /// Closes the orders if it is time to. Returns whether a step must wait for the word.
    pub(super) fn waits_for_word(&mut self) -> bool {
        let progress = &self.progress;
        let is_time = || match R::CLOSING {
            ClosingTime::Before(phase) => {
                progress.phase == phase && progress.stage == Stage::Open && self.unplayed().is_empty()
            }
            ClosingTime::After(phase) => progress.phase == phase && progress.stage == Stage::Resolved,
        };
        if self.is_to_be_closed() && is_time() {
            self.close_orders();
        }
        self.progress.witnessing.awaited().is_some()
    }

    fn is_to_be_closed(&self) -> bool {
        self.progress.settings.dice == Thrower::Witnessed && self.progress.witnessing.closing.is_none()
    }

    fn close_orders(&mut self) {
        let results = std::mem::take(&mut self.progress.witnessing.results);
        let orders = self.posted_orders.take().unwrap_or_else(|| {
            let lines = self.state.orders(self.world()).into_iter();
            let given = lines.filter_map(|line| Some(format!("{}: {}", line.subject.name(&self.names), line.order?)));
            given.chain(results).map(|order| plain(&order)).collect()
        });
        let turn = self.progress.turn;
        let hash = orders_hash(&self.secret.salt(turn), &orders);
        self.progress.witnessing.closing = Some(Closing { turn, hash, orders, word: None });
    }

    pub(crate) fn take_word(&mut self, word: String) {
        let witnessing = &mut self.progress.witnessing;
        if let Some(closing) = &mut witnessing.closing {
            closing.word = Some(word);
            witnessing.rolled_before = self.progress.used_dice.keys().cloned().collect();
        }
    }

    /// From the hash until the phase is left, nothing that the hash stands for can change.
    pub(crate) fn is_closed(&self) -> bool {
        let (ClosingTime::Before(phase) | ClosingTime::After(phase)) = R::CLOSING;
        self.progress.witnessing.closing.is_some() && self.progress.phase == phase
    }

    pub(super) fn refuse_if_closed(&self, form: &FormId) -> Result<(), Refusal> {
        let is_shut = self.is_closed()
            && match form {
                FormId::Order(_) | FormId::Action(_) => true,
                FormId::Result(battle) => !self.unplayed().contains(battle),
                FormId::Answer(_) | FormId::Roll | FormId::Club(_) => false,
            };
        let why = "the orders are closed for the witness's word, so nothing can be entered until the next phase";
        if is_shut { Err(Refusal::NotNow(why.into())) } else { Ok(()) }
    }

    /// Keeps a result that has been entered for this turn's hash.
    pub(super) fn note_result(&mut self, command: &Command) {
        if matches!(command, Command::Enter { form, .. } if form.is_result()) && self.is_to_be_closed() {
            self.progress.witnessing.results.push(print_command(command, &self.names));
        }
    }
}

/// An order in signs that no format escapes. The hash ignores spaces, so a comma keeps two numbers apart.
fn plain(order: &str) -> String {
    let ascii = deunicode::deunicode(order).replace('\'', "").replace(';', ",").replace("->", "to").replace('>', "to");
    let mut plain = String::new();
    for word in ascii.split(|c: char| !c.is_ascii_alphanumeric() && !"-+/:,".contains(c)).filter(|w| !w.is_empty()) {
        if plain.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            plain.push(',');
        }
        if !plain.is_empty() {
            plain.push(' ');
        }
        plain += word;
    }
    plain
}
