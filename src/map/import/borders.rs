//! A list of borders: ids or names, with marks or words for rivers and bridges.

use super::{
    Entry, Reader,
    tally::{Tally, Token, is_filler, tokens},
    words::{self, Crossing, bare, is_id_like},
};
use crate::{
    map::{Map, SectionId},
    text::{fold, slug},
};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The most words of a name that is looked for.
const LONGEST_RUN: usize = 8;

/// So many words made no sense.
struct Misread {
    words: usize,
    fault: String,
}

/// Finds sections by what a list calls them. Unlike an order, a list must give a name whole.
pub struct Finder<'m> {
    map: &'m Map,
    /// So that 07 and 7 are one section.
    by_number: BTreeMap<u64, SectionId>,
    /// By [`spelling`], the names that have signs in them, which would otherwise part one border from the next.
    with_signs: BTreeMap<String, Vec<SectionId>>,
}

impl<'m> Finder<'m> {
    pub fn new(map: &'m Map) -> Self {
        let numbers = map.ids().filter_map(|at| Some((map[at].id.parse().ok()?, at)));
        let signed = map.ids().filter_map(|at| {
            let tokens = tokens(map[at].name.as_ref()?);
            tokens.iter().any(|token| token.word().is_none()).then(|| (tokens.iter().map(spelling).join(""), at))
        });
        Self { map, by_number: numbers.collect(), with_signs: signed.into_group_map().into_iter().collect() }
    }

    /// The sections whose name with signs in it the tokens start with, and how many tokens that takes.
    fn signed(&self, tokens: &[Token]) -> Option<(Vec<SectionId>, usize)> {
        let (mut start, mut longest) = (String::new(), None);
        for (length, token) in (1..).zip(tokens).take_while(|_| !self.with_signs.is_empty()) {
            start += &spelling(token);
            match self.with_signs.range(start.clone()..).next() {
                Some((name, sections)) if *name == start => longest = Some((sections.clone(), length)),
                Some((name, _)) if name.starts_with(&start) => {}
                _ => break,
            }
        }
        // Whole ids come before names.
        longest
            .filter(|(_, length)| !tokens[..*length].iter().filter_map(Token::word).all(|word| self.id(word).is_some()))
    }

    pub fn id(&self, word: &str) -> Option<SectionId> {
        let word = words::without_fraction(bare(word));
        self.map.by_id(word).or_else(|| self.by_number.get(&word.parse().ok()?).copied())
    }

    /// The sections that the first words could be, and how many words that takes.
    fn longest(&self, words: &[&str]) -> Option<(Vec<SectionId>, usize)> {
        let named = |length: usize| {
            let run = &words[..length];
            let is_name = run.iter().any(|word| !is_id_like(bare(word))) && !fold(run[length - 1]).is_empty();
            let text = is_name.then(|| run.join(" "))?;
            let id = self.map.by_id(&text);
            let sections = id.map(|at| vec![at]).or_else(|| self.map.names().get(&fold(&text)).cloned())?;
            // Whole ids come before a name, and whole names before one that is only theirs run together.
            let spelt =
                if id.is_some() { Some(&self.map[sections[0]].id) } else { self.map[sections[0]].name.as_ref() };
            let as_spelt = spelt.is_some_and(|spelt| slug(spelt) == slug(&text));
            let all_ids = run.iter().all(|word| self.id(word).is_some());
            let all_known = || run.iter().all(|word| self.longest(&[word]).is_some());
            let fits = if as_spelt { id.is_some() || !all_ids } else { !all_known() };
            fits.then_some((sections, length))
        };
        let by_id = || Some((vec![self.id(words[0])?], 1));
        let short_name = || Some((self.map.names().get(&fold(words[0]))?.clone(), 1));
        (2..=words.len()).rev().find_map(named).or_else(by_id).or_else(short_name)
    }

    /// The borders that `text` lists. A terrain or the like among them goes to `entry`.
    pub fn read(&self, reader: &Reader, entry: &mut Entry, text: &str) -> Vec<(SectionId, Crossing)> {
        let tokens = if words::is_nothing(text) { Vec::new() } else { tokens(text) };
        let mut tally = Tally::default();
        let mut at = 0;
        while at < tokens.len() && !reader.diagnostics.is_full() {
            let words: Vec<&str> = tokens[at..].iter().take(LONGEST_RUN).map_while(Token::word).collect();
            let step = match tokens[at] {
                Token::Word(_) => self.read_words(reader, entry, &words, &tokens[at..], &mut tally),
                other => {
                    tally.punctuate(other);
                    Ok(1)
                }
            };
            at += step.unwrap_or_else(|Misread { words: length, fault }| {
                reader.error_at(&entry.line, &words[..length].join(" "), fault);
                length
            });
        }
        tally.found
    }

    /// Returns how many of `tokens`, which start with `words`, were used.
    fn read_words(
        &self,
        reader: &Reader,
        entry: &mut Entry,
        words: &[&str],
        tokens: &[Token],
        tally: &mut Tally,
    ) -> Result<usize, Misread> {
        let (word, ahead) = (words[0], &tokens[1..]);
        match self.signed(tokens).or_else(|| self.longest(words)) {
            Some((sections, length)) if sections.len() > 1 => {
                let length = length.min(words.len());
                let fault = self.map.ambiguous(&words[..length].join(" "), &sections);
                return Err(Misread { words: length, fault: fault + "; give its id" });
            }
            Some((sections, length)) => {
                tally.push(sections[0]);
                return Ok(length);
            }
            None => {}
        }
        if let Some(crossing) = words::crossing(word) {
            return tally.name_crossing(crossing, word, ahead).map(|()| 1).map_err(|fault| Misread { words: 1, fault });
        }
        let chain: Option<Vec<SectionId>> = word.split(['-', '–']).map(|part| self.id(part)).collect();
        let ends: Vec<u64> = word.split(['-', '–']).filter_map(|part| part.parse().ok()).collect();
        match (chain, &ends[..]) {
            (Some(_), [first, last]) if last.saturating_sub(*first) > 1 => {
                let fault = format!("{word} could be two sections or all from {first} to {last}; list each border");
                Err(Misread { words: 1, fault })
            }
            (Some(chain), _) => {
                chain.into_iter().for_each(|at| tally.push(at));
                Ok(1)
            }
            _ if is_filler(word) || words::is_nothing(word) || entry.describe(reader, word) => Ok(1),
            _ => {
                let is_name =
                    |word: &&&str| !is_id_like(bare(word)) && **word != "and" && self.longest(&[word]).is_none();
                let length = words.iter().take_while(is_name).count().max(1);
                let unknown = self.map.unknown(bare(&words[..length].join(" ")), &[]);
                let advice = if unknown.ends_with('?') { "" } else { "; each section needs a line of its own" };
                Err(Misread { words: length, fault: unknown + advice })
            }
        }
    }
}

/// A token as it is compared with those of a name.
fn spelling(token: &Token) -> String {
    match token {
        Token::Word(word) => fold(word),
        Token::Sign(sign) => sign.to_string(),
        Token::Before(_) | Token::After(_) => "~".into(),
    }
}
