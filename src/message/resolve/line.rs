//! All the clauses of one line: whom each is for, and how they stand to each other.

use super::{Desk, add, whom::Whom, wording::long_name};
use crate::{
    engine::{Command, FactionId, FormId, Refusal, Subject, Word, print_command, read_order},
    message::{
        Kept,
        grammar::{Clause, Parsed, Part, Role, Which, Words},
        unreadable,
    },
};

struct Order<'a> {
    clause: &'a Clause,
    whom: Whom<'a>,
}

impl Desk<'_> {
    /// Gives the orders of a line. `faction` is whose they are unless they say; it follows what they do say.
    /// `pending` is whom the line before named without an order.
    pub fn orders(
        &mut self,
        words: &Words,
        parsed: &Parsed,
        faction: &mut Option<FactionId>,
        pending: &[Subject],
    ) -> Result<(), Refusal> {
        // Even a line that is refused must be known to have spoken of its pieces.
        let orders = self.address(words, parsed, faction, pending);
        parsed.check(words)?;
        if let Some(talk) = parsed.trailing(words).filter(|talk| talk.heads != *faction) {
            let name = words.quoted(talk.tokens.clone());
            return unreadable(format!("if the order is for {name}, write that before it; if not, leave it out"));
        }
        let mut orders: Vec<Order> = orders.into_iter().collect::<Result<_, _>>()?;
        settle_overlaps(words, &mut orders)?;
        for Order { clause, whom } in &orders {
            for &subject in &whom.subjects {
                self.allow(subject.faction())?;
                self.order(words, clause, whom, subject)?;
            }
        }
        if self.kept.is_empty() && parsed.orders().any(|clause| clause.repeats) {
            return self.left_out.pop().map_or(unreadable("there was no order last turn; write them out"), Err);
        }
        Ok(())
    }

    /// Finds whom each clause is for, and notes them.
    fn address<'p>(
        &mut self,
        words: &Words,
        parsed: &'p Parsed,
        faction: &mut Option<FactionId>,
        pending: &[Subject],
    ) -> Vec<Result<Order<'p>, Refusal>> {
        let (mut orders, trailing) = (Vec::new(), parsed.trailing(words).map(|talk| &talk.tokens));
        let exists =
            |subject: &&Subject| !matches!(subject, Subject::Piece(piece) if words.scene.position(*piece).is_none());
        for part in parsed.parts.iter().filter(|part| Some(part.tokens()) != trailing) {
            let clause = match part {
                Part::Order(clause) => clause,
                Part::Talk(talk) => {
                    *faction = talk.heads.or(*faction);
                    continue;
                }
            };
            let whom = match clause.names_nobody() && orders.is_empty() && !pending.is_empty() {
                true => Ok(Whom::of(pending.iter().copied())),
                false => self.whom(words, clause, *faction),
            };
            let subjects = whom.as_ref().map_or(&[][..], |whom| &whom.subjects);
            for &subject in subjects.iter().filter(exists) {
                add(&mut self.named, subject);
                add(&mut self.mentioned, subject);
            }
            *faction = subjects.last().map(|subject| subject.faction()).or(*faction);
            orders.push(whom.map(|whom| Order { clause, whom }));
        }
        orders
    }

    /// Reads a line that is exactly as the program prints an order, whatever odd names it holds.
    pub fn printed(&mut self, words: &Words, line: &str) -> Option<Vec<Kept>> {
        let (names, first) = (&words.known.names, line.split(' ').next()?);
        let is_id = |faction: &FactionId| first.starts_with(&names.faction(*faction).id);
        names.faction_ids().find(|faction| is_id(faction) && self.allow(*faction).is_ok())?;
        let command = read_order(&*self.game, &Word::split(line)).ok()?;
        let Command::Enter { form: FormId::Order(subject), .. } = command else { return None };
        if print_command(&command, names) != format!("order {line}") || self.allow(subject.faction()).is_err() {
            return None;
        }
        self.line(|desk| desk.enter(words, command, Some(subject.faction()), Vec::new())).ok()
    }
}

/// "All hold, but 1 moves" spares 1. Two orders for one piece stand only if the second is said to amend the first.
fn settle_overlaps(words: &Words, orders: &mut [Order]) -> Result<(), Refusal> {
    // Each piece with the index of its order so far.
    let mut last: Vec<(Subject, usize)> = Vec::new();
    for index in 0..orders.len() {
        let before = index.checked_sub(1);
        let since = before.map_or(0, |before| orders[before].clause.tokens.end)..orders[index].clause.tokens.end;
        let says = |roles: &[Role]| since.clone().any(|at| words.is(at, roles));
        let retracts = says(&[Role::Retract, Role::RetractAll]);
        let amends = retracts || says(&[Role::Amend]);
        for subject in
            orders[index].whom.subjects.clone().into_iter().filter(|subject| matches!(subject, Subject::Piece(_)))
        {
            let Some((_, earlier)) = last.iter_mut().find(|(known, _)| *known == subject) else {
                last.push((subject, index));
                continue;
            };
            if *earlier == index || !(amends || orders[*earlier].is_general()) {
                let name = long_name(subject, &words.known.names);
                return unreadable(format!("this gives {name} two orders; give it one"));
            }
            orders[*earlier].whom.subjects.retain(|other| *other != subject);
            *earlier = index;
        }
        if retracts && before.is_some_and(|before| !orders[before].whom.subjects.is_empty()) {
            return unreadable("this takes back a part of itself; write only what is to stand");
        }
    }
    Ok(())
}

impl Order<'_> {
    /// Whether it is for pieces that it does not name one by one.
    fn is_general(&self) -> bool {
        matches!(self.clause.who.which, Which::All | Which::Rest) || self.whom.subjects.len() > 1 && self.clause.repeats
    }
}
