//! Giving orders.

use super::output::{Exit, Output};
use super::{
    args::Save,
    open, phrase,
    play::{self, change},
};
use crate::save::Error;
use crate::{
    save::{self, SaveFile},
    text::count,
};
use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Give one order, or many from a file or standard input, one a line
    #[command(
        after_help = "Examples:\n  wartable order winter Red 1 move 37\n  wartable order winter R2 raze and move Oakford\n  \
        wartable order winter --file orders.txt"
    )]
    Order {
        #[command(flatten)]
        save: Save,
        /// Who, then what: Red 1 move 37
        #[arg(allow_negative_numbers = true)]
        words: Vec<String>,
        /// Read orders from this file; - is standard input
        #[arg(long, value_name = "FILE", conflicts_with = "words")]
        file: Option<PathBuf>,
    },
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Order { save, words, file } if words.is_empty() => orders(open(save)?, file.as_deref(), out),
        Task::Order { save, words, .. } => play::enter(open(save)?, &phrase(["order"], &words), out),
    }
}

pub fn orders(mut file: SaveFile, path: Option<&Path>, out: &mut Output) -> Result<Exit, Error> {
    let source = match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => save::read_source(path)?,
        None => {
            if std::io::stdin().is_terminal() {
                eprintln!("Type orders, one a line, then Ctrl-D.");
            }
            save::read_stream("standard input", std::io::stdin())?
        }
    };
    let lines = change(&mut file, out, |batch| Ok(batch.orders(&source.text)))?;
    let mut refused = 0;
    for (line, refusal) in lines.iter().filter_map(|line| Some((line, line.outcome.as_ref().err()?))) {
        out.complain(format!(
            "error: {}, line {}: {}: {refusal}",
            source.name,
            line.number,
            crate::text::quoted(&line.text)
        ));
        refused += 1;
    }
    match lines.len() - refused {
        0 if refused == 0 => {
            Err(Error::Other(format!("{} holds no order; write one a line, as in \"Red 1 hold\"", source.name)))
        }
        0 => Ok(Exit::Refused),
        _ if refused == 0 => Ok(Exit::Done),
        kept => {
            out.complain(format!("{} kept, {refused} refused.", count(kept, "order")));
            Ok(Exit::Partly)
        }
    }
}
