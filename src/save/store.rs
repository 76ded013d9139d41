//! A save on disk. Every change is written at once, and the file is always the old save or the new.

use super::{
    Error,
    files::{LARGEST_FILE, read_source, too_large},
    format,
};
use crate::engine::{Campaign, Refusal};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};
use tempfile::NamedTempFile;

pub struct SaveFile {
    path: PathBuf,
    campaign: Campaign,
    /// The text that `campaign` was read from or written as.
    text: String,
    stamp: Stamp,
}

/// A cheap sign that the file has changed.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

impl SaveFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (stamp, source) = (stamp(path), read_source(path)?);
        Ok(Self { path: path.into(), campaign: format::read(&source)?, text: source.text, stamp })
    }

    /// Writes a new save, readable only by its owner. Never overwrites.
    pub fn create(path: &Path, campaign: Campaign) -> Result<Self, Error> {
        let text = format::write(&campaign);
        let create = || {
            stage(path, &text)?.persist_noclobber(path)?;
            sync_folder(path);
            Ok(())
        };
        create().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Error::Other(format!("{} exists already; choose another name", path.display()))
            }
            _ => Error::io("write", path)(error),
        })?;
        Ok(Self { path: path.into(), campaign, text, stamp: stamp(path) })
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes in what another process wrote, if the file looks changed. Returns whether it had.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        if stamp(&self.path) == self.stamp { Ok(false) } else { self.reload() }
    }

    fn reload(&mut self) -> Result<bool, Error> {
        self.stamp = stamp(&self.path);
        let source = read_source(&self.path)?;
        let changed = source.text != self.text;
        if changed {
            (self.campaign, self.text) = (format::read(&source)?, source.text);
        }
        Ok(changed)
    }

    /// Changes the campaign as it is on disk now, and saves it. If either fails, nothing has changed.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Campaign) -> Result<T, Refusal>) -> Result<T, Error> {
        // Resolved, so that a symbolic link stays a link and all its names share one lock.
        let target = self.path.canonicalize().map_err(Error::io("read", &self.path))?;
        let _lock = lock(&target).map_err(Error::io("write in the folder of", &self.path))?;
        self.reload()?;
        let mut campaign = self.campaign.clone();
        let outcome = change(&mut campaign)?;
        if campaign.history() != self.campaign.history() {
            let text = format::write(&campaign);
            replace(&target, &text).map_err(Error::io("write", &self.path))?;
            (self.campaign, self.text, self.stamp) = (campaign, text, stamp(&target));
        }
        Ok(outcome)
    }
}

/// Locks a file beside the save: a lock on the save itself would be lost by the rename.
fn lock(save: &Path) -> io::Result<File> {
    let path = save.with_file_name(hidden_name(save, "lock"));
    // Reading is enough to lock, so a lock file that another user made serves too.
    let file = File::open(&path).or_else(|_| File::options().create(true).append(true).open(&path))?;
    file.lock()?;
    Ok(file)
}

fn hidden_name(save: &Path, ending: &str) -> String {
    format!(".{}.{ending}", save.file_name().unwrap_or_default().to_string_lossy())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `text` in a synced temporary file beside `save`.
fn stage(save: &Path, text: &str) -> io::Result<NamedTempFile> {
    if text.len() > LARGEST_FILE {
        return Err(too_large());
    }
    let mut file =
        tempfile::Builder::new().prefix(&hidden_name(save, "")).suffix(".tmp").tempfile_in(folder_of(save))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn replace(save: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(save)?;
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let file = stage(save, text)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may keep the owner, and only a member the group; neither is worth losing the change for.
        let _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
    }
    file.as_file().set_permissions(old.permissions())?;
    file.persist(save)?;
    sync_folder(save);
    Ok(())
}

/// Makes the rename last. The change is made by now, so a file system that cannot do this is no failure.
fn sync_folder(save: &Path) {
    let _ = File::open(folder_of(save)).and_then(|folder| folder.sync_all());
}
