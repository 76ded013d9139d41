//! Whether words are meant as an order, and so must be kept or refused, or are only talk.

use super::{
    clause::{Arg, Clause, Mark},
    lexicon::Role,
    line::{Expecting, Parsed, Talk},
    names::Match,
    pieces::HIGHEST_USUAL,
    signs::Signs,
    tokens::Kind,
    who::Which,
    words::Words,
};
use crate::engine::words::MOVING;
use std::ops::Range;

pub fn is_order(words: &Words, clause: &Clause, expecting: Expecting) -> bool {
    let who = &clause.who;
    if who.is_certain() {
        return true;
    }
    if clause.tokens.is_empty() || is_prophecy(words, clause) {
        return false;
    }
    let signs = words.signs(clause.tokens.clone());
    let is_understood = clause.args().all(Arg::is_understood);
    let is_expected = expecting.order || words.scene.has_questions();
    match &who.which {
        // "Moves:" is a heading.
        Which::Unsaid if signs.heading_word && !clause.has_args() && !clause.repeats && !expecting.verb => {
            let is_title = |at| matches!(words.key(at), "moves" | "marches" | "plan" | "plans");
            clause.verb().is_some() && !clause.tokens.clone().any(is_title)
        }
        Which::Unsaid | Which::All | Which::Rest | Which::Both | Which::Unnumbered
            if clause.acts() && is_understood =>
        {
            is_deed(clause, &signs, expecting)
        }
        // A place alone may be an answer, or the end of a march.
        Which::Unsaid | Which::Unnumbered if is_understood && clause.has_args() => {
            let is_placed = who.which == Which::Unnumbered && clause.args().all(|arg| arg.mark == Mark::Standing);
            let is_wanted = is_expected || expecting.verb || who.faction.is_some() && signs.turn.is_none();
            is_placed || is_wanted && clause.args().all(|arg| is_exact(arg) && arg.mark != Mark::Amount)
        }
        Which::Pieces(pieces) if is_understood && words.scene.is_piece_number(pieces[0].number) => {
            clause.acts() || clause.has_args() || is_expected || words.has(clause.tokens.end, Kind::Colon)
        }
        Which::Capital => clause.acts() || who.faction.is_some() && is_understood,
        _ if opens_with_nonsense(clause) => false,
        _ => {
            let is_begun = clause.acts() || !clause.named.is_empty() && !clause.names_nobody();
            is_begun && (signs.suggest_order() || opens_like_order(words, clause.tokens.clone()))
        }
    }
}

/// "Oakford will burn!"
fn is_prophecy(words: &Words, Clause { tokens, who, .. }: &Clause) -> bool {
    tokens.clone().any(|at| matches!(words.key(at), "will" | "shall"))
        && words.source(tokens.end..tokens.end + 1) == "!"
        && words.scene.has_pieces()
        && matches!(who.which, Which::Unsaid | Which::All)
}

fn is_exact(arg: &Arg) -> bool {
    arg.place.as_ref().is_none_or(|place| !matches!(place.by, Match::CutShort | Match::Misspelt))
}

/// For a clause that says what to do and names no piece: "hold" is an order, and "go" alone is not.
fn is_deed(clause: &Clause, signs: &Signs, expecting: Expecting) -> bool {
    let is_verb_alone = clause.names_nobody() && !clause.has_args() && !clause.repeats;
    let is_telling = clause.verb().is_some_and(|verb| verb.canonical || !verb.is_among(MOVING));
    (!is_verb_alone || is_telling || expecting.verb)
        && (clause.args().all(is_exact) || signs.suggest_order() || signs.words < 5)
}

/// An order opens with its subject, a verb or a place, and never with a word that means nothing.
fn opens_with_nonsense(clause: &Clause) -> bool {
    let is_nonsense = |arg: &Arg| !arg.is_understood() && arg.tokens.start == clause.tokens.start;
    clause.names_nobody() && clause.args().next().is_some_and(is_nonsense)
}

/// Whether a short phrase opens as an order would, though with a verb or a faction that is not known: "2 supports".
pub fn opens_like_order(words: &Words, phrase: Range<usize>) -> bool {
    let is_piece = |at: usize| {
        let is_usual = |which: &Which| matches!(which, Which::Pieces(pieces) if pieces[0].number <= HIGHEST_USUAL);
        words.subject(at).is_some_and(|(who, _)| is_usual(&who.which))
            && (at + 1..phrase.end).any(|next| words.has(next, Kind::Word))
    };
    let (first, second) = (phrase.start, phrase.start + 1);
    let is_stranger = words.has(first, Kind::Word) && words.role(first).is_none() && !words.is_glued(second);
    let has_number = |from: usize| (from..phrase.end).any(|at| words.has(at, Kind::Number));
    is_piece(first)
        || is_stranger && is_piece(second) && phrase.len() < 6
        || words.faction(first).is_some_and(|(_, end)| has_number(end) && words.signs(phrase.clone()).turn.is_none())
}

impl Parsed {
    /// Whether the line has anything that must be kept or refused.
    pub fn is_order_like(&self, words: &Words, expecting: Expecting) -> bool {
        self.has_orders() || self.talk().any(|talk| talk.heads.is_none() && may_be_order(words, talk, expecting))
    }
}

fn may_be_order(words: &Words, Talk { signs, tokens, .. }: &Talk, expecting: Expecting) -> bool {
    let opens_with_hedge = words.is(0, &[Role::Condition, Role::Fallback, Role::Choice]);
    let is_detail = signs.detail && signs.words < 7 && !words.scene.has_questions();
    let adds_to_last = expecting.order && (is_detail || opens_with_hedge && signs.verb);
    // "Mill Road: patrol" may mean the piece that stands there.
    let opens_with_place =
        words.place(tokens.start).is_some_and(|place| place.end < words.len() && words.role(place.end).is_none());
    let is_posted = signs.occupied && signs.words < 8 && (opens_with_place || expecting.order);
    !signs.polite && (adds_to_last || is_posted) || signs.suggest_order() || opens_like_order(words, tokens.clone())
}
