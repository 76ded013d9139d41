//! One clause for one subject, as commands.

use super::{
    Resolver,
    search::{Fit, Search},
};
use crate::{
    engine::Audience,
    form::{Command, FormId, Pick, Refusal, STAYING},
    game::{long_name, verbs_of},
    map::SectionId,
    message::{
        clauses::Clause,
        unreadable,
        words::{Role::*, Scene, Word, has, question_name},
    },
    names::{Named, Subject, say},
};

/// One order of amounts runs over at most this many phrases.
const LONGEST_RUN: usize = 4;

impl Resolver<'_> {
    pub(super) fn search<'s>(&'s self, scene: &'s Scene, form: &'s FormId, subject: Subject) -> Search<'s> {
        let question = if let FormId::Answer(label) = form { Some(question_name(label)) } else { None };
        let piece = if let Subject::Piece(piece) = subject { Some(piece) } else { None };
        Search { game: &self.game, scene, form, question, faction: subject.faction(), piece }
    }

    /// `is_shared` says that the clause is for others too.
    pub(super) fn order(
        &mut self,
        scene: &Scene,
        clause: &Clause,
        subject: Subject,
        is_shared: bool,
    ) -> Result<(), Refusal> {
        if has(&clause.predicate, &[Same])
            && clause.predicate.iter().all(|action| action.role == Same || action.mark == Some(From))
        {
            let is_named = has(&clause.who, &[Piece]) || !is_shared;
            return match self.repeat(scene, subject, is_named) {
                // One piece that has moved on must not cost the others their orders.
                Err(refusal) if !is_named => {
                    self.left_out.push(refusal);
                    Ok(())
                }
                outcome => outcome,
            };
        }
        if let Some(label) = self.question_for(scene, clause, subject)? {
            return self.answer(scene, &clause.predicate, &label, subject);
        }
        if scene.view.takes_any_game() {
            return self.arrange(scene, &clause.predicate, subject);
        }
        if !scene.has_pieces() {
            return self.amounts(scene, clause, subject);
        }
        // In "the banners in 38 and 42 dig in" each has only its own place.
        let mut clause = clause.clone();
        clause.predicate.retain(|action| {
            !(is_shared && clause.who.is_empty() && action.is_value() && !is_here(scene, action, subject))
                || action.mark == Some(To)
        });
        let fit = self.piece_order(scene, &clause, subject)?;
        self.enter_fit(scene, FormId::Order(subject), fit, subject)
    }

    pub(super) fn likeliest_order(&mut self, scene: &Scene, clause: &Clause, subject: Subject) {
        let form =
            self.question_for(scene, clause, subject).ok().flatten().map_or(FormId::Order(subject), FormId::Answer);
        // Spoils that come too early are no order about a game.
        let is_spoil = |word: &Word| scene.view.go_verbs.iter().any(|verb| verb.id == word.spelling());
        if !scene.go_repeats() && clause.predicate.iter().any(is_spoil) {
            return;
        }
        let is_start =
            |action: &Word| is_here(scene, action, subject) || scene.has_pieces() && action.mark == Some(From);
        let words = clause.predicate.iter().filter(|action| !is_start(action));
        let words: Vec<Word> =
            words.cloned().chain(clause.who.iter().filter(|who| who.role == Piece).cloned()).collect();
        if let Some(fit) = self.search(scene, &form, subject).likeliest(&words) {
            // An order that is refused after all is not offered.
            let _ = self.enter_fit(scene, form, Fit { notes: Vec::new(), ..fit }, subject);
        }
    }

    pub(super) fn enter_fit(&mut self, scene: &Scene, form: FormId, fit: Fit, subject: Subject) -> Result<(), Refusal> {
        self.enter(scene, Command::Enter { form, values: fit.values }, Some(subject.faction()), fit.notes)
    }

    /// All the verbs and places of a clause make one order, which may also say where the piece stands.
    pub(super) fn piece_order(&self, scene: &Scene, clause: &Clause, subject: Subject) -> Result<Fit, Refusal> {
        let form = FormId::Order(subject);
        let mut words = without_start(scene, &clause.predicate, subject)?;
        via_first(&mut words);
        let search = self.search(scene, &form, subject);
        let is_idle = |word: &Word| !clause.travels() && is_here(scene, word, subject);
        let whole = search.only(&words, is_idle);
        let mut places = words.iter().enumerate().filter(|(_, word)| word.is_value());
        match (places.next(), places.next()) {
            _ if whole.is_ok() => whole,
            // "38 to 39" may open with where the piece stands, or with its first step.
            (Some((index, first)), Some(_)) if is_here(scene, first, subject) && first.mark != Some(To) => {
                words.remove(index);
                search.only(&words, is_idle)
            }
            (Some((_, first)), _) if clause.has_verb() && !clause.travels() && !is_idle(first) => {
                wrong_start(scene, first, subject).map_or(whole, Err)
            }
            _ => whole,
        }
    }

    /// A faction's orders of amounts. A clause may hold several, and need not repeat the verb after a comma.
    fn amounts(&mut self, scene: &Scene, clause: &Clause, subject: Subject) -> Result<(), Refusal> {
        let (form, mut starts) = (FormId::Order(subject), &clause.starts[..]);
        let stays = clause.predicate.iter().all(|action| STAYING.contains(&action.spelling()) || action.is_all());
        // "Hold" clears the faction's orders, so after some it must be plain. "The rest hold" then needs no order.
        match (stays && self.ordered.contains(&subject), has(&clause.who, &[Rest, Other])) {
            (true, true) => return Ok(()),
            (true, false) if !clause.names_faction => {
                let plainly = say!(scene.names(), "\"{} hold\"", subject);
                return unreadable(format!("this would take back the orders above; if you mean that, write {plainly}"));
            }
            (false, true) if !stays => return unreadable("\"the rest\" cannot be read here; name each section"),
            _ => {}
        }
        starts = if stays { &starts[..1] } else { starts };
        let mut verb: Option<&Word> = None;
        while let Some(&start) = starts.first() {
            let run =
                |length: usize| &clause.predicate[start..starts.get(length).copied().unwrap_or(clause.predicate.len())];
            let fit = |length: usize| {
                let words = verb.filter(|_| !has(run(length), &[Verb])).into_iter().chain(run(length));
                // "Bank everything" leaves the territory out.
                let is_all = |word: &Word| word.is_all() && run(length).iter().all(|word| word.number.is_none());
                self.search(scene, &form, subject).only(&words.cloned().collect::<Vec<_>>(), is_all)
            };
            let verbs = |length: usize| run(length).iter().filter(|word| word.role == Verb).count();
            let is_one = |&length: &usize| verbs(length) <= verbs(1).max(1);
            let mut lengths = (2..=starts.len().min(LONGEST_RUN)).rev().filter(is_one);
            let (length, fit) = lengths
                .find_map(|length| Some((length, fit(length).ok()?)))
                .map_or_else(|| fit(1).map(|fit| (1, fit)), Ok)?;
            if verb.is_some() && run(length).iter().any(|word| STAYING.contains(&word.spelling())) {
                return unreadable("this would take back the orders before it; leave out the hold");
            }
            verb = run(length).iter().rfind(|word| word.role == Verb).or(verb);
            self.enter_fit(scene, form.clone(), fit, subject)?;
            starts = &starts[length..];
        }
        Ok(())
    }

    /// Gives last turn's orders of this form again. `insist` refuses if there were none.
    fn repeat(&mut self, scene: &Scene, subject: Subject, insist: bool) -> Result<(), Refusal> {
        let names = scene.names();
        let form = FormId::Order(subject);
        let id = subject.value().id(names);
        let verbs = verbs_of(self.game.bare(), &form);
        let is_of_form = |order: &&str| verbs.is_empty() || verbs.iter().any(|verb| order.starts_with(verb.id));
        let opening = format!("order {id} ");
        let given = self.last_turn()?.iter().filter_map(|command| command.strip_prefix(&opening)).filter(is_of_form);
        let mut orders: Vec<String> = given.map(String::from).collect();
        if scene.has_pieces() {
            orders.drain(..orders.len().saturating_sub(1));
        }
        if orders.is_empty() && insist {
            return unreadable(format!("{} had no order last turn; write one out", subject.name(names)));
        }
        // Under a seal the organizer may pass the wish on, but not learn what it was.
        let is_sealed = !scene.view.viewer.sees(Audience::Only(subject.faction()));
        for order in orders {
            let error = |refusal| match is_sealed {
                true => Refusal::Unreadable("last turn's order cannot be given again; write one out".into()),
                false => Refusal::Unreadable(format!("last turn's order was \"{order}\", but {refusal}")),
            };
            let command =
                self.game.read_order(&[vec![crate::form::Word::whole(&id)], crate::form::Word::split(&order)].concat());
            self.enter(scene, command.map_err(error)?, Some(subject.faction()), Vec::new())?;
            if let Some(kept) = self.kept.last_mut().filter(|_| is_sealed) {
                kept.wording = format!("{}: same as last turn", long_name(subject, names));
            }
        }
        Ok(())
    }
}

