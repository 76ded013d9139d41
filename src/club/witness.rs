//! Who gives the word that witnessed dice wait for.

use super::{ClubChange, ClubGame, Task, View, event::ClubEvent};
use crate::{
    form::{Form, Halt, Refusal, unreadable},
    names::{FactionId, say},
};

/// So that it fits one of a report's dice lines.
const LONGEST_WORD: usize = 60;

impl View {
    /// Whose word is awaited, and for which hash.
    pub fn witness(&self) -> Option<(FactionId, &str)> {
        self.club.witness.zip(self.unwitnessed.as_deref())
    }
}

impl ClubGame {
    /// Whose word is awaited.
    pub fn witness(&self) -> Option<FactionId> {
        self.club.witness.filter(|_| self.witnessing().awaited().is_some())
    }

    /// The next after the last witness, outside the organizer's team. Those who are in play and present come first.
    fn next_witness(&self, passed_over: Option<FactionId>) -> Option<FactionId> {
        let club = &self.club;
        let own = club.seal.map_or(club.organizer_played, |seal| seal.own);
        let is_neutral =
            |&faction: &FactionId| own.is_none_or(|own| own != faction && !self.names().are_team_mates([own, faction]));
        let others = self.names().faction_ids().filter(is_neutral).filter(|&faction| Some(faction) != passed_over);
        others.min_by_key(|&faction| {
            let is_away = self.is_out(faction) || club.absent.contains_key(&faction);
            (is_away && passed_over.is_none(), Some(faction) <= club.witness, faction)
        })
    }

    /// For orders that a step has just closed.
    pub(super) fn call_witness(&mut self) {
        let Some(hash) = self.witnessing().awaited().map(String::from) else { return };
        self.club.witness = self.next_witness(None);
        self.club.deadlines.remove(&Task::Orders);
        self.announce(ClubEvent::OrdersClosed { hash, witness: self.club.witness });
    }

    fn must_await_word(&self) -> Result<FactionId, Refusal> {
        self.witness().ok_or_else(|| {
            Refusal::NotNow(match self.witnessing().closing.as_ref().and_then(|closing| closing.word.as_ref()) {
                Some(word) => {
                    format!("this turn has its word, `{word}`; undo takes it back, and another goes on record")
                }
                None => {
                    "no word is awaited; with witnessed dice, `step` closes the orders and names the witness".into()
                }
            })
        })
    }

    /// Only letters and digits count, so that no way of retyping the word is a choice of dice.
    pub(super) fn word_form(&self, form: &mut Form) -> Result<ClubChange, Halt> {
        let witness = self.must_await_word()?;
        let word = form.folded(&say!(self.names(), "the word of {}", witness))?;
        if !(1..=LONGEST_WORD).contains(&word.len()) {
            return unreadable(format!("a word has from 1 to {LONGEST_WORD} letters or digits"));
        }
        Ok(ClubChange::Word(witness, word))
    }

    pub(super) fn passing_over(&self) -> Result<ClubChange, Refusal> {
        let silent = self.must_await_word()?;
        let alone = || Refusal::NotNow(say!(self.names(), "nobody but {} can be the witness", silent));
        Ok(ClubChange::PassOver { silent, next: self.next_witness(Some(silent)).ok_or_else(alone)? })
    }

    pub(super) fn take_word(&mut self, witness: FactionId, word: String) {
        self.game.take_word(word.clone());
        self.announce(ClubEvent::WordGiven { witness, word });
    }

    pub(super) fn pass_over(&mut self, silent: FactionId, next: FactionId) {
        self.club.witness = Some(next);
        self.announce(ClubEvent::PassedOver { silent, next });
    }

    /// See [`crate::game::Game::close_as`].
    pub fn close_as(&mut self, orders: Option<Vec<String>>) {
        self.game.close_as(orders);
    }
}
