//! Looking back, and correcting.

use super::output::{Exit, Output};
use super::{args::Save, open};
use crate::save::Error;
use crate::{engine::Viewer, save::SaveFile};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print what has happened, with the ruling behind each event
    #[command(after_help = "Example:\n  wartable log winter --turn 3")]
    Log {
        #[command(flatten)]
        save: Save,
        /// Only this turn
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
    },
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Log { save, turn } => log(&open(save)?, turn, out),
    }
}

pub fn log(file: &SaveFile, only: Option<u32>, out: &mut Output) -> Result<Exit, Error> {
    let (campaign, reached) = (file.campaign(), file.campaign().game().turn());
    if let Some(turn) = only.filter(|&turn| turn > reached) {
        return Err(Error::Other(format!("there is no turn {turn} yet: the campaign is in turn {reached}")));
    }
    let wanted = |turn| only.is_none_or(|only| only == turn);
    let mut log = campaign.log(Viewer::Organizer, wanted)?;
    // A turn's last step also opens the next turn.
    log.pop_if(|last| last.heading);
    out.events(&log);
    for note in campaign.history().record.iter().filter(|note| wanted(note.turn())) {
        out.line(note.text());
    }
    Ok(Exit::Done)
}
