//! Giving orders: a few words, a message, a thread or a table.

use super::{
    args::Save,
    change,
    lookup::{self, STANDARD_INPUT},
    output::{Exit, Output},
};
use crate::{
    engine::Page,
    form::{Actor, Issued},
    history::Campaign,
    message::{self, Fate, Options, Origin, Reading},
    names::{FactionId, Named},
    report,
    save::{self, Error, SaveFile},
    text::{decode, quoted},
};
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::ioctl_fionread,
};
use std::{
    ffi::OsString,
    fs::File,
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

/// How long an open and silent standard input is waited for, beside words.
const PIPE_GRACE: Duration = Duration::from_millis(20);
const NETWORK_GRACE: Duration = Duration::from_secs(1);

#[derive(clap::Subcommand)]
pub enum Task {
    /// Give orders: a few words, or a message, thread or table from a file or standard input
    #[command(
        after_help = "Examples:\n  wartable order winter Red 1 move 37\n  wartable order winter R2 raze and move Oakford\n  \
        wartable order winter --file thread.txt --dry-run\n  wartable order winter --file message.txt --faction Red --receipt"
    )]
    Order {
        #[command(flatten)]
        save: Save,
        /// Who, then what: Red 1 move 37
        #[arg(allow_negative_numbers = true)]
        words: Vec<String>,
        /// Read a message or a table from this file; - is standard input
        #[arg(long, value_name = "FILE", conflicts_with = "words")]
        file: Option<PathBuf>,
        /// The sender: lines need not name this faction, and cannot order another
        #[arg(long, value_name = "NAME")]
        faction: Option<String>,
        /// Show each line beside how it is read, and save nothing
        #[arg(long)]
        dry_run: bool,
        /// Print a note to send back to each sender, in place of the log
        #[arg(long)]
        receipt: bool,
        /// Let a message change orders that generals gave in their seats
        #[arg(long)]
        replace: bool,
    },
}

/// What is done with a message, and shown of it.
#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub dry_run: bool,
    pub receipt: bool,
    pub replace: bool,
}

pub struct Message {
    origin: Origin,
    /// What errors call it.
    name: String,
    text: String,
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let Task::Order { save, words, file: path, faction, dry_run, receipt, replace } = task;
    let mut file = save.open()?;
    let sender = faction.map(|typed| lookup::faction(file.campaign().game(), &typed)).transpose()?;
    let message = if words.is_empty() { Message::read(path.as_deref())? } else { Message::typed(&words) };
    let exit = message.give(&mut file, Actor::Organizer, sender, Mode { dry_run, receipt, replace }, out);
    // It is left unread, since it may be the rest of a script or of a loop's lines.
    if !words.is_empty() && input_waits(PIPE_GRACE) {
        out.warning("standard input was not read; to give the orders in it, leave out the words");
    }
    exit
}

/// Whether text has been piped in. An input that is only left open, as ssh leaves it, has none.
fn input_waits(grace: Duration) -> bool {
    let input = io::stdin();
    !input.is_terminal()
        && poll(&mut [PollFd::new(&input, PollFlags::IN)], grace.try_into().ok().as_ref()).is_ok()
        && ioctl_fionread(&input).is_ok_and(|bytes| bytes > 0)
}

/// Keeps an arrow or a bullet among the words of `order` from being taken for a flag.
pub fn escape_dashes(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_some_and(|command| command == "order") {
        for argument in &mut arguments {
            let after = argument.to_str().filter(|word| word.starts_with('-')).map(|word| word.trim_start_matches('-'));
            if after.is_some_and(|after| after.starts_with(['>', ' '])) {
                *argument = format!(" {}", argument.display()).into();
            }
        }
    }
    arguments
}

impl Message {
    pub fn typed(words: &[String]) -> Self {
        Self { origin: Origin::Typed, name: "the command line".into(), text: words.join(" ") }
    }

    /// What a seat sends: the words after `order`, and below them its standard input.
    pub fn sent(words: Option<String>) -> Result<Self, Error> {
        let Some(mut text) = words else { return Self::read(None) };
        if input_waits(NETWORK_GRACE) {
            text = format!("{text}\n{}", Self::read(None)?.text);
        }
        Ok(Self { origin: Origin::Sent, name: "your message".into(), text })
    }

