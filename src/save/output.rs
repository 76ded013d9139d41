//! Pictures and reports on disk.

use super::{Error, disk, files, format};
use std::{
    fs::{self, File, Metadata},
    io::{self, Write},
    os::{fd::AsFd, unix::fs::MetadataExt},
    path::Path,
};

/// Who may read a file that is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    /// Whoever could read the file that it replaces, or else whom the umask allows.
    Anyone,
    /// It holds a faction's secrets.
    Owner,
}

impl Readers {
    /// For what is written for one faction, or for all.
    pub fn of<Faction>(only: Option<Faction>) -> Self {
        if only.is_some() { Self::Owner } else { Self::Anyone }
    }
}

/// Writes a file, but never over a save. If that fails, what was there stays, and no half file is left. A link stays
/// a link, and a device or a pipe is written to.
pub fn write_file(path: &Path, bytes: &[u8], readers: Readers) -> Result<(), Error> {
    disk::resolve(path).iter().for_each(|target| disk::clear_strays(target));
    write_one_of_many(path, bytes, readers)
}

/// The same, without a look through the whole folder for stray temporary files.
pub fn write_one_of_many(path: &Path, bytes: &[u8], readers: Readers) -> Result<(), Error> {
    let write = || match fs::metadata(path).ok() {
        _ if is_save(path) => Err(io::Error::other("it is a campaign's save; choose another name")),
        // A shell that sends the output to a file holds that file open, so it must not be replaced.
        Some(old) if is_standard_output(&old) => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Some(old) if !old.is_file() => File::options().write(true).open(path)?.write_all(bytes),
        old => {
            let target = disk::resolve(path)?;
            let mode = if readers == Readers::Anyone && old.is_none() { disk::SHARED } else { disk::PRIVATE };
            let staged = disk::stage_only(&target, bytes, mode)?;
            match (old, readers) {
                (Some(old), Readers::Anyone) => disk::copy_permissions(staged.as_file(), &old)?,
                (Some(old), Readers::Owner) => disk::must_be_writable(&old)?,
                (None, _) => {}
            }
            Ok(staged.persist(target).map(drop)?)
        }
    };
    write().map_err(Error::io("write", path))
}

/// By its first lines, so that one with a mistake in it is still known.
pub fn is_save(path: &Path) -> bool {
    format::declared(&files::head(path)).is_some()
}

fn is_standard_output(file: &Metadata) -> bool {
    let output = io::stdout().as_fd().try_clone_to_owned().and_then(|output| File::from(output).metadata());
    output.is_ok_and(|output| (output.dev(), output.ino()) == (file.dev(), file.ino()))
}
