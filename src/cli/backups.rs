//! Checking a save, and bringing a backup back.

use super::{
    args::Save,
    output::{Exit, Output},
};
use crate::{
    engine::Viewer,
    history::Campaign,
    report,
    save::{self, Backups, Error, Folder, RestoreFrom, Restored},
    text::count,
};
use std::path::{Path, PathBuf};

/// Checking takes as long as reading, and a long campaign has hundreds of backups.
const MOST_LISTED: usize = 10;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Check a save and its whole history; for a damaged one, list the backups
    #[command(after_help = "Example:\n  wartable check winter")]
    Check(Save),
    /// Put a backup in a save's place, and keep the file that was there
    #[command(
        after_help = "Examples:\n  wartable restore winter         the newest sound backup of a damaged save\n  \
        wartable restore winter --turn 3\n  wartable restore winter --from copy.toml"
    )]
    Restore {
        #[command(flatten)]
        save: Save,
        /// Go back to the start of this turn
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
        /// Bring back this copy of the save
        #[arg(long, value_name = "FILE", conflicts_with = "turn")]
        from: Option<PathBuf>,
    },
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Check(save) => check(&Folder::locate_lost(&save.save)?, out),
        Task::Restore { save, turn, from } => {
            let wish =
                from.as_deref().map(RestoreFrom::File).or(turn.map(RestoreFrom::Turn)).unwrap_or(RestoreFrom::Newest);
            restore(&Folder::locate_lost(&save.save)?, wish, out)
        }
    }
}

fn summary(campaign: &Campaign) -> String {
    let standing = report::standing(&campaign.game().view(Viewer::Public));
    format!("{standing}, after {}", count(campaign.history().done().len(), "command"))
}

fn check(path: &Path, out: &mut Output) -> Result<Exit, Error> {
    let backups = Backups::of(path);
    match save::check(path) {
        Ok(campaign) => {
            out.line(format!("{} is sound. {}.", path.display(), summary(&campaign)));
            out.line(format!(
                "It has {} in {}.",
                count(backups.newest_first().len(), "backup"),
                backups.folder.display()
            ));
            Ok(Exit::Done)
        }
        Err(error) if save::is_too_new(path) => Err(error),
        Err(error) => {
            out.error(&error);
            list_backups(&backups, out);
            Ok(Exit::Refused)
        }
    }
}

fn list_backups(backups: &Backups, out: &mut Output) {
    let kept = backups.newest_first();
    if !kept.is_empty() {
        out.error_line(format!("\nBackups in {}, newest first:", backups.folder.display()));
    }
    let mut sound = 0;
    for (index, backup) in kept.iter().enumerate() {
        if sound == MOST_LISTED {
            out.error_line(format!("  and {} older", kept.len() - index));
            break;
        }
        let state = save::check(backup).map(|campaign| format!("sound: {}", summary(&campaign)));
        sound += usize::from(state.is_ok());
        let name = backup.file_name().unwrap_or_default().to_string_lossy();
        out.error_line(format!("  {name:<14}  {}", state.as_deref().unwrap_or("damaged")));
    }
    out.error_line(match sound {
        0 => "There is no sound backup. If you have a copy, `wartable restore SAVE --from FILE` brings it back.",
        _ => "`wartable restore SAVE` brings the newest sound one back, and keeps the damaged file.",
    });
}

fn restore(path: &Path, wish: RestoreFrom, out: &mut Output) -> Result<Exit, Error> {
    let Restored { mut file, from, kept, lost } = save::restore(path, wish, save::now())?;
    out.note_saved(&mut file);
    let source = if from == path { "its own history".into() } else { from.display().to_string() };
    out.line(format!("Restored {} from {source}.\n{}.", path.display(), summary(file.campaign())));
    lost.into_iter().for_each(|lost| out.line(lost));
    if let Some(kept) = kept {
        out.line(format!("The file that was there is kept as {}.", kept.display()));
    }
    Ok(Exit::Done)
}
