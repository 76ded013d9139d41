//! Names that are cut short or misspelt, and misspelt verbs. Each is looked for only where one may stand.

use super::{
    Role, Word,
    dictionary::{Dictionary, extend_key},
    tagger::{Found, Tagger},
    tokens::Kind,
};
use itertools::Itertools;

/// No name is tried as misspelt or cut short beyond this many words.
const LONGEST_GUESS: usize = 5;

impl Tagger<'_> {
    /// A reading that goes beyond the exact one, which ends where it starts if there is none.
    pub(super) fn guess(&self, at: usize, exact_end: usize) -> Option<Found> {
        if !self.has(at, Kind::Word) || !self.ends_word(at) {
            return None;
        }
        // A whole name takes in no small word after it, such as "if".
        let is_longer =
            |(_, end): &Found| *end > exact_end && (exact_end == at || !(exact_end..*end).all(|at| self.is_small(at)));
        let (word, end) = (self.misspelt_verb(at, exact_end))
            .or_else(|| self.faction_guess(at, exact_end).filter(is_longer))
            .or_else(|| self.place_guess(at, exact_end).filter(is_longer))
            .or_else(|| self.faction_word(at).filter(is_longer))?;
        Some((Word { guessed: true, ..word }, end))
    }

    /// Whether a name could take in more than small words after `end`.
    fn may_go_on(&self, end: usize) -> bool {
        self.name_tokens(end).any(|at| !self.is_small(at))
    }

    /// The tokens from `at` that could be words of one name.
    fn name_tokens(&self, at: usize) -> impl Iterator<Item = usize> {
        let joins = |&next: &usize| self.is_wordy(next) || self.has(next, Kind::Dash) && self.is_glued(next);
        (at..at + LONGEST_GUESS).take_while(joins).filter(|&next| self.is_wordy(next))
    }

    fn is_small(&self, at: usize) -> bool {
        self.small_word(at).is_some() || self.verb(at).is_some()
    }

    fn last_content(&self) -> Option<&Word> {
        let small = [Role::Article, Role::Filler, Role::Dash, Role::Colon, Role::Open];
        self.words.iter().rev().take(4).find(|word| !word.is(&small))
    }

    fn awaits_place(&self) -> bool {
        self.last_content().is_some_and(|word| word.is(&[Role::To, Role::At, Role::Via, Role::Then]) || word.travels())
    }

    fn place_guess(&self, at: usize, exact_end: usize) -> Option<Found> {
        let known = self.scene.known;
        let is_led = self.awaits_place()
            || self.last_content().is_some_and(|word| word.is(&[Role::From, Role::Verb, Role::Piece, Role::Number]))
            || matches!(self.key(at + 1), "please" | "pls");
        if exact_end > at && (!is_led || !self.may_go_on(exact_end)) {
            return None;
        }
        let shortest = match (is_led, known.is_lenient) {
            (false, _) => usize::MAX,
            (true, false) => 1,
            (true, true) => 3,
        };
        let by_word = || {
            let places = known.section_words.get(self.key(at));
            (is_led && !places.is_empty()).then(|| (places.to_vec(), at + 1))
        };
        let found = self.near(&known.section_names, at, shortest, |end| is_led || self.source(at, end).len() > 4);
        let (mut places, end) = found.or_else(by_word)?;
        places.extend(by_word().filter(|_| end == at + 1).into_iter().flat_map(|(places, _)| places));
        Some((Word { places: places.into_iter().unique().collect(), ..Word::of(Role::Place) }, end))
    }

    /// Only before a piece or a colon, or as a line of its own.
    fn faction_guess(&self, at: usize, exact_end: usize) -> Option<Found> {
        if self.awaits_place() || exact_end > at && !self.may_go_on(exact_end) {
            return None;
        }
        let is_lenient = self.scene.known.is_lenient;
        let may_end = |end: usize| {
            let acts = !(is_lenient && self.scene.has_pieces()) && self.verb(end).is_some();
            let is_noun = self.small_word(end).is_some_and(|(role, _)| *role == Role::Noun);
            let is_title = (end == self.tokens.len() || self.has(end, Kind::Colon)) && self.source(at, end).len() > 4;
            let is_numbered = self.has(end, Kind::Number) && self.scene.has_pieces();
            acts || is_noun || is_numbered || is_title && self.words.iter().rev().take(3).all(|word| !word.is_idle())
        };
        let (factions, end) = self.near(&self.scene.known.factions, at, if is_lenient { 3 } else { 1 }, may_end)?;
        let &[faction] = &factions[..] else { return None };
        Some((Word { faction: Some(faction), ..Word::of(Role::Faction) }, end))
    }

    /// "Sun" for the Order of the Sun, but not in "the Rising Sun".
    fn faction_word(&self, at: usize) -> Option<Found> {
        let key = self.key(at);
        let known = self.scene.known;
        let keys = [key, key.strip_suffix('s').unwrap_or(key)];
        let heads = at == 0 && (self.has(1, Kind::Colon) || self.has(1, Kind::Dash) && !self.is_glued(1));
        let found = keys.into_iter().flat_map(|key| [known.factions.get(key), known.faction_words.get(key)]);
        let mut found = found.chain(keys.map(|key| self.scene.army_words.get(key)).into_iter().filter(|_| heads));
        let &[faction] = found.find(|factions| !factions.is_empty())? else { return None };
        let is_in_name = self.follows(&[Role::Unknown])
            && self.words.len() > 1
            && self.words.last().is_some_and(|word| word.is_capitalised());
        (!is_in_name).then(|| (Word { faction: Some(faction), ..Word::of(Role::Faction) }, at + 1))
    }

    /// The names that the words from `at` start or misspell, and the end of those words.
    fn near<T: Copy + Ord>(
        &self,
        names: &Dictionary<T>,
        at: usize,
        shortest: usize,
        may_end: impl Fn(usize) -> bool,
    ) -> Option<(Vec<T>, usize)> {
        let spans = self.name_tokens(at).scan(String::new(), |key, next| {
            extend_key(key, &self.tokens[next]);
            Some((key.clone(), next + 1))
        });
        let spans = spans.filter(|(_, end)| may_end(*end) && !(at..*end).all(|at| self.is_small(at))).collect_vec();
        let long_enough = spans.iter().rev().filter(|(key, _)| key.len() >= shortest);
        let cut = long_enough.map(|(key, end)| (names.starting(key), *end)).find(|(found, _)| !found.is_empty());
        // A typo must not swallow a word such as "or" that stands beside the name.
        let slip = |(key, end): &(String, usize)| {
            let fits = |name: &str| {
                (!self.is_small(at) || name.starts_with(self.key(at)))
                    && (!self.is_small(end - 1) || name.ends_with(self.key(end - 1)))
            };
            names.misspelt(key, fits).map(|(size, found)| (size, found, *end))
        };
        let longer =
            spans.iter().filter(|(_, end)| self.scene.known.is_lenient && cut.as_ref().is_none_or(|cut| *end > cut.1));
        let misspelt = longer.filter_map(slip).min_by_key(|(size, ..)| *size).map(|(_, found, end)| (found, end));
        misspelt.or(cut).map(|(found, end)| (found.into_iter().sorted().dedup().collect(), end))
    }

    /// A term with one typo in it. Short words differ too little, so a short verb may only have two letters swapped.
    fn misspelt_verb(&self, at: usize, exact_end: usize) -> Option<Found> {
        let typed = self.key(at);
        if exact_end > at || !self.scene.known.is_lenient || !(4..20).contains(&typed.len()) || self.is_small(at) {
            return None;
        }
        let is_slip = |known: &str| {
            known.as_bytes().first() == typed.as_bytes().first()
                && known.len().abs_diff(typed.len()) <= 1
                && strsim::osa_distance(known, typed) == 1
        };
        let details = self.scene.details.iter().filter(|(known, _)| is_slip(known) && !typed.ends_with("ed"));
        if let Some((_, detail)) =
            details.flat_map(|(_, phrases)| phrases).min_by_key(|(rest, verb)| (rest.len(), &verb.spelling))
        {
            match self.last_content() {
                Some(last) if last.is_value() => return Some((Word::of(Role::Odd), at + 1)),
                Some(last) if last.role == Role::Verb && !last.travels() => {
                    return Some((Word { verb: Some(detail.clone()), ..Word::of(Role::Detail) }, at + 1));
                }
                _ => {}
            }
        }
        let swapped = |known: &str| known.bytes().sorted().eq(typed.bytes().sorted());
        let near = self.scene.verbs.keys().filter(|known| is_slip(known));
        let mut verbs = near.filter_map(|known| {
            let word = Word { verb: self.scene.verb(known).cloned(), ..Word::of(Role::Verb) };
            let is_long =
                word.spelling().len() > 5 && word.is_telling_verb() && known.starts_with(&word.spelling()[..4]);
            word.verb.filter(|_| is_long && !typed.ends_with("ed") || swapped(known))
        });
        Some((Word { verb: Some(verbs.all_equal_value().ok()?), ..Word::of(Role::Verb) }, at + 1))
    }
}
