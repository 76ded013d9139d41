//! The term that a clause's verbs stand for. Two may make one, as "raze" and "move" do.

use super::fitter::Fitter;
use crate::{
    engine::{
        Field, Refusal, Term, Value,
        words::{MOVING, RETREATING, STAYING},
    },
    message::{
        grammar::{Mark, REINFORCE, Verb},
        unreadable,
    },
    text::{or_list, quoted},
};

const MOVE: &str = MOVING[0];
const HOLD: &str = STAYING[0];

/// An id goes before another term's synonym.
pub fn spelt(terms: &'static [Term], spelling: &str) -> Option<&'static Term> {
    let by_synonym = || terms.iter().find(|term| term.spellings().any(|known| known == spelling));
    terms.iter().find(|term| term.id == spelling).or_else(by_synonym)
}

/// Whether a verb is a question's name, or says the same.
pub fn names_question(verb: &Verb, name: &str) -> bool {
    verb.spelling == name || [RETREATING, MOVING].iter().any(|family| family[0] == name && verb.is_among(family))
}

impl Fitter<'_> {
    pub(super) fn verb(&mut self, field: &Field, terms: &'static [Term], options: &[Value]) -> Result<Value, Refusal> {
        let verbs = std::mem::take(&mut self.verbs);
        let term = |verb: &&Verb| self.term_of(verb, terms).ok_or_else(|| self.unfit(verb, field, options));
        let mut found: Vec<&'static Term> = verbs.iter().map(term).collect::<Result<_, _>>()?;
        found.dedup();
        // "Raze" may go on to "raze and move", but "raze and hold" is all said.
        let is_open_ended = verbs.first().is_some_and(|verb| !verb.spelling.contains(HOLD));
        let joined = |first: &Term, second: &Term| {
            let (opening, _) = first.id.split_once(" and ").filter(|_| is_open_ended)?;
            spelt(terms, &format!("{opening} and {}", second.id))
        };
        let (moving, staying) = (spelt(terms, MOVE), spelt(terms, HOLD));
        let heads_off = self.args.iter().any(|arg| arg.is_goal());
        let stays_put = |term: &Term| Some(term) != moving && !term.id.contains(MOVE);
        let term = match found[..] {
            [] => moving.filter(|_| self.is_route()),
            [only] => moving.filter(|_| heads_off).and_then(|moving| joined(only, moving)).or(Some(only)),
            [first, second] if joined(first, second).is_some() => joined(first, second),
            // "March to 50 and hold there".
            [first, second] if Some(first) == moving && Some(second) == staying && heads_off => moving,
            // "Stay and fortify".
            [first, other] | [other, first] if Some(first) == staying && stays_put(other) => Some(other),
            _ => {
                let ids = or_list(found.iter().map(|term| term.id));
                return unreadable(format!("that is more than one order; choose {ids}"));
            }
        };
        term.map_or_else(|| self.lacking(field, options), |term| Ok(Value::Term(term)))
    }

    /// "Reinforce" names its goal first, so it is a move only where the start is marked as such.
    fn term_of(&self, verb: &Verb, terms: &'static [Term]) -> Option<&'static Term> {
        let is_move = verb.spelling == REINFORCE && self.args.iter().any(|arg| arg.is_start());
        spelt(terms, if is_move { MOVE } else { &verb.spelling })
    }

    fn unfit(&self, verb: &Verb, field: &Field, options: &[Value]) -> Refusal {
        let when = if self.question.is_none() {
            format!(" in the {} phase", self.words.scene.view.phase)
        } else {
            String::new()
        };
        let (typed, choices) = (quoted(&verb.spelling), self.choices("", options));
        Refusal::Unreadable(format!("{typed} cannot be {}{when}{choices}", field.prompt))
    }

    /// "To 37" and "23, 33" need no verb.
    fn is_route(&self) -> bool {
        let args = || self.args.iter();
        args().all(|arg| arg.is_understood() || arg.mark != Mark::None)
            && (args().filter(|arg| arg.place.is_some()).count() > 1 || args().any(|arg| arg.mark == Mark::To))
    }
}
