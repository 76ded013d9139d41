//! Reading a file, a pipe or a terminal, without hanging or running out of memory.

use super::Error;
use crate::{document::Source, text::decode};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    fs::{Mode, OFlags},
};
use std::{
    fs::{File, Metadata},
    io::{self, IsTerminal, Read as _},
    os::unix::fs::{FileTypeExt, MetadataExt},
    path::Path,
};

/// No file larger than this is read, and no save is written larger.
pub(super) const LARGEST_FILE: usize = 64 << 20;
/// How long a named pipe's writer is given to turn up.
const PIPE_GRACE: Timespec = Timespec { tv_sec: 0, tv_nsec: 500_000_000 };

/// Tells one version of a file from the next, for the price of a `stat`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    inode: (u64, u64),
    size: u64,
    /// When the inode changed, which no program can set back.
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        Self { inode: (file.dev(), file.ino()), size: file.len(), changed: (file.ctime(), file.ctime_nsec()) }
    }

    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().as_ref().map(Self::of)
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MB", LARGEST_FILE >> 20))
}

fn read_bytes(stream: impl io::Read, expected: u64) -> io::Result<Vec<u8>> {
    let expected = usize::try_from(expected).ok().filter(|&size| size <= LARGEST_FILE).ok_or_else(too_large)?;
    let mut bytes = Vec::with_capacity(expected + 1);
    stream.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST_FILE { Err(too_large()) } else { Ok(bytes) }
}

/// Opens a file, a pipe or a terminal for reading. Unlike `File::open`, it does not hang on a pipe without a writer.
pub(super) fn open(path: &Path) -> io::Result<(File, Metadata)> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC | OFlags::NOCTTY;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    let metadata = file.metadata()?;
    match metadata.file_type() {
        kind if kind.is_dir() => return Err(io::Error::other("it is a folder, not a file")),
        kind if kind.is_fifo() => drop(poll(&mut [PollFd::new(&file, PollFlags::IN)], Some(&PIPE_GRACE))),
        kind if kind.is_file() || file.is_terminal() || path == Path::new("/dev/null") => {}
        _ => return Err(io::Error::other("it is a device, not a file")),
    }
    rustix::fs::fcntl_setfl(&file, OFlags::empty())?;
    Ok((file, metadata))
}

/// Reads what [`open`] gave.
pub(super) fn read_opened(path: &Path, file: &File, metadata: &Metadata) -> Result<Source, Error> {
    let read = read_bytes(file, metadata.len()).and_then(|bytes| match bytes[..] {
        [] if metadata.file_type().is_fifo() => Err(io::Error::other("it is a pipe that nothing writes to")),
        _ => Ok(decode(bytes)),
    });
    Ok(Source::new(path.display().to_string(), read.map_err(Error::io("read", path))?))
}

pub fn read_source(path: &Path) -> Result<Source, Error> {
    let (file, metadata) = open(path).map_err(Error::io("read", path))?;
    read_opened(path, &file, &metadata)
}

pub fn read_stream(name: &str, stream: impl io::Read) -> Result<Source, Error> {
    Ok(Source::new(name, decode(read_bytes(stream, 0).map_err(Error::io("read", Path::new(name)))?)))
}
