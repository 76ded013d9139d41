//! What the sender should know of lines that were read without error.

use super::{
    Fate, Passed, ReadLine,
    review::{Review, Trace},
};
use crate::{
    club::View,
    form::{Command, FormId, Value},
    game::long_name,
    names::Subject,
};

/// `view` is of the position after the message.
pub fn add(lines: &mut [ReadLine], traces: &[Trace], review: &Review, view: &View) {
    find_blank_headings(lines);
    displaced(lines, view);
    for (line, trace) in lines.iter_mut().zip(traces).filter(|(line, _)| review.by_number.contains(&line.number)) {
        for (kept, &piece) in line.kept_mut().iter_mut().zip(&trace.subjects) {
            kept.notes.push(format!("read the list's number as {}", long_name(piece, &view.names)));
        }
    }
    replaced(lines);
}

/// The orders that a later one for the same piece replaces.
fn replaced(lines: &mut [ReadLine]) {
    let mut later: Vec<(Subject, usize)> = Vec::new();
    for line in lines.iter_mut().rev() {
        let number = line.number;
        for kept in line.kept_mut() {
            let Command::Enter { form: FormId::Order(subject @ Subject::Piece(_)), .. } = kept.command else {
                continue;
            };
            match later.iter().find(|(known, _)| *known == subject) {
                Some((_, number)) => kept.notes.push(format!("replaced by line {number}")),
                None => later.push((subject, number)),
            }
        }
    }
}

/// "Red:" with nothing under it is a line of an order form that was left blank.
fn find_blank_headings(lines: &mut [ReadLine]) {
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

/// Those of a faction's orders that its later ones have displaced, as a second invasion does the first.
fn displaced(lines: &mut [ReadLine], view: &View) {
    let mut later: Vec<(Subject, Option<Value>)> = Vec::new();
    for kept in lines.iter_mut().flat_map(ReadLine::kept_mut).rev() {
        let Command::Enter { form: FormId::Order(subject @ Subject::Faction(_)), values } = &kept.command else {
            continue;
        };
        let kind = (*subject, values.first().cloned());
        // Only where the view lists a later order of the kind does its silence on this one mean anything.
        match (is_listed(*subject, values, view), later.contains(&kind)) {
            (true, false) => later.push(kind),
            (false, true) => kept.notes.push("replaced by a later order".into()),
            _ => {}
        }
    }
}

/// Whether one of the subject's orders in the view has all these values among its words.
fn is_listed(subject: Subject, values: &[Value], view: &View) -> bool {
    let orders = view.panes.orders.iter().find(|line| line.subject == subject).and_then(|line| line.order.as_deref());
    let ids: Vec<String> =
        values.iter().filter(|value| **value != Value::Skip).map(|value| value.id(&view.names)).collect();
    let has_all = |order: &str| ids.iter().all(|id| order.split(' ').any(|word| word == id));
    orders.is_some_and(|orders| orders.split(", ").any(has_all))
}
