//! Every command that changed the campaign, kept as text until someone looks back.

use super::{
    Direction, Entry, EntryForm, Line, Lines, Note,
    lost::{Loss, forget_undone},
    peek::Peek,
};
use crate::form::Refusal;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct History {
    pub lines: Lines,
    /// How many lines at the end are undone. They stay until a new command is made.
    pub undone: usize,
    pub record: Vec<Note>,
    pub peek: Option<Peek>,
    pub lost: Vec<Loss>,
    /// The id of the format in which the last report went out. Like the record, it stands outside undo.
    pub report_format: Option<String>,
}

impl History {
    pub fn done(&self) -> &[Line] {
        &self.lines[..self.lines.len().saturating_sub(self.undone)]
    }

    /// The commands of `turn` that are done.
    pub fn in_turn(&self, turn: u32) -> &[Line] {
        let done = self.done();
        &done[done.partition_point(|line| line.turn < turn)..done.partition_point(|line| line.turn <= turn)]
    }

    /// Whether `turn` has been stepped, other than by the batch that began it.
    pub fn is_under_way(&self, turn: u32) -> bool {
        let entries = self.in_turn(turn).iter().filter_map(|line| line.entry().ok());
        entries.skip_while(|entry| entry.joined).any(|entry| entry.form == EntryForm::Step)
    }

    /// The record, and what would go on it if play did not come back to where it was.
    pub fn notes(&self) -> Vec<Note> {
        self.record
            .iter()
            .filter(|note| !note.is_routine())
            .cloned()
            .chain(self.peek.iter().flat_map(Peek::pending_notes))
            .collect()
    }

    pub(super) fn push(&mut self, turn: u32, entry: &Entry) {
        let done = self.done().len();
        forget_undone(&mut self.lost, turn, done);
        self.undone = 0;
        self.lines.end_with(done, Line::of(turn, entry));
    }

    /// Makes the last line part of the batch before it.
    pub(super) fn join_last(&mut self) -> Result<(), Refusal> {
        if let Some(line) = self.lines.last() {
            let joined = Line::of(line.turn, &Entry { joined: true, ..line.entry()? });
            self.lines.end_with(self.lines.len() - 1, joined);
        }
        Ok(())
    }

    /// The entries that one undo or redo covers, in the order in which it applies them.
    pub(super) fn group(&self, direction: Direction) -> Result<Vec<(u32, Entry)>, Refusal> {
        let (done, undone) = self.lines.split_at(self.done().len());
        let mut group: Vec<(u32, Entry)> = Vec::new();
        match direction {
            Direction::Back => {
                for line in done.iter().rev() {
                    if group.last().is_some_and(|(_, later)| !later.joined) {
                        break;
                    }
                    group.push((line.turn, line.entry()?));
                }
            }
            Direction::Forward => {
                for line in undone {
                    let entry = line.entry()?;
                    if !group.is_empty() && !entry.joined {
                        break;
                    }
                    group.push((line.turn, entry));
                }
            }
        }
        Ok(group)
    }
}
