//! Open questions, which a message may answer where it is plain which one it means.

use super::{Desk, fitter::Fitter, verbs::names_question};
use crate::{
    engine::{Actor, Command, FactionId, FormId, Names, Question, Refusal, Subject, Word, read_answer, say},
    message::{
        grammar::{Expecting, Parsed, Talk, Which, Words, question_name, verbs_of},
        unreadable,
    },
    text::{mend_among, or_list, quoted},
};

fn names_piece(label: &str, subject: Subject, names: &Names) -> bool {
    matches!(subject, Subject::Piece(piece) if label.split('/').any(|part| part == names.piece_id(piece)))
}

/// "Old Ulf, axe; Skade, bow" as four whole names, if the text is such a list and has no quotes of its own.
fn fields(text: &str) -> Option<Vec<Word>> {
    let fields = text.split([',', ';']).map(str::trim).filter(|field| !field.is_empty()).map(Word::whole);
    (text.contains([',', ';']) && !text.contains('"')).then(|| fields.collect())
}

impl Desk<'_> {
    /// A general answers only what was open before: a dry run must not tell him what a die is going to show.
    pub(super) fn open_questions<'q>(&'q self, words: &'q Words) -> impl Iterator<Item = &'q Question> {
        let was_open =
            |question: &&Question| words.scene.view.questions.iter().any(|open| open.label == question.label);
        self.game.questions().iter().filter(move |question| self.issued.by == Actor::Organizer || was_open(question))
    }

    /// The refusal of talk that may be a faction's answer to a question that takes a free text.
    pub fn unlabelled_text(&self, words: &Words, parsed: &Parsed, faction: FactionId) -> Option<Refusal> {
        let takes_text = |label: &str| words.scene.text_questions.iter().any(|name| name == question_name(label));
        let question =
            self.open_questions(words).find(|open| open.faction == Some(faction) && takes_text(&open.label))?;
        let may_answer = |Talk { signs, heads, .. }: &Talk| heads.is_none() && !signs.polite && signs.unknown > 1;
        let reason = || format!("if this is an answer, write it after \"{}:\"", question.label);
        (self.allow(faction).is_ok() && parsed.talk().any(may_answer)).then(|| Refusal::Unreadable(reason()))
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
        let theirs = self.open_questions(words).filter(|question| question.faction == Some(faction));
        let theirs: Vec<&str> = theirs.map(|question| question.label.as_str()).collect();
        let is_about = |label: &&str| {
            let is_anyones = label.split('/').any(|part| part == names.faction(faction).id);
            subject == Subject::Faction(faction) || is_anyones || names_piece(label, subject, names)
        };
        let is_named = |label: &&str| fitter.verbs.iter().any(|verb| names_question(verb, question_name(label)));
        let may_fit =
            |&label: &&str| fitter.verbs.is_empty() || !verbs_of(&*self.game, &FormId::Answer(label.into())).is_empty();
        let about = || theirs.iter().copied().filter(is_about);
        let mut fitting: Vec<&str> = about().filter(is_named).collect();
        if fitting.is_empty() {
            fitting = about().filter(may_fit).collect();
        }
        let others = || or_list(self.open_questions(words).take(3).map(|question| question.asked_of(names)));
        match (&fitting[..], theirs.first()) {
            (&[only], _) => Ok((!fitter.verbs.is_empty() || !fitter.args.is_empty()).then(|| only.into())),
            ([], Some(open)) => {
                Err(Refusal::NotNow(say!(names, "this does not answer {open}, which {} is asked now", faction)))
            }
            ([], None) if self.sender.is_none() && !others().is_empty() => Err(Refusal::NotNow(
                say!(names, "{} is asked nothing now; the campaign waits for ", faction) + &others(),
            )),
            ([], None) => Ok(None),
            _ => unreadable(format!("this could answer {}; write one of them before it", or_list(fitting))),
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
        let read = |answer: &[Word]| read_answer(&*self.game, &question.label, answer);
        let listed = fields(words.text).and_then(|fields| read(&fields).ok());
        let canonical = listed.map_or_else(|| read(&Word::split(words.text)), Ok);
        let parsed = Parsed::new(words, Expecting { verb: true, order: true });
        match (canonical, parsed.orders().collect::<Vec<_>>().as_slice(), question.faction) {
            (Ok(command), ..) => self.enter(words, command, question.faction, Vec::new()),
            (Err(_), [clause], Some(faction)) => {
                parsed.check(words)?;
                let whom = match clause.who.which {
                    Which::Unsaid => vec![Subject::Faction(faction)],
                    _ => self.whom(words, clause, Some(faction))?.subjects,
                };
                let &[subject] = &whom[..] else { return unreadable("give one answer") };
                self.answer(Fitter::new(words, Some(faction), &clause.deeds), &question.label, subject)
            }
            (Err(refusal), ..) => Err(refusal),
        }
    }
}
