//! All that a task prints passes through here, so that no control character reaches a terminal.

use crate::{
    engine::{Page, Status, Told},
    report,
    save::{Error, SaveFile},
    text::printable,
};
use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

const WIDTH: usize = 80;

/// The exit statuses that scripts rely on. Wrong usage is 2, which clap gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Refused = 1,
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
    /// A save has been written, so a failure to print must not read as a refusal.
    pub saved: bool,
}

impl Output {
    pub fn line(&mut self, text: impl Display) {
        self.out += &format!("{text}\n");
    }

    /// To be called after each change of `file`.
    pub fn note_saved(&mut self, file: &mut SaveFile) {
        self.saved = true;
        file.take_warning().into_iter().for_each(|warning| self.complain(format!("warning: {warning}")));
    }

    /// A line for standard error.
    pub fn complain(&mut self, text: impl Display) {
        self.err += &format!("{text}\n");
    }

    pub fn page(&mut self, page: &Page) {
        self.out += &report::plain(page, WIDTH);
    }

    pub fn events(&mut self, events: &[Told]) {
        for told in events {
            match told.rule {
                _ if told.heading => self.line(format!("== {} ==", told.text)),
                Some(rule) => self.line(format!("{} [{rule}]", told.text)),
                None => self.line(&told.text),
            }
        }
    }

    pub fn finish(mut self, outcome: Result<Exit, Error>) -> ExitCode {
        let mut exit = outcome.unwrap_or_else(|error| {
            self.complain(if let Error::Mistakes(_) = error { error.to_string() } else { format!("error: {error}") });
            Exit::Refused
        });
        let mut stdout = io::stdout();
        match stdout.write_all(printable(&self.out).as_bytes()).and_then(|()| stdout.flush()) {
            // A reader that has seen enough, such as `head`, is no failure.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.complain(format!("error: cannot write the output: {error}"));
                exit = if self.saved { exit } else { Exit::Refused };
            }
            _ => {}
        }
        let _ = io::stderr().write_all(printable(&self.err).as_bytes());
        ExitCode::from(exit as u8)
    }
}
