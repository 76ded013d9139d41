//! Finding a save's fault, and bringing a backup back.

use super::{
    Backups, Error, FORMAT, SaveFile, disk, files, format,
    lock::Lock,
    pictures::with_picture_of,
    store::{fit_to_save, replace, set_aside},
};
use crate::{form::Moment, history::Campaign};
use std::path::{Path, PathBuf};

/// Opens a save, and goes through its whole history.
pub fn check(path: &Path) -> Result<Campaign, Error> {
    let campaign = open(path)?;
    campaign.audit().map_err(|fault| Error::Other(format!("{}: {fault}", path.display())))?;
    Ok(campaign)
}

fn open(path: &Path) -> Result<Campaign, Error> {
    Ok(format::read(&files::read_save(path)?)?)
}

/// Whether the file is a save that only a later wartable can judge.
pub fn is_too_new(path: &Path) -> bool {
    format::declared(&files::head(path)) > Some(FORMAT)
}

/// What to put in a save's place.
#[derive(Debug, Clone, Copy)]
pub enum RestoreFrom<'a> {
    /// The newest backup that is sound, for a save that is not.
    Newest,
    /// The campaign as this turn began.
    Turn(u32),
    File(&'a Path),
}

pub struct Restored {
    pub file: SaveFile,
    pub from: PathBuf,
    /// Where the file that was replaced is kept, if there was one.
    pub kept: Option<PathBuf>,
    /// Whose orders went with it, in a sentence.
    pub lost: Option<String>,
}

/// Replaces a save, which may be damaged or missing. The old file is kept, and the record loses nothing.
pub fn restore(save: &Path, source: RestoreFrom, now: Moment) -> Result<Restored, Error> {
    let refuse = |why: &str| Err(Error::Other(format!("{} {why}", save.display())));
    if save.exists() && !save.is_file() {
        return refuse("is not a plain file");
    }
    let _lock = Lock::take(&disk::resolve(save).map_err(Error::io("read", save))?)?;
    let backups = Backups::of(save);
    let present = open(save).ok();
    let sound = present.as_ref().filter(|present| present.audit().is_ok());
    let sound_backups = || backups.newest_first().into_iter().filter_map(|path| Some((check(&path).ok()?, path)));
    let newest = || {
        let none = || format!("there is no sound backup of this campaign in {}", backups.folder.display());
        sound_backups().next().ok_or_else(|| Error::Other(none() + "; name a copy with --from"))
    };

    let (mut campaign, from) = match source {
        RestoreFrom::File(path) => {
            let path =
                Some(backups.folder.join(path)).filter(|kept| !path.exists() && kept.is_file()).unwrap_or(path.into());
            (check(&path)?, path)
        }
        _ if is_too_new(save) => return refuse("is from a newer wartable; install that, or name a copy with --from"),
        RestoreFrom::Newest if sound.is_some() => return refuse("is sound; to go back, give --turn or --from"),
        RestoreFrom::Newest => newest()?,
        RestoreFrom::Turn(turn) => {
            let (latest, from) = sound.map_or_else(newest, |sound| Ok((sound.clone(), save.into())))?;
            // The history gives any turn of this line of play. A turn's backup may be from an abandoned one.
            let begun = latest.at_start_of(turn);
            let backup = backups.of_turn(turn);
            match (begun, check(&backup).ok().filter(|kept| kept.is_same_as(&latest))) {
                (Ok(begun), Some(kept)) if kept.history().done() == begun.history().done() => (kept, backup),
                (Ok(begun), _) => (begun, from),
                (Err(_), Some(kept)) => (kept, backup),
                (Err(refusal), None) => return Err(refusal.into()),
            }
        }
    };
    if present.as_ref().is_some_and(|present| !present.is_same_as(&campaign)) {
        return refuse(&format!("and {} are different campaigns", from.display()));
    }
    let latest = present.clone().or_else(|| backups.newest_first().iter().find_map(|path| open(path).ok()));
    let lost = campaign.take_the_place_of(latest.as_ref(), now)?;
    if let Some(latest) = latest.filter(|latest| latest.is_same_as(&campaign)) {
        campaign = with_picture_of(campaign, &latest)?;
    }

    let text = fit_to_save(&campaign)?;
    let why = if sound.is_some() { "replaced" } else { "damaged" };
    let kept = save.exists().then(|| set_aside(save, &text, why)).transpose()?;
    let mut file = SaveFile::new(save, campaign, replace(save, text)?);
    file.keep_latest();
    Ok(Restored { file, from, kept, lost })
}
