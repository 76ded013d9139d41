//! Cutting a line into phrases: at its punctuation, and without any where another subject or a remark begins.

use crate::{
    message::words::{Role, Role::*, Scene, Word, has},
    names::FactionId,
};
use itertools::Itertools;

/// No look back or ahead passes over more words.
const HORIZON: usize = 30;

#[derive(Debug, Clone, Copy)]
pub struct Phrase<'a> {
    pub words: &'a [Word],
    /// The punctuation, "and" or "then" directly before it.
    pub link: Option<&'a Word>,
    /// The punctuation after it.
    pub end: Option<Role>,
    /// "And" and a verb come after it.
    pub leads_to_verb: bool,
    /// The number of its sentence.
    pub sentence: usize,
}

pub fn split<'a>(words: &'a [Word], scene: &Scene) -> Vec<Phrase<'a>> {
    let mut phrases = Vec::new();
    let mut start = 0;
    let mut sentence = 0;
    for at in 0..=words.len() {
        let so_far = &words[start.max(at.saturating_sub(HORIZON))..at];
        let word = words.get(at);
        let after = &words[words.len().min(at + 1)..words.len().min(at + HORIZON)];
        let is_break = word.is_none_or(|word| is_link(word) && !joins_pieces(so_far, word, after));
        if is_break || word.is_some_and(|word| opens_phrase(so_far, word, after, scene)) {
            if start < at {
                let link = start.checked_sub(1).map(|before| &words[before]).filter(|word| is_link(word));
                let marks =
                    words[at..].iter().take(HORIZON).take_while(|word| word.is_punctuation()).map(|word| word.role);
                let end = marks.max_by_key(|mark| (*mark == Query, *mark == Colon));
                let leads_to_verb = word.is_some_and(|word| word.role == And)
                    && after.iter().find(is_significant).is_some_and(|next| next.role == Verb);
                phrases.push(Phrase { words: &words[start..at], link, end, leads_to_verb, sentence });
            }
            start = at + usize::from(is_break);
        }
        sentence += usize::from(word.is_some_and(|word| word.is(&[Stop, Query])));
    }
    phrases
}

fn is_link(word: &Word) -> bool {
    word.is_punctuation() || word.is(&[And, Then])
}

fn is_significant(word: &&Word) -> bool {
    !word.is(&[Filler, Article, Mine, Ground, Please, Be])
}

/// "1, 2 and 3 hold" and "fortify 1 and 2" are lists. "Fortify 1, 2 holds" is none.
fn joins_pieces(so_far: &[Word], link: &Word, after: &[Word]) -> bool {
    let is_listed = |word: &&Word| !word.is(&[Comma, And]);
    let is_piece = |word: Option<&Word>| word.is_some_and(|word| word.role == Piece);
    let next = after.iter().filter(is_significant).find(|word| !word.is(&[Comma, And, Piece]));
    // "And" closes a list: "fortify 1 and 2, 3 to 37".
    let closes = link.role == And
        && after.get(1).is_some_and(|next| next.role == Comma)
        && so_far.first().is_some_and(|first| first.role == Verb);
    link.is(&[Comma, And])
        && is_piece(so_far.iter().rfind(is_listed))
        && is_piece(after.iter().filter(is_significant).find(is_listed))
        && (!so_far.iter().any(Word::is_predicate)
            || closes
            || next.is_none_or(|next| next.role == Stop)
            || so_far[0].travels() && next.is_some_and(|next| next.role == To))
}

fn opens_phrase(so_far: &[Word], word: &Word, after: &[Word], scene: &Scene) -> bool {
    let Some(last) = so_far.last() else { return false };
    let action = so_far.iter().position(Word::is_predicate);
    let subject = so_far.iter().position(Word::is_subject);
    let mut next = after.iter().filter(is_significant);
    let (next, second) = (next.next().map(|word| word.role), next.next().map(|word| word.role));
    let is_listed = so_far.iter().rfind(is_significant).is_some_and(|last| last.is_subject() || last.is(&[Comma, And]));
    // The subject and the order of a condition or a remark are not the line's.
    let is_governed = has(so_far, &[Aside, Condition, Proviso, Negation]);
    match word.role {
        _ if last.is(&[Retract, RetractAll]) => true,
        Aside => true,
        Retract | RetractAll => last.role != Condition,
        // "Away all week so I'll pass"
        Me if last.key == "so" && action.is_none() => !has(so_far, &[Condition, Proviso, Doubt, Past, Later]),
        Greeting | Farewell | Polite | Amend | Me => action.is_some() && !is_governed,
        Piece if !is_listed && !is_governed => action.is_some() && (subject.is_some() || next == Some(Verb)),
        All | Both | Rest | Other | Capital | Faction if !is_listed => {
            let is_sent = subject.is_none() && so_far.iter().rfind(is_significant).is_some_and(Word::travels);
            action.is_some() && matches!(next, Some(Verb | To | Noun)) && !(is_sent && word.role != Faction)
        }
        // "Hold 1 fortify 2"
        Verb if next == Some(Piece) && second != Some(Verb) => {
            action.zip(subject).is_some_and(|(action, subject)| action < subject)
        }
        Verb => scene.moves_amounts() && has(so_far, &[Verb]) && so_far.iter().any(Word::is_value) && last.key != "to",
        _ => false,
    }
}

