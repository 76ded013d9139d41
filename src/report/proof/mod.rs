//! The dice of a report: a hash that promises a turn's key, and later the key with the rolls that it gave.

mod check;
mod lines;
pub(super) mod page;

pub use check::{Findings, verify};
pub use lines::could_open_dice;

use super::chapter::Chapter;
use crate::{
    dice::{Stream, TurnKey, sha256},
    engine::{Block, Closing, Page, Roll},
    sorting::OrderBy,
};
use std::collections::BTreeMap;

/// The hex digits of the check sum.
const SHORT_HASH: usize = 8;

pub struct Proof {
    /// A mark made from the campaign's rules and name, which keeps users' text out of the dice lines.
    campaign: String,
    turn: u32,
    /// The hash of each promised turn's key.
    hashes: BTreeMap<u32, String>,
    /// Only once the turn is finished.
    key: Option<TurnKey>,
    /// Only once the campaign is over, and if the turn had secret draws.
    hidden_key: Option<TurnKey>,
    /// With witnessed dice: the last hash and word of an earlier turn, without its orders.
    earlier: Option<Closing>,
    /// This turn's hash and word, and once it is finished its orders and their salt.
    closing: Option<Closing>,
    salt: Option<String>,
    /// Those before this turn's word come first.
    rolls: Vec<Roll>,
}

impl Proof {
    pub fn of(chapter: &Chapter) -> Self {
        let game = chapter.live.game();
        let turn = chapter.turn;
        let finished = chapter.is_finished();
        let key = |stream, turn| game.secret().key(stream, turn);
        let shown = |roll: &&Roll| finished && (!roll.hidden || game.is_over());
        let mut rolls: Vec<Roll> = chapter.rolls.iter().filter(shown).cloned().collect();
        rolls.order_by_key(|roll| roll.after_word);
        let without_orders = |closing: &Closing| Closing { orders: Vec::new(), ..closing.clone() };
        let at_end = chapter.end.game().witnessing();
        let closing = at_end.closing.iter().chain(&at_end.earlier).find(|closing| closing.turn == turn);
        Self {
            campaign: chapter.live.mark(),
            turn,
            hashes: [turn, chapter.end.game().turn()].map(|turn| (turn, key(Stream::Public, turn).commitment())).into(),
            key: finished.then(|| key(Stream::Public, turn)),
            hidden_key: rolls.iter().any(|roll| roll.hidden).then(|| key(Stream::Hidden, turn)),
            earlier: chapter.start.game().witnessing().earlier.as_ref().map(without_orders),
            closing: if finished { closing.cloned() } else { closing.map(without_orders) },
            salt: closing.filter(|_| finished).map(|_| game.secret().salt(turn)),
            rolls,
        }
    }

    pub fn add_to(&self, page: &mut Page) {
        let turn = self.turn;
        page.part("The dice");
        if let Some(comparison) = self.comparison() {
            page.text(comparison);
        }
        page.aside(match self.key {
            Some(_) => "To check them against an earlier report: wartable verify EARLIER LATER".into(),
            None => format!("Keep this report: its hash lets you check the dice of turn {turn} once that is finished."),
        });
        page.blocks.push(Block::Verbatim(self.lines()));
    }

    /// What only the players can check of a finished turn with a witness.
    fn comparison(&self) -> Option<String> {
        let Closing { hash, word, .. } = self.closing.as_ref().filter(|_| self.key.is_some())?;
        let word = word.as_ref()?;
        Some(format!(
            "Compare with the chat: the hash {hash} was posted first, then the witness gave the word \"{word}\", and \
             your own order stands in the dice lines as you gave it."
        ))
    }
}

fn short_hash(text: &str) -> String {
    sha256(text)[..SHORT_HASH].into()
}
