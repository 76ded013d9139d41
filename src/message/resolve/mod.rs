//! From clauses to commands, tried one after another on a scratch copy of the game.

mod answers;
mod line;
mod orders;
mod rows;
mod search;
mod several;
mod standing_orders;
mod verbs;
mod whom;

pub use rows::{is_blank, row_faction, row_words};
pub use whom::Carryover;

use super::{Kept, MOST_LINES, too_long, unreadable, words::Scene};
use crate::{
    club::ClubGame,
    form::{Command, FormId, Issued, Refusal},
    game::wording,
    history::{Campaign, Entry, has_new_dice},
    names::{FactionId, PieceId, Subject, say},
};
use std::{cell::OnceCell, rc::Rc};

/// A scratch copy of the game, and what the message has done to it so far.
pub struct Resolver<'a> {
    pub campaign: &'a Campaign,
    /// Shared with the copies that a refusal goes back to, until a command changes it.
    pub game: Rc<ClubGame>,
    pub issued: Issued,
    /// The only faction that may be ordered.
    pub sender: Option<FactionId>,
    /// The pieces whose own player wrote this line.
    pub own_pieces: Vec<PieceId>,
    /// All whom the message has spoken of so far, even in vain. They are not among "the rest".
    pub named: Vec<Subject>,
    /// All whom it has given an order.
    ordered: Vec<Subject>,
    /// Whom this line speaks of.
    pub mentioned: Vec<Subject>,
    /// Why some of last turn's orders, which this line asks for again, cannot be given.
    pub left_out: Vec<Refusal>,
    /// This line's commands.
    pub kept: Vec<Kept>,
    /// How many commands have been tried.
    pub tried: usize,
    /// A line that stands has set off dice.
    pub has_rolled: bool,
    /// The history's commands, fetched once they are needed.
    last_turn: OnceCell<Result<Vec<String>, Refusal>>,
    this_turn: OnceCell<Vec<Entry>>,
}

/// The scratch game, and how many had been `ordered` and `kept` on it.
struct Checkpoint {
    game: Rc<ClubGame>,
    ordered: usize,
    kept: usize,
}

fn add_once(subjects: &mut Vec<Subject>, subject: Subject) {
    if !subjects.contains(&subject) {
        subjects.push(subject);
    }
}

impl<'a> Resolver<'a> {
    pub fn new(campaign: &'a Campaign, issued: Issued, sender: Option<FactionId>) -> Self {
        Self {
            campaign,
            game: Rc::new(campaign.forms_for(issued.by)),
            issued,
            sender,
            own_pieces: Vec::new(),
            has_rolled: false,
            named: Vec::new(),
            ordered: Vec::new(),
            mentioned: Vec::new(),
            left_out: Vec::new(),
            kept: Vec::new(),
            tried: 0,
            last_turn: OnceCell::new(),
            this_turn: OnceCell::new(),
        }
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { game: Rc::clone(&self.game), ordered: self.ordered.len(), kept: self.kept.len() }
    }

    fn go_back_to(&mut self, Checkpoint { game, ordered, kept }: Checkpoint) {
        self.game = game;
        self.ordered.truncate(ordered);
        self.kept.truncate(kept);
    }

    /// Runs `work` for one line. If it is refused, none of its commands stands.
    pub fn line(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Refusal>) -> Result<Vec<Kept>, Refusal> {
        let before = self.checkpoint();
        if let Err(refusal) = work(self) {
            self.go_back_to(before);
            self.left_out.clear();
            return Err(refusal);
        }
        self.has_rolled |= self.line_rolls();
        Ok(std::mem::take(&mut self.kept))
    }

    fn line_rolls(&self) -> bool {
        self.kept.iter().any(|kept| kept.rolls)
    }

    /// What has rolled dice stands even if the rest of its line fails, or the refusal would be a free look at them.
    pub fn unless_rolled(&mut self, outcome: Result<(), Refusal>) -> Result<(), Refusal> {
        if !self.line_rolls() {
            return outcome;
        }
        self.left_out.extend(outcome.err());
        Ok(())
    }

    /// Notes that the line speaks of `subject`.
    pub fn mention(&mut self, subject: Subject) {
        add_once(&mut self.named, subject);
        add_once(&mut self.mentioned, subject);
    }

    /// The commands that `work` would give. None of them stands.
    pub fn trial(&mut self, work: impl FnOnce(&mut Self)) -> Vec<Kept> {
        let before = self.checkpoint();
        work(self);
        let kept = std::mem::take(&mut self.kept);
        self.go_back_to(before);
        self.left_out.clear();
        kept
    }

    /// Gives commands that a trial has found.
    pub fn enter_all(&mut self, scene: &Scene, offer: Vec<Kept>) -> Result<(), Refusal> {
        for Kept { command, faction, wording, .. } in offer {
            self.enter(scene, command, faction, vec!["confirmed".into()])?;
            self.kept.last_mut().into_iter().for_each(|kept| kept.wording.clone_from(&wording));
        }
        Ok(())
    }

    /// Checked before any form is run, since a form's refusal may tell of a secret.
    pub fn allow(&self, faction: FactionId) -> Result<(), Refusal> {
        match self.sender {
            Some(sender) if sender != faction => {
                unreadable(say!(self.game.names(), "this is for {}, and the message is from {}", faction, sender))
            }
            _ => Ok(()),
        }
    }

    pub fn enter(
        &mut self,
        scene: &Scene,
        command: Command,
        faction: Option<FactionId>,
        notes: Vec<String>,
    ) -> Result<(), Refusal> {
        self.tried += 1;
        if self.tried > MOST_LINES {
            return Err(too_long());
        }
        let wording = wording(self.game.bare(), &command, scene.has_pieces());
        let is_order = matches!(command, Command::Enter { form: FormId::Order(_), .. });
        let turn = self.game.turn();
        let before = (!is_order).then(|| self.game.position());
        Rc::make_mut(&mut self.game).execute(self.issued, &command)?;
        let rolls = self.game.turn() != turn || before.is_some_and(|known| has_new_dice(&known, &self.game.position()));
        if let Command::Enter { form: FormId::Order(subject), .. } = command {
            add_once(&mut self.ordered, subject);
        }
        self.kept.push(Kept { command, faction, wording, notes, sequence: self.tried, rolls });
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
