//! What only the whole message shows of a line: that it is quoted, of another turn or taken back, or whose its number is.

use super::{Fate, Passed, ReadLine, undoing::Undoing};
use crate::engine::{FormId, Subject, View};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// A correction is looked for among this many orders before it, and an order given anew among this many after.
const LOOK_BACK: usize = 20;
const LOOK_AHEAD: usize = 100;

/// How a line stands to the others.
#[derive(Default)]
pub struct Trace {
    /// How many quotes it stands in.
    pub depth: usize,
    /// It is quoted from a message that is said to be an earlier one.
    pub is_history: bool,
    pub turn: Option<u32>,
    pub subjects: Vec<Subject>,
    pub undoes: Option<Undoing>,
    /// Its number in a list.
    pub item: Option<u16>,
    /// It was refused for not saying which piece it is for.
    pub lacks_piece: bool,
}

/// What one pass over the message tells the next. Lines are known by their numbers.
#[derive(Default)]
pub struct Hindsight {
    /// The lines whose number in a list is that of their piece.
    pub by_number: BTreeSet<usize>,
    pub verdicts: Verdicts,
}

/// What must become of lines, whatever they say.
type Verdicts = BTreeMap<usize, Fate>;

type Traced<'a> = (&'a ReadLine, &'a Trace);

/// "1. hold" is for banner 1 only in a list whose numbers are just those of all the faction's pieces.
pub fn by_number(lines: &[ReadLine], traces: &[Trace], view: &View) -> BTreeSet<usize> {
    let all: Vec<Traced> = lines.iter().zip(traces).collect();
    let is_one_list = |(one, first): &Traced, (next, second): &Traced| {
        first.item.is_some() && second.item.is_some() && one.faction == next.faction
    };
    let is_by_piece = |list: &&[Traced]| {
        let ordered = view.forms.iter().filter_map(|form| match form {
            FormId::Order(Subject::Piece(piece)) if Some(piece.faction) == list[0].0.faction => Some(*piece),
            _ => None,
        });
        let pieces = ordered.collect_vec();
        pieces.len() == list.len()
            && list.iter().zip(pieces).all(|((_, trace), piece)| {
                trace.item == Some(piece.number) && (trace.lacks_piece || trace.subjects == [Subject::Piece(piece)])
            })
    };
    let lists = all.chunk_by(is_one_list).filter(|list| list.iter().any(|(_, trace)| trace.lacks_piece));
    lists.filter(is_by_piece).flatten().filter(|(_, trace)| trace.lacks_piece).map(|(line, _)| line.number).collect()
}

pub fn verdicts(lines: &[ReadLine], traces: &[Trace], turn: u32) -> Verdicts {
    let all: Vec<Traced> = lines.iter().zip(traces).collect();
    let orders: Vec<Traced> = all.iter().copied().filter(|(line, _)| !matches!(line.fate, Fate::Passed(_))).collect();
    let mut verdicts = Verdicts::new();
    undone(&all, &orders, &mut verdicts);
    other_turns(&orders, turn, &mut verdicts);
    quoted(&orders, &mut verdicts);
    verdicts
}

fn undone(all: &[Traced], orders: &[Traced], verdicts: &mut Verdicts) {
    // The orders before this one have been taken back already.
    let mut cleared = 0;
    for (line, trace, undoing) in all.iter().filter_map(|(line, trace)| Some((line, trace, trace.undoes?))) {
        let split = orders.partition_point(|(order, _)| order.number < line.number);
        let (before, after) = orders.split_at(split);
        let is_theirs = |(other, theirs): &&Traced| {
            theirs.depth >= trace.depth && (line.faction.is_none() || other.faction == line.faction)
        };
        let given_anew = after.first().map_or(&[][..], |(_, next)| &next.subjects);
        let corrects = |(_, earlier): &Traced| {
            earlier.subjects.iter().any(|subject| matches!(subject, Subject::Piece(_)) && given_anew.contains(subject))
        };
        let undone = match undoing {
            // "Scratch that, banner 1 holds" says which order it means.
            Undoing::TakesBackLast if before.iter().rev().take(LOOK_BACK).any(corrects) => &[][..],
            Undoing::TakesBackAll | Undoing::QualifiesAll => &before[std::mem::replace(&mut cleared, split)..],
            _ => &before[split.saturating_sub(1)..],
        };
        for (order, earlier) in undone.iter().filter(is_theirs) {
            let is_given_anew =
                |subject| after.iter().take(LOOK_AHEAD).any(|(_, later)| later.subjects.contains(subject));
            let fate = match undoing {
                Undoing::Qualifies | Undoing::QualifiesAll => Fate::refused(format!(
                    "line {} adds to this or hedges it; give one plain order on one line",
                    line.number
                )),
                _ if !earlier.subjects.is_empty() && earlier.subjects.iter().all(is_given_anew) => {
                    Fate::Passed(Passed::Overruled(line.number))
                }
                _ => Fate::refused(format!("line {} takes this back; give it again if it is to stand", line.number)),
            };
            verdicts.insert(order.number, fate);
        }
    }
}

/// Where headings name several turns, only this turn's orders stand, or else the latest's.
fn other_turns(orders: &[Traced], now: u32, verdicts: &mut Verdicts) {
    let turns = || orders.iter().filter_map(|(_, trace)| trace.turn);
    let meant = if turns().any(|turn| turn == now) { Some(now) } else { turns().max() };
    for (line, turn) in
        orders.iter().filter_map(|(line, trace)| Some((line, trace.turn.filter(|&turn| Some(turn) != meant)?)))
    {
        verdicts.insert(
            line.number,
            Fate::refused(format!("this stands under turn {turn}, and the campaign is in turn {now}")),
        );
    }
}

/// What someone writes goes before what they quote, whichever comes first.
fn quoted(orders: &[Traced], verdicts: &mut Verdicts) {
    // For each subject, the least depth at which it is ordered, and the last line that does so.
    let mut plainest: Vec<(Subject, usize, usize)> = Vec::new();
    for (line, trace) in orders {
        for &subject in &trace.subjects {
            match plainest.iter_mut().find(|(known, ..)| *known == subject) {
                Some(known) if known.1 >= trace.depth => *known = (subject, trace.depth, line.number),
                Some(_) => {}
                None => plainest.push((subject, trace.depth, line.number)),
            }
        }
    }
    for (line, trace) in orders.iter().filter(|(_, trace)| trace.depth > 0) {
        let plainer = || plainest.iter().filter(|(_, depth, _)| *depth < trace.depth);
        let overruled_by =
            |subject: &Subject| plainer().find(|(known, ..)| known == subject).map(|(.., number)| *number);
        let by: Vec<usize> = trace.subjects.iter().filter_map(overruled_by).collect();
        let is_replied_to = trace.is_history && plainer().any(|(known, ..)| Some(known.faction()) == line.faction);
        if by.len() == trace.subjects.len() && matches!(trace.subjects.first(), Some(Subject::Piece(_))) {
            verdicts.insert(line.number, Fate::Passed(Passed::Overruled(by[0])));
        } else if is_replied_to || !by.is_empty() {
            verdicts.insert(
                line.number,
                Fate::refused("this is quoted from an earlier message; write it out if it is to stand"),
            );
        }
    }
}
