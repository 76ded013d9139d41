//! A line as its orders, the factions that head them, and the talk around them.

use super::{
    clause::{Arg, Clause, Mark},
    lexicon::Role,
    parser::Parser,
    subject::Which,
    talk::Signs,
    tokens::Kind,
    words::{Match, Words},
};
use crate::engine::{FactionId, words::MOVING};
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
                let tokens = at..words.phrase_end(clause.tokens.end.max(at + 1));
                let tokens =
                    at..(at + 1..tokens.end).find(|&next| opens_after_name(words, at, next)).unwrap_or(tokens.end);
                Part::Talk(Talk { signs: words.signs(tokens.clone()), tokens, heads: None })
            };
            at = part.tokens().end.max(at + 1);
            parts.push(part);
        }
        let ends = |at: usize| {
            usize::from(matches!(words.kind(at.wrapping_sub(1)), Some(Kind::Stop | Kind::Query)) && words.is_wordy(at))
        };
        let sentences = (0..words.len()).scan(0, |sentence, at| {
            *sentence += ends(at);
            Some(*sentence)
        });
        let mut parsed = Self { parts, sentences: sentences.collect() };
        parsed.find_headings(words);
        parsed
    }

    pub fn orders(&self) -> impl Iterator<Item = &Clause> {
        self.parts.iter().filter_map(|part| if let Part::Order(clause) = part { Some(clause) } else { None })
    }

    pub fn talk(&self) -> impl DoubleEndedIterator<Item = &Talk> {
        self.parts.iter().filter_map(|part| if let Part::Talk(talk) = part { Some(talk) } else { None })
    }

    /// The faction that the line leaves as the heading for those below.
    pub fn heading(&self, words: &Words) -> Option<FactionId> {
        let trailing = self.trailing(words).map(|talk| &talk.tokens);
        self.talk().filter(|talk| Some(&talk.tokens) != trailing).filter_map(|talk| talk.heads).next_back()
    }

    /// A faction's name that comes after the orders, as a signature does.
    pub fn trailing(&self, words: &Words) -> Option<&Talk> {
        let end = self.orders().last()?.tokens.end;
        self.talk()
            .rfind(|talk| talk.heads.is_some() && talk.tokens.start >= end && !words.has(talk.tokens.end, Kind::Colon))
    }

    /// "Evil:", "Orders for Evil" and "Dave (Evil)" say whose orders follow. "Good luck, Evil" does not.
    fn find_headings(&mut self, words: &Words) {
        for index in 0..self.parts.len() {
            let is_talk = |index: usize| matches!(self.parts.get(index), Some(Part::Talk(Talk { signs, .. })) if !signs.heading_word || signs.polite || signs.unknown > 0);
            let Part::Talk(Talk { tokens, signs, .. }) = &self.parts[index] else { continue };
            let has_colon = words.has(tokens.end, Kind::Colon);
            let is_addressed = words.has(tokens.start.wrapping_sub(1), Kind::Comma) && is_talk(index.wrapping_sub(1))
                || words.has(tokens.end, Kind::Comma) && is_talk(index + 1);
            let is_foe = tokens
                .clone()
                .any(|at| matches!(words.key(at), "to" | "vs" | "v" | "versus" | "against" | "you" | "your"));
            let is_hedged = words.hedge(tokens.clone(), &[], |_| true).is_some();
            let faction = signs.faction.or_else(|| words.misnamed_faction(tokens.clone()));
            let unknown = if signs.faction.is_some() { signs.unknown } else { 0 };
            let is_plain =
                signs.words == 1 || signs.faction.is_none() || !is_foe && !is_hedged && !signs.suggest_order();
            let heads = is_plain
                && !signs.several_factions
                && match (has_colon, signs.heading_word) {
                    (true, _) => unknown <= 3,
                    (_, true) => unknown <= 1 && !(signs.polite && words.is(tokens.start, &[Role::Greeting]).is_none()),
                    _ => unknown == 0 && !is_addressed && !signs.polite && !signs.verb,
                };
            if let Part::Talk(talk) = &mut self.parts[index] {
                talk.heads = faction.filter(|_| heads);
            }
        }
    }

    /// Whether the line has anything that must be kept or refused.
    pub fn is_order_like(&self, words: &Words, expecting: Expecting) -> bool {
        let opens_with_hedge = words.is(0, &[Role::Condition, Role::Fallback, Role::Choice]).is_some();
        let suggests = |Talk { signs, tokens, heads }: &Talk| {
            let is_expected = expecting.order
                && !signs.polite
                && (signs.detail && signs.words < 7 && words.scene.view.questions.is_empty()
                    || opens_with_hedge && signs.verb);
            // "Mill Road: patrol" may mean the piece that stands there.
            let opens_with_place = words
                .place(tokens.start)
                .is_some_and(|place| place.end < words.len() && words.role(place.end).is_none());
            let is_posted = signs.occupied && !signs.polite && signs.words < 8 && (opens_with_place || expecting.order);
            heads.is_none()
                && (is_posted || signs.suggest_order() || is_expected || words.opens_like_order(tokens.clone()))
        };
        self.orders().next().is_some() || self.talk().any(suggests)
    }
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
    let opening = words.is(start, &[Role::Greeting]).is_some_and(|end| at <= end + 1);
    opening && words.subject(at).is_some_and(|(who, end)| who.is_certain() && words.acts(end))
}