fn position(scene: &Scene, subject: Subject) -> Option<SectionId> {
    match subject {
        Subject::Piece(piece) => scene.position(piece),
        Subject::Faction(faction) => scene.seat(faction).filter(|_| scene.has_pieces() && scene.takes_orders(subject)),
    }
}

pub fn is_here(scene: &Scene, word: &Word, subject: Subject) -> bool {
    word.is_value() && position(scene, subject).is_some_and(|at| word.places.contains(&at))
}

fn wrong_start(scene: &Scene, place: &Word, subject: Subject) -> Option<Refusal> {
    let names = scene.names();
    let at = position(scene, subject)?;
    let said = place.places.first().map_or(place.quoted(), |&said| names.map.title(said));
    Some(Refusal::Unreadable(format!("{} stands in {}, not {said}", subject.name(names), names.map.title(at))))
}

/// Without the places where a piece is said to stand. A wrong one is refused.
pub fn without_start(scene: &Scene, words: &[Word], subject: Subject) -> Result<Vec<Word>, Refusal> {
    let (starts, others): (Vec<Word>, Vec<Word>) =
        words.iter().cloned().partition(|word| word.is_value() && word.mark == Some(From));
    let wrong = starts.iter().find(|start| !is_here(scene, start, subject));
    wrong.and_then(|start| wrong_start(scene, start, subject)).map_or(Ok(others), Err)
}

/// "To 27 via 41 and 31" goes to 41 first.
fn via_first(words: &mut [Word]) {
    if let Some(via) = words.iter().position(|word| word.mark == Some(Via))
        && let Some(goal) = words[..via].iter().rposition(Word::is_value)
        && (words[goal].mark == Some(To) || words[via..].iter().all(|word| word.mark != Some(To)))
    {
        words[goal..].rotate_left(via - goal);
    }
}
