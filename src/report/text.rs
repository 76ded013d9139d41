//! Lays a page out in rows of a given width.

use crate::{
    engine::{Block, Page},
    text::printable,
};
use itertools::Itertools;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const GAP: &str = "  ";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Heading,
    Body,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub role: Role,
    pub text: String,
}

/// The page's blocks, without its title.
pub fn lay_out(page: &Page, width: usize) -> Vec<Row> {
    rows(page, width, width)
}

/// The page with its title, for a terminal or a file. Verbatim lines stay whole.
pub fn plain(page: &Page, width: usize) -> String {
    let title = Some(&page.title).filter(|title| !title.is_empty()).map(|title| format!("{title}\n"));
    title.into_iter().chain(rows(page, width, u16::MAX.into()).into_iter().map(|row| row.text + "\n")).collect()
}

fn rows(page: &Page, width: usize, verbatim_width: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut previous: Option<&Block> = None;
    for block in &page.blocks {
        let in_role = |role, lines: Vec<String>| lines.into_iter().map(|text| Row { role, text }).collect();
        let item = |text: &String| wrap(&format!("* {text}"), width, GAP);
        let laid_out: Vec<Row> = match block {
            Block::Part(text) => in_role(Role::Heading, wrap(&text.to_uppercase(), width, "")),
            Block::Heading(text) => in_role(Role::Heading, wrap(text, width, "")),
            Block::Text(text) | Block::Aside(text) => {
                in_role(Role::Body, wrap(text, width, if text.starts_with("- ") { GAP } else { "" }))
            }
            Block::Prose(sentences) => {
                in_role(Role::Body, wrap(&sentences.iter().map(|sentence| &sentence.text).join(" "), width, ""))
            }
            Block::List(items) => in_role(Role::Body, items.iter().flat_map(item).collect()),
            Block::Verbatim(lines) => {
                in_role(Role::Body, lines.iter().flat_map(|line| wrap(line, verbatim_width, GAP)).collect())
            }
            Block::Table { header, rows } => table(header, rows, width),
            Block::Picture(_) | Block::Link { .. } | Block::Folded { .. } => Vec::new(),
        };
        let listed = matches!(block, Block::Text(text) if text.starts_with("- "));
        if !laid_out.is_empty() && !listed && previous.is_some_and(|previous| !matches!(previous, Block::Heading(_))) {
            rows.push(Row { role: Role::Body, text: String::new() });
        }
        previous = if laid_out.is_empty() { previous } else { Some(block) };
        rows.extend(laid_out);
    }
    rows
}

pub(super) fn table(header: &[String], rows: &[Vec<String>], width: usize) -> Vec<Row> {
    let header = Some(header).filter(|header| !header.is_empty() && !rows.is_empty());
    let all = || {
        header.map(|cells| (Role::Heading, cells)).into_iter().chain(rows.iter().map(|cells| (Role::Body, &cells[..])))
    };
    let columns = all().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let widest =
        |column: usize| all().filter_map(|(_, cells)| cells.get(column)).map(|cell| cell.width()).max().unwrap_or(0);
    let mut widths: Vec<usize> = (0..columns).map(|column| widest(column).min(width)).collect();
    while widths.iter().sum::<usize>() + GAP.len() * columns.saturating_sub(1) > width
        && let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > 1)
    {
        *widest -= 1;
    }
    let lines = |(role, cells): (Role, &[String])| {
        let wrapped: Vec<Vec<String>> = cells.iter().zip(&widths).map(|(cell, &width)| wrap(cell, width, "")).collect();
        let line = |index: usize| {
            let cells = wrapped
                .iter()
                .zip(&widths)
                .map(|(lines, &width)| pad(lines.get(index).map_or("", String::as_str), width));
            Row { role, text: cells.collect::<Vec<_>>().join(GAP).trim_end().into() }
        };
        (0..wrapped.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>()
    };
    all().flat_map(lines).collect()
}

/// Breaks `text` at spaces, with `indent` before all lines but the first.
pub fn wrap(text: &str, width: usize, indent: &str) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1))
        .subsequent_indent(indent)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).into_iter().map(String::from).collect()
}

/// As much of `text` as fits, by display width. An ellipsis marks a cut.
pub fn clip(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain((width > 0).then_some('…')).collect()
}

/// `text` in exactly `width` columns.
pub fn pad(text: &str, width: usize) -> String {
    let clipped = clip(text, width);
    let spaces = " ".repeat(width.saturating_sub(clipped.width()));
    clipped + &spaces
}
