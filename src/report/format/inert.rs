//! Keeps users' text from being obeyed where it is pasted.
//!
//! Where a format has no escape, a space of no width breaks the mention, link, tag or formula. It reads the same.

use crate::{
    engine::{Block, EventText, Page},
    report::proof::could_open_dice,
    text::printable,
};

const BREAK: char = '\u{200b}';

/// The page with what is harmful in every format taken out: line breaks, escapes, mentions and false dice lines.
pub fn page(page: &Page) -> Page {
    let all = |texts: &[String]| texts.iter().map(|each| text(each)).collect::<Vec<_>>();
    let block = |block: &Block| match block {
        Block::Part(words) => Block::Part(text(words)),
        Block::Heading(words) => Block::Heading(text(words)),
        Block::Text(words) => Block::Text(text(words)),
        Block::Aside(words) => Block::Aside(text(words)),
        Block::Prose(sentences) => {
            Block::Prose(sentences.iter().map(|each| EventText { text: text(&each.text), ..each.clone() }).collect())
        }
        Block::List(items) => Block::List(all(items)),
        Block::Folded { title, items } => Block::Folded { title: text(title), items: all(items) },
        Block::Verbatim(lines) => Block::Verbatim(lines.iter().map(|each| formula(&line(each))).collect()),
        Block::Table { header, rows } => {
            Block::Table { header: all(header), rows: rows.iter().map(|row| all(row)).collect() }
        }
        Block::Link { text: words, file } => Block::Link { text: text(words), file: file.clone() },
        Block::Picture(_) => block.clone(),
    };
    Page {
        blocks: page.blocks.iter().filter(|block| !is_empty(block)).map(block).collect(),
        ..Page::new(text(&page.title))
    }
}

fn is_empty(block: &Block) -> bool {
    match block {
        Block::Prose(sentences) => sentences.is_empty(),
        Block::List(lines) | Block::Verbatim(lines) | Block::Folded { items: lines, .. } => lines.is_empty(),
        Block::Table { rows, .. } => rows.is_empty(),
        Block::Picture(svg) => svg.is_empty(),
        _ => false,
    }
}

fn text(text: &str) -> String {
    let line = line(text);
    formula(&if could_open_dice(&line) { broken(&line, |_, c, _| c == ':') } else { line })
}

/// One line, which mentions nobody. An address such as ann@example.org stays as it is.
fn line(text: &str) -> String {
    let line = printable(text).replace(['\n', '\u{2028}', '\u{2029}'], " ");
    broken(line.trim_end(), |before, c, after| {
        let in_word = before.ends_with(|c: char| c.is_ascii_alphanumeric());
        c == '@' && (!in_word || after.starts_with("everyone") || after.starts_with("here"))
    })
}

/// `text` so that no spreadsheet takes it for a formula. A signed amount such as "+10% (200)" is none.
pub fn formula(text: &str) -> String {
    let start = text.trim_start();
    // Signed numbers, each with some words after it, can call nothing.
    let is_amount = |rest: &str| {
        let is_plain = |term: &str| {
            term.starts_with(|c: char| c.is_ascii_digit()) && !term.contains(|c| "+-*/^&=<>|!".contains(c))
        };
        rest.is_empty() || rest.split(" +").flat_map(|terms| terms.split(" -")).all(is_plain)
    };
    match start.chars().next() {
        Some('+' | '-') if is_amount(&start[1..]) => text.into(),
        Some('=' | '+' | '-' | '@') => format!("{}{BREAK}{start}", &text[..text.len() - start.len()]),
        _ => text.into(),
    }
}

/// `text` with nothing that a chat or a forum would turn into a link or an emoji.
pub fn unlinked(text: &str) -> String {
    broken(text, |before, c, after| match c {
        ':' => after.starts_with(|c: char| !c.is_whitespace() && !c.is_ascii_digit()),
        ']' => after.starts_with('('),
        '.' => before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphabetic),
        _ => false,
    })
}

/// `text` with a [`BREAK`] after each character that `picks` takes, given what stands before and after it.
pub fn broken(text: &str, picks: impl Fn(&str, char, &str) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        out.push(c);
        if picks(&text[..at], c, &text[at + c.len_utf8()..]) {
            out.push(BREAK);
        }
    }
    out
}
