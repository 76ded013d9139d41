//! One writer at a time.

use super::{Error, disk, files::Stamp};
use rustix::fs::{Mode, OFlags};
use std::{
    fs::{File, Permissions, TryLockError},
    io,
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::Path,
    thread,
    time::{Duration, Instant},
};

/// A writer needs milliseconds. One that has written nothing for this long is stopped or stuck.
const PATIENCE: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(3);

/// Held until it is dropped, or the process ends in any way.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Locks a file beside the save, since a lock on the save itself would be lost by the rename.
    pub fn take(save: &Path) -> Result<Self, Error> {
        let path = save.with_file_name(format!(".{}.lock", disk::name_of(save)));
        let file = open(&path).map_err(Error::io("write in the folder of", save))?;

        let mut seen = None;
        let mut since = Instant::now();
        while let Err(error) = file.try_lock() {
            let stamp = Stamp::at(save);
            match error {
                TryLockError::Error(error) => return Err(Error::io("lock", &path)(error)),
                TryLockError::WouldBlock if stamp != seen => (seen, since) = (stamp, Instant::now()),
                TryLockError::WouldBlock if since.elapsed() < PATIENCE => thread::sleep(PAUSE),
                TryLockError::WouldBlock => return Err(stuck(&path)),
            }
        }
        Ok(Self { _file: file })
    }
}

/// NFS locks only a file that is open for writing. This one stays empty and outlasts any `chmod` or `chgrp` of the
/// save, so it is writable by all who can reach it.
fn open(path: &Path) -> io::Result<File> {
    let always = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let open = |flags| rustix::fs::open(path, flags | always, Mode::from(disk::SHARED)).map(File::from);
    // In a sticky folder, Linux refuses `CREATE` on another user's file. On a local disk, reading is enough to lock.
    let file = open(OFlags::RDWR)
        .or_else(|_| open(OFlags::RDWR | OFlags::CREATE))
        .or_else(|error| open(OFlags::RDONLY).map_err(|_| error))?;
    let found = file.metadata()?;
    if found.mode() & disk::SHARED != disk::SHARED && found.len() == 0 && found.nlink() == 1 {
        // Only its owner can undo the umask.
        let _ = file.set_permissions(Permissions::from_mode(disk::SHARED));
    }
    Ok(file)
}

fn stuck(lock: &Path) -> Error {
    Error::Other(format!(
        "another program has held the lock {} for {} seconds, so nothing was changed; \
         if a wartable is stopped or stuck, resume or end it, and try again",
        lock.display(),
        PATIENCE.as_secs()
    ))
}
