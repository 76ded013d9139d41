//! What any Unix tool owes its users: help, a man page, completions, pipes, and files named `-`.

use crate::support::{Club, Ran, SAVE};
use clap::Command;
use std::{fs::File, io, process::Stdio};

/// Each prints something, and changes nothing.
const PRINTING: [&str; 21] = [
    "--help",
    "--version",
    "help show",
    "man",
    "completions bash",
    "example nordland",
    "rules nordland",
    "show campaign.toml",
    "show campaign.toml --json",
    "log campaign.toml --commands",
    "order campaign.toml Red 1 hold --dry-run",
    "forecast campaign.toml",
    "remind campaign.toml",
    "deadline campaign.toml",
    "check campaign.toml",
    "report campaign.toml",
    "report campaign.toml --out /dev/stdout",
    "map draw campaign.toml --out -",
    "map check nordland",
    "map generate --rules vogen --sections 6",
    "simulate campaign.toml --campaigns 1 --turns 1",
];

/// Every command, the program itself too, with the words that call it.
fn commands() -> Vec<(String, Command)> {
    fn below(words: String, command: &Command) -> Vec<(String, Command)> {
        let inner = command.get_subcommands().flat_map(|inner| below(format!("{words} {}", inner.get_name()), inner));
        [(words.clone(), command.clone())].into_iter().chain(inner).collect()
    }
    below("wartable".into(), &wartable::cli::grammar())
}

fn run_into(club: &Club, line: &str, output: impl Into<Stdio>) -> Ran {
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_wartable"));
    program.args(line.split(' ')).current_dir(&club.0).env("WARTABLE_SAVES", club.path("saves"));
    program.stdout(output).output().unwrap().into()
}

#[test]
fn every_argument_has_help_and_every_command_an_example() {
    for (words, command) in commands() {
        for argument in command.get_arguments() {
            assert!(argument.get_help().is_some(), "{words}: {}", argument.get_id());
        }
        let examples = command.get_after_help().unwrap_or_default().to_string();
        assert!(command.get_about().is_some() && (words == "wartable" || examples.contains(&words)), "{words}");
        for example in examples.lines().filter(|line| line.starts_with(' ')) {
            assert!(example.len() <= 80, "{example}");
        }
    }
}

#[test]
fn the_man_page_and_the_completions_have_every_command_and_flag() {
    let club = Club::new();
    let man = club.ok("man").replace("\\-", "-");
    let scripts = ["bash", "zsh", "fish"].map(|shell| club.ok(&format!("completions {shell}")));
    for (words, command) in commands().into_iter().skip(1) {
        let (_, part) = man.split_once(&format!(".SS \"{words}\"")).expect(&words);
        let part = part.split("\n.S").next().unwrap();
        for flag in command.get_arguments().filter_map(|argument| argument.get_long()) {
            assert!(part.contains(&format!("--{flag}")), "{words} --{flag}");
            assert!(scripts.iter().all(|script| script.contains(flag)), "{words} --{flag}");
        }
        assert!(scripts.iter().all(|script| script.contains(command.get_name())), "{words}");
    }
    assert!(["EXAMPLES", "EXIT STATUS", "WARTABLE_SAVES", "NO_COLOR", "FILES"].iter().all(|word| man.contains(word)));
    assert!(scripts.iter().all(|script| script.contains("greyhawk")));
    assert!(scripts[1].contains("case $line[1] in") && !scripts[1].contains("$line[2]"), "zsh must see the first word");
}

#[test]
fn output_is_plain_lines_and_a_closed_pipe_is_no_failure_but_a_full_disk_is() {
    let club = Club::with_skirmish();
    club.does("order Blue 1 hold");
    for line in PRINTING {
        let printed = club.ok(line);
        assert!(printed.ends_with('\n') && !printed.contains('\x1b') && !printed.contains("Wrote "), "{line}");

        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let piped = run_into(&club, line, writer);
        assert_eq!((piped.status, piped.err.as_str()), (0, ""), "{line}");

        if let Ok(full) = File::options().write(true).open("/dev/full") {
            let failed = run_into(&club, line, full);
            assert!(failed.status == 1 && failed.err.contains("cannot write the output"), "{line}: {}", failed.err);
        }
    }
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let club = Club::with_skirmish();
    let fed = |line: &str, input: &str| club.call(&shlex::split(line).unwrap(), input).status;
    assert_eq!(club.does("report --out -"), club.does("report"));
    assert!(club.ok(&format!("map draw {SAVE} --out -")).starts_with("<svg") && !club.path("-").exists());
    assert_eq!(fed("new winter --setup -", &club.ok("example vogen")), 0);
    club.does("report --out before.txt");
    club.does("step --to orders --defaults");
    assert_eq!(fed("verify before.txt -", &club.does("report --turn 1")), 0);
}
