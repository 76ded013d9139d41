//! What became of each line of a message.

use super::clauses::organizer_only;
use crate::{
    form::{Command, FormId, Refusal},
    history::Batch,
    names::{FactionId, Subject},
    sorting::Ordered,
    text::count,
};
use itertools::Itertools;

#[derive(Debug, Clone, Default)]
pub struct Reading {
    /// Every line that is not empty. A row of several lines, or a stretch of a briefing, is one.
    /// "Same as last turn" comes a second time, as refused, if only some of the orders can be given again.
    pub lines: Vec<ReadLine>,
    pub turn: u32,
}

#[derive(Debug, Clone)]
pub struct ReadLine {
    /// From 1, counting empty lines too.
    pub number: usize,
    pub text: String,
    /// Which of a thread's messages it belongs to.
    pub message: usize,
    /// Whose line it is, where the message shows that.
    pub faction: Option<FactionId>,
    pub fate: Fate,
    /// What a refused line most likely means.
    pub offer: Vec<Kept>,
    /// It is refused only because it changes what a general ordered in a seat.
    pub overrules_seat: bool,
    /// It was read on a game in which the message had set off dice.
    pub(super) follows_dice: bool,
}

/// A line is kept or refused whole.
#[derive(Debug, Clone)]
pub enum Fate {
    Kept(Vec<Kept>),
    Refused(Refusal),
    Passed(Passed),
}

/// An order, an answer or a result.
#[derive(Debug, Clone)]
pub struct Kept {
    pub command: Command,
    pub faction: Option<FactionId>,
    /// In plain words. Those of an order or an answer read back as the same command.
    pub wording: String,
    /// What the reader assumed, such as a corrected typo.
    pub notes: Vec<String>,
    /// Its place in the order of giving, which is that of the lines but for a go that had to wait.
    pub(super) sequence: usize,
    /// It sets off dice that were not rolled before.
    pub(super) rolls: bool,
}

/// Why a line gives no order, and needs none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Passed {
    Chatter,
    /// It reports a game or a pact, which the organizer enters.
    ClubCommand(&'static str),
    /// A title, a sender and time, or a table's header.
    Heading,
    /// It says whose lines follow.
    Names(String),
    Comment,
    /// A line of an order form that was not filled in.
    Blank,
    /// An order that is struck out or commented out.
    Struck,
    /// An order for nobody, such as "the rest hold" when none is left.
    Needless,
    /// A part of a briefing other than its order form, which runs to this line.
    Briefing(usize),
    /// An order that this line of the message overrules.
    Overruled(usize),
    /// A game that this line of the message has told of already.
    SameGame(usize),
    /// A preview cannot show how it is read.
    AfterDice,
}

impl Passed {
    /// Whether someone might take the line for an order, and so must be told that it gave none.
    pub fn is_notable(&self) -> bool {
        matches!(
            self,
            Self::ClubCommand(_)
                | Self::Blank
                | Self::Struck
                | Self::Needless
                | Self::Briefing(_)
                | Self::Overruled(_)
                | Self::SameGame(_)
        )
    }
}

impl std::fmt::Display for Passed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Chatter => write!(f, "no order"),
            Self::ClubCommand(command) => f.write_str(&organizer_only(command)),
            Self::Heading => write!(f, "heading"),
            Self::Names(whom) => write!(f, "heading: {whom}"),
            Self::Comment => write!(f, "comment"),
            Self::Blank => write!(f, "left blank, so it gives no order"),
            Self::Struck => write!(f, "struck out or commented out, so it gives no order"),
            Self::Briefing(last) => write!(f, "a briefing up to line {last}, of which only the order form is read"),
            Self::Needless => write!(f, "nothing is left for it to order"),
            Self::SameGame(line) => write!(f, "the same game as in line {line}; for another, add \"second game\""),
            Self::AfterDice => write!(f, "read once the dice are rolled"),
            Self::Overruled(line) => write!(f, "overruled by line {line}"),
        }
    }
}

/// Drops the commands after the first that rolls dice, and returns that one.
pub(super) fn cut_at_dice(kept: &mut Vec<Kept>) -> Option<&mut Kept> {
    kept.truncate(kept.iter().position(|kept| kept.rolls)? + 1);
    kept.last_mut()
}

impl Fate {
    pub(super) fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(Refusal::Unreadable(reason.into()))
    }
}

impl Kept {
    /// Whom it orders, if it is an order.
    pub(super) fn subject(&self) -> Option<Subject> {
        if let Command::Enter { form, .. } = &self.command { form.subject() } else { None }
    }

