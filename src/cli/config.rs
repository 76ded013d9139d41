//! The file of the dashboard's theme and keys.

use super::{
    lookup,
    output::{Exit, Output},
};
use crate::{
    save::Error,
    tui::{Config, Theme},
};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print the dashboard's usual theme and keys as a file to edit, or check yours
    #[command(after_help = "The dashboard reads $WARTABLE_CONFIG, or else ~/.config/wartable/config.toml (on Linux).

Examples:
  wartable config > config.toml
  wartable config --check")]
    Config {
        /// List the mistakes in your file, or in FILE
        #[arg(long, value_name = "FILE")]
        check: Option<Option<PathBuf>>,
    },
}

pub fn run(Task::Config { check }: Task, out: &mut Output) -> Result<Exit, Error> {
    let Some(given) = check else {
        out.document(&Config::defaults());
        return Ok(Exit::Done);
    };
    let Some(path) = given.or_else(Config::file) else {
        let usual = Config::usual_file().map_or_else(String::new, |path| format!(" Its place is {}.", path.display()));
        out.document(&format!("You have no config file, so the defaults hold.{usual}\n"));
        return Ok(Exit::Done);
    };
    Config::read(&lookup::read(&path)?, Theme::USUAL)?;
    out.document(&format!("{} has no mistakes.\n", path.display()));
    Ok(Exit::Done)
}
