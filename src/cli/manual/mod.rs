//! Help by topic, shell completions and the man page, all from the one grammar.

mod man;

use super::{
    args::{self, Arguments, DisplayArgs},
    output::{Exit, Output, WIDTH},
};
use crate::{report::wrap, save::Error};
use clap::{Args, Command, CommandFactory, Subcommand};
use itertools::Itertools;

/// Commands that are in no topic are listed last.
const TOPICS: [(&str, &[&str]); 7] = [
    ("Starting", &["demo", "example", "new", "map", "simulate", "rules", "house"]),
    ("Playing", &["show", "order", "forecast", "step", "answer", "battle", "result", "roll", "ally", "do", "end"]),
    ("Time and people", &["remind", "deadline", "settle", "player", "piece", "absent", "admit", "withdraw"]),
    ("Posting", &["post", "webhook", "report", "announce", "story", "noun", "publish", "verify"]),
    ("Putting things right", &["undo", "redo", "log", "overrule", "correct", "check", "restore"]),
    ("Hosting over SSH", &["invite", "seat", "confirm", "revoke", "seal", "unseal"]),
    ("Other", &[]),
];

const EXAMPLES: &str = "  wartable demo                           try a campaign in mid-play
  wartable                                pick or set up a campaign
  wartable example nordland > setup.toml  a setup file to edit
  wartable new winter --setup setup.toml  start a campaign from it
  wartable order winter Red 1 move 6
  wartable step winter --to battles";

const STATUSES: [(Exit, &str); 5] = [
    (Exit::Done, "done"),
    (Exit::Refused, "refused, and nothing changed"),
    (Exit::Usage, "wrong usage"),
    (Exit::Waiting, "`step` is waiting"),
    (Exit::Partly, "some of the orders were refused"),
];

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print a script that makes your shell complete wartable's commands
    #[command(
        after_help = "Examples:\n  source <(wartable completions bash)\n  wartable completions zsh > ~/.zfunc/_wartable"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  wartable man | man -l -")]
    Man,
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let mut text = Vec::new();
    match task {
        Task::Completions { shell } => clap_complete::generate(shell, &mut commands_alone(), "wartable", &mut text),
        Task::Man => {
            man::write(&mut text).map_err(|error| Error::Other(format!("cannot make the man page: {error}")))?
        }
    }
    out.document(&String::from_utf8_lossy(&text));
    Ok(Exit::Done)
}

/// The grammar without the SAVE that may stand first, since zsh would take every command for that.
fn commands_alone() -> Command {
    let bare = Command::new("wartable").version(env!("CARGO_PKG_VERSION"));
    args::Task::augment_subcommands(DisplayArgs::augment_args(bare))
}

fn by_topic(grammar: &Command) -> Vec<(&'static str, Vec<&Command>)> {
    let is_listed = |command: &&Command| TOPICS.iter().any(|(_, names)| names.contains(&command.get_name()));
    let commands = |names: &[&str]| match names {
        [] => grammar.get_subcommands().filter(|command| !is_listed(command)).collect(),
        names => names.iter().filter_map(|name| grammar.find_subcommand(name)).collect(),
    };
    TOPICS.iter().map(|(topic, names)| (*topic, commands(names))).collect()
}

/// The grammar, with a help that lists its many commands by topic.
pub fn grammar() -> Command {
    const NAMES: usize = 12;
    let grammar = Arguments::command();
    let wrapped = |text: String, indent: usize| wrap(&text, WIDTH, &" ".repeat(indent)).join("\n");
    let line = |command: &Command| {
        wrapped(format!("  {:<NAMES$} {}", command.get_name(), command.get_about().unwrap_or_default()), NAMES + 3)
    };
    let topic =
        |(topic, commands): (&str, Vec<&Command>)| format!("{topic}:\n{}", commands.into_iter().map(line).join("\n"));
    let statuses = STATUSES.iter().map(|(exit, meaning)| format!("{} {meaning}", *exit as u8)).join("; ");
    let parts = [
        "{about-with-newline}\n{usage-heading} {usage}".into(),
        by_topic(&grammar).into_iter().map(topic).join("\n\n"),
        "Arguments:\n{positionals}\n\nOptions:\n{options}".into(),
        format!("Examples:\n{EXAMPLES}"),
        "Campaigns that are given by name are in your data folder, or in $WARTABLE_SAVES.\n\
         `wartable help COMMAND` explains a command, with examples."
            .into(),
        wrapped(format!("Exit status: {statuses}."), 0),
    ];
    grammar.help_template(parts.join("\n\n"))
}
