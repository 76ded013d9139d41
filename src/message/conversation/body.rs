//! What someone wrote in a line: an answer under its label, pieces without an order, talk, or orders.

use super::Conversation;
use crate::{
    engine::{FactionId, Named, Question, Refusal, Subject},
    message::{
        Fate, Kept, Passed,
        context::Previous,
        cues::is_unfinished,
        grammar::{Clause, Expecting, Kind, Parsed, Role, Which, Words},
        layout::Clean,
        resolve::{long_name, which_piece},
        undoing::{Undoing, undoing},
    },
};
use itertools::Itertools;

impl Conversation<'_> {
    pub(super) fn body(&mut self, words: &Words, clean: &Clean, has_speaker: bool) -> Fate {
        if let Some((question, answer)) = self.desk.labelled(words).filter(|_| !clean.comment) {
            return self.labelled(question, &words.other(answer));
        }
        let previous = if has_speaker { Previous::Talk } else { self.context.previous.clone() };
        let follows_order = matches!(previous, Previous::Order { .. });
        let expecting = Expecting { verb: !previous.pending().is_empty(), order: follows_order || clean.listed };
        let parsed = Parsed::new(words, expecting);
        self.context.read_opening(words, &parsed, has_speaker);
        let undoes = undoing(words, &parsed, &previous, self.context.voice.has_ordered)
            .filter(|undoing| !(clean.comment || clean.numbered && undoing.qualifies()));
        self.current.faction = self.context.faction(self.desk.sender);
        (self.current.trace.turn, self.current.trace.undoes) = (self.context.voice.turn, undoes);
        if let Some(subjects) = self.subjects_alone(words, &parsed) {
            return self.unordered(words, clean, subjects);
        }
        let is_order =
            parsed.is_order_like(words, expecting) && !(previous == Previous::Farewell && is_signature(&parsed));
        if is_order && clean.comment {
            Fate::Passed(Passed::Struck)
        } else if is_order || undoes.is_some_and(Undoing::qualifies) {
            self.orders(words, &parsed, clean, &previous)
        } else {
            self.talk(words, &parsed, clean)
        }
    }

    fn labelled(&mut self, question: Result<Question, Refusal>, answer: &Words) -> Fate {
        self.current.faction = question.as_ref().ok().and_then(|open| open.faction);
        self.context.previous = Previous::Talk;
        match self.current.verdict.clone() {
            _ if answer.len() == 0 => Fate::Passed(Passed::Blank),
            Some(verdict) => verdict,
            None => question.and_then(|question| self.desk.line(|desk| desk.answer_labelled(answer, &question))).into(),
        }
    }

    fn talk(&mut self, words: &Words, parsed: &Parsed, clean: &Clean) -> Fate {
        let heads = self.context.read_talk(words, parsed, self.current.number, self.desk.sender);
        self.current.faction = heads.or(self.current.faction);
        let speaker = self.current.faction.filter(|_| !clean.comment);
        if let Some(refusal) = speaker.and_then(|faction| self.desk.unlabelled_text(words, parsed, faction)) {
            return Fate::Refused(refusal);
        }
        let is_errand = !clean.comment
            && !clean.struck
            && parsed.talk().any(|talk| talk.signs.errand && talk.signs.several_factions);
        if let Some(errand) = parsed.errand(words).filter(|_| is_errand) {
            return Fate::Passed(Passed::Errand(errand));
        }
        Fate::Passed(match heads {
            Some(faction) => Passed::Names(faction.name(&words.known.names)),
            None if clean.comment => Passed::Comment,
            None if clean.struck => Passed::Struck,
            None if parsed.talk().all(|talk| talk.signs.heading_word) => Passed::Heading,
            None => Passed::Chatter,
        })
    }

    /// Those whom the line names, if it says no more of them than where they truly stand.
    fn subjects_alone(&self, words: &Words, parsed: &Parsed) -> Option<Vec<Subject>> {
        let clause = parsed.orders().exactly_one().ok()?;
        let is_bare = !clause.acts()
            && clause.who.which != Which::Unsaid
            && clause.args().all(|arg| arg.is_start() && arg.place.is_some());
        if !is_bare || parsed.check(words).is_err() {
            return None;
        }
        let subjects = self.desk.whom(words, clause, parsed.heading(words).or(self.current.faction)).ok()?.subjects;
        let is_elsewhere = |subject: &Subject| {
            let at = if let Subject::Piece(piece) = subject { words.scene.position(*piece) } else { None };
            clause.args().flat_map(|arg| &arg.place).any(|place| at.is_none_or(|at| !place.meanings.contains(&at)))
        };
        (!subjects.is_empty() && !subjects.iter().any(is_elsewhere)).then_some(subjects)
    }

    /// "Banner 1:" is a line of a form that was left blank, unless the next line gives its order.
    fn unordered(&mut self, words: &Words, clean: &Clean, subjects: Vec<Subject>) -> Fate {
        let first = subjects[0];
        (self.current.faction, self.context.previous) = (Some(first.faction()), Previous::Subjects(subjects));
        let is_form =
            words.ends_in(Kind::Colon) || words.text.trim_end().ends_with(['_', '.']) && words.text.contains(':');
        match (clean.struck, clean.comment, is_form) {
            (true, ..) => Fate::Passed(Passed::Struck),
            (_, true, _) => Fate::Passed(Passed::Comment),
            (.., true) => Fate::Passed(Passed::Blank),
            _ => Fate::refused(format!("the order for {} is missing", long_name(first, &words.known.names))),
        }
    }

    fn orders(&mut self, words: &Words, parsed: &Parsed, clean: &Clean, previous: &Previous) -> Fate {
        let (number, pending) = (self.current.number, previous.pending());
        let completes = pending.first().filter(|_| parsed.orders().next().is_some_and(Clause::names_nobody));
        if let Some((&subject, above)) = completes.zip(self.lines.last_mut()) {
            above.fate = Fate::Passed(Passed::Names(long_name(subject, &words.known.names)));
        }
        let hedged_by = self.context.voice.hedged_by.or((*previous == Previous::Unfinished).then(|| number - 1));
        let hedged = |line| format!("line {line} makes this conditional, or of another turn; give it plainly");
        let barred = self.current.verdict.clone().or_else(|| hedged_by.map(hedged).map(Fate::refused));
        let outcome = self.try_orders(words, parsed, pending, barred.is_some());
        if words.ends_in(Kind::Colon) {
            self.context.doubt_if_another(words, self.desk.sender);
        }
        self.context.previous = after_order(words, completes.is_some());
        if outcome.is_err() {
            self.context.read_hedge(words, parsed, number);
        }
        match (barred, outcome) {
            (Some(fate), _) => fate,
            (_, Err(refusal)) => {
                self.keep_if_early(words, pending);
                self.refusal(words, parsed, clean, refusal)
            }
            (_, kept) => kept.into(),
        }
    }

    /// Gives the line's orders, and notes whose they are. Those that are barred are only tried, to learn that.
    fn try_orders(
        &mut self,
        words: &Words,
        parsed: &Parsed,
        pending: &[Subject],
        is_barred: bool,
    ) -> Result<Vec<Kept>, Refusal> {
        // A player speaks only for their own faction.
        let (speaker, mut faction) = (self.desk.sender.or(self.context.voice.player), self.current.faction);
        let outcome = self.desk.line_of(speaker, |desk| {
            desk.orders(words, parsed, &mut faction, pending)?;
            if is_barred { Err(Refusal::Forbidden) } else { Ok(()) }
        });
        // A refused line may speak of another faction, as in "if Blue stays". It is no less the first one's.
        let is_ordered = |subject: &&Subject| matches!(subject, Subject::Piece(_)) || !words.scene.has_pieces();
        let ordered = self.desk.mentioned.iter().filter(is_ordered);
        let factions: Vec<FactionId> = ordered.map(|subject| subject.faction()).dedup().collect();
        let faction = factions.last().copied().or(faction);
        parsed.heading(words).into_iter().for_each(|heads| self.context.head(heads));
        self.context.ordered(faction);
        // A receipt must not show one faction another's words.
        self.current.faction = speaker.or(faction.filter(|_| factions.len() < 2));
        outcome
    }

    /// The line as a whole may give a better reason than its first fault does.
    fn refusal(&mut self, words: &Words, parsed: &Parsed, clean: &Clean, refusal: Refusal) -> Fate {
        if clean.numbered && self.current.faction.is_some_and(|owner| refusal == which_piece(words, owner)) {
            self.current.trace.lacks_piece = true;
            return Fate::refused(format!(
                "a list's number is taken for a piece only if each piece has its line; {refusal}"
            ));
        }
        Fate::Refused(parsed.errand(words).map_or(refusal, Refusal::from))
    }
}

/// After a sign-off only what is plainly an order counts as one: "Hold the line!" is a motto.
fn is_signature(parsed: &Parsed) -> bool {
    let is_plain =
        |clause: &Clause| clause.who.is_certain() || clause.acts() && (clause.who.is_bare() || clause.has_args());
    !parsed.orders().any(is_plain) && !parsed.talk().any(|talk| talk.signs.piece)
}

/// `completes` says that the order is for those whom the line above named.
fn after_order(words: &Words, completes: bool) -> Previous {
    if is_unfinished(words) {
        return Previous::Unfinished;
    }
    let last = words.len() - 1;
    let broken = completes || words.has(last, Kind::Comma) || words.is(last, &[Role::And, Role::Then, Role::To]);
    Previous::Order { open: !words.ends_sentence(last), broken }
}
