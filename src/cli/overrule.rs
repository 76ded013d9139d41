//! Overrulings, newcomers, withdrawals and the forecast.

use super::{
    args::Save,
    change, lookup,
    output::{Exit, Output},
};
use crate::{
    club::ClubGame,
    engine::Viewer,
    form::{Actor, ClubCommand, FormId, Refusal, Word},
    names::Named,
    save::{self, Error},
};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Change the position by hand, with a reason that everyone can read
    #[command(after_help = "Examples:
  wartable overrule winter                    list what can be overruled
  wartable overrule winter owner 38 Red --reason \"Red took it in turn 2\"
  wartable overrule winter remove Blue 2 --reason \"raised by mistake\"
  wartable overrule winter colour Red crimson
  wartable overrule winter option turns 20 --reason \"agreed by all\"")]
    Overrule {
        #[command(flatten)]
        save: Save,
        /// What to change, and its new value
        #[arg(allow_negative_numbers = true)]
        words: Vec<String>,
        /// Why, for the log and the record
        #[arg(long, value_name = "TEXT", requires = "words")]
        reason: Option<String>,
    },
    /// Print the rules in force as a file, or replace the club's own
    #[command(after_help = "Examples:
  wartable house winter > club.toml
  wartable house winter --file club.toml --reason \"agreed by all\"")]
    House {
        #[command(flatten)]
        save: Save,
        /// The club's rules from now on; - is standard input
        #[arg(long, value_name = "FILE", requires = "reason")]
        file: Option<PathBuf>,
        /// Why, for the log and the record
        #[arg(long, value_name = "TEXT", requires = "file")]
        reason: Option<String>,
    },
    /// Let a faction join late, or come back after it was out
    #[command(
        after_help = "Examples:\n  wartable admit winter White\n  wartable admit winter White --at 12 --army Skaven"
    )]
    Admit {
        #[command(flatten)]
        save: Save,
        /// The new faction's name, or that of one which is out
        name: String,
        /// Where it starts [default: the legal start that is farthest from anyone's land]
        #[arg(long, value_name = "SECTION")]
        at: Option<String>,
        /// The army that it plays
        #[arg(long, value_name = "NAME")]
        army: Option<String>,
        /// The team that it joins
        #[arg(long, value_name = "NAME")]
        team: Option<String>,
        /// Why, for the log and the record
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Take a faction out of the campaign
    #[command(
        after_help = "Examples:\n  wartable withdraw winter Blue\n  wartable withdraw winter Blue --to Red --reason \"moved away\""
    )]
    Withdraw {
        #[command(flatten)]
        save: Save,
        /// The faction that leaves
        faction: String,
        /// Give its land to this faction, rather than to nobody
        #[arg(long, value_name = "FACTION")]
        to: Option<String>,
        /// Why, for the log and the record
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Print the odds of the pending orders, the battles that may follow, and warnings
    #[command(after_help = "Examples:\n  wartable forecast winter\n  wartable forecast winter --for Red")]
    Forecast {
        #[command(flatten)]
        save: Save,
        /// Use only what this faction knows, so that it can be sent to its player
        #[arg(long = "for", value_name = "FACTION")]
        faction: Option<String>,
    },
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Overrule { save, words, .. } if words.is_empty() => {
            out.page(&save.open()?.campaign().game().overruling_help()?);
            Ok(Exit::Done)
        }
        Task::Overrule { save, words, reason } => {
            give_ruling(save, ClubCommand::Overrule, reason, out, |_| Ok(fields(&words)))
        }
        Task::House { save, file: None, .. } => {
            out.document(&save.open()?.campaign().game().house_file());
            Ok(Exit::Done)
        }
        Task::House { save, file: Some(file), reason } => {
            let load = |wanted, name: &str| save::load(lookup::folder_of(&file), wanted, name);
            let rules = save.open()?.campaign().game().house_line(&lookup::read(&file)?, &load)?;
            give_ruling(save, ClubCommand::Overrule, reason, out, |_| Ok(flagged("house", Some(rules))))
        }
        Task::Admit { save, name, at, army, team, reason } => {
            give_ruling(save, ClubCommand::Admit, reason, out, |game| {
                let at = match at {
                    None => game.usual_start(&name)?.map(|at| at.name(game.names())),
                    given => given,
                };
                Ok([name]
                    .into_iter()
                    .chain(at)
                    .map(Word::whole)
                    .chain(flagged("army", army))
                    .chain(flagged("team", team))
                    .collect())
            })
        }
        Task::Withdraw { save, faction, to, reason } => give_ruling(save, ClubCommand::Withdraw, reason, out, |_| {
            Ok([Word::whole(faction)].into_iter().chain(flagged("to", to)).collect())
        }),
        Task::Forecast { save, faction } => {
            let file = save.open()?;
            let game = file.campaign().game();
            let viewer = lookup::reader(game, faction.as_deref())?.map_or(game.club().organizer(), Viewer::Faction);
            out.page(&game.forecast(viewer));
            Ok(Exit::Done)
        }
    }
}

/// Makes one of the organizer's changes. `fields` are the words of its form, before the reason.
fn give_ruling(
    save: Save,
    command: ClubCommand,
    reason: Option<String>,
    out: &mut Output,
    fields: impl FnOnce(&ClubGame) -> Result<Vec<Word>, Refusal>,
) -> Result<Exit, Error> {
    let mut file = save.open()?;
    change::batch(&mut file, Actor::Organizer, out, |batch| {
        let words = [fields(batch.game())?, flagged("because", reason)].concat();
        batch.apply(&batch.game().fill_from(FormId::Club(command), &words)?)
    })?;
    change::print_if_waiting(&change::view(&file, Actor::Organizer), out);
    Ok(Exit::Done)
}

/// One argument is a whole line. Among several, each is one word, and what the shell kept together is one name.
fn fields(arguments: &[String]) -> Vec<Word> {
    match arguments {
        [line] => Word::split(line),
        _ => arguments.iter().map(|text| Word { text: text.clone(), whole: text.contains(' ') }).collect(),
    }
}

/// A flag's value, after the word that stands for the flag.
fn flagged(word: &str, value: Option<String>) -> Vec<Word> {
    value.map_or_else(Vec::new, |value| [Word::split(word), vec![Word::whole(value)]].concat())
}
