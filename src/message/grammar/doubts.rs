//! Why a line that looks like an order cannot be taken: a hedge, a question, or words that were not understood.

use super::{
    clause::Clause,
    intent::opens_like_order,
    lexicon::{RESULTS, Role},
    line::{Parsed, Part, Talk},
    names::Match,
    tokens::Kind,
    words::Words,
};
use crate::engine::Refusal;
use std::ops::Range;

/// A word that casts doubt, with its tokens.
type Hedge = (Role, Range<usize>);

impl Parsed {
    /// Refuses a line that looks like an order, unless all of it is plain.
    pub fn check(&self, words: &Words) -> Result<(), Refusal> {
        let reason = (self.doubt(words))
            .or_else(|| self.taken_back(words))
            .or_else(|| self.stray(words).map(|tokens| unread(words, tokens)))
            .or_else(|| (!self.has_orders()).then(|| unread(words, words.all())));
        reason.map_or(Ok(()), |reason| Err(Refusal::Unreadable(reason)))
    }

    /// The command for a line that only reports a game, or asks for one of the rule set's own commands.
    pub fn errand(&self, words: &Words) -> Option<Errand> {
        let errand = |part: &Part| {
            let start = words.skip(part.tokens().start, &[Role::Filler]);
            let (at, is_named) = words.faction(start).map_or((start, false), |(_, end)| (end, true));
            let result = (is_named && RESULTS.contains(&words.key(at))).then_some("result");
            words.action(at).or(result)
        };
        self.parts.iter().find_map(errand).filter(|_| !self.orders().any(Clause::acts)).map(Errand)
    }

    /// Why the words around the orders forbid taking them, if they do.
    fn doubt(&self, words: &Words) -> Option<String> {
        let ordering = self.ordering_sentences();
        let has_order = |at: usize| self.sentences.get(at).is_some_and(|number| ordering.binary_search(number).is_ok());
        let first_order = self.orders().next().map(|clause| clause.tokens.start);
        let hedge = |part: &Part| match part {
            Part::Order(clause) => words.hedge(clause.tokens.clone(), &clause.named, |_| true),
            Part::Talk(talk) => {
                let start = talk.tokens.start;
                hedge_in_talk(words, talk, has_order(start), first_order.is_some_and(|first| first < start))
            }
        };
        if let Some((role, tokens)) = self.parts.iter().find_map(hedge) {
            return Some(format!("{} {}", words.quoted(tokens), role.hedge()?));
        }
        let asks = words.all().any(|at| words.has(at, Kind::Query) && (has_order(at) || first_order.is_none()));
        asks.then(|| "this is a question; give it as an order, without the question mark".into())
    }

    /// The numbers of the sentences that hold an order, ascending.
    fn ordering_sentences(&self) -> Vec<usize> {
        self.orders().map(|clause| self.sentences[clause.tokens.start]).collect()
    }

    fn taken_back(&self, words: &Words) -> Option<String> {
        let mut after =
            (self.orders().last()?.tokens.end..words.len()).filter(|&at| words.key(at.wrapping_sub(1)) != "if");
        let tokens = after.find_map(|at| Some(at..words.after(at, &[Role::Retract, Role::RetractAll])?))?;
        Some(format!("{} takes it back; write only what is to stand", words.quoted(tokens)))
    }

    /// Words beside the orders that may be an order too, or a part of one.
    fn stray(&self, words: &Words) -> Option<Range<usize>> {
        let (ordering, first_end) = (self.ordering_sentences(), self.orders().next().map(|first| first.tokens.end));
        let talk = self.talk().find(|talk| {
            let is_near = ordering.binary_search(&self.sentences[talk.tokens.start]).is_ok();
            talk.heads.is_none()
                && is_stray(words, talk, is_near, first_end.is_some_and(|end| end <= talk.tokens.start))
        });
        let remark = || self.orders().flat_map(|clause| &clause.remarks).find(|remark| is_telling(words, remark));
        talk.map(|talk| &talk.tokens).or_else(remark).cloned()
    }
}