    pub(super) fn is_answer(&self) -> bool {
        matches!(self.command, Command::Enter { form: FormId::Answer(_), .. })
    }

    pub fn with_notes(&self) -> String {
        if self.notes.is_empty() {
            self.wording.clone()
        } else {
            format!("{} ({})", self.wording, self.notes.join("; "))
        }
    }
}

impl ReadLine {
    pub fn kept(&self) -> &[Kept] {
        if let Fate::Kept(kept) = &self.fate { kept } else { &[] }
    }

    pub(super) fn kept_mut(&mut self) -> &mut [Kept] {
        if let Fate::Kept(kept) = &mut self.fate { kept } else { &mut [] }
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        if let Fate::Refused(refusal) = &self.fate { Some(refusal) } else { None }
    }

    /// Why it is refused, and the likeliest order.
    pub fn complaint(&self) -> Option<String> {
        let offer = self.offer.iter().map(|kept| &kept.wording).join("; ");
        let offer = if offer.is_empty() || offer == self.text.trim() {
            String::new()
        } else {
            format!(" (did you mean: {offer})")
        };
        self.refusal().map(|refusal| format!("{refusal}{offer}"))
    }

    /// How the line was read, in words.
    pub fn verdict(&self) -> String {
        match &self.fate {
            Fate::Kept(kept) => kept.iter().map(Kept::with_notes).join("; "),
            Fate::Refused(_) => format!("REFUSED: {}", self.complaint().unwrap_or_default()),
            Fate::Passed(passed) => format!("({passed})"),
        }
    }
}

impl Reading {
    /// Both as one, with the commands of `next` after these.
    pub fn followed_by(mut self, mut next: Self) -> Self {
        let last = self.lines.iter().flat_map(ReadLine::kept).map(|kept| kept.sequence).max().unwrap_or(0);
        next.lines.iter_mut().flat_map(ReadLine::kept_mut).for_each(|kept| kept.sequence += last);
        self.lines.append(&mut next.lines);
        self
    }

    /// Whether giving it rolls dice.
    pub fn rolls(&self) -> bool {
        self.lines.iter().flat_map(ReadLine::kept).any(|kept| kept.rolls)
    }

    /// What may be shown before it is given: nothing that depends on its dice. `after_dice`: nor on an earlier one's.
    pub fn preview(&self, after_dice: bool) -> Self {
        let mut lines = self.lines.clone();
        lines.dedup_by(|second, first| second.number == first.number && (after_dice || second.follows_dice));
        for line in &mut lines {
            if after_dice || line.follows_dice {
                line.fate = Fate::Passed(Passed::AfterDice);
                line.faction = None;
                line.offer = Vec::new();
                line.overrules_seat = false;
            } else if let Fate::Kept(kept) = &mut line.fate
                && let Some(last) = cut_at_dice(kept)
            {
                last.notes.push("this rolls dice, and anything more is read after them".into());
            }
        }
        Self { lines, turn: self.turn }
    }

    /// The commands, in the order in which they are given.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.lines.iter().flat_map(ReadLine::kept).ordered_by_key(|kept| kept.sequence).map(|kept| &kept.command)
    }

    /// Gives the commands to the campaign that they were read on.
    pub fn give(&self, batch: &mut Batch) -> Result<(), Refusal> {
        self.commands().try_for_each(|command| batch.apply(command).map(drop))
    }

    /// How many orders were kept.
    pub fn kept(&self) -> usize {
        self.commands().count()
    }

    /// How many lines were refused.
    pub fn refused(&self) -> usize {
        self.lines.iter().filter_map(ReadLine::refusal).count()
    }

    /// What to call the things that these readings keep.
    pub fn noun<'a>(readings: impl IntoIterator<Item = &'a Self>) -> &'static str {
        let commands = readings.into_iter().flat_map(Self::commands);
        let mut are_results =
            commands.map(|command| matches!(command, Command::Enter { form, .. } if form.is_result()));
        if are_results.all_equal_value() == Ok(true) { "result" } else { "order" }
    }

    /// "2 orders kept, 1 refused."
    pub fn summary(&self) -> String {
        format!("{} kept, {} refused.", count(self.kept(), Self::noun([self])), self.refused())
    }

    /// The factions that the message speaks for, in faction order.
    pub fn factions(&self) -> Vec<FactionId> {
        let kept = self.lines.iter().flat_map(ReadLine::kept).map(|kept| kept.faction);
        let refused = self.lines.iter().filter(|line| line.refusal().is_some()).map(|line| line.faction);
        kept.chain(refused).flatten().sorted().dedup().collect()
    }
}
