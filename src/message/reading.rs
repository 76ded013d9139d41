//! What became of each line of a message.

use super::grammar::Errand;
use crate::{
    engine::{Batch, Command, FactionId, Page, Refusal},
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
    /// Whose line it is, where the message shows that.
    pub faction: Option<FactionId>,
    pub fate: Fate,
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
    /// What the reader took upon itself, such as a corrected typo.
    pub notes: Vec<String>,
    /// Its place in the order of giving, which is that of the lines but for a go that had to wait.
    pub(super) sequence: usize,
}

/// Why a line gives no order, and needs none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Passed {
    Chatter,
    /// It reports a game or a pact, which the organizer enters.
    Errand(Errand),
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
}

impl Passed {
    /// Whether someone might take the line for an order, and so must be told that it gave none.
    pub fn is_notable(&self) -> bool {
        matches!(
            self,
            Self::Errand(_) | Self::Blank | Self::Struck | Self::Needless | Self::Briefing(_) | Self::Overruled(_)
        )
    }
}

impl std::fmt::Display for Passed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Chatter => write!(f, "no order"),
            Self::Errand(errand) => errand.fmt(f),
            Self::Heading => write!(f, "heading"),
            Self::Names(whom) => write!(f, "heading: {whom}"),
            Self::Comment => write!(f, "comment"),
            Self::Blank => write!(f, "left blank, so it gives no order"),
            Self::Struck => write!(f, "struck out or commented out, so it gives no order"),
            Self::Briefing(last) => write!(f, "a briefing up to line {last}, of which only the order form is read"),
            Self::Needless => write!(f, "nothing is left for it to order"),
            Self::Overruled(line) => write!(f, "overruled by line {line}"),
        }
    }
}

impl Fate {
    pub(super) fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(Refusal::Unreadable(reason.into()))
    }
}

impl Kept {
    fn with_notes(&self) -> String {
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

    /// How the line was read, in words.
    pub fn verdict(&self) -> String {
        match &self.fate {
            Fate::Kept(kept) => kept.iter().map(Kept::with_notes).join("; "),
            Fate::Refused(refusal) => format!("REFUSED: {refusal}"),
            Fate::Passed(passed) => format!("({passed})"),
        }
    }
}

impl Reading {
    /// The commands, in the order in which they are given.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.lines.iter().flat_map(ReadLine::kept).sorted_by_key(|kept| kept.sequence).map(|kept| &kept.command)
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

    /// "2 orders kept, 1 refused."
    pub fn summary(&self) -> String {
        format!("{} kept, {} refused.", count(self.kept(), "order"), self.refused())
    }

    /// Each line beside how it was read.
    pub fn page(&self) -> Page {
        let row = |line: &ReadLine| vec![line.number.to_string(), line.text.clone(), line.verdict()];
        let mut page = Page::new("How the message reads");
        page.table(&["#", "Line", "Read as"], self.lines.iter().map(row));
        page
    }

    /// The factions that the message speaks for, in faction order.
    pub fn factions(&self) -> Vec<FactionId> {
        let kept = self.lines.iter().flat_map(ReadLine::kept).map(|kept| kept.faction);
        let refused = self.lines.iter().filter(|line| line.refusal().is_some()).map(|line| line.faction);
        kept.chain(refused).flatten().sorted().dedup().collect()
    }

    /// A note to send back to one faction, with nothing in it of another's.
    pub fn receipt_for(&self, faction: FactionId) -> Page {
        let is_theirs = |whose: Option<FactionId>| whose == Some(faction);
        let mut page = Page::new(format!("Received for turn {}", self.turn));
        let kept = self.lines.iter().flat_map(ReadLine::kept).filter(|kept| is_theirs(kept.faction));
        kept.for_each(|kept| page.text(format!("- {}", kept.with_notes())));
        if page.blocks.is_empty() {
            page.text("No order.");
        }
        let open = |line: &ReadLine| match &line.fate {
            Fate::Refused(refusal) => Some(format!("- \"{}\": {refusal}", line.text)),
            Fate::Passed(Passed::Blank) => Some(format!("- \"{}\": {}", line.text, Passed::Blank)),
            _ => None,
        };
        let open: Vec<String> = self.lines.iter().filter(|line| is_theirs(line.faction)).filter_map(open).collect();
        if !open.is_empty() {
            page.heading("Not taken; please send again");
            open.into_iter().for_each(|line| page.text(line));
        }
        page
    }
}