/// Whether a phrase only tells what was done in an earlier turn, and plainly does not run on into the next.
pub fn is_report(phrases: &[Phrase], index: usize) -> bool {
    let Phrase { words, sentence, .. } = phrases[index];
    let is_time = |word: &Word| word.role == Past && word.key.starts_with("last");
    let is_done = |word: &Word| word.role == Past && !is_time(word) || word.is_idle() && word.key.ends_with("ed");
    let may_order = |word: &Word| {
        word.is(&[Verb, Same])
            || word.role != Past && word.role.hedge().is_some()
            || matches!(&*word.key, "as" | "like" | "did" | "again")
    };
    let is_now = |word: &Word| matches!(&*word.key, "thisweek" | "thisturn" | "thistime" | "thisround" | "now" | "so");
    let ends = |next: &Phrase| {
        next.words.iter().any(is_now) && super::has_clue(next.words)
            || next.sentence > sentence && has(next.words, &[Verb])
    };
    words.iter().any(is_time)
        && words.iter().any(is_done)
        && !words.iter().any(may_order)
        && phrases.get(index + 1).is_none_or(ends)
}

/// The faction whose orders a phrase heads. "Evil:", "Orders for Evil" and "Dave (Evil)" do, and "Good luck, Evil" does not.
pub fn heading(phrases: &[Phrase], index: usize) -> Option<FactionId> {
    let phrase = &phrases[index];
    let mut named = phrase.words.iter().filter(|word| word.role == Faction).filter_map(|word| word.faction);
    let faction = named.all_equal_value().ok()?;
    if super::has_clue(phrase.words) || phrase.hedge().is_some() || has(phrase.words, &[To, Aside, Stranger, With]) {
        return None;
    }
    let is_chatter = |other: &Phrase| (other.idle() > 0 || other.is_polite()) && !super::has_clue(other.words);
    let is_addressed =
        phrase.link.is_some_and(|link| link.role == Comma) && index > 0 && is_chatter(&phrases[index - 1])
            || phrase.end == Some(Comma) && phrases.get(index + 1).is_some_and(is_chatter);
    let is_titled = phrase.words.iter().any(|word| word.is(&[Heading, Turn, From, For, Me]) || word.key == "here");
    let heads = match phrase.end {
        Some(Colon) => phrase.idle() <= 3,
        Some(Query) => false,
        _ if is_titled => {
            phrase.idle() <= 1 + usize::from(has(phrase.words, &[Turn])) && !has(phrase.words, &[Farewell, Polite])
        }
        _ => phrase.idle() == 0 && !is_addressed && !phrase.is_polite() && !has(phrase.words, &[Be]),
    };
    heads.then_some(faction)
}

impl<'a> Phrase<'a> {
    /// How many words no order has a use for.
    pub fn idle(&self) -> usize {
        self.words.iter().filter(|word| word.is_idle()).count()
    }

    pub fn first(&self) -> Option<&'a Word> {
        self.words.iter().find(|word| !word.is(&[Filler, Article, Mine, Me, Please, Be]))
    }

    pub fn opens_with(&self, roles: &[Role]) -> bool {
        self.first().is_some_and(|word| word.is(roles))
    }

    pub fn says(&self, keys: &[&str]) -> bool {
        self.words.iter().any(|word| keys.contains(&&*word.key))
    }

    pub fn is_polite(&self) -> bool {
        self.opens_with(&[Greeting, Farewell, Polite, Aside])
    }

    /// Whether "and" or "then" joins it to the phrase before.
    pub fn is_linked(&self) -> bool {
        self.link.is_some_and(|link| link.is(&[And, Then]))
    }

    /// Whether it says that a correction follows. So does a bare "sorry".
    pub fn amends(&self) -> bool {
        let is_sorry = self.words[0].key == "sorry" && self.idle() == 0 && !has(self.words, &[For, Me]);
        is_sorry || has(self.words, &[Amend, Retract, RetractAll])
    }

    pub fn hedge(&self) -> Option<&'a Word> {
        self.words.iter().find(|word| word.role.hedge().is_some())
    }

    /// Its words as far as they say what is wanted: up to a negation, a second choice, a condition or a remark.
    pub(super) fn unhedged(&self, is_alone: bool) -> &'a [Word] {
        let ends = |(at, word): (usize, &Word)| {
            word.is(&[Negation, Choice, Aside]) || word.is(&[Condition, Proviso]) && (at > 0 || !is_alone)
        };
        &self.words[..self.words.iter().enumerate().position(ends).unwrap_or(self.words.len())]
    }
}
