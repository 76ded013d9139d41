//! A save on disk. Every change is written at once, and the file is always the old save or the new.

use super::{
    Backups, Error, disk,
    files::{self, LARGEST_SAVE, Stamp},
    format, index,
    lock::Lock,
    migrate,
    pictures::{self, Pictured},
    plain,
};
use crate::{
    document::is_too_dense,
    form::{Refusal, not_now},
    history::{Campaign, Correction},
    picture::ClubPicture,
};
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

pub struct SaveFile {
    path: PathBuf,
    campaign: Campaign,
    version: Version,
    /// The stamp at the last look. It is not the version's if the file could not be read then.
    seen: Option<Stamp>,
    warning: Option<String>,
}

/// The file that a campaign was read from or written as.
pub(super) struct Version {
    /// Empty until the whole file has been read and checked.
    text: String,
    stamp: Option<Stamp>,
    /// While it is open, no later version can be given its inode, and so pass for it.
    _file: Arc<File>,
}

impl Version {
    fn written(file: File, text: String) -> Self {
        // Its lock only marked it as a temporary file in use.
        let _ = file.unlock();
        Self { text, stamp: file.metadata().ok().as_ref().map(Stamp::of), _file: file.into() }
    }
}

impl SaveFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (file, metadata) = files::open(path).map_err(Error::io("read", path))?;
        let source = files::read_opened(path, &file, &metadata, LARGEST_SAVE)?;
        let campaign = format::read(&source)?;
        Ok(Self::new(
            path,
            campaign,
            Version { text: source.text, stamp: Some(Stamp::of(&metadata)), _file: file.into() },
        ))
    }

    /// Leaves the history unread until someone looks back. All of it is read and checked before the first change.
    pub fn open_lazily(path: &Path) -> Result<Self, Error> {
        if !path.is_file() {
            return Self::open(path);
        }
        let (file, metadata) = files::open(path).map_err(Error::io("read", path))?;
        let file = Arc::new(file);
        let version = Version { text: String::new(), stamp: Some(Stamp::of(&metadata)), _file: file.clone() };
        let campaign = (metadata.len() <= LARGEST_SAVE as u64).then(|| index::open(&file, metadata.len())).flatten();
        campaign.map_or_else(|| Self::open(path), |campaign| Ok(Self::new(path, campaign, version)))
    }

    pub(super) fn new(path: &Path, campaign: Campaign, version: Version) -> Self {
        Self { path: path.into(), campaign, seen: version.stamp, version, warning: None }
    }

    /// Writes a new save, readable only by its owner. Never overwrites.
    pub fn create(path: &Path, campaign: Campaign) -> Result<Self, Error> {
        Self::create_on(path, campaign, None)
    }

    /// The same, with its own copy of the club's picture.
    pub fn create_on(path: &Path, mut campaign: Campaign, pictured: Option<Pictured>) -> Result<Self, Error> {
        let mut text = fit_to_save(&campaign)?;
        let taken = || Error::Other(format!("{} exists already; choose another name", path.display()));
        let must_be_free = || if path.symlink_metadata().is_ok() { Err(taken()) } else { Ok(()) };
        must_be_free()?;
        let _lock = Lock::take(path)?;
        must_be_free()?;
        if let Some(pictured) = pictured {
            campaign = pictured.keep(&campaign, path)?;
            text = fit_to_save(&campaign)?;
        }
        let create = || {
            let staged = disk::stage(path, text.as_bytes(), disk::PRIVATE)?;
            staged.as_file().sync_all()?;
            // First, so that the new save never stands beside a deleted campaign's backups.
            Backups::of(path).retire()?;
            Ok(staged.persist_noclobber(path)?)
        };
        let file = create().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::AlreadyExists => taken(),
            _ => Error::io("write", path)(error),
        })?;
        disk::sync_folder_of(path);
        let mut created = Self::new(path, campaign, Version::written(file, text));
        created.warning =
            created.back_up(|backups| backups.keep_turn(created.campaign.game().turn(), &created.version.text));
        Ok(created)
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the campaign's copy of the club's picture, if it has one. The error is a warning: draw without it.
    pub fn picture(&self) -> Result<Option<ClubPicture>, String> {
        pictures::kept(&self.campaign.game().names().map, &self.path)
    }

    /// Gives the campaign a picture and outlines. That is no move in the game, so it is not in the history.
    pub fn attach(&mut self, pictured: Pictured) -> Result<(), Error> {
        let _lock = self.lock()?;
        self.commit(pictured.keep(&self.campaign, &self.path)?)
    }

    /// What went wrong besides the last change, which was saved: a backup that failed. It is given once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Takes in what another process wrote. Returns whether there was anything. While there is not, it costs one `stat`.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        let stamp = Stamp::at(&self.path);
        if std::mem::replace(&mut self.seen, stamp) == stamp { Ok(false) } else { self.reload() }
    }

    fn reload(&mut self) -> Result<bool, Error> {
        let Self { campaign, version, seen, .. } = Self::open(&self.path)?;
        let changed = version.text != self.version.text;
        (self.campaign, self.version, self.seen) = (campaign, version, seen);
        Ok(changed)
    }

    /// Changes the campaign as it is on disk now, and saves it. If either fails, nothing has changed.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Campaign) -> Result<T, Refusal>) -> Result<T, Error> {
        let _lock = self.lock()?;
        let mut campaign = self.campaign.clone();
        let outcome = change(&mut campaign)?;
        // The position never changes without the history, and the record is part of that.
        if campaign.history() != self.campaign.history() {
            self.commit(campaign)?;
        }
        Ok(outcome)
    }

    /// Saves a correction, unless the campaign has changed since it was worked out.
    /// Returns where the abandoned line of play is kept.
    pub fn correct(&mut self, correction: Correction) -> Result<PathBuf, Error> {
        let _lock = self.lock()?;
        if !correction.is_for(&self.campaign) {
            let stale = "the campaign has changed since this correction was worked out; look at it again";
            return not_now(stale);
        }
        let corrected = pictures::with_picture_of(correction.campaign, &self.campaign)?;
        let kept = set_aside(&self.path, &self.version.text, "abandoned")?;
        self.commit(corrected).inspect_err(|_| drop(fs::remove_file(&kept)))?;
        Ok(kept)
    }

    /// Locks the save, and catches up with it.
    fn lock(&mut self) -> Result<Lock, Error> {
        let find = || Ok((disk::resolve(&self.path)?, self.path.metadata()?.is_file()));
        let lock = match find().map_err(Error::io("read", &self.path))? {
            (target, true) => Lock::take(&target)?,
            _ => return Err(Error::Other(format!("cannot change {}: it is not a plain file", self.path.display()))),
        };
        // Opened, not only looked at, since that makes a network file system ask its server.
        let (_, now) = files::open(&self.path).map_err(Error::io("read", &self.path))?;
        if Some(Stamp::of(&now)) != self.version.stamp || self.version.text.is_empty() {
            self.reload()?;
        }
        Ok(lock)
    }

    fn commit(&mut self, campaign: Campaign) -> Result<(), Error> {
        let text = fit_to_save(&campaign)?;
        let kept =
            migrate::backup_name(&self.version.text).map(|name| set_aside(&self.path, &text, &name)).transpose()?;
        let version = replace(&self.path, text).inspect_err(|_| drop(kept.map(fs::remove_file)))?;
        let old = std::mem::replace(self, Self::new(&self.path, campaign, version));
        let old_turn = old.campaign.game().turn();
        let turn = self.campaign.game().turn();
        self.warning = self.back_up(|backups| {
            // A save that was copied here, or whose backup failed, has none for its turn.
            if !backups.of_turn(old_turn).exists() {
                backups.keep_turn(old_turn, &old.version.text)?;
            }
            if turn > old_turn {
                backups.keep_turn(turn, &self.version.text)?;
            }
            backups.keep_latest(&self.version.text)
        });
        Ok(())
    }

    /// Keeps a copy of what a restore has just written.
    pub(super) fn keep_latest(&mut self) {
        self.warning = self.back_up(|backups| backups.keep_latest(&self.version.text));
    }

    /// The change is saved by now, so a failure is only a warning.
    fn back_up(&self, keep: impl FnOnce(Backups) -> io::Result<()>) -> Option<String> {
        let error = Backups::of(&self.path).claimed_by(&self.version.text).and_then(keep).err()?;
        Some(format!(
            "the campaign is saved, but no backup could be made in {}: {}",
            Backups::of(&self.path).folder.display(),
            plain(&error)
        ))
    }
}

