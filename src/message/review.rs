//! What only the whole message shows of a line: that it is old or taken back, or whose its number is.

use super::{Fate, Passed, ReadLine, layout::Source, retraction::Retraction};
use crate::{club::View, form::FormId, names::Subject};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// A correction is looked for among this many orders before it, and an order given anew among this many after.
const LOOK_BACK: usize = 20;
const LOOK_AHEAD: usize = 100;

/// How a line stands to the others.
#[derive(Default)]
pub struct Trace {
    /// How many earlier messages it stands in.
    pub depth: usize,
    pub source: Source,
    /// The part of its message, between rules and sign-offs.
    pub stretch: usize,
    /// It is more than a heading.
    pub has_words: bool,
    /// It says that it corrects something.
    pub amends: bool,
    pub subjects: Vec<Subject>,
    pub undoes: Option<Retraction>,
    /// Its number in a list.
    pub item: Option<u16>,
    /// It was refused for not saying which piece it is for.
    pub lacks_piece: bool,
}

/// What one pass over the message tells the next. Lines are known by their numbers.
#[derive(Default)]
pub struct Review {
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

pub fn verdicts(lines: &[ReadLine], traces: &[Trace]) -> Verdicts {
    let all: Vec<Traced> = lines.iter().zip(traces).collect();
    let orders: Vec<Traced> = all.iter().copied().filter(|(line, _)| !matches!(line.fate, Fate::Passed(_))).collect();
    let mut verdicts = Verdicts::new();
    undone(&all, &orders, &mut verdicts);
    maybe_old(&orders, &mut verdicts);
    old(&all, &orders, &mut verdicts);
    verdicts
}

fn undone(all: &[Traced], orders: &[Traced], verdicts: &mut Verdicts) {
    // The orders before this one have been taken back already.
    let mut cleared = 0;
    for (line, trace, retraction) in all.iter().filter_map(|(line, trace)| Some((line, trace, trace.undoes?))) {
        let split = orders.partition_point(|(order, _)| order.number < line.number);
        let (before, after) = orders.split_at(split);
        let is_theirs = |(other, theirs): &&Traced| {
            theirs.depth == trace.depth && (line.faction.is_none() || other.faction == line.faction)
        };
        let given_anew = after.first().map_or(&[][..], |(_, next)| &next.subjects);
        let corrects = |(_, earlier): &&Traced| {
            earlier.subjects.iter().any(|subject| matches!(subject, Subject::Piece(_)) && given_anew.contains(subject))
        };
        let undone = match retraction {
            // "Scratch that, banner 1 holds" says which order it means.
            Retraction::TakesBackLast if before.iter().rev().take(LOOK_BACK).any(|order| corrects(&order)) => {
                let index = before.iter().rposition(|order| corrects(&order)).unwrap_or(0);
                &before[index..index + usize::from(before[index].1.subjects.len() == 1)]
            }
            Retraction::TakesBackAll | Retraction::QualifiesAll => &before[std::mem::replace(&mut cleared, split)..],
            _ => {
                let theirs = before.iter().rev().take(LOOK_BACK).position(|order| is_theirs(&order));
                theirs.map_or(&[][..], |back| &before[split - back - 1..split - back])
            }
        };
        if retraction.qualifies() && !undone.is_empty() {
            verdicts
                .insert(line.number, Fate::refused("this goes on from a line above; give one plain order on one line"));
        }
        for (order, earlier) in undone.iter().filter(is_theirs) {
            let is_given_anew =
                |subject| after.iter().take(LOOK_AHEAD).any(|(_, later)| later.subjects.contains(subject));
            let fate = match retraction {
                Retraction::Qualifies | Retraction::QualifiesAll => Fate::refused(format!(
                    "line {} adds to this or puts it in doubt; give one plain order on one line",
                    line.number
                )),
                _ if !earlier.subjects.is_empty() && earlier.subjects.iter().all(is_given_anew) => {
                    Fate::Passed(Passed::Overruled(line.number))
                }
                _ => Fate::refused(format!("line {} takes this back; give it again if you still want it", line.number)),
            };
            verdicts.insert(order.number, fate);
        }
    }
}

/// Below a rule or a sign-off, and within an earlier message, a second order for a piece may be the older one.
fn maybe_old(orders: &[Traced], verdicts: &mut Verdicts) {
    let mut first: Vec<(Subject, Traced)> = Vec::new();
    for &(line, trace) in orders {
        for &subject in trace.subjects.iter().filter(|subject| matches!(subject, Subject::Piece(_))) {
            let Some(known) =
                first.iter_mut().find(|(known, (_, earlier))| *known == subject && earlier.depth == trace.depth)
            else {
                first.push((subject, (line, trace)));
                continue;
            };
            let (above, earlier) = known.1;
            let differs =
                !line.kept().iter().all(|kept| above.kept().iter().any(|other| other.command == kept.command));
            if trace.amends || !differs || verdicts.contains_key(&above.number) {
                known.1 = (line, trace);
            } else if trace.stretch > earlier.stretch {
                let reason = format!("line {} orders this piece too, and this line may be older", above.number);
                verdicts.insert(line.number, Fate::refused(reason));
            } else if trace.depth > 0 && trace.source == Source::Quoted {
                // A quote without marks has no end that can be seen.
                let reason = "the piece has two orders below a quote's opening, and either may be the old one";
                verdicts.extend([above.number, line.number].map(|number| (number, Fate::refused(reason))));
            }
        }
    }
}

/// What someone writes goes before what they quote. A quote stands only where nobody adds a word to it, and a mail
/// where it is another faction's, or is forwarded with no orders above it.
fn old(all: &[Traced], orders: &[Traced], verdicts: &mut Verdicts) {
    let plainest_words = all.iter().filter(|(_, trace)| trace.has_words).map(|(_, trace)| trace.depth).min();
    let mut plainest_orders = BTreeMap::new();
    for (line, trace) in orders.iter().filter(|(_, trace)| !trace.subjects.is_empty() || trace.has_words) {
        let depth = plainest_orders.entry(line.faction).or_insert(trace.depth);
        *depth = trace.depth.min(*depth);
    }
    for (line, trace) in orders.iter().filter(|(_, trace)| trace.depth > 0) {
        let mut plainer =
            plainest_orders.iter().filter(|(_, depth)| **depth < trace.depth).map(|(faction, _)| *faction);
        let is_answered = plainest_words.is_some_and(|depth| depth < trace.depth);
        let is_old = match trace.source {
            Source::Quoted => is_answered,
            Source::Mail if plainer.clone().next().is_none() => is_answered,
            _ => plainer.any(|faction| faction.is_none() || line.faction.is_none() || faction == line.faction),
        };
        if is_old {
            verdicts.insert(
                line.number,
                Fate::refused("this is quoted from an earlier message; write it out if you still want it"),
            );
        }
    }
}
