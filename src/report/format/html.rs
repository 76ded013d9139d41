//! One HTML file that needs nothing else. It runs no script but the one that it is given.

use super::{Script, fact};
use crate::engine::{Block, EventText, Page, Weight};
use itertools::Itertools;

/// Marks the files that `publish` may replace.
pub const MADE_BY: &str = r#"name="generator" content="wartable""#;
/// A cell of so many characters stays on one line, even on a phone.
const UNBROKEN: usize = 8;
const STYLE: &str = include_str!("style.css");
const POLICY: &str =
    "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:";
/// A page of a site may show the club's picture from beside it, also when it is opened from a disk.
const ON_A_SITE: &str = " 'self' file:";

pub fn write(page: &Page, script: Option<&Script>) -> String {
    let title = escaped(&page.title);
    // Links that open a page are its menu.
    let (menu, blocks) = page.blocks.split_at(page.blocks.iter().take_while(|block| is_link(block)).count());
    let more_pictures = if menu.is_empty() { "" } else { ON_A_SITE };
    let menu = flow(menu);
    let leave = script.map(Script::policy).unwrap_or_default();
    let script = script.map(Script::elements).unwrap_or_default();
    let body = blocks.chunk_by(|_, next| !matches!(next, Block::Part(_))).map(part).join("\n");
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta {MADE_BY}>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}{more_pictures}{leave}">
<title>{title}</title>
<style>
{STYLE}</style>
{script}</head>
<body>
{menu}
<main>
<h1>{title}</h1>
{body}
</main>
</body>
</html>
"#
    )
}

/// What stands under one heading is an article, which print keeps on one sheet.
fn part(blocks: &[Block]) -> String {
    let group = |blocks: &[Block]| {
        let html = flow(blocks);
        if let [Block::Heading(_), ..] = blocks { format!("<article>\n{html}\n</article>") } else { html }
    };
    let groups = blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))).map(group).join("\n");
    format!("<section>\n{groups}\n</section>")
}

fn flow(blocks: &[Block]) -> String {
    let run = |blocks: &[Block]| {
        let html = blocks.iter().map(block).join(" ");
        if blocks.iter().all(is_link) { format!("<nav>{html}</nav>") } else { html }
    };
    blocks.chunk_by(|first, next| is_link(first) && is_link(next)).map(run).join("\n")
}

fn is_link(block: &Block) -> bool {
    matches!(block, Block::Link { .. })
}

fn block(block: &Block) -> String {
    match block {
        Block::Part(text) => element("h2", text),
        Block::Heading(text) => element("h3", text),
        Block::Text(text) => element("p", text),
        Block::Aside(text) => format!(r#"<p class="aside">{}</p>"#, escaped(text)),
        Block::Prose(sentences) => {
            let sentence = |EventText { text, weight, .. }: &EventText| {
                if *weight == Weight::Headline { element("strong", text) } else { escaped(text) }
            };
            format!(r#"<p class="story">{}</p>"#, sentences.iter().map(sentence).join(" "))
        }
        Block::List(items) => list(items),
        Block::Folded { title, items } => format!("<details>{}{}</details>", element("summary", title), list(items)),
        Block::Verbatim(lines) => element("pre", &lines.join("\n")),
        Block::Picture(svg) => format!("<figure>{svg}</figure>"),
        Block::Link { text, file } => format!(r#"<a href="{}">{}</a>"#, escaped(file), escaped(text)),
        Block::Table { header, rows } if header.is_empty() => {
            let facts = rows.iter().map(|row| fact(row));
            format!("<dl>{}</dl>", facts.map(|(label, value)| element("dt", label) + &element("dd", &value)).join("\n"))
        }
        Block::Table { header, rows } => table(header, rows),
    }
}

fn list(items: &[String]) -> String {
    format!("<ul>{}</ul>", items.iter().map(|item| element("li", item)).join("\n"))
}

fn table(header: &[String], rows: &[Vec<String>]) -> String {
    let is_number = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || "+-/".contains(c));
    let numbers = (0..header.len()).map(|column| rows.iter().filter_map(|row| row.get(column)).all(is_number));
    let numbers: Vec<bool> = numbers.collect();
    let row = |tag: &str, cells: &[String]| {
        let cell = |(column, text): (usize, &String)| {
            let class = match numbers.get(column) {
                Some(true) => r#" class="number""#,
                _ if text.starts_with(' ') => r#" class="under""#,
                _ if text.chars().count() <= UNBROKEN => r#" class="short""#,
                _ => "",
            };
            format!("<{tag}{class}>{}</{tag}>", escaped(text.trim()))
        };
        format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).join(""))
    };
    let head = row("th", header);
    let body = rows.iter().map(|cells| row("td", cells)).join("\n");
    format!("<div class=\"table\"><table>\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody>\n</table></div>")
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