/// Keeps the file that is about to be replaced among the backups of the campaign that `text` holds.
pub(super) fn set_aside(save: &Path, text: &str, why: &str) -> Result<PathBuf, Error> {
    let kept = Backups::of(save).claimed_by(text).and_then(|backups| backups.set_aside(why));
    kept.map_err(|error| Error::io("keep the present file in", &Backups::of(save).folder)(error))
}

/// The campaign's text, unless that could not be opened again.
pub(super) fn fit_to_save(campaign: &Campaign) -> Result<String, Refusal> {
    let text = format::write(campaign);
    let game = campaign.game();
    let fault = if text.len() > LARGEST_SAVE {
        Some(format!("it would be larger than the limit of {} MB", LARGEST_SAVE >> 20))
    } else if is_too_dense(&text) {
        Some("it would have too many keys and values".into())
    } else {
        game.at_position(&game.position()).err().map(|fault| fault.message)
    };
    match fault {
        Some(fault) => not_now(format!("nothing was saved, since the save could not be opened again: {fault}")),
        None => Ok(text),
    }
}

/// Puts `text` in the place of the file that `save` leads to, so that a link stays a link. Hold the lock.
pub(super) fn replace(save: &Path, text: String) -> Result<Version, Error> {
    let target = disk::resolve(save).map_err(Error::io("read", save))?;
    let write = || {
        let staged = disk::stage(&target, text.as_bytes(), disk::PRIVATE)?;
        fs::metadata(&target).map_or(Ok(()), |old| disk::copy_permissions(staged.as_file(), &old))?;
        staged.as_file().sync_all()?;
        Ok(staged.persist(&target)?)
    };
    let file = write().map_err(|error: io::Error| match error.kind() {
        io::ErrorKind::PermissionDenied => Error::io("write in the folder of", save)(error),
        _ => Error::io("write", save)(error),
    })?;
    disk::sync_folder_of(&target);
    Ok(Version::written(file, text))
}
