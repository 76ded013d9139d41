//! From clauses to commands, tried one after another on a scratch copy of the game.

mod amounts;
mod answers;
mod fitter;
mod line;
mod march;
mod orders;
mod places;
mod rows;
mod verbs;
mod whom;
mod wording;

pub use rows::{is_blank, row_faction, row_words};
pub use whom::which_piece;
pub use wording::long_name;

use super::{Kept, MOST_LINES, grammar::Words, too_long, unreadable};
use crate::engine::{Campaign, Command, FactionId, FormId, Game, Issued, Refusal, Subject, say};
use std::cell::OnceCell;

/// A scratch copy of the game, and what the message has done to it so far.
pub struct Desk<'a> {
    campaign: &'a Campaign,
    pub game: Box<dyn Game>,
    pub issued: Issued,
    /// The only faction that may be ordered.
    pub sender: Option<FactionId>,
    /// All whom the message has spoken of so far, even in vain. They are not among "the rest".
    named: Vec<Subject>,
    /// All whom it has given an order.
    ordered: Vec<Subject>,
    /// Whom this line speaks of.
    pub mentioned: Vec<Subject>,
    /// Why some of last turn's orders, which this line asks for again, cannot be given.
    pub left_out: Vec<Refusal>,
    /// This line's commands.
    kept: Vec<Kept>,
    /// How many commands have been tried.
    pub tried: usize,
    last_turn: OnceCell<Result<Vec<String>, Refusal>>,
}

fn add(subjects: &mut Vec<Subject>, subject: Subject) {
    if !subjects.contains(&subject) {
        subjects.push(subject);
    }
}

impl<'a> Desk<'a> {
    pub fn new(campaign: &'a Campaign, issued: Issued, sender: Option<FactionId>) -> Self {
        let (named, ordered, mentioned, left_out, kept, tried, last_turn) = Default::default();
        let game = campaign.forms_for(issued.by);
        Self { campaign, game, issued, sender, named, ordered, mentioned, left_out, kept, tried, last_turn }
    }

    /// Runs `work` for one line. If it is refused, none of its commands stands.
    pub fn line(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Refusal>) -> Result<Vec<Kept>, Refusal> {
        let (before, ordered) = (self.game.copy(), self.ordered.len());
        let outcome = work(self);
        let kept = std::mem::take(&mut self.kept);
        if outcome.is_err() {
            self.game = before;
            self.left_out.clear();
            self.ordered.truncate(ordered);
        }
        outcome.map(|()| kept)
    }

    /// As [`Self::line`], for one who may order only `speaker` if there is no sender.
    pub fn line_of(
        &mut self,
        speaker: Option<FactionId>,
        work: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<Vec<Kept>, Refusal> {
        let sender = self.sender;
        self.sender = sender.or(speaker);
        let outcome = self.line(work);
        self.sender = sender;
        outcome
    }

    /// Checked before any form is run, since a form's refusal may tell of a secret.
    fn allow(&self, faction: FactionId) -> Result<(), Refusal> {
        match self.sender {
            Some(sender) if sender != faction => {
                unreadable(say!(self.game.names(), "this is for {}, and the message is from {}", faction, sender))
            }
            _ => Ok(()),
        }
    }

    fn enter(
        &mut self,
        words: &Words,
        command: Command,
        faction: Option<FactionId>,
        notes: Vec<String>,
    ) -> Result<(), Refusal> {
        self.tried += 1;
        if self.tried > MOST_LINES {
            return Err(too_long());
        }
        let wording = wording::wording(&*self.game, &command, words.scene.has_pieces());
        self.game.execute(self.issued, &command)?;
        if let Command::Enter { form: FormId::Order(subject), .. } = command {
            add(&mut self.ordered, subject);
        }
        self.kept.push(Kept { command, faction, wording, notes, sequence: self.tried });
        Ok(())
    }

    /// Last turn's commands, in the command line's words.
    fn last_turn(&self) -> Result<&[String], Refusal> {
        let commands = self.last_turn.get_or_init(|| {
            let entries = self.campaign.entries(self.campaign.game().turn().saturating_sub(1))?;
            Ok(entries.into_iter().map(|entry| entry.command).collect())
        });
        commands.as_deref().map_err(Refusal::clone)
    }
}
