//! One writer at a time.

use super::{Error, disk, files::Stamp};
use rustix::fs::{Mode, OFlags};
use std::{
    fs::{File, TryLockError},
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
        let name = disk::name_of(save);
        let path = save.with_file_name(format!(".{name}.lock"));
        // Reading is enough to lock, so a lock file that another user made serves too.
        let open = |flags| rustix::fs::open(&path, flags | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::from(0o644));
        let opened = open(OFlags::RDWR | OFlags::CREATE).or_else(|error| open(OFlags::RDONLY).map_err(|_| error));
        let file = File::from(opened.map_err(|error| Error::io("write in the folder of", save)(error.into()))?);

        let (mut seen, mut since) = (None, Instant::now());
        while let Err(error) = file.try_lock() {
            let stamp = Stamp::at(save);
            match error {
                TryLockError::Error(error) => return Err(Error::io("lock", &path)(error)),
                TryLockError::WouldBlock if stamp != seen => (seen, since) = (stamp, Instant::now()),
                TryLockError::WouldBlock if since.elapsed() < PATIENCE => thread::sleep(PAUSE),
                TryLockError::WouldBlock => return Err(stuck(&path)),
            }
        }
        disk::clear_strays(disk::folder_of(save), |staged_for| staged_for == name);
        Ok(Self { _file: file })
    }
}

fn stuck(lock: &Path) -> Error {
    Error::Other(format!(
        "another program has held the lock {} for {} seconds, so nothing was changed; \
         if a wartable is stopped or stuck, resume or end it, and try again",
        lock.display(),
        PATIENCE.as_secs()
    ))
}
