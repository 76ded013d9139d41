//! The dice of a report: a hash that promises a turn's key, and later the key with the rolls that it gave.

mod check;
mod lines;

pub use check::{Findings, verify};
pub use lines::could_open_dice;

use super::chapter::Chapter;
use crate::{
    dice::{Stream, TurnKey, sha256},
    engine::{Block, Page, Roll},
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
    rolls: Vec<Roll>,
}

impl Proof {
    pub fn of(chapter: &Chapter) -> Self {
        let game = chapter.live.game();
        let turn = chapter.turn;
        let finished = chapter.is_finished();
        let key = |stream, turn| game.secret().key(stream, turn);
        let shown = |roll: &&Roll| finished && (!roll.hidden || game.is_over());
        let rolls: Vec<Roll> = chapter.rolls.iter().filter(shown).cloned().collect();
        Self {
            campaign: chapter.live.mark(),
            turn,
            hashes: [turn, chapter.end.game().turn()].map(|turn| (turn, key(Stream::Public, turn).commitment())).into(),
            key: finished.then(|| key(Stream::Public, turn)),
            hidden_key: rolls.iter().any(|roll| roll.hidden).then(|| key(Stream::Hidden, turn)),
            rolls,
        }
    }

    pub fn add_to(&self, page: &mut Page) {
        let turn = self.turn;
        page.part("The dice");
        page.aside(match self.key {
            Some(_) => "To check them against an earlier report: wartable verify EARLIER LATER".into(),
            None => format!("Keep this report: its hash lets you check the dice of turn {turn} once that is finished."),
        });
        page.blocks.push(Block::Verbatim(self.lines()));
    }
}

fn short_hash(text: &str) -> String {
    sha256(text)[..SHORT_HASH].into()
}
