//! Lines that reach back to the orders above them: to take them back, to hedge them, or to go on with them.

use super::{
    clauses::Line,
    context::Previous,
    words::{Role::*, Word, has},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Retraction {
    /// It adds a condition, a doubt or a step to the last order.
    Qualifies,
    QualifiesAll,
    TakesBackLast,
    TakesBackAll,
}

impl Retraction {
    pub fn qualifies(self) -> bool {
        matches!(self, Self::Qualifies | Self::QualifiesAll)
    }
}

/// `has_ordered` says whether this sender has given any order yet.
pub fn retraction(words: &[Word], line: &Line, previous: &Previous, has_ordered: bool) -> Option<Retraction> {
    let phrase = line.phrases.iter().find(|phrase| phrase.first().is_some())?;
    let first = phrase.first()?;
    let opening = words.split(|word| word.is_predicate() || word.is_subject()).next()?;
    // "If banner 1 gets across, banner 2 follows" is a condition on its own order.
    let stands_alone =
        has(words, &[Piece]) && has(words, &[Verb, To]) && line.phrases.len() > 1 || first.key == "option";
    // A plain "if" is too common in small talk to count, unless it goes on with the sentence above.
    let is_proviso = |word: &Word| word.role == Condition && word.key != "if";
    let covers_all =
        matches!(&*words[0].key, "all" | "this" | "these" | "that" | "both") && words.iter().any(is_proviso);
    let is_afterthought = line.phrases.iter().all(|phrase| phrase.idle() <= 1 && !phrase.is_polite())
        && !has(words, &[Piece, Heading, Colon])
        && (has(words, &[Doubt]) || phrase.idle() == 0 && has(words, &[Negation, Query]) && !has(words, &[Verb, Ask]));
    match previous {
        _ if has(opening, &[RetractAll]) => Some(Retraction::TakesBackAll),
        _ if has(opening, &[Retract]) => Some(Retraction::TakesBackLast),
        _ if !has_ordered || stands_alone || words.last().is_some_and(|last| last.role == Colon) => None,
        _ if covers_all => Some(Retraction::QualifiesAll),
        Previous::Order { .. } | Previous::Empty if is_proviso(first) => Some(Retraction::Qualifies),
        Previous::Order { is_open }
            if first.role == Choice || first.is(&[Condition, Proviso]) && *is_open || is_afterthought =>
        {
            Some(Retraction::Qualifies)
        }
        _ => None,
    }
}
