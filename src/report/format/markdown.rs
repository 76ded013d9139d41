//! Markdown, with tables as GitHub writes them.

use super::{fact, inert};
use crate::engine::{Block, EventText, Page, Weight};
use itertools::Itertools;

pub const FENCE: &str = "```";

pub fn write(page: &Page) -> String {
    let title = (!page.title.is_empty()).then(|| format!("# {}", escaped(&page.title)));
    title.into_iter().chain(page.blocks.iter().filter_map(block)).join("\n\n") + "\n"
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Part(text) => format!("## {}", escaped(text)),
        Block::Heading(text) => format!("### {}", escaped(text)),
        Block::Text(text) => escaped(text),
        Block::Aside(text) => format!("*{}*", escaped(text)),
        Block::Prose(sentences) => sentences.iter().map(|each| stressed(escaped(&each.text), each)).join(" "),
        Block::List(items) => items.iter().map(|item| format!("- {}", escaped(item))).join("\n"),
        Block::Verbatim(lines) => format!("{FENCE}\n{}\n{FENCE}", lines.iter().map(|line| fenced(line)).join("\n")),
        Block::Table { header, rows } if header.is_empty() => {
            let item = |row: &Vec<String>| {
                let (label, value) = fact(row);
                format!("- {} {}", bold_label(label, &value, escaped), escaped(&value)).trim_end().to_owned()
            };
            rows.iter().map(item).join("\n")
        }
        Block::Table { header, rows } => {
            let row = |cells: &Vec<String>| format!("| {} |", cells.iter().map(|cell| escaped(cell)).join(" | "));
            [row(header), format!("|{}", " --- |".repeat(header.len()))]
                .into_iter()
                .chain(rows.iter().map(row))
                .join("\n")
        }
        Block::Picture(_) | Block::Link { .. } | Block::Folded { .. } => return None,
    })
}

pub fn stressed(escaped: String, sentence: &EventText) -> String {
    if sentence.weight == Weight::Headline { format!("**{escaped}**") } else { escaped }
}

pub fn bold_label(label: &str, value: &str, escaped: fn(&str) -> String) -> String {
    format!("**{}{}**", escaped(label), if value.is_empty() { "" } else { ":" })
}

/// A line for a code block, where a backslash would show. It cannot close the block, or be taken for a tag.
pub fn fenced(line: &str) -> String {
    inert::broken(line, |_, c, _| matches!(c, '`' | '<' | ']'))
}

fn escaped(text: &str) -> String {
    backslashed(text, "\\`*_[]#|~$").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `text` with a backslash before each of `marks`, and before what would make a list of it.
pub fn backslashed(text: &str, marks: &str) -> String {
    let text = inert::unlinked(text.trim());
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let bullet = at == digits && if digits == 0 { "+-" } else { ".)" }.contains(c);
        if marks.contains(c) || (bullet && text[at + 1..].starts_with(' ')) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}
