//! A line as its orders, the factions that head them, and the talk around them.

use super::{
    clause::Clause, intent::is_order, lexicon::Role, parser::Parser, signs::Signs, tokens::Kind, words::Words,
};
use crate::engine::FactionId;
use std::ops::Range;

pub enum Part {
    Order(Clause),
    Talk(Talk),
}

pub struct Talk {
    pub tokens: Range<usize>,
    pub signs: Signs,
    /// The faction whose orders follow.
    pub heads: Option<FactionId>,
}

impl Part {
    pub fn tokens(&self) -> &Range<usize> {
        match self {
            Self::Order(Clause { tokens, .. }) | Self::Talk(Talk { tokens, .. }) => tokens,
        }
    }
}

pub struct Parsed {
    pub parts: Vec<Part>,
    /// The sentence that each token is in, by number.
    pub(super) sentences: Vec<usize>,
}

/// What the lines before lead the parser to expect.
#[derive(Debug, Clone, Copy, Default)]
pub struct Expecting {
    /// The last line named a piece, and no more.
    pub verb: bool,
    /// It is an item of a list, or follows an order directly.
    pub order: bool,
}

impl Parsed {
    pub fn new(words: &Words, expecting: Expecting) -> Self {
        let start = after_list_number(words);
        let (mut parts, mut at) = (Vec::new(), start);
        while at < words.len() {
            // "Wait, banner 1 holds" is no order to wait.
            let is_exclaimed = words.key(at) == "wait" && words.has(at + 1, Kind::Comma) && !expecting.verb;
            if is_exclaimed || words.is_break(at) || matches!(words.kind(at), Some(Kind::Dash | Kind::Slash)) {
                at += 1;
                continue;
            }
            let opening = opening(words, at);
            let clause = Parser::clause(words, opening, expecting.verb && parts.is_empty());
            let is_whole_line = at == start && (clause.tokens.end..words.len()).all(|next| words.is_break(next));
            let expected = Expecting { order: expecting.order && is_whole_line, ..expecting };
            let part = if is_order(words, &clause, expected) {
                Part::Order(Clause { tokens: at..clause.tokens.end, opening, ..clause })
            } else {
                let end = words.phrase_end(clause.tokens.end.max(at + 1));
                let tokens = at..(at + 1..end).find(|&next| opens_after_name(words, at, next)).unwrap_or(end);
                Part::Talk(Talk { signs: words.signs(tokens.clone()), tokens, heads: None })
            };
            at = part.tokens().end.max(at + 1);
            parts.push(part);
        }
        let mut parsed = Self { parts, sentences: sentences(words) };
        parsed.find_headings(words);
        parsed
    }

    pub fn orders(&self) -> impl Iterator<Item = &Clause> {
        self.parts.iter().filter_map(|part| if let Part::Order(clause) = part { Some(clause) } else { None })
    }

    pub fn has_orders(&self) -> bool {
        self.orders().next().is_some()
    }

    pub fn talk(&self) -> impl DoubleEndedIterator<Item = &Talk> {
        self.parts.iter().filter_map(|part| if let Part::Talk(talk) = part { Some(talk) } else { None })
    }
}

fn sentences(words: &Words) -> Vec<usize> {
    let numbers = words.all().scan(0, |sentence, at| {
        *sentence += usize::from(words.ends_sentence(at.wrapping_sub(1)) && words.is_wordy(at));
        Some(*sentence)
    });
    numbers.collect()
}

/// Where an order could begin, after words such as "OK so I would like".
fn opening(words: &Words, start: usize) -> usize {
    let mut at = start;
    loop {
        let is_name = words.faction(at).is_some() || words.led(at).is_some() || words.opens_order(at);
        at = match words.role(at) {
            // "Should banner 1 move" asks, with or without a question mark.
            _ if at == start
                && matches!(words.key(at), "should" | "shall" | "will" | "is" | "are")
                && words.subject(at + 1).is_some() =>
            {
                return at;
            }
            _ if is_name || words.place(at).is_some_and(|place| place.end > at + 1) => return at,
            Some((Role::Filler | Role::Amend | Role::And | Role::Then | Role::Retract | Role::RetractAll, end)) => end,
            Some((Role::To, end)) if words.verb(end).is_some() || words.opens_order(end) && words.key(at) == "for" => {
                end
            }
            Some((Role::Courtesy | Role::Heading | Role::With, end)) if words.opens_order(end) => end,
            None if words.has(at, Kind::Arrow) && words.opens_order(at + 1) => at + 1,
            Some((Role::Turn, end)) if words.has(end, Kind::Number) && words.opens_order(end + 1) => end + 1,
            _ => return at,
        }
    }
}

/// In "1: banner 3 holds" and "Order 2 - Red 1 holds", the first number counts the lines.
fn after_list_number(words: &Words) -> usize {
    let number = words.skip(0, &[Role::Heading]);
    let after = number + 1 + usize::from(words.is_break(number + 1) && !words.has(number + 1, Kind::Comma));
    let is_listed = words.has(number, Kind::Number) && words.faction(0).is_none();
    if is_listed && after > number + 1 && words.subject(after).is_some_and(|(who, _)| who.is_certain()) {
        after
    } else {
        0
    }
}

/// "Hi Bob banner 1 holds" lacks a comma.
fn opens_after_name(words: &Words, start: usize, at: usize) -> bool {
    let opening = words.after(start, &[Role::Greeting]).is_some_and(|end| at <= end + 1);
    opening && words.subject(at).is_some_and(|(who, end)| who.is_certain() && words.acts(end))
}
