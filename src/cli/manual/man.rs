//! The man page.

use super::{EXAMPLES, STATUSES, by_topic};
use crate::{cli::args::Arguments, text::or_list};
use clap::{Arg, Command, CommandFactory, builder::PossibleValue};
use clap_mangen::Man;
use itertools::Itertools;
use std::io::{self, Write};

const DESCRIPTION: &str = "\
Without a command, wartable opens its dashboard: on SAVE, or on the list of your campaigns, where a new one can be set up.
There, ? lists the keys. The commands below do the same work from a shell or a script. Every change is saved at once, \
and `undo` takes it back.";

const ENVIRONMENT: [(&str, &str); 6] = [
    ("WARTABLE_SAVES", "The folder of the campaigns that are given by name."),
    ("NO_COLOR", "If it is not empty, neither the dashboard nor the help has colours."),
    ("LC_ALL, LC_CTYPE, LANG", "Unless the first that is set names UTF-8, maps and plots are drawn in ASCII."),
    ("TZ", "The time zone of a campaign's first deadline, unless `deadline --zone` has given one."),
    ("RAYON_NUM_THREADS", "How many threads `simulate` uses without --threads."),
    ("SSH_ORIGINAL_COMMAND", "What `seat` is asked to do. sshd sets it."),
];

const FILES: [(&str, &str); 1] = [(
    "~/.local/share/wartable/saves/",
    "The campaigns that are given by name, on Linux and without WARTABLE_SAVES. `wartable check SAVE` says where a \
     campaign and its backups are.",
)];

/// One page, with a part for each command.
pub fn write(page: &mut Vec<u8>) -> io::Result<()> {
    let mut grammar = Arguments::command().disable_help_subcommand(true);
    grammar.build();
    let whole = Man::new(grammar.clone());
    whole.render_title(page)?;
    whole.render_name_section(page)?;
    // Unhyphenated and ragged, so that flags can be searched for and copied.
    writeln!(page, ".nh\n.ad l\n.SH SYNOPSIS\n.B wartable\n[\\fB\\-\\-ascii\\fR] [\\fISAVE\\fR]\n.br")?;
    writeln!(page, ".B wartable\n\\fICOMMAND\\fR [\\fIARGUMENTS\\fR]")?;
    writeln!(page, ".SH DESCRIPTION\n{}", escaped(DESCRIPTION))?;
    whole.render_options_section(page)?;
    for (topic, commands) in by_topic(&grammar) {
        writeln!(page, ".SH \"{}\"", topic.to_uppercase())?;
        for command in commands.into_iter().flat_map(|command| [command].into_iter().chain(command.get_subcommands())) {
            command_part(page, command)?;
        }
    }
    writeln!(page, ".SH EXAMPLES\n.nf\n{}\n.fi", escaped(EXAMPLES))?;
    writeln!(page, ".SH \"EXIT STATUS\"")?;
    STATUSES.iter().try_for_each(|(exit, meaning)| item(page, &(*exit as u8).to_string(), meaning))?;
    for (heading, items) in [("ENVIRONMENT", &ENVIRONMENT[..]), ("FILES", &FILES)] {
        writeln!(page, ".SH {heading}")?;
        items.iter().try_for_each(|(name, meaning)| item(page, name, meaning))?;
    }
    Ok(())
}

fn command_part(page: &mut Vec<u8>, command: &Command) -> io::Result<()> {
    writeln!(page, ".SS \"{}\"", command.get_bin_name().unwrap_or(command.get_name()))?;
    writeln!(page, "{}.", escaped(&command.get_about().unwrap_or_default().to_string()))?;
    writeln!(page, ".PP\n{}", escaped(&command.clone().render_usage().to_string()).replace('\n', "\n.br\n"))?;
    for argument in command.get_arguments().filter(|argument| argument.get_id() != "help") {
        let short = argument.get_short().map(|letter| format!("-{letter}, ")).unwrap_or_default();
        item(page, &format!("{short}{argument}"), &meaning(argument))?;
    }
    // Examples are indented, and must not be broken. Prose is.
    for line in command.get_after_help().unwrap_or_default().to_string().lines() {
        match line {
            "" => {}
            _ if line.starts_with(' ') => writeln!(page, ".nf\n{}\n.fi", escaped(line))?,
            _ => writeln!(page, ".PP\n{}", escaped(line))?,
        }
    }
    Ok(())
}

/// An argument's help, with the values that it takes.
fn meaning(argument: &Arg) -> String {
    let mut text = argument.get_help().unwrap_or_default().to_string();
    if argument.get_action().takes_values() {
        let values = argument.get_possible_values();
        if !values.is_empty() {
            text += &format!(" [{}]", or_list(values.iter().map(PossibleValue::get_name)));
        }
        text.extend(argument.get_default_values().iter().map(|value| format!(" [default: {}]", value.display())));
    }
    text
}

fn item(page: &mut Vec<u8>, name: &str, meaning: &str) -> io::Result<()> {
    writeln!(page, ".TP\n\\fB{}\\fR\n{}", escaped(name), escaped(meaning))
}

/// Lines that roff prints as they are, so that they can be copied into a shell.
fn escaped(text: &str) -> String {
    const SIGNS: [(char, &str); 5] = [('\\', "\\e"), ('-', "\\-"), ('\'', "\\(aq"), ('`', "\\(ga"), ('~', "\\(ti")];
    let line = |line: &str| SIGNS.iter().fold(line.to_owned(), |line, (sign, escape)| line.replace(*sign, escape));
    text.lines().map(|each| format!("\\&{}", line(each))).join("\n")
}
