//! One clause for one subject, as commands.

use super::{Desk, fitter::Fitter, march::check_start, whom::Whom, wording::long_name};
use crate::{
    engine::{Audience, FormId, Named, Pick, Refusal, Subject, Word, read_order},
    message::{
        grammar::{Arg, Clause, MOST_ARGS, Mark, Which, Words, verbs_of},
        unreadable,
    },
};

impl Desk<'_> {
    pub(super) fn order(
        &mut self,
        words: &Words,
        clause: &Clause,
        whom: &Whom,
        subject: Subject,
    ) -> Result<(), Refusal> {
        if clause.args().nth(MOST_ARGS).is_some() {
            return unreadable("that is too long for one order; write each on a line of its own");
        }
        if let Some(gloss) = clause.args().find(|arg| arg.glosses) {
            let typed = words.quoted(gloss.tokens.clone());
            return unreadable(format!("{typed} is not the section that stands before it; give one of them"));
        }
        let mut fitter = Fitter::new(words, Some(subject.faction()), &clause.deeds);
        fitter.notes.extend(clause.notes.iter().chain(&whom.notes).cloned());
        fitter.args.retain(|arg| {
            !whom.by_place.iter().any(|named| std::ptr::eq(*named, *arg)) && !is_foe(arg, clause, subject)
        });
        if let Subject::Piece(piece) = subject {
            check_start(&mut fitter, piece)?;
        }
        if clause.repeats && fitter.verbs.is_empty() && fitter.args.is_empty() {
            let is_named = matches!(clause.who.which, Which::Pieces(_)) || whom.subjects.len() == 1;
            return match self.repeat(words, subject, is_named) {
                // One piece that has moved on must not cost the others their orders.
                Err(refusal) if !is_named => {
                    self.left_out.push(refusal);
                    Ok(())
                }
                outcome => outcome,
            };
        }
        if let Some(label) = self.question_for(words, &fitter, subject)? {
            return self.answer(fitter, &label, subject);
        }
        match subject {
            Subject::Faction(_) if !words.scene.has_pieces() => self.amounts(fitter, clause, subject),
            _ => self.march(fitter, subject),
        }
    }

    /// Gives last turn's orders of this form again. `insist` refuses if there were none.
    fn repeat(&mut self, words: &Words, subject: Subject, insist: bool) -> Result<(), Refusal> {
        let (names, form) = (&words.known.names, FormId::Order(subject));
        let (id, verbs) = (subject.value().id(names), verbs_of(&*self.game, &form));
        let is_of_form = |order: &&str| verbs.is_empty() || verbs.iter().any(|verb| order.starts_with(verb.id));
        let opening = format!("order {id} ");
        let given = self.last_turn()?.iter().filter_map(|command| command.strip_prefix(&opening)).filter(is_of_form);
        let mut orders: Vec<String> = given.map(String::from).collect();
        if words.scene.has_pieces() {
            orders.drain(..orders.len().saturating_sub(1));
        }
        if orders.is_empty() && insist {
            return unreadable(format!("{} had no order last turn; write one out", subject.name(names)));
        }
        // Under a seal the organizer may pass the wish on, but not learn what it was.
        let is_sealed = !self.issued.by.viewer(&*self.game).sees(Audience::Only(subject.faction()));
        for order in orders {
            let fault = |refusal| match is_sealed {
                true => Refusal::Unreadable("last turn's order cannot be given again; write one out".into()),
                false => Refusal::Unreadable(format!("last turn's order was \"{order}\", but {refusal}")),
            };
            let command = read_order(&*self.game, &[vec![Word::whole(&id)], Word::split(&order)].concat());
            self.enter(words, command.map_err(fault)?, Some(subject.faction()), Vec::new())?;
            if let Some(kept) = self.kept.last_mut().filter(|_| is_sealed) {
                kept.wording = format!("{}: same as last turn", long_name(subject, names));
            }
        }
        Ok(())
    }
}

/// "Attack Blue in 37" may name whom it expects there.
pub fn is_foe(arg: &Arg, clause: &Clause, subject: Subject) -> bool {
    let is_other = arg.subject.as_ref().and_then(|who| who.faction).is_some_and(|named| named != subject.faction());
    is_other && clause.args().any(|place| place.mark == Mark::At && place.tokens.start == arg.tokens.end + 1)
}
