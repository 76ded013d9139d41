//! A club's own map.

use super::output::{Exit, Output};
use crate::save::Error;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Draw, import, check or generate a map
    #[command(subcommand)]
    Map(MapTask),
}

#[derive(clap::Subcommand)]
pub enum MapTask {
    #[command(flatten)]
    Draw(super::draw::Task),
}

pub fn run(Task::Map(task): Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        MapTask::Draw(task) => super::draw::run(task, out),
    }
}
