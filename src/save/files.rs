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

/// No larger save is read or written.
pub(super) const LARGEST_SAVE: usize = 64 << 20;
/// Any other file, and a save that is not in UTF-8, which may take three times its size to decode.
const LARGEST_INPUT: usize = 16 << 20;
/// Above any photo, and above a scan of the most pixels that are decoded.
const LARGEST_PICTURE: usize = 200 << 20;
/// What says whether a file is a save, and whose, stands within this many bytes.
const HEAD: u64 = 4096;
/// How long a named pipe's writer is given to turn up.
const PIPE_GRACE: Timespec = Timespec { tv_sec: 0, tv_nsec: 500_000_000 };

/// Tells one version of a file from the next, for the price of a `stat`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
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

fn too_large(limit: usize) -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MB", limit >> 20))
}

fn read_text(stream: impl io::Read, expected: u64, limit: usize) -> io::Result<String> {
    let expected = usize::try_from(expected).ok().filter(|&size| size <= limit).ok_or_else(|| too_large(limit))?;
    let mut bytes = Vec::with_capacity(expected + 1);
    stream.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    match bytes.len() {
        size if size > limit => Err(too_large(limit)),
        size if size > LARGEST_INPUT && str::from_utf8(&bytes).is_err() => {
            Err(io::Error::other(format!("it is not in UTF-8, and {}", too_large(LARGEST_INPUT))))
        }
        _ => Ok(decode(bytes)),
    }
}

/// The start of a plain file; nothing if there is none.
pub(super) fn head(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut bytes));
    }
    decode(bytes)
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
pub(super) fn read_opened(path: &Path, file: &File, metadata: &Metadata, limit: usize) -> Result<Source, Error> {
    let read = read_text(file, metadata.len(), limit).and_then(|text| match text.as_str() {
        "" if metadata.file_type().is_fifo() => Err(io::Error::other("it is a pipe that nothing writes to")),
        _ => Ok(text),
    });
    Ok(Source::new(path.display().to_string(), read.map_err(Error::io("read", path))?))
}

fn read_file(path: &Path, limit: usize) -> Result<Source, Error> {
    let (file, metadata) = open(path).map_err(Error::io("read", path))?;
    read_opened(path, &file, &metadata, limit)
}

pub(super) fn read_save(path: &Path) -> Result<Source, Error> {
    read_file(path, LARGEST_SAVE)
}

/// Any file but a save.
pub fn read_source(path: &Path) -> Result<Source, Error> {
    read_file(path, LARGEST_INPUT)
}

/// A picture's file, not yet decoded.
pub fn read_picture(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        let (file, metadata) = open(path)?;
        let mut bytes = Vec::new();
        if metadata.len() <= LARGEST_PICTURE as u64 {
            file.take(LARGEST_PICTURE as u64 + 1).read_to_end(&mut bytes)?;
        }
        let fits = metadata.len().max(bytes.len() as u64) <= LARGEST_PICTURE as u64;
        fits.then_some(bytes).ok_or_else(|| too_large(LARGEST_PICTURE))
    };
    read().map_err(Error::io("read", path))
}

pub fn read_stream(name: &str, stream: impl io::Read) -> Result<Source, Error> {
    Ok(Source::new(name, read_text(stream, 0, LARGEST_INPUT).map_err(Error::io("read", Path::new(name)))?))
}
