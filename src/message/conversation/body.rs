//! What someone wrote in a line: pieces without an order, talk, or orders.

use super::Conversation;
use crate::{
    form::Refusal,
    game::long_name,
    message::{
        Fate, Passed,
        clauses::{Clause, Line, Setting},
        context::Previous,
        layout::Clean,
        resolve::Carryover,
        retraction::{Retraction, retraction},
        words::{Role::*, Scene, Word, claim_tags, has, settle},
    },
    names::{FactionId, Named, Subject},
};
use itertools::Itertools;

impl Conversation<'_> {
    /// `is_new` says that a chat's time stands before it.
    pub(super) fn body(&mut self, scene: &Scene, words: &[Word], clean: &Clean, is_new: bool) -> Fate {
        let previous = self.context.previous.clone();
        let faction = self.context.faction(self.resolver.sender);
        let is_led = matches!(previous, Previous::Subjects(_));
        let mut words = words.to_vec();
        // Who writes the own tag too means another's by the other.
        if let Some(sender) =
            self.speaker().filter(|sender| scene.known.is_lenient && !self.outline.tagged.contains(sender))
        {
            claim_tags(&mut words, scene, sender);
        }
        let words = settle(&words, scene, faction);
        let mut line =
            Line::new(&words, Setting { scene, faction, is_led, is_signature: previous == Previous::Farewell });
        line.clauses.iter_mut().take(1).for_each(|first| first.amends |= clean.starred);
        self.context.read_turn(&line);
        let undoes = retraction(&words, &line, &previous, self.context.speaker.has_ordered);
        self.current.trace.undoes =
            undoes.filter(|retraction| !(clean.comment || clean.numbered && retraction.qualifies()));
        self.current.trace.amends = line.phrases.iter().any(|phrase| phrase.amends()) || clean.starred;
        self.current.trace.has_words |= line.heading.is_none() && !has(&words, &[Turn]);
        self.current.faction = faction;
        let club_command = line.club_command(scene).filter(|_| !line.is_order_like() && !clean.comment);
        let fate = if let Some(subjects) = self.subjects_alone(scene, &line) {
            self.unordered(scene, &words, clean, subjects)
        } else if line.is_order_like() && clean.comment {
            Fate::Passed(Passed::Struck)
        } else if line.is_order_like() || self.current.trace.undoes.is_some_and(Retraction::qualifies) {
            if !line.is_order_like() {
                line.refuse("this puts the order above in doubt; give one plain order on one line");
            }
            self.orders(scene, &words, &line, clean, is_new)
        } else {
            let talk = self.talk(scene, &words, &line, clean);
            club_command.map_or(talk, |club_command| Fate::Passed(Passed::ClubCommand(club_command)))
        };
        // "Unless ..." belongs to the line above. "If ..." may belong to either.
        let looks_up = undoes.is_some_and(Retraction::qualifies) && words[0].role == Condition && words[0].key != "if";
        if !matches!(fate, Fate::Kept(_)) && !looks_up || words.last().is_some_and(|last| last.role.hedge().is_some()) {
            self.context.read_hedge(&words, &line, self.current.number, clean.text.len());
        }
        fate
    }

    fn talk(&mut self, scene: &Scene, words: &[Word], line: &Line, clean: &Clean) -> Fate {
        let heads = self.context.read_talk(scene, words, line, self.resolver.sender);
        self.current.faction = heads.or(self.current.faction);
        let speaker = self.current.faction.filter(|_| !clean.comment);
        let answer = speaker.and_then(|faction| self.resolver.unlabelled_text(scene, line, faction));
        if let Some(refusal) = answer.or_else(|| self.unread_game(scene, words, line).filter(|_| !clean.comment)) {
            return Fate::Refused(refusal);
        }
        Fate::Passed(match heads {
            Some(faction) => Passed::Names(faction.name(scene.names())),
            None if clean.comment => Passed::Comment,
            None if clean.struck => Passed::Struck,
            None if line.phrases.iter().all(|phrase| has(phrase.words, &[Heading, Turn])) => Passed::Heading,
            None => Passed::Chatter,
        })
    }

    /// Those whom the line names, if it says no more of them than where they truly stand.
    fn subjects_alone(&self, scene: &Scene, line: &Line) -> Option<Vec<Subject>> {
        // A quoted question about a piece is answered below it.
        let is_asked = self.current.trace.depth > 0
            && line.phrases.last().is_some_and(|last| last.end == Some(Query))
            && line.phrases.iter().all(|phrase| !has(phrase.words, &[Verb, To, Be, Condition, Negation, Past, Later]));
        let is_plain = line.error.is_none() || is_asked;
        let clause = line.clauses.iter().exactly_one().ok().filter(|clause| is_plain && clause.only_stands())?;
        let subjects = self.resolver.whom(scene, clause, Carryover::default()).ok()?;
        let is_there = |subject: &Subject| {
            let at = if let Subject::Piece(piece) = subject { scene.position(*piece) } else { None };
            clause.values().all(|place| at.is_some_and(|at| place.places.contains(&at)))
        };
        (!subjects.is_empty() && subjects.iter().all(is_there) && !self.resolver.is_asked(scene, clause.faction))
            .then_some(subjects)
    }

    /// "Banner 1:" is a line of a form that was left blank, unless the next line gives its order.
    fn unordered(&mut self, scene: &Scene, words: &[Word], clean: &Clean, subjects: Vec<Subject>) -> Fate {
        let first = subjects[0];
        self.current.faction = Some(first.faction());
        self.context.previous = Previous::Subjects(subjects);
        let is_form = words.iter().rfind(|word| word.role != Stop).is_some_and(|last| last.role == Colon);
        match (clean.struck, clean.comment, is_form) {
            (true, ..) => Fate::Passed(Passed::Struck),
            (_, true, _) => Fate::Passed(Passed::Comment),
            (.., true) => Fate::Passed(Passed::Blank),
            _ => Fate::refused(format!("the order for {} is missing", long_name(first, scene.names()))),
        }
    }

    fn orders(&mut self, scene: &Scene, words: &[Word], line: &Line, clean: &Clean, is_new: bool) -> Fate {
        let previous = self.context.previous.clone();
        let first = line.clauses.first();
        let names_nobody =
            first.is_some_and(|clause| clause.who.is_empty() && !clause.names_faction) && line.heading.is_none();
        let amends = first.is_some_and(|clause| clause.amends);
        let pending = match &previous {
            Previous::Subjects(subjects) => subjects.clone(),
            // "Sorry, 39" corrects the only order so far.
            _ => self
                .only_order
                .iter()
                .filter(|(_, _)| amends)
                .map(|(subject, _)| *subject)
                .filter(|subject| Some(subject.faction()) == self.current.faction)
                .collect(),
        };
        if let (Previous::Subjects(subjects), true, Some(above)) = (&previous, names_nobody, self.lines.last_mut()) {
            above.fate = Fate::Passed(Passed::Names(long_name(subjects[0], scene.names())));
            above.offer.clear();
        }
        // Words that mean something only with the line above: "and moves to 39", "43", "sorry, 39".
        let is_bare = first.is_some_and(|clause| !clause.has_verb() && clause.values().count() == 1);
        let is_fragment =
            names_nobody && line.error.is_none() && !clean.numbered && !matches!(previous, Previous::Subjects(_));
        let may_correct = self.only_order.is_some_and(|(_, is_simple)| is_simple || !is_bare);
        if is_fragment && amends && is_bare && self.context.speaker.has_ordered && !may_correct {
            self.current.trace.undoes = Some(Retraction::Qualifies);
        }
        let carryover = Carryover { pending: &pending, may_replace: is_new, item: clean.number };
        let fate = self.give(scene, line, carryover);
        let goes_on = is_fragment && matches!(previous, Previous::Order { .. }) && (scene.has_pieces() || is_bare);
        let is_by_place = first.is_some_and(|clause| {
            clause.values().count() > 1
                || clause.predicate.iter().any(|action| action.role == Foe || action.mark == Some(From))
        });
        let trace = &mut self.current.trace;
        // A refusal that the dice decide must not take back what rolled them.
        let is_refused = matches!(fate, Fate::Refused(_)) && !self.current.follows_dice;
        if is_refused && goes_on && !is_by_place && !amends {
            trace.undoes = trace.undoes.or(Some(Retraction::Qualifies));
        } else if trace.amends
            && (is_refused || self.current.follows_dice || !scene.has_pieces() || !scene.view.asked.is_empty())
            && self.context.speaker.has_ordered
        {
            // A correction that cannot simply replace the order must not leave it standing.
            trace.undoes =
                trace.undoes.or(Some(Retraction::TakesBackLast).filter(|_| has(words, &[Amend]) || is_bare && amends));
        }
        self.note_whose(scene, line);
        self.only_order = match (&self.resolver.mentioned[..], &line.clauses[..]) {
            ([subject], [clause])
                if self.resolver.named.iter().all(|named| named == subject || named.faction() != subject.faction()) =>
            {
                Some((*subject, is_simple(clause)))
            }
            _ => None,
        };
        self.context.previous = Previous::Order { is_open: !words.last().is_some_and(|last| last.is(&[Stop, Query])) };
        match (fate, self.current.faction) {
            (Fate::Refused(refusal @ Refusal::WhichPiece { .. }), Some(_)) if clean.numbered => {
                self.current.trace.lacks_piece = true;
                Fate::Refused(Refusal::Unreadable(format!(
                    "a list's number is taken for a piece only if each piece has its line; {refusal}"
                )))
            }
            (fate, _) => fate,
        }
    }

    /// Notes whose the line's orders were, for the lines below and for the receipts.
    pub(super) fn note_whose(&mut self, scene: &Scene, line: &Line) {
        // A refused line may speak of another faction, as in "if Blue stays". It is no less the first one's.
        let is_ordered = |subject: &&Subject| matches!(subject, Subject::Piece(_)) || !scene.has_pieces();
        let factions: Vec<FactionId> =
            self.resolver.mentioned.iter().filter(is_ordered).map(|subject| subject.faction()).dedup().collect();
        let faction =
            factions.last().copied().or(line.clauses.last().and_then(|clause| clause.faction)).or(self.current.faction);
        line.heading.into_iter().for_each(|heads| self.context.head(heads));
        // A sender's talk of another faction does not hand the lines below over to that.
        self.context.ordered(self.speaker().filter(|_| faction.is_some()).or(faction));
        // A receipt must not show one faction another's words.
        self.current.faction = self.speaker().or(faction.filter(|_| factions.len() < 2));
    }
}

/// Whether another place would be all that a correction has to say.
fn is_simple(clause: &Clause) -> bool {
    clause.goals().count() == 1 && clause.predicate.iter().all(|action| action.is_value() || action.travels())
}
