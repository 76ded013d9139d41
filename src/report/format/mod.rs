//! The formats that a page can be written in. In each, a user's text stays text.

mod bbcode;
mod discord;
mod html;
mod inert;
mod markdown;
mod script;

pub use discord::messages as discord_messages;
pub use html::MADE_BY;
pub use script::Script;

use super::text;
use crate::engine::Page;
use itertools::Itertools;

const TEXT_WIDTH: usize = 80;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Plain text, 80 columns wide
    #[default]
    #[value(alias = "txt")]
    Text,
    /// For wikis and sites that read Markdown
    #[value(alias = "md")]
    Markdown,
    /// Messages of under 2,000 characters, with a line to cut at between them
    Discord,
    /// For forums
    Bbcode,
    /// One file with the map, for a phone or for paper
    Html,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Text, Self::Markdown, Self::Discord, Self::Bbcode, Self::Html];

    pub fn id(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Markdown => "markdown",
            Self::Discord => "discord",
            Self::Bbcode => "bbcode",
            Self::Html => "html",
        }
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.id() == id)
    }

    /// The one after it in [`Self::ALL`], going round.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Without its first dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Discord => "discord.txt",
            Self::Bbcode => "bbcode",
            Self::Html => "html",
        }
    }

    /// The format that a file of this name would hold.
    pub fn of_file(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        Self::ALL.into_iter().rfind(|format| name.ends_with(&format!(".{}", format.extension())))
    }

    pub fn write(self, page: &Page) -> String {
        let mut page = inert::page(page);
        match self {
            Self::Text => {
                page.title += if page.title.is_empty() { "" } else { "\n" };
                text::plain(&page, TEXT_WIDTH).lines().map(|line| inert::formula(line) + "\n").collect()
            }
            Self::Markdown => markdown::write(&page),
            Self::Discord => discord::write(&page),
            Self::Bbcode => bbcode::write(&page),
            Self::Html => html::write(&page, None),
        }
    }
}

/// A table in columns of spaces, for a block of fixed-width text.
fn columns(header: &[String], rows: &[Vec<String>], width: usize) -> Vec<String> {
    text::table(header, rows, width).into_iter().map(|row| inert::formula(&row.text)).collect()
}

/// A row of a table without a header, as a label and what is said of it.
fn fact(row: &[String]) -> (&str, String) {
    let mut cells = row.iter().map(|cell| cell.trim());
    (cells.next().unwrap_or_default(), cells.filter(|cell| !cell.is_empty()).join("; "))
}