fn is_order(words: &Words, clause: &Clause, expecting: Expecting) -> bool {
    let (who, args) = (&clause.who, || clause.args());
    let is_understood = args().all(|arg| arg.is_understood());
    let is_exact = |arg: &Arg| arg.place.as_ref().is_none_or(|place| matches!(place.by, Match::Id | Match::Name));
    if who.is_certain() {
        return true;
    }
    if clause.tokens.is_empty() {
        return false;
    }
    // "Oakford will burn!"
    let foretells = clause.tokens.clone().any(|at| matches!(words.key(at), "will" | "shall"));
    let is_exclaimed = words.source(clause.tokens.end..clause.tokens.end + 1) == "!";
    if foretells && is_exclaimed && words.scene.has_pieces() && matches!(who.which, Which::Unsaid | Which::All) {
        return false;
    }
    let signs = words.signs(clause.tokens.clone());
    let is_asked = !words.scene.view.questions.is_empty();
    match &who.which {
        // "Moves:" is a heading, and "to Salzford" alone may be the end of a march.
        Which::Unsaid if signs.heading_word && args().next().is_none() && !clause.repeats && !expecting.verb => {
            clause.verb().is_some()
                && !clause.tokens.clone().any(|at| matches!(words.key(at), "moves" | "marches" | "plan" | "plans"))
        }
        Which::Unsaid | Which::All | Which::Rest | Which::Both | Which::Unnumbered
            if clause.acts() && is_understood =>
        {
            let is_idle =
                who.faction.is_none() && who.which == Which::Unsaid && args().next().is_none() && !clause.repeats;
            let is_telling = clause.verb().is_some_and(|verb| verb.canonical || !verb.is_among(MOVING));
            (!is_idle || is_telling || expecting.verb)
                && (args().all(is_exact) || signs.suggest_order() || signs.words < 5)
        }
        Which::Unsaid | Which::Unnumbered if is_understood && args().next().is_some() => {
            let is_placed = who.which == Which::Unnumbered && args().all(|arg| arg.mark == Mark::Standing);
            is_placed
                || args().all(|arg| is_exact(arg) && arg.mark != Mark::Amount)
                    && (expecting.order || expecting.verb || is_asked || who.faction.is_some() && signs.turn.is_none())
        }
        Which::Pieces(pieces) if is_understood && words.scene.is_piece_number(pieces[0].number) => {
            clause.acts()
                || args().next().is_some()
                || expecting.order
                || is_asked
                || words.has(clause.tokens.end, Kind::Colon)
        }
        Which::Capital => clause.acts() || who.faction.is_some() && is_understood,
        // An order opens with its subject, a verb or a place, and never with a word that means nothing.
        Which::Unsaid
            if who.faction.is_none()
                && args().next().is_some_and(|arg| !arg.is_understood() && arg.tokens.start == clause.tokens.start) =>
        {
            false
        }
        _ => {
            let is_begun =
                clause.acts() || !clause.named.is_empty() && (who.which != Which::Unsaid || who.faction.is_some());
            is_begun && (signs.suggest_order() || words.opens_like_order(clause.tokens.clone()))
        }
    }
}
