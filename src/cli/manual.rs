//! Help by topic, shell completions and the man page, all from the one grammar.

use super::{
    args::Arguments,
    output::{Exit, Output},
};
use crate::save::Error;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use itertools::Itertools;
use std::io::{self, Write};

/// Commands that are in no topic are listed last.
const TOPICS: [(&str, &[&str]); 7] = [
    ("Starting", &["demo", "example", "new", "map", "simulate", "rules"]),
    ("Playing", &["show", "order", "forecast", "step", "answer", "battle", "result", "roll", "ally", "do", "end"]),
    ("Time and people", &["remind", "deadline", "settle", "player", "absent", "admit", "withdraw"]),
    ("Posting", &["report", "publish", "verify"]),
    ("Putting things right", &["undo", "redo", "log", "overrule", "correct", "check", "restore"]),
    ("Hosting over SSH", &["invite", "seat", "confirm", "revoke", "seal", "unseal"]),
    ("Other", &[]),
];

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print a script that makes your shell complete wartable's commands
    #[command(
        after_help = "Example:\n  wartable completions bash > ~/.local/share/bash-completion/completions/wartable"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Example:\n  wartable man | man -l -")]
    Man,
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let mut text = Vec::new();
    match task {
        Task::Completions { shell } => clap_complete::generate(shell, &mut Arguments::command(), "wartable", &mut text),
        Task::Man => man_page(&mut text).map_err(|error| Error::Other(format!("cannot make the man page: {error}")))?,
    }
    out.line(String::from_utf8_lossy(&text).trim_end());
    Ok(Exit::Done)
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
    let grammar = Arguments::command();
    let line = |command: &Command| {
        let line = format!("  {:<12} {}", command.get_name(), command.get_about().unwrap_or_default());
        crate::report::wrap(&line, 80, &" ".repeat(15)).join("\n") + "\n"
    };
    let topics = by_topic(&grammar)
        .into_iter()
        .map(|(topic, commands)| format!("{topic}:\n{}", commands.into_iter().map(line).join("")))
        .join("\n");
    grammar.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{topics}\nArguments:\n{{positionals}}\n\nOptions:\n{{options}}{{after-help}}"))
}

/// One page, with a part for each command.
fn man_page(page: &mut Vec<u8>) -> io::Result<()> {
    let mut grammar = Arguments::command().disable_help_subcommand(true);
    grammar.build();
    let whole = Man::new(grammar.clone());
    whole.render_title(page)?;
    whole.render_name_section(page)?;
    whole.render_synopsis_section(page)?;
    whole.render_description_section(page)?;
    whole.render_options_section(page)?;
    for (topic, commands) in by_topic(&grammar) {
        writeln!(page, ".SH \"{}\"", topic.to_uppercase())?;
        for command in commands.into_iter().flat_map(|command| [command].into_iter().chain(command.get_subcommands())) {
            writeln!(page, ".SS \"{}\"", command.get_bin_name().unwrap_or(command.get_name()))?;
            verbatim(page, &command.clone().term_width(72).render_help().to_string())?;
        }
    }
    writeln!(page, ".SH NOTES")?;
    verbatim(page, &grammar.get_after_help().unwrap_or_default().to_string())
}

fn verbatim(page: &mut Vec<u8>, text: &str) -> io::Result<()> {
    let escaped = |line: &str| {
        format!("\\&{}", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq").replace('`', "\\(ga"))
    };
    writeln!(page, ".nf\n{}\n.fi", text.lines().map(escaped).join("\n"))
}
