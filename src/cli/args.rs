//! The top of the command line's grammar, and the arguments that many tasks share.

use super::output::WIDTH;
use crate::{
    rules,
    save::{Error, Folder, SaveFile},
};
use clap::{
    Arg, Args, Command, Parser, Subcommand,
    builder::{PossibleValue, StringValueParser, TypedValueParser},
};
use std::{ffi::OsStr, path::PathBuf};

#[derive(Parser, Default)]
#[command(name = "wartable", version, about, args_conflicts_with_subcommands = true, max_term_width = WIDTH)]
pub struct Arguments {
    /// Open the dashboard on this campaign: a path, or a name in the saves folder
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub display: DisplayArgs,
    #[command(subcommand)]
    pub command: Option<Task>,
}

#[derive(Args, Default)]
pub struct DisplayArgs {
    /// Draw the dashboard with ASCII only (the default where the locale is not UTF-8)
    #[arg(long)]
    pub ascii: bool,
}

#[derive(Args)]
pub struct Save {
    /// A save's path, or the name of a campaign in the saves folder
    pub save: PathBuf,
}

impl Save {
    pub fn open(&self) -> Result<SaveFile, Error> {
        SaveFile::open(&Folder::locate(&self.save)?)
    }

    /// For the dashboard, whose first frame should not wait for old turns.
    pub fn open_lazily(&self) -> Result<SaveFile, Error> {
        SaveFile::open_lazily(&Folder::locate(&self.save)?)
    }
}

/// Shows the rule sets in help and completions. It takes any text, since a name may be cut short.
#[derive(Clone)]
pub struct RuleSets;

impl TypedValueParser for RuleSets {
    type Value = String;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, typed: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, typed)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(rules::ALL.iter().map(|rules| PossibleValue::new(rules.info.id))))
    }
}

#[derive(Subcommand)]
pub enum Task {
    #[command(flatten)]
    Starting(super::starting::Task),
    #[command(flatten)]
    Show(super::show::Task),
    #[command(flatten)]
    Orders(super::orders::Task),
    #[command(flatten)]
    Play(super::play::Task),
    #[command(flatten)]
    Overrule(super::overrule::Task),
    #[command(flatten)]
    Past(super::past::Task),
    #[command(flatten)]
    Maps(super::maps::Task),
    #[command(flatten)]
    Reports(super::reports::Task),
    #[command(flatten)]
    Posting(super::posting::Task),
    #[command(flatten)]
    Backups(super::backups::Task),
    #[command(flatten)]
    Simulate(super::simulate::Task),
    #[command(flatten)]
    Schedule(super::schedule::Task),
    #[command(flatten)]
    People(super::people::Task),
    #[command(flatten)]
    Hosting(super::hosting::Task),
    #[command(flatten)]
    Config(super::config::Task),
    #[command(flatten)]
    Manual(super::manual::Task),
}

/// What a campaign's map is drawn on.
#[derive(clap::Args)]
pub struct PictureArgs {
    /// Draw the map afresh, and not on the club's own picture
    #[arg(long)]
    pub no_picture: bool,
}
