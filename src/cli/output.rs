//! All that a task prints passes through here, so that no control character reaches a terminal.

use super::lookup::is_dash;
use crate::{
    document::Diagnosis,
    engine::{EventText, Page},
    form::Status,
    picture::ClubPicture,
    report,
    save::{self, Error, Readers, SaveFile},
    text::printable,
};
use itertools::Itertools;
use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    path::Path,
    process::ExitCode,
};

pub const WIDTH: usize = 80;
/// A terminal that claims fewer columns does not know its size.
const NARROWEST: u16 = 20;

/// The exit statuses that scripts rely on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Refused = 1,
    Usage = 2,
    Waiting = 3,
    Partly = 4,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        if status == Status::Waiting { Self::Waiting } else { Self::Done }
    }
}

#[derive(Default)]
pub struct Output {
    out: String,
    err: String,
    /// The width of the terminal, if that is where the output goes.
    columns: Option<u16>,
    /// A save or a file has been written, so a failure to print must not read as a refusal.
    pub saved: bool,
}

impl Output {
    pub fn for_standard_output() -> Self {
        let size = io::stdout().is_terminal().then(|| crossterm::terminal::size().ok()).flatten();
        Self { columns: size.map(|(columns, _)| columns).filter(|columns| *columns >= NARROWEST), ..Self::default() }
    }

    pub fn line(&mut self, text: impl Display) {
        self.out += &format!("{text}\n");
    }

    /// The text of a whole file, which ends in one line feed.
    pub fn document(&mut self, text: &str) {
        self.line(text.trim_end());
    }

    /// Writes a file and says so. Where that is standard output, the text stands alone.
    pub fn text_file(&mut self, path: &Path, text: &str, readers: Readers) -> Result<(), Error> {
        if is_standard_output(path) {
            self.document(text);
            return Ok(());
        }
        self.file(path, text.as_bytes(), readers)
    }

    pub fn file(&mut self, path: &Path, bytes: &[u8], readers: Readers) -> Result<(), Error> {
        save::write_file(path, bytes, readers)?;
        self.saved = true;
        self.line(format!("Wrote {}.", path.display()));
        Ok(())
    }

    /// Help, the version, or what is wrong with the arguments. Clap prints these itself, in colour on a terminal.
    pub fn usage(&mut self, usage: &clap::Error) -> Exit {
        let printed = usage.print().and_then(|()| io::stdout().flush());
        if usage.use_stderr() { Exit::Usage } else { self.after_printing(printed, Exit::Done) }
    }

    pub fn error(&mut self, error: &Error) {
        match error {
            Error::Mistakes(mistakes) => self.error_line(mistakes),
            _ => self.error_line(format!("error: {error}")),
        }
    }

    pub fn warning(&mut self, text: impl Display) {
        self.error_line(format!("warning: {text}"));
    }

    /// Those of a file that was read, each with its place.
    pub fn file_warnings(&mut self, warnings: &Diagnosis) {
        if !warnings.is_empty() {
            self.error_line(warnings);
        }
    }

    /// The campaign's copy of the club's picture, if it is `wanted` and has one. Says so if that cannot be had.
    pub fn picture_of(&mut self, file: &SaveFile, wanted: bool) -> Option<ClubPicture> {
        wanted.then(|| file.picture())?.map_err(|warning| self.warning(warning)).ok()?
    }

    /// To be called after each change of `file`.
    pub fn note_saved(&mut self, file: &mut SaveFile) {
        self.saved = true;
        if let Some(warning) = file.take_warning() {
            self.warning(warning);
        }
    }

    /// A line for standard error.
    pub fn error_line(&mut self, text: impl Display) {
        self.err += &format!("{text}\n");
    }

    pub fn page(&mut self, page: &Page) {
        self.out += &report::plain(page, WIDTH);
    }

    /// With an empty line between them.
    pub fn pages(&mut self, pages: &[Page]) {
        self.out += &pages.iter().map(|page| report::plain(page, WIDTH)).join("\n");
    }

    /// For a terminal they are wrapped. Elsewhere each is one line, for `grep`.
    pub fn events(&mut self, events: &[EventText]) {
        for told in events {
            let line = match told.rule {
                _ if told.heading => format!("== {} ==", told.text),
                Some(rule) => format!("{} [{rule}]", told.text),
                None => told.text.clone(),
            };
            match self.columns {
                Some(columns) => self.line(report::wrap(&line, columns.into(), "  ").join("\n")),
                None => self.line(line),
            }
        }
    }

    /// The text for standard output.
    pub fn printed(&self) -> String {
        printable(&self.out)
    }

    /// The text for standard error.
    pub fn complaints(&self) -> String {
        printable(&self.err)
    }

    pub fn print(mut self, exit: Exit) -> ExitCode {
        let mut stdout = io::stdout();
        let printed = stdout.write_all(self.printed().as_bytes()).and_then(|()| stdout.flush());
        let exit = self.after_printing(printed, exit);
        let _ = io::stderr().write_all(self.complaints().as_bytes());
        ExitCode::from(exit as u8)
    }

    fn after_printing(&mut self, printed: io::Result<()>, exit: Exit) -> Exit {
        match printed {
            // A reader that has seen enough, such as `head`, is no failure.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.error_line(format!("error: cannot write the output: {error}"));
                if self.saved { exit } else { Exit::Refused }
            }
            _ => exit,
        }
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    is_dash(path) || path == Path::new("/dev/stdout")
}
