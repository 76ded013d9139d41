//! BBCode, in only the tags that all forums know. Tables stand in code blocks.

use super::{TEXT_WIDTH, columns, fact, inert};
use crate::engine::{Block, EventText, Page, Weight};
use itertools::Itertools;

pub fn write(page: &Page) -> String {
    let title = (!page.title.is_empty()).then(|| format!("[b][u]{}[/u][/b]", escaped(&page.title)));
    title.into_iter().chain(page.blocks.iter().filter_map(block)).join("\n\n") + "\n"
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Part(text) => format!("[b][u]{}[/u][/b]", escaped(text)),
        Block::Heading(text) => bold(text),
        Block::Text(text) => escaped(text),
        Block::Aside(text) => format!("[i]{}[/i]", escaped(text)),
        Block::Prose(sentences) => {
            let sentence = |EventText { text, weight, .. }: &EventText| {
                if *weight == Weight::Headline { bold(text) } else { escaped(text) }
            };
            sentences.iter().map(sentence).join(" ")
        }
        Block::List(items) => list(items.iter().map(|item| escaped(item))),
        Block::Verbatim(lines) => code(lines),
        Block::Table { header, rows } if header.is_empty() => list(rows.iter().map(|row| match fact(row) {
            (label, value) if value.is_empty() => bold(label),
            (label, value) => format!("{}: {}", bold(label), escaped(&value)),
        })),
        Block::Table { header, rows } => code(&columns(header, rows, TEXT_WIDTH)),
        Block::Picture(_) | Block::Link { .. } | Block::Folded { .. } => return None,
    })
}

fn bold(text: &str) -> String {
    format!("[b]{}[/b]", escaped(text))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[list]\n{}\n[/list]", items.map(|item| format!("[*]{item}")).join("\n"))
}

fn code(lines: &[String]) -> String {
    format!("[code]\n{}\n[/code]", lines.iter().map(|line| untagged(line)).join("\n"))
}

fn escaped(text: &str) -> String {
    untagged(&inert::unlinked(text))
}

/// BBCode has no escape that forums agree on. Some of them also let HTML through.
fn untagged(text: &str) -> String {
    inert::broken(text, |_, c, _| matches!(c, '[' | '<'))
}
