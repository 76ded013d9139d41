//! Lines that reach back to the orders above them: to take them back, to hedge them, or to go on with them.

use super::{
    context::Previous,
    grammar::{Clause, Kind, Parsed, Role, Words},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Undoing {
    /// It adds a condition, a step or a correction to the last order.
    Qualifies,
    QualifiesAll,
    TakesBackLast,
    TakesBackAll,
}

impl Undoing {
    pub fn qualifies(self) -> bool {
        matches!(self, Self::Qualifies | Self::QualifiesAll)
    }
}

/// `has_ordered` says whether this sender has given any order yet.
pub fn undoing(words: &Words, parsed: &Parsed, previous: &Previous, has_ordered: bool) -> Option<Undoing> {
    let first = words.all().find(|&at| words.is_wordy(at))?;
    let start = words.skip(first, &[Role::And]);
    // "If banner 1 gets across, banner 2 follows" is a condition on its own order.
    let figures = words.all().filter(|&at| words.has(at, Kind::Number) || words.key(at) == "then").count();
    let has_subject = !parsed.orders().all(Clause::names_nobody);
    let stands_alone = has_subject || figures > 2 || words.faction(start).is_some() || words.key(start) == "option";
    // A plain "if" is too common in small talk to count, unless it goes on with the sentence above.
    let is_proviso = |at: usize| words.is(at, &[Role::Condition]) && words.key(at) != "if";
    let goes_on = words.is(start, &[Role::Choice]) || words.source(start..start + 1) == "if";
    let covers_all =
        matches!(words.key(start), "all" | "this" | "these" | "that" | "both") && (start..words.len()).any(is_proviso);
    match previous {
        _ if opens_with(words, parsed, Role::RetractAll) => Some(Undoing::TakesBackAll),
        _ if opens_with(words, parsed, Role::Retract) => Some(Undoing::TakesBackLast),
        _ if has_ordered && covers_all => Some(Undoing::QualifiesAll),
        Previous::Order { .. } | Previous::Empty if has_ordered && is_proviso(start) && !stands_alone => {
            Some(Undoing::Qualifies)
        }
        Previous::Order { open, .. } if goes_on && (*open || words.key(start) != "if") && !stands_alone => {
            Some(Undoing::Qualifies)
        }
        Previous::Order { broken, .. } if !has_subject && is_fragment(words, parsed, first, *broken) => {
            Some(Undoing::Qualifies)
        }
        _ => None,
    }
}

/// Whether a phrase before the line's orders opens with a word of this role.
fn opens_with(words: &Words, parsed: &Parsed, role: Role) -> bool {
    let opens_phrase = |at: usize| {
        let before = at.wrapping_sub(1);
        !words.is_wordy(before)
            || words.is(before, &[Role::Filler, Role::Amend, Role::And, Role::Courtesy])
            || matches!(words.key(before), "no" | "wait")
    };
    let first_order = parsed.orders().next().map_or(words.len(), |clause| clause.opening);
    (0..first_order).any(|at| words.is(at, &[role]) && opens_phrase(at))
}

/// "and moves to 39", "then 56", "sorry, 39": words that mean something only with the line above.
fn is_fragment(words: &Words, parsed: &Parsed, first: usize, is_broken: bool) -> bool {
    // Where questions are open, a place alone is an answer.
    if words.scene.has_questions() {
        return false;
    }
    let signs = words.signs(words.all());
    let is_greeting = words.is(first, &[Role::Greeting, Role::Farewell]);
    let is_all_values = signs.unknown == 0
        && !signs.verb
        && signs.faction.is_none()
        && signs.turn.is_none()
        && !is_greeting
        && !signs.group;
    let values = words.all().filter(|&at| words.has(at, Kind::Number)).count();
    let acts = parsed.orders().any(|clause| clause.acts() && clause.args().count() > 1);
    let is_linked = is_broken || words.is(first, &[Role::And, Role::Then]);
    let lacks_subject = words.scene.has_pieces()
        && parsed.orders().next().is_some_and(|clause| !clause.args().any(|arg| arg.is_start()));
    is_all_values && !acts && values <= 1 && (signs.place || signs.number && !words.scene.has_pieces())
        || is_linked && lacks_subject && !acts
}
