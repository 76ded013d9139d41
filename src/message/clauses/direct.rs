//! Lines with words that the reader does not know, but with nothing that could turn their sense. What is legal decides.

use super::{Clause, Line, Phrase, Setting};
use crate::message::words::{Role::*, Word, has};

impl Line<'_> {
    pub(super) fn speaks_directly(&self, Setting { scene, faction, is_signature, .. }: Setting) -> bool {
        let Some(first) = self.phrases.iter().position(Phrase::has_order) else { return false };
        let last = self.phrases.iter().rposition(Phrase::has_order).unwrap_or(first);
        let is_request = self.phrases.iter().any(|phrase| has(phrase.words, &[Request, Please]));
        let is_harmless = |(index, phrase): (usize, &Phrase)| {
            let is_near = self.phrases.iter().any(|other| other.sentence == phrase.sentence && other.has_order());
            let is_hedged = Self::hedge_in(phrase, index > first, index > last, is_near).is_some();
            // "Correction to my earlier mail:"
            let recalls = index < first && phrase.amends() && phrase.hedge().is_some_and(|word| word.role == Past);
            let may_order = is_near && has(phrase.words, &[Verb]) && !phrase.is_courtesy();
            let is_talk = !(is_hedged || may_order || phrase.may_be_step(index > first && is_near));
            let asks = phrase.end == Some(Query) && is_near && !is_request;
            !asks && if phrase.has_order() { phrase.is_direct() } else { recalls || is_talk }
        };
        scene.known.is_lenient
            && faction.is_some()
            && !is_signature
            && !self.runs_together()
            && self.phrases.len() <= super::LONGEST_PREDICATE
            && self.phrases.iter().enumerate().all(is_harmless)
    }
}

impl Clause {
    /// Without the verbs that small talk is full of, where a telling verb or a goal says what is done.
    pub fn essentials(&self) -> Self {
        let mut clause = self.clone();
        let is_told = self.predicate.iter().any(|word| word.is_telling_verb() || word.is_marked(&[To, From]));
        let is_spare = |word: &Word| is_told && word.role == Verb && word.is_everyday_move();
        clause
            .starts
            .iter_mut()
            .for_each(|start| *start -= self.predicate[..*start].iter().filter(|word| is_spare(word)).count());
        clause.predicate.retain(|word| !is_spare(word));
        clause
    }

    /// Whether it says more than small talk does: a verb that orders, or where something goes.
    pub(super) fn is_aimed(&self) -> bool {
        let goes = self.values().any(|value| value.mark.is_some_and(|mark| mark != With))
            && (self.travels() || !self.who.is_empty());
        goes || self.predicate.iter().any(Word::is_telling_verb)
    }
}

impl Phrase<'_> {
    /// "Sorry to hold everyone up".
    pub(super) fn is_courtesy(&self) -> bool {
        let is_apology = self.opens_with(&[Polite]) && !has(self.words, &[Me, Mine]);
        is_apology
            && self.idle() == 0
            && !self.words.iter().any(|word| word.is_value() || word.role == Piece)
            && self.words.get(1).is_some_and(|word| matches!(&*word.key, "to" | "for"))
    }

    /// Whether it has more of an order than a verb such as "go" or "take".
    pub(super) fn has_order(&self) -> bool {
        !self.is_courtesy()
            && self.words.iter().any(|word| word.is_subject() || word.is_predicate() && !word.is_everyday_move())
    }

    /// A word or two by themselves after an order may be a place that is not known.
    fn may_be_step(&self, follows_order: bool) -> bool {
        let is_next = self.idle() > 0 || self.link.is_some_and(|link| link.role == Then);
        follows_order && self.words.len() <= 2 && is_next && !self.is_polite() || has(self.words, &[Noun, Foe, Odd])
    }

    fn is_direct(&self) -> bool {
        let Some(action) = self.words.iter().position(Word::is_predicate) else {
            return self.idle() == 0 && self.hedge().is_none() && !has(self.words, &[Stranger, Aside, Farewell]);
        };
        let (lead, order) = self.words.split_at(action);
        let is_own = lead.iter().any(|word| word.is_subject() || word.is(&[Me, Mine, Please, Request, Article]));
        let is_news = has(self.words, &[Be]) && self.idle() > 0
            || lead.iter().any(|word| word.is_idle() && (word.key.ends_with("ed") || word.has_apostrophe()));
        // "Purple 1 holds" may be for a faction that is not known.
        let is_strange_piece = lead
            .windows(2)
            .any(|pair| pair[0].is_idle() && pair[1].role == Piece && (has(order, &[Verb]) || pair[1].key.len() < 4));
        // "Moves past 37", "refuses to move", "moves to Nowhere".
        let inner: Vec<&Word> = order.iter().filter(|word| !word.is(&[Article, Mine, Ground, Filler])).collect();
        let is_turned = inner.windows(2).any(|pair| {
            pair[0].is_idle() && (pair[1].is_predicate() || pair[1].role == Piece)
                || pair[1].is_idle() && (pair[0].is(&[To, From, Via]) || pair[0].guessed)
        }) || order[0].role == Verb
            && lead.last().is_some_and(|last| last.is(&[To, For, At, With, From, Article]));
        // An unknown word between the subject and its verb or place may be another order, such as razing.
        let after_subject = lead.iter().skip_while(|word| !word.is_subject());
        let may_be_verb = after_subject.filter(|word| word.is_idle()).count()
            > usize::from(order[0].is_marked(&[To, At]) && !has(order, &[Verb]));
        let is_cut = self.words.last().is_some_and(|last| last.is(&[To, From, Via]));
        let is_prophecy = order[0].is_value() && self.says(&["will"]);
        self.hedge().is_none()
            && !has(self.words, &[Stranger, Aside, Date, Clock, Farewell])
            && (is_own || lead.iter().all(|word| !word.is_idle()))
            && !(is_news || is_strange_piece || is_turned || may_be_verb || is_cut || is_prophecy)
    }
}
