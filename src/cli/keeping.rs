//! Checking a save, and bringing a backup back.

use super::output::{Exit, Output};
use crate::save::Error;

#[derive(clap::Subcommand)]
pub enum Task {}

pub fn run(task: Task, _: &mut Output) -> Result<Exit, Error> {
    match task {}
}
