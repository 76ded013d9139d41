//! Open questions, which a message may answer where it is plain which one it means.

use super::{
    Desk,
    fitter::{Fitter, names_question},
};
use crate::{
    engine::{Actor, Command, FormId, Named, Names, Question, Refusal, Subject, Word, read_answer},
    message::grammar::{Expecting, Parsed, Which, Words, question_name, verbs_of},
    text::{mend_among, or_list, quoted},
};

fn names_piece(label: &str, subject: Subject, names: &Names) -> bool {
    matches!(subject, Subject::Piece(piece) if label.split('/').any(|part| part == names.piece_id(piece)))
}

impl Desk<'_> {
    /// A general answers only what was open before: a dry run must not tell him what a die is going to show.
    pub(super) fn open_questions<'q>(&'q self, words: &'q Words) -> impl Iterator<Item = &'q Question> {
        let was_open =
            |question: &&Question| words.scene.view.questions.iter().any(|open| open.label == question.label);
        self.game.questions().iter().filter(move |question| self.issued.by == Actor::Organizer || was_open(question))
    }

    /// The question that a clause answers; `None` if it is an order.
    pub(super) fn question_for(
        &self,
        words: &Words,
        fitter: &Fitter,
        subject: Subject,
    ) -> Result<Option<String>, Refusal> {
        let (names, faction) = (&words.known.names, subject.faction());
        if words.scene.takes_orders(subject) {
            return Ok(None);
        }
        let theirs: Vec<&Question> =
            self.open_questions(words).filter(|question| question.faction == Some(faction)).collect();
        let is_about = |question: &&&Question| {
            let is_anyones = question.label.split('/').any(|part| part == names.faction(faction).id);
            subject == Subject::Faction(faction) || is_anyones || names_piece(&question.label, subject, names)
        };
        let is_named = |question: &&&Question| {
            fitter.verbs.iter().any(|verb| names_question(verb, question_name(&question.label)))
        };
        let may_fit = |question: &&&Question| {
            fitter.verbs.is_empty() || !verbs_of(&*self.game, &FormId::Answer(question.label.clone())).is_empty()
        };
        let mut fitting: Vec<&&Question> = theirs.iter().filter(is_about).filter(is_named).collect();
        if fitting.is_empty() {
            fitting = theirs.iter().filter(is_about).filter(may_fit).collect();
        }
        let others = || or_list(self.open_questions(words).take(3).map(|question| question.asked_of(names)));
        match fitting[..] {
            [only] if !(fitter.verbs.is_empty() && fitter.args.is_empty()) => Ok(Some(only.label.clone())),
            [] if theirs.is_empty() && !others().is_empty() && self.sender.is_none() => Err(Refusal::NotNow(format!(
                "{} is asked nothing now; the campaign waits for {}",
                faction.name(names),
                others()
            ))),
            [] | [_] => Ok(None),
            _ => {
                let labels = or_list(fitting.iter().map(|question| &question.label));
                Err(Refusal::Unreadable(format!("this could answer {labels}; write one of them before it")))
            }
        }
    }

    pub(super) fn answer(&mut self, fitter: Fitter, label: &str, subject: Subject) -> Result<(), Refusal> {
        let (words, form) = (fitter.words, FormId::Answer(label.into()));
        let names = &words.known.names;
        let is_implied = names_piece(label, subject, names);
        let piece = if let (Subject::Piece(piece), false) = (subject, is_implied) { Some(piece) } else { None };
        let mut fitter = Fitter { question: Some(question_name(label)), piece, ..fitter };
        let values = self.game.fill(&form, &mut fitter)?;
        // "Red 1 moves to 42" says which army goes, and once its die is cast, where.
        let goes_on = piece.is_some()
            && fitter.piece.is_none()
            && fitter.verbs.is_empty()
            && fitter.args.iter().any(|arg| arg.place.is_some());
        if !goes_on {
            fitter.refuse_leftovers()?;
        }
        self.enter(words, Command::Enter { form, values }, fitter.faction, std::mem::take(&mut fitter.notes))?;
        let next = self.open_questions(words).find(|question| names_piece(&question.label, subject, names));
        match next.map(|question| question.label.clone()) {
            _ if !goes_on => Ok(()),
            Some(next) => self.answer(fitter, &next, subject),
            None => Err(Refusal::NotNow(
                "the die comes first: leave out where it goes, and say that when you are asked".into(),
            )),
        }
    }

    /// The open question that a line names, as in `retreat/red-1: 8`, and the rest of the line.
    pub fn labelled<'t>(&self, words: &Words<'t>) -> Option<(Result<Question, Refusal>, &'t str)> {
        let (names, text) = (&words.known.names, words.text.trim());
        let after_word = text.strip_prefix("answer ").map(str::trim_start);
        let text = after_word.unwrap_or(text);
        let (typed, rest) = text.split_at(text.find([' ', ':', '\t']).unwrap_or(text.len()));
        let typed = typed.trim_matches(['*', '`', '_']);
        let about = typed.split('/').nth(1).filter(|_| typed.starts_with(char::is_alphabetic));
        let about = about.map(|part| part.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-'));
        let is_label = about.is_some_and(|id| names.factions.iter().any(|faction| faction.id == id));
        let open =
            || self.open_questions(words).filter(|question| self.sender.is_none() || question.faction == self.sender);
        let question = open().find(|question| question.label.eq_ignore_ascii_case(typed)).cloned();
        let is_marked = typed.contains('/') || after_word.is_some() || rest.starts_with(':');
        // The history writes an empty answer as `answer LABEL` alone.
        let answer = if after_word.is_some() && rest.is_empty() { "-" } else { rest.trim_start_matches(':').trim() };
        let unknown = || {
            let labels: Vec<&str> = open().map(|question| question.label.as_str()).collect();
            Refusal::NotNow(format!("no open question {}{}", quoted(typed), mend_among(typed, &labels)))
        };
        (is_label || is_marked && question.is_some()).then(|| (question.ok_or_else(unknown), answer))
    }

    /// Answers in the command line's words, or else as `clause` reads.
    pub fn answer_labelled(&mut self, words: &Words, question: &Question) -> Result<(), Refusal> {
        let canonical = read_answer(&*self.game, &question.label, &Word::split(words.text));
        let parsed = Parsed::new(words, Expecting { verb: true, order: true });
        match (canonical, parsed.orders().collect::<Vec<_>>().as_slice(), question.faction) {
            (Ok(command), ..) => self.enter(words, command, question.faction, Vec::new()),
            (Err(_), [clause], Some(faction)) => {
                parsed.check(words)?;
                let whom = match clause.who.which {
                    Which::Unsaid => vec![Subject::Faction(faction)],
                    _ => self.whom(words, clause, Some(faction))?.subjects,
                };
                let &[subject] = &whom[..] else { return Err(Refusal::Unreadable("give one answer".into())) };
                self.answer(Fitter::new(words, Some(faction), &clause.deeds), &question.label, subject)
            }
            (Err(refusal), ..) => Err(refusal),
        }
    }
}
