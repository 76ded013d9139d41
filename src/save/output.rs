//! Pictures and reports on disk.

use super::Error;
use std::{io::Write, path::Path};

/// Writes a file for others to read. If that fails, what was there stays, and no half file is left.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(Error::io("write", path))
}
