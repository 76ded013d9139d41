//! Discord's Markdown, packed into messages. It has no tables, so those stand in code blocks.

use super::{
    columns, fact, inert,
    markdown::{FENCE, backslashed, bold_label, fenced, stressed},
};
use crate::engine::{Block, EventText, Page};
use itertools::Itertools;

/// Discord takes 2,000 units of UTF-16. The rest is room for a few words of the organizer's.
const LONGEST_MESSAGE: usize = 1900;
/// In characters. Escaping at most triples a text, so this much always fits in a message.
const LONGEST_RUN: usize = 500;
/// A block that must be cut starts in a new message, unless this many of its runs fit in the open one.
const FEWEST_RUNS: usize = 4;
const TABLE_WIDTH: usize = 72;
const CUT: &str = "------ cut here: message ";

/// A stretch of a message that may be parted from its neighbours.
struct Run {
    /// What stands before it, unless it opens a message.
    gap: &'static str,
    text: String,
    in_code: bool,
}

impl Run {
    fn prose(gap: &'static str, text: String) -> Self {
        Self { gap, text, in_code: false }
    }
}

pub fn write(page: &Page) -> String {
    let title = (!page.title.is_empty()).then(|| text_runs("# ", &page.title));
    // A heading goes with the block that it heads.
    let groups =
        page.blocks.split_inclusive(|block| !matches!(block, Block::Part(_) | Block::Heading(_) | Block::Aside(_)));
    let mut packer = Packer::default();
    for group in title.into_iter().chain(groups.map(|blocks| blocks.iter().flat_map(runs).collect())) {
        packer.add(&group);
    }
    packer.close();
    let total = packer.done.len();
    let cut = |index| if index == 0 { String::new() } else { format!("\n{CUT}{} of {total} ------\n\n", index + 1) };
    packer.done.iter().enumerate().map(|(index, message)| format!("{}{message}\n", cut(index))).collect()
}

/// The messages of a page in this format, each to be posted by itself.
pub fn messages(written: &str) -> Vec<String> {
    let lines: Vec<&str> = written.lines().collect();
    lines.split(|line| line.starts_with(CUT)).map(|lines| lines.join("\n").trim().to_owned()).collect()
}

fn runs(block: &Block) -> Vec<Run> {
    let mut runs: Vec<Run> = match block {
        Block::Part(text) => return text_runs("## ", text),
        Block::Heading(text) => return text_runs("### ", text),
        Block::Aside(text) => return text_runs("-# ", text),
        Block::Text(text) => text_runs("", text),
        Block::Prose(sentences) => {
            let runs = |sentence: &EventText| {
                let run = |text: String| Run::prose(" ", stressed(escaped(&text), sentence));
                parts(&sentence.text).map(run).collect_vec()
            };
            sentences.iter().flat_map(runs).collect()
        }
        Block::List(items) => return items.iter().flat_map(|item| text_runs("- ", item)).collect(),
        Block::Table { header, rows } if header.is_empty() => {
            let item = |row: &Vec<String>| {
                let (label, value) = fact(row);
                let label = parts(label).next().unwrap_or_default();
                let label = Run::prose("\n", format!("- {}", bold_label(&label, &value, escaped)));
                let value = parts(&value).map(|text| Run::prose(" ", escaped(&text)));
                std::iter::once(label).chain(value).collect_vec()
            };
            rows.iter().flat_map(item).collect()
        }
        Block::Table { header, rows } => return code(&columns(header, rows, TABLE_WIDTH)),
        Block::Verbatim(lines) => return code(lines),
        Block::Picture(_) | Block::Link { .. } | Block::Folded { .. } => Vec::new(),
    };
    runs.iter_mut().take(1).for_each(|first| first.gap = "\n\n");
    runs
}

fn text_runs(mark: &str, text: &str) -> Vec<Run> {
    let run = |(index, text): (usize, String)| match index {
        0 => Run::prose("\n", format!("{mark}{}", escaped(&text))),
        _ => Run::prose(" ", escaped(&text)),
    };
    parts(text).enumerate().map(run).collect()
}

fn code(lines: &[String]) -> Vec<Run> {
    lines
        .iter()
        .flat_map(|line| parts(line))
        .map(|line| Run { gap: "\n", text: fenced(&line), in_code: true })
        .collect()
}

/// `text` in parts of at most [`LONGEST_RUN`] characters, cut at a space where there is one.
fn parts(mut text: &str) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let end = match text.char_indices().nth(LONGEST_RUN) {
            Some((limit, _)) => text[..limit].rfind(' ').map_or(limit, |space| space + 1),
            None => text.len(),
        };
        let (part, rest) = text.split_at(end);
        text = rest;
        (!part.is_empty()).then(|| inert::formula(part))
    })
}

fn escaped(text: &str) -> String {
    // Channels, roles, times and emoji all stand in angle brackets.
    inert::broken(&backslashed(text, "\\`*_[]#|~>"), |_, c, _| c == '<')
}

#[derive(Default)]
struct Packer {
    done: Vec<String>,
    message: String,
    in_code: bool,
}

impl Packer {
    /// Opens a new message for `runs` if that keeps them together, or if hardly any of them would fit.
    fn add(&mut self, runs: &[Run]) {
        let needed = |runs: &[Run]| runs.iter().map(Self::room_for).sum::<usize>();
        let together = if needed(runs) <= LONGEST_MESSAGE { runs } else { &runs[..runs.len().min(FEWEST_RUNS)] };
        if length(&self.message) + needed(together) + 2 * FENCE.len() + 2 > LONGEST_MESSAGE {
            self.close();
        }
        runs.iter().for_each(|run| self.push(run));
        self.fence(false);
    }

    fn room_for(run: &Run) -> usize {
        run.gap.len() + length(&run.text)
    }

    fn push(&mut self, run: &Run) {
        if length(&self.message) + Self::room_for(run) > LONGEST_MESSAGE {
            self.close();
        }
        self.fence(run.in_code);
        let after_heading = self.message.lines().next_back().is_some_and(|line| line.starts_with('#'));
        self.message += if after_heading && run.gap == "\n\n" { "\n" } else { run.gap };
        self.message += &run.text;
    }

    fn fence(&mut self, in_code: bool) {
        if std::mem::replace(&mut self.in_code, in_code) != in_code {
            self.message += &format!("\n{FENCE}");
        }
    }

    fn close(&mut self) {
        self.fence(false);
        let message = std::mem::take(&mut self.message);
        self.done.extend((!message.is_empty()).then(|| message.trim_start().to_owned()));
    }
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