    /// From a file, or else from standard input. One that is too long is refused without reading it all.
    pub fn read(path: Option<&Path>) -> Result<Self, Error> {
        let path = path.filter(|path| !lookup::is_dash(path));
        let name = path.unwrap_or(Path::new(STANDARD_INPUT));
        // UTF-16 takes two bytes for most letters, and two for its mark.
        let most = 2 * message::MOST_BYTES as u64 + 2;
        let mut bytes = Vec::new();
        let read = match path {
            Some(path) => File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)),
            None => {
                if io::stdin().is_terminal() {
                    let _ = writeln!(io::stderr(), "Type or paste the message, then Ctrl-D.");
                }
                io::stdin().take(most + 1).read_to_end(&mut bytes)
            }
        };
        if read.map_err(Error::io("read", name))? as u64 > most {
            return Err(message::too_long().into());
        }
        Ok(Self { origin: Origin::Sent, name: name.display().to_string(), text: decode(bytes) })
    }

    /// Gives its orders as one batch.
    pub fn give(
        &self,
        file: &mut SaveFile,
        by: Actor,
        sender: Option<FactionId>,
        mode: Mode,
        out: &mut Output,
    ) -> Result<Exit, Error> {
        let issued = Issued { by, at: save::now() };
        let replaces_seats = mode.replace || self.origin == Origin::Typed;
        let options = Options { origin: self.origin, sender, replaces_seats, ..Options::default() };
        let read = |campaign: &Campaign| message::read_with(&options, campaign, issued, &self.text);
        let (reading, told) = if mode.dry_run {
            (read(file.campaign())?.preview(false), Vec::new())
        } else {
            file.change(|campaign| {
                let reading = read(campaign)?;
                let mut batch = campaign.batch(issued);
                reading.give(&mut batch)?;
                Ok((reading, batch.told))
            })?
        };
        if mode.receipt {
            out.pages(&receipts(file.campaign(), &reading));
        } else if mode.dry_run {
            out.page(&report::reading_page(&reading));
        } else if reading.kept() > 0 {
            out.events(&told);
            change::print_if_waiting(&change::view(file, by), out);
        }
        if mode.dry_run {
            out.line("\nNothing was saved.");
        } else if reading.kept() > 0 {
            out.note_saved(file);
        }
        self.list_lines(&reading, mode, out);
        self.verdict(&reading, out)
    }

    /// Refusals go to standard error, and so does all else that the sender might not expect.
    fn list_lines(&self, reading: &Reading, mode: Mode, out: &mut Output) {
        for line in &reading.lines {
            let place = match self.origin {
                Origin::Typed if reading.lines.len() == 1 => String::new(),
                _ => format!("{}, line {}: {}: ", self.name, line.number, quoted(&line.text)),
            };
            match &line.fate {
                Fate::Refused(refusal) if line.overrules_seat => {
                    out.error_line(format!("error: {place}{refusal}; --replace lets it"));
                }
                Fate::Refused(_) => out.error_line(format!("error: {place}{}", line.complaint().unwrap_or_default())),
                _ if mode.dry_run => {}
                Fate::Kept(kept) => {
                    kept.iter()
                        .flat_map(|kept| &kept.notes)
                        .for_each(|note| out.error_line(format!("note: {place}{note}")));
                }
                Fate::Passed(passed) if passed.is_notable() => out.error_line(format!("note: {place}{passed}")),
                Fate::Passed(_) => {}
            }
        }
    }

    fn verdict(&self, reading: &Reading, out: &mut Output) -> Result<Exit, Error> {
        match (reading.kept(), reading.refused()) {
            (0, 0) => Err(Error::Other(format!(
                "{} holds no order; `wartable report SAVE --for FACTION` shows how to write them",
                self.name
            ))),
            (0, _) => Ok(Exit::Refused),
            (_, 0) => Ok(Exit::Done),
            _ => {
                out.error_line(reading.summary());
                Ok(Exit::Partly)
            }
        }
    }
}

/// Each under a line that says whom it is for.
fn receipts(campaign: &Campaign, reading: &Reading) -> Vec<Page> {
    let addressed = |faction: FactionId| {
        let receipt = report::receipt(reading, faction);
        let title = format!("== To {} ==\n{}", faction.name(campaign.game().names()), receipt.title);
        Page { title: title.trim_end_matches('\n').into(), ..receipt }
    };
    reading.factions().into_iter().map(addressed).collect()
}
