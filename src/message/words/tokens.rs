//! A line as words, numbers and punctuation.

use crate::{names::FactionId, text::fold};
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// Digits that are no whole number: a time, a decimal or a dotted date.
    Figure,
    Arrow,
    Comma,
    Colon,
    Dash,
    Slash,
    Hash,
    Open,
    Close,
    Semicolon,
    Stop,
    Query,
    /// A sign that may change the sense, such as a minus or a cross.
    Sign,
    /// The [`faction_sign`] of the faction with this index.
    Faction(usize),
}

/// Characters that nobody types, one for each faction.
const FACTION_SIGNS: Range<u32> = 0x10_fe00..0x10_ff00;

/// What stands for a faction in place of a name that might be taken for markup or for other words.
pub fn faction_sign(faction: FactionId) -> char {
    char::from_u32(FACTION_SIGNS.start + faction.index() as u32).unwrap_or(' ')
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    /// Without case and accents. Empty for punctuation.
    pub key: String,
    pub span: Range<usize>,
    /// No space stands before it.
    pub glued: bool,
}

impl Token {
    pub fn is_wordy(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number | Kind::Figure)
    }
}

/// Letters and digits are always parted, so that `R1`, `R 1` and `r-1` come out alike. Decoration is dropped.
pub fn tokenise(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let glued = tokens.last().is_some_and(|last| last.span.end == at);
        let (kind, length) = match first {
            _ if is_digit(first) => number(rest),
            _ if first.is_alphabetic() => (Some(Kind::Word), word_length(rest)),
            _ => sign(rest, first, glued),
        };
        let source = &rest[..length];
        let key = match kind {
            Some(Kind::Word) if matches!(first, '&' | '+') => "and".into(),
            Some(Kind::Word) if first == '@' => "at".into(),
            Some(Kind::Figure) => source.replace(['.', ':'], " "),
            Some(Kind::Number) => fold(&source[..run(source, is_digit)]),
            Some(Kind::Word) => fold(source),
            _ => String::new(),
        };
        tokens.extend(kind.map(|kind| Token { kind, key, span: at..at + length, glued }));
        at += length;
    }
    tokens
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, '０'..='９')
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '´' | '`')
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−')
}

fn is_arrow(c: char) -> bool {
    matches!(c, '→' | '⇒' | '⇨' | '⇢' | '↦' | '⟶' | '⟹' | '⭢' | '⮕' | '▶' | '►' | '»' | '›' | '👉' | '➔'..='➾')
}

/// The length of the run of characters that pass `test`.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

fn word_length(text: &str) -> usize {
    let is_letter = |c: char| c.is_alphabetic() || matches!(c, '\u{300}'..='\u{36f}' | '\u{ad}');
    let mut length = run(text, is_letter);
    while let Some(more) = text[length..].strip_prefix(is_apostrophe).filter(|more| more.starts_with(is_letter)) {
        length = text.len() - more.len() + run(more, is_letter);
    }
    length
}

fn number(text: &str) -> (Option<Kind>, usize) {
    let whole = run(text, is_digit);
    let mut length = whole;
    while let Some(more) = text[length..].strip_prefix(['.', ':']).filter(|more| more.starts_with(is_digit)) {
        length += 1 + run(more, is_digit);
    }
    match text[whole..].strip_prefix(is_apostrophe).and_then(|more| more.strip_prefix('s')) {
        // "Banner 1's order"
        Some(more) if !more.starts_with(char::is_alphanumeric) => (Some(Kind::Number), text.len() - more.len()),
        _ => (Some(if length > whole { Kind::Figure } else { Kind::Number }), length),
    }
}

fn sign(text: &str, first: char, glued: bool) -> (Option<Kind>, usize) {
    let shaft = run(text, |c| is_dash(c) || c == '=');
    let head = run(&text[shaft..], |c| c == '>' || is_arrow(c));
    if head > 0 {
        return (Some(Kind::Arrow), shaft + head);
    }
    let kind = match first {
        _ if FACTION_SIGNS.contains(&first.into()) => Kind::Faction((u32::from(first) - FACTION_SIGNS.start) as usize),
        _ if is_dash(first) && !glued && text[first.len_utf8()..].starts_with(is_digit) => Kind::Sign,
        _ if is_dash(first) => return (Some(Kind::Dash), shaft),
        '=' => return (Some(Kind::Colon), shaft),
        '&' | '+' | '@' => Kind::Word,
        ',' | '|' | '，' | '•' | '·' => Kind::Comma,
        ':' | '：' => Kind::Colon,
        '/' if text[1..].trim_start_matches(is_dash).starts_with('>') => Kind::Sign,
        '/' => Kind::Slash,
        '#' | '№' => Kind::Hash,
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        ';' => Kind::Semicolon,
        '.' | '!' | '…' | '。' => Kind::Stop,
        '?' | '？' | '❓' | '❔' | '🤔' => Kind::Query,
        '~' | '<' | '%' | '≠' | '←' | '↔' | '⬅' | '❌' | '✗' | '✘' | '✖' | '🚫' | '⛔' | '\u{fffd}' => {
            Kind::Sign
        }
        _ if first.is_numeric() || first.is_control() && !first.is_whitespace() => Kind::Sign,
        _ => return (None, first.len_utf8()),
    };
    (Some(kind), first.len_utf8())
}
