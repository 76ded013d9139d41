//! From clauses to commands, tried one after another on a scratch copy of the game.

mod answers;
mod fitter;
mod orders;
mod rows;
mod whom;
mod wording;

pub use rows::{is_blank, row_faction};
pub use wording::long_name;

use super::{
    Kept, MOST_LINES,
    grammar::{Clause, Parsed, Part, Role, Which, Words},
    too_long,
};
use crate::engine::{
    Campaign, Command, FactionId, FormId, Game, Issued, Named, Refusal, Subject, Word, print_command, read_order,
};
use std::cell::OnceCell;
use whom::Whom;

pub struct Desk<'a> {
    campaign: &'a Campaign,
    pub game: Box<dyn Game>,
    issued: Issued,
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
        Self {
            campaign,
            game: copy(campaign.game()),
            issued,
            sender,
            named,
            ordered,
            mentioned,
            left_out,
            kept,
            tried,
            last_turn,
        }
    }

    /// Runs `work` for one line. If it is refused, none of its commands stands.
    pub fn line(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Refusal>) -> Result<Vec<Kept>, Refusal> {
        let (before, ordered) = (copy(&*self.game), self.ordered.len());
        let outcome = work(self);
        let kept = std::mem::take(&mut self.kept);
        if outcome.is_err() {
            self.game = before;
            self.left_out.clear();
            self.ordered.truncate(ordered);
        }
        outcome.map(|()| kept)
    }

    /// Gives the orders of a line. `faction` is whose they are unless they say; it follows what they do say.
    /// `pending` is whom the line before named without an order.
    pub fn orders(
        &mut self,
        words: &Words,
        parsed: &Parsed,
        faction: &mut Option<FactionId>,
        pending: &[Subject],
    ) -> Result<(), Refusal> {
        let mut resolved: Vec<(&Clause, Result<Whom, Refusal>)> = Vec::new();
        let trailing = parsed.trailing(words);
        for part in &parsed.parts {
            match part {
                Part::Talk(talk) if trailing.is_some_and(|trailing| trailing.tokens == talk.tokens) => {}
                Part::Talk(talk) => *faction = talk.heads.or(*faction),
                Part::Order(clause) => {
                    let is_unsaid = clause.who.which == Which::Unsaid && clause.who.faction.is_none();
                    let whom = match is_unsaid && resolved.is_empty() && !pending.is_empty() {
                        true => Ok(Whom::of(pending.iter().copied())),
                        false => self.whom(words, clause, *faction),
                    };
                    for &subject in whom
                        .iter()
                        .flat_map(|whom| &whom.subjects)
                        .filter(|subject| self.exists(words, **subject))
                        .collect::<Vec<_>>()
                    {
                        add(&mut self.named, subject);
                        add(&mut self.mentioned, subject);
                    }
                    *faction = whom
                        .iter()
                        .flat_map(|whom| whom.subjects.last())
                        .map(|subject| subject.faction())
                        .next()
                        .or(*faction);
                    resolved.push((clause, whom));
                }
            }
        }
        parsed.check(words)?;
        if let Some(talk) = trailing.filter(|talk| talk.heads != *faction) {
            let name = words.quoted(talk.tokens.clone());
            return Err(Refusal::Unreadable(format!(
                "if the order is for {name}, write that before it; if not, leave it out"
            )));
        }
        let mut whoms: Vec<(&Clause, Whom)> =
            resolved.into_iter().map(|(clause, whom)| Ok((clause, whom?))).collect::<Result<_, Refusal>>()?;
        settle_overlaps(words, &mut whoms)?;
        for (clause, whom) in &whoms {
            for &subject in &whom.subjects {
                self.allow(subject.faction())?;
                self.order(words, clause, whom, subject)?;
            }
        }
        match whoms.iter().find(|(clause, _)| clause.repeats) {
            Some(_) if self.kept.is_empty() => Err(self
                .left_out
                .pop()
                .unwrap_or(Refusal::Unreadable("there was no order last turn; write them out".into()))),
            _ => Ok(()),
        }
    }

    /// Reads a line that is exactly as the program prints an order, whatever odd names it holds.
    pub fn printed(&mut self, words: &Words, line: &str) -> Option<Vec<Kept>> {
        let (names, first) = (&words.known.names, line.split(' ').next()?);
        let is_id = |faction: &FactionId| first.starts_with(&names.faction(*faction).id);
        names.faction_ids().find(|faction| is_id(faction) && self.allow(*faction).is_ok())?;
        let command = read_order(&*self.game, &Word::split(line)).ok()?;
        let Command::Enter { form: FormId::Order(subject), .. } = command else { return None };
        let is_printed =
            print_command(&command, names) == format!("order {line}") && self.allow(subject.faction()).is_ok();
        is_printed
            .then(|| self.line(|desk| desk.enter(words, command, Some(subject.faction()), Vec::new())).ok())
            .flatten()
    }

    fn exists(&self, words: &Words, subject: Subject) -> bool {
        !matches!(subject, Subject::Piece(piece) if words.scene.position(piece).is_none())
    }

    /// Checked before any form is run, since a form's refusal may tell of a secret.
    pub fn allow(&self, faction: FactionId) -> Result<(), Refusal> {
        let names = self.game.names();
        match self.sender {
            Some(sender) if sender != faction => Err(Refusal::Unreadable(format!(
                "this is for {}, and the message is from {}",
                faction.name(names),
                sender.name(names)
            ))),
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
        self.kept.push(Kept { command, faction, wording, notes });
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

fn copy(game: &dyn Game) -> Box<dyn Game> {
    game.with_secret(game.secret().clone())
}

/// "All hold, but 1 moves" spares 1. Two orders for one piece stand only if the second is said to amend the first.
fn settle_overlaps(words: &Words, whoms: &mut [(&Clause, Whom)]) -> Result<(), Refusal> {
    let mut last: Vec<(Subject, usize)> = Vec::new();
    for index in 0..whoms.len() {
        let (clause, subjects) = (whoms[index].0, whoms[index].1.subjects.clone());
        let gap = index.checked_sub(1).map_or(0, |before| whoms[before].0.tokens.end)..clause.tokens.end;
        let amends = gap.clone().any(|at| words.is(at, &[Role::Amend, Role::Retract, Role::RetractAll]).is_some());
        for subject in subjects.into_iter().filter(|subject| matches!(subject, Subject::Piece(_))) {
            let Some((_, earlier)) = last.iter_mut().find(|(known, _)| *known == subject) else {
                last.push((subject, index));
                continue;
            };
            let is_general = matches!(whoms[*earlier].0.who.which, Which::All | Which::Rest)
                || whoms[*earlier].1.subjects.len() > 1 && whoms[*earlier].0.repeats;
            if *earlier == index || !(amends || is_general) {
                let name = long_name(subject, &words.known.names);
                return Err(Refusal::Unreadable(format!("this gives {name} two orders; give it one")));
            }
            whoms[*earlier].1.subjects.retain(|other| *other != subject);
            *earlier = index;
        }
        let retracts = gap.clone().any(|at| words.is(at, &[Role::Retract, Role::RetractAll]).is_some());
        if retracts && index > 0 && !whoms[index - 1].1.subjects.is_empty() {
            return Err(Refusal::Unreadable("this takes back a part of itself; write only what is to stand".into()));
        }
    }
    Ok(())
}
