//! A list of borders: ids or names, with marks or words for rivers and bridges.

use super::{
    Entry, Reader,
    tally::{Tally, Token, is_filler, tokens},
    words::{self, Crossing, bare, is_id_like},
};
use crate::{
    map::{Map, SectionId},
    text::fold,
};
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
}

impl<'m> Finder<'m> {
    pub fn new(map: &'m Map) -> Self {
        let numbers = map.ids().filter_map(|at| Some((map[at].id.parse().ok()?, at)));
        Self { map, by_number: numbers.collect() }
    }

    fn id(&self, word: &str) -> Option<SectionId> {
        let word = words::without_fraction(bare(word));
        self.map.by_id(word).or_else(|| self.by_number.get(&word.parse().ok()?).copied())
    }

    /// The sections that the first words could be, and how many words that takes.
    fn longest(&self, words: &[&str]) -> Option<(Vec<SectionId>, usize)> {
        let named = |length: usize| {
            let run = &words[..length];
            let is_name = run.iter().any(|word| !is_id_like(bare(word))) && !fold(run[length - 1]).is_empty();
            let text = is_name.then(|| run.join(" "))?;
            let id = || self.map.by_id(&text).map(|at| vec![at]);
            Some((id().or_else(|| self.map.names().get(&fold(&text)).cloned())?, length))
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
        while at < tokens.len() && !reader.margin.is_full() {
            let words: Vec<&str> = tokens[at..].iter().take(LONGEST_RUN).map_while(Token::word).collect();
            let step = match tokens[at] {
                Token::Word(_) => self.read_words(reader, entry, &words, &tokens[at + 1..], &mut tally),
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

    /// Returns how many of `words` were used.
    fn read_words(
        &self,
        reader: &Reader,
        entry: &mut Entry,
        words: &[&str],
        ahead: &[Token],
        tally: &mut Tally,
    ) -> Result<usize, Misread> {
        let word = words[0];
        match self.longest(words) {
            Some((sections, length)) if sections.len() > 1 => {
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
