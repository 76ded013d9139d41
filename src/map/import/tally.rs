//! The words and signs of a list of borders, and which of the borders they give a river or a bridge.

use super::words::{self, Crossing, PLACES, bare};
use crate::map::SectionId;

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
pub enum Token<'t> {
    Word(&'t str),
    /// `~37`.
    Before(Crossing),
    /// `37~`.
    After(Crossing),
    Sign(char),
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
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

impl<'t> Token<'t> {
    pub fn word(&self) -> Option<&'t str> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }
}

pub fn is_filler(word: &str) -> bool {
    let signs = word.chars().all(|c| "&+-–—<>→.*".contains(c));
    signs || word != "A" && FILLERS.iter().chain(&PLACES).any(|filler| filler.eq_ignore_ascii_case(bare(word)))
}

/// The borders so far, and what the words so far say of those to come.
#[derive(Default)]
pub struct Tally {
    pub found: Vec<(SectionId, Crossing)>,
    /// From a mark, for the next section alone.
    marked: Option<Crossing>,
    /// From a word, with the signs that end it.
    standing: Option<(Crossing, &'static str)>,
    /// A section has been named since the last comma.
    mid_item: bool,
    in_brackets: bool,
}

impl Tally {
    pub fn push(&mut self, section: SectionId) {
        let standing = self.standing.map(|(crossing, _)| crossing);
        self.found.push((section, self.marked.take().max(standing).unwrap_or(Crossing::Plain)));
        self.mid_item = true;
    }

    fn raise_last(&mut self, crossing: Crossing) {
        self.found.last_mut().into_iter().for_each(|(_, last)| *last = crossing.max(*last));
    }

    pub fn punctuate(&mut self, token: Token) {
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
    pub fn name_crossing(&mut self, crossing: Crossing, word: &str, ahead: &[Token]) -> Result<(), String> {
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
