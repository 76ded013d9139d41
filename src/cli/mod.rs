//! The command line: one task a run, then an exit status. Each file has some tasks, with their arguments and help.

mod args;
mod attach;
mod backups;
mod change;
mod config;
mod draw;
mod hosting;
mod lookup;
mod manual;
mod maps;
mod orders;
mod output;
mod overrule;
mod past;
mod people;
mod play;
mod posting;
mod public_key;
mod reports;
mod schedule;
mod seat;
mod show;
mod simulate;
mod starting;
mod trace;

pub use manual::grammar;
pub use output::{Exit, Output};

use crate::{
    save::{Error, Folder},
    text::{nearest, quoted},
    tui::{self, Opening},
};
use args::{Arguments, Save, Task};
use clap::{CommandFactory, FromArgMatches, Subcommand, error::ErrorKind};
use std::{ffi::OsString, process::ExitCode};

pub fn main() -> ExitCode {
    let mut out = Output::for_standard_output();
    let exit = execute(std::env::args_os().collect(), &mut out).unwrap_or_else(|usage| out.usage(&usage));
    out.print(exit)
}

/// Runs one command line, and leaves what it has to say in `out`. The error is help, the version or wrong usage.
pub fn execute(words: Vec<OsString>, out: &mut Output) -> Result<Exit, clap::Error> {
    let arguments = parse(&orders::escape_dashes(words))?;
    Ok(run(arguments, out).unwrap_or_else(|error| {
        out.error(&error);
        Exit::Refused
    }))
}

/// The first word may be a command or a campaign, which clap alone cannot settle.
fn parse(words: &[OsString]) -> Result<Arguments, clap::Error> {
    let first = words.get(1).and_then(|word| word.to_str()).filter(|word| !word.starts_with('-'));
    // The dashboard's first frame should not wait for the grammar to be built.
    let lone_save = first.filter(|&word| words.len() == 2 && word != "help" && !Task::has_subcommand(word));
    let save = lone_save.and_then(|save| Folder::locate(save.as_ref()).ok());
    if words.len() == 1 || save.is_some() {
        return Ok(Arguments { save, ..Arguments::default() });
    }
    let mut commands = Arguments::command();
    // Only help needs the topics laid out.
    let matches = commands.try_get_matches_from_mut(words).or_else(|_| grammar().try_get_matches_from(words));
    let parsed = matches.and_then(|matches| Arguments::from_arg_matches(&matches));
    let is_task = parsed.as_ref().is_ok_and(|arguments| arguments.command.is_some());
    let Some(first) = first.filter(|_| !is_task) else { return parsed };
    match Folder::locate(first.as_ref()) {
        // A campaign may have the name of a command.
        Ok(path) if words.len() == 2 && path.file_stem().is_some_and(|stem| stem == first) => match parsed {
            Err(usage) if usage.use_stderr() => Ok(Arguments { save: Some(first.into()), ..Arguments::default() }),
            parsed => parsed,
        },
        Ok(_) => parsed,
        Err(_) => {
            let near = nearest(first, commands.get_subcommands().map(clap::Command::get_name));
            let Some(command) = near.filter(|near| *near != first) else { return parsed };
            let message = format!("no command or campaign {}; did you mean {command}?", quoted(first));
            Err(commands.error(ErrorKind::InvalidSubcommand, message))
        }
    }
}

fn run(Arguments { save, display, command }: Arguments, out: &mut Output) -> Result<Exit, Error> {
    let Some(task) = command else {
        let opening = match save {
            Some(save) => Opening::Campaign(Box::new(Save { save }.open_lazily()?)),
            None => Opening::Picker(Folder::of_user()?),
        };
        return tui::run(opening, display.ascii).map(|()| Exit::Done);
    };
    match task {
        Task::Starting(task) => starting::run(task, out),
        Task::Show(task) => show::run(task, out),
        Task::Orders(task) => orders::run(task, out),
        Task::Play(task) => play::run(task, out),
        Task::Overrule(task) => overrule::run(task, out),
        Task::Past(task) => past::run(task, out),
        Task::Maps(task) => maps::run(task, out),
        Task::Reports(task) => reports::run(task, out),
        Task::Posting(task) => posting::run(task, out),
        Task::Backups(task) => backups::run(task, out),
        Task::Simulate(task) => simulate::run(task, out),
        Task::Schedule(task) => schedule::run(task, out),
        Task::People(task) => people::run(task, out),
        Task::Hosting(task) => hosting::run(task, out),
        Task::Config(task) => config::run(task, out),
        Task::Manual(task) => manual::run(task, out),
    }
}
