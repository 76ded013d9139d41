//! What a line says of the lines around it: a new speaker, another's orders, a condition on those below.

use super::grammar::{Kind, Parsed, Role, Talk, Words};
use crate::engine::FactionId;
use std::ops::Range;

const HANDING_OVER: [&str; 12] =
    ["for", "from", "now", "next", "sent", "says", "said", "wants", "these", "orders", "moves", "behalf"];
/// A name or a title has at most this many words.
const SHORT: usize = 4;

/// The faction of the player who has just this name.
pub fn faction_of_player(words: &Words, name: Range<usize>) -> Option<FactionId> {
    let players = &words.scene.players;
    let whole = players.longest(&words.tokens[name.clone()], |length| {
        name.start + length == name.end || words.has(name.start + length, Kind::Open)
    });
    if let Some((&[faction], _)) = whole { Some(faction) } else { None }
}

/// The words that the line opens with, if they could be someone's name.
pub fn opening_name(words: &Words, parsed: &Parsed) -> Option<Range<usize>> {
    let Talk { tokens, signs, heads } = parsed.talk().next()?;
    let fits_name = |at: usize| {
        words.role(at).is_none()
            || words.is(at, &[Role::Manner, Role::Ground, Role::Article, Role::Unit])
            || matches!(words.key(at), "will" | "may")
    };
    let opens = words.has(tokens.start, Kind::Word) && (0..tokens.start).all(|at| !words.is_wordy(at));
    (opens && heads.is_none() && signs.words <= SHORT && !signs.verb && tokens.clone().all(fits_name))
        .then(|| tokens.clone())
}

/// Whether the line is a few words that make no sentence.
pub fn is_title(words: &Words, parsed: &Parsed) -> bool {
    !parsed.has_orders()
        && ![Kind::Stop, Kind::Query, Kind::Comma].into_iter().any(|kind| words.ends_in(kind))
        && parsed.talk().all(|talk| talk.signs.words <= SHORT)
}

/// "Greenskin orders", where there is no such faction.
pub fn has_strange_title(words: &Words, parsed: &Parsed) -> bool {
    parsed.talk().any(|Talk { tokens, signs, .. }| {
        signs.heading_word && signs.unknown > 0 && (signs.words <= SHORT || words.has(tokens.end, Kind::Colon))
    })
}

pub fn opens_with(words: &Words, parsed: &Parsed, role: Role) -> bool {
    parsed.talk().next().is_some_and(|talk| words.is(talk.tokens.start, &[role]))
}

pub fn says_this_turn(words: &Words) -> bool {
    words.all().any(|at| words.key(at) == "this" && words.key(at + 1).starts_with("turn"))
}

/// Whether the line may hand over to a faction other than `current`.
pub fn hands_over(words: &Words, current: FactionId) -> bool {
    let by_word = |at: usize| match words.known.faction_words.get(words.key(at)) {
        &[faction] if words.role(at).is_none() && words.place(at).is_none() => Some(faction),
        _ => None,
    };
    let mut named = words.all().filter_map(|at| words.faction(at).map(|(faction, _)| faction).or_else(|| by_word(at)));
    (words.all().any(|at| HANDING_OVER.contains(&words.key(at))) || words.ends_in(Kind::Colon))
        && !words.signs(words.all()).polite
        && named.any(|named| named != current)
}

/// "If Blue attacks:", "Last turn" and "Ignore these:" govern the lines below them.
pub fn hedges_what_follows(words: &Words, parsed: &Parsed) -> bool {
    let mut phrases = parsed.parts.iter().rev().map(|part| part.tokens());
    let Some(last) = phrases.find(|tokens| words.skip(tokens.start, &[Role::Then, Role::Filler]) < tokens.end) else {
        return false;
    };
    let hedges = |counts: &dyn Fn(Role) -> bool| {
        !words.signs(last.clone()).polite && words.hedge(last.clone(), &[], counts).is_some()
    };
    if !words.ends_in(Kind::Colon) {
        let is_title = parsed.parts.len() == 1 && words.len() <= SHORT && words.is_wordy(words.len() - 1);
        return is_title && hedges(&|role| matches!(role, Role::Condition | Role::Fallback | Role::Tense));
    }
    let retracts = words.after(last.start, &[Role::Retract, Role::RetractAll]);
    // "I have not much time, so here are my orders:" negates nothing.
    let may_negate = words.len() < 6 || !words.signs(last.clone()).heading_word;
    retracts.is_some_and(|end| matches!(words.key(end - 1), "these" | "this"))
        || hedges(&|role| role != Role::Negation || may_negate)
}

/// Whether the sentence goes on in the next line, with a hedge in it so far.
pub fn is_unfinished(words: &Words) -> bool {
    /// The lengths of a line that was wrapped, as mail is at about 72 columns.
    const WRAPPED: Range<usize> = 61..80;
    let end = words.len();
    let start = words.all().rfind(|&at| words.ends_sentence(at)).map_or(0, |at| at + 1);
    let dangles = (end.saturating_sub(3)..end).any(|at| {
        words.after(at, &[Role::Condition, Role::Fallback, Role::Choice, Role::Negation]) == Some(end)
            && words.key(at) != "no"
    });
    let is_conditional =
        words.hedge(start..end, &[], |role| role == Role::Condition).is_some() && !words.signs(start..end).polite;
    let breaks_off = words.ends_in(Kind::Comma) && words.is(start, &[Role::Condition]);
    let is_wrapped = WRAPPED.contains(&words.text.len()) && words.is_wordy(end - 1);
    dangles || is_conditional && (breaks_off || is_wrapped)
}
