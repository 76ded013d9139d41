//! Open questions, which a message may answer where it is plain which one it means.

use super::{
    Carryover, Resolver,
    orders::{is_here, without_start},
    verbs::names_question,
};
use crate::{
    engine::Question,
    form::{Actor, FormId, Refusal, STAYING, Word, print_command},
    game::verbs_of,
    message::{
        clauses::{Clause, Line, Setting},
        unreadable,
        words::{self, Role, Scene, has, question_name, settle, tag},
    },
    names::{FactionId, Names, Subject, say},
    text::{or_list, quoted, suggest_among},
};

fn names_piece(label: &str, subject: Subject, names: &Names) -> bool {
    matches!(subject, Subject::Piece(piece) if label.split('/').any(|part| part == names.piece_id(piece)))
}

/// "Old Ulf, axe; Skade, bow" as four whole names, if the text is such a list and has no quotes of its own.
fn fields(text: &str) -> Option<Vec<Word>> {
    let fields = text.split([',', ';']).map(str::trim).filter(|field| !field.is_empty()).map(Word::whole);
    (text.contains([',', ';']) && !text.contains('"')).then(|| fields.collect())
}

impl Resolver<'_> {
    /// A general answers only what was open before, or what the dice of this message have opened.
    pub(super) fn open_questions<'q>(&'q self, scene: &'q Scene) -> impl Iterator<Item = &'q Question> {
        let was_open = |question: &&Question| scene.view.questions.iter().any(|open| open.label == question.label);
        let sees_all = self.issued.by == Actor::Organizer || self.has_rolled || self.line_rolls();
        self.game.questions().iter().filter(move |question| sees_all || was_open(question))
    }

    pub fn is_asked(&self, scene: &Scene, faction: Option<FactionId>) -> bool {
        faction.is_some() && self.open_questions(scene).any(|question| question.faction == faction)
    }

    /// The refusal of talk that may be a faction's answer to a question that takes a name or a free text.
    pub fn unlabelled_text(&self, scene: &Scene, line: &Line, faction: FactionId) -> Option<Refusal> {
        let takes_text = |label: &str| scene.text_questions.iter().any(|name| name == question_name(label));
        let question =
            self.open_questions(scene).find(|open| open.faction == Some(faction) && takes_text(&open.label))?;
        let may_answer =
            line.heading.is_none() && line.phrases.iter().any(|phrase| !phrase.is_polite() && phrase.idle() > 0);
        let reason = || format!("if this is an answer, write it after \"{}:\"", question.label);
        (self.allow(faction).is_ok() && may_answer).then(|| Refusal::Unreadable(reason()))
    }

    /// The question that a clause answers; `None` if it is an order.
    pub(super) fn question_for(
        &self,
        scene: &Scene,
        clause: &Clause,
        subject: Subject,
    ) -> Result<Option<String>, Refusal> {
        let names = scene.names();
        let faction = subject.faction();
        if scene.takes_orders(subject) {
            return Ok(None);
        }
        let theirs = self.open_questions(scene).filter(|question| question.faction == Some(faction));
        let theirs: Vec<&str> = theirs.map(|question| question.label.as_str()).collect();
        let is_about = |label: &&str| {
            let is_anyones = label.split('/').any(|part| part == names.faction(faction).id);
            subject == Subject::Faction(faction) || is_anyones || names_piece(label, subject, names)
        };
        let is_named = |label: &&str| clause.predicate.iter().any(|verb| names_question(verb, question_name(label)));
        let may_fit = |&label: &&str| {
            let moves = clause.predicate.iter().any(words::Word::travels);
            !moves || !verbs_of(self.game.bare(), &FormId::Answer(label.into())).is_empty()
        };
        let about = || theirs.iter().copied().filter(is_about);
        let mut fitting: Vec<&str> = about().filter(is_named).collect();
        if fitting.is_empty() {
            fitting = about().filter(may_fit).collect();
        }
        let others = || or_list(self.open_questions(scene).take(3).map(|question| question.asked_of(names)));
        match (&fitting[..], theirs.first()) {
            (&[only], _) => Ok(Some(only.into())),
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

    pub(super) fn answer(
        &mut self,
        scene: &Scene,
        predicate: &[words::Word],
        label: &str,
        subject: Subject,
    ) -> Result<(), Refusal> {
        let names = scene.names();
        if self.game.questions().iter().any(|open| open.label == label && scene.view.repeats(open)) {
            return self.whole_go(scene, predicate, label, subject);
        }
        let form = FormId::Answer(label.into());
        let mut words = without_start(scene, predicate, subject)?;
        // "Stays on 12 and builds"
        if words.iter().any(|word| word.role == Role::Verb && !word.travels() && !STAYING.contains(&word.spelling())) {
            words.retain(|word| !(word.mark == Some(Role::At) && is_here(scene, word, subject) && scene.has_pieces()));
        }
        // A piece that the label does not name is for a field to take.
        let mut goes_on = false;
        if let (Subject::Piece(piece), false) = (subject, names_piece(label, subject, names)) {
            let text = say!(names, "{}", piece);
            let number = Some(piece.number.into());
            words.insert(0, words::Word { text, number, ..words::Word::of(Role::Piece) });
            goes_on = true;
        }
        // "Red 1 moves to 42" says which army goes, and once its die is cast, where.
        let may_leave = |word: &words::Word| names_question(word, question_name(label)) || goes_on && word.is_value();
        let mut fit = self.search(scene, &form, subject).only(&words, may_leave)?;
        let left = std::mem::take(&mut fit.left);
        self.enter_fit(scene, form, fit, subject)?;
        let next = self.open_questions(scene).find(|question| names_piece(&question.label, subject, names));
        match next.map(|question| question.label.clone()) {
            _ if !has(&left, &[Role::Place, Role::Number]) => Ok(()),
            Some(next) => self.answer(scene, &left, &next, subject),
            None if self.line_rolls() => unreadable("after the die, it is not asked where it goes"),
            None => Err(Refusal::NotNow(
                "the die comes first: leave out where it goes, and say that when you are asked".into(),
            )),
        }
    }

    /// The open question that a line names, as in `retreat/red-1: 8`, and the rest of the line.
    pub fn labelled<'t>(&self, scene: &Scene, text: &'t str) -> Option<(Result<Question, Refusal>, &'t str)> {
        let names = scene.names();
        let text = text.trim();
        let after_word = text.strip_prefix("answer ").map(str::trim_start);
        let text = after_word.unwrap_or(text);
        let (typed, rest) = text.split_at(text.find([' ', ':', '\t']).unwrap_or(text.len()));
        let typed = typed.trim_matches(['*', '`', '_']);
        let about = typed.split('/').nth(1).filter(|_| typed.starts_with(char::is_alphabetic));
        let about = about.map(|part| part.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-'));
        let is_label = about.is_some_and(|id| names.factions.iter().any(|faction| faction.id == id));
        let open =
            || self.open_questions(scene).filter(|question| self.sender.is_none() || question.faction == self.sender);
        let question = open().find(|question| question.label.eq_ignore_ascii_case(typed)).cloned();
        let is_marked = typed.contains('/') || after_word.is_some() || rest.starts_with(':');
        // The history writes an empty answer as `answer LABEL` alone.
        let answer = if after_word.is_some() && rest.is_empty() { "-" } else { rest.trim_start_matches(':').trim() };
        let unknown = || {
            let labels: Vec<&str> = open().map(|question| question.label.as_str()).collect();
            Refusal::NotNow(format!("no open question {}{}", quoted(typed), suggest_among(typed, &labels)))
        };
        (is_label || is_marked && question.is_some()).then(|| (question.ok_or_else(unknown), answer))
    }

    /// Whether a line is an open question's label, and an answer just as the program prints it.
    pub fn is_printed_answer(&self, scene: &Scene, line: &str) -> bool {
        let Some((Ok(Question { label, .. }), answer)) = self.labelled(scene, line) else { return false };
        let command = self.game.read_answer(&label, &Word::split(answer));
        command.is_ok_and(|command| print_command(&command, scene.names()) == format!("answer {label} {answer}"))
    }

    /// Answers in the command line's words, or else as a message would.
    pub fn answer_labelled(&mut self, scene: &Scene, text: &str, question: &Question) -> Result<(), Refusal> {
        let read = |answer: &[Word]| self.game.read_answer(&question.label, answer);
        let listed = fields(text).and_then(|fields| read(&fields).ok());
        let canonical = listed.map_or_else(|| read(&Word::split(text)), Ok);
        let words = settle(&tag(text, scene), scene, question.faction);
        let line = Line::new(&words, Setting { scene, faction: question.faction, is_led: true, is_signature: false });
        match (canonical, &line.clauses[..], question.faction) {
            (Ok(command), ..) => self.enter(scene, command, question.faction, Vec::new()),
            (Err(_), [clause], Some(faction)) if clause.faction == question.faction => {
                line.error.clone().map_or(Ok(()), unreadable)?;
                let whom = self.whom(
                    scene,
                    clause,
                    Carryover { pending: &[Subject::Faction(faction)], ..Carryover::default() },
                )?;
                let &[subject] = &whom[..] else { return unreadable("give one answer") };
                self.answer(scene, &clause.predicate, &question.label, subject)
            }
            (Err(refusal), ..) => Err(refusal),
        }
    }
}
