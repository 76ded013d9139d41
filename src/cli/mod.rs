//! The command line: one task a run, then an exit status.

mod args;
mod club;
mod draw;
mod hosting;
mod keeping;
mod manual;
mod maps;
mod orders;
mod output;
mod past;
mod reports;
mod seat;
mod simulate;
mod umpiring;

mod play;
mod tools;

use crate::{
    engine::{Actor, Audience, FactionId, Game, Refusal, Stepping, Word},
    save::{Error, Folder, SaveFile},
    text::{nearest, quoted},
    tui::{self, Opening},
};
use args::{Arguments, Look, Outcome, Save, Task};
use clap::{FromArgMatches, error::ErrorKind};
use output::{Exit, Output};
use std::process::ExitCode;

pub fn main() -> ExitCode {
    let mut grammar = manual::grammar();
    let parsed =
        grammar.try_get_matches_from_mut(std::env::args_os()).and_then(|matches| Arguments::from_arg_matches(&matches));
    let first =
        std::env::args_os().nth(1).and_then(|word| word.into_string().ok()).filter(|word| !word.starts_with('-'));
    let is_campaign = |typed: &str| Folder::locate(typed.as_ref()).is_ok();
    let arguments = match (parsed, first) {
        (Ok(arguments @ Arguments { command: Some(_), .. }), _) => arguments,
        // A campaign may have the name of a command.
        (Err(fault), Some(typed)) if fault.use_stderr() && std::env::args_os().len() == 2 && is_whole_name(&typed) => {
            Arguments { save: Some(typed.into()), look: Look { ascii: false }, command: None }
        }
        // The first word may be a campaign, so clap cannot tell that it is a misspelt command.
        (parsed, first) => {
            let typed = first.filter(|typed| !is_campaign(typed)).unwrap_or_default();
            let near =
                nearest(&typed, grammar.get_subcommands().map(clap::Command::get_name)).filter(|near| *near != typed);
            if let Some(message) =
                near.map(|command| format!("no command or campaign {}; did you mean {command}?", quoted(&typed)))
            {
                grammar.error(ErrorKind::InvalidSubcommand, message).exit();
            }
            parsed.unwrap_or_else(|fault| fault.exit())
        }
    };
    let mut out = Output::default();
    let outcome = run(arguments, &mut out);
    out.finish(outcome)
}

fn is_whole_name(typed: &str) -> bool {
    Folder::locate(typed.as_ref()).is_ok_and(|path| path.file_stem().is_some_and(|stem| stem == typed))
}

fn run(Arguments { save, look, command }: Arguments, out: &mut Output) -> Result<Exit, Error> {
    let Some(task) = command else {
        let opening = match save {
            Some(save) => Opening::Campaign(Box::new(open(Save { save })?)),
            None => Opening::Picker(Folder::of_user()?),
        };
        return tui::run(opening, look.ascii).map(|()| Exit::Done);
    };
    match task {
        Task::Demo { rules, look } => tools::demo(rules.as_deref(), look.ascii),
        Task::Example { rules, table } => tools::example(&rules, table.as_deref(), out),
        Task::New { save, setup } => tools::new(&save.save, &setup, out),
        Task::Show { save, json, turn, phase } => tools::show_at(&open(save)?, turn, phase.as_deref(), json, out),
        Task::Club(task) => club::run(task, out),
        Task::Hosting(task) => hosting::run(task, out),
        Task::Manual(task) => manual::run(task, out),

        Task::Rules { rules, ruling } => tools::rulings(&rules, ruling.as_deref(), out),
        Task::Orders(task) => orders::run(task, out),
        Task::Umpiring(task) => umpiring::run(task, out),
        Task::Past(task) => past::run(task, out),
        Task::Maps(task) => maps::run(task, out),
        Task::Reports(task) => reports::run(task, out),
        Task::Keeping(task) => keeping::run(task, out),
        Task::Simulate(task) => simulate::run(task, out),
        Task::Ally { save, first, second, end } => {
            play::enter(open(save)?, &phrase([if end { "unally" } else { "ally" }, &first, &second], &[]), out)
        }
        Task::Answer { save, question, option } => {
            play::enter(open(save)?, &phrase(["answer", &question], &option), out)
        }
        Task::Result { save, outcome: Outcome { file: Some(table), .. }, .. } => {
            orders::give(&mut open(save)?, Actor::Organizer, None, &orders::read_message(Some(&table))?, false, out)
        }
        Task::Result { save, battle, outcome, words } => play::enter(
            open(save)?,
            &[result_phrase(&battle.unwrap_or_default(), &outcome), phrase([], &words)].concat(),
            out,
        ),
        Task::Do { save, words } => play::enter(open(save)?, &phrase([], &words), out),
        Task::Roll { save, label, face } => play::enter(open(save)?, &phrase(["roll", &label], &face), out),
        Task::End(save) => play::enter(open(save)?, &phrase(["end"], &[]), out),
        Task::Step { save, to, defaults, turn, phase } => {
            play::step(open(save)?, Stepping { to: to.as_deref(), defaults, turn, phase: phase.as_deref() }, out)
        }
        Task::Undo(save) => play::undo(open(save)?, out),
        Task::Redo(save) => play::redo(open(save)?, out),
    }
}

fn open(Save { save }: Save) -> Result<SaveFile, Error> {
    SaveFile::open(&Folder::locate(&save)?)
}

/// A command in words: arguments that are each one whole name, then free ones.
fn phrase<'a>(whole: impl IntoIterator<Item = &'a str>, free: &[String]) -> Vec<Word> {
    let whole: Vec<&str> = whole.into_iter().collect();
    // In an answer of several, an argument that the shell kept together is one name.
    let words = |argument: &String| {
        if free.len() > 1 && argument.contains(' ') && whole.len() > 1 {
            vec![Word::whole(argument)]
        } else {
            Word::split(argument)
        }
    };
    whole.iter().copied().map(Word::whole).chain(free.iter().flat_map(words)).collect()
}

fn result_phrase(battle: &str, outcome: &Outcome) -> Vec<Word> {
    let winner = outcome.winner.iter().flat_map(|side| ["winner", side]);
    let flags = [
        (outcome.massacre, "massacre"),
        (outcome.forfeit, "forfeit"),
        (outcome.draw, "draw"),
        (outcome.postpone, "postpone"),
    ];
    phrase(
        ["result", battle]
            .into_iter()
            .chain(winner)
            .chain(flags.into_iter().filter(|(set, _)| *set).map(|(_, word)| word)),
        &[],
    )
}

/// The faction that `--for` names. Under a seal, the organizer cannot look through another's eyes.
fn reader(game: &dyn Game, typed: Option<&str>) -> Result<Option<FactionId>, Refusal> {
    match typed.map(|typed| game.names().find_faction(typed)).transpose().map_err(Refusal::Unreadable)? {
        Some(faction) if !game.club().organizer().sees(Audience::Only(faction)) => {
            Err(Refusal::NotNow("the orders are sealed, and this would show them; their seat can ask for it".into()))
        }
        faction => Ok(faction),
    }
}
