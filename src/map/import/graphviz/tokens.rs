//! The words and signs of Graphviz's DOT language.

use std::ops::Range;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Keyword(&'static str),
    /// A name or a value, without its quotes or its HTML tags.
    Word(String),
    /// `--` or `->`.
    Edge,
    /// Any other character, or the start of a string or a comment that never ends.
    Sign(char),
    End,
}

pub struct Tokens<'t> {
    text: &'t str,
    /// The next token, and where it stands.
    pub ahead: Token,
    pub span: Range<usize>,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut tokens = Self { text, ahead: Token::End, span: 0..0 };
        tokens.advance();
        tokens
    }

    /// Returns the token that was ahead.
    pub fn advance(&mut self) -> Token {
        let rest = past_comments(&self.text[self.span.end..]);
        let (token, after) = first_token(rest);
        self.span = self.text.len() - rest.len()..self.text.len() - after.len();
        std::mem::replace(&mut self.ahead, token)
    }

    pub fn skip(&mut self, wanted: &Token) -> bool {
        self.ahead == *wanted && self.advance() == *wanted
    }

    pub fn word(&mut self) -> Option<String> {
        let Token::Word(word) = &mut self.ahead else { return None };
        let word = std::mem::take(word);
        self.advance();
        Some(word)
    }
}

fn past_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match text.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
            Some((_, after)) => after,
            None if text.starts_with("//") || text.starts_with('#') => text.split_once('\n').unwrap_or_default().1,
            None => return text,
        };
    }
}

/// With the text after it.
fn first_token(text: &str) -> (Token, &str) {
    let Some(first) = text.chars().next() else { return (Token::End, text) };
    if let Some(rest) = text.strip_prefix("--").or(text.strip_prefix("->")) {
        return (Token::Edge, rest);
    }
    let string = match first {
        '"' => quoted(text),
        '<' => html(text),
        _ => None,
    };
    if let Some((word, rest)) = string {
        return (Token::Word(word), rest);
    }
    let is_letter = |c: char| c.is_alphanumeric() || "_.".contains(c) || !c.is_ascii() && !c.is_whitespace();
    let unsigned = text.strip_prefix('-').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.'));
    let rest = unsigned.unwrap_or(text).trim_start_matches(is_letter);
    let word = &text[..text.len() - rest.len()];
    match KEYWORDS.iter().find(|keyword| keyword.eq_ignore_ascii_case(word)) {
        _ if word.is_empty() || word.starts_with(['“', '”', '„']) => {
            (Token::Sign(first), &text[first.len_utf8()..])
        }
        Some(keyword) => (Token::Keyword(keyword), rest),
        None => (Token::Word(word.into()), rest),
    }
}

/// `"a" + "b"` is one string. A backslash escapes a quote or a line's end, and stays before anything else.
fn quoted(mut text: &str) -> Option<(String, &str)> {
    let mut word = String::new();
    loop {
        let mut chars = text[1..].chars();
        loop {
            match chars.next()? {
                '"' => break,
                '\\' => match chars.next()? {
                    '"' => word.push('"'),
                    '\n' => {}
                    other => word.extend(['\\', other]),
                },
                other => word.push(other),
            }
        }
        match past_comments(chars.as_str()).strip_prefix('+').map(past_comments) {
            Some(more) if more.starts_with('"') => text = more,
            _ => return Some((word, chars.as_str())),
        }
    }
}

/// The text between the tags, with a line for each break or cell.
fn html(text: &str) -> Option<(String, &str)> {
    let (mut word, mut depth) = (String::new(), 0);
    for (at, c) in text.char_indices() {
        let opens = |tag: &&str| text[at..].get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
        match c {
            '<' => {
                word.extend((depth > 0 && ["<br", "<td"].iter().any(opens)).then_some('\n'));
                depth += 1;
            }
            '>' if depth == 1 => return Some((word, &text[at + 1..])),
            '>' => depth -= 1,
            _ if depth == 1 => word.push(c),
            _ => {}
        }
    }
    None
}
