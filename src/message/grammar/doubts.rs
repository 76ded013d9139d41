//! Why a line that looks like an order cannot be taken: a hedge, a question, or words that were not understood.

use super::{
    lexicon::Role,
    line::{Parsed, Part, Talk},
    tokens::Kind,
    words::{Match, Words},
};
use crate::engine::Refusal;
use std::ops::Range;

impl Parsed {
    /// Refuses a line that looks like an order, unless all of it is plain.
    pub fn check(&self, words: &Words) -> Result<(), Refusal> {
        let taken_back = self.orders().last().and_then(|last| {
            (last.tokens.end..words.len())
                .filter(|&at| words.key(at.wrapping_sub(1)) != "if")
                .find_map(|at| Some(at..words.is(at, &[Role::Retract, Role::RetractAll])?))
        });
        let reason = match (self.doubt(words), taken_back, self.stray(words)) {
            (Some(refusal), ..) => return Err(refusal),
            (_, Some(tokens), _) => format!("{} takes it back; write only what is to stand", words.quoted(tokens)),
            (.., Some(tokens)) => unread(words, tokens),
            _ if self.orders().next().is_none() => unread(words, 0..words.len()),
            _ => return Ok(()),
        };
        Err(Refusal::Unreadable(reason))
    }

    /// Why the words around the orders forbid taking them, if they do.
    fn doubt(&self, words: &Words) -> Option<Refusal> {
        let sentence = |at: usize| self.sentences.get(at).copied();
        let mut ordered = vec![false; words.len() + 1];
        self.orders().filter_map(|clause| sentence(clause.tokens.start)).for_each(|number| ordered[number] = true);
        let has_order = |at: usize| sentence(at).is_some_and(|number| ordered[number]);
        let first_order = self.orders().next().map(|clause| clause.tokens.start);
        let hedge = |part: &Part| match part {
            Part::Order(clause) => words.hedge(clause.tokens.clone(), &clause.named, |_| true),
            Part::Talk(Talk { heads: Some(_), .. }) => None,
            // "Let me know if that is wrong" sets no condition.
            Part::Talk(Talk { tokens, signs, .. }) if signs.polite && !signs.suggest_order() => words
                .hedge(tokens.clone(), &[], |role| role == Role::Condition)
                .filter(|(_, hedge)| !matches!(words.key(hedge.start), "if" | "whether")),
            Part::Talk(Talk { tokens, signs, .. }) => {
                let (is_near, is_short) = (has_order(tokens.start), signs.words <= 3);
                let is_after = first_order.is_some_and(|first| first < tokens.start);
                words.hedge(tokens.clone(), &[], |role| match role {
                    Role::Condition | Role::Fallback => true,
                    _ if signs.suggest_order() => true,
                    Role::Negation => is_after && (is_near || is_short) || words.has(tokens.end, Kind::Colon),
                    Role::Choice => is_near || words.is(tokens.start, &[Role::Choice]).is_some(),
                    _ => is_near || is_short,
                })
            }
        };
        let unreadable = |reason: String| Some(Refusal::Unreadable(reason));
        if let Some((role, tokens)) = self.parts.iter().find_map(hedge) {
            return unreadable(format!("{} {}", words.quoted(tokens), role.hedge()?));
        }
        if (0..words.len()).any(|at| words.has(at, Kind::Query) && (has_order(at) || first_order.is_none())) {
            return unreadable("this is a question; give it as an order, without the question mark".into());
        }
        None
    }

    /// Words beside the orders that may be an order too, or a part of one.
    fn stray(&self, words: &Words) -> Option<Range<usize>> {
        let sentences: Vec<usize> = self.orders().map(|clause| self.sentences[clause.tokens.start]).collect();
        let is_stray = |Talk { tokens, signs, heads }: &&Talk| {
            let is_near = sentences.binary_search(&self.sentences[tokens.start]).is_ok();
            let is_title = signs.heading_word && signs.unknown == 0 && !signs.place && !signs.number;
            let has_sign = tokens.clone().any(|at| words.has(at, Kind::Sign)) && signs.words == 0;
            let has_detail = signs.detail && words.scene.view.questions.is_empty();
            let follows = self.orders().next().is_some_and(|first| first.tokens.end <= tokens.start);
            // "1 holds and builds a fort", "1 to 37, sorry 39".
            let goes_on = is_near
                && !signs.polite
                && words.is(tokens.start, &[Role::And, Role::Then]).is_some()
                && signs.unknown > 0;
            let corrects = signs.unknown == 0
                && (signs.place || signs.number && is_near)
                && words.is(tokens.start, &[Role::Farewell]).is_none();
            let is_suspect = follows && (goes_on || corrects)
                || has_detail
                || signs.suggest_order()
                || words.opens_like_order(tokens.clone())
                || has_sign;
            heads.is_none() && (is_suspect || !is_title && signs.touch_order() && (is_near || signs.words < 4))
        };
        let is_telling = |remark: &&Range<usize>| {
            let signs = words.signs((*remark).clone());
            signs.verb
                || signs.arrow
                || signs.detail
                || signs.heads_somewhere
                || signs.place && words.place(remark.start).is_some_and(|place| place.by == Match::Id)
        };
        let remark = self.orders().flat_map(|clause| &clause.remarks).find(is_telling);
        self.talk().find(is_stray).map(|talk| &talk.tokens).or(remark).cloned()
    }
}

fn unread(words: &Words, tokens: Range<usize>) -> String {
    let names = &words.known.names;
    let name_end =
        tokens.clone().find(|&at| !words.has(at, Kind::Word) || words.role(at).is_some() || words.verb(at).is_some());
    let is_name = |end: &usize| {
        *end > tokens.start
            && words.faction(tokens.start).is_none()
            && if words.scene.has_pieces() {
                words.has(*end, Kind::Number)
            } else {
                words.verb(*end).is_some() && words.role(*end).is_none()
            }
    };
    match name_end.filter(is_name).map(|end| names.find_faction(words.source(tokens.start..end))) {
        Some(Err(unknown)) => unknown,
        _ => format!(
            "{} looks like an order, but cannot be read as one; write who, then what, and leave out the rest",
            words.quoted(tokens)
        ),
    }
}
