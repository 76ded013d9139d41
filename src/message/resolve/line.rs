//! All the clauses of one line: whom each is for, and how they stand to each other.

use super::{Carryover, Resolver};
use crate::{
    form::{Command, FormId, Refusal, Word, print_command},
    game::long_name,
    message::{
        clauses::{Clause, LONGEST_PREDICATE, Line},
        unreadable,
        words::{Role::*, Scene, has},
    },
    names::{FactionId, Subject},
};
use std::cmp::Reverse;

/// No likeliest order is looked for among more clauses or pieces.
const MOST_GUESSES: usize = 40;

struct Order<'a> {
    clause: &'a Clause,
    subjects: Vec<Subject>,
}

impl Resolver<'_> {
    /// Gives the orders of a line. One that cannot be read word for word still stands if it is direct, and all its
    /// pieces, places, amounts and telling verbs fit just one legal order.
    pub fn orders(&mut self, scene: &Scene, line: &Line, carryover: Carryover) -> Result<(), Refusal> {
        let before = self.checkpoint();
        let named = self.named.len();
        let read = self.word_for_word(scene, line, carryover);
        if read.is_ok() || !line.is_direct || self.line_rolls() {
            return read;
        }
        self.go_back_to(before);
        self.named.truncate(named);
        let clauses =
            line.clauses.iter().map(if scene.go_repeats() { Clause::clone } else { Clause::essentials }).collect();
        let direct = Line { phrases: Vec::new(), clauses, error: None, ..*line };
        self.word_for_word(scene, &direct, carryover).or(read)
    }

    fn word_for_word(&mut self, scene: &Scene, line: &Line, carryover: Carryover) -> Result<(), Refusal> {
        if line.clauses.iter().any(|clause| clause.predicate.len().max(clause.who.len()) > LONGEST_PREDICATE) {
            return unreadable("that is too long for one order; write each on a line of its own");
        }
        // Even a line that is refused must be known to have spoken of its pieces.
        let orders = self.address(scene, line, carryover);
        line.clauses.iter().filter_map(|clause| clause.faction).try_for_each(|faction| self.allow(faction))?;
        line.error.clone().map_or(Ok(()), unreadable)?;
        let mut orders: Vec<Order> = orders.into_iter().collect::<Result<_, _>>()?;
        settle_overlaps(scene, &mut orders)?;
        for Order { clause, subjects } in &orders {
            for &subject in subjects {
                self.allow(subject.faction())?;
                self.order(scene, clause, subject, subjects.len() > 1)?;
            }
        }
        if self.kept.is_empty() && line.clauses.iter().any(|clause| has(&clause.predicate, &[Same])) {
            return self.left_out.pop().map_or(unreadable("there was no order last turn; write them out"), Err);
        }
        Ok(())
    }

    /// Gives what the line most likely means, though it cannot be read for certain.
    pub fn likeliest_orders(&mut self, scene: &Scene, line: &Line, carryover: Carryover) {
        for (index, clause) in line
            .clauses
            .iter()
            .enumerate()
            .take(MOST_GUESSES)
            .filter(|(_, clause)| clause.predicate.len() <= LONGEST_PREDICATE)
        {
            let carryover =
                Carryover { may_replace: true, pending: if index == 0 { carryover.pending } else { &[] }, ..carryover };
            let subjects =
                self.whom(scene, clause, carryover).ok().or_else(|| self.likeliest_piece(scene, clause, carryover));
            for subject in subjects.into_iter().flatten().take(MOST_GUESSES) {
                let is_ordered = matches!(subject, Subject::Piece(_))
                    && self.kept.iter().any(|kept| kept.subject() == Some(subject));
                if self.allow(subject.faction()).is_ok() && (!is_ordered || clause.amends) {
                    let before = self.checkpoint();
                    if self.order(scene, clause, subject, false).is_err() && !self.line_rolls() {
                        self.go_back_to(before);
                        self.likeliest_order(scene, clause, subject);
                    }
                }
            }
        }
    }

    /// The piece whose orders fit best. Of several, the one of the list's number, or else one that has no order yet.
    fn likeliest_piece(&self, scene: &Scene, clause: &Clause, carryover: Carryover) -> Option<Vec<Subject>> {
        let owner = clause.faction.filter(|&owner| self.allow(owner).is_ok())?;
        let ranked = scene.fielded(Some(owner)).take(MOST_GUESSES).filter_map(|(piece, _)| {
            let subject = Subject::Piece(piece);
            let fit = self.search(scene, &FormId::Order(subject), subject).likeliest(&clause.predicate)?;
            Some((
                Reverse((fit.likelihood, carryover.item == Some(piece.number), !self.named.contains(&subject))),
                subject,
            ))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, subject)| vec![subject])
    }

    /// Finds whom each clause is for, and notes them.
    fn address<'l>(
        &mut self,
        scene: &Scene,
        line: &'l Line,
        mut carryover: Carryover,
    ) -> Vec<Result<Order<'l>, Refusal>> {
        let exists = |subject: &&Subject| !matches!(subject, Subject::Piece(piece) if scene.position(*piece).is_none());
        let mut orders = Vec::new();
        for clause in &line.clauses {
            let subjects = self.whom(scene, clause, carryover);
            subjects.iter().flatten().filter(exists).for_each(|&subject| self.mention(subject));
            carryover.pending = &[];
            orders.push(subjects.map(|subjects| Order { clause, subjects }));
        }
        orders
    }

    /// The order in a line that is exactly as the program prints it, whatever odd names it holds.
    pub fn printed(&self, line: &str) -> Option<Command> {
        let names = self.game.names();
        let first = line.split(' ').next()?;
        let is_id = |faction: &FactionId| first.starts_with(&names.faction(*faction).id);
        names.faction_ids().find(|faction| is_id(faction) && self.allow(*faction).is_ok())?;
        let command = self.game.read_order(&Word::split(line)).ok()?;
        let Command::Enter { form: FormId::Order(subject), .. } = command else { return None };
        (print_command(&command, names) == format!("order {line}") && self.allow(subject.faction()).is_ok())
            .then_some(command)
    }
}

/// "All hold, but 1 moves" spares 1. Two orders for one piece stand only if the second is said to amend the first.
fn settle_overlaps(scene: &Scene, orders: &mut [Order]) -> Result<(), Refusal> {
    // Each subject with the index of its order so far.
    let mut last: Vec<(Subject, usize)> = Vec::new();
    for index in 0..orders.len() {
        let Clause { amends, retracts, .. } = *orders[index].clause;
        let mut replaces = false;
        for subject in orders[index].subjects.clone().into_iter().filter(|_| !scene.takes_several()) {
            let Some((_, earlier)) = last.iter_mut().find(|(known, _)| *known == subject) else {
                last.push((subject, index));
                continue;
            };
            if *earlier == index || !(amends || orders[*earlier].is_general()) {
                return unreadable(format!("this gives {} two orders; give it one", long_name(subject, scene.names())));
            }
            orders[*earlier].subjects.retain(|other| *other != subject);
            (*earlier, replaces) = (index, true);
        }
        if retracts && index > 0 && !replaces {
            return unreadable("this takes back a part of itself; write only the final order");
        }
    }
    Ok(())
}

impl Order<'_> {
    /// Whether it is for pieces that it does not name one by one.
    fn is_general(&self) -> bool {
        has(&self.clause.who, &[All, Rest]) || self.clause.who.is_empty() && has(&self.clause.predicate, &[Same])
    }
}
