//! Names, indexed once for a whole message, and found whole, cut short or misspelt.

use super::tokens::{Kind, Token, tokenise};
use std::{collections::BTreeMap, ops::Bound};

pub struct Dictionary<T> {
    entries: BTreeMap<String, Vec<T>>,
    /// Each key with the letters in it, which rule out most keys as a misspelling at a glance.
    sketches: Vec<(u32, String)>,
}

/// Adds a token to a name's key. Spacing does not matter in a name, but "3 7" is never 37.
pub fn extend_key(key: &mut String, token: &Token) {
    let digit = |c: char| c.is_ascii_digit();
    if key.ends_with(digit) && token.key.starts_with(digit) {
        key.push(' ');
    }
    key.push_str(&token.key);
}

pub fn key_of<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> String {
    let mut key = String::new();
    tokens.into_iter().for_each(|token| extend_key(&mut key, token));
    key
}

fn sketch(key: &str) -> u32 {
    key.bytes().fold(0, |letters, byte| letters | 1 << (byte % 32))
}

impl<T: Copy + PartialEq> Dictionary<T> {
    pub fn new<'a>(names: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        let mut entries: BTreeMap<String, Vec<T>> = BTreeMap::new();
        for (key, meaning) in names.into_iter().map(|(name, meaning)| (key_of(&tokenise(name)), meaning)) {
            let meanings = entries.entry(key).or_default();
            if !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
        }
        entries.remove("");
        Self { sketches: entries.keys().map(|key| (sketch(key), key.clone())).collect(), entries }
    }

    pub fn get(&self, key: &str) -> &[T] {
        self.entries.get(key).map_or(&[], Vec::as_slice)
    }

    fn from(&self, key: &str) -> impl Iterator<Item = (&String, &Vec<T>)> {
        self.entries.range::<str, _>((Bound::Included(key), Bound::Unbounded))
    }

    /// The longest whole name that `tokens` open with and that may end where it does, and its number of tokens.
    pub fn longest(&self, tokens: &[Token], may_end: impl Fn(usize) -> bool) -> Option<(&[T], usize)> {
        let mut key = String::new();
        let mut found = None;
        let mut punctuation = 0;
        for (length, token) in (1..).zip(tokens).take_while(|_| !self.entries.is_empty()) {
            punctuation = if token.is_wordy() { 0 } else { punctuation + 1 };
            if punctuation > 0 && (length == 1 || punctuation > 2 || token.kind == Kind::Arrow) {
                break;
            }
            extend_key(&mut key, token);
            match self.from(&key).next().filter(|(known, _)| known.starts_with(&key) && !key.is_empty()) {
                Some((known, meanings)) if *known == key && token.is_wordy() && may_end(length) => {
                    found = Some((meanings.as_slice(), length));
                }
                Some(_) => {}
                None => break,
            }
        }
        found
    }

    /// Those whose names start with `key`. A number in it must be whole.
    pub fn starting(&self, key: &str) -> Vec<T> {
        let digit = |c: char| c.is_ascii_digit();
        let starting = self.from(key).take_while(|(known, _)| known.starts_with(key));
        let whole = starting.filter(|(known, _)| !(key.ends_with(digit) && known[key.len()..].starts_with(digit)));
        whole.flat_map(|(_, meanings)| meanings).copied().collect()
    }

    /// The names that pass `fits` and that `key` is the closest typo of, with its size. Digits are never a typo.
    pub fn misspelt(&self, key: &str, fits: impl Fn(&str) -> bool) -> Option<(usize, Vec<T>)> {
        let typos = match key.len() {
            0..3 => return None,
            3..8 => 1,
            _ => 2,
        };
        let letters = sketch(key);
        let digits = |text: &str| text.matches(|c: char| c.is_ascii_digit()).collect::<String>();
        let near: Vec<(usize, &String)> = (self.sketches.iter())
            .filter(|(theirs, known)| {
                (letters ^ theirs).count_ones() as usize <= 2 * typos && known.len().abs_diff(key.len()) <= typos
            })
            // Short words differ too little: Fred is not Red.
            .filter(|(_, known)| key.len() > 5 || known.bytes().next() == key.bytes().next())
            .filter(|(theirs, known)| key.len() > 3 || known.len() > 3 || *theirs == letters)
            .map(|(_, known)| (strsim::osa_distance(key, known), known))
            .filter(|(distance, known)| *distance <= typos && digits(key) == digits(known) && fits(known))
            .collect();
        let least = near.iter().map(|(distance, _)| *distance).min()?;
        let nearest = near.iter().filter(|(distance, _)| *distance == least);
        Some((least, nearest.flat_map(|(_, known)| self.get(known)).copied().collect()))
    }
}
