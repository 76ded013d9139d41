//! One clause for one subject, as commands.

use super::{
    Desk,
    fitter::{Fitter, section},
    whom::Whom,
    wording::long_name,
};
use crate::{
    engine::{
        Audience, Command, FormId, Named, Pick, PieceId, Refusal, Subject, Value, Word, read_order, words::STAYING,
    },
    message::grammar::{Arg, Clause, Deed, MOST_ARGS, Mark, Which, Words, verbs_of},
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
            return Err(Refusal::Unreadable("that is too long for one order; write each on a line of its own".into()));
        }
        if let Some(gloss) = clause.args().find(|arg| arg.glosses) {
            let typed = words.quoted(gloss.tokens.clone());
            return Err(Refusal::Unreadable(format!(
                "{typed} is not the section that stands before it; give one of them"
            )));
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
            Subject::Faction(_) if !words.scene.has_pieces() => self.each_deed(fitter, clause, subject),
            _ => self.march(fitter, subject),
        }
    }

    /// All verbs and places of the clause make one order.
    fn march(&mut self, mut fitter: Fitter, subject: Subject) -> Result<(), Refusal> {
        let (words, form) = (fitter.words, FormId::Order(subject));
        let stands =
            if let Subject::Piece(piece) = subject { words.scene.position(piece).map(|at| (piece, at)) } else { None };
        via_first(&mut fitter.args);
        let is_here =
            |arg: &Arg| arg.place.as_ref().zip(stands).is_some_and(|(place, (_, at))| place.meanings.contains(&at));
        // "38 to 39" may open with where the piece stands, or with its first step.
        let opening = match fitter.args[..] {
            [first, second, ..] if first.mark != Mark::To && first.place.is_some() && second.place.is_some() => {
                Some((first, second))
            }
            _ => None,
        };
        let mut attempt = fitter.clone();
        let mut filled = self.game.fill(&form, &mut attempt).map_err(Refusal::from);
        if opening.is_some_and(|(first, _)| is_here(first)) && (filled.is_err() || !attempt.args.is_empty()) {
            attempt = fitter.clone();
            attempt.args.remove(0);
            filled = self.game.fill(&form, &mut attempt).map_err(Refusal::from);
        } else if let Some(((first, second), (piece, _))) = opening.zip(stands) {
            let is_one_step = filled.is_ok() && attempt.args.first().is_some_and(|left| std::ptr::eq(*left, second));
            if second.mark == Mark::To
                && (is_one_step
                    || matches!(filled, Err(Refusal::Illegal { .. }))
                        && fitter.verbs.is_empty()
                        && fitter.args.len() == 2)
            {
                return Err(wrong_start(words, piece, first));
            }
        }
        let values = filled?;
        let goal = values.iter().rev().find_map(Pick::from_value);
        attempt.args.retain(|arg| match (goal, &arg.place) {
            (Some(goal), Some(place)) => place.meanings != [goal],
            _ => !is_here(arg),
        });
        if let (Some(arg), Some((piece, _)), None) = (attempt.args.first(), stands, goal)
            && arg.place.is_some()
            && arg.mark != Mark::To
        {
            return Err(wrong_start(words, piece, arg));
        }
        if goal.is_none() && attempt.args.iter().any(|arg| arg.mark == Mark::To && arg.place.is_some()) {
            return Err(Refusal::Unreadable(format!(
                "{} cannot both go there and do that; give it one order",
                subject.name(&words.known.names)
            )));
        }
        attempt.refuse_leftovers()?;
        self.enter(words, Command::Enter { form, values }, Some(subject.faction()), attempt.notes)
    }

    /// A faction that moves amounts may give several orders, and need not repeat the verb after a comma.
    fn each_deed(&mut self, fitter: Fitter, clause: &Clause, subject: Subject) -> Result<(), Refusal> {
        let (words, form) = (fitter.words, FormId::Order(subject));
        for Deed { verb, args } in &clause.deeds {
            let stays = verb.as_ref().is_some_and(|verb| verb.is_among(STAYING));
            let is_explicit =
                clause.who.faction.is_some() && clause.deeds.len() == 1 && clause.who.which == Which::Unsaid;
            match &clause.who.which {
                Which::Rest if stays && args.is_empty() && self.ordered.contains(&subject) => continue,
                Which::Rest if !stays => {
                    return Err(Refusal::Unreadable("\"the rest\" cannot be read here; name each section".into()));
                }
                _ if stays && !is_explicit && self.ordered.contains(&subject) => {
                    let name = subject.name(&words.known.names);
                    return Err(Refusal::Unreadable(format!(
                        "this would take back the orders above; if you mean that, write \"{name} hold\""
                    )));
                }
                _ => {}
            }
            let mut left: Vec<&Arg> = args.iter().filter(|arg| !is_foe(arg, clause, subject)).collect();
            loop {
                let fit = |length: usize| {
                    let mut attempt =
                        Fitter { verbs: verb.iter().collect(), args: left[..length].to_vec(), ..fitter.clone() };
                    let values = self.game.fill(&form, &mut attempt)?;
                    attempt.args.retain(|arg| !(arg.all && values.last() == Some(&Value::Skip)));
                    attempt.refuse_leftovers().map(|()| (length, values, attempt.notes))
                };
                let mut breaks = (1..left.len()).filter(|&length| left[length].after_break);
                let (length, values, notes) =
                    breaks.find_map(|length| fit(length).ok()).map_or_else(|| fit(left.len()), Ok)?;
                self.enter(words, Command::Enter { form: form.clone(), values }, Some(subject.faction()), notes)?;
                left.drain(..length);
                if left.is_empty() {
                    break;
                }
            }
        }
        Ok(())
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
            return Err(Refusal::Unreadable(format!("{} had no order last turn; write one out", subject.name(names))));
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
fn is_foe(arg: &Arg, clause: &Clause, subject: Subject) -> bool {
    let is_other = arg.subject.as_ref().and_then(|who| who.faction).is_some_and(|named| named != subject.faction());
    is_other && clause.args().any(|place| place.mark == Mark::At && place.tokens.start == arg.tokens.end + 1)
}

fn wrong_start(words: &Words, piece: PieceId, arg: &Arg) -> Refusal {
    let (names, mut notes) = (&words.known.names, Vec::new());
    let stands = words.scene.position(piece).map_or_else(String::new, |at| names.map.title(at));
    match section(words, arg, &[], &mut notes) {
        Ok(typed) => {
            Refusal::Unreadable(format!("{} stands in {stands}, not {}", piece.name(names), names.map.title(typed)))
        }
        Err(refusal) => refusal,
    }
}

/// Takes out the places where the piece is said to stand, and refuses a wrong one.
fn check_start(fitter: &mut Fitter, piece: PieceId) -> Result<(), Refusal> {
    let (starts, others) = fitter.args.iter().partition::<Vec<&Arg>, _>(|arg| arg.is_start());
    fitter.args = others;
    let Some(at) = fitter.words.scene.position(piece) else { return Ok(()) };
    for start in starts {
        if section(fitter.words, start, &[at], &mut fitter.notes)? != at {
            return Err(wrong_start(fitter.words, piece, start));
        }
    }
    Ok(())
}

/// "To 27 via 41 and 31" goes to 41 first.
fn via_first(args: &mut [&Arg]) {
    if let Some(via) = args.iter().position(|arg| arg.mark == Mark::Via)
        && args[via..].iter().all(|arg| arg.mark != Mark::To)
    {
        let goal = args[..via].iter().rposition(|arg| arg.mark == Mark::To).unwrap_or(via.saturating_sub(1));
        args[goal..].rotate_left(via - goal);
    }
}
