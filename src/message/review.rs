//! Lines that a later or a plainer line undoes: quoted orders, orders of another turn, and those taken back.

use super::{Fate, Passed, ReadLine, undoing::Undoing};
use crate::engine::{Command, FormId, Refusal, Subject, Value, View};
use itertools::Itertools;
use std::collections::BTreeMap;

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
}

/// What must become of lines, by number, whatever they say.
pub type Verdicts = BTreeMap<usize, Fate>;

type Traced<'a> = (&'a ReadLine, &'a Trace);

fn refused(reason: String) -> Fate {
    Fate::Refused(Refusal::Unreadable(reason))
}

pub fn review(lines: &[ReadLine], traces: &[Trace], turn: u32) -> Verdicts {
    let all: Vec<Traced> = lines.iter().zip(traces).collect();
    let orders: Vec<Traced> = all.iter().copied().filter(|(line, _)| !matches!(line.fate, Fate::Passed(_))).collect();
    let mut verdicts = Verdicts::new();
    undone(&all, &orders, &mut verdicts);
    other_turns(&orders, turn, &mut verdicts);
    quoted(&orders, &mut verdicts);
    verdicts
}

fn undone(all: &[Traced], orders: &[Traced], verdicts: &mut Verdicts) {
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
            Undoing::TakesBackLast if before.iter().rev().take(20).any(corrects) => &[][..],
            Undoing::TakesBackAll | Undoing::QualifiesAll => &before[std::mem::replace(&mut cleared, split)..],
            _ => &before[split.saturating_sub(1)..],
        };
        for (order, earlier) in undone.iter().filter(is_theirs) {
            let is_given_anew = |subject| after.iter().take(100).any(|(_, later)| later.subjects.contains(subject));
            let fate = match undoing {
                Undoing::Qualifies | Undoing::QualifiesAll => {
                    refused(format!("line {} adds to this or hedges it; give one plain order on one line", line.number))
                }
                _ if !earlier.subjects.is_empty() && earlier.subjects.iter().all(is_given_anew) => {
                    Fate::Passed(Passed::Overruled(line.number))
                }
                _ => refused(format!("line {} takes this back; give it again if it is to stand", line.number)),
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
        verdicts
            .insert(line.number, refused(format!("this stands under turn {turn}, and the campaign is in turn {now}")));
    }
}

/// What someone writes goes before what they quote, whichever comes first.
fn quoted(orders: &[Traced], verdicts: &mut Verdicts) {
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
                refused("this is quoted from an earlier message; write it out if it is to stand".into()),
            );
        }
    }
}

/// Notes the orders that a later one for the same piece replaces, and those under another turn's heading.
pub fn annotate(lines: &mut [ReadLine], traces: &[Trace], now: u32) {
    let mut later: Vec<(Subject, usize)> = Vec::new();
    for (line, trace) in lines.iter_mut().zip(traces).rev() {
        let Fate::Kept(kept) = &mut line.fate else { continue };
        for kept in kept {
            let other_turn = trace.turn.filter(|&turn| turn != now);
            kept.notes.extend(other_turn.map(|turn| format!("written for turn {turn}, taken for turn {now}")));
            kept.notes.extend(trace.is_history.then(|| "quoted from an earlier message".into()));
            if let Command::Enter { form: FormId::Order(subject @ Subject::Piece(_)), .. } = kept.command {
                match later.iter().find(|(known, _)| *known == subject) {
                    Some((_, number)) => kept.notes.push(format!("replaced by line {number}")),
                    None => later.push((subject, line.number)),
                }
            }
        }
    }
}

/// "Red:" with nothing under it is a line of an order form that was left blank.
pub fn find_blank_headings(lines: &mut [ReadLine]) {
    // Whose the next line is, of those that have or lack an order.
    let mut next = None;
    for line in lines.iter_mut().rev() {
        match line.fate {
            Fate::Passed(Passed::Names(_))
                if line.text.ends_with(':') && next.is_none_or(|next| next != line.faction) =>
            {
                line.fate = Fate::Passed(Passed::Blank);
            }
            Fate::Passed(
                Passed::Chatter | Passed::Heading | Passed::Names(_) | Passed::Comment | Passed::Briefing(_),
            ) => {}
            _ => next = Some(line.faction),
        }
    }
}

/// Notes those of a faction's orders that its later ones have displaced, as a second invasion does the first.
pub fn find_displaced(lines: &mut [ReadLine], view: &View) {
    let mut later: Vec<(Subject, Option<Value>)> = Vec::new();
    for kept in lines
        .iter_mut()
        .rev()
        .filter_map(|line| if let Fate::Kept(kept) = &mut line.fate { Some(kept) } else { None })
        .flat_map(|kept| kept.iter_mut().rev())
    {
        let Command::Enter { form: FormId::Order(subject @ Subject::Faction(_)), values } = &kept.command else {
            continue;
        };
        let words = values.iter().filter(|value| **value != Value::Skip).map(|value| value.id(&view.names)).join(" ");
        let standing =
            view.panes.orders.iter().find(|line| line.subject == *subject).and_then(|line| line.order.as_deref());
        let kind = (*subject, values.first().cloned());
        // Only where the view lists a later order of the kind does its silence on this one mean anything.
        match (standing.is_some_and(|orders| orders.split(", ").contains(&words.as_str())), later.contains(&kind)) {
            (true, false) => later.push(kind),
            (false, true) => kept.notes.push("replaced by a later order".into()),
            _ => {}
        }
    }
}
