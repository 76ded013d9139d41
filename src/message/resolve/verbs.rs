//! The terms that a clause's verbs may stand for. Two may make one, as "raze" and "move" do.

use super::search::Search;
use crate::{
    form::{ATTACKING, Field, MOVING, RETREATING, Refusal, STAYING, Term},
    message::{
        unreadable,
        words::{Role::*, Word, has, travels},
    },
    text::{or_list, quoted},
};
use std::cell::LazyCell;

const MOVE: &str = MOVING[0];
const HOLD: &str = STAYING[0];
/// The vaguest of verbs. Slang such as "put" and "stick" stands for it.
const GO: &str = "go";

type Terms = Vec<&'static Term>;

/// An id goes before another term's synonym.
pub fn spelt(terms: &'static [Term], spelling: &str) -> Option<&'static Term> {
    let by_synonym = || terms.iter().find(|term| term.spellings().any(|known| known == spelling));
    terms.iter().find(|term| term.id == spelling).or_else(by_synonym)
}

/// Whether a verb is a question's name, or says the same. "Move" is an order, and so answers no retreat.
pub fn names_question(verb: &Word, name: &str) -> bool {
    let spelling = verb.spelling();
    let goes = MOVING.contains(&spelling) && !ATTACKING.contains(&spelling) && spelling != MOVE;
    spelling == name
        || name == "draft" && matches!(spelling, "take" | "claim")
        || name == MOVE && MOVING.contains(&spelling)
        || name == RETREATING[0] && (goes || RETREATING.contains(&spelling))
}

/// The terms of the form's first field that `words` may mean.
pub fn meant(words: &[Word], terms: &'static [Term], search: &Search, field: &Field) -> Result<Terms, Refusal> {
    let travelling = LazyCell::new(|| -> Terms { terms.iter().filter(|term| travels(term)).collect() });
    let asks =
        |word: &&Word| search.question.is_some_and(|name| word.spelling() == name && spelt(terms, name).is_none());
    let verbs = words.iter().filter(|word| word.role == Verb && !asks(word)).map(Word::spelling);
    let mut verbs: Vec<&str> = verbs.filter(|verb| *verb != GO || !travelling.is_empty()).collect();
    // "Builds where it is" needs no term for staying.
    let is_other = |verb: &&str| !STAYING.contains(verb);
    let does_more =
        verbs.first().is_some_and(is_other) || verbs.iter().any(|verb| is_other(verb) && !MOVING.contains(verb));
    if spelt(terms, HOLD).is_none() && does_more {
        verbs.retain(|verb| !STAYING.contains(verb));
    }
    let has_goal = words.iter().any(|word| word.is_value() && word.mark == Some(To));
    // "To 39 and burn it" goes first.
    let first = words.iter().find(|word| word.role == Verb || word.mark == Some(To));
    if first.is_some_and(|first| first.role != Verb) && !travelling.is_empty() {
        verbs.insert(0, GO);
    }
    let of = |verb: &str| -> Result<Terms, Refusal> {
        let family = [(RETREATING, MOVE), (ATTACKING, ATTACKING[0]), (STAYING, HOLD)]
            .into_iter()
            .find(|(family, _)| family.contains(&verb));
        let found = match family {
            None if MOVING.contains(&verb) && (verb != MOVE || verbs.len() > 1) => travelling.clone(),
            _ => spelt(terms, verb).or_else(|| spelt(terms, family?.1)).into_iter().collect(),
        };
        if found.is_empty() {
            let when = search.question.map_or(format!(" in the {} phase", search.scene.view.phase), |_| String::new());
            let ids = or_list(terms.iter().map(|term| term.id));
            return unreadable(format!("{} cannot be {}{when}; choose {ids}", quoted(verb), field.prompt));
        }
        Ok(found)
    };
    let Some((first, others)) = verbs.split_first() else {
        let has_amount = search.scene.moves_amounts() && words.iter().filter(|word| word.is_value()).count() > 1;
        return Ok(match words.iter().find(asks).and(spelt(terms, "yes")) {
            Some(yes) => vec![yes],
            None if has(words, &[Detail]) && (!has(words, &[Place, Number]) || search.scene.go_repeats())
                || has_amount && travelling.is_empty() =>
            {
                terms.iter().collect()
            }
            None if words.iter().any(Word::is_value) => travelling.clone(),
            None => Vec::new(),
        });
    };
    // "Raze" may go on to "raze and move", but "raze and hold" is all said.
    let joined = |one: &Term, other: &Term| {
        let (opening, _) = one.id.split_once(" and ").filter(|_| !first.contains(HOLD))?;
        spelt(terms, &format!("{opening} and {}", other.id))
    };
    let mut found = of(first)?;
    let staying = spelt(terms, HOLD);
    for verb in others {
        let next = of(verb)?;
        let one = found[0];
        let shared: Terms = found.iter().copied().filter(|term| next.contains(term)).collect();
        let goes = |term: &Term| travels(term) || term.id.contains(MOVE);
        found = match (one, next[0]) {
            _ if !shared.is_empty() => shared,
            (one, other) if joined(one, other).is_some() => joined(one, other).into_iter().collect(),
            // "March to 50 and hold there", "fortify and stay".
            (one, other) if Some(other) == staying && (has_goal || !goes(one)) => found,
            (one, other) if Some(one) == staying && !goes(other) => next,
            (one, other) => {
                return unreadable(format!("that is more than one order; choose {} or {}", one.id, other.id));
            }
        };
    }
    let onward = (has_goal && others.is_empty()).then(|| joined(found[0], travelling.first()?)).flatten();
    Ok(onward.map_or(found, |term| vec![term]))
}
