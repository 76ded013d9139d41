//! A list of borders: ids or names, with marks or words for rivers and bridges.

use super::{
    Entry, Reader,
    words::{self, Crossing, PLACES, bare, is_id_like},
};
use crate::{
    map::{Map, SectionId},
    text::{fold, or_list, quoted},
};
use std::collections::BTreeMap;

/// The most words of a name that is looked for.
const LONGEST_RUN: usize = 8;
const FILLERS: [&str; 16] = [
    "and",
    "to",
    "with",
    "at",
    "on",
    "via",
    "by",
    "over",
    "across",
    "the",
    "a",
    "crossing",
    "crossings",
    "borders",
    "neighbours",
    "neighbors",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Token<'t> {
    Word(&'t str),
    /// `~37`.
    Before(Crossing),
    /// `37~`.
    After(Crossing),
    Sign(char),
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        if !c.is_whitespace() && !",;:/|()[]{}~≈=\"“”".contains(c) {
            continue;
        }
        let (word, next) = (&text[start..at], at + c.len_utf8());
        tokens.extend((!word.is_empty()).then_some(Token::Word(word)));
        let trails = !word.is_empty() && !text.get(next..).unwrap_or_default().starts_with(char::is_alphanumeric);
        let mark = if trails { Token::After } else { Token::Before };
        tokens.extend(match c {
            '~' | '≈' => Some(mark(Crossing::River)),
            '=' => Some(mark(Crossing::Bridge)),
            '(' | '[' | '{' => Some(Token::Sign('(')),
            ')' | ']' | '}' => Some(Token::Sign(')')),
            ';' | ':' => Some(Token::Sign(c)),
            ',' | '/' | '|' | '\n' | '\t' => Some(Token::Sign(',')),
            _ => None,
        });
        start = next.min(text.len());
    }
    tokens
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
        let tokens = tokens(text);
        let mut list = List::default();
        let mut at = 0;
        while at < tokens.len() && !reader.has_given_up() && !words::is_nothing(text) {
            let words: Vec<&str> = tokens[at..].iter().take(LONGEST_RUN).map_while(Token::word).collect();
            let step = match tokens[at] {
                Token::Word(_) => self.read_words(reader, entry, &words, &tokens[at + 1..], &mut list),
                other => {
                    list.punctuate(other);
                    Ok(1)
                }
            };
            at += step.unwrap_or_else(|(length, fault)| {
                reader.error(&entry.line, &words[..length].join(" "), fault);
                length
            });
        }
        list.found
    }

    /// Returns how many of `words` were used, with the fault if they made no sense.
    fn read_words(
        &self,
        reader: &Reader,
        entry: &mut Entry,
        words: &[&str],
        ahead: &[Token],
        list: &mut List,
    ) -> Result<usize, (usize, String)> {
        let word = words[0];
        match self.longest(words) {
            Some((sections, length)) if sections.len() > 1 => {
                let titles = or_list(sections.iter().take(5).map(|&at| self.map.title(at)));
                return Err((length, format!("{} could be {titles}; give its id", quoted(&words[..length].join(" ")))));
            }
            Some((sections, length)) => {
                list.push(sections[0]);
                return Ok(length);
            }
            None => {}
        }
        if let Some(crossing) = words::crossing(word) {
            return list.name_crossing(crossing, word, ahead).map(|()| 1).map_err(|fault| (1, fault));
        }
        let chain: Option<Vec<SectionId>> = word.split(['-', '–']).map(|part| self.id(part)).collect();
        let ends: Vec<u64> = word.split(['-', '–']).filter_map(|part| part.parse().ok()).collect();
        match (chain, &ends[..]) {
            (Some(_), [first, last]) if last.saturating_sub(*first) > 1 => {
                Err((1, format!("{word} could be two sections or all from {first} to {last}; list each border")))
            }
            (Some(chain), _) => {
                chain.into_iter().for_each(|at| list.push(at));
                Ok(1)
            }
            _ if is_filler(word) || words::is_nothing(word) || entry.describe(reader, word) => Ok(1),
            _ => {
                let is_name =
                    |word: &&&str| !is_id_like(bare(word)) && **word != "and" && self.longest(&[word]).is_none();
                let length = words.iter().take_while(is_name).count().max(1);
                let unknown = self.map.unknown(bare(&words[..length].join(" ")), &[]);
                let advice = if unknown.ends_with('?') { "" } else { "; each section needs a line of its own" };
                Err((length, unknown + advice))
            }
        }
    }
}

impl<'t> Token<'t> {
    fn word(&self) -> Option<&'t str> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }
}

fn is_filler(word: &str) -> bool {
    let signs = word.chars().all(|c| "&+-–—<>→.*".contains(c));
    signs || word != "A" && FILLERS.iter().chain(&PLACES).any(|filler| filler.eq_ignore_ascii_case(bare(word)))
}

/// The borders so far, and what the words so far say of those to come.
#[derive(Default)]
struct List {
    found: Vec<(SectionId, Crossing)>,
    /// From a mark, for the next section alone.
    marked: Option<Crossing>,
    /// From a word, with the signs that end it.
    standing: Option<(Crossing, &'static str)>,
    /// A section has been named since the last comma.
    mid_item: bool,
    in_brackets: bool,
}

impl List {
    fn push(&mut self, section: SectionId) {
        let standing = self.standing.map(|(crossing, _)| crossing);
        self.found.push((section, self.marked.take().max(standing).unwrap_or(Crossing::Plain)));
        self.mid_item = true;
    }

    fn raise_last(&mut self, crossing: Crossing) {
        self.found.last_mut().into_iter().for_each(|(_, last)| *last = crossing.max(*last));
    }

    fn punctuate(&mut self, token: Token) {
        match token {
            Token::Before(crossing) => self.marked = self.marked.max(Some(crossing)),
            Token::After(crossing) => self.raise_last(crossing),
            Token::Sign(sign) => {
                self.standing.take_if(|(_, until)| until.contains(sign));
                self.mid_item = sign == ')';
                self.in_brackets = sign == '(' || self.in_brackets && sign != ')';
            }
            Token::Word(_) => {}
        }
    }

    /// The word is about the section before it, as in `37 (river)`, or those after it, as in `rivers: 37 39`.
    fn name_crossing(&mut self, crossing: Crossing, word: &str, ahead: &[Token]) -> Result<(), String> {
        let next = ahead
            .iter()
            .find(|token| token.word().is_none_or(|word| !is_filler(word) && words::crossing(word).is_none()));
        let heads_list = word.ends_with(['s', 'S']) || next == Some(&Token::Sign(':'));
        match next {
            Some(Token::Word(_) | Token::Sign(':')) if heads_list => self.standing = Some((crossing, ";)")),
            Some(Token::Word(_)) if !self.mid_item => self.standing = Some((crossing, ",;)")),
            None | Some(Token::Sign(_))
                if self.mid_item || self.in_brackets && !self.found.is_empty() || self.found.len() == 1 =>
            {
                self.raise_last(crossing);
            }
            _ => {
                return Err(format!(
                    "it is unclear which border has the {word}; write it as in 37 (river) or 43 (bridge)"
                ));
            }
        }
        Ok(())
    }
}