/// `is_near`: its sentence has an order. `is_after`: an order comes before it.
fn hedge_in_talk(words: &Words, Talk { tokens, signs, heads }: &Talk, is_near: bool, is_after: bool) -> Option<Hedge> {
    if heads.is_some() {
        return None;
    }
    // "Let me know if that is wrong" sets no condition.
    if signs.polite && !signs.suggest_order() {
        let condition = words.hedge(tokens.clone(), &[], |role| role == Role::Condition);
        return condition.filter(|(_, hedge)| !matches!(words.key(hedge.start), "if" | "whether"));
    }
    let is_short = signs.words <= 3;
    words.hedge(tokens.clone(), &[], |role| match role {
        Role::Condition | Role::Fallback => true,
        _ if signs.suggest_order() => true,
        Role::Negation => is_after && (is_near || is_short) || words.has(tokens.end, Kind::Colon),
        Role::Choice => is_near || words.is(tokens.start, &[Role::Choice]),
        _ => is_near || is_short,
    })
}

/// With `is_near` and `is_after` as for [`hedge_in_talk`].
fn is_stray(words: &Words, Talk { tokens, signs, .. }: &Talk, is_near: bool, is_after: bool) -> bool {
    let is_title = signs.heading_word && signs.unknown == 0 && !signs.place && !signs.number;
    let is_sign = signs.words == 0 && tokens.clone().any(|at| words.has(at, Kind::Sign));
    // "1 holds and builds a fort", "1 to 37, sorry 39".
    let goes_on = is_near && !signs.polite && words.is(tokens.start, &[Role::And, Role::Then]) && signs.unknown > 0;
    let corrects =
        signs.unknown == 0 && (signs.place || signs.number && is_near) && !words.is(tokens.start, &[Role::Farewell]);
    is_after && (goes_on || corrects)
        || is_sign
        || signs.detail && !words.scene.has_questions()
        || signs.suggest_order()
        || opens_like_order(words, tokens.clone())
        || !is_title && signs.touch_order() && (is_near || signs.words < 4)
}

/// Whether a remark within an order says more of what to do.
fn is_telling(words: &Words, remark: &Range<usize>) -> bool {
    let signs = words.signs(remark.clone());
    let opens_with_id = signs.place && words.place(remark.start).is_some_and(|place| place.by == Match::Id);
    signs.verb || signs.arrow || signs.detail || signs.heads_somewhere || opens_with_id
}

/// Why these words cannot be read. They may open with the name of a faction that is not known.
fn unread(words: &Words, tokens: Range<usize>) -> String {
    let names = &words.known.names;
    let name_end =
        tokens.clone().find(|&at| !words.has(at, Kind::Word) || words.role(at).is_some() || words.verb(at).is_some());
    let is_name = |&end: &usize| {
        let order_follows = match words.scene.has_pieces() {
            true => words.has(end, Kind::Number),
            false => words.verb(end).is_some() && words.role(end).is_none(),
        };
        end > tokens.start && words.faction(tokens.start).is_none() && order_follows
    };
    match name_end.filter(is_name).map(|end| names.find_faction(words.source(tokens.start..end))) {
        Some(Err(unknown)) => unknown,
        _ => format!(
            "{} looks like an order, but cannot be read as one; write who, then what, and leave out the rest",
            words.quoted(tokens)
        ),
    }
}

impl Words<'_> {
    /// The first hedge among `tokens`, outside the ranges that are `named`.
    pub fn hedge(&self, tokens: Range<usize>, named: &[Range<usize>], counts: impl Fn(Role) -> bool) -> Option<Hedge> {
        let mut at = tokens.start;
        while at < tokens.end {
            let name = named.get(named.partition_point(|name| name.end <= at)).filter(|name| name.contains(&at));
            at = match (name, self.role(at)) {
                (Some(name), _) => name.end,
                (_, Some((role, end))) if role.hedge().is_some() && counts(role) => return Some((role, at..end)),
                (_, role) => {
                    let long_name = self.place(at).map(|place| place.end).or(self.faction(at).map(|(_, end)| end));
                    role.map(|(_, end)| end).max(long_name).unwrap_or(at + 1)
                }
            };
        }
        None
    }
}

/// A command that no message can give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Errand(&'static str);

impl std::fmt::Display for Errand {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "a message gives only orders and answers; enter this with `{}`", self.0)
    }
}

impl From<Errand> for Refusal {
    fn from(errand: Errand) -> Self {
        Self::Unreadable(errand.to_string())
    }
}
