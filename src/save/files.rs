//! What the pure core cannot get for itself: files, the time, and chance.

use super::Error;
use crate::{
    dice::Secret,
    document::{Read, Source},
    engine::{Campaign, Moment, Wanted},
    rules,
    text::{decode, did_you_mean},
};
use rand::{TryRng, rngs::SysRng};
use std::{
    fs::File,
    io::{self, Read as _},
    path::Path,
};

/// No file larger than this is read, and no save is written larger.
pub(super) const LARGEST_FILE: usize = 64 << 20;

pub(super) fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than {} MB", LARGEST_FILE >> 20))
}

fn read_bytes(stream: impl io::Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected.min(LARGEST_FILE) + 1);
    stream.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST_FILE { Err(too_large()) } else { Ok(bytes) }
}

pub fn read_source(path: &Path) -> Result<Source, Error> {
    let read = || {
        let file = File::open(path)?;
        read_bytes(&file, file.metadata()?.len() as usize)
    };
    Ok(Source::new(path.display().to_string(), decode(&read().map_err(Error::io("read", path))?)))
}

pub fn read_stream(name: &str, stream: impl io::Read) -> Result<Source, Error> {
    Ok(Source::new(name, decode(&read_bytes(stream, 0).map_err(Error::io("read", Path::new(name)))?)))
}

/// A file that a setup in `folder` names.
pub fn load(folder: &Path, wanted: Wanted, name: &str) -> Result<Source, String> {
    match wanted {
        Wanted::Map => load_map(folder, name),
        Wanted::Table => read_source(&folder.join(name)).map_err(|error| error.to_string()),
    }
}

/// The map file at `name`, as seen from `folder`, or else the bundled map of that name.
pub fn load_map(folder: &Path, name: &str) -> Result<Source, String> {
    let path = folder.join(name);
    if path.is_file() {
        return read_source(&path).map_err(|error| error.to_string());
    }
    rules::bundled_map(name).map_err(|_| {
        let files = toml_files(folder).filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        let bundled = || rules::bundled_maps().map(|(name, _)| name.to_owned());
        let mend = match did_you_mean(name, files.chain(bundled())) {
            mend if mend.is_empty() => format!("; the bundled maps are: {}", bundled().collect::<Vec<_>>().join(", ")),
            mend => mend,
        };
        format!("no map file {} and no bundled map of that name{mend}", path.display())
    })
}

pub(super) fn toml_files(folder: &Path) -> impl Iterator<Item = std::path::PathBuf> + use<> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
}

/// Starts a campaign from a setup whose map is named as seen from `folder`.
pub fn found(setup: &Source, folder: &Path) -> Result<Read<Campaign>, Error> {
    Ok(rules::found(setup, &|wanted, name| load(folder, wanted, name), system_secret()?)?)
}

pub fn system_secret() -> Result<Secret, Error> {
    let mut bytes = [0; 32];
    SysRng
        .try_fill_bytes(&mut bytes)
        .map_err(|error| Error::Other(format!("the system gave no random numbers: {error}")))?;
    Ok(Secret::new(bytes))
}

pub fn now() -> Moment {
    jiff::ZonedDateTime::now().into()
}
