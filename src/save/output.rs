//! Pictures and reports on disk.

use super::{Error, disk, format};
use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Write},
    os::{fd::AsFd, unix::fs::MetadataExt},
    path::Path,
};

/// Writes a file for others to read, but never over a save. If that fails, what was there stays, and no half file is
/// left. A link stays a link, and a device or a pipe is written to.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || match fs::metadata(path) {
        Ok(old) if old.is_file() && is_save(path) => {
            Err(io::Error::other("it is a campaign's save; choose another name"))
        }
        // A shell that sends the output to a file holds that file open, so it must not be replaced.
        Ok(old) if is_standard_output(&old) => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Ok(old) if !old.is_file() => File::options().write(true).open(path)?.write_all(bytes),
        old => {
            let target = disk::resolve(path)?;
            let staged = disk::stage(&target, bytes, disk::SHARED)?;
            old.map_or(Ok(()), |old| disk::succeed(staged.as_file(), &old))?;
            Ok(staged.persist(target).map(drop)?)
        }
    };
    write().map_err(Error::io("write", path))
}

fn is_save(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head));
    read.is_ok() && format::declared(&crate::text::decode(head)).is_some()
}

fn is_standard_output(file: &Metadata) -> bool {
    let output = io::stdout().as_fd().try_clone_to_owned().and_then(|output| File::from(output).metadata());
    output.is_ok_and(|output| (output.dev(), output.ino()) == (file.dev(), file.ino()))
}
