//! Giving orders: a few words, a message, a thread or a table.

use super::{
    args::Save,
    open,
    output::{Exit, Output},
};
use crate::{
    document::Source,
    engine::{Actor, FactionId, Issued, Named},
    message::{self, Fate, Origin, Reading},
    report,
    save::{self, Error, SaveFile},
    text::{decode, quoted},
};
use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

/// The name of a message that was typed as arguments. Its one line needs no number.
const TYPED: &str = "the command line";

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
    },
}

/// What is done with a message, and shown of it.
#[derive(Clone, Copy)]
struct Mode {
    dry_run: bool,
    receipt: bool,
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let Task::Order { save, words, file: path, faction, dry_run, receipt } = task;
    let mut file = open(save)?;
    let sender =
        faction.map(|name| file.campaign().game().names().find_faction(&name)).transpose().map_err(Error::Other)?;
    let source = typed_or_read(&words, path.as_deref())?;
    let mode = Mode { dry_run, receipt };
    take(&mut file, Actor::Organizer, sender, &source, mode, out)
}

/// The words that were typed, or with none a message.
pub fn typed_or_read(words: &[String], path: Option<&Path>) -> Result<Source, Error> {
    if words.is_empty() { read_message(path) } else { Ok(Source::new(TYPED, words.join(" "))) }
}

/// A message from a file, or else from standard input. One that is too long is refused without reading it all.
pub fn read_message(path: Option<&Path>) -> Result<Source, Error> {
    let path = path.filter(|path| path.as_os_str() != "-");
    let name = path.unwrap_or(Path::new("standard input"));
    // UTF-16 takes two bytes for most letters, and two for its mark.
    let (most, mut bytes) = (2 * message::MOST_BYTES as u64 + 2, Vec::new());
    let read = match path {
        Some(path) => File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)),
        None => {
            if io::stdin().is_terminal() {
                eprintln!("Type or paste the orders, then Ctrl-D.");
            }
            io::stdin().take(most + 1).read_to_end(&mut bytes)
        }
    };
    if read.map_err(|source| Error::Io { action: "read", path: name.into(), source })? as u64 > most {
        return Err(message::too_long().into());
    }
    Ok(Source::new(name.display().to_string(), decode(&bytes)))
}

/// Gives the orders in `source` as one batch, or with `dry_run` shows how it reads.
pub fn give(
    file: &mut SaveFile,
    by: Actor,
    sender: Option<FactionId>,
    source: &Source,
    dry_run: bool,
    out: &mut Output,
) -> Result<Exit, Error> {
    take(file, by, sender, source, Mode { dry_run, receipt: false }, out)
}

fn take(
    file: &mut SaveFile,
    by: Actor,
    sender: Option<FactionId>,
    source: &Source,
    mode: Mode,
    out: &mut Output,
) -> Result<Exit, Error> {
    let issued = Issued { by, at: save::now() };
    let origin = if source.name == TYPED { Origin::Typed } else { Origin::Sent };
    let reading = if mode.dry_run {
        let reading = message::read_as(origin, file.campaign(), issued, &source.text, sender)?;
        if mode.receipt {
            receipts(file, &reading, out)
        } else {
            out.page(&reading.page())
        }
        out.line("\nNothing was saved.");
        reading
    } else {
        let (reading, told) = file.change(|campaign| {
            let reading = message::read_as(origin, campaign, issued, &source.text, sender)?;
            let mut batch = campaign.batch(issued);
            reading.give(&mut batch)?;
            Ok((reading, batch.told))
        })?;
        if reading.kept() > 0 {
            out.note_saved(file);
        }
        if mode.receipt {
            receipts(file, &reading, out);
        } else {
            out.events(&told);
            what_follows(file, by, &reading, out);
        }
        reading
    };
    list_lines(&reading, source, mode, out);
    match (reading.kept(), reading.refused()) {
        (0, 0) => Err(Error::Other(format!("{} holds no order; write them as in \"Red 1 hold\"", source.name))),
        (0, _) => Ok(Exit::Refused),
        (_, 0) => Ok(Exit::Done),
        _ => {
            out.complain(reading.summary());
            Ok(Exit::Partly)
        }
    }
}

fn receipts(file: &SaveFile, reading: &Reading, out: &mut Output) {
    for (index, faction) in reading.factions().into_iter().enumerate() {
        let gap = if index > 0 { "\n" } else { "" };
        out.line(format!("{gap}== To {} ==", faction.name(file.campaign().game().names())));
        out.page(&reading.receipt_for(faction));
    }
}

/// An answer may have opened the next question.
fn what_follows(file: &SaveFile, by: Actor, reading: &Reading, out: &mut Output) {
    let game = file.campaign().game();
    let view = game.view(by.viewer(game));
    if reading.kept() > 0 && view.is_held_up() {
        out.page(&report::awaited(&view));
    }
}

/// Refusals go to standard error, and so does all else that the sender might not expect.
fn list_lines(reading: &Reading, source: &Source, mode: Mode, out: &mut Output) {
    for line in &reading.lines {
        let place = match source.name.as_str() {
            TYPED if reading.lines.len() == 1 => String::new(),
            name => format!("{name}, line {}: {}: ", line.number, quoted(&line.text)),
        };
        match &line.fate {
            Fate::Refused(refusal) => out.complain(format!("error: {place}{refusal}")),
            _ if mode.dry_run => {}
            Fate::Kept(kept) => {
                kept.iter().flat_map(|kept| &kept.notes).for_each(|note| out.complain(format!("note: {place}{note}")));
            }
            Fate::Passed(passed) if passed.is_notable() => out.complain(format!("note: {place}{passed}")),
            Fate::Passed(_) => {}
        }
    }
}
