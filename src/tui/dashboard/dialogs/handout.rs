//! Something to pass on to the players, by the clipboard or a file.

use super::super::sharing::Report;
use crate::{
    engine::Page,
    form::Refusal,
    picture,
    report::{self, Format},
    save::{self, Error},
    text::slug,
    tui::pager::Pager,
};
use std::path::Path;

pub struct Handout {
    pub pager: Pager,
    pub file_name: String,
    content: String,
    /// `None` for a picture, whose content is SVG.
    format: Option<Format>,
    /// How many pieces have been sent to the clipboard.
    copied: usize,
    /// What it is, if it is a turn's report.
    pub report: Option<Report>,
}

impl Handout {
    pub fn text(name: &str, preview: Page, content: String, format: Format) -> Self {
        let file_name = format!("{}.{}", slug(name), format.extension());
        Self { pager: Pager::new(preview), file_name, content, format: Some(format), copied: 0, report: None }
    }

    pub fn plain(name: &str, page: Page) -> Self {
        let content = Format::Text.write(&page);
        Self::text(name, page, content, Format::Text)
    }

    pub fn file(file_name: String, preview: Page, content: String) -> Self {
        Self { file_name, ..Self::text("", preview, content, Format::Text) }
    }

    pub fn picture(name: &str, svg: String) -> Self {
        let pager = Pager::of_text("Map", "A picture goes to a file, as PNG or SVG.");
        Self { pager, file_name: format!("{}.png", slug(name)), content: svg, format: None, copied: 0, report: None }
    }

    pub fn is_text(&self) -> bool {
        self.format.is_some()
    }

    /// The next piece for the clipboard, its number, and how many there are. Only Discord's reports have several.
    pub fn next_piece(&mut self) -> (String, usize, usize) {
        let mut pieces = match self.format {
            Some(Format::Discord) => report::discord_messages(&self.content),
            _ => vec![self.content.clone()],
        };
        let total = pieces.len();
        let index = self.copied % total;
        self.copied += 1;
        (pieces.swap_remove(index), index + 1, total)
    }

    /// A picture's format goes by the ending of `path`.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        match (self.format, picture::Format::of_file(path)) {
            (Some(_), _) | (None, Some(picture::Format::Svg)) => {
                save::write_file(path, self.content.as_bytes(), save::Readers::Anyone)
            }
            (None, Some(picture::Format::Png)) => {
                let png = picture::png(&self.content)?;
                save::write_file(path, &png, save::Readers::Anyone)
            }
            (None, None) => Err(Refusal::Unreadable(picture::Format::ENDINGS.into()).into()),
        }
    }
}
